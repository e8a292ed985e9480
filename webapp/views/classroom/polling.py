"""A live page asks for itself again with the revision that it shows. No thread waits for it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response, redirect, request

from webapp.views.rendering import Page

_turn = threading.Lock()
_SECONDS_TO_WAIT = 1


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """For a quick view that only reads, and that a whole class asks for at the same moment.

    Python changes threads at every query, so a hundred of them take twice as long side by side
    as in turn. A request that turns out slow, as when it builds an index, is not waited for.
    """
    has_turn = _turn.acquire(timeout=_SECONDS_TO_WAIT)
    try:
        yield
    finally:
        if has_turn:
            _turn.release()


def unchanged(revision: str) -> Response | None:
    """The empty reply to a poll, if the page that asks is up to date."""
    if request.args.get("revision") != revision:
        return None
    return Response(status=204, headers={"Cache-Control": "no-store"}, content_type="")


def go_to(address: str) -> Page:
    """Load another page whole. A script is told where, since a redirect would not move its page."""
    if "HX-Request" not in request.headers:
        return redirect(address, 303)
    return Response(
        status=204, headers={"Cache-Control": "no-store", "HX-Redirect": address}, content_type=""
    )

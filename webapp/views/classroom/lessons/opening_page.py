"""At an explore step, a whole class asks for one page at once. Render it once for them all.

The page follows from its address, the step's items, the lesson's bar and the browser's cookies.
Only the cookie that names a browser differs among pupils. It matters to one who owns uploads and
to the lab, which shows a pupil's name, so those pages are never shared.
"""

from collections.abc import Hashable
from typing import NamedTuple

from flask import Blueprint, Response, current_app, g, request

from webapp.core.rounds.lessons.pages import PAGES
from webapp.views.classroom.following import bar_away_from_class
from webapp.views.classroom.polling import one_at_a_time
from webapp.views.classroom.step_items import find_items
from webapp.views.visitor import SECRET_COOKIE, owner, server

blueprint = Blueprint("class_opening_page", __name__)

_SHARED_PAGES = PAGES.keys() - {"/code"}


class _Rendered(NamedTuple):
    body: bytes
    headers: list[tuple[str, str]]
    opened: list[str]  # the uploads that the page adds to a browser's choices


@blueprint.before_app_request
def serve() -> Response | None:
    """The step's page, if this is a pupil who has just been sent to it."""
    is_whole_page = request.method == "GET" and "HX-Request" not in request.headers
    if not (is_whole_page and request.path in _SHARED_PAGES and (key := _cache_key())):
        return None
    own: Response | None = None

    def render() -> _Rendered | None:
        nonlocal own
        own = current_app.make_response(current_app.dispatch_request())
        if own.status_code != 200:  # a redirect may give each pupil a random seed of their own
            return None
        return _Rendered(own.get_data(), list(own.headers), g.get("opened", []))

    shared = server().library.cache.get(key, render, lambda page: len(page.body) if page else 500)
    if own or not shared:
        return own
    g.opened = shared.opened
    return Response(shared.body, headers=shared.headers)


@one_at_a_time()
def _cache_key() -> Hashable | None:
    """All that the page depends on, or None if it cannot be shared."""
    bar = bar_away_from_class()
    if not (bar and bar.seat and bar.step and bar.elsewhere and bar.is_at_its_address):
        return None
    if bar.classroom.homework or server().library.store.owned_or_among(owner(), []):
        return None
    cookies = frozenset(each for each in request.cookies.items() if each[0] != SECRET_COOKIE)
    classroom, items = bar.classroom, repr(find_items(bar.step))
    return request.url_root, classroom.key, classroom.revision, items, cookies

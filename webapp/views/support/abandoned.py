"""Drop a page whose browser has gone, as it has after a reload. Only waitress can tell us."""

from collections.abc import Callable

from flask import Flask, Response, request


class Abandoned(Exception):
    """Nobody is waiting for this page any more."""


def install(app: Flask) -> None:
    app.before_request(lambda: checkpoint()())
    # No browser ever sees this. 499 is the status that nginx logs for it.
    app.register_error_handler(Abandoned, lambda _: Response(status=499))


def checkpoint() -> Callable[[], None]:
    """A function for long work to call now and then. What a post has begun is always finished."""
    has_gone = request.environ.get("waitress.client_disconnected")
    if has_gone is None or request.method != "GET":
        return lambda: None

    def stop_if_gone() -> None:
        if has_gone():
            raise Abandoned

    return stop_if_gone

"""`/healthz`, for a container's or a monitor's health check."""

from flask import Flask, Response, current_app, request

from webapp.core.errors import InputError
from webapp.services import services


def install(app: Flask) -> None:
    """Install this first. A monitor may use any host name, even one that routing refuses."""
    app.before_request(lambda: _health() if request.path == "/healthz" else None)


def _health() -> Response:
    answer, status = "ok", 200
    try:
        for part in (services().library.store, services().classes, services().access):
            part.database.check()
    except InputError as error:
        answer, status = str(error), 503
        current_app.logger.error("Unhealthy: %s", error)
    return Response(f"{answer}\n", status, {"Cache-Control": "no-store"}, "text/plain")

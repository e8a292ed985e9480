"""Is it working? The join screens say whether any other device has reached the laptop."""

from flask import Blueprint, Response, jsonify, request

from webapp.services import services
from webapp.storage.reach import is_another_device

blueprint = Blueprint("reach", __name__)


@blueprint.before_app_request
def _note_the_device() -> None:
    services().reach.note(request.remote_addr or "")


@blueprint.app_template_global()
def was_reached() -> bool | None:
    """None on a school's server, where other visitors prove nothing about this classroom."""
    if services().settings.behind_proxy or is_another_device(request.remote_addr or ""):
        return None
    return services().reach.is_recent()


@blueprint.get("/join/reached")
def reached() -> Response:
    response = jsonify(reached=was_reached())
    response.cache_control.no_store = True
    return response

"""A page in plain words for whatever a view did not handle. Nobody sees a traceback."""

from flask import Flask, request
from werkzeug.exceptions import HTTPException

from webapp.core.errors import InputError
from webapp.settings import MB
from webapp.web.form import Form
from webapp.web.rendering import Page, show_error

_MESSAGES = {
    404: "There is no page at this address. Check that the link is complete.",
    405: "This address cannot be opened directly. Start from one of the pages below.",
    408: "What you sent stopped arriving, so none of it was kept. Check the wifi, then try again.",
    416: "That part of the file does not exist. Download the file again from its start.",
    429: "The server has no room for another upload just now. Try again in a minute.",
    500: "Wordwalk hit a fault of its own. Nothing of yours was lost. Please try again.",
}


def install(app: Flask) -> None:
    app.register_error_handler(
        InputError, lambda error: show_error("site/failure", Form.blank(), error)
    )
    app.register_error_handler(HTTPException, _explain)


def _explain(failure: HTTPException) -> Page:
    status = failure.code or 500
    message = _MESSAGES.get(status, "That request did not arrive whole. Please try again.")
    if status == 413:
        message = _too_large()
    response = show_error("site/failure", Form.blank(), InputError(message), status)
    response.headers.extend(pair for pair in failure.get_headers() if pair[0] == "Allow")
    return response


def _too_large() -> str:
    most = request.max_content_length or 0
    size = f"{most // MB} MB" if most >= MB else f"{most // 1000} kB"
    return f"That is over the limit of {size} here, so none of it was kept. Go back, and send less."

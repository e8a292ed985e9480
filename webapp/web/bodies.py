"""How large a request's body may be at each route, and how it is read, under any server."""

from contextlib import suppress

from flask import Flask, Response, abort, g, request

from webapp.services import services
from webapp.settings import MB, Settings

# A letter takes up to 12 bytes in a form. This holds any one field of a few thousand letters.
USUAL_BYTES = 64_000
MORE_BYTES = {
    "class_classes.classes": 250_000,  # a register
    "class_coding.hand_in": 250_000,
    "code_mark_all.mark": 4 * MB,
    "class_coding.save_draft": 250_000,
    "class_seats.seats": 250_000,
    "class_editing.create": 2 * MB,  # a lesson's file
    "code_lab.result": 4 * MB,
    "ladder_pairs.table": MB,
    "ladder_pairs.table_file": MB,
    "ladder_sheets.worksheet": MB,
    "library_correcting.correct": MB,
    "teacher.sign_in": 2 * MB,  # it carries the form that needed the password
    "writer_chat.chat": MB,
    "writer_scoring.author": MB,
    "writer_scoring.surprise": MB,
}
# These take `file_mb`, and their views refuse more in words of their own, beside the field.
TAKE_FILES = {
    "library.add_text",
    "library.add_dictionary",
    "code_check.output",
    "library_backups.restore",
}
# Decoding a form that is not multipart can take 70 times its size in memory.
MOST_URL_ENCODED = 2 * MB
MOST_MB_DISCARDED = 1000

# A server that could not take in a body passes on none, and puts the reason in the environ.
REFUSAL = "wordwalk.refusal"


def install(app: Flask) -> None:
    app.before_request(_limit_the_body)
    app.after_request(_discard_a_refused_body)


def most_bytes(endpoint: str | None, content_type: str, settings: Settings) -> int:
    """The largest body that a route takes."""
    if endpoint not in TAKE_FILES:
        return MORE_BYTES.get(endpoint or "", USUAL_BYTES)
    if content_type.lower().startswith("multipart/form-data"):
        return (settings.file_mb + 1) * MB  # the spare megabyte is for the form around the file
    return MOST_URL_ENCODED


def _limit_the_body() -> None:
    most = most_bytes(request.endpoint, request.mimetype, services().settings)
    declared = request.content_length
    request.max_content_length = request.max_form_memory_size = most
    if declared:
        # This has Werkzeug count the bytes, so that it notices an upload that is cut off.
        g.body_has_an_end = request.environ.pop("wsgi.input_terminated", False)
    if (declared or 0) > most:
        if request.endpoint in TAKE_FILES and request.mimetype == "multipart/form-data":
            return  # reading the form raises the same error, in the view
        abort(413)
    if refusal := request.environ.get(REFUSAL):
        raise refusal
    if declared is None and "Transfer-Encoding" in request.headers:
        # Werkzeug would stop at the limit in silence, so ask for one byte more.
        request.max_content_length = most + 1
        if len(request.get_data()) > most:
            abort(413)


def _discard_a_refused_body(response: Response) -> Response:
    """A browser sends all of a file before it reads the reply. Hanging up would lose the reply."""
    if response.status_code >= 400 and g.get("body_has_an_end"):
        with suppress(OSError):
            for _ in range(MOST_MB_DISCARDED):
                if not request.input_stream.read(MB):
                    break
    return response

"""Render a page, whole or as the part that htmx swaps in, with its result or its message."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import quote

from flask import Response, g, make_response, render_template, request
from werkzeug.utils import secure_filename
from werkzeug.wrappers import Response as BaseResponse

from webapp.core.errors import Deleted, InputError, Missing, NoRoom, NotAllowed, TooLarge, TryLater
from webapp.web import masking
from webapp.web.form import Form
from webapp.web.navigation import has_travelled

Page = BaseResponse
Result = Mapping[str, object] | Page

_STATUS = [
    (Deleted, 410),
    (Missing, 404),
    (NotAllowed, 403),
    (TryLater, 429),
    (TooLarge, 413),
    (NoRoom, 413),
    (InputError, 400),
]


@dataclass(frozen=True)
class Paging:
    number: int
    last: int
    first_row: int
    size: int
    as_asked: bool

    @property
    def rows(self) -> slice:
        return slice(self.first_row, self.first_row + self.size)


def paging(form: Form, rows: int, size: int) -> Paging:
    last = max(1, -(-rows // size))
    number = form.nearest("page", 1, last)
    return Paging(
        number, last, (number - 1) * size, size, form["page"].strip() in ("", str(number))
    )


def show(
    template: str, form: Form, work: Callable[[], Result] = dict, /, **context: object
) -> Page:
    """Render what `work` gives. If it refuses, render the same page with the reason."""
    try:
        result = work()
    except InputError as error:
        if has_travelled(form, error.field):
            form.leave_behind(error)
            return show(template, form, work, **context)
        return show_error(template, form, error, **context)
    if isinstance(result, BaseResponse):
        return result
    return _render(template, form, 200, {**context, **result})


def show_error(
    template: str, form: Form, error: InputError, status: int = 0, /, **context: object
) -> Page:
    g.error = error
    status = status or next(code for kind, code in _STATUS if isinstance(error, kind))
    response = _render(template, form, status, context)
    if isinstance(error, TryLater):
        response.headers["Retry-After"] = "60"
    return response


def download(body: str | bytes | Iterable[str], name: str, mimetype: str) -> Response:
    """A file to save. Its name reaches the header only as plain ASCII or percent-encoded."""
    response = Response(body, mimetype=mimetype)
    plain = secure_filename(name) or "download"
    response.headers["Content-Disposition"] = (
        f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(name, safe='')}"
    )
    return response


def _render(template: str, form: Form, status: int, context: Mapping[str, object]) -> Response:
    g.form = form  # imported macros cannot see a template's own values
    layout = "fragment.html" if request.headers.get("HX-Request") else "page.html"
    masking.note_context(context)
    page = render_template(f"{template}.html", layout=layout, form=form, **context)
    response = make_response(masking.masked_page(page), status)
    response.headers.extend({"Vary": "HX-Request, Cookie", "Cache-Control": "private, no-cache"})
    return response

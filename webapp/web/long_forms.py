"""Forms with a text box are posted, since a pasted text may not fit in an address."""

from flask import redirect, request
from werkzeug.datastructures import MultiDict

from webapp.web.form import Form
from webapp.web.rendering import Page

# gunicorn refuses a request line of over 4,094 bytes.
LONGEST_ADDRESS = 3500


def sent_values() -> MultiDict[str, str]:
    return request.form if request.method == "POST" else request.args


def fits_in_address(form: Form) -> bool:
    # Encoding only lengthens it, so a pasted text need not be encoded to know.
    is_short = sum(len(value) for _, value in form.fields()) <= LONGEST_ADDRESS
    return is_short and len(form.address()) <= LONGEST_ADDRESS


def to_its_address(form: Form) -> Page | None:
    """Send a posted form on to an address that can be reloaded and shared, if it fits in one."""
    if request.method == "POST" and fits_in_address(form) and not form.has_emptied_field:
        return redirect(form.address(), 303)
    return None

"""The date where the student is, which may not be the server's."""

from datetime import date

from flask import request

DAY_COOKIE = "wordwalk_day"  # set by static/js/today.js


def students_day() -> date:
    """The date that the browser has given or, if it has given none, the server's."""
    try:
        return date.fromisoformat(request.cookies.get(DAY_COOKIE, ""))
    except ValueError:
        return date.today()

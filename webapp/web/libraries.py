"""Take a browser into a library, and out again. What it held before is never moved unasked."""

from flask import redirect

from webapp.services import services
from webapp.web.form import link
from webapp.web.rendering import Page
from webapp.web.visitor import OPENED_COOKIE, browser, owner, set_cookie

KEY_COOKIE, OFFERED_COOKIE = "wordwalk_key", "wordwalk_offered"


def has_saved(library: str) -> bool:
    return bool(
        services().library.store.owned_or_among(library, [])
        or services().classes.taught_by(library)
    )


def enter_library(library: str, onward: str) -> Page:
    """Go `onward` in this library, after asking about any work that the browser already had."""
    access, old = services().access, owner()
    sets_aside = old not in (library, access.own_library()) and has_saved(old)
    access.enter(browser(), library, old if sets_aside else "")
    return redirect(link("library_key.set_aside", to=onward) if sets_aside else onward, 303)


def leave_library() -> None:
    services().access.leave(browser())
    for name in (KEY_COOKIE, OFFERED_COOKIE, OPENED_COOKIE):
        set_cookie(name, "")

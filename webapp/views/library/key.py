"""The key that opens a library in another browser.

It travels only in a posted form, in a cookie, or after the # of its QR code's link, which a
browser never sends. The server keeps only its hash, so the page shows it from the cookie.
"""

from flask import Blueprint, redirect, request

from webapp.core.errors import NotAllowed
from webapp.services import services
from webapp.storage.access import in_groups, read_key
from webapp.storage.items import Item
from webapp.storage.merging import merge
from webapp.storage.owners import owner_of
from webapp.views.site.teacher import end_sign_in
from webapp.web.form import Form, link
from webapp.web.libraries import KEY_COOKIE, OFFERED_COOKIE, enter_library, has_saved, leave_library
from webapp.web.limits import limits
from webapp.web.rendering import Page, Result, show
from webapp.web.roles import is_teacher
from webapp.web.share_links import is_own_path, share_of
from webapp.web.visitor import become_owner, browser, guesser, owner, returning_owner, set_cookie

blueprint = Blueprint("library_key", __name__)


@blueprint.get("/library/key")
def page() -> Page:
    form, me, key = Form(), become_owner(), request.cookies.get(KEY_COOKIE, "")
    if has_saved(me) and not services().access.has_key(me):
        set_cookie(KEY_COOKIE, key := services().access.new_key(browser()))
    form["key"] = None  # someone else's link must not fill it in
    return _unstored(show("library/key", form, **_about(key)))


@blueprint.post("/library/key")
def enter() -> Page:
    form = Form(sent=request.form)

    def work() -> Result:
        key, access = read_key(form["key"]), services().access
        limits().key_guesses.admit(guesser())
        if not (library := access.opened_by(key)):
            raise NotAllowed(
                "No library here has that key. Check it against your copy. "
                "A key stops working when it is replaced.",
                "key",
            )
        returning_owner("a library")
        set_cookie(KEY_COOKIE, key)
        return enter_library(library, link("library.shelves", opened=True))

    become_owner()
    return _unstored(show("library/key", form, work, **_about(request.cookies.get(KEY_COOKIE, ""))))


@blueprint.route("/library/set-aside", methods=["GET", "POST"])
def set_aside() -> Page:
    """Ask whether what this browser held before belongs in its library. A post moves it there."""
    form, access, classes = Form(sent=request.values), services().access, services().classes
    onward = form["to"] if is_own_path(form["to"]) else link("library.shelves")
    if not (old := access.set_aside_by(browser())):
        return redirect(onward, 303)
    store = services().library.store
    if request.method != "POST":
        held = {"items": store.owned_or_among(old, []), "classes": classes.taught_by(old)}
        form["library"] = owner_of(old)
        return show("library/set_aside", form, onward=onward, has_key=access.has_key(old), **held)
    # The second half of a double click must not move the next library that was set aside.
    if form["library"] != owner_of(old):
        return redirect(onward, 303)
    ended_a_class = merge(store, classes, old, owner(), is_teacher())
    access.close(old)
    return redirect(link("library.shelves", ended=True) if ended_a_class else onward, 303)


@blueprint.post("/library/key/replace")
def replace() -> Page:
    if not services().access.has_key(owner()):
        raise NotAllowed("This browser's library has no key to replace.")
    set_cookie(KEY_COOKIE, services().access.new_key(browser()))
    return redirect(link(".page", replaced=True), 303)


@blueprint.post("/library/key/forget")
def forget() -> Page:
    """Leave a shared computer with nothing of the teacher's."""
    end_sign_in()
    leave_library()
    return redirect(link("library.shelves"), 303)


@blueprint.app_template_global()
def saved_here(item: Item | None) -> bool:
    """Whether this browser's library holds the item as its own."""
    return bool(item and item.belongs_to(owner()))


@blueprint.app_template_global()
def should_offer_key() -> bool:
    """True the first time that it is asked in each browser, if only cookies open its library."""
    if OFFERED_COOKIE in request.cookies or owner() == services().access.own_library():
        return False
    set_cookie(OFFERED_COOKIE, "1")
    return not services().access.has_key(owner())


def _about(key: str) -> dict[str, object]:
    """What the page shows: the key and its QR code, if it is still this library's key."""
    access, me = services().access, owner()
    about: dict[str, object] = {
        "has_key": access.has_key(me),
        "has_set_aside": bool(access.set_aside_by(browser())),
    }
    if access.opened_by(key) == me:
        about |= {"key": in_groups(key), "share": share_of(f"{link('.page')}#{in_groups(key)}")}
    return about


def _unstored(response: Page) -> Page:
    response.headers["Cache-Control"] = "no-store"
    return response

"""What one browser owns or has opened. There are no accounts."""

import secrets

from flask import Flask, g, request
from werkzeug import Response

from webapp.core.errors import NotAllowed
from webapp.library import bundled
from webapp.services import services
from webapp.storage.items import Item, Kind
from webapp.storage.owners import owner_of

SECRET_COOKIE, OPENED_COOKIE = "wordwalk_browser", "wordwalk_opened"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
MOST_OPENED = 100


def install(app: Flask) -> None:
    app.after_request(_save_cookies)


def browser() -> str:
    """The hash of this browser's secret, or "" if it has none."""
    return owner_of(g.get("secret") or request.cookies.get(SECRET_COOKIE, ""))


def owner() -> str:
    """The name of this browser's library, which a key can share with other browsers."""
    if g.get("owner_for") != (known := browser()):
        g.owner, g.owner_for = known and services().access.library_of(known), known
    return str(g.owner)


def guesser() -> str:
    """Whom to count a guess against. Those at one address who send no cookie count as one."""
    return owner_of(request.cookies.get(SECRET_COOKIE, "")) or request.remote_addr or ""


def set_cookie(name: str, value: str) -> None:
    """Have the reply set a cookie, or with an empty value delete it."""
    g.setdefault("cookies", {})[name] = value


def become_owner() -> str:
    """Give this browser a secret, or renew the one that it has."""
    g.secret = request.cookies.get(SECRET_COOKIE) or secrets.token_urlsafe(24)
    return owner()


def returning_owner(needed_by: str = "a class") -> str:
    """The owner of a browser that already has its cookie. Raises NotAllowed for any other.

    Without a cookie, a form that is sent twice would seem to come from two people.
    """
    if not request.cookies.get(SECRET_COOKIE):
        become_owner()
        raise NotAllowed(
            f"Your browser sent no cookie, and {needed_by} needs one to know you. Try once more. "
            "If you see this again, allow cookies for this site."
        )
    return owner()


def open_item(kind: Kind, item_id: str) -> Item:
    """Find an item. Opening an upload's link adds it to this browser's choices."""
    item = services().library.find(kind, item_id)
    if not item.is_bundled and item.id not in _opened():
        g.opened = [item.id, *_opened()][:MOST_OPENED]
    return item


def choices(kind: Kind) -> list[Item]:
    return [item for item in (*known_uploads(), *bundled.items().values()) if item.kind == kind]


def known_uploads() -> list[Item]:
    """This browser's own uploads, and those whose links it has opened."""
    if "uploads" not in g:
        who, opened = owner(), _opened()
        g.uploads = services().library.store.owned_or_among(who, opened) if who or opened else []
    uploads: list[Item] = g.uploads
    return uploads


def _opened() -> list[str]:
    remembered = request.cookies.get(OPENED_COOKIE, "").split(".")
    return g.get("opened") or [item_id for item_id in remembered if item_id.isalnum()][:MOST_OPENED]


def _save_cookies(response: Response) -> Response:
    changed = {SECRET_COOKIE: g.get("secret"), OPENED_COOKIE: ".".join(g.get("opened", []))}
    cookies = {name: value for name, value in changed.items() if value} | g.get("cookies", {})
    for name, value in cookies.items():
        add_cookie(response, name, value, COOKIE_SECONDS)
    return response


def add_cookie(response: Response, name: str, value: str, seconds: int) -> None:
    """Set a cookie that only this app's server can read. An empty value deletes it."""
    response.set_cookie(
        name,
        value,
        max_age=seconds if value else 0,
        path=request.script_root or "/",
        secure=request.is_secure,
        httponly=True,
        samesite="Lax",
    )

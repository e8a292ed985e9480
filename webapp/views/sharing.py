"""Links and QR codes that work on other devices."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import parse_qsl, urlsplit

import segno
from flask import Blueprint, redirect, request, url_for

from webapp.core.errors import InputError
from webapp.views.form import Form
from webapp.views.guards import host_name
from webapp.views.hosts import is_this_computer
from webapp.views.rendering import Page, show
from webapp.views.roles import is_teacher
from webapp.views.visitor import owner, server

blueprint = Blueprint("sharing", __name__)

# Past this, the squares are too fine for a phone to read across a room.
LONGEST_QR_LINK = 1000


@dataclass(frozen=True)
class Share:
    path: str
    url: str
    qr_svg: str | None
    only_this_computer: bool


@blueprint.get("/share")
def share() -> Page:
    path = Form()["to"] or url_for("home.home")
    if not is_own_path(path):
        raise InputError("Only Wordwalk's own pages can be shared. Use a page's Share button.")
    for name, value in parse_qsl(path.partition("?")[2]):
        if name in ("text", "dictionary"):
            # A code for a deleted upload would send the whole class to an error.
            server().library.find("text" if name == "text" else "dictionary", value)
    return show("sharing/share", Form.blank(), heading="Share this page", share=share_of(path))


@blueprint.get("/join")
def join() -> Page:
    """The address to project. A teacher with a class has it on her board, with the class's code."""
    taught = server().classes.taught_by(owner()) if is_teacher() else []
    if any(not (each.ended or each.homework) for each in taught):
        return redirect(url_for("class_board.board"))
    heading, home = "Open Wordwalk on your phone", share_of(url_for("home.home"))
    return show("sharing/share", Form.blank(), heading=heading, share=home, offers_class=True)


def is_own_path(path: str) -> bool:
    """Whether a link to this path stays inside Wordwalk."""
    inside = path.startswith(f"{request.script_root}/") and not path.startswith(("//", "/\\"))
    return inside and path.isprintable()


@blueprint.app_template_global()
def public_address(path: str) -> str:
    """A path's whole link, at the class's address even if the teacher is on localhost."""
    public = server().settings.public_url
    if public and is_this_computer(host_name()):
        return public.rstrip("/") + path.removeprefix(request.script_root)
    return f"{request.scheme}://{request.host}{path}"


def share_of(path: str) -> Share:
    """A path's link and QR code."""
    url = public_address(path)
    qr_svg = _qr_code(url) if len(url.encode()) <= LONGEST_QR_LINK else None
    return Share(path, url, qr_svg, is_this_computer(urlsplit(url).hostname or ""))


@lru_cache(maxsize=64)
def _qr_code(url: str) -> str:
    # `make` may choose Micro QR, which phones do not read.
    code = segno.make_qr(url, encoding="utf-8")
    return str(
        code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None)
    )

"""The pages that show a link and its QR code."""

from urllib.parse import parse_qsl

from flask import Blueprint, redirect, url_for

from webapp.core.errors import InputError
from webapp.services import services
from webapp.web.form import Form
from webapp.web.rendering import Page, show
from webapp.web.roles import is_teacher
from webapp.web.share_links import is_own_path, share_of
from webapp.web.visitor import owner

blueprint = Blueprint("sharing", __name__)


@blueprint.get("/share")
def share() -> Page:
    path = Form()["to"] or url_for("home.home")
    if not is_own_path(path):
        raise InputError("Only Wordwalk's own pages can be shared. Use a page's Share button.")
    for name, value in parse_qsl(path.partition("?")[2]):
        if name in ("text", "dictionary"):
            # A code for a deleted upload would send the whole class to an error.
            services().library.find("text" if name == "text" else "dictionary", value)
    return show("site/sharing/share", Form.blank(), heading="Share this page", share=share_of(path))


@blueprint.get("/join")
def join() -> Page:
    """The address to project. A teacher with a class has it on her board, with the class's code."""
    if is_teacher() and services().activities.on_board_of(owner()):
        return redirect(url_for("class_board.board"))
    heading, home = "Open Wordwalk on your phone", share_of(url_for("home.home"))
    return show("site/sharing/share", Form.blank(), heading=heading, share=home, offers_class=True)

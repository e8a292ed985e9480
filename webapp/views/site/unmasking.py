"""The switch that lifts the mask in one browser, for one page's items and for a short while."""

from flask import Blueprint, redirect, request

from webapp.web.form import Form, link
from webapp.web.masking import UNMASKED_COOKIE
from webapp.web.rendering import Page
from webapp.web.share_links import is_own_path
from webapp.web.visitor import add_cookie

blueprint = Blueprint("unmasking", __name__)

# What a teacher unmasked to prepare a lesson is masked again by the time that it is projected.
UNMASKED_SECONDS = 30 * 60
MOST_ITEMS, LONGEST_ID = 30, 40


@blueprint.post("/mask")
def switch() -> Page:
    """Remember which items to show unmasked. Each page decides whether this browser may."""
    form = Form(sent=request.form)
    ids = [each for each in form.all("show") if each.isalnum() and len(each) <= LONGEST_ID]
    response = redirect(form["to"] if is_own_path(form["to"]) else link("home.home"), 303)
    add_cookie(response, UNMASKED_COOKIE, ".".join(ids[:MOST_ITEMS]), UNMASKED_SECONDS)
    return response

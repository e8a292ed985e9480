"""The room for students' uploads, which a teacher can look through and clear."""

from flask import Blueprint, redirect, request

from webapp.services import services
from webapp.web.form import Form, link
from webapp.web.rendering import Page, paging, show
from webapp.web.roles import require_teacher

blueprint = Blueprint("library_students", __name__)

UPLOADS_A_PAGE = 100


@blueprint.route("/library/students", methods=["GET", "POST"])
def room() -> Page:
    """A post deletes one `item`, or with `all` every one."""
    require_teacher()
    form, store = Form(sent=request.values), services().library.store
    items = store.in_students_room()
    if request.method == "POST":
        store.delete(*(item.id for item in items if form.is_on("all") or item.id == form["item"]))
        return redirect(link(".room"), 303)
    page = paging(form, len(items), UPLOADS_A_PAGE)
    return show("library/students", form, count=len(items), items=items[page.rows], page=page)

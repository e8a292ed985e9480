"""A teacher's classes: the list, a new one, a class's own page, and deleting."""

from flask import Blueprint, redirect, request

from webapp.core.classroom.names import read_name
from webapp.core.classroom.records import Classroom
from webapp.core.classroom.register import read_register
from webapp.core.errors import InputError, Missing
from webapp.services import services
from webapp.views.classroom.places import (
    class_link,
    own_activity,
    own_class,
    own_seat,
    taught,
    unstored,
)
from webapp.web.form import Form, link
from webapp.web.navigation import Tab
from webapp.web.rendering import Page, Result, show
from webapp.web.roles import require_teacher
from webapp.web.visitor import become_owner

blueprint = Blueprint("class_classes", __name__)

TABS = {
    "Lessons and homework": "class_classes.classes",
    "Markbook": "class_markbook.markbook",
    "Students": "class_seats.seats",
}


@blueprint.route("/classes", methods=["GET", "POST"])
def classes() -> Page:
    require_teacher()
    form, teacher = Form(sent=request.values), become_owner()
    if request.method != "POST" and form["class"]:
        return show("classroom/classes/class", form, **_about(own_class(form)))

    def work() -> Result:
        if request.method != "POST":
            return {}
        made = services().classes.create(teacher, _typed_name(form), read_register(form["roster"]))
        return redirect(class_link(".classes", made), 303)

    latest = services().activities.latest_of(teacher)
    return show("classroom/classes/list", form, work, classes=taught(), latest=latest)


@blueprint.post("/classes/rename")
def rename() -> Page:
    form = Form(sent=request.form)
    classroom = own_class(form)

    def work() -> Result:
        services().classes.rename(classroom, _typed_name(form))
        return redirect(class_link(".classes", classroom), 303)

    return show("classroom/classes/class", form, work, **_about(classroom))


@blueprint.route("/classes/delete", methods=["GET", "POST"])
def delete() -> Page:
    """Ask about deleting a `seat`, an `activity` or some whole classes. A post deletes them."""
    require_teacher()
    form = Form(sent=request.values)
    if form["seat"] or form["activity"]:
        return _delete_part_of(own_class(form), form)
    chosen = [each for each in taught() if each.code in form.all("class")]
    if chosen and request.method != "POST":
        return show("classroom/classes/delete", form, classes=chosen)
    if chosen:
        services().classes.delete(*chosen)
    return redirect(link(".classes", deleted=bool(chosen)), 303)


@blueprint.app_template_global()
def class_tabs(classroom: Classroom) -> list[Tab]:
    here = request.blueprint or ""
    return [
        Tab(label, class_link(to, classroom), to.startswith(here)) for label, to in TABS.items()
    ]


def _delete_part_of(classroom: Classroom, form: Form) -> Page:
    onward = "class_seats.seats" if form["seat"] else ".classes"
    try:
        seat = own_seat(classroom, form["seat"]) if form["seat"] else None
        activity = None if seat else own_activity(form)
    except Missing:  # it went with the first half of a double click
        return redirect(class_link(onward, classroom), 303)
    if request.method != "POST":
        doomed = {"classroom": classroom, "seat": seat, "activity": activity}
        return unstored(show("classroom/classes/delete", form, **doomed))
    if seat:
        services().seats.delete(classroom, seat)
    elif activity:
        services().activities.delete(activity)
    return redirect(class_link(onward, classroom, deleted=True), 303)


def _typed_name(form: Form) -> str:
    if not (name := read_name(form["name"])):
        raise InputError("Type a name for the class, such as 9B Computing.", "name")
    return name


def _about(classroom: Classroom) -> dict[str, object]:
    return {
        "classroom": classroom,
        "activities": services().activities.of(classroom),
        "seats": [seat for seat in services().seats.of(classroom) if not seat.removed],
    }

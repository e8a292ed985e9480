"""A class's students as their teacher sees them: the register, one seat, and the cards."""

from collections.abc import Callable

from flask import Blueprint, redirect, request

from webapp.core.classroom.names import read_name
from webapp.core.classroom.records import Classroom, Seat
from webapp.core.classroom.register import read_register
from webapp.core.classroom.roll import in_dispute, sharing_a_name, to_confirm
from webapp.core.errors import InputError
from webapp.services import services
from webapp.views.classroom.places import class_link, own_class, own_seat, unstored
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, show

blueprint = Blueprint("class_seats", __name__)


@blueprint.route("/classes/seats", methods=["GET", "POST"])
def seats() -> Page:
    """The class's seats. A post adds the names of a `roster`."""
    form = Form(sent=request.values)
    classroom = own_class(form)

    def work() -> Result:
        if request.method != "POST":
            return {}
        if not (names := read_register(form["roster"])):
            raise InputError("Type or paste a name on each line.", "roster")
        added = services().seats.add_names(classroom, names)
        done = class_link(".seats", classroom, added=added, skipped=len(names) - added)
        return redirect(done, 303)

    return _show("seats", form, classroom, work)


@blueprint.route("/classes/seat", methods=["GET", "POST"])
def seat() -> Page:
    """One seat. A post confirms, renames, resets, gives back, removes, lets in or merges it."""
    form = Form(sent=request.values)
    classroom = own_class(form)
    chosen = own_seat(classroom, form["seat"])

    def work() -> Result:
        if request.method != "POST":
            return {"into": _other_seat(classroom, chosen, form) if form.was_sent("into") else None}
        if form["do"] == "give back":
            services().seats.give_back(classroom, chosen)
            return redirect(class_link(".seats", classroom, given_back=True), 303)
        kept = _change(classroom, chosen, form)
        return redirect(class_link(".seat", classroom, seat=kept, done=form["do"]), 303)

    return _show("seat", form, classroom, work, seat=chosen)


@blueprint.route("/classes/cards", methods=["GET", "POST"])
def cards() -> Page:
    """The seats' cards. A post makes the missing words, and may `renew` the self-taken ones."""
    form = Form(sent=request.values)
    classroom = own_class(form)
    if request.method == "POST":
        services().seats.make_cards(classroom, form.is_on("renew"))
        return redirect(class_link(".cards", classroom), 303)
    return _show("cards", form, classroom)


@blueprint.post("/classes/confirm")
def confirm() -> Page:
    """Confirm that each `seat` is the student's whose name it has."""
    form = Form(sent=request.form)
    services().seats.confirm(classroom := own_class(form), form.all("seat"))
    return redirect(class_link(".seats", classroom), 303)


for for_templates in (in_dispute, sharing_a_name, to_confirm):
    blueprint.add_app_template_global(for_templates)


def _change(classroom: Classroom, chosen: Seat, form: Form) -> int:
    """Do what the form says, and return the id of the seat that is now this student's."""
    seats = services().seats
    match form["do"]:
        case "confirm":
            seats.confirm(classroom, [str(chosen.id)])
        case "rename":
            seats.rename(chosen, read_name(form["name"]))
        case "reset":
            seats.reset(classroom, chosen)
        case "remove" | "let in":
            seats.set_removed(classroom, chosen.id, form["do"] == "remove")
        case "merge":
            seats.merge(classroom, chosen, into := _other_seat(classroom, chosen, form))
            return into.id
    return chosen.id


def _other_seat(classroom: Classroom, chosen: Seat, form: Form) -> Seat:
    if form["into"] in ("", str(chosen.id)):
        raise InputError("Choose this student's other seat.", "into")
    return own_seat(classroom, form["into"])


def _show(
    page: str, form: Form, classroom: Classroom, work: Callable[[], Result] = dict, **more: object
) -> Page:
    more |= {"classroom": classroom, "seats": services().seats.of(classroom)}
    return unstored(show(f"classroom/classes/{page}", form, work, **more))

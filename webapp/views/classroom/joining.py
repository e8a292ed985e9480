"""A student's Class page, taking a seat, and the question of who is at this browser."""

from collections.abc import Callable

from flask import Blueprint, redirect, request

from webapp.core.classroom.names import read_code, read_name
from webapp.core.classroom.records import Activity, Classroom
from webapp.core.classroom.roll import is_in_use, names_to_pick
from webapp.core.classroom.secret_words import read_words
from webapp.core.errors import InputError, Missing, NotAllowed
from webapp.services import services
from webapp.storage.classes.sittings import Place
from webapp.views.classroom.places import current_place, places, unstored
from webapp.web.form import Form, link
from webapp.web.limits import guessing, limits
from webapp.web.rendering import Page, Result, show, show_error
from webapp.web.share_links import is_own_path
from webapp.web.visitor import become_owner, owner, returning_owner

blueprint = Blueprint("class_joining", __name__)


@blueprint.route("/class/join", methods=["GET", "POST"])
def join() -> Page:
    """Show the Class page, or on a post join a class.

    Opening the link only sets the cookie, so a link preview or a double tap adds no student.
    """
    form = Form(sent=request.values)

    def work() -> Result:
        if request.method != "POST":
            become_owner()
            if not form["key"]:
                return {}
            form["code"] = (classroom := _invited(form)).code
            if classroom.is_quick and not _place_in(classroom):
                return {}
            return redirect(link(".seat", key=classroom.key, activity=form["activity"]), 303)
        browser = returning_owner()
        classroom = _chosen_class(form, browser)
        if _place_in(classroom):  # which may have been taken by the first half of a double tap
            return _go_in(classroom, form, asks=not form.is_on("new"))
        if not classroom.is_quick or classroom.door_closed or form.is_on("returning"):
            return redirect(link(".seat", key=classroom.key, activity=form["activity"]), 303)
        services().seats.take_new(classroom, browser)
        return _go_in(classroom, form)

    return class_page(form, work)


@blueprint.route("/class/seat", methods=["GET", "POST"])
def seat() -> Page:
    """Open a seat by its secret words, or take a new one with a picked or typed name."""
    form, seats = Form(sent=request.values), services().seats
    classroom = _invited(form)
    known = seats.of(classroom)

    def work() -> Result:
        if request.method != "POST":
            become_owner()
            return _go_in(classroom, form, asks=True) if _place_in(classroom) else {}
        browser = returning_owner()
        if form.was_sent("words"):
            _try_words(classroom, browser, read_words(form["words"]))
        elif (name := read_name(form["name"])) or not classroom.asks_names:
            # The second half of a double tap finds the seat that the first half took.
            if is_in_use(name, known) and not (form.is_on("insists") or _place_in(classroom)):
                return {"used_name": name}
            seats.take_new(classroom, browser, name)
        else:
            raise InputError("Type your name, so that your teacher knows whose work it is.", "name")
        return _go_in(classroom, form)

    page = show(
        "classroom/seat",
        form,
        work,
        classroom=classroom,
        names=names_to_pick(known),
        is_its_teacher=classroom.teacher == owner(),
        bar=None,
    )
    return unstored(page)


@blueprint.post("/class/open")
def open_activity() -> Page:
    """Go to one of the things that the Class page lists."""
    form = Form(sent=request.form)
    if place := current_place(form["student"]):
        services().sittings.choose(place, _homework_in(place.classroom, form))
    return redirect(link("class_phone.play"), 303)


@blueprint.route("/class/who", methods=["GET", "POST"])
def who() -> Page:
    """Ask whether this browser's seat belongs to the student who is at it, and take the answer."""
    form, sittings = Form(sent=request.values), services().sittings
    place = current_place(form["student"])
    onward = form["to"] if is_own_path(form["to"]) else ""
    if not place:
        return redirect(onward or link(".join"), 303)
    if request.method != "POST":
        return ask_who(place, form)
    if form["answer"] == "no":
        sittings.leave(owner())
        activity = place.activity.id if place.activity and place.activity.homework else None
        return redirect(link(".seat", key=place.classroom.key, activity=activity, to=onward), 303)
    if form["answer"] == "noted":
        sittings.hide_words(place)
    elif form["answer"] == "yes":
        sittings.confirm(place, form.is_on("own"))
    return redirect(onward or link("class_phone.play"), 303)


def ask_who(place: Place, form: Form, error: InputError | None = None, unsent: str = "") -> Page:
    if error:
        return unstored(
            show_error("classroom/who", form, error, place=place, unsent=unsent, bar=None)
        )
    return unstored(show("classroom/who", form, place=place, bar=None))


def class_page(form: Form, work: Callable[[], Result] = dict) -> Page:
    """What is open for this browser's students, and the forms for joining or opening a class."""
    return unstored(show("classroom/join", form, work, seated=_seated()))


def no_seat(unsent: str = "") -> Page:
    become_owner()
    error = Missing("This browser is not in a class. Type the code from the board to join one.")
    return show_error("classroom/join", Form.blank(), error, unsent=unsent, seated=[])


def open_for(place: Place) -> list[Activity]:
    """What is on the class's board, and then its open homeworks."""
    found = services().activities.open_to(place.classroom, place.seat)
    return [each for each in found if each.is_in_session] + [e for e in found if e.homework]


def _seated() -> list[tuple[Place, list[Activity]]]:
    """Each of this browser's seats. That of a quick class is listed only while anything is open."""
    listed = [(place, open_for(place)) for place in places() if not place.seat.removed]
    return [(place, found) for place, found in listed if found or not place.classroom.is_quick]


def _place_in(classroom: Classroom) -> Place | None:
    return next((each for each in places() if each.classroom.id == classroom.id), None)


def _go_in(classroom: Classroom, form: Form, asks: bool = False) -> Page:
    """Go to the homework that a link is for, or the only one that is open, or else the board."""
    if place := _place_in(classroom):
        homework, found = _homework_in(classroom, form), open_for(place)
        if not homework and len(found) == 1 and found[0].homework:
            homework = found[0]
        services().sittings.choose(place, homework, asks)
    if place := _place_in(classroom):
        services().sittings.arrive(place)
    return redirect(form["to"] if is_own_path(form["to"]) else link("class_phone.play"), 303)


def _homework_in(classroom: Classroom, form: Form) -> Activity | None:
    found = services().activities.open_to(classroom)
    return next((e for e in found if e.homework and str(e.id) == form["activity"]), None)


def _try_words(classroom: Classroom, browser: str, words: str) -> None:
    counters = [
        (limits().wrong_words_by_browser, browser),
        (limits().wrong_words_by_address, f"{classroom.code} {request.remote_addr}"),
        (limits().wrong_words_by_class, classroom.code),
    ]
    with guessing(counters):
        if not services().seats.take_by_words(classroom, browser, words):
            raise NotAllowed(
                "No seat in this class has those words, in that order. If you have lost yours, "
                "your teacher can give you new ones.",
                "words",
            )


def _chosen_class(form: Form, browser: str) -> Classroom:
    """The class that the link is for, unless another code has been typed over its own."""
    invited = services().classes.with_key(form["key"]) if form["key"].isalnum() else None
    if invited and form["code"] in ("", invited.code):
        return invited
    return _guessed(form, browser) if form["code"] or not form["key"] else _invited(form)


def _invited(form: Form) -> Classroom:
    """The class whose key is in the link. A key is too long to guess, so has no limit."""
    if form["key"].isalnum() and (classroom := services().classes.with_key(form["key"])):
        return classroom
    raise Missing("No class has that link. Choose Class, and type the code from the board.")


def _guessed(form: Form, browser: str) -> Classroom:
    """The class with the typed code. Wrong codes count towards a rate limit."""
    code = read_code(form["code"])
    counters = [
        (limits().wrong_codes_by_browser, browser),
        (limits().wrong_codes_by_address, request.remote_addr or ""),
    ]
    with guessing(counters):
        if classroom := services().classes.with_code(code):
            return classroom
        raise Missing("No class has that code. Check it against the board.", "code")

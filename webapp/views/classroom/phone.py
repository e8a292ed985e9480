"""A student's side of a class: joining, and the page that follows from round to round."""

from contextlib import suppress

from flask import Blueprint, redirect, request

from webapp.core.classroom.names import read_code, read_given_name
from webapp.core.errors import InputError, Missing
from webapp.services import services
from webapp.storage.classes.records import Classroom, Round, Seat, why_unseated
from webapp.storage.classes.seating import MOST_ROUNDS
from webapp.views.classroom.following import Bar, bar_for_student
from webapp.views.classroom.forms import round_number, sent_answer
from webapp.views.classroom.places import places
from webapp.views.classroom.polling import go_to, unchanged
from webapp.web.form import Form, link
from webapp.web.limits import limits
from webapp.web.rendering import Page, Result, show, show_error
from webapp.web.visitor import become_owner, owner, returning_owner

blueprint = Blueprint("class_phone", __name__)


@blueprint.route("/class/join", methods=["GET", "POST"])
def join() -> Page:
    """Show the page for joining or opening a class, or on a post join one.

    Opening the link only sets the cookie, so a link preview or a double tap adds no student.
    """
    form, classes = Form(sent=request.values), services().classes

    def work() -> Result:
        if request.method == "POST":
            browser = returning_owner()
            classes.join(_chosen_class(form, browser), browser)
            return redirect(link(".play"), 303)
        seat = classes.seat_of(become_owner())
        if seat and seat.classroom.key == form["key"]:
            return redirect(link(".play"))
        if form["key"]:
            form["code"] = _invited(form).code
        return {}

    return show("classroom/join", form, work, **places())


@blueprint.get("/class/play")
def play() -> Page:
    if not (seat := services().classes.seat_of(owner())):
        return _no_seat()
    if reply := unchanged(seat.phone_revision):
        return reply
    if (bar := bar_for_student(seat)) and bar.elsewhere:
        return go_to(bar.elsewhere)
    return show("classroom/phone", Form.blank(), **_phone(seat, bar))


@blueprint.post("/class/play")
def answer() -> Page:
    form, classes = Form(sent=request.form), services().classes
    typed = form["answer"] or form["word"]
    if not (seat := classes.seat_of(owner())):
        return _no_seat(typed)
    try:
        if form.was_sent("name"):
            classes.set_given_name(seat, read_given_name(form["name"]))
        else:
            _save(seat, form)
    except InputError as refusal:
        seat = classes.seat_of(owner()) or seat
        page = _phone(seat, bar_for_student(seat))
        if form.was_sent("name") or not _why_refused(seat, form):
            return show_error("classroom/phone", form, refusal, **page)
        return show_error("classroom/phone", Form.blank(), refusal, unsent=typed, **page)
    if "HX-Request" not in request.headers:
        return redirect(link(".play"), 303)
    return play()


def _save(seat: Seat, form: Form) -> None:
    """Save the answer, or raise the reason why not. Sending the same one twice is no fault."""
    classes, number = services().classes, round_number(form)
    played = classes.round(seat.classroom, number)
    if played and not _why_refused(seat, form):
        answer, advice = sent_answer(form, played.task)
        if classes.save_answer(seat, number, answer):
            if advice:
                raise InputError(advice, "word")
            return
    if played and form["student"] == str(seat.student.id) and _is_repeat(seat, form, played):
        return
    reason = _why_refused(classes.seat_of(owner()) or seat, form)
    raise InputError(f"{reason} What you just sent was not counted.")


def _is_repeat(seat: Seat, form: Form, played: Round) -> bool:
    earlier = services().classes.answer_of(seat, played.number)
    with suppress(InputError):
        return bool(earlier and earlier.text == sent_answer(form, played.task)[0].text)
    return False


def _why_refused(seat: Seat, form: Form) -> str:
    """Why this seat can no longer answer the round that the form is for, or "" if it can."""
    classes, number = services().classes, form.nearest("round", 0, MOST_ROUNDS)
    played, earlier = classes.round(seat.classroom, number), classes.answer_of(seat, number)
    if form["student"] != str(seat.student.id):
        return "This browser has joined another class since that page was opened."
    if reason := why_unseated(seat):
        return reason
    if earlier and earlier.final:
        return "You had answered already, and your first answer is the one that counts."
    if not played or played.revealed:
        return "That round had closed."
    if number != seat.classroom.round:
        who = "You" if seat.classroom.homework else "Your teacher"
        return f"{who} had moved on from that round."
    return ""


def _phone(seat: Seat, bar: Bar | None) -> dict[str, object]:
    classes, number = services().classes, seat.classroom.round
    played, mine = classes.round(seat.classroom, number), classes.answer_of(seat, number)
    return {"seat": seat, "played": played, "mine": mine, "bar": bar}


def _no_seat(unsent: str = "") -> Page:
    become_owner()
    error = Missing("This browser is not in a class. Type the code from the board to join one.")
    return show_error("classroom/join", Form.blank(), error, unsent=unsent, **places())


def _chosen_class(form: Form, browser: str) -> Classroom:
    """The class that the link is for, unless another code has been typed over its own."""
    invited = services().classes.with_key(form["key"]) if form["key"].isalnum() else None
    if invited and form["code"] in ("", invited.code):
        return invited
    return _guessed(form, browser) if form["code"] or not form["key"] else _invited(form)


def _invited(form: Form) -> Classroom:
    """The running class whose key is in the link. A key is too long to guess, so has no limit."""
    classroom = services().classes.with_key(form["key"]) if form["key"].isalnum() else None
    if not classroom or classroom.ended:
        raise Missing("That link is not for a running class. Type the code from the board.")
    return classroom


def _guessed(form: Form, browser: str) -> Classroom:
    """The class with the typed code. Wrong codes count towards a rate limit.

    Past the limit the right code is refused too, or guessing could simply go on.
    """
    code = read_code(form["code"])
    counters = [
        (limits().wrong_codes_by_browser, browser),
        (limits().wrong_codes_by_address, request.remote_addr or ""),
    ]
    for limit, source in counters:
        limit.check(source)
    if classroom := services().classes.with_code(code):
        return classroom
    for limit, source in counters:
        limit.count(source)
    raise Missing("No class has that code. Check it against the board.", "code")

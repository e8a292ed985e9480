"""A student's page, which follows the class from round to round, and takes their answers."""

from typing import Any

from flask import Blueprint, redirect, request

from webapp.core.classroom.answers import Answer
from webapp.core.classroom.names import read_name
from webapp.core.classroom.records import Activity, Round
from webapp.core.errors import InputError
from webapp.services import services
from webapp.storage.classes.rounds import MOST_ROUNDS
from webapp.storage.classes.sittings import Place
from webapp.views.classroom.following import bar_for_student
from webapp.views.classroom.forms import SentForm
from webapp.views.classroom.joining import ask_who, no_seat, open_for
from webapp.views.classroom.places import activity_in, current_place, unstored, why_shut
from webapp.views.classroom.polling import go_to, unchanged
from webapp.web.form import Form, link
from webapp.web.rendering import Page, show, show_error

blueprint = Blueprint("class_phone", __name__)


class NotCounted(InputError):
    """The answer came too late, or from the wrong seat. Changing it would not help."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"{reason} What you just sent was not counted.")


@blueprint.get("/class/play")
def play() -> Page:
    if not (place := current_place()):
        return no_seat()
    services().sittings.arrive(place)
    if reply := unchanged(place.revision):
        return reply
    if place.activity and not (place.is_confirmed or place.seat.removed):
        return ask_who(place, Form.blank())
    if (bar := bar_for_student(place)) and bar.elsewhere:
        return go_to(bar.elsewhere)
    return unstored(show("classroom/phone", Form.blank(), bar=bar, **_phone(place)))


@blueprint.post("/class/play")
def answer() -> Page:
    form = Form(sent=request.form)
    try:
        if not form.was_sent("name"):
            _save(form)
        elif (place := current_place(form["student"])) and not place.seat.name:
            services().seats.rename(place.seat, read_name(form["name"]))
    except InputError as refusal:
        unsent = form["answer"] or form["word"] if isinstance(refusal, NotCounted) else ""
        if not (place := current_place()):
            return no_seat(unsent)
        if place.activity and not place.is_confirmed:
            return ask_who(place, Form.blank(), refusal, unsent)
        typed = Form.blank() if isinstance(refusal, NotCounted) else form
        page = {"unsent": unsent, "bar": bar_for_student(place), **_phone(place)}
        return unstored(show_error("classroom/phone", typed, refusal, **page))
    return play() if "HX-Request" in request.headers else redirect(link(".play"), 303)


def _save(form: Form) -> None:
    """Save the answer, or raise the reason why not. Sending the same one twice is no fault."""
    place, rounds = current_place(form["student"] or "none"), services().rounds
    activity = activity_in(place, form) if place else None
    played = rounds.numbered(activity, form.nearest("round", 0, MOST_ROUNDS)) if activity else None
    if not (place and activity and played):
        raise NotCounted(why_shut(place, activity) or "That round had closed.")
    try:
        answer = played.task.read(SentForm(form))
    except InputError as fault:
        reason = _why_refused(place, activity, played)
        raise NotCounted(reason) if reason else fault from None
    if rounds.save_answer(place, activity, played.number, answer):
        if answer.advice:
            raise InputError(answer.advice, "word")
    elif not _is_repeat(place, activity, played, answer):
        played = rounds.numbered(activity, played.number) or played
        raise NotCounted(_why_refused(place, activity, played) or "That round had closed.")


def _is_repeat(place: Place, activity: Activity, played: Round, answer: Answer[Any]) -> bool:
    earlier = services().rounds.answer_of(activity, played, place.seat)
    return bool(earlier and played.task.mark(earlier) == played.task.mark(answer))


def _why_refused(place: Place, activity: Activity, played: Round) -> str:
    """Why this round is not one that the student can answer on the page in view, or ""."""
    earlier = services().rounds.answer_of(activity, played, place.seat)
    if reason := why_shut(place, activity):
        return reason
    if earlier and earlier.final:
        return "You had answered already, and your first answer is the one that counts."
    if played.revealed:
        return "That round had closed."
    in_view = place.activity and (place.activity.id, place.activity.round)
    if in_view != (activity.id, played.number):
        return f"{'You' if activity.homework else 'Your teacher'} had moved on from that round."
    return ""


def _phone(place: Place) -> dict[str, object]:
    if not (activity := place.activity):
        return {"place": place, "open_now": open_for(place)}
    played = services().rounds.numbered(activity, activity.round)
    mine = services().rounds.answer_of(activity, played, place.seat)
    return {"place": place, "played": played, "mine": mine}

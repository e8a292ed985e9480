"""The teacher's board, and the buttons on it. No page that it leads to shows a real name."""

import secrets

from flask import Blueprint, redirect, request

from webapp.core.checking.lab.stages import STAGES, TRACK_TITLES
from webapp.core.classroom.answers import CHOICE_LETTERS, votes
from webapp.core.classroom.catalogue import SETTABLE
from webapp.core.classroom.records import Activity
from webapp.core.errors import Missing
from webapp.library.bundled import DEFAULT_TEXT
from webapp.library.questions import ready_fields, ready_questions
from webapp.services import services
from webapp.storage.classes.rows import HOMEWORK_DAYS
from webapp.views.classroom.fair_play import withhold_answers
from webapp.views.classroom.following import bar_for_teacher
from webapp.views.classroom.forms import DEFAULT_N, SentForm, chosen_kind, round_number, ticket_of
from webapp.views.classroom.joining import class_page
from webapp.views.classroom.places import (
    LARGEST_ID,
    chosen_class,
    class_link,
    classes_to_choose_from,
    current_place,
    own_activity,
    own_class,
    running,
)
from webapp.views.classroom.polling import go_to, unchanged
from webapp.views.ladders.forms import chosen_dictionary
from webapp.web.form import Form, link
from webapp.web.navigation import Tab
from webapp.web.rendering import Page, Result, show
from webapp.web.roles import require_teacher
from webapp.web.share_links import share_of
from webapp.web.visitor import become_owner, open_item, returning_owner

blueprint = Blueprint("class_board", __name__)
blueprint.record(
    lambda state: state.app.jinja_env.globals.update(
        round_kinds=SETTABLE,
        track_titles=TRACK_TITLES,
        lab_stages=STAGES,
        choice_letters=CHOICE_LETTERS,
        votes=votes,
        ready_questions=ready_questions,
        homework_days=HOMEWORK_DAYS,
        classes_to_choose_from=classes_to_choose_from,
        running=running,
        new_ticket=lambda: secrets.token_hex(8),
    )
)

DEFAULTS = {"text": DEFAULT_TEXT, "n": DEFAULT_N}


@blueprint.get("/class")
def board() -> Page:
    activity = running()
    if activity and (reply := unchanged(activity.board_revision)):
        return reply
    form = Form(DEFAULTS)
    if kind := chosen_kind(form):
        require_teacher()
        become_owner()

        def offer_its_items() -> Result:
            return {"items": [chosen_dictionary(form), open_item("text", form["text"])]}

        return show("classroom/set_round", form, offer_its_items, kind=kind)
    if not activity:
        become_owner()
        return class_page(form)
    bar = bar_for_teacher(activity)
    if bar and bar.elsewhere:
        return go_to(bar.elsewhere)
    return show("classroom/board", form, lambda: _board(activity), bar=bar)


@blueprint.post("/class")
def start() -> Page:
    """Put a class on the board, and start the round that the form sets, if any."""
    form = Form(DEFAULTS, request.form)
    kind = chosen_kind(form)

    def work() -> Result:
        teacher, classroom = returning_owner(), chosen_class(form)
        for field, value in ready_fields(form["ready"]).items():
            form[field] = value
        if task := kind and SETTABLE[kind].make(SentForm(form, running())):
            withhold_answers([task.prompt])
        activity = services().activities.open_board(teacher, classroom)
        if task:
            services().rounds.start(activity, task, ticket_of(form))
        return _to_the_board()

    return show("classroom/set_round", form, work, kind=kind) if kind else class_page(form, work)


@blueprint.post("/class/leave")
def leave() -> Page:
    """Take a student back from a class opened by mistake, which goes if nobody has joined it."""
    classroom = (activity := running()) and activity.classroom
    if classroom and classroom.is_quick and not services().seats.of(classroom):
        services().classes.delete(classroom)
    return redirect(link("class_phone.play" if current_place() else "class_joining.join"), 303)


@blueprint.post("/class/reveal")
def reveal() -> Page:
    form = Form(sent=request.form)
    services().rounds.set_revealed(_addressed(form), round_number(form), not form.is_on("reopen"))
    return _to_the_board()


@blueprint.route("/class/players", methods=["GET", "POST"])
def students() -> Page:
    form = Form(sent=request.values)
    classroom = own_class(form)
    if request.method == "POST":
        seat_id = form.number("student", "The student", 0, LARGEST_ID)
        services().seats.set_removed(classroom, seat_id, not form.is_on("let_in"))
        return redirect(link(".students", code=classroom.code), 303)
    seats = [seat for seat in services().seats.of(classroom) if not seat.is_free]
    return show("classroom/students", form, classroom=classroom, seats=seats)


@blueprint.post("/class/door")
def door() -> Page:
    form = Form(sent=request.form)
    services().classes.set_door(classroom := own_class(form), form.is_on("closed"))
    if (activity := running()) and activity.classroom.id == classroom.id and not form["class"]:
        return _to_the_board()
    return redirect(class_link("class_classes.classes", classroom), 303)


@blueprint.route("/class/end", methods=["GET", "POST"])
def end() -> Page:
    """End a lesson or some rounds, or close a homework. The class itself goes on."""
    form = Form(sent=request.values)
    classroom = own_class(form)
    if request.method != "POST":
        return show("classroom/end", form, activity=own_activity(form))
    if form.is_on("delete"):
        services().classes.delete(classroom)
        return _to_the_board()
    try:
        activity = own_activity(form)
    except Missing:  # an empty board went with the first half of a double click
        return _to_the_board()
    if form.is_on("reopen") and activity.homework:
        services().activities.reopen(activity)
    else:
        services().activities.close(activity)
    return redirect(class_link("class_classes.classes", classroom), 303)


@blueprint.app_template_global()
def round_tabs(form: Form, current: str) -> list[Tab]:
    """A tab for each kind of round. A text that was chosen is kept."""
    text = form.was_sent("text") and form["text"]
    return [
        Tab(task.title, link(".board", kind=kind, text=text), kind == current)
        for kind, task in SETTABLE.items()
    ]


def _addressed(form: Form) -> Activity:
    return (None if form["code"] else running()) or own_activity(form)


def _to_the_board() -> Page:
    return redirect(link(".board"), 303)


def _board(activity: Activity) -> Result:
    rounds, classroom, place = services().rounds, activity.classroom, current_place()
    played = rounds.numbered(activity, activity.round)
    sits_elsewhere = place and place.activity and place.classroom.id != classroom.id
    return {
        "activity": activity,
        "classroom": classroom,
        "share": share_of(link("class_joining.join", key=classroom.key)),
        "names": [seat.alias for seat in services().seats.at(activity)],
        "sits_elsewhere": sits_elsewhere,
        "played": played,
        "answers": rounds.answers(activity, played),
        "tallies": rounds.tallies(activity, played.task.kind) if played else [],
        "has_hand_ins": services().lab_work.has_hand_ins(activity),
    }

"""The teacher's side of a class: the board, and the steps that only her browser can take."""

import hashlib
import secrets

from flask import Blueprint, redirect, request

from webapp.core.checking.lab.stages import STAGES, TRACK_TITLES
from webapp.core.classroom.answers import CHOICE_LETTERS, votes
from webapp.core.classroom.kinds.author import AuthorOrMachine, fooled_by_n
from webapp.core.classroom.kinds.next_word import NextWord
from webapp.core.classroom.kinds.question import Question
from webapp.core.classroom.kinds.race import Race
from webapp.core.classroom.kinds.written import LONGEST_ANSWER
from webapp.core.classroom.results import KINDS, as_csv
from webapp.core.classroom.routes import draw_routes
from webapp.library.bundled import DEFAULT_TEXT
from webapp.library.questions import ready_questions
from webapp.services import services
from webapp.storage.classes.records import Classroom
from webapp.views.classroom.fair_play import withhold_answers
from webapp.views.classroom.following import bar_for_teacher
from webapp.views.classroom.forms import DEFAULT_N, chosen_kind, chosen_task, round_number
from webapp.views.classroom.next_rounds import choosing_address, next_rounds
from webapp.views.classroom.places import live_seat, own_class, places, running_class
from webapp.views.classroom.polling import go_to, unchanged
from webapp.views.ladders.forms import chosen_dictionary
from webapp.web.form import Form, link
from webapp.web.navigation import Tab
from webapp.web.rendering import Page, Result, download, show
from webapp.web.roles import require_teacher
from webapp.web.share_links import share_of
from webapp.web.visitor import become_owner, open_item, returning_owner

blueprint = Blueprint("class_board", __name__)
blueprint.record(
    lambda state: state.app.jinja_env.globals.update(
        round_kinds=KINDS,
        track_titles=TRACK_TITLES,
        lab_stages=STAGES,
        choice_letters=CHOICE_LETTERS,
        longest_answer=LONGEST_ANSWER,
    )
)

DEFAULTS = {"text": DEFAULT_TEXT, "n": DEFAULT_N}


@blueprint.get("/class")
def board() -> Page:
    classroom = running_class()
    if classroom and (reply := unchanged(classroom.board_revision)):
        return reply
    form = Form(DEFAULTS)
    if kind := chosen_kind(form):
        require_teacher()
        become_owner()

        def offer_its_items() -> Result:
            return {"items": [chosen_dictionary(form), open_item("text", form["text"])]}

        return show("classroom/set_round", form, offer_its_items, **_setting(kind, classroom))
    if classroom:
        bar = bar_for_teacher(classroom)
        if bar and bar.elsewhere:
            return go_to(bar.elsewhere)
        return show(
            "classroom/board", form, lambda: _board(classroom), bar=bar, ticket=secrets.token_hex(8)
        )
    become_owner()
    return show("classroom/join", form, **places())


@blueprint.post("/class")
def start() -> Page:
    """Open a class if this browser has none, and start the round that the form sets, if any."""
    form, classroom = Form(DEFAULTS, request.form), running_class()
    kind = chosen_kind(form)

    def work() -> Result:
        teacher = returning_owner()
        task = chosen_task(form, kind, classroom) if kind else None
        if isinstance(task, Question):
            withhold_answers([task.prompt])
        opened = classroom or services().classes.open(teacher)
        if task:
            ticket = hashlib.sha256(ascii(form.fields()).encode()).hexdigest()
            services().classes.start(opened, task, ticket)
        return _to_the_board()

    if kind:
        return show("classroom/set_round", form, work, **_setting(kind, classroom))
    return show("classroom/join", form, work, **places())


@blueprint.post("/class/leave")
def leave() -> Page:
    """Take a student back from a class opened by mistake, which goes if nobody has joined it."""
    if (classroom := running_class()) and not services().classes.students(classroom):
        services().classes.delete(classroom)
    return redirect(link("class_phone.play" if live_seat() else "class_phone.join"), 303)


@blueprint.post("/class/reveal")
def reveal() -> Page:
    form = Form(sent=request.form)
    services().classes.reveal(own_class(form), round_number(form))
    return _to_the_board()


@blueprint.route("/class/players", methods=["GET", "POST"])
def students() -> Page:
    form, classes = Form(sent=request.values), services().classes
    classroom = own_class(form)
    if request.method == "POST":
        student_id = form.number("student", "The student", 0, 2**62)
        classes.set_removed(classroom, student_id, not form.is_on("let_in"))
        return redirect(link(".students", code=classroom.code), 303)
    return show(
        "classroom/students", form, classroom=classroom, students=classes.students(classroom)
    )


@blueprint.post("/class/door")
def door() -> Page:
    form = Form(sent=request.form)
    services().classes.set_door(classroom := own_class(form), form.is_on("closed"))
    if classroom.homework:
        return redirect(link("class_reports.report", code=classroom.code), 303)
    return _to_the_board()


@blueprint.route("/class/end", methods=["GET", "POST"])
def end() -> Page:
    form = Form(sent=request.values)
    classroom = own_class(form)
    if request.method != "POST":
        return show("classroom/end", form, classroom=classroom)
    if form.is_on("delete"):
        services().classes.delete(classroom)
    else:
        services().classes.end(classroom)
    return _to_the_board()


@blueprint.get("/class/results.csv")
def results() -> Page:
    classroom, classes = own_class(Form()), services().classes
    rounds = classes.rounds(classroom)
    table = as_csv(
        (each.number, each.task, classes.answers(classroom, each.number)) for each in rounds
    )
    response = download(table, f"class-{classroom.code}.csv", "text/csv")
    response.cache_control.no_store = True
    return response


@blueprint.app_template_global()
def round_tabs(form: Form, current: str) -> list[Tab]:
    """A tab for each kind of round. A text that was chosen is kept."""
    text = form.was_sent("text") and form["text"]
    return [
        Tab(task.title, link(".board", kind=kind, text=text), kind == current)
        for kind, task in KINDS.items()
    ]


def _to_the_board() -> Page:
    return redirect(link(".board"), 303)


def _setting(kind: str, classroom: Classroom | None) -> dict[str, object]:
    ticket = secrets.token_hex(8)
    return {"kind": kind, "classroom": classroom, "ticket": ticket, "ready": ready_questions()}


def _board(classroom: Classroom) -> Result:
    classes, seat = services().classes, live_seat()
    played = classes.round(classroom, classroom.round)
    answers = classes.answers(classroom, classroom.round)
    board = {
        "classroom": classroom,
        "share": share_of(link("class_phone.join", key=classroom.key)),
        "names": [student.name for student in classes.students(classroom) if not student.removed],
        "plays_elsewhere": seat and seat.classroom.id != classroom.id,
        "played": played,
        "answers": answers,
        "votes": votes(answers),
    }
    if played and played.revealed:
        board["next_rounds"] = next_rounds(played.task, played.number, answers)
        board["choosing_address"] = choosing_address(played.task)
    task = played.task if played else None
    if isinstance(task, NextWord):
        scores = classes.scores(classroom, task.kind)
        board["points"] = [sum(score[side] for score in scores) for side in (0, 1)]
    elif isinstance(task, AuthorOrMachine):
        board["fooled"] = fooled_by_n(classes.scores(classroom, task.kind))
    elif isinstance(task, Race) and played and played.revealed:
        board["routes"] = draw_routes(task, answers)
    return board

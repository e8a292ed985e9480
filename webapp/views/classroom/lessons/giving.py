"""Start a lesson, and move through it: the teacher for everyone, or a student through homework."""

from flask import Blueprint, redirect, request

from webapp.core.classroom.lessons.lesson import Lesson
from webapp.core.errors import InputError, quoted
from webapp.services import services
from webapp.storage.classes.records import Classroom
from webapp.views.classroom.following import (
    Bar,
    bar_away_from_class,
    bar_for_student,
    bar_for_teacher,
)
from webapp.views.classroom.lessons.choosing import lesson_page
from webapp.views.classroom.lessons.steps import lesson_with_answers, tasks_of
from webapp.views.classroom.places import live_seat, running_class, steered_class
from webapp.views.classroom.polling import go_to, unchanged
from webapp.web.form import Form, link
from webapp.web.rendering import Page, show
from webapp.web.share_links import share_of
from webapp.web.visitor import owner, returning_owner

blueprint = Blueprint("class_giving", __name__)
blueprint.add_app_template_global(bar_away_from_class)
blueprint.add_app_template_global(share_of)


@blueprint.app_template_global()
def lesson_of(classroom: Classroom) -> Lesson:
    return services().class_lessons.lesson_of(classroom)


@blueprint.post("/lesson/start")
def start() -> Page:
    form = Form(sent=request.form)
    shelved, is_homework = lesson_with_answers(form), form.is_on("homework")
    try:
        teacher, lesson = returning_owner(), shelved.lesson
        if not lesson.steps:
            raise InputError("Add a step first.")
        tasks = tasks_of(lesson)
        if not is_homework:
            _make_way_for(lesson, form.is_on("instead"))
        classroom = services().classes.open(teacher, is_homework)
        services().class_lessons.begin(classroom, lesson, tasks, form.is_on("names"))
    except InputError as error:
        return lesson_page(shelved, form, error)
    if is_homework:
        return redirect(link("class_reports.report", code=classroom.code), 303)
    return redirect(link("class_board.board"), 303)


@blueprint.post("/class/step")
def move() -> Page:
    """The teacher's Next, Back, Skip and Pause. A press on an outdated page does nothing."""
    form, classroom = Form(sent=request.form), steered_class()
    if (bar := bar_for_teacher(classroom)) and form["revision"] == str(classroom.revision):
        _steer(bar, form["do"])
    bar = bar_for_teacher(steered_class())
    if form.is_on("remote"):
        return redirect(link("class_remote.remote"), 303)
    return redirect(bar.address if bar else link("class_board.board"), 303)


@blueprint.post("/class/homework")
def move_alone() -> Page:
    form, bar = Form(sent=request.form), bar_for_student(live_seat())
    if bar and bar.seat and bar.classroom.homework:
        to = form.number("step", "The step", 0, len(bar.lesson.steps) + 1)
        services().class_lessons.go_alone_to(bar.seat, to)
    return redirect(link("class_phone.play"), 303)


@blueprint.get("/class/follow")
def follow() -> Page:
    """The poll of a page that is not the class's own. It stays until the lesson moves on."""
    seat = None if (classroom := running_class()) and classroom.has_lesson else live_seat()
    followed = seat.classroom if seat else classroom
    if followed and (reply := unchanged(str(followed.revision))):
        return reply
    bar = bar_for_student(seat) if seat else bar_for_teacher(classroom)
    if bar and bar.place != request.args.get("place"):
        return go_to(bar.address)
    if not bar and _has_lost_its_seat():
        return go_to(link("class_phone.play"))
    return show("classroom/lessons/bar", Form.blank(), bar=bar, is_away=True)


def _has_lost_its_seat() -> bool:
    """Whether the page that polls was a student's, whose class has ended or has removed them."""
    seat, place = services().classes.seat_of(owner()), request.args.get("place", "")
    return bool(seat and place.startswith(f"{seat.classroom.id}."))


def _make_way_for(lesson: Lesson, instead: bool) -> None:
    """End the running class if it has had a lesson. One that is half given must be asked about."""
    if not (bar := bar_for_teacher(running_class())) or (bar.lesson == lesson and not bar.number):
        return
    if bar.step and not instead:
        raise InputError(f"{quoted(bar.lesson.title)} is at step {bar.number}.", "instead")
    services().classes.end(bar.classroom)


def _steer(bar: Bar, action: str) -> None:
    classroom, class_lessons = bar.classroom, services().class_lessons
    if action in ("pause", "resume"):
        class_lessons.set_paused(classroom, action == "pause")
    elif action == "next" and bar.next_reveals:
        services().classes.reveal(classroom, classroom.round)
    elif action in ("next", "skip") and not bar.is_over:
        class_lessons.go_to(classroom, bar.number + 1)
    elif action == "back" and bar.number:
        class_lessons.go_to(classroom, bar.number - 1)

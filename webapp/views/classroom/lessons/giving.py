"""Start a lesson, and move through it: the teacher for everyone, or a student through homework."""

from flask import Blueprint, redirect, request

from webapp.core.classroom.records import Classroom
from webapp.core.errors import InputError, quoted
from webapp.services import services
from webapp.storage.classes.activities import Plan
from webapp.views.classroom.following import Bar, bar_for_student, bar_for_teacher
from webapp.views.classroom.forms import ticket_of
from webapp.views.classroom.lessons.choosing import lesson_page
from webapp.views.classroom.lessons.steps import lesson_with_answers, tasks_of
from webapp.views.classroom.places import chosen_class, current_place, running, steered
from webapp.views.classroom.polling import go_to, unchanged
from webapp.web.form import Form, link
from webapp.web.rendering import Page, show
from webapp.web.share_links import share_of
from webapp.web.visitor import returning_owner

blueprint = Blueprint("class_giving", __name__)
blueprint.add_app_template_global(share_of)


@blueprint.post("/lesson/start")
def start() -> Page:
    """Give a lesson to the chosen class, or else the one on the board, or else a quick one."""
    form = Form(sent=request.form)
    shelved, is_homework = lesson_with_answers(form), form.is_on("homework")
    try:
        teacher, lesson, classroom = returning_owner(), shelved.lesson, chosen_class(form)
        if not lesson.steps:
            raise InputError("Add a step first.")
        if not (classroom or is_homework or form.is_on("quick")) and (on_board := running()):
            classroom = on_board.classroom
        if classroom and not (is_homework or form.is_on("instead")):
            _check_nothing_is_half_given(classroom, form)
        ticket = form["ticket"] and f"{ticket_of(form)}.{shelved.item.revision}"
        plan = Plan(lesson, tasks_of(lesson), is_homework, form.is_on("names"), ticket)
        activity = services().activities.begin(teacher, classroom, plan)
    except InputError as error:
        return lesson_page(shelved, form, error)
    if is_homework:
        report = link("class_markbook.report", code=activity.classroom.code, activity=activity.id)
        return redirect(report, 303)
    return redirect(link("class_board.board"), 303)


@blueprint.post("/class/step")
def move() -> Page:
    """The teacher's Next, Back, Skip and Pause. A press on an outdated page does nothing."""
    form, activity = Form(sent=request.form), steered()
    if (bar := bar_for_teacher(activity)) and form["revision"] == activity.phase:
        _steer(bar, form["do"])
    bar = bar_for_teacher(steered())
    if form.is_on("remote"):
        return redirect(link("class_remote.remote"), 303)
    return redirect(bar.address if bar else link("class_board.board"), 303)


@blueprint.post("/class/homework")
def move_alone() -> Page:
    form, place = Form(sent=request.form), current_place()
    homework = place.activity if place and place.activity and place.activity.homework else None
    if place and homework and place.is_confirmed and form["activity"] in ("", str(homework.id)):
        step = form.number("step", "The step", 0, homework.steps + 1)
        services().sittings.move_on(place, homework, step)
    return redirect(link("class_phone.play"), 303)


@blueprint.get("/class/follow")
def follow() -> Page:
    """The poll of a page that is not the class's own. It stays until the class moves on."""
    if "student" in request.args:
        if place := current_place():
            services().sittings.arrive(place)
        if place and (reply := unchanged(place.revision)):
            return reply
        if not (bar := bar_for_student(place, with_loose_rounds=True)):
            return go_to(link("class_phone.play"))
    else:
        if (activity := running()) and (reply := unchanged(activity.phase)):
            return reply
        bar = bar_for_teacher(activity)
    if bar and bar.spot != request.args.get("spot"):
        return go_to(bar.address)
    return show("classroom/lessons/bar", Form.blank(), bar=bar, is_away=True)


def _check_nothing_is_half_given(classroom: Classroom, form: Form) -> None:
    for activity in services().activities.open_to(classroom):
        if activity.is_half_given and not activity.homework:
            form["class"] = classroom.code
            raise InputError(f"{quoted(activity.title)} is at step {activity.step}.", "instead")


def _steer(bar: Bar, action: str) -> None:
    activity, activities = bar.activity, services().activities
    if action in ("pause", "resume"):
        activities.set_paused(activity, action == "pause")
    elif (action == "next" and bar.closing) or (action == "back" and bar.back_reopens):
        services().rounds.set_revealed(activity, activity.round, action == "next")
    elif action in ("next", "skip") and not bar.is_over:
        activities.go_to(activity, bar.number + 1)
    elif action == "back" and bar.number:
        activities.go_to(activity, bar.number - 1)

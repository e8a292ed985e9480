"""The list of lessons, one lesson's page, and its handout, plan and file."""

from contextlib import suppress

from flask import Blueprint
from werkzeug.datastructures import MultiDict

from webapp.core.classroom.lessons.editing import steps_by_item
from webapp.core.classroom.lessons.files import write_lesson
from webapp.core.classroom.lessons.lesson import STEP_KINDS
from webapp.core.errors import InputError
from webapp.core.names import file_name
from webapp.library.lessons import Shelved, bundled_lessons, units
from webapp.views.classroom.lessons.steps import (
    chosen_lesson,
    lesson_with_answers,
    missing_items,
    prepare,
)
from webapp.views.writer.passages import passages_at
from webapp.web.form import Form
from webapp.web.rendering import Page, download, show, show_error
from webapp.web.roles import is_teacher
from webapp.web.visitor import become_owner

blueprint = Blueprint("class_lessons", __name__)
blueprint.record(lambda state: state.app.jinja_env.globals.update(step_kinds=STEP_KINDS))


@blueprint.get("/lessons")
def shelf(error: InputError | None = None) -> Page:
    become_owner()
    context = {"units": units(), "bundled": bundled_lessons()}
    if error:
        return show_error("classroom/lessons/shelf", Form.blank(), error, **context)
    return show("classroom/lessons/shelf", Form(), **context)


@blueprint.get("/lesson")
def lesson() -> Page:
    return lesson_page(chosen_lesson(form := Form()), form)


@blueprint.get("/lesson/handout")
def handout() -> Page:
    return _on_paper("handout", form := Form(), chosen_lesson(form))


@blueprint.get("/lesson/plan")
def plan() -> Page:
    return _on_paper("plan", form := Form(), lesson_with_answers(form))


@blueprint.get("/lesson/export")
def export() -> Page:
    chosen = lesson_with_answers(Form()).lesson
    name = file_name(f"{chosen.title.replace('/', '-')}.json")
    return download(write_lesson(chosen), name, "application/json")


def lesson_page(shelved: Shelved, form: Form, error: InputError | None = None) -> Page:
    context = {
        "item": shelved.item,
        "lesson": shelved.lesson,
        "is_mine": shelved.item.owner == become_owner() and is_teacher(),
        "missing": missing_items(shelved.lesson),
        "using": steps_by_item(shelved.lesson),
    }
    if error:
        return show_error("classroom/lessons/lesson", form, error, **context)
    return show("classroom/lessons/lesson", form, **context)


def _on_paper(paper: str, form: Form, shelved: Shelved) -> Page:
    """A lesson to print, with the very rounds and passages that its steps will show."""
    tasks, passages = {}, {}
    for number, step in enumerate(shelved.lesson.steps, 1):
        with suppress(InputError):  # the lesson's own page says what is wrong with a step
            tasks[number] = prepare(step, number)
            passages[number] = passages_at(step.page, MultiDict(step.fields))
    shown = {"item": shelved.item, "lesson": shelved.lesson, "tasks": tasks, "passages": passages}
    return show(f"classroom/lessons/{paper}", form, **shown)

"""A lesson as a student would see it. Its whole state is in its address, so nothing is stored."""

from dataclasses import dataclass

from flask import Blueprint, g, redirect, request
from werkzeug.datastructures import MultiDict

from webapp.core.classroom.lessons.lesson import Lesson, Step, about_step
from webapp.core.classroom.records import Round
from webapp.core.errors import InputError
from webapp.views.classroom.following import Bar, bar_away_from_class
from webapp.views.classroom.forms import SentForm
from webapp.views.classroom.lessons.steps import lesson_with_answers, prepare
from webapp.web.form import Form, link
from webapp.web.rendering import Page, Result, show
from webapp.web.roles import is_teacher

blueprint = Blueprint("class_preview", __name__)


@dataclass(frozen=True)
class Preview:
    """The step that is being previewed. It stands in for a student's `Bar`."""

    lesson_id: str
    lesson: Lesson
    number: int
    is_preview: bool = True

    @property
    def step(self) -> Step | None:
        return self.lesson.step(self.number)

    @property
    def is_over(self) -> bool:
        return self.number > len(self.lesson.steps)

    def address_of(self, number: int) -> str:
        return link("class_preview.preview", lesson=self.lesson_id, step=number)


@blueprint.route("/lesson/preview", methods=["GET", "POST"])
def preview() -> Page:
    """A post is an answer, which is judged and shown but not kept."""
    form = Form(sent=request.values)
    bar, played = _preview_of(form), None
    if step := bar.step:
        with about_step(bar.number, step.title):
            task = prepare(step, bar.number)
        if page := task.page if task else step.address:
            marker = f"{'&' if '?' in page else '?'}preview={bar.lesson_id}.{bar.number}"
            return redirect(request.script_root + page + marker, 303)
        played = task and Round(bar.number, task)

    def work() -> Result:
        if not played or request.method != "POST":
            return {}
        mine = played.task.read(SentForm(form))
        if mine.advice:
            raise InputError(mine.advice, "word")
        form["word"] = None
        return {"mine": mine}

    return show("classroom/lessons/preview", form, work, bar=bar, played=played)


@blueprint.app_template_global("bar_away_from_class")
def any_bar() -> Preview | Bar | None:
    """The bar above a page that a preview has led to, or else that of the lesson being given."""
    lesson_id, _, step = request.args.get("preview", "").partition(".")
    if not (lesson_id and is_teacher()):
        return bar_away_from_class()
    g.has_task_on_top = True
    try:
        return _preview_of(Form(sent=MultiDict({"lesson": lesson_id, "step": step})))
    except InputError:  # the lesson has gone, and the page still works without it
        return None


def _preview_of(form: Form) -> Preview:
    shelved = lesson_with_answers(form)
    number = form.nearest("step", 0, len(shelved.lesson.steps) + 1)
    return Preview(shelved.item.id, shelved.lesson, number)

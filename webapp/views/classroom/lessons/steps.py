"""Find the lesson that an address names, and try whether its steps can be shown."""

from werkzeug.datastructures import MultiDict

from webapp.core.classroom.catalogue import SETTABLE
from webapp.core.classroom.lessons.lesson import Lesson, Step, about_step
from webapp.core.classroom.task import AnyTask
from webapp.library import lessons
from webapp.services import services
from webapp.views.classroom.fair_play import withhold_answers
from webapp.views.classroom.forms import SentForm
from webapp.views.classroom.step_items import find_items, missing_item
from webapp.web.form import Form
from webapp.web.roles import require_teacher
from webapp.web.visitor import open_item


def chosen_lesson(form: Form) -> lessons.Shelved:
    """Opening the link to someone's lesson adds it to this browser's library."""
    shelved = lessons.find(services().lessons, form["lesson"])
    if not shelved.item.is_bundled:
        open_item("lesson", shelved.item.id)
    return shelved


def lesson_with_answers(form: Form) -> lessons.Shelved:
    """The chosen lesson, for a page or a press that leads to its notes and answers."""
    require_teacher()
    steps = (shelved := chosen_lesson(form)).lesson.steps
    withhold_answers([step.field("question") for step in steps], steps)
    return shelved


def prepare(step: Step, number: int) -> AnyTask | None:
    """The step's round, if it has one. Raises an `InputError` if the step cannot be given."""
    find_items(step)
    sent = SentForm(Form(sent=MultiDict(step.fields)), seed=step.seed(number))
    return SETTABLE[step.kind].make(sent) if step.is_round else None


def tasks_of(lesson: Lesson) -> dict[int, AnyTask]:
    """Each round by its step's number, or an `InputError` that names a step that would fail."""
    tasks = {}
    for number, step in enumerate(lesson.steps, 1):
        with about_step(number, step.title):
            if task := prepare(step, number):
                tasks[number] = task
    return tasks


def missing_items(lesson: Lesson) -> list[str]:
    """A message for each step whose upload has gone."""
    messages = (missing_item(number, step) for number, step in enumerate(lesson.steps, 1))
    return list(filter(None, messages))

"""Find a lesson, among those that come with Wordwalk and those that teachers have saved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from webapp.core.classroom.lessons.files import LessonFile
from webapp.core.classroom.lessons.lesson import Lesson, make_lesson, make_step
from webapp.library import bundled
from webapp.library.questions import ready_fields
from webapp.storage.documents import Documents
from webapp.storage.items import Item


@dataclass(frozen=True)
class Shelved:
    """A lesson, and its entry in the library."""

    item: Item
    lesson: Lesson


@dataclass(frozen=True)
class Unit:
    """Some bundled lessons in order, with a homework and a closing test, each by its id."""

    title: str
    aims: Sequence[str]
    lessons: Sequence[str]
    homework: str
    test: str


@cache
def units() -> list[Unit]:
    return [Unit(**values) for values in bundled.read_toml("lessons/units.toml")["unit"]]


@cache
def bundled_lessons() -> Mapping[str, Shelved]:
    lessons = {}
    for name in (name for unit in units() for name in (*unit.lessons, unit.homework, unit.test)):
        values = bundled.read_toml(f"lessons/{name}.toml")
        lesson = make_lesson(values, [make_step(_with_question(each)) for each in values["steps"]])
        lessons[name] = Shelved(Item(name, "lesson", lesson.title, "model-written"), lesson)
    return lessons


def find(saved: Documents[LessonFile], lesson_id: str) -> Shelved:
    if lesson_id in bundled_lessons():
        return bundled_lessons()[lesson_id]
    item = saved.find(lesson_id)
    return Shelved(item, saved.read(item).lesson())


def _with_question(step: dict[str, Any]) -> dict[str, Any]:
    """A step that names a `ready` question gets that question's fields, so a copy can be edited."""
    return step | {"fields": ready_fields(step["ready"])} if "ready" in step else step

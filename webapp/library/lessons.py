"""Find a lesson, among those that come with Wordwalk and those that teachers have saved."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from webapp.core.classroom.answers import CHOICE_LETTERS
from webapp.core.classroom.lessons.files import LessonFile
from webapp.core.classroom.lessons.lesson import Lesson, make_lesson, make_step
from webapp.library import bundled
from webapp.library.questions import ready_questions
from webapp.storage.documents import Documents
from webapp.storage.items import Item

BUNDLED = ["shortest", "understand", "lab"]


@dataclass(frozen=True)
class Shelved:
    """A lesson, and its entry in the library."""

    item: Item
    lesson: Lesson


@cache
def bundled_lessons() -> Mapping[str, Shelved]:
    lessons = {}
    for name in BUNDLED:
        values = tomllib.loads((bundled.DATA / f"lessons/{name}.toml").read_text("utf-8"))
        lesson = make_lesson(values, [make_step(_with_question(each)) for each in values["steps"]])
        lessons[name] = Shelved(Item(name, "lesson", lesson.title, "model-written"), lesson)
    return lessons


def find(saved: Documents[LessonFile], lesson_id: str) -> Shelved:
    if lesson_id in BUNDLED:
        return bundled_lessons()[lesson_id]
    item = saved.find(lesson_id)
    return Shelved(item, saved.read(item).lesson())


def _with_question(step: dict[str, Any]) -> dict[str, Any]:
    """A step that names a `ready` question gets that question's fields, so a copy can be edited."""
    for questions in ready_questions().values():
        if question := questions.get(step.get("ready", "")):
            choices = dict(zip(CHOICE_LETTERS.lower(), question.choices, strict=False))
            asked = {"question": question.prompt, "right": question.right}
            return step | {"fields": asked | choices | {"why": question.explanation}}
    return step

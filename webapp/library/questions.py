"""The ready questions for each lesson."""

import tomllib
from functools import cache

from webapp.core.classroom.kinds.question import Question
from webapp.resources import ROOT


@cache
def ready_questions() -> dict[str, dict[str, Question]]:
    """Each lesson's title, and its questions by id."""
    lessons = tomllib.loads((ROOT / "data/questions.toml").read_text("utf-8"))
    return {
        title: {name: Question(**values) for name, values in questions.items()}
        for title, questions in lessons.items()
    }

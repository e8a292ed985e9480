"""The ready questions for each lesson."""

from functools import cache

from webapp.core.classroom.answers import CHOICE_LETTERS
from webapp.core.classroom.kinds.question import Question
from webapp.library import bundled


@cache
def ready_questions() -> dict[str, dict[str, Question]]:
    """Each lesson's title, and its questions by id."""
    lessons = bundled.read_toml("questions.toml")
    return {
        title: {name: Question(**values) for name, values in questions.items()}
        for title, questions in lessons.items()
    }


def ready_fields(name: str) -> dict[str, str]:
    """The fields that set the ready question with this id. There are none for an unknown id."""
    for questions in ready_questions().values():
        if ready := questions.get(name):
            choices = dict(zip(CHOICE_LETTERS.lower(), ready.choices, strict=False))
            return {
                "question": ready.question,
                "right": ready.right,
                **choices,
                "why": ready.explanation,
            }
    return {}

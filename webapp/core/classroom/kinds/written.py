"""A question answered in writing. Only the teacher sees the answers, and picks any to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from webapp.core.classroom.answers import Answer
from webapp.core.classroom.kinds.question import read_prompt
from webapp.core.errors import InputError

LONGEST_ANSWER = 300


@dataclass(frozen=True)
class Written:
    """A question answered in a student's own words.

    An answer's `shown` is empty until the teacher picks it for the board. Editing empties it again.
    """

    kind: ClassVar[str] = "written"
    title: ClassVar[str] = "In your own words"

    prompt: str

    def describe(self, answer: Answer) -> tuple[str, str]:
        return answer.text, ""

    def score(self, answers: Sequence[Answer]) -> list[int]:
        return []


def make_written(prompt: str) -> Written:
    return Written(read_prompt(prompt))


def write_answer(typed: str) -> Answer:
    """A typed answer on one line. A student can change it until the round closes."""
    if not (text := " ".join(typed.split())):
        raise InputError("Write your answer first.", "answer")
    if len(text) > LONGEST_ANSWER:
        raise InputError(
            f"Your answer has {len(text):,} characters. Shorten it to {LONGEST_ANSWER}.", "answer"
        )
    return Answer(text, "", final=False)

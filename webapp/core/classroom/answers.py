"""What a student has sent in one round, and how a class's answers are counted."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from webapp.core.numbers import whole_number

CHOICE_LETTERS = "ABCD"


@dataclass(frozen=True)
class Answer:
    """A student's answer: `text` for their own phone, and `shown` for the board.

    An answer that is not `final` is replaced by the student's next one.
    """

    text: str
    shown: str
    final: bool = True
    student: str = ""
    seconds: float = 0


def choose(typed: str, choices: int) -> Answer:
    """The answer that picks a choice by its number, counting from 1. It is kept as a letter."""
    letter = CHOICE_LETTERS[whole_number(typed, "Your choice", 1, choices) - 1]
    return Answer(letter, letter)


def votes(answers: Iterable[Answer]) -> Counter[str]:
    """How many gave each answer that may be shown. In a tie, the one sent first leads."""
    return Counter(answer.shown for answer in answers if answer.shown)

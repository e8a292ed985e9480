"""What a student has sent in a round, and what it is worth."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

from webapp.core.checking.findings import Outcome
from webapp.core.numbers import whole_number

CHOICE_LETTERS = "ABCD"

Given = TypeVar("Given")


# A markbook makes tens of thousands of answers and marks, and a Struct is quick to make.
class Answer(Struct, Generic[Given], frozen=True):
    """A student's answer. Each kind of round has its own type for what is `given`.

    An answer that is not `final` is replaced by the student's next one. `advice` says why to send
    another. Once it is stored, it has its `seat`, and that seat's made-up name as its `student`.
    """

    given: Given
    final: bool = True
    seat: int = 0
    student: str = ""
    seconds: float = 0
    advice: str = ""


class Mark(Struct, frozen=True):
    """An answer in words. `is_right` is None if it has no right or wrong, or that is not known.

    A mark is not `is_sure` if it rests on a student's own report, or could not be worked out.
    """

    text: str
    result: str = ""
    is_right: bool | None = None
    is_sure: bool = True


@dataclass(frozen=True)
class Verdict:
    """What the teacher's own run of some code found at one stage of the lab."""

    outcome: Outcome
    remark: str = ""


@dataclass(frozen=True)
class HandIn:
    """A seat's code for one track. Once marked, it has a verdict for each stage that was set."""

    seat: int
    track: str
    source: str
    verdicts: Sequence[Verdict] = ()

    def verdict_on(self, stage: int) -> Verdict | None:
        return self.verdicts[stage - 1] if stage <= len(self.verdicts) else None


@dataclass(frozen=True)
class Choice:
    letter: str


def choose(typed: str, choices: int) -> Answer[Choice]:
    """The answer that picks a choice by its number, counting from 1."""
    number = whole_number(typed or "0", "Your choice", 1, choices)
    return Answer(Choice(CHOICE_LETTERS[number - 1]))


def votes(answers: Iterable[Answer[Choice]]) -> Counter[str]:
    """How many chose each letter."""
    return Counter(answer.given.letter for answer in answers)

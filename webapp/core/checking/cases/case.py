"""One run of a program: what it is given, and which bug a failure points to."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from webapp.core.checking.findings import Cause, Level
from webapp.core.words import Pair

Group = Literal["algorithm", "reading", "full size"]


class Fault(Enum):
    """The ways in which a case can fail."""

    NO_LADDER = auto()
    TOO_LONG = auto()
    INCOMPLETE = auto()
    BAD_ANSWER = auto()
    CRASH = auto()
    ENDLESS = auto()


# What keeps valid ladders at each level from reaching the next.
FAULT_AT = {Level.FAIL: Fault.NO_LADDER, Level.PASS: Fault.TOO_LONG, Level.GOOD: Fault.INCOMPLETE}


@dataclass(frozen=True)
class Case:
    """`content` is the dictionary or the text that the program is given.

    A program that passes the cases before this one, and fails it with one of the `symptoms`,
    has the bug `cause`. An assignment leaves the case out by ignoring what it `needs`.
    """

    name: str
    content: str
    group: Group = "algorithm"
    cause: Cause | None = None
    symptoms: Collection[Fault] = tuple(Fault)
    needs: str = ""
    pairs: Sequence[Pair] = ()
    n: int = 0
    length: int = 0

    def cause_of(self, fault: Fault | None) -> Cause | None:
        return self.cause if fault in self.symptoms else None

    @property
    def weight(self) -> int:
        return 1 if self.group == "reading" else 3

    @property
    def file_name(self) -> str:
        return "text.txt" if self.n else "words.txt"

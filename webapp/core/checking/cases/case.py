"""One run of a program: what it is given, and which part of the rubric it tests."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from webapp.core.checking.findings import SLIPS, Cause, Fault, Finding
from webapp.core.words import Pair


@dataclass(frozen=True)
class Case:
    """`content` is the dictionary or the text that the program is given.

    A program that passes the cases before this one, and fails it with one of the `symptoms`,
    has the bug `cause`. An assignment leaves the case out by ignoring what it `needs`.
    """

    name: str
    content: str
    part: str = ""  # the rubric's first, unless another is named
    cause: Cause | None = None
    symptoms: Collection[Fault] = frozenset(Fault) - SLIPS
    needs: str = ""
    is_general: bool = False  # it was made for no one bug, so any may fail it
    pairs: Sequence[Pair] = ()
    n: int = 0
    length: int = 0

    def cause_of(self, finding: Finding) -> Cause | None:
        return (self.cause if finding.fault in self.symptoms else None) or finding.cause

    @property
    def tests_algorithm(self) -> bool:
        return self.part in ("", "shortest", "all-shortest", "odds")

    @property
    def is_large(self) -> bool:
        return self.part == "full-size"

    @property
    def file_name(self) -> str:
        return "text.txt" if self.n else "words.txt"

"""One run of a program: what it is given, and which part of the rubric it tests."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from webapp.core.checking.findings import SLIPS, Cause, Fault, Finding
from webapp.core.words import Pair

FEW_WORDS = 7  # a search that tries every ladder of so many words still ends at once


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
    def may_be_slow(self) -> bool:
        """Whether a right program may have to be stopped. For 1-morphs, speed is the task."""
        has_many_words = len(self.content.split(maxsplit=FEW_WORDS)) > FEW_WORDS
        return has_many_words if self.pairs else self.is_large and self.n > 0

    @property
    def why_slow(self) -> str:
        return self.cause.sentence if self.cause is Cause.NO_USED_WORDS else ""

    @property
    def file_name(self) -> str:
        return "text.txt" if self.n else "words.txt"

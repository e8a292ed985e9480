"""What a task's judge says of one answer."""

from dataclasses import dataclass
from typing import Protocol

from webapp.core.checking.cases.case import Case, Fault
from webapp.core.checking.findings import Finding, Level, Outcome


@dataclass(frozen=True)
class Verdict:
    """An answer is wrong if it has a `finding`, not marked if it has a `doubt`, and else right.

    `used_case_file` is true if the output can only have come from the case's own dictionary or
    text. Until a program has shown that, its wrong answers may be due to how it was run.
    """

    finding: Finding | None = None
    fault: Fault | None = None
    doubt: str = ""
    level: Level | None = None
    used_case_file: bool = False
    note: str = ""

    @property
    def outcome(self) -> Outcome:
        return (
            Outcome.WRONG if self.finding else Outcome.NOT_MARKED if self.doubt else Outcome.RIGHT
        )


class Judge(Protocol):
    """Judges one program's answers in the order of the cases, and may learn their layout."""

    def __call__(self, case: Case, output: str) -> Verdict: ...

"""What a task's judge says of one answer."""

from dataclasses import dataclass
from typing import Protocol

from webapp.core.checking.cases.case import Case, Fault
from webapp.core.checking.findings import Finding, Level, Outcome


@dataclass(frozen=True)
class Verdict:
    """An answer is wrong if it has a `finding`, not marked if it has a `doubt`, and else right.

    It `shows_data` if it holds an answer that can only have come from the case's own file.
    """

    finding: Finding | None = None
    fault: Fault | None = None
    doubt: str = ""
    level: Level | None = None
    shows_data: bool = False
    note: str = ""

    @property
    def outcome(self) -> Outcome:
        return (
            Outcome.WRONG if self.finding else Outcome.NOT_MARKED if self.doubt else Outcome.RIGHT
        )


class Judge(Protocol):
    """Judges one program's answers, in the order of the cases, and may learn its ways from them."""

    def __call__(self, case: Case, output: str) -> Verdict: ...

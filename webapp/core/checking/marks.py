"""A student's mark: right, wrong or not marked, and the points that go with it."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from webapp.core.checking.findings import CaseResult, NotMarked, Outcome, Report
from webapp.core.errors import counted

Repeat = Mapping[str, str]

MOST_WITH_A_FINDING = 0.9


@dataclass(frozen=True)
class Mark:
    """A student's report or, where there is none, the `problem` that kept it from being made."""

    student: str
    report: Report | None
    problem: str = ""
    cases_tried: Sequence[CaseResult] = ()
    repeat: Repeat = field(default_factory=dict)  # how to see the problem again

    @classmethod
    def without_points(cls, student: str, reason: NotMarked) -> "Mark":
        return cls(student, None, str(reason), reason.cases, reason.repeat)

    def with_repeats(self, change: Callable[[Repeat], Repeat]) -> "Mark":
        """The same mark, with `change` applied to each account of how to repeat a run."""
        if not self.report:
            return replace(self, repeat=self.repeat and change(self.repeat))
        findings = [replace(each, repeat=change(each.repeat)) for each in self.report.findings]
        return replace(self, report=replace(self.report, findings=findings))

    @property
    def outcome(self) -> Outcome:
        if not self.report:
            return Outcome.NOT_MARKED
        return Outcome.RIGHT if self.report.ok else Outcome.WRONG

    @property
    def cases(self) -> Sequence[CaseResult]:
        return self.report.cases if self.report else self.cases_tried

    @property
    def level(self) -> str:
        return "" if not self.report or self.report.level is None else str(self.report.level)

    @property
    def remark(self) -> str:
        if not self.report:
            return self.problem
        if not self.report.findings:
            return self.report.summary
        first = self.report.findings[0]
        is_in_code = first.line and "call" in first.repeat
        return f"Line {first.line}: {first.message}" if is_in_code else first.message

    def points(self, out_of: float) -> float | None:
        """The share that is right, rounded down, and never over nine tenths with a finding."""
        if not self.report:
            return None
        if self.report.ok:
            return out_of
        return math.floor(out_of * min(self.report.share, MOST_WITH_A_FINDING) * 100 + 1e-6) / 100


def tally(marks: Sequence[Mark]) -> str:
    """A class in a line, such as "3 of 5 students right, 1 wrong, 1 not marked"."""
    counts = Counter(mark.outcome for mark in marks)
    others = (f", {counts[o]:,} {o}" for o in (Outcome.WRONG, Outcome.NOT_MARKED) if counts[o])
    return f"{counts[Outcome.RIGHT]:,} of {counted(len(marks), 'student')} right{''.join(others)}"

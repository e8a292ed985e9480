"""The one report on a student's work, whether it was run, read from a log or called in the lab."""

import csv
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import Finding, Level, NotMarked, Outcome, Verdict
from webapp.core.checking.rubric import Score
from webapp.core.errors import InputError, counted, quoted
from webapp.core.numbers import decimal_number

LONGEST_COMMENT = 10_000
_TOO_LONG = f"have a cell of over {LONGEST_COMMENT:,} characters. Look for an unclosed quotation"


@dataclass(frozen=True)
class Report:
    """Work that is not marked has no `scores`, and its `summary` says why."""

    summary: str
    findings: Sequence[Finding] = ()
    scores: Sequence[Score] = ()
    cases: Sequence[Verdict] = ()
    level: Level | None = None
    advice: str = ""  # for the instructor alone
    repeat: Mapping[str, str] = field(default_factory=dict)  # how to see why it is not marked
    if_others_run: "Report | None" = None  # it stands if the assignment suits other programs
    student: str = ""
    override: float | None = None
    comment: str = ""

    @classmethod
    def refusing(cls, error: InputError) -> "Report":
        return cls(str(error), advice=error.advice if isinstance(error, NotMarked) else "")

    @classmethod
    def unbuilt(cls, assignment: Assignment, why: Finding) -> "Report | None":
        """The report on work that does not build, if the assignment says what that gets."""
        if assignment.no_build is None:
            return None
        title = "Work that does not build"
        score = Score("no_build", title, assignment.points, assignment.no_build)
        return cls("It was not run.", [why], [score])

    @property
    def outcome(self) -> Outcome:
        if self.findings:
            return Outcome.WRONG
        is_whole = self.scores and not any(score.is_withheld for score in self.scores)
        return Outcome.RIGHT if is_whole else Outcome.NOT_MARKED

    @property
    def headline(self) -> str:
        if self.outcome is Outcome.NOT_MARKED:
            return "Partly marked" if self.scores else "Not marked"
        return "Wrong" if self.findings else "All right"

    @property
    def earned(self) -> float | None:
        """What the parts add up to."""
        return round(sum(score.earned for score in self.scores), 2) if self.scores else None

    @property
    def points(self) -> float | None:
        return self.earned if self.override is None else self.override

    @property
    def remark(self) -> str:
        """The report in a line, for an instructor's table. It gives the costliest finding."""
        if worst := max(self.findings, key=lambda finding: finding.cost, default=None):
            is_in_code = worst.line and "call" in worst.repeat
            return f"Line {worst.line}: {worst.message}" if is_in_code else worst.message
        withheld = (score.remark for score in self.scores if score.is_withheld)
        return f"{next(withheld, self.summary)} {self.advice}".strip()


def tally(reports: Sequence[Report]) -> str:
    """A class in a line, such as "3 of 5 students right, 1 wrong, 1 not marked"."""
    counts = Counter(report.headline.lower() for report in reports)
    right = f"{counts.pop('all right', 0):,} of {counted(len(reports), 'student')} right"
    return ", ".join([right, *(f"{counts[kind]:,} {kind}" for kind in sorted(counts)[::-1])])


class Overrides:
    """The instructor's own points and comments, from a table with a row for each such student."""

    def __init__(self, table: str, students: Sequence[str], out_of: float) -> None:
        self._changes: dict[str, tuple[float | None, str]] = {}
        lines = table.strip().splitlines(keepends=True)
        delimiter = max(",;\t", key="".join(lines[:1]).count)
        try:
            headings, *rows = [*csv.reader(lines, delimiter=delimiter)] or [["student", "points"]]
        except csv.Error:
            raise _refusal(_TOO_LONG) from None
        if any(len(cell) > LONGEST_COMMENT for row in rows for cell in row):
            raise _refusal(_TOO_LONG)
        headings = [heading.strip().lower() for heading in headings]
        if "student" not in headings or not {"points", "comment"} & set(headings):
            raise _refusal("must begin with the headings student, points and comment")
        names = {name.casefold(): name for name in students}
        for cells in (row for row in rows if "".join(row).strip()):
            row = dict(zip(headings, map(str.strip, cells), strict=False))
            typed, points = row.get("student", "").removeprefix("'"), row.get("points")
            if not (name := typed if typed in students else names.get(typed.casefold())):
                raise _refusal(f"name {quoted(typed)}, and no work here has that name")
            if name in self._changes or "".join(cells[len(headings) :]).strip():
                raise _refusal(
                    f"need one row for {quoted(name)}, with any commas in quotation marks"
                )
            about = f"The points for {quoted(name)}"
            number = decimal_number(points, about, 0, out_of, "overrides") if points else None
            self._changes[name] = number, row.get("comment", "")

    def applied_to(self, report: Report) -> Report:
        points, comment = self._changes.get(report.student, (None, ""))
        return replace(report, override=points, comment=comment)


def _refusal(what: str) -> InputError:
    return InputError(f"The overrides {what}.", "overrides")

"""A class's marks as a CSV that its course site imports."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.course_sites.names import Site
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.report import Report
from webapp.core.csv_files import csv_text
from webapp.core.errors import InputError, quoted

HOW_TO_DOWNLOAD = {
    Site.CANVAS: "Download Submissions, with anonymous grading off",
    Site.MOODLE: "Download all submissions",
}


class Gradebook:
    """Made before any work is marked. Raises InputError unless the site will know each student."""

    def __init__(self, site: Site, students: Sequence[Submission], assignment: Assignment) -> None:
        uses = Counter(each.id for each in students if each.site is site and each.id)
        unknown = [each.student for each in students if each.site is not site or uses[each.id] != 1]
        if unknown:
            more = f" and {len(unknown) - 1:,} more" if unknown[1:] else ""
            raise InputError(
                f"{site} finds each student by a number of their own in their files' names, and "
                f"there is none for {quoted(unknown[0])}{more}. Use just the zip from {site}'s "
                f"{HOW_TO_DOWNLOAD[site]}, or take the plain CSV."
            )
        self.site, self._ids = site, [each.id for each in students]
        self._out_of = f"{assignment.points:g}"
        # Canvas would give a column whose name it has seen before to that earlier assignment.
        self.column = f"Wordwalk {assignment.task} {datetime.now().astimezone():%Y-%m-%d %H.%M}"

    @property
    def warning(self) -> str:
        return (
            f"{self.site} does not rescale marks, so its assignment must be out of "
            f"{self._out_of} points."
        )

    def as_csv(self, reports: Sequence[Report]) -> bytes:
        """The `reports` are in the students' order.

        Work that has no points gets no row, because Canvas erases a grade for an empty cell.
        """
        rows = [
            (id, report.student, f"{report.points:g}")
            for id, report in zip(self._ids, reports, strict=True)
            if report.points is not None
        ]
        if self.site is Site.CANVAS:
            return csv_text(_for_canvas(rows, self._out_of, self.column)).encode(errors="replace")
        return csv_text(_for_moodle(rows, self._out_of)).encode(errors="replace")


Row = tuple[str, str, str]  # a student's id, name and points


def _for_canvas(rows: Sequence[Row], out_of: str, column: str) -> list[list[str]]:
    """Canvas needs these headings in this order. It matches students by their ID."""
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", column],
        ["Points Possible", "", "", "", "", out_of],
        *([name, id, "", "", "", points] for id, name, points in rows),
    ]


def _for_moodle(rows: Sequence[Row], out_of: str) -> list[list[str]]:
    """An assignment's grading worksheet, which is the only import that takes the download's ids.

    Moodle needs Identifier, Grade and the time, and keeps any grade that is given after that time.
    """
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return [
        ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"],
        *([f"Participant {id}", name, points, out_of, now] for id, name, points in rows),
    ]

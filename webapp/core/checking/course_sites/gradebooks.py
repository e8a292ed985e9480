"""A class's marks as a CSV that its course site imports."""

from collections import Counter
from collections.abc import Sequence
from datetime import UTC, datetime

from webapp.core.checking.course_sites.names import Site
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.marks import Mark
from webapp.core.csv_files import csv_text
from webapp.core.errors import InputError, quoted

HOW_TO_DOWNLOAD = {
    Site.CANVAS: "Download Submissions, with anonymous grading off",
    Site.MOODLE: "Download all submissions",
}


class Gradebook:
    """Made before any work is marked. Raises InputError unless the site will know each student."""

    def __init__(self, site: Site, students: Sequence[Submission]) -> None:
        uses = Counter(each.id for each in students if each.site is site and each.id)
        unknown = [each.student for each in students if each.site is not site or uses[each.id] != 1]
        if unknown:
            more = f" and {len(unknown) - 1:,} more" if unknown[1:] else ""
            raise InputError(
                f"{site} finds each student by a number of their own in their files' names, and "
                f"there is none for {quoted(unknown[0])}{more}. Use just the zip from {site}'s "
                f"{HOW_TO_DOWNLOAD[site]}, or take the plain CSV."
            )
        self._site, self._ids = site, [each.id for each in students]

    def as_csv(self, marks: Sequence[Mark], out_of: float) -> bytes:
        """The `marks` are in the students' order.

        Work that is not marked gets no row, because Canvas erases a grade for an empty cell.
        """
        rows = [
            (id, mark.student, f"{points:g}")
            for id, mark in zip(self._ids, marks, strict=True)
            if (points := mark.points(out_of)) is not None
        ]
        arrange = _for_canvas if self._site is Site.CANVAS else _for_moodle
        return csv_text(arrange(rows, f"{out_of:g}")).encode(errors="replace")


Row = tuple[str, str, str]  # a student's id, name and points


def _for_canvas(rows: Sequence[Row], out_of: str) -> list[list[str]]:
    """Canvas needs these headings in this order. It matches students by their ID."""
    return [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Wordwalk marks"],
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

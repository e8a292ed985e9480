"""Print or save the marks that `wordwalk check` gives."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from webapp.cli.checking.files import is_class, load_class, load_student
from webapp.cli.checking.gradescope import write_results
from webapp.cli.console import note
from webapp.core.checking import exports
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.course_sites.gradebooks import Gradebook
from webapp.core.checking.course_sites.names import Site
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.findings import Outcome
from webapp.core.checking.kit_output import with_kit_cases
from webapp.core.checking.marking import mark_student
from webapp.core.checking.marks import Mark, tally
from webapp.core.checking.outputs import Checker
from webapp.core.errors import InputError, shorten
from webapp.core.numbers import decimal_number
from webapp.core.words import display_width
from webapp.running.reader import Reader
from webapp.settings import Settings


class Results:
    """`inputs` are the names of the files being read, which no result may overwrite."""

    def __init__(
        self,
        *inputs: str | None,
        as_json: bool,
        csv: str | None,
        gradescope: str | None,
        points: str | float,
        canvas: str | None = None,
        moodle: str | None = None,
    ) -> None:
        self._as_json, self._csv, self._gradescope = as_json, csv, gradescope
        self._gradebook_files = {Site.CANVAS: canvas, Site.MOODLE: moodle}
        self._gradebooks: dict[str, Gradebook] = {}
        self.out_of = decimal_number(points, "The points", 0, 10_000, "points")
        self._written: set[Path] = set()
        for name in filter(None, (csv, gradescope, canvas, moodle)):
            if (path := Path(name).resolve()) in self._written:
                raise InputError(f"Two kinds of result cannot both go to {name}. Use two names.")
            if path.is_dir() or not path.parent.is_dir():
                raise InputError(f"Unable to write {name}. Name a file in a folder that exists.")
            self._written.add(path)
        for name in filter(None, inputs):
            if len(name) < 255 and Path(name).resolve() in self._written:
                raise InputError(
                    f"Writing the results to {name} would destroy it. Use another name."
                )

    def of_files(self, name: str, check: Checker, kit: Assignment | None = None) -> int:
        """One student's output may also be for the small cases of the `kit`."""
        with Reader(Settings.from_environment()) as reader:
            if kit and not is_class(name):
                check = with_kit_cases(kit.task, kit.level, check)
            return self.of_each(name, lambda each: mark_student(each, check, reader.printed_text))

    def of_each(self, name: str, mark: Callable[[Submission], Mark]) -> int:
        """Mark one student's file, or each student in a folder or a zip."""
        if is_class(name):
            return self.several([mark(student) for student in self.students(name)])
        student = load_student(name)
        self._prepare_gradebooks([student])
        return self.one(mark(student))

    def students(self, name: str, as_one: bool = False) -> list[Submission]:
        """The class, once it is known that its marks can be saved in each form that is wanted."""
        students = load_class(name, self._written, as_one)
        if self._gradescope and len(students) > 1:
            raise InputError(
                f"--gradescope is for one submission, and {name} holds {len(students)}. "
                "Name one file, or use --csv."
            )
        self._prepare_gradebooks(students)
        return students

    def _prepare_gradebooks(self, students: Sequence[Submission]) -> None:
        wanted = self._gradebook_files.items()
        if self._gradebook_files[Site.MOODLE]:
            note("Do not import the Moodle file if this is a group assignment.")
        self._gradebooks = {file: Gradebook(site, students) for site, file in wanted if file}

    def one(self, mark: Mark) -> int:
        self._save([mark])
        if self._as_json:
            click.echo(json.dumps(exports.as_json(mark, self.out_of), ensure_ascii=False))
        elif mark.report:
            click.echo(printable(exports.as_text(mark)))
        if not mark.report:
            raise InputError(printable(exports.as_text(mark)))
        return 0 if mark.report.ok else 1

    def several(self, rows: Sequence[Mark]) -> int:
        self._save(rows)
        if self._as_json:
            click.echo(
                json.dumps([exports.as_json(r, self.out_of) for r in rows], ensure_ascii=False)
            )
        else:
            self._print_table(rows)
        if not any(row.report for row in rows):
            raise InputError("No student's work could be marked.")
        return 0 if all(row.outcome is Outcome.RIGHT for row in rows) else 1

    def _print_table(self, rows: Sequence[Mark]) -> None:
        table = [["Student", "Result", "Level", "Points", "Remark"]]
        for row in rows:
            points = "" if (earned := row.points(self.out_of)) is None else f"{earned:g}"
            table.append(
                [
                    shorten(row.student),
                    row.outcome,
                    row.level,
                    points,
                    " ".join(row.remark.split())[:160],
                ]
            )
        if not any(row.level for row in rows):
            table = [cells[:2] + cells[3:] for cells in table]
        widths = [max(map(display_width, column)) for column in zip(*table, strict=True)]
        for cells in table:
            padded = (c + " " * (w - display_width(c)) for c, w in zip(cells, widths, strict=True))
            click.echo(printable("  ".join(padded).rstrip()))
        click.echo(f"\n{tally(rows)}.")

    def _save(self, rows: Sequence[Mark]) -> None:
        if self._csv:
            Path(self._csv).write_bytes(exports.as_csv(rows, self.out_of))
        for file, gradebook in self._gradebooks.items():
            Path(file).write_bytes(gradebook.as_csv(rows, self.out_of))
            if left_out := ", ".join(row.student for row in rows if not row.report):
                note(printable(f"Not marked, and so left out of {file}: {left_out}."))
        if self._gradescope:
            write_results(Path(self._gradescope), rows[0], self.out_of)


def printable(text: str) -> str:
    """A student's output must not send its own codes to the teacher's terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)

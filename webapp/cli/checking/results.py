"""Print the marks that a `wordwalk check` command gives, and choose its exit status."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from webapp.cli.console import note
from webapp.core.checking import exports
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.course_sites.names import Site
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.findings import Outcome
from webapp.core.checking.kit_output import with_kit_cases
from webapp.core.checking.marking import mark_student
from webapp.core.checking.marks import Mark
from webapp.core.checking.outputs import Checker
from webapp.core.errors import InputError
from webapp.library.checking.feedback import write_feedback
from webapp.library.checking.files import is_class, load_student, open_class
from webapp.library.checking.result_files import ResultFiles
from webapp.resources import ROOT
from webapp.running.reader import Reader
from webapp.settings import Settings


class Results:
    """`inputs` name the files that the command reads, and `files` those that it should write."""

    def __init__(
        self, assignment: Assignment, *inputs: str | None, as_json: bool, **files: str | None
    ) -> None:
        self._assignment, self._as_json = assignment, as_json
        self._files = ResultFiles(filter(None, inputs), **files)

    def of_output(self, name: str, check: Checker, may_be_kit_cases: bool = True) -> int:
        """Mark what one program printed, or what each of a class's did."""
        if may_be_kit_cases and not is_class(name):
            check = with_kit_cases(self._assignment.task, self._assignment.level, check)
        with Reader(Settings.from_environment()) as reader:
            return self.of_each(name, lambda each: mark_student(each, check, reader.printed_text))

    def of_each(self, name: str, mark: Callable[[Submission], Mark]) -> int:
        """Mark one student's file, or each student in a folder or a zip."""
        if is_class(name):
            return self.show_class([mark(student) for student in self.students(name)])
        student = load_student(name)
        self._prepare(name, [student])
        return self.show_one(mark(student))

    def students(self, name: str, as_one: bool = False) -> list[Submission]:
        """The students in a folder or a zip, which stays open until the command ends."""
        opened = open_class(name, self._files.paths, as_one)
        students = click.get_current_context().with_resource(opened)
        self._prepare(name, students)
        return students

    def show_one(self, mark: Mark) -> int:
        self._save([mark])
        if self._as_json:
            _print_json(exports.as_json(mark, self._assignment.points))
        elif mark.report:
            click.echo(printable(exports.as_text(mark)))
        if not mark.report:
            raise InputError(printable(exports.as_text(mark)))
        return 0 if mark.report.ok else 1

    def show_class(self, marks: Sequence[Mark]) -> int:
        self._save(marks)
        if self._as_json:
            _print_json([exports.as_json(mark, self._assignment.points) for mark in marks])
        else:
            click.echo(printable(exports.as_table(marks, self._assignment.points)))
        if not any(mark.report for mark in marks):
            raise InputError("No student's work could be marked.")
        return 0 if all(mark.outcome is Outcome.RIGHT for mark in marks) else 1

    def save_feedback(self, folder: Path, marks: Sequence[Mark]) -> None:
        import jinja2

        loader = jinja2.FileSystemLoader(ROOT / "templates")
        jinja = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
        page = jinja.get_template("code/feedback.html", globals={"out_of": self._assignment.points})
        write_feedback(folder, marks, lambda mark: page.render(mark=mark))

    def _prepare(self, name: str, students: Sequence[Submission]) -> None:
        if Site.MOODLE in self._files.for_sites:
            note("Do not import the Moodle file if this is a group assignment.")
        self._files.prepare(name, students)

    def _save(self, marks: Sequence[Mark]) -> None:
        self._files.save(marks, self._assignment.points)
        if left_out := ", ".join(mark.student for mark in marks if not mark.report):
            for file in self._files.for_sites.values():
                note(printable(f"Not marked, and so left out of {file}: {left_out}."))


def show_progress(mark: Mark, done: int, students: int) -> None:
    note(printable(f"[{done}/{students}] {mark.student}: {mark.outcome}"))


def printable(text: str) -> str:
    """A student's output must not send its own codes to the teacher's terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def _print_json(answer: object) -> None:
    click.echo(json.dumps(answer, ensure_ascii=False))

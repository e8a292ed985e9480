"""Build a `wordwalk check` command's assignment, print its marks, and choose its exit status."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import click
import jinja2

from webapp.cli.console import note
from webapp.cli.reading import load_dictionary, load_text
from webapp.core.checking import exports
from webapp.core.checking.assignment import Assignment, TaskName
from webapp.core.checking.course_sites.names import Site
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.findings import Outcome
from webapp.core.checking.logs import Checker
from webapp.core.checking.report import Overrides, Report
from webapp.core.errors import InputError
from webapp.core.ngrams.index import Index
from webapp.library.checking import files
from webapp.library.checking.assignments import load_assignment, pairs_of
from webapp.library.checking.result_files import ResultFiles
from webapp.resources import ROOT
from webapp.running.reader import Reader
from webapp.settings import Settings

_KEYS = ("points", "level", "timeout", "n", "dictionary", "text", "pairs")


class Results:
    """`flags` change the assignment, or name files to write. `inputs` name others that are read."""

    def __init__(self, task: TaskName | None, *inputs: str, **flags: Any) -> None:
        file, typed = flags.pop("assignment", None), {key: flags.pop(key, None) for key in _KEYS}
        described = Assignment(task) if task and not file else load_assignment(file)
        if task and described.task != task:
            raise InputError(f"{file} describes the {described.task} task, not the {task} task.")
        self.assignment = described.with_typed(**typed)
        self._as_json, self._table = flags.pop("as_json"), flags.pop("overrides", None)
        read = [*inputs, file, self._table, self.assignment.dictionary, self.assignment.text]
        read += [self.assignment.pairs] if isinstance(self.assignment.pairs, str) else []
        self._files = ResultFiles(self.assignment, filter(None, read), **flags)

    def of_output(self, name: str) -> int:
        """Mark what one program printed, or what each of a class's did."""
        checker = _checker(self.assignment)
        with Reader(Settings.from_environment()) as reader:
            return self.of_each(name, lambda work: checker.mark(work, reader.printed_text))

    def of_each(self, name: str, mark: Callable[[Submission], Report]) -> int:
        """Mark one student's file, or each student in a folder or a zip."""
        if files.is_class(name):
            return self.show_class([mark(student) for student in self.students(name)])
        student = files.load_student(name)
        self._prepare(name, [student])
        return self.show_one(self._overrides.applied_to(mark(student)))

    def students(self, name: str, as_one: bool = False) -> list[Submission]:
        """The students in a folder or a zip, which stays open until the command ends."""
        ours = self._files.paths | ({Path(self._table).resolve()} if self._table else set())
        students = click.get_current_context().with_resource(files.open_class(name, ours, as_one))
        self._prepare(name, students)
        return students

    def show_one(self, report: Report) -> int:
        self._save([report])
        text = printable(f"{exports.as_text(report, self.assignment.points)}\n\n{report.advice}")
        if self._as_json:
            click.echo(json.dumps(exports.as_json(report), ensure_ascii=False))
        if report.points is None:
            raise InputError(text.rstrip())
        if not self._as_json:
            click.echo(text.rstrip())
        return list(Outcome).index(report.outcome)

    def show_class(self, marked: Sequence[Report]) -> int:
        self._save(reports := list(map(self._overrides.applied_to, marked)))
        if self._as_json:
            click.echo(json.dumps(list(map(exports.as_json, reports)), ensure_ascii=False))
        else:
            click.echo(printable(exports.as_table(reports)))
        if all(report.points is None for report in reports):
            raise InputError("No student's work could be marked.")
        return 0 if all(report.outcome is Outcome.RIGHT for report in reports) else 1

    def _prepare(self, name: str, students: Sequence[Submission]) -> None:
        table = files.read_table(self._table) if self._table else ""
        self._overrides = Overrides(table, [s.student for s in students], self.assignment.points)
        self._files.prepare(name, students)

    def _save(self, reports: Sequence[Report]) -> None:
        self._files.save(reports, _feedback_page)
        left_out = ", ".join(report.student for report in reports if report.points is None)
        for file, gradebook in self._files.gradebooks.items():
            note(gradebook.warning)
            if gradebook.site is Site.MOODLE:
                note("Do not import the Moodle file if this is a group assignment.")
            if left_out:
                note(printable(f"Not marked, and so left out of {file}: {left_out}."))


def _feedback_page(**context: object) -> str:
    """The template is loaded only when it is wanted, since an autograder comes without it."""
    return _templates().get_template("code/feedback.html").render(context)


@cache
def _templates() -> jinja2.Environment:
    return jinja2.Environment(loader=jinja2.FileSystemLoader(ROOT / "templates"), autoescape=True)


def _checker(assignment: Assignment) -> Checker:
    if assignment.task != "writer":
        graph = load_dictionary(assignment.dictionary or None)
        return Checker(assignment, graph, pairs=pairs_of(assignment))
    if not assignment.text or len(assignment.n) != 1:
        raise InputError("Give the text with --text, and the N that was used with -n.")
    texts = [load_text(assignment.text)]
    if assignment.text.lower().endswith(".txt"):
        # A program reads the file as it is, with any licence header that Wordwalk would leave out.
        texts.append(files.read_plain(assignment.text))
    readings = {" ".join(text.split()): text for text in texts}.values()
    return Checker(assignment, *(Index(text, assignment.unit == "characters") for text in readings))


def show_progress(student: str, done: int, students: int) -> None:
    """No outcome is shown, since one may depend on the rest of the class."""
    note(printable(f"[{done}/{students}] {student}"))


def printable(text: str) -> str:
    """A student's output must not send its own codes to the teacher's terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)

"""Save marks as a CSV, a course site's gradebook, Gradescope's results, or pages of feedback."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from webapp.core.checking import exports
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.course_sites.gradebooks import Gradebook
from webapp.core.checking.course_sites.names import Site
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.report import Report
from webapp.core.errors import InputError

Render = Callable[..., str]  # given a report, and what it is out of


class ResultFiles:
    """The files that marks will go to, by their flags. None may overwrite one of the `inputs`."""

    def __init__(self, assignment: Assignment, inputs: Iterable[str], **names: str | None) -> None:
        self._assignment, self._feedback = assignment, names.pop("feedback", None)
        self._names = {flag: name for flag, name in names.items() if name}
        self.gradebooks: dict[str, Gradebook] = {}
        self.paths: set[Path] = set()
        for name in self._names.values():
            if (path := Path(name).resolve()) in self.paths:
                raise InputError(f"Two kinds of result cannot both go to {name}. Use two names.")
            if path.is_dir() or not path.parent.is_dir():
                raise InputError(f"Unable to write {name}. Name a file in a folder that exists.")
            self.paths.add(path)
        for name in inputs:
            if len(name) < 255 and Path(name).resolve() in self.paths:
                raise InputError(f"Writing results to {name} would destroy it. Use another name.")

    def prepare(self, work: str, students: Sequence[Submission]) -> None:
        """Raise InputError, before any marking, if a file could not hold these students' marks."""
        if "gradescope" in self._names and len(students) > 1:
            raise InputError(
                f"--gradescope is for one submission, and {work} holds {len(students)}. "
                "Name one file, or use --csv."
            )
        for site in Site:
            if name := self._names.get(site.lower()):
                self.gradebooks[name] = Gradebook(site, students, self._assignment)
        if self._feedback:
            if Path(self._feedback).resolve().is_relative_to(Path(work).resolve()):
                raise InputError(
                    f"Feedback in {self._feedback} would be taken for work. Choose another folder."
                )
            Path(self._feedback).mkdir(parents=True, exist_ok=True)

    def save(self, reports: Sequence[Report], render: Render) -> None:
        out_of = self._assignment.points
        if name := self._names.get("csv"):
            Path(name).write_bytes(exports.as_csv(reports, out_of))
        for name, gradebook in self.gradebooks.items():
            Path(name).write_bytes(gradebook.as_csv(reports))
        if name := self._names.get("gradescope"):
            write_gradescope(Path(name), reports[0], out_of)
        if self._feedback:
            _write_feedback(Path(self._feedback), reports, partial(render, out_of=out_of))


def write_gradescope(file: Path, report: Report, out_of: float) -> None:
    file.write_text(json.dumps(exports.as_gradescope(report, out_of), indent=2), "utf-8")


def _write_feedback(folder: Path, reports: Sequence[Report], render: Render) -> None:
    """A page for each student, which opens by itself in any browser."""
    taken = set()
    for number, report in enumerate(reports, 1):
        name = re.sub(r"[^\w() -]", "_", report.student)[:60].strip()
        if not name or name.casefold() in taken:
            name += f" ({number})"
        taken.add(name.casefold())
        (folder / f"{name}.html").write_text(render(report=report), "utf-8", "replace")

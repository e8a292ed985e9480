"""Save marks as a CSV, as a course site's gradebook, or as Gradescope's results."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from webapp.core.checking import exports
from webapp.core.checking.course_sites.gradebooks import Gradebook
from webapp.core.checking.course_sites.names import Site
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.marks import Mark
from webapp.core.errors import InputError


class ResultFiles:
    """The files that marks will go to. None of them may overwrite one of the `inputs`."""

    def __init__(
        self,
        inputs: Iterable[str],
        csv: str | None = None,
        gradescope: str | None = None,
        canvas: str | None = None,
        moodle: str | None = None,
    ) -> None:
        self._csv, self.gradescope = csv, gradescope
        sites = {Site.CANVAS: canvas, Site.MOODLE: moodle}
        self.for_sites = {site: name for site, name in sites.items() if name}
        self._gradebooks: dict[str, Gradebook] = {}
        self.paths: set[Path] = set()
        for name in filter(None, (csv, gradescope, canvas, moodle)):
            if (path := Path(name).resolve()) in self.paths:
                raise InputError(f"Two kinds of result cannot both go to {name}. Use two names.")
            if path.is_dir() or not path.parent.is_dir():
                raise InputError(f"Unable to write {name}. Name a file in a folder that exists.")
            self.paths.add(path)
        for name in inputs:
            if len(name) < 255 and Path(name).resolve() in self.paths:
                raise InputError(
                    f"Writing the results to {name} would destroy it. Use another name."
                )

    def prepare(self, work: str, students: Sequence[Submission]) -> None:
        """Raise InputError, before any marking, if a file could not hold these students' marks."""
        if self.gradescope and len(students) > 1:
            raise InputError(
                f"--gradescope is for one submission, and {work} holds {len(students)}. "
                "Name one file, or use --csv."
            )
        for site, name in self.for_sites.items():
            self._gradebooks[name] = Gradebook(site, students)

    def save(self, marks: Sequence[Mark], out_of: float) -> None:
        if self._csv:
            Path(self._csv).write_bytes(exports.as_csv(marks, out_of))
        for name, gradebook in self._gradebooks.items():
            Path(name).write_bytes(gradebook.as_csv(marks, out_of))
        if self.gradescope:
            write_gradescope(Path(self.gradescope), marks[0], out_of)


def write_gradescope(file: Path, mark: Mark, out_of: float) -> None:
    file.write_text(json.dumps(exports.as_gradescope(mark, out_of), indent=2), "utf-8")

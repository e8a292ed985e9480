"""An assignment with the cases that its programs will be run on."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import Case


@dataclass(frozen=True)
class Plan:
    assignment: Assignment
    cases: Sequence[Case]

    @property
    def files(self) -> dict[str, Path]:
        """The instructor's own files, by the names that they get beside a student's."""
        return {Path(path).name: Path(path) for path in self.assignment.files}

"""A stage of the lab, set as a round. Each check that a student makes is their latest answer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from webapp.core.checking.findings import Outcome
from webapp.core.checking.lab.examination import StageResult, to_explain
from webapp.core.checking.lab.stages import LONGEST_SOURCE, Stage, find_stage, stages_of
from webapp.core.checking.lab.troubles import bug_name
from webapp.core.classroom.answers import Answer
from webapp.core.errors import InputError
from webapp.core.zip_files import zip_file


@dataclass(frozen=True)
class Coding:
    """A round in the lab. An answer's `text` lists the stages passed; `shown` names its bug."""

    kind: ClassVar[str] = "code"
    title: ClassVar[str] = "Write the code"

    track: str
    number: int

    @property
    def stage(self) -> Stage:
        return find_stage(self.track, self.number)

    @property
    def prompt(self) -> str:
        return f"Stage {self.number}: {self.stage.title}"

    def is_passed(self, answer: Answer) -> bool:
        return str(self.number) in answer.text

    def describe(self, answer: Answer) -> tuple[str, str]:
        passed = f"stages passed: {', '.join(answer.text) or 'none'}"
        result = "passed" if self.is_passed(answer) else "not passed"
        return "; ".join(filter(None, [passed, answer.shown])), f"{result}, by their own report"

    def score(self, answers: Sequence[Answer]) -> list[int]:
        return []

    def passes(self, answers: Sequence[Answer]) -> dict[Stage, int]:
        """How many have passed each stage of the track."""
        stages = stages_of(self.track)
        return {stage: sum(str(stage.number) in each.text for each in answers) for stage in stages}


@dataclass(frozen=True)
class HandIn:
    """A student's code for one track. `given_name` is what they call themselves, if anything."""

    student: str
    given_name: str
    track: str
    source: str


def progress(results: Sequence[StageResult], earlier: Answer | None) -> Answer:
    """A check's results as an answer. A stage that it could not mark keeps its `earlier` result."""
    passed = set(earlier.text if earlier else "")
    passed |= {str(each.stage.number) for each in results if each.outcome is Outcome.RIGHT}
    passed -= {str(each.stage.number) for each in results if each.outcome is Outcome.WRONG}
    finding = to_explain(results).finding
    return Answer("".join(sorted(passed)), bug_name(finding) if finding else "", final=False)


def read_source(typed: str) -> str:
    """Typed code in the form that is stored, or an `InputError` if it is empty or too long."""
    source = typed.replace("\r\n", "\n")
    if not 0 < len(source.strip()) <= len(source) <= LONGEST_SOURCE:
        raise InputError(
            f"Code that is handed in must have 1 to {LONGEST_SOURCE:,} characters, and this has "
            f"{len(source.strip() and source):,}."
        )
    return source


def as_zip(hand_ins: Iterable[HandIn]) -> bytes:
    """A zip with a folder for each student, which `wordwalk check functions` can mark."""
    files = {}
    for each in hand_ins:
        plain = "".join(c for c in each.given_name if c.isalnum() or c in " -").strip()
        folder = f"{plain} ({each.student})" if plain else each.student
        files[f"{folder}/{each.track}.py"] = each.source
    return zip_file(files)

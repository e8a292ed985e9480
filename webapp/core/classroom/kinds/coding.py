"""A stage of the lab, set as a round. Each check that a student makes is their latest answer."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from webapp.core.checking.findings import Outcome
from webapp.core.checking.lab.examination import StageResult, to_explain
from webapp.core.checking.lab.stages import LONGEST_SOURCE, Stage, find_stage, stages_of
from webapp.core.checking.lab.troubles import bug_name
from webapp.core.classroom.answers import Answer, HandIn, Mark, Verdict
from webapp.core.classroom.records import Round, Seat
from webapp.core.classroom.task import Offer, Sent, Task
from webapp.core.errors import InputError
from webapp.core.zip_files import zip_file

_RESULTS = {
    Outcome.RIGHT: ("passed", True),
    Outcome.WRONG: ("not passed", False),
    Outcome.NOT_MARKED: ("not marked", None),
}


@dataclass(frozen=True)
class Checks:
    """The stages that a student's own browser says are passed, and the bug in the round's stage."""

    passed: list[int]
    bug: str = ""


Progress = Sequence[Answer[Checks]]


@dataclass(frozen=True)
class Coding(Task[Checks]):
    kind, title, place_in_menu, given_type = "code", "Write the code", 6, Checks
    set_by = ("track", "stage")
    closing = ""

    track: str
    number: int

    @classmethod
    def make(cls, sent: Sent) -> "Coding":
        stage = find_stage(sent["track"] or "ladder", sent["stage"] or 1)
        return cls(stage.track, stage.number)

    @property
    def prompt(self) -> str:
        return f"Stage {self.number}: {find_stage(self.track, self.number).title}"

    @property
    def is_worth_a_point(self) -> bool:
        return True

    @property
    def page(self) -> str:
        return f"/code?track={self.track}&stage={self.number}"

    @property
    def settings(self) -> Mapping[str, object]:
        return {**super().settings, "track": self.track}

    def read(self, sent: Sent) -> Answer[Checks]:
        raise InputError("This round is answered by pressing Check in the lab.")

    def after_check(self, results: Sequence[StageResult], earlier: Checks | None) -> Checks:
        """Progress after a check. A pass stays until a check of that same stage fails."""
        earlier, checked = earlier or Checks([]), results[-1]
        passed = {each.stage.number for each in results if each.outcome is Outcome.RIGHT}
        failed = {checked.stage.number} if checked.outcome is Outcome.WRONG else set()
        passed |= set(earlier.passed) - failed
        if checked.stage.number < self.number:
            return Checks(sorted(passed), earlier.bug)
        # A failure that an earlier stage's fault may have caused is no bug of this stage.
        blamed = to_explain(results[: self.number])
        finding = blamed.finding if blamed.stage.number == self.number else None
        return Checks(sorted(passed), bug_name(finding) if finding else "")

    def continues(self, earlier: object) -> bool:
        return isinstance(earlier, Coding) and earlier.track == self.track

    def carried(self, given: Checks) -> Checks:
        return Checks(given.passed)

    def mark(self, answer: Answer[Checks]) -> Mark:
        passed, bug = answer.given.passed, answer.given.bug
        text = f"stages passed: {', '.join(map(str, passed)) or 'none'}" + (bug and f"; {bug}")
        result = "passed" if self.number in passed else "not passed"
        return Mark(text, f"{result}, by their own report", self.number in passed, is_sure=False)

    def marks(self, answers: Progress, hand_ins: Sequence[HandIn]) -> dict[int, Mark]:
        """The students' own reports stand until the teacher marks the code. Then only that does."""
        marks = super().marks(answers, hand_ins)
        verdicts = {h.seat: h.verdict_on(self.number) for h in hand_ins if h.track == self.track}
        if any(verdicts.values()):
            for seat in marks.keys() - verdicts.keys():
                marks[seat] = Mark(marks[seat].text, "not handed in", False)
        for seat, verdict in verdicts.items():
            if verdict:
                result, is_right = _RESULTS[verdict.outcome]
                marks[seat] = Mark(
                    verdict.remark or "handed in", result, is_right, is_right is not None
                )
            elif seat not in marks:
                marks[seat] = Mark("handed in", "not marked yet", is_sure=False)
        return marks

    def offers(self, number: int, answers: Progress) -> list[Offer]:
        if self.number == len(stages_of(self.track)):
            return []
        return [Offer(f"Stage {self.number + 1}", {**self.settings, "stage": self.number + 1})]

    def passes(self, answers: Progress) -> dict[Stage, int]:
        """How many have passed each stage of the track."""
        passed = Counter(number for answer in answers for number in answer.given.passed)
        return {stage: passed[stage.number] for stage in stages_of(self.track)}

    @staticmethod
    def commonest_bug(answers: Progress) -> list[tuple[str, int]]:
        return Counter(each.given.bug for each in answers if each.given.bug).most_common(1)


KIND = Coding


def set_in(rounds: Iterable[Round], track: str) -> dict[int, Coding]:
    """The tasks that have been set from this track so far, by the numbers of their rounds."""
    return {
        each.number: each.task
        for each in rounds
        if each.is_opened and isinstance(each.task, Coding) and each.task.track == track
    }


def last_stage_set(rounds: Iterable[Round], track: str) -> int:
    return max((task.number for task in set_in(rounds, track).values()), default=0)


def verdicts_of(results: Sequence[StageResult]) -> list[Verdict]:
    return [Verdict(each.outcome, each.finding.what if each.finding else "") for each in results]


def read_source(typed: str) -> str:
    """Typed code in the form that is stored, or an `InputError` if it is too long."""
    if len(source := typed.replace("\r\n", "\n")) > LONGEST_SOURCE:
        raise InputError(
            f"Wordwalk keeps code of up to {LONGEST_SOURCE:,} characters, and this has "
            f"{len(source):,}. Shorten it, or download it."
        )
    return source


def as_zip(hand_ins: Iterable[tuple[Seat, HandIn]]) -> bytes:
    """A zip with a folder for each student, which `wordwalk check functions` can mark."""
    files = {}
    for seat, hand_in in hand_ins:
        plain = "".join(c for c in seat.name if c.isalnum() or c in " -").strip()
        folder = f"{plain} ({seat.alias})" if plain else seat.alias
        files[f"{folder}/{hand_in.track}.py"] = hand_in.source
    return zip_file(files)

"""An activity's report, and the markbook, which is a class's seats by its activities.

Each round that has a right answer, or something to finish, is worth one point.
"""

import heapq
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from webapp.core.classroom.answers import Answer, HandIn, Mark
from webapp.core.classroom.records import Activity, Classroom, Round, Seat

MOST_HARDEST = 5


@dataclass(frozen=True)
class Column:
    """A round, with the mark of each seat that sent anything in it."""

    activity: Activity
    round: Round
    marks: Mapping[int, Mark]

    @property
    def is_counted(self) -> bool:
        """In class, a round that nobody answered was skipped or not reached."""
        return bool(self.marks or self.activity.homework)

    @cached_property
    def right(self) -> int:
        return sum(mark.is_right is True for mark in self.marks.values())

    @cached_property
    def wrong(self) -> int:
        return sum(mark.is_right is False for mark in self.marks.values())

    @property
    def commonest_mistake(self) -> tuple[str, int] | None:
        """The wrong answer that most gave, and how many did, if the round has one right answer."""
        mistakes = Counter(mark.text for mark in self.marks.values() if mark.is_right is False)
        return mistakes.most_common(1)[0] if mistakes and self.round.task.right_answer else None


@dataclass(frozen=True)
class SeatScore:
    """A seat's points in an activity. `unsure` counts the marks that nobody has checked."""

    points: int
    unsure: int
    is_partial: bool


@dataclass(frozen=True)
class ActivityMarks:
    """One activity's marks. `finished` are the seats that went to the end of a homework."""

    activity: Activity
    seats: Sequence[Seat]
    columns: Sequence[Column]
    finished: Set[int]
    hand_ins: int

    @cached_property
    def counted(self) -> list[Column]:
        return [column for column in self.columns if column.is_counted]

    @cached_property
    def out_of(self) -> int:
        return sum(column.round.task.is_worth_a_point for column in self.counted)

    @cached_property
    def scores(self) -> dict[int, SeatScore]:
        """The score of each seat that has done any of it. If nothing is asked, looking will do."""
        scores = {}
        for seat in self.seats:
            marks = [mark for column in self.counted if (mark := column.marks.get(seat.id))]
            if marks or (seat.id in self.finished and not self.counted):
                points = sum(mark.is_right is True for mark in marks)
                unsure = sum(not mark.is_sure for mark in marks)
                is_partial = self.activity.homework and len(marks) < len(self.counted)
                scores[seat.id] = SeatScore(points, unsure, is_partial)
        return scores

    @property
    def not_done(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.id not in self.scores]

    @property
    def mean(self) -> float:
        """The mean points of those who have done it."""
        return sum(score.points for score in self.scores.values()) / (len(self.scores) or 1)

    @property
    def hardest(self) -> list[Column]:
        """The round with the most wrong answers. A tie gives several, and no mistakes none."""
        worst = _most_often_wrong(self.columns)
        return [column for column in worst if column.wrong == worst[0].wrong]


@dataclass(frozen=True)
class Markbook:
    classroom: Classroom
    seats: Sequence[Seat]
    reports: Sequence[ActivityMarks]

    @cached_property
    def out_of(self) -> int:
        return sum(report.out_of for report in self.reports)

    def scores_of(self, seat: Seat) -> list[SeatScore]:
        return [report.scores[seat.id] for report in self.reports if seat.id in report.scores]

    def total(self, seat: Seat) -> int:
        return sum(score.points for score in self.scores_of(seat))

    @property
    def has_unsure_marks(self) -> bool:
        return any(score.unsure for report in self.reports for score in report.scores.values())

    @property
    def hardest(self) -> list[Column]:
        return _most_often_wrong(column for report in self.reports for column in report.columns)


def make_report(
    activity: Activity,
    seats: Sequence[Seat],
    rounds: Iterable[tuple[Round, Sequence[Answer[Any]]]],
    hand_ins: Sequence[HandIn],
    finished: Set[int],
) -> ActivityMarks:
    """The report on these seats. A round added during a step comes after the step's own."""
    listed, columns = {seat.id for seat in seats}, []
    for played, answers in sorted(rounds, key=lambda each: (each[0].step or 0, each[0].number)):
        marks = played.task.marks(answers, hand_ins) if played.is_opened else {}
        columns.append(Column(activity, played, {at: marks[at] for at in marks if at in listed}))
    return ActivityMarks(
        activity, seats, columns, finished, sum(each.seat in listed for each in hand_ins)
    )


def make_markbook(
    classroom: Classroom, seats: Sequence[Seat], reports: Iterable[ActivityMarks]
) -> Markbook:
    """An activity in class has no column until somebody has answered something in it."""
    counted = [report for report in reports if report.counted or report.activity.homework]
    return Markbook(classroom, seats, counted)


def _most_often_wrong(columns: Iterable[Column]) -> list[Column]:
    """A wrong guess at an author's words shows no gap in what the class knows, so is left out."""
    missed = (each for each in columns if each.wrong and not each.round.task.is_guesswork)
    return heapq.nlargest(MOST_HARDEST, missed, key=lambda column: column.wrong)

"""A class's marks and answers as CSV files."""

from collections.abc import Iterable, Sequence
from typing import Any

from webapp.core.classroom.answers import Answer, Mark
from webapp.core.classroom.lessons.lesson import Lesson
from webapp.core.classroom.marks import ActivityMarks, Column, Markbook
from webapp.core.classroom.records import Seat
from webapp.core.csv_files import csv_file


def markbook_csv(markbook: Markbook) -> bytes:
    """A row for each seat. A cell is a number of points, or is empty if the work was not done."""
    headings = [
        f"{number}. {report.activity.title} ({report.activity.date}), out of {report.out_of}"
        for number, report in enumerate(markbook.reports, 1)
    ]
    last = ["total", "out of", "not done", "unchecked", "unconfirmed name"]
    rows: list[list[object]] = [["name", "made-up name", *headings, *last]]
    for seat in markbook.seats:
        scores = [report.scores.get(seat.id) for report in markbook.reports]
        points = [score.points if score else "" for score in scores]
        unsure = sum(score.unsure for score in scores if score)
        totals = [markbook.total(seat), markbook.out_of, scores.count(None), unsure]
        rows.append([seat.label, seat.alias, *points, *totals, int(bool(seat.claim))])
    return csv_file(rows)


def report_csv(report: ActivityMarks, lesson: Lesson | None) -> bytes:
    """A row for each seat, with a column for each step and then for each round that was added."""
    own = {each.round.step: each for each in report.columns if not each.round.ticket}
    columns: dict[str, Column | None] = {}
    for number, step in enumerate(lesson.steps if lesson else (), 1):
        asked = f": {own[number].round.task.prompt}" if number in own else ""
        columns[f"{number}. {step.title}{asked}"] = own.get(number)
    for column in report.columns:
        if column.round.ticket:
            columns[f"Round {column.round.number}: {column.round.task.prompt}"] = column
    rows: list[list[object]] = [["player", "name", *columns, "score", "out of"]]
    for seat in report.seats:
        cells = [
            _in_words(column.marks.get(seat.id) if column else None) for column in columns.values()
        ]
        score = report.scores.get(seat.id)
        rows.append([seat.alias, seat.name, *cells, score.points if score else "", report.out_of])
    return csv_file(rows)


def answers_csv(
    rounds: Iterable[tuple[Column, Sequence[Answer[Any]]]], seats: Iterable[Seat]
) -> bytes:
    """A row for each answer."""
    rows: list[list[object]] = [
        ["round", "kind", "prompt", "player", "answer", "result", "seconds", "name", "activity"]
    ]
    by_id = {seat.id: seat for seat in seats}
    for column, answers in rounds:
        task, activity = column.round.task, f"{column.activity.title} ({column.activity.date})"
        for answer in (each for each in answers if each.seat in column.marks):
            mark, seat = column.marks[answer.seat], by_id[answer.seat]
            given = [seat.alias, mark.text, mark.result, f"{answer.seconds:.1f}", seat.name]
            rows.append([column.round.number, task.title, task.prompt, *given, activity])
    return csv_file(rows)


def _in_words(mark: Mark | None) -> str:
    return mark.text + (mark.result and f" ({mark.result})") if mark else ""

"""Gather what is stored about a class into its reports and its markbook."""

import sqlite3
from collections.abc import Sequence

from webapp.core.classroom.marks import ActivityMarks, Markbook, make_markbook, make_report
from webapp.core.classroom.records import Activity, Classroom, Seat
from webapp.storage.classes.lab_work import hand_ins_of
from webapp.storage.classes.rounds import answers_to, rounds_of
from webapp.storage.classes.rows import find_activities
from webapp.storage.classes.seats import seats_of
from webapp.storage.database import Database


class Markbooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, classroom: Classroom) -> Markbook:
        with self._database.reading() as db:
            seats = [seat for seat in seats_of(db, classroom) if not seat.removed]
            activities = find_activities(db, "class = ?", classroom.id)
            return make_markbook(
                classroom, seats, (_report(db, each, seats) for each in activities)
            )

    def report(self, activity: Activity, seats: Sequence[Seat]) -> ActivityMarks:
        with self._database.reading() as db:
            return _report(db, activity, seats)

    def kept_as(self, report_id: str) -> Activity | None:
        """The activity that a kept report of an earlier release has become."""
        with self._database.reading() as db:
            return next(iter(find_activities(db, "kept_report = ?", report_id)), None)


def _report(db: sqlite3.Connection, activity: Activity, seats: Sequence[Seat]) -> ActivityMarks:
    rounds = [(each, answers_to(db, activity.id, each)) for each in rounds_of(db, activity.id)]
    query = "SELECT seat FROM attendance WHERE activity = ? AND step > ?"
    finished = {seat for (seat,) in db.execute(query, (activity.id, activity.steps))}
    return make_report(activity, seats, rounds, hand_ins_of(db, activity.id), finished)

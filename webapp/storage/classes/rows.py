"""What the modules here share: the columns of each record, and the ways to note a change."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

import msgspec

from webapp.core.classroom.records import Activity, Classroom, Seat
from webapp.storage.database import Database

# A class lasts from its last use if a school limits that, so a homework puts it this far ahead.
HOMEWORK_DAYS = 28

CLASS = ", ".join(f"classes.{field.name}" for field in fields(Classroom))
SEAT = ", ".join(f"seats.{field.name}" for field in fields(Seat) if field.name != "claim")
ACTIVITY = ", ".join([CLASS, *(f"activities.{field.name}" for field in fields(Activity)[1:])])
CLASS_WIDTH, SEAT_WIDTH = len(CLASS.split()), len(SEAT.split())


def activity_of(row: Sequence[Any]) -> Activity:
    return Activity(Classroom(*row[:CLASS_WIDTH]), *row[CLASS_WIDTH:])


def find_activities(db: sqlite3.Connection, where: str, *values: object) -> list[Activity]:
    """The activities that meet a condition, the oldest first."""
    tables = "activities JOIN classes ON classes.id = class"
    query = f"SELECT {ACTIVITY} FROM {tables} WHERE {where} ORDER BY activities.id"
    return [activity_of(row) for row in db.execute(query, values)]


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def note_use(db: sqlite3.Connection, class_id: int, days_ahead: int = 0) -> None:
    until = time.time() + days_ahead * 24 * 3600
    db.execute("UPDATE classes SET used = max(used, ?) WHERE id = ?", (until, class_id))


def note_action(db: sqlite3.Connection, activity: Activity, **changes: object) -> None:
    """Record a teacher's action, with new values for any columns, so that the phones update."""
    assignments = "".join(f", {column} = :{column}" for column in changes)
    db.execute(
        f"UPDATE activities SET revision = revision + 1, used = :now{assignments} WHERE id = :id",
        changes | {"now": time.time(), "id": activity.id},
    )
    note_use(db, activity.classroom.id)


def note_news(db: sqlite3.Connection, class_id: int) -> None:
    """Record a change that only the class's board follows."""
    db.execute(
        "UPDATE activities SET news = news + 1 WHERE (class, on_board) = (?, 1)", (class_id,)
    )


def note_work(db: sqlite3.Connection, class_id: int, seat_id: int, browser: str) -> None:
    """Record that a student is at work in this browser, so that it need not ask who is there."""
    query = "UPDATE sittings SET seen = ? WHERE (browser, seat) = (?, ?)"
    db.execute(query, (time.time(), browser, seat_id))
    note_use(db, class_id)


@contextmanager
def erasing(database: Database) -> Iterator[sqlite3.Connection]:
    """A transaction that leaves no trace of what it deletes."""
    with database.writing(erasing=True) as db:
        yield db
    database.rewrite()

"""Who is sitting at a browser today. A browser has at most one seat in each class."""

import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from webapp.core.classroom.records import Activity, Classroom, Seat
from webapp.storage.classes.rows import (
    ACTIVITY,
    CLASS_WIDTH,
    SEAT,
    SEAT_WIDTH,
    activity_of,
    note_news,
    note_work,
)
from webapp.storage.database import Database

# A browser that has done no work for this long may have changed hands.
IDLE_MINUTES, IDLE_MINUTES_IN_CLASS = 30, 120
# How long a student who has just sat down may wait for the teacher to begin.
WAITING_MINUTES = 15

_PLACES = f"""
    SELECT seen, confirmed, is_own, shows_words, absent, attendance.step, attendance.round,
        {SEAT}, {ACTIVITY}
    FROM sittings JOIN seats ON seats.id = sittings.seat JOIN classes ON classes.id = seats.class
    LEFT JOIN activities ON activities.id = coalesce(sittings.homework,
        (SELECT id FROM activities WHERE class = classes.id AND on_board = 1))
    LEFT JOIN attendance ON (activity, attendance.seat) = (activities.id, seats.id)
    WHERE browser = ? ORDER BY chosen DESC"""


@dataclass(frozen=True)
class Place:
    """A browser's seat in a class, and its `activity`: an opened homework, or what the board has.

    It `is_confirmed` if whoever sits there has said, for this activity, that the seat is theirs.
    A student who `has_arrived` is counted in the activity. A new seat `shows_words`, until its
    student has noted them or its first activity is over.
    """

    browser: str
    classroom: Classroom
    seat: Seat
    activity: Activity | None
    is_confirmed: bool
    has_arrived: bool
    has_taken_part: bool
    shows_words: bool

    @property
    def revision(self) -> str:
        """A value that changes whenever this student's phone needs to be drawn again."""
        state = self.activity.phase if self.activity else self.classroom.revision
        return f"{self.seat.id}.{self.seat.revision}.{state}.{self.is_confirmed:d}"


class Sittings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def places_of(self, browser: str) -> list[Place]:
        """The browser's place in each of its classes, the one that it chose last first."""
        with self._database.reading() as db:
            return [_place(browser, row) for row in db.execute(_PLACES, (browser,))]

    def arrive(self, place: Place) -> None:
        """Count a student in their activity. This also answers a roll call."""
        if place.has_arrived or not place.is_confirmed:
            return
        with self._database.writing() as db:
            db.execute("UPDATE seats SET absent = 0 WHERE id = ?", (place.seat.id,))
            if place.activity:
                db.execute(
                    "INSERT OR IGNORE INTO attendance (activity, seat) "
                    "SELECT activities.id, seats.id FROM activities, seats "
                    "WHERE (activities.id, seats.id) = (?, ?)",
                    (place.activity.id, place.seat.id),
                )
                _change(db, place, confirmed=place.activity.id)
            note_news(db, place.classroom.id)

    def choose(self, place: Place, homework: Activity | None, asks: bool = False) -> None:
        """Go to this class, and to a homework or else to its board. It `asks` who is there."""
        with self._database.writing() as db:
            _change(db, place, chosen=time.time(), homework=homework and homework.id)
            if asks:
                _change(db, place, seen=0)

    def confirm(self, place: Place, is_own: bool) -> None:
        """Note that the seat's student is here. On their own device they are not asked again."""
        activity_id = place.activity and place.activity.id
        with self._database.writing() as db:
            _change(db, place, confirmed=activity_id, is_own=is_own, seen=time.time())
            _change(db, place, shows_words=False)

    def hide_words(self, place: Place) -> None:
        with self._database.writing() as db:
            _change(db, place, shows_words=False)

    def move_on(self, place: Place, homework: Activity, step: int) -> None:
        """Move one student to a step of their homework."""
        with self._database.writing() as db:
            db.execute(
                """UPDATE attendance SET step = :step, round = coalesce(
                    (SELECT min(number) FROM rounds WHERE (activity, step) = (:activity, :step)), 0)
                WHERE (activity, seat) = (:activity, :seat)""",
                {"step": step, "activity": homework.id, "seat": place.seat.id},
            )
            db.execute("UPDATE seats SET revision = revision + 1 WHERE id = ?", (place.seat.id,))
            note_work(db, place.classroom.id, place.seat.id, place.browser)

    def leave(self, browser: str) -> None:
        """Give up all of a browser's seats, since someone else is at it now."""
        with self._database.writing() as db:
            db.execute("DELETE FROM sittings WHERE browser = ?", (browser,))


def is_seated(db: sqlite3.Connection, classroom: Classroom, browser: str) -> bool:
    query = "SELECT 1 FROM sittings WHERE (browser, class) = (?, ?)"
    return bool(db.execute(query, (browser, classroom.id)).fetchone())


def sit(
    db: sqlite3.Connection,
    classroom: Classroom,
    seat_id: int,
    browser: str,
    shows_words: bool = False,
) -> None:
    """Seat a browser. It may have changed hands, so its seats in other classes ask who is there."""
    now = time.time()
    db.execute("UPDATE sittings SET seen = 0 WHERE browser = ?", (browser,))
    db.execute(
        "REPLACE INTO sittings (browser, class, seat, chosen, seen, shows_words) "
        "VALUES (?, ?, ?, ?, ?, ?)",
        (browser, classroom.id, seat_id, now, now, shows_words),
    )


def _change(db: sqlite3.Connection, place: Place, **changes: object) -> None:
    assignments = ", ".join(f"{column} = :{column}" for column in changes)
    db.execute(
        f"UPDATE sittings SET {assignments} WHERE (browser, seat) = (:browser, :seat)",
        changes | {"browser": place.browser, "seat": place.seat.id},
    )


def _place(browser: str, row: Sequence[Any]) -> Place:
    seen, confirmed, is_own, shows_words, is_absent, step, number, *rest = row
    seat, rest = Seat(*rest[:SEAT_WIDTH]), rest[SEAT_WIDTH:]
    activity = activity_of(rest) if rest[CLASS_WIDTH] else None
    if activity and activity.homework:
        activity = replace(activity, step=step or 0, round=number or 0)
    minutes = IDLE_MINUTES_IN_CLASS if activity and activity.on_board else IDLE_MINUTES
    # A student who has only just sat down is not asked about the first thing that they open.
    has_just_sat = activity and not confirmed and activity.began < seen + WAITING_MINUTES * 60
    is_asked = activity and confirmed != activity.id and not has_just_sat
    is_confirmed = bool(is_own or (time.time() < seen + minutes * 60 and not is_asked))
    is_counted = not activity or (step is not None and confirmed == activity.id)
    state = (is_confirmed, is_counted and not is_absent, bool(confirmed))
    classroom = Classroom(*rest[:CLASS_WIDTH])
    shows_words = bool(shows_words and is_confirmed and (activity or not confirmed))
    return Place(browser, classroom, seat, activity, *state, shows_words)

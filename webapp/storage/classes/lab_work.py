"""A seat's code: the draft that the lab keeps as it is typed, and what is handed in."""

import sqlite3
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass

import msgspec

from webapp.core.classroom.answers import HandIn, Verdict
from webapp.core.classroom.records import Activity, Seat
from webapp.storage.classes.rows import as_json, note_news, note_work
from webapp.storage.classes.sittings import Place
from webapp.storage.database import Database


@dataclass(frozen=True)
class Draft:
    """The lab's code and ticks. Each open page is a `writer`, and counts its own edits."""

    source: str
    passed: str
    writer: str
    edit: int


class LabWork:
    def __init__(self, database: Database) -> None:
        self._database = database

    def draft_of(self, seat: Seat, track: str) -> Draft | None:
        query = "SELECT source, passed, writer, edit FROM drafts WHERE (seat, track) = (?, ?)"
        with self._database.reading() as db:
            row = db.execute(query, (seat.id, track)).fetchone()
        return Draft(*row) if row else None

    def save_draft(self, place: Place, track: str, draft: Draft, over: str) -> bool:
        """Save a draft, unless another page has saved since the version that it was typed `over`.

        Return whether this page's work is the one that is kept.
        """
        values = {"seat": place.seat.id, "track": track, "now": time.time(), "over": over}
        with self._database.writing() as db:
            db.execute(
                """INSERT INTO drafts
                SELECT id, :track, :now, :writer, :edit, :passed, :source
                FROM seats WHERE id = :seat
                ON CONFLICT (seat, track) DO UPDATE
                SET (saved, writer, edit, passed, source) = (:now, :writer, :edit, :passed, :source)
                WHERE writer || '.' || edit = :over OR (writer = :writer AND edit < :edit)""",
                values | asdict(draft),
            )
            note_work(db, place.classroom.id, place.seat.id, place.browser)
            query = "SELECT 1 FROM drafts WHERE (seat, track, writer) = (?, ?, ?)"
            return bool(db.execute(query, (place.seat.id, track, draft.writer)).fetchone())

    def hand_in(self, place: Place, activity: Activity, track: str, source: str) -> None:
        """Keep the code in place of the seat's last for this activity. A change unmarks it."""
        with self._database.writing() as db:
            db.execute(
                """INSERT INTO hand_ins (activity, seat, track, saved, source)
                SELECT activities.id, seats.id, ?, ?, ? FROM activities, seats
                WHERE (activities.id, seats.id) = (?, ?)
                ON CONFLICT (activity, seat, track) DO UPDATE
                SET (saved, source, verdicts) = (excluded.saved, excluded.source, '[]')
                WHERE source != excluded.source""",
                (track, time.time(), source, activity.id, place.seat.id),
            )
            note_work(db, place.classroom.id, place.seat.id, place.browser)
            note_news(db, place.classroom.id)

    def hand_ins(self, activity: Activity) -> list[HandIn]:
        with self._database.reading() as db:
            return hand_ins_of(db, activity.id)

    def has_hand_ins(self, activity: Activity) -> bool:
        with self._database.reading() as db:
            query = "SELECT 1 FROM hand_ins WHERE activity = ? LIMIT 1"
            return bool(db.execute(query, (activity.id,)).fetchall())

    def mark(self, activity: Activity, hand_in: HandIn, verdicts: Sequence[Verdict]) -> None:
        """Keep the verdicts, unless other code has been handed in since."""
        with self._database.writing() as db:
            db.execute(
                "UPDATE hand_ins SET verdicts = ? "
                "WHERE (activity, seat, track, source) = (?, ?, ?, ?)",
                (as_json(verdicts), activity.id, hand_in.seat, hand_in.track, hand_in.source),
            )


def hand_ins_of(db: sqlite3.Connection, activity_id: int) -> list[HandIn]:
    query = "SELECT verdicts, seat, track, source FROM hand_ins WHERE activity = ?"
    read = msgspec.json.Decoder(list[Verdict]).decode
    rows = db.execute(query, (activity_id,))
    return [HandIn(seat, track, source, read(verdicts)) for verdicts, seat, track, source in rows]

"""A migration. Teachers once kept copies of reports in the library, and each becomes a class."""

import json
import sqlite3
from datetime import datetime
from typing import Any

from webapp.core.classroom.answers import Mark
from webapp.core.classroom.kinds.recorded import Recorded
from webapp.core.classroom.lessons.files import write_lesson
from webapp.core.classroom.lessons.lesson import Lesson, make_step
from webapp.storage.classes.activities import add_activity
from webapp.storage.classes.classes import Classes, add_class
from webapp.storage.classes.rounds import add_round
from webapp.storage.classes.rows import as_json
from webapp.storage.classes.seats import add_seat
from webapp.storage.store import Store


def move_kept_reports(store: Store, classes: Classes) -> None:
    """A report leaves the library only once its class is stored, and is never stored twice."""
    with store.database.reading() as db:
        query = "SELECT id, owner, created, utf8 FROM items JOIN contents ON item = id"
        kept = db.execute(f"{query} WHERE kind = 'report' ORDER BY items.rowid").fetchall()
    if not kept:
        return
    with classes.database.writing(durable=True) as db:
        for item_id, owner, created, utf8 in kept:
            if not db.execute("SELECT 1 FROM classes WHERE kept_report = ?", (item_id,)).fetchone():
                db.execute(
                    "UPDATE classes SET kept_report = ?, used = ?, is_quick = 1, door_closed = 1 "
                    "WHERE id = ?",
                    (
                        item_id,
                        datetime.fromisoformat(created).timestamp(),
                        _add_as_class(db, owner, json.loads(utf8)),
                    ),
                )
    store.delete(*(item_id for item_id, *_ in kept))


def _add_as_class(db: sqlite3.Connection, owner: str, report: dict[str, Any]) -> int:
    title, columns = report["title"], report["columns"]
    classroom = add_class(db, owner)
    name = f"{title}, kept report {classroom.code}"
    db.execute("UPDATE classes SET name = ? WHERE id = ?", (name, classroom.id))
    seats = [add_seat(db, classroom, alias, given) for alias, given in report["students"]]
    activity = add_activity(db, classroom, title, report["date"])
    db.execute("UPDATE activities SET closed = 1, steps = ? WHERE id = ?", (len(columns), activity))
    steps = [make_step({"kind": "say", "title": c["title"], "says": c["title"]}) for c in columns]
    file = write_lesson(Lesson(title, steps=steps))
    db.execute("INSERT INTO lessons VALUES (?, ?)", (activity, file))
    for column in (each for each in columns if each["prompt"]):
        marks = [_mark_of(**cell) for cell in column["cells"]]
        was_marked = any(mark.is_right is not None for mark in marks)
        task = Recorded(column["prompt"], column["right_answer"], was_marked)
        number = add_round(db, activity, task, column["number"], is_opened=True)
        for seat, mark in zip(seats, marks, strict=True):
            if mark.text:
                row = (activity, number, seat, as_json(mark))
                db.execute("INSERT INTO answers VALUES (?, ?, ?, ?, 1, 0)", row)
    return classroom.id


def _mark_of(text: str, result: str, is_right: int | None) -> Mark:
    """A race's `is_right` was stored as 0 or 1."""
    return Mark(text, result, None if is_right is None else bool(is_right))

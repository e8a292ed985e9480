"""The library's items in SQLite. Each change is one transaction, so a kill corrupts nothing."""

import json
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec

from webapp.core.errors import Deleted, InputError, Missing, NoRoom
from webapp.core.reading import SourceFile
from webapp.core.reading.summary import ReadResult, Summary
from webapp.settings import MB
from webapp.storage.database import Database
from webapp.storage.items import Item, Kind
from webapp.storage.store_schema import FILE_NAME, MIGRATIONS

# Students' uploads have a room of their own beside the teachers', this many times smaller.
STUDENTS_SHARE, MB_A_STUDENT = 10, 20

# Many tiny uploads must fill the quota too.
BYTES_PER_ITEM = 4096
SECOND_CLICK = timedelta(seconds=60)
_SELECT = """SELECT id, kind, name, owner, created, revision, content_bytes, summary, language,
    downloadable, caption FROM items"""


class Store:
    """The uploads and documents in one data folder, within a quota of bytes."""

    def __init__(self, folder: Path, quota_bytes: int) -> None:
        self.database = Database(folder / FILE_NAME, MIGRATIONS, "uploads")
        self._quota_bytes = quota_bytes

    def add(
        self,
        kind: Kind,
        name: str,
        owner: str,
        read: ReadResult,
        originals: Sequence[SourceFile],
        by_student: bool = False,
    ) -> str:
        """Store an upload and return its id. A repeat within a minute gets the first one's id."""
        item_id, now = secrets.token_hex(12), datetime.now(UTC)
        utf8, original_bytes = read.content.encode(), sum(len(file.data) for file in originals)
        details, summary = _encoded(read.details), json.dumps(asdict(read.summary))
        same = (kind, name, owner, original_bytes, summary, read.language)
        with self.database.writing() as db:
            if duplicate := db.execute(
                "SELECT id FROM items JOIN contents ON item = id WHERE (kind, name, owner, "
                "original_bytes, summary, language) = (?, ?, ?, ?, ?, ?) "
                "AND created > ? AND utf8 = ?",
                (*same, stored_time(now - SECOND_CLICK), utf8),
            ).fetchone():
                return str(duplicate[0])
            size = len(utf8) + original_bytes + sum(map(len, details.values())) + BYTES_PER_ITEM
            self.check_room(db, size, owner, by_student)
            db.execute(
                "INSERT INTO items (kind, name, owner, original_bytes, summary, language, id, "
                "created, content_bytes, by_student, revision) VALUES (?,?,?,?,?,?,?,?,?,?, 1)",
                (*same, item_id, stored_time(now), len(utf8), by_student),
            )
            db.execute("INSERT INTO contents VALUES (?, ?)", (item_id, utf8))
            db.executemany(
                "INSERT INTO originals VALUES (?, ?, ?, ?)",
                ((item_id, at, file.name, file.data) for at, file in enumerate(originals)),
            )
            _put_details(db, item_id, details)
        return item_id

    def replace_contents(self, revised: Sequence[tuple[Item, ReadResult]]) -> None:
        """Store each item's new reading, or none if one has changed since it was fetched."""
        with self.database.writing() as db:
            for item, read in revised:
                self._replace_content(db, item, read)

    def _replace_content(self, db: sqlite3.Connection, item: Item, read: ReadResult) -> None:
        utf8, details = read.content.encode(), _encoded(read.details)
        query = """SELECT revision, by_student, content_bytes + (
            SELECT total(length(json)) FROM details
            WHERE item = items.id AND details.name IN (SELECT value FROM json_each(?))
        ) FROM items WHERE id = ?"""
        if (row := db.execute(query, (json.dumps([*details]), item.id)).fetchone()) is None:
            raise _deleted()
        revision, by_student, replaced = row
        if revision != item.revision:
            raise changed_meanwhile()
        growth = len(utf8) + sum(map(len, details.values())) - int(replaced)
        self.check_room(db, growth, item.owner, by_student)
        db.execute("UPDATE contents SET utf8 = ? WHERE item = ?", (utf8, item.id))
        db.execute(
            "UPDATE items SET revision = revision + 1, content_bytes = ?, summary = ?, "
            "language = ? WHERE id = ?",
            (len(utf8), json.dumps(asdict(read.summary)), read.language, item.id),
        )
        _put_details(db, item.id, details)

    def add_detail(self, item_id: str, name: str, value: object) -> None:
        with self.database.writing() as db:
            _put_details(db, item_id, _encoded({name: value}))

    def rename(self, item_id: str, name: str) -> None:
        with self.database.writing() as db:
            db.execute("UPDATE items SET name = ? WHERE id = ?", (name, item_id))

    def set_language(self, item_id: str, language: str) -> None:
        with self.database.writing() as db:
            query = "UPDATE items SET language = ?, revision = revision + 1 WHERE id = ?"
            db.execute(query, (language, item_id))

    def set_downloadable(self, item_id: str, downloadable: bool) -> None:
        with self.database.writing() as db:
            db.execute("UPDATE items SET downloadable = ? WHERE id = ?", (downloadable, item_id))

    def delete(self, *item_ids: str) -> None:
        """Erase items. Their ids are kept, so that an old link can say what happened."""
        with self.database.writing(erasing=True) as db:
            for item_id in item_ids:
                if db.execute("DELETE FROM items WHERE id = ?", (item_id,)).rowcount:
                    db.execute("INSERT INTO deleted VALUES (?)", (item_id,))

    def hand_over(self, old: str, new: str, to_a_teacher: bool) -> None:
        """Give one owner's items to another. A teacher's leave the students' room."""
        with self.database.writing() as db:
            query = "UPDATE items SET owner = ?, by_student = by_student AND NOT ? WHERE owner = ?"
            db.execute(query, (new, to_a_teacher, old))

    def get(self, item_id: str) -> Item:
        with self.database.reading() as db:
            if row := db.execute(f"{_SELECT} WHERE id = ?", (item_id,)).fetchone():
                return _item(row)
            if db.execute("SELECT 1 FROM deleted WHERE id = ?", (item_id,)).fetchone():
                raise _deleted()
        raise Missing("There is no such text or word list here. Check that the link is complete.")

    def owned_or_among(self, owner: str, ids: Sequence[str]) -> list[Item]:
        """The items that this owner has or that are among `ids`, the newest first."""
        marks = ", ".join("?" * len(ids))
        return self._list(f"WHERE owner = ? OR id IN ({marks})", (owner, *ids))

    def everything(self) -> list[Item]:
        return self._list("", ())

    def lists_without_a_language(self) -> list[Item]:
        return self._list("WHERE kind = 'dictionary' AND language = ''", ())

    def made_from(self, text_id: str) -> list[Item]:
        """The word lists and speakers' parts that were made from a text."""
        query = "SELECT item FROM details WHERE name = 'made_from' AND CAST(json AS TEXT) = ?"
        return self._list(f"WHERE id IN ({query})", (json.dumps(text_id),))

    def in_students_room(self) -> list[Item]:
        return self._list("WHERE by_student", ())

    def content(self, item_id: str) -> str:
        with self.database.reading() as db:
            row = db.execute("SELECT utf8 FROM contents WHERE item = ?", (item_id,)).fetchone()
        if row is None:
            raise _deleted()
        return str(row[0], "utf-8")

    def detail(self, item_id: str, name: str) -> Any:
        """One of `ReadResult.details`, or None if this upload has no such thing."""
        query = "SELECT json FROM details WHERE item = ? AND name = ?"
        with self.database.reading() as db:
            row = db.execute(query, (item_id, name)).fetchone()
        return row and json.loads(row[0])

    def originals(self, item_id: str) -> list[SourceFile]:
        """The files of an upload, as they were sent."""
        query = "SELECT name, data FROM originals WHERE item = ? ORDER BY position"
        with self.database.reading() as db:
            return [SourceFile(*row) for row in db.execute(query, (item_id,))]

    def _list(self, where: str, values: Sequence[str]) -> list[Item]:
        with self.database.reading() as db:
            return [
                _item(row) for row in db.execute(f"{_SELECT} {where} ORDER BY rowid DESC", values)
            ]

    def check_room(
        self, db: sqlite3.Connection, more: int, owner: str, by_student: bool = False
    ) -> None:
        """Raise NoRoom unless `more` bytes fit, in the teachers' room or in the students'."""
        size = f"total(content_bytes + original_bytes + detail_bytes + {BYTES_PER_ITEM})"
        query = f"SELECT {size}, {size} FILTER (WHERE owner = ?) FROM items WHERE by_student = ?"
        in_all, own = db.execute(query, (owner, by_student)).fetchone()
        if more <= 0:
            return
        if not by_student and in_all + more > self._quota_bytes:
            raise NoRoom(
                f"This would take the server past its {self._quota_bytes // MB:,} MB for uploads. "
                "Delete something from your library first."
            )
        if by_student and own + more > MB_A_STUDENT * MB:
            raise NoRoom(
                f"A student has {MB_A_STUDENT} MB for uploads. Delete one of yours to make room."
            )
        if by_student and in_all + more > self._quota_bytes / STUDENTS_SHARE:
            raise NoRoom("The room for students' uploads is full. Ask your teacher to clear it.")
        self.database.check_disk(more)


def _put_details(db: sqlite3.Connection, item_id: str, details: Mapping[str, bytes]) -> None:
    rows = ((item_id, name, value) for name, value in details.items())
    db.executemany("INSERT OR REPLACE INTO details VALUES (?, ?, ?)", rows)
    total = "SELECT total(length(json)) FROM details WHERE item = id"
    db.execute(f"UPDATE items SET detail_bytes = ({total}) WHERE id = ?", (item_id,))


def _encoded(details: Mapping[str, object]) -> dict[str, bytes]:
    return {
        name: json.dumps(value, ensure_ascii=False).encode(errors="replace")
        for name, value in details.items()
    }


def stored_time(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")


def changed_meanwhile() -> InputError:
    return InputError("This upload has just been changed elsewhere. Look it over, and try again.")


def _deleted() -> Deleted:
    return Deleted("That upload has been deleted. Ask whoever shared it for a new link.")


def _item(row: Sequence[Any]) -> Item:
    item_id, kind, name, owner, created, revision, size, stored, language, shared, caption = row
    summary = msgspec.json.decode(stored, type=Summary) if stored else None
    about = (owner, created, revision, size, summary, language, bool(shared), caption)
    return Item(item_id, kind, name, "", *about)

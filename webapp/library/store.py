"""Uploads in SQLite. Each change is one transaction, so a kill or a full disk corrupts nothing."""

import json
import secrets
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from webapp.core.reading import SourceFile
from webapp.library.database import Database
from webapp.library.items import Deleted, Item, Kind, Missing, NoRoom, ReadResult, Report
from webapp.settings import MB

FILE_NAME = "wordwalk.sqlite3"

# Entry k takes the schema from version k to k + 1. Add entries; never edit one that is released.
MIGRATIONS = [
    [
        """CREATE TABLE items (
            id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, owner TEXT NOT NULL,
            created TEXT NOT NULL, revision INTEGER NOT NULL, content_bytes INTEGER NOT NULL,
            original_bytes INTEGER NOT NULL, report TEXT NOT NULL)""",
        "CREATE INDEX items_by_owner ON items (owner)",
        """CREATE TABLE contents (
            item TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE, utf8 BLOB NOT NULL)""",
        """CREATE TABLE originals (
            item TEXT REFERENCES items ON DELETE CASCADE, position INTEGER, name TEXT NOT NULL,
            data BLOB NOT NULL, PRIMARY KEY (item, position))""",
        "CREATE TABLE deleted (id TEXT PRIMARY KEY)",
    ],
    [
        "ALTER TABLE items ADD COLUMN language TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE items ADD COLUMN downloadable INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE items ADD COLUMN detail_bytes INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE details (
            item TEXT REFERENCES items ON DELETE CASCADE, name TEXT, json BLOB NOT NULL,
            PRIMARY KEY (item, name))""",
    ],
    # A code outlasts its sheet, so that the students' link can say that it was deleted.
    ["CREATE TABLE sheet_codes (code TEXT PRIMARY KEY, item TEXT NOT NULL UNIQUE)"],
    [
        "ALTER TABLE items ADD COLUMN by_student INTEGER NOT NULL DEFAULT 0",
        # A joined upload was titled after its first file, which is often a student's name.
        """UPDATE items SET name = iif(kind = 'text', 'Text', 'Words') || ' from '
            || CAST(json_extract(report, '$.format') AS INTEGER) || ' files'
        WHERE name GLOB '*.* and [0-9]* more' AND json_extract(report, '$.format') GLOB '* files: *'
        """,
    ],
]

# Students' uploads have a room of their own beside the teachers', this many times smaller.
STUDENTS_SHARE, MB_A_STUDENT = 10, 20

# Many tiny uploads must fill the quota too.
_BYTES_PER_ITEM = 4096
# Short enough to copy from the board, and with no letters that look alike or spell a word.
_CODE_LETTERS, _CODE_LENGTH = "bcdfghjkmnpqrstvwxz23456789", 8
_SECOND_CLICK = timedelta(seconds=60)
_SELECT = """SELECT id, kind, name, owner, created, revision, content_bytes, report, language,
    downloadable FROM items"""


class Store:
    """The uploads and saved sheets in one data folder, within a quota of bytes."""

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
        details, report = _encode_cached(read.details), json.dumps(asdict(read.report))
        same = (kind, name, owner, original_bytes, report, read.language)
        with self.database.writing() as db:
            if duplicate := db.execute(
                "SELECT id FROM items JOIN contents ON item = id WHERE (kind, name, owner, "
                "original_bytes, report, language) = (?, ?, ?, ?, ?, ?) "
                "AND created > ? AND utf8 = ?",
                (*same, _time(now - _SECOND_CLICK), utf8),
            ).fetchone():
                return str(duplicate[0])
            size = len(utf8) + original_bytes + sum(map(len, details.values())) + _BYTES_PER_ITEM
            self._check_room(db, size, owner, by_student)
            db.execute(
                "INSERT INTO items (kind, name, owner, original_bytes, report, language, id, "
                "created, content_bytes, by_student, revision) VALUES (?,?,?,?,?,?,?,?,?,?, 1)",
                (*same, item_id, _time(now), len(utf8), by_student),
            )
            db.execute("INSERT INTO contents VALUES (?, ?)", (item_id, utf8))
            db.executemany(
                "INSERT INTO originals VALUES (?, ?, ?, ?)",
                ((item_id, at, file.name, file.data) for at, file in enumerate(originals)),
            )
            _put_details(db, item_id, details)
        return item_id

    def replace_content(self, item: Item, read: ReadResult) -> None:
        utf8, details = read.content.encode(), _encode_cached(read.details)
        with self.database.writing() as db:
            query = "SELECT content_bytes + detail_bytes, by_student FROM items WHERE id = ?"
            if (held := db.execute(query, (item.id,)).fetchone()) is None:
                raise _deleted()
            growth = len(utf8) + sum(map(len, details.values())) - held[0]
            self._check_room(db, growth, item.owner, held[1])
            db.execute("UPDATE contents SET utf8 = ? WHERE item = ?", (utf8, item.id))
            db.execute(
                "UPDATE items SET revision = revision + 1, content_bytes = ?, report = ?, "
                "language = ? WHERE id = ?",
                (len(utf8), json.dumps(asdict(read.report)), read.language, item.id),
            )
            _put_details(db, item.id, details)

    def add_detail(self, item_id: str, name: str, value: object) -> None:
        with self.database.writing() as db:
            _put_details(db, item_id, _encode_cached({name: value}))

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

    def code_of(self, item_id: str) -> str:
        """The code in a sheet's link for students, made when it is first asked for."""
        query = "SELECT code FROM sheet_codes WHERE item = ?"
        with self.database.writing() as db:
            while not (row := db.execute(query, (item_id,)).fetchone()):
                code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
                db.execute("INSERT OR IGNORE INTO sheet_codes VALUES (?, ?)", (code, item_id))
        return str(row[0])

    def item_with_code(self, code: str) -> Item:
        with self.database.reading() as db:
            row = db.execute("SELECT item FROM sheet_codes WHERE code = ?", (code,)).fetchone()
        return self.get(row[0] if row else "")

    def owned_or_among(self, owner: str, ids: Sequence[str]) -> list[Item]:
        """The items that this owner has or that are among `ids`, the newest first."""
        marks = ", ".join("?" * len(ids))
        return self._list(f"WHERE owner = ? OR id IN ({marks})", (owner, *ids))

    def everything(self) -> list[Item]:
        return self._list("", ())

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

    def _check_room(self, db: sqlite3.Connection, more: int, owner: str, by_student: bool) -> None:
        """Raise NoRoom unless `more` bytes fit, in the teachers' room or in the students'."""
        size = f"total(content_bytes + original_bytes + detail_bytes + {_BYTES_PER_ITEM})"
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


def _encode_cached(details: Mapping[str, object]) -> dict[str, bytes]:
    return {
        name: json.dumps(value, ensure_ascii=False).encode(errors="replace")
        for name, value in details.items()
    }


def _time(moment: datetime) -> str:
    return moment.isoformat(timespec="seconds")


def _deleted() -> Deleted:
    return Deleted("That upload has been deleted. Ask whoever shared it for a new link.")


def _item(row: tuple[str, Kind, str, str, str, int, int, str, str, int]) -> Item:
    item_id, kind, name, owner, created, revision, size, stored, language, downloadable = row
    report = Report(**json.loads(stored))
    return Item(
        item_id, kind, name, "", owner, created, revision, size, report, language, downloadable > 0
    )

"""Uploads in SQLite. A change is one transaction, so a kill or a full disk leaves no half."""

import json
import secrets
import sqlite3
import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from webapp.core.errors import InputError
from webapp.core.reading import SourceFile
from webapp.library.items import Deleted, Item, Kind, Missing, NoRoom, Report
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
]

# Many tiny uploads must fill the quota too.
_BYTES_PER_ITEM = 4096
_SELECT = "SELECT id, kind, name, owner, created, revision, content_bytes, report FROM items"


class Store:
    def __init__(self, folder: Path, quota_bytes: int) -> None:
        self.path = folder / FILE_NAME
        self._quota_bytes = quota_bytes
        try:
            folder.mkdir(parents=True, exist_ok=True)
            # While one connection stays open the log's files stay, so a full disk can be read.
            anchor = self._connect()
            weakref.finalize(self, anchor.close)
            self._migrate(anchor)
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"The uploads in {self.path} cannot be opened ({error}). "
                "Choose another folder with --data-dir."
            ) from error

    def add(
        self,
        kind: Kind,
        name: str,
        owner: str,
        content: str,
        report: Report,
        originals: Sequence[SourceFile],
    ) -> str:
        item_id = secrets.token_hex(12)
        created = datetime.now(UTC).isoformat(timespec="seconds")
        utf8, original_bytes = content.encode(), sum(len(file.data) for file in originals)
        with self._writing() as db:
            self._check_room(db, len(utf8) + original_bytes + _BYTES_PER_ITEM)
            db.execute(
                "INSERT INTO items VALUES (?, ?, ?, ?, ?, 1, ?, ?, ?)",
                (item_id, kind, name, owner, created, len(utf8), original_bytes, _json(report)),
            )
            db.execute("INSERT INTO contents VALUES (?, ?)", (item_id, utf8))
            db.executemany(
                "INSERT INTO originals VALUES (?, ?, ?, ?)",
                ((item_id, at, file.name, file.data) for at, file in enumerate(originals)),
            )
        return item_id

    def replace_content(self, item: Item, content: str, report: Report) -> None:
        utf8 = content.encode()
        with self._writing() as db:
            self._check_room(db, len(utf8) - item.content_bytes)
            db.execute("UPDATE contents SET utf8 = ? WHERE item = ?", (utf8, item.id))
            db.execute(
                "UPDATE items SET revision = revision + 1, content_bytes = ?, report = ? "
                "WHERE id = ?",
                (len(utf8), _json(report), item.id),
            )

    def rename(self, item_id: str, name: str) -> None:
        with self._writing() as db:
            db.execute("UPDATE items SET name = ? WHERE id = ?", (name, item_id))

    def delete(self, item_id: str) -> None:
        """Only the id is kept, so that an old link can say what happened."""
        with self._writing() as db:
            if db.execute("DELETE FROM items WHERE id = ?", (item_id,)).rowcount:
                db.execute("INSERT INTO deleted VALUES (?)", (item_id,))

    def get(self, item_id: str) -> Item:
        with closing(self._connect()) as db:
            if row := db.execute(f"{_SELECT} WHERE id = ?", (item_id,)).fetchone():
                return _item(row)
            if db.execute("SELECT 1 FROM deleted WHERE id = ?", (item_id,)).fetchone():
                raise _deleted()
        raise Missing("There is no such text or word list here. Check that the link is complete.")

    def owned_or_among(self, owner: str, ids: Sequence[str]) -> list[Item]:
        marks = ", ".join("?" * len(ids))
        return self._list(f"WHERE owner = ? OR id IN ({marks})", (owner, *ids))

    def everything(self) -> list[Item]:
        return self._list("", ())

    def content(self, item_id: str) -> str:
        with closing(self._connect()) as db:
            row = db.execute("SELECT utf8 FROM contents WHERE item = ?", (item_id,)).fetchone()
        if row is None:
            raise _deleted()
        return str(row[0], "utf-8")

    def originals(self, item_id: str) -> list[SourceFile]:
        query = "SELECT name, data FROM originals WHERE item = ? ORDER BY position"
        with closing(self._connect()) as db:
            return [SourceFile(*row) for row in db.execute(query, (item_id,))]

    def back_up(self, target: Path) -> None:
        """A whole, consistent copy, even while the server is writing."""
        if target.exists():
            raise InputError(f"{target} is there already. Give the backup a new name.")
        try:
            with closing(self._connect()) as db:
                db.execute("VACUUM INTO ?", (str(target),))
        except sqlite3.Error as error:
            if target.is_file():
                target.unlink()
            raise InputError(f"The backup could not be written to {target} ({error}).") from error

    def _list(self, where: str, values: Sequence[str]) -> list[Item]:
        with closing(self._connect()) as db:
            return [
                _item(row) for row in db.execute(f"{_SELECT} {where} ORDER BY rowid DESC", values)
            ]

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=30, isolation_level=None, check_same_thread=False)

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """Closing a connection that has not committed undoes all that it did."""
        try:
            with closing(self._connect()) as db:
                db.execute("PRAGMA foreign_keys = ON")
                db.execute(f"PRAGMA journal_size_limit = {4 * MB}")
                db.execute("BEGIN IMMEDIATE")
                yield db
                db.execute("COMMIT")
        except sqlite3.OperationalError as error:
            self._checkpoint("TRUNCATE")
            raise NoRoom(
                f"Nothing was saved, because the server could not write to its disk ({error}). "
                "Ask whoever runs Wordwalk to free some space."
            ) from error
        self._checkpoint("PASSIVE")

    def _checkpoint(self, mode: Literal["PASSIVE", "TRUNCATE"]) -> None:
        """Copy the log into the database. TRUNCATE then gives the log's room back to the disk.

        A failed write would otherwise keep the disk full. Copying needs room too, so it is done
        after every write, while there is some.
        """
        with suppress(sqlite3.OperationalError), closing(self._connect()) as db:
            db.execute("PRAGMA busy_timeout = 1000")
            db.execute(f"PRAGMA wal_checkpoint({mode})")

    def _check_room(self, db: sqlite3.Connection, more_bytes: int) -> None:
        query = "SELECT total(content_bytes + original_bytes + ?) FROM items"
        (used,) = db.execute(query, (_BYTES_PER_ITEM,)).fetchone()
        if more_bytes > 0 and used + more_bytes > self._quota_bytes:
            raise NoRoom(
                f"This would take the server past its {self._quota_bytes // MB:,} MB for uploads. "
                "Delete something from your library first."
            )

    def _migrate(self, db: sqlite3.Connection) -> None:
        if self._version(db) == 0:
            db.execute("PRAGMA auto_vacuum = FULL")
        _turn_on_log(db)
        if self._version(db) < len(MIGRATIONS):
            db.execute("BEGIN IMMEDIATE")
            # Another worker may have done it while this one waited for the lock.
            for statements in MIGRATIONS[self._version(db) :]:
                for statement in statements:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
            db.execute("COMMIT")

    def _version(self, db: sqlite3.Connection) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise InputError(f"{self.path} comes from a newer Wordwalk. Upgrade to open it.")
        return version


def _turn_on_log(db: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock, and workers that start together all want it."""
    for tries_left in reversed(range(100)):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.05)


def _deleted() -> Deleted:
    return Deleted("That upload has been deleted. Ask whoever shared it for a new link.")


def _json(report: Report) -> str:
    return json.dumps(asdict(report))


def _item(row: tuple[str, Kind, str, str, str, int, int, str]) -> Item:
    item_id, kind, name, owner, created, revision, size, report = row
    return Item(
        item_id, kind, name, "", owner, created, revision, size, Report(**json.loads(report))
    )

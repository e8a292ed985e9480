"""Restore a backup into an empty Wordwalk that is running.

Its workers have the databases open, so the rows are copied in and no file is replaced.
"""

import sqlite3
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from webapp.core.errors import InputError
from webapp.settings import Settings
from webapp.storage.access import Access
from webapp.storage.backups.restoring import restore
from webapp.storage.classes.classes import Classes
from webapp.storage.classes.kept_reports import move_kept_reports
from webapp.storage.database import Database, tables_in
from webapp.storage.merging import merge
from webapp.storage.store import Store

# The backup's sign-ins and password are left out, so that whoever restores it stays signed in.
_ACCESS_TABLES = ("keys", "browsers", "set_aside")


def is_empty(store: Store, classes: Classes) -> bool:
    with store.database.reading() as items, classes.database.reading() as classrooms:
        return _is_empty(items, classrooms)


def fill(
    source: Path, settings: Settings, store: Store, classes: Classes, access: Access, teacher: str
) -> bool:
    """Restore a backup, and return whether its teacher's work has become this `teacher`'s."""
    with TemporaryDirectory(dir=source.parent, ignore_cleanup_errors=True) as scratch:
        restore(source, folder := Path(scratch))
        is_theirs = _bring_up_to_date(replace(settings, data_dir=folder), teacher)
        # The uploads are the likeliest to fill the disk, so they are committed first.
        with ExitStack() as writing:
            keys, classrooms, items = (
                writing.enter_context(each.database.writing(durable=True))
                for each in (access, classes, store)
            )
            if not _is_empty(items, classrooms):
                raise InputError(
                    "Nothing was restored, because this Wordwalk already has uploads, lessons or "
                    "classes. A backup goes only into an empty one."
                )
            items.execute("DELETE FROM deleted")
            _copy(folder, store.database, items, tables_in(items))
            _copy(folder, classes.database, classrooms, tables_in(classrooms))
            _copy(folder, access.database, keys, set(_ACCESS_TABLES))
    return is_theirs


def _is_empty(items: sqlite3.Connection, classrooms: sqlite3.Connection) -> bool:
    has_items = items.execute("SELECT 1 FROM items LIMIT 1").fetchall()
    return not (has_items or classrooms.execute("SELECT 1 FROM classes LIMIT 1").fetchall())


def _bring_up_to_date(settings: Settings, teacher: str) -> bool:
    """Migrate an unpacked backup, and hand its teacher's work over if it is clear who that was."""
    store, classes = Store(settings.data_dir, 0), Classes(settings)
    access = Access(settings.data_dir)
    move_kept_reports(store, classes)
    with classes.database.reading() as db:
        owners = {name for (name,) in db.execute("SELECT teacher FROM classes")}
    # Only a teacher saves sheets and lessons, but anyone may have uploaded.
    owners |= {item.owner for item in store.everything() if not item.summary}
    owners = owners or {item.owner for item in store.everything()}
    if not (old := access.own_library() or (owners.pop() if len(owners) == 1 else "")):
        return False
    merge(store, classes, old, teacher, to_a_teacher=True)
    with access.database.writing() as db:
        for table in _ACCESS_TABLES:
            db.execute(
                f"UPDATE OR IGNORE {table} SET library = ? WHERE library = ?", (teacher, old)
            )
    return True


def _copy(folder: Path, database: Database, db: sqlite3.Connection, tables: set[str]) -> None:
    """Copy these tables' rows from the file of the same name in the folder. None is overwritten."""
    db.execute("PRAGMA defer_foreign_keys = ON")
    with closing(sqlite3.connect(folder / database.path.name)) as backup:
        for table in tables:
            rows = backup.execute(f'SELECT * FROM "{table}"')
            places = ", ".join("?" * len(rows.description))
            db.executemany(f'INSERT OR IGNORE INTO "{table}" VALUES ({places})', rows)

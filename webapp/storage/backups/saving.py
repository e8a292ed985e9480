"""Write a backup of a data folder as it was at one moment, while the server goes on working."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import Timeout

from webapp.core.errors import InputError
from webapp.core.zip_files import write_zip
from webapp.storage.backups.contents import FORMAT, MANIFEST, data_files, is_database
from webapp.storage.database import WAIT_SECONDS, write_lock
from webapp.storage.staging import flush_to_disk, settle_restore


def back_up(folder: Path, target: Path) -> None:
    """Write the backup under its name only once it is whole. Nothing in the folder is migrated."""
    settle_restore(folder)
    files = data_files(folder)
    if not any(map(is_database, files)):
        raise InputError(f"Wordwalk has stored nothing in {folder}. Is that its data folder?")
    if target.exists():
        raise InputError(f"{target} is there already. Give the backup a new name.")
    if target.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"Put the backup outside the data folder, which is {folder}.")
    try:
        with TemporaryDirectory(prefix="unfinished-backup-", dir=target.parent) as scratch:
            copies = _copy_databases(list(filter(is_database, files)), Path(scratch))
            names = {file.relative_to(folder).as_posix(): copies.get(file, file) for file in files}
            manifest = json.dumps({"format": FORMAT, "files": list(names)})
            write_zip(packed := Path(scratch, "backup.zip"), {MANIFEST: manifest, **names})
            flush_to_disk(packed)
            packed.chmod(0o600)
            packed.replace(target)
    except Timeout as error:
        raise InputError(f"{folder} is locked by other work. Try again in a minute.") from error
    except (OSError, sqlite3.Error) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InputError(f"{folder} could not be backed up to {target} ({reason}).") from error


def _copy_databases(databases: Sequence[Path], scratch: Path) -> dict[Path, Path]:
    """Copy each database, and return where its copy is."""
    # The small ones are the busy ones, and an open snapshot keeps their logs from being emptied.
    by_size = sorted(databases, key=lambda database: database.stat().st_size)
    copies = {database: scratch / str(number) for number, database in enumerate(by_size)}
    with _snapshots(databases) as snapshots:
        for database, copy in copies.items():
            with closing(sqlite3.connect(copy)) as db:
                snapshots[database].backup(db)
            snapshots[database].rollback()
    for copy in copies.values():
        with closing(sqlite3.connect(copy)) as db:
            # The copy has the free pages too, and they may hold words that were replaced.
            db.executescript("PRAGMA journal_mode = DELETE; VACUUM")
    return copies


@contextmanager
def _snapshots(databases: Sequence[Path]) -> Iterator[dict[Path, sqlite3.Connection]]:
    """A read transaction on each database, all begun while nobody could write to any.

    These connections never write. SQLite checkpoints on closing one only if it is the last, when
    nobody else can be committing.
    """
    with ExitStack() as connections:
        snapshots = {}
        with ExitStack() as locks:
            # In one order, so that two backups cannot each wait for the other. The uploads come
            # first: a long one may keep this waiting, and a round should not wait with it.
            for database in sorted(databases, reverse=True):
                locks.enter_context(write_lock(database))
            for database in databases:
                db = sqlite3.connect(database, WAIT_SECONDS, isolation_level=None)
                snapshots[database] = connections.enter_context(closing(db))
                db.execute("PRAGMA query_only = ON")
                db.execute("BEGIN")
                db.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield snapshots

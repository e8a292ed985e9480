"""Bring a backup back into a data folder that has no data. A refusal changes nothing."""

import json
import os
import shutil
import sqlite3
import zlib
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from urllib.parse import quote
from zipfile import BadZipFile, ZipFile

from webapp.core.errors import InputError
from webapp.settings import MB
from webapp.storage import access, store_schema
from webapp.storage.backups.contents import FORMAT, MANIFEST, data_files, is_database
from webapp.storage.classes import schema
from webapp.storage.database import Migrations, make_private_folder, tables_in
from webapp.storage.staging import settle_restore, staged

SCHEMAS: dict[str, Migrations] = {
    module.FILE_NAME: module.MIGRATIONS for module in (store_schema, schema, access)
}
_SQLITE_HEADER = b"SQLite format 3\0"
# What zipfile, json and sqlite3 raise for bytes that are not as they were written.
_DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, RuntimeError)


def restore(source: Path, folder: Path) -> None:
    """Restore a backup, or the bare database that an earlier release's `uploads backup` wrote."""
    with source.open("rb") as file:
        unpack = _copy_uploads if file.read(16) == _SQLITE_HEADER else _unzip
    settle_restore(folder)
    _refuse_data(folder)
    made = [each for each in (folder, *folder.parents) if not each.exists()]
    try:
        make_private_folder(folder)
        with staged(folder) as partial:
            try:
                unpack(source, partial)
                for database in filter(is_database, data_files(partial)):
                    _check_database(database, source)
            except InputError:
                raise
            except (*_DAMAGE, sqlite3.Error) as error:
                raise _damaged(source) from error
            _refuse_data(folder)  # again, since a server may have started meanwhile
            _remove_empty_databases(folder)
    except BaseException:
        with suppress(OSError):
            for each in made:
                each.rmdir()
        raise


def _unzip(source: Path, partial: Path) -> None:
    """Unpack a backup. zipfile checks each file's checksum, and keeps it inside the folder."""
    with ZipFile(source) as archive:
        # A damaged directory can point before the start of the file.
        if any(entry.header_offset < 0 for entry in archive.infolist()):
            raise _damaged(source)
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise _too_new(source)
        entries = [archive.getinfo(name) for name in manifest["files"]]
        _check_room(partial, sum(entry.file_size for entry in entries))
        archive.extractall(partial, entries)
    unpacked = {file.relative_to(partial).as_posix() for file in data_files(partial)}
    if unpacked != set(manifest["files"]):
        raise _damaged(source)


def _copy_uploads(source: Path, partial: Path) -> None:
    size = source.stat().st_size
    _check_room(partial, size)
    with (
        closing(_reading(source)) as db,
        closing(sqlite3.connect(partial / store_schema.FILE_NAME)) as copy,
    ):
        # SQLite would fill a last page that is cut short with zeros.
        if size % db.execute("PRAGMA page_size").fetchone()[0]:
            raise _damaged(source)
        db.backup(copy)


def _check_room(folder: Path, size: int) -> None:
    if size > (free := shutil.disk_usage(folder).free):
        raise InputError(
            f"Nothing was restored, because it needs {size / MB:,.0f} MB and the disk has "
            f"{free / MB:,.0f} MB free."
        )


def _check_database(database: Path, source: Path) -> None:
    """Refuse a database that is damaged, too new, or without the tables of its version."""
    with closing(_reading(database)) as db:
        if db.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise _damaged(source)
        (version,), tables = db.execute("PRAGMA user_version").fetchone(), tables_in(db)
    if (migrations := SCHEMAS.get(database.name)) is None:
        return
    if not _tables_after(migrations[: max(version, 1)]) <= tables:
        raise _damaged(source)
    if version > len(migrations):
        raise _too_new(source)


def _tables_after(migrations: Migrations) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as db:
        for statement in chain.from_iterable(migrations):
            db.execute(statement)
        return tables_in(db)


def _refuse_data(folder: Path) -> None:
    """A server that was started and never used leaves only empty databases, which may go."""
    for file in data_files(folder):
        if file.parent != folder or file.name not in SCHEMAS or _has_rows(file):
            raise InputError(
                f"Nothing was restored, because {folder} already has data, in {file.name}. "
                "Stop Wordwalk and move that folder away, or choose another data folder."
            )


def _has_rows(database: Path) -> bool:
    try:
        with closing(_reading(database)) as db:
            tables = tables_in(db) - access.SIGN_IN_TABLES
            return any(db.execute(f'SELECT 1 FROM "{name}"').fetchone() for name in tables)
    except sqlite3.Error:  # what cannot be read may still be worth saving
        return True


def _remove_empty_databases(folder: Path) -> None:
    """Remove them, unless a server has one open. Every release keeps its databases open.

    SQLite gives the exclusive lock only to a sole connection. So when this one closes, which
    checkpoints and deletes the log, nobody else can be committing.
    """
    databases = data_files(folder)
    for database in databases:
        try:
            with closing(sqlite3.connect(database, timeout=0)) as db:
                db.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
        except sqlite3.OperationalError as error:
            raise in_use(folder) from error
    # A log that has lost its database would be read as part of the restored one.
    logs = [folder / f"{name}-{ending}" for name in SCHEMAS for ending in ("wal", "shm", "journal")]
    for file in [*logs, *databases]:
        file.unlink(missing_ok=True)


def _reading(database: Path) -> sqlite3.Connection:
    """A connection that never writes or checkpoints, and makes no log if there is none."""
    has_log = database.with_name(f"{database.name}-wal").exists()
    # Not `as_uri`, which makes a Windows share's name into a host, and SQLite refuses a host.
    address = f"file:{quote(os.fsencode(database.absolute()), safe='')}"
    return sqlite3.connect(f"{address}?{'mode=ro' if has_log else 'immutable=1'}", uri=True)


def in_use(folder: Path) -> InputError:
    return InputError(f"Nothing was restored, because {folder} is in use. Stop Wordwalk first.")


def _damaged(source: Path) -> InputError:
    return InputError(
        f"Nothing was restored, because {source} is damaged or is not a Wordwalk backup. "
        "Try another copy of it."
    )


def _too_new(source: Path) -> InputError:
    return InputError(f"{source} comes from a newer Wordwalk. Upgrade, then restore it.")

"""One SQLite file, shared safely by threads and workers, with true messages when it fails.

SQLite up to 3.51.2 can corrupt a database if one connection checkpoints its write-ahead log while
another commits (https://sqlite.org/wal.html#walresetbug). So every write and every checkpoint here
holds one lock, across threads and processes. Readers never wait for it.
"""

import errno
import os
import shutil
import sqlite3
import stat
import threading
import weakref
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from webapp.core.errors import InputError, NoRoom, NotAllowed, TryLater
from webapp.storage.staging import settle_restore

# Entry k takes the schema from version k to k + 1. Add entries; never edit one that is released.
Migrations = Sequence[Sequence[str]]

WAIT_SECONDS = 30.0
# Deleting writes to the log first, so a full disk needs some room to be given up for it.
RESERVE_BYTES = 2_000_000
_LONGEST_LOG = 250_000
_PAGES_A_STEP = 64
_CONNECTIONS_KEPT = 8
_TOO_FULL_TO_ERASE = (
    "Nothing was changed, because the server's disk is too full even for this. "
    "Ask whoever runs Wordwalk to free a few megabytes."
)


class _Pool:
    """Connections that are set up alike. Up to `kept` stay open, unless their work failed."""

    def __init__(self, kept: int, *pragmas: str) -> None:
        self._kept, self._pragmas = kept, pragmas
        self._idle: list[sqlite3.Connection] = []
        weakref.finalize(self, _close_all, self._idle)

    @contextmanager
    def connection(self, connect: Callable[[], sqlite3.Connection]) -> Iterator[sqlite3.Connection]:
        try:
            db, is_new = self._idle.pop(), False
        except IndexError:
            db, is_new = connect(), True
        keep = False
        try:
            for pragma in self._pragmas if is_new else ():
                db.execute(f"PRAGMA {pragma}")
            yield db
            keep = len(self._idle) < self._kept
        finally:
            if keep:
                self._idle.append(db)
            else:
                db.close()


class Database:
    """An SQLite file, migrated on opening. `contents` names it in messages, as in "uploads".

    A file `in_constant_use` keeps its writers open too, and its commits do not wait for the disk.
    They survive a crash of the server, but a power cut may undo the last few.
    """

    def __init__(
        self, path: Path, migrations: Migrations, contents: str, in_constant_use: bool = False
    ) -> None:
        self.path = path
        self._contents = contents
        self._thread_lock = threading.Lock()
        self._process_lock = write_lock(path)
        self._readers = _Pool(_CONNECTIONS_KEPT, "query_only = ON")
        kept = _CONNECTIONS_KEPT if in_constant_use else 0
        waits = f"synchronous = {'NORMAL' if in_constant_use else 'FULL'}"
        # A full secure delete would log each page that it wipes. `_tidy` cuts those off instead.
        self._writers = _Pool(kept, "foreign_keys = ON", "secure_delete = FAST", waits)
        try:
            settle_restore(path.parent)
            make_private_folder(path.parent)
            # While one connection stays open the log's files stay, so a full disk can be read.
            anchor = self._connect()
            weakref.finalize(self, anchor.close)
            _hide_from_others(path)  # SQLite gives its log the same permissions
            if self._version(anchor, migrations) < len(migrations) or not _has_log(anchor):
                with self._sole_writer():
                    self._migrate(anchor, migrations)
        except (OSError, sqlite3.Error) as error:
            raise InputError(
                f"The {contents} in {path} cannot be opened ({error}). Choose another data folder."
            ) from error
        self._keep_reserve()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._explained(), self._readers.connection(self._connect) as db:
            yield db

    @contextmanager
    def writing(self, erasing: bool = False, durable: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction: all of it happens, or none.

        With `erasing` it works on a full disk too, and what it deletes stays in no file.
        A `durable` one survives a power cut, even in a file in constant use.
        """
        with (
            self._explained(erasing),
            self._sole_writer(),
            self._writers.connection(self._connect) as db,
        ):
            if erasing:
                self._make_room()
            try:
                db.execute("BEGIN IMMEDIATE")
                yield db
                db.execute("COMMIT")
            except BaseException:
                db.rollback()
                _checkpoint(db)  # a failed write would otherwise keep the disk full
                raise
            else:
                self._tidy(db, erasing)
                if durable:
                    _checkpoint(db)
            finally:
                self._keep_reserve(at_once=erasing)

    def rewrite(self) -> None:
        """Write the file afresh, so that no page keeps a stray copy of a row that was deleted.

        Rows that often change leave such copies. On a disk with no room for this, they stay.
        """
        with self._explained(), self._sole_writer(), self._writers.connection(self._connect) as db:
            with suppress(sqlite3.OperationalError):
                db.execute("VACUUM")
            _checkpoint(db)

    def check_disk(self, more_bytes: int) -> None:
        """Raise NoRoom unless the disk has room for new data twice: in the log and in the file."""
        if shutil.disk_usage(self.path.parent).free < 2 * more_bytes:
            raise disk_full()

    def check(self) -> None:
        """Raise InputError unless the file could be read and written now. It waits for no lock."""
        if not self.path.is_file():
            raise self._unusable("it is missing")
        if not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            raise self._unusable("it is read-only")
        if shutil.disk_usage(self.path.parent).free < _LONGEST_LOG:
            raise self._unusable("the disk is full")
        try:
            # A new connection, because a kept one would answer from its cache.
            with closing(self._connect()) as db:
                if not (tables := tables_in(db)):
                    raise self._unusable("it is empty")
                for table in tables:
                    db.execute(f'SELECT 1 FROM "{table}" LIMIT 1').fetchall()
        except sqlite3.Error as error:
            raise self._unusable(error) from error

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self.path, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )

    def _beside(self, ending: str) -> Path:
        return self.path.with_name(f"{self.path.name}-{ending}")

    @contextmanager
    def _sole_writer(self) -> Iterator[None]:
        """Hold the write lock. Threads queue first, so that one in each process polls the file."""
        if not self._thread_lock.acquire(timeout=WAIT_SECONDS):
            raise self._locked()
        try:
            with self._process_lock:
                yield
        finally:
            self._thread_lock.release()

    @contextmanager
    def _explained(self, erasing: bool = False) -> Iterator[None]:
        try:
            yield
        except Timeout as error:
            raise self._locked() from error
        except OSError as error:  # from the lock's file
            if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
                raise self._read_only() from error
            if is_disk_full(error):
                raise disk_full() from error
            raise self._unusable(error.strerror) from error
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                raise self._locked() from error
            if code == sqlite3.SQLITE_FULL:
                raise (NoRoom(_TOO_FULL_TO_ERASE) if erasing else disk_full()) from error
            if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM):
                raise self._read_only() from error
            if code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_CORRUPT):
                raise self._unusable(error) from error
            raise

    def _read_only(self) -> NotAllowed:
        return NotAllowed(
            f"Nothing was changed, because the file of {self._contents} is read-only. "
            "Ask whoever runs Wordwalk to allow writing to its data folder."
        )

    def _unusable(self, reason: object) -> TryLater:
        return TryLater(
            f"The server could not use its file of {self._contents} ({reason}). "
            "Ask whoever runs Wordwalk to check its data folder and its disk."
        )

    def _locked(self) -> TryLater:
        return TryLater(
            f"Nothing was changed, because the file of {self._contents} is locked by other work, "
            "or by another program. Try again in a minute."
        )

    def _make_room(self) -> None:
        if shutil.disk_usage(self.path.parent).free < RESERVE_BYTES:
            with suppress(OSError):
                self._beside("reserve").unlink()

    def _keep_reserve(self, at_once: bool = False) -> None:
        """Fill the reserve file, which holds room for deleting on a full disk.

        It normally leaves as much again free. After a delete it is filled `at_once`, with whatever
        fits.
        """
        reserve = self._beside("reserve")
        with suppress(OSError):
            held = reserve.stat().st_size if reserve.exists() else 0
            spare = shutil.disk_usage(reserve.parent).free - (0 if at_once else RESERVE_BYTES)
            if (more := min(RESERVE_BYTES - held, spare - _LONGEST_LOG)) > 0:
                with reserve.open("ab") as file:
                    file.write(os.urandom(more))  # a disk may compress zeros away

    def _tidy(self, db: sqlite3.Connection, erasing: bool) -> None:
        """After a commit, give freed pages back to the disk and empty a long log."""
        with suppress(sqlite3.OperationalError, OSError):
            while erasing and (free := db.execute("PRAGMA freelist_count").fetchone()[0]):
                room = shutil.disk_usage(self.path.parent).free
                db.executescript(f"PRAGMA incremental_vacuum({max(_PAGES_A_STEP, room // 16384)})")
                _checkpoint(db)
                if db.execute("PRAGMA freelist_count").fetchone()[0] >= free:
                    break
            if erasing or self._beside("wal").stat().st_size > _LONGEST_LOG:
                _checkpoint(db)

    def _migrate(self, db: sqlite3.Connection, migrations: Migrations) -> None:
        # Another worker may have done it while this one waited for the lock.
        version = self._version(db, migrations)
        db.execute("PRAGMA auto_vacuum = INCREMENTAL")
        db.execute("PRAGMA journal_mode = WAL")
        with db:
            db.execute("BEGIN IMMEDIATE")
            for statements in migrations[version:]:
                for statement in statements:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {len(migrations)}")

    def _version(self, db: sqlite3.Connection, migrations: Migrations) -> int:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > len(migrations):
            raise InputError(f"{self.path} comes from a newer Wordwalk. Upgrade to open it.")
        return version


def make_private_folder(folder: Path) -> None:
    """Make a folder if it is missing, and let only its owner into it."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    _hide_from_others(folder)


def _hide_from_others(path: Path) -> None:
    with suppress(OSError):  # it is another user's, or on a disk that has no permissions
        mode = path.stat().st_mode
        if not mode & stat.S_ISVTX:  # a folder such as /tmp is everyone's on purpose
            path.chmod(mode & stat.S_IRWXU)


def write_lock(path: Path) -> BaseFileLock:
    """The lock that a process holds while it writes to this database, or checkpoints it."""
    return FileLock(f"{path}-lock", WAIT_SECONDS, poll_interval=0.002, preserve_lock_file=True)


def tables_in(db: sqlite3.Connection) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
    return {name for (name,) in db.execute(query)}


def disk_full() -> NoRoom:
    return NoRoom(
        "Nothing was saved, because the server's disk is full. "
        "Delete something from your library, or ask whoever runs Wordwalk to free some space."
    )


def is_disk_full(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)


def _close_all(connections: list[sqlite3.Connection]) -> None:
    for connection in connections:
        connection.close()


def _has_log(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA journal_mode").fetchone() == ("wal",))


def _checkpoint(db: sqlite3.Connection) -> None:
    """Copy the log into the database and empty it. If that fails, the next write tries again."""
    with suppress(sqlite3.OperationalError):
        db.execute(f"PRAGMA busy_timeout = {int(WAIT_SECONDS * 100)}")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

"""A teacher's classes: making, finding and deleting them, their doors, and the teacher's phone."""

import secrets
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress

from webapp.core.classroom.names import new_code
from webapp.core.classroom.records import Activity, Classroom
from webapp.core.errors import InputError, quoted
from webapp.settings import Settings
from webapp.storage.classes.rows import CLASS, erasing, find_activities, note_news, note_use
from webapp.storage.classes.schema import FILE_NAME, MIGRATIONS
from webapp.storage.classes.seats import add_register, seats_of
from webapp.storage.database import Database

SWEEP_SECONDS = 60


class Classes:
    """The stored classes. A `teacher` or a `browser` is the name of a library."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        path = settings.data_dir / FILE_NAME
        self.database = Database(path, MIGRATIONS, "classes", in_constant_use=True)
        self._next_sweep = 0.0

    def taught_by(self, teacher: str) -> list[Classroom]:
        """A teacher's classes, the newest first."""
        return self._find("teacher", teacher)

    def with_code(self, code: str) -> Classroom | None:
        return next(iter(self._find("code", code)), None)

    def with_key(self, key: str) -> Classroom | None:
        return next(iter(self._find("key", key)), None)

    def with_remote_key(self, key: str) -> Classroom | None:
        return next(iter(self._find("remote_key", key)), None)

    def with_remote(self, browser: str) -> Activity | None:
        """What is on the board of the class that has this browser as its teacher's phone."""
        with self.database.reading() as db:
            return next(reversed(find_activities(db, "remote = ? AND on_board = 1", browser)), None)

    def create(self, teacher: str, name: str, register: Sequence[str]) -> Classroom:
        """A new class with a seat for each name. Sending the same form again makes no other."""
        with self.database.writing(durable=True) as db:
            if namesake := _named(db, teacher, name):
                if [seat.name for seat in seats_of(db, namesake)] != list(register):
                    raise _name_in_use(name)
                return namesake
            classroom = add_class(db, teacher, name)
            add_register(db, classroom, register, self._settings.class_players)
        return classroom

    def rename(self, classroom: Classroom, name: str) -> None:
        """A quick class that gets a name is then like any other, and asks for students' names."""
        with self.database.writing() as db:
            if (namesake := _named(db, classroom.teacher, name)) and namesake.id != classroom.id:
                raise _name_in_use(name)
            query = "UPDATE classes SET name = ?, is_quick = 0, asks_names = 1 WHERE id = ?"
            db.execute(query, (name, classroom.id))
            note_use(db, classroom.id)

    def set_door(self, classroom: Classroom, closed: bool) -> None:
        """Closing the door also calls the roll, which clears seats that nobody is sitting in.

        Each nameless seat that has sent nothing is absent until its browser next asks for its page.
        A real phone does so within a second or on waking, and one without its cookie never can.
        """
        with self.database.writing() as db:
            db.execute("UPDATE classes SET door_closed = ? WHERE id = ?", (closed, classroom.id))
            note_news(db, classroom.id)
            if closed:
                db.execute(
                    """UPDATE seats SET absent = 1 WHERE class = ? AND name = '' AND NOT removed
                    AND NOT EXISTS (SELECT 1 FROM hand_ins WHERE seat = seats.id)
                    AND NOT EXISTS (SELECT 1 FROM drafts WHERE seat = seats.id)
                    AND NOT EXISTS (SELECT 1 FROM answers WHERE seat = seats.id)""",
                    (classroom.id,),
                )

    def new_remote_key(self, classroom: Classroom) -> str:
        """A key that makes one browser the teacher's phone, in place of any that was."""
        key, query = secrets.token_hex(16), "UPDATE classes SET remote_key = ?, remote = NULL"
        with self.database.writing() as db:
            db.execute(f"{query} WHERE id = ?", (key, classroom.id))
        return key

    def use_remote_key(self, key: str, browser: str) -> None:
        """Spend a key. It may have been seen on the projector, so it works only once."""
        query = "UPDATE classes SET remote = ?, remote_key = NULL WHERE remote_key = ?"
        with self.database.writing() as db:
            db.execute(query, (browser, key))

    def disconnect_remotes(self, teacher: str | None = None) -> None:
        """Unpair one teacher's phones, or everyone's, and spend any code that was not scanned."""
        query = "UPDATE classes SET remote = NULL, remote_key = NULL"
        with self.database.writing(durable=True) as db:
            db.execute(f"{query} WHERE teacher = coalesce(?, teacher)", (teacher,))

    def delete(self, *classrooms: Classroom) -> None:
        with erasing(self.database) as db:
            db.executemany("DELETE FROM classes WHERE id = ?", [(each.id,) for each in classrooms])

    def sweep(self) -> None:
        """Erase the classes that a school's `class_hours` has expired. It looks now and then."""
        if not self._settings.class_hours or time.monotonic() < self._next_sweep:
            return
        self._next_sweep = time.monotonic() + SWEEP_SECONDS
        expiry = time.time() - self._settings.class_hours * 3600
        # A report was kept so that it would outlast its class.
        query = f"SELECT {CLASS} FROM classes WHERE used <= ? AND kept_report ISNULL"
        with suppress(InputError):  # no page should fail for this, and the next sweep tries again
            with self.database.reading() as db:
                expired = [Classroom(*row) for row in db.execute(query, (expiry,))]
            if expired:
                self.delete(*expired)

    def _find(self, column: str, value: str) -> list[Classroom]:
        query = f"SELECT {CLASS} FROM classes WHERE {column} = ? ORDER BY id DESC"
        with self.database.reading() as db:
            return [Classroom(*row) for row in db.execute(query, (value,))]


def add_class(db: sqlite3.Connection, teacher: str, name: str = "") -> Classroom:
    """Store a class with a new code. One with no name is a quick class."""
    while db.execute("SELECT 1 FROM classes WHERE code = ?", (code := new_code(),)).fetchone():
        pass
    about = (name or f"Quick class {code}", not name, bool(name), time.time())
    db.execute(
        "INSERT INTO classes (code, key, teacher, name, is_quick, asks_names, used) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (code, secrets.token_hex(8), teacher, *about),
    )
    return Classroom(*db.execute(f"SELECT {CLASS} FROM classes WHERE code = ?", (code,)).fetchone())


def _named(db: sqlite3.Connection, teacher: str, name: str) -> Classroom | None:
    query = f"SELECT {CLASS} FROM classes WHERE teacher = ? AND name = ? COLLATE NOCASE"
    row = db.execute(query, (teacher, name)).fetchone()
    return Classroom(*row) if row else None


def _name_in_use(name: str) -> InputError:
    return InputError(f"You have a class called {quoted(name)}. Choose another name.", "name")

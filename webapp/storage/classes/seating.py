"""Classes, students, rounds and answers, in a SQLite file of their own that all workers share."""

import json
import math
import secrets
import sqlite3
import time
from contextlib import suppress
from dataclasses import asdict, replace

from webapp.core.classroom.answers import Answer
from webapp.core.classroom.names import new_code, new_name
from webapp.core.classroom.results import KINDS, AnyRound
from webapp.core.errors import InputError, NotAllowed, TryLater, counted
from webapp.settings import Settings
from webapp.storage.classes.hand_ins import HandIns
from webapp.storage.classes.records import FILE_NAME, MIGRATIONS, Classroom, Round, Seat, Student
from webapp.storage.database import Database

MOST_ROUNDS = 300
SWEEP_SECONDS = 60

_CLASS = """classes.id, code, key, ended, classes.round, classes.revision, activity, classes.step,
    paused, homework, asks_names, door_closed, used"""
_STUDENT = (
    "students.id, name, removed, students.revision, given_name, students.step, students.round"
)


class Classes:
    """The stored classes. A `teacher` or a `browser` is the hash of a browser's secret."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        path = settings.data_dir / FILE_NAME
        self.database = Database(path, MIGRATIONS, "class rounds", in_constant_use=True)
        self.hand_ins = HandIns(self.database)
        self._next_sweep = 0.0

    def taught_by(self, teacher: str) -> list[Classroom]:
        """A teacher's classes, the newest first. Apart from homework, only one can be running."""
        return self._find("teacher", teacher)

    def with_code(self, code: str) -> Classroom | None:
        return next(iter(self._find("code", code)), None)

    def with_key(self, key: str) -> Classroom | None:
        return next(iter(self._find("key", key)), None)

    def with_remote(self, browser: str) -> Classroom | None:
        """The newest class that has this browser as its teacher's phone."""
        return next(iter(self._find("remote", browser)), None)

    def with_remote_key(self, key: str) -> Classroom | None:
        return next(iter(self._find("remote_key", key)), None)

    def seat_of(self, browser: str) -> Seat | None:
        """The browser's seat in the class that it joined last. Asking answers a roll call."""
        with self.database.reading() as db:
            row = db.execute(
                f"SELECT absent, {_STUDENT}, {_CLASS} FROM students "
                "JOIN classes ON classes.id = class "
                "WHERE browser = ? AND used > ? ORDER BY joined DESC LIMIT 1",
                (browser, self._expiry()),
            ).fetchone()
        if not row:
            return None
        was_absent, student, classroom = row[0], Student(*row[1:8]), Classroom(*row[8:])
        if was_absent:
            with self.database.writing() as db:
                db.execute("UPDATE students SET absent = 0 WHERE id = ?", (student.id,))
                _note_activity(db, classroom)
        if classroom.homework:
            classroom = replace(classroom, step=student.step, round=student.round)
        return Seat(classroom, student)

    def attended_by(self, browser: str) -> list[Classroom]:
        """Other teachers' classes, not yet ended, in which this browser has a seat."""
        with self.database.reading() as db:
            rows = db.execute(
                f"SELECT {_CLASS} FROM students JOIN classes ON classes.id = class "
                "WHERE browser = ? AND teacher != browser AND NOT (ended OR removed)",
                (browser,),
            )
            return [Classroom(*row) for row in rows]

    def students(self, classroom: Classroom) -> list[Student]:
        """The class's students, removed ones included, in the order that they first joined."""
        query = f"SELECT {_STUDENT} FROM students WHERE class = ? AND NOT absent ORDER BY id"
        with self.database.reading() as db:
            return [Student(*row) for row in db.execute(query, (classroom.id,))]

    def round(self, classroom: Classroom, number: int) -> Round | None:
        with self.database.reading() as db:
            return _round(db, classroom, number)

    def rounds(self, classroom: Classroom) -> list[Round]:
        with self.database.reading() as db:
            numbers = range(1, _count_rounds(db, classroom) + 1)
            return [played for number in numbers if (played := _round(db, classroom, number))]

    def answers(self, classroom: Classroom, number: int) -> list[Answer]:
        with self.database.reading() as db:
            return _answers(db, classroom, number)

    def answer_of(self, seat: Seat, number: int) -> Answer | None:
        with self.database.reading() as db:
            row = db.execute(
                "SELECT text, shown, final FROM answers WHERE (class, round, student) = (?, ?, ?)",
                (seat.classroom.id, number, seat.student.id),
            ).fetchone()
        return Answer(*row) if row else None

    def scores(self, classroom: Classroom, kind: str) -> list[list[int]]:
        """The scores of the revealed rounds of one kind."""
        with self.database.reading() as db:
            query = "SELECT score FROM rounds WHERE class = ? AND kind = ? AND score != '[]'"
            return [json.loads(score) for (score,) in db.execute(query, (classroom.id, kind))]

    def open(self, teacher: str, homework: bool = False) -> Classroom:
        """The teacher's running class, which is new if there was none.

        For `homework` it is a class of its own, which has no lesson yet.
        """
        most = self._settings.classes
        with self.database.writing() as db:
            db.execute("DELETE FROM classes WHERE used <= ?", (self._expiry(),))
            wanted = "homework AND step IS NULL" if homework else "NOT homework"
            running = f"SELECT {_CLASS} FROM classes WHERE teacher = ? AND NOT ended AND {wanted}"
            while not (row := db.execute(running, (teacher,)).fetchone()):
                if db.execute("SELECT count(*) FROM classes WHERE NOT ended").fetchone()[0] >= most:
                    raise TryLater(
                        f"This server has reached its limit on open classes, which is {most:,}. "
                        "Close a homework or end a class first. Its answers are kept."
                    )
                db.execute(  # ignored if the code is taken
                    "INSERT OR IGNORE INTO classes (code, key, teacher, used, homework) "
                    "VALUES (?, ?, ?, ?, ?)",
                    (new_code(), secrets.token_hex(8), teacher, time.time(), homework),
                )
        return Classroom(*row)

    def join(self, classroom: Classroom, browser: str) -> None:
        """Add a browser to the class under a new name, or under its old one if it has had one."""
        now = time.time()
        with self.database.writing() as db:
            query = "SELECT door_closed FROM classes WHERE id = ? AND NOT ended"
            if not (door := db.execute(query, (classroom.id,)).fetchone()):
                raise InputError("That class has ended. Ask your teacher for the new code.", "code")
            _note_activity(db, classroom)
            again = "UPDATE students SET joined = ? WHERE browser = ? AND class = ?"
            if db.execute(again, (now, browser, classroom.id)).rowcount:
                return
            if door[0]:
                raise NotAllowed("Your teacher has closed the door. Ask them to open it.", "code")
            self._check_room(db, classroom)
            names = db.execute("SELECT name FROM students WHERE class = ?", (classroom.id,))
            taken = {name for (name,) in names}
            db.execute(
                "INSERT INTO students (class, browser, name, joined) VALUES (?, ?, ?, ?)",
                (classroom.id, browser, new_name(taken), now),
            )

    def set_door(self, classroom: Classroom, closed: bool) -> None:
        """Closing the door also calls the roll, which clears seats that nobody is sitting in.

        Each seat that has sent nothing is absent until its browser next asks for its page. A real
        phone does so within a second or on waking, and one that threw its cookie away never can.
        """
        with self.database.writing() as db:
            db.execute("UPDATE classes SET door_closed = ? WHERE id = ?", (closed, classroom.id))
            _note_activity(db, classroom)
            if closed:
                db.execute(
                    """UPDATE students SET absent = 1 WHERE class = :class AND NOT removed
                    AND given_name = '' AND id NOT IN (SELECT student FROM hand_ins)
                    AND id NOT IN (SELECT student FROM answers WHERE class = :class)""",
                    {"class": classroom.id},
                )

    def set_removed(self, classroom: Classroom, student_id: int, removed: bool) -> None:
        """Remove a student, dropping their answer to an open round, or let them back in."""
        with self.database.writing() as db:
            if not db.execute(
                "UPDATE students SET removed = ?, revision = revision + 1 "
                "WHERE id = ? AND class = ? AND removed != ?",
                (removed, student_id, classroom.id, removed),
            ).rowcount:
                return
            if not removed:
                self._check_room(db, classroom, newcomers=0)
            db.execute(
                "DELETE FROM answers WHERE class = :class AND student = :student AND round IN "
                "(SELECT round FROM classes JOIN rounds ON (class, number) = (id, round) "
                "WHERE id = :class AND NOT revealed)",
                {"class": classroom.id, "student": student_id},
            )
            _note_activity(db, classroom)

    def start(self, classroom: Classroom, task: AnyRound, ticket: str) -> None:
        """Start the next round, unless the same `ticket` started the one that is open."""
        with self.database.writing() as db:
            query = "SELECT round FROM classes WHERE id = ? AND NOT ended"
            if not (row := db.execute(query, (classroom.id,)).fetchone()):
                raise NotAllowed("This class has ended. Open a new one.")
            last = _round(db, classroom, row[0])
            if last and last.ticket == ticket and not last.revealed:
                return
            number = add_round(db, classroom, task, classroom.step, ticket)
            advance_revision(db, classroom, round=number)

    def save_answer(self, seat: Seat, number: int, answer: Answer) -> bool:
        """Save an answer and return whether it was saved.

        It is not if the round has closed, or the student is removed or has given a final answer.
        """
        values = {"class": seat.classroom.id, "round": number, "student": seat.student.id}
        with self.database.writing() as db:
            saved = db.execute(
                """INSERT INTO answers
                SELECT :class, :round, :student, :text, :shown, :final, :now - started
                FROM rounds, classes, students
                WHERE (rounds.class, number, classes.id, students.id)
                    = (:class, :round, :class, :student)
                    AND :round = CASE WHEN homework THEN students.round ELSE classes.round END
                    AND NOT (revealed OR ended OR removed)
                ON CONFLICT (class, round, student) DO UPDATE
                SET (text, shown, final, seconds) = (:text, :shown, :final, excluded.seconds)
                WHERE NOT final""",
                asdict(answer) | values | {"now": time.time()},
            ).rowcount
            if saved:
                db.execute(
                    "UPDATE students SET revision = revision + 1 WHERE id = :student", values
                )
                _note_activity(db, seat.classroom)
        return bool(saved)

    def show_answer(self, classroom: Classroom, student: str, text: str, shown: bool) -> None:
        """Put a written answer on the board or take it off, unless it has just been changed."""
        with self.database.writing() as db:
            db.execute(
                "UPDATE answers SET shown = ? WHERE (class, round, text) = (?, ?, ?) AND student = "
                "(SELECT id FROM students WHERE class = answers.class AND name = ?)",
                (text if shown else "", classroom.id, classroom.round, text, student),
            )
            _note_activity(db, classroom)

    def set_given_name(self, seat: Seat, name: str) -> None:
        with self.database.writing() as db:
            query = "UPDATE students SET given_name = ?, revision = revision + 1 WHERE id = ?"
            db.execute(query, (name, seat.student.id))

    def reveal(self, classroom: Classroom, number: int) -> None:
        """Close a round to answers, and store its score."""
        with self.database.writing() as db:
            if (played := _round(db, classroom, number)) and not played.revealed:
                score = played.task.score(_answers(db, classroom, number))
                db.execute(
                    "UPDATE rounds SET revealed = 1, score = ? WHERE class = ? AND number = ?",
                    (json.dumps(score), classroom.id, number),
                )
                advance_revision(db, classroom)

    def end(self, classroom: Classroom) -> None:
        with self.database.writing() as db:
            advance_revision(db, classroom, ended=1)

    def delete(self, classroom: Classroom) -> None:
        with self.database.writing(erasing=True) as db:
            db.execute("DELETE FROM classes WHERE id = ?", (classroom.id,))

    def sweep(self) -> None:
        """Erase the classes that have expired. Call it often: it looks only now and then."""
        if time.monotonic() < self._next_sweep:
            return
        self._next_sweep = time.monotonic() + SWEEP_SECONDS
        expired = "FROM classes WHERE used <= ?"
        with suppress(InputError):  # no page should fail for this, and the next sweep tries again
            with self.database.reading() as db:
                found = db.execute(f"SELECT 1 {expired}", (self._expiry(),)).fetchall()
            if found:
                with self.database.writing(erasing=True) as db:
                    db.execute(f"DELETE {expired}", (self._expiry(),))

    def _expiry(self) -> float:
        """A class that has not been used since this time has expired. By default none ever has."""
        hours = self._settings.class_hours
        return time.time() - hours * 3600 if hours else -math.inf

    def _find(self, column: str, value: str) -> list[Classroom]:
        query = f"SELECT {_CLASS} FROM classes WHERE {column} = ? AND used > ? ORDER BY id DESC"
        with self.database.reading() as db:
            return [Classroom(*row) for row in db.execute(query, (value, self._expiry()))]

    def _check_room(self, db: sqlite3.Connection, classroom: Classroom, newcomers: int = 1) -> None:
        query = "SELECT count(*) FROM students WHERE class = ? AND NOT (removed OR absent)"
        most = self._settings.class_players
        if db.execute(query, (classroom.id,)).fetchone()[0] + newcomers > most:
            raise NotAllowed(
                f"This class is full: the limit is {counted(most, 'student')}. "
                "Your teacher can clear empty seats by closing the door and opening it again."
            )


def advance_revision(db: sqlite3.Connection, classroom: Classroom, **changes: int) -> None:
    """Record a teacher's action, with new values for any columns, so that the phones update."""
    assignments = "".join(f", {column} = :{column}" for column in changes)
    db.execute(
        f"UPDATE classes SET revision = revision + 1, used = max(used, :now){assignments} "
        "WHERE id = :id",
        changes | {"now": time.time(), "id": classroom.id},
    )


def _note_activity(db: sqlite3.Connection, classroom: Classroom) -> None:
    """Record a change that only the board follows."""
    db.execute("UPDATE classes SET activity = activity + 1 WHERE id = ?", (classroom.id,))


def add_round(
    db: sqlite3.Connection, classroom: Classroom, task: AnyRound, step: int | None, ticket: str = ""
) -> int:
    """Store a round without putting it in play, and return its number."""
    if (number := _count_rounds(db, classroom) + 1) > MOST_ROUNDS:
        raise InputError(f"A class can have {MOST_ROUNDS} rounds. End it, and open another.")
    db.execute(
        "INSERT INTO rounds (class, number, kind, task, ticket, started, step) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (classroom.id, number, task.kind, json.dumps(asdict(task)), ticket, time.time(), step),
    )
    return number


def _count_rounds(db: sqlite3.Connection, classroom: Classroom) -> int:
    query = "SELECT count(*) FROM rounds WHERE class = ?"
    return int(db.execute(query, (classroom.id,)).fetchone()[0])


def _round(db: sqlite3.Connection, classroom: Classroom, number: int) -> Round | None:
    query = "SELECT kind, task, revealed, ticket, step FROM rounds WHERE class = ? AND number = ?"
    if not (row := db.execute(query, (classroom.id, number)).fetchone()):
        return None
    kind, task, *state = row
    return Round(number, KINDS[kind](**json.loads(task)), *state)


def _answers(db: sqlite3.Connection, classroom: Classroom, number: int) -> list[Answer]:
    """A round's answers, in the order that they came."""
    rows = db.execute(
        "SELECT text, shown, final, name, seconds FROM answers "
        "JOIN students ON students.id = student "
        "WHERE answers.class = ? AND answers.round = ? ORDER BY seconds",
        (classroom.id, number),
    )
    return [Answer(*row) for row in rows]

"""A lesson being given to a class: a copy of it, the step in view, and the teacher's phone."""

import secrets
import sqlite3
import time
from collections.abc import Mapping
from datetime import date

from webapp.core.classroom.lessons.files import read_lesson, write_lesson
from webapp.core.classroom.lessons.lesson import Lesson
from webapp.core.classroom.lessons.report import LessonReport, make_report
from webapp.core.classroom.results import AnyRound
from webapp.core.errors import Missing
from webapp.storage.classes.records import Classroom, Seat
from webapp.storage.classes.seating import Classes, add_round, advance_revision

HOMEWORK_DAYS = 28


class ClassLessons:
    def __init__(self, classes: Classes) -> None:
        self._classes, self._database = classes, classes.database

    def begin(
        self, classroom: Classroom, lesson: Lesson, tasks: Mapping[int, AnyRound], asks_names: bool
    ) -> None:
        """Give a class its lesson, unless it has one. `tasks` are the rounds, by their steps."""
        with self._database.writing() as db:
            copy = (classroom.id, write_lesson(lesson), date.today().isoformat())
            if not db.execute("INSERT OR IGNORE INTO class_lessons VALUES (?,?,?)", copy).rowcount:
                advance_revision(db, classroom, asks_names=asks_names)
                return
            for step, task in tasks.items():
                add_round(db, classroom, task, step)
            advance_revision(db, classroom, step=0, round=0, asks_names=asks_names)
            if classroom.homework:  # a class lasts from its last use, so put that in the future
                query = "UPDATE classes SET used = used + ? WHERE id = ?"
                db.execute(query, (HOMEWORK_DAYS * 24 * 3600, classroom.id))

    def lesson_of(self, classroom: Classroom) -> Lesson:
        return read_lesson(self._stored(classroom)[0])

    def go_to(self, classroom: Classroom, step: int) -> None:
        """Move the whole class to a step, and wake the phones if they were paused."""
        with self._database.writing() as db:
            number = _round_at(db, classroom, step)
            advance_revision(db, classroom, step=step, round=number, paused=0)
            db.execute(
                "UPDATE rounds SET started = ? WHERE class = ? AND number = ? AND NOT EXISTS "
                "(SELECT 1 FROM answers WHERE (class, round) = (rounds.class, number))",
                (time.time(), classroom.id, number),
            )

    def go_alone_to(self, seat: Seat, step: int) -> None:
        """Move one student through homework."""
        with self._database.writing() as db:
            db.execute(
                "UPDATE students SET step = ?, round = ?, revision = revision + 1 WHERE id = ?",
                (step, _round_at(db, seat.classroom, step), seat.student.id),
            )

    def set_paused(self, classroom: Classroom, paused: bool) -> None:
        with self._database.writing() as db:
            advance_revision(db, classroom, paused=paused)

    def redraw(self, classroom: Classroom) -> None:
        """Have the board and every phone drawn again."""
        with self._database.writing() as db:
            advance_revision(db, classroom)

    def new_remote_key(self, classroom: Classroom) -> str:
        """A key that makes one browser the teacher's phone, in place of any that was."""
        key, query = secrets.token_hex(16), "UPDATE classes SET remote_key = ?, remote = NULL"
        with self._database.writing() as db:
            db.execute(f"{query} WHERE id = ?", (key, classroom.id))
        return key

    def use_remote_key(self, key: str, browser: str) -> None:
        """Spend a key. It may have been seen on the projector, so it works only once."""
        query = "UPDATE classes SET remote = ?, remote_key = NULL WHERE remote_key = ?"
        with self._database.writing() as db:
            db.execute(query, (browser, key))

    def disconnect_remotes(self, teacher: str | None = None) -> None:
        """Unpair one teacher's phones, or everyone's, and spend any code that was not scanned."""
        query = "UPDATE classes SET remote = NULL, remote_key = NULL"
        with self._database.writing(durable=True) as db:
            db.execute(f"{query} WHERE teacher = coalesce(?, teacher)", (teacher,))

    def report(self, classroom: Classroom) -> LessonReport:
        """The answers to each step's first round, from the students who were not removed."""
        classes, (lesson, day) = self._classes, self._stored(classroom)
        names = {
            each.name: each.given_name for each in classes.students(classroom) if not each.removed
        }
        rounds = {
            each.step: (each.task, classes.answers(classroom, each.number))
            for each in reversed(classes.rounds(classroom))
            if each.step
        }
        return make_report(read_lesson(lesson), day, names, rounds)

    def _stored(self, classroom: Classroom) -> tuple[str, str]:
        with self._database.reading() as db:
            query = "SELECT lesson, date FROM class_lessons WHERE class = ?"
            if not (row := db.execute(query, (classroom.id,)).fetchone()):
                raise Missing("This class has had no lesson. Its answers are under Results.")
        return row[0], row[1]


def _round_at(db: sqlite3.Connection, classroom: Classroom, step: int) -> int:
    """The number of the step's own round, or 0. One added during the lesson has a ticket."""
    query = "SELECT min(number) FROM rounds WHERE class = ? AND step = ? AND ticket = ''"
    return db.execute(query, (classroom.id, step)).fetchone()[0] or 0

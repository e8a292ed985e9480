"""A class's activities: beginning one, leading it, and closing it. A teacher has one board."""

import sqlite3
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

from webapp.core.classroom.lessons.files import read_lesson, write_lesson
from webapp.core.classroom.lessons.lesson import Lesson
from webapp.core.classroom.records import Activity, Classroom, Seat
from webapp.core.classroom.task import AnyTask
from webapp.core.errors import TryLater
from webapp.storage.classes.classes import add_class
from webapp.storage.classes.rounds import add_round, open_round
from webapp.storage.classes.rows import (
    HOMEWORK_DAYS,
    erasing,
    find_activities,
    note_action,
    note_use,
)
from webapp.storage.database import Database

ROUNDS_TITLE = "Rounds"


@dataclass(frozen=True)
class Plan:
    """A lesson that is about to be given, with its rounds by their steps.

    `ticket` names the form that asked for it, so that a second press gives it only once.
    """

    lesson: Lesson
    tasks: Mapping[int, AnyTask]
    is_homework: bool
    asks_names: bool
    ticket: str


class Activities:
    def __init__(self, database: Database, most_open: int) -> None:
        self._database, self._most_open = database, most_open

    def of(self, classroom: Classroom) -> list[Activity]:
        """The class's activities, the oldest first."""
        return self._find("class = ?", classroom.id)

    def with_id(self, activity_id: int) -> Activity | None:
        return next(iter(self._find("activities.id = ?", activity_id)), None)

    def on_board_of(self, teacher: str) -> Activity | None:
        return next(iter(self._find("teacher = ? AND on_board = 1", teacher)), None)

    def latest_of(self, teacher: str) -> dict[int, Activity]:
        """The newest activity in each of a teacher's classes, by the class's id."""
        newest = "SELECT max(id) FROM activities WHERE class = classes.id"
        found = self._find(f"teacher = ? AND activities.id = ({newest})", teacher)
        return {each.classroom.id: each for each in found}

    def open_to(self, classroom: Classroom, seat: Seat | None = None) -> list[Activity]:
        """The class's activities that are not closed. A homework has the seat's own step."""
        found = self._find("class = ? AND NOT closed", classroom.id)
        with self._database.reading() as db:
            query = "SELECT activity, step FROM attendance WHERE seat = ?"
            steps = dict(db.execute(query, (seat and seat.id,)))
        return [replace(a, step=steps.get(a.id, 0)) if a.homework else a for a in found]

    def lesson_of(self, activity: Activity) -> Lesson | None:
        with self._database.reading() as db:
            query = "SELECT file FROM lessons WHERE activity = ?"
            row = db.execute(query, (activity.id,)).fetchone()
        return read_lesson(row[0]) if row else None

    def open_board(self, teacher: str, classroom: Classroom | None) -> Activity:
        """Put a class on the board, or with None the one that is there or else a quick one.

        It goes on with today's activity or a half-given lesson, and otherwise begins some rounds.
        """
        with self._database.writing() as db:
            classroom = classroom or _on_board(db, teacher) or add_class(db, teacher)
            live = _live(db, classroom)
            if not (live and (live.is_in_session or live.is_half_given)):
                live = self._add(db, classroom, ROUNDS_TITLE, replacing=live)
            if not live.is_in_session:
                _put_on_board(db, live)
            return _fresh(db, live.id)

    def begin(self, teacher: str, classroom: Classroom | None, plan: Plan) -> Activity:
        """Give a lesson to a class, or with None to a new quick one.

        If the board has something that nobody has worked on, the lesson takes its place, so that
        the students who are waiting need do nothing.
        """
        lesson, same_press = plan.lesson, "teacher = ? AND ticket = ? AND step = 0 AND NOT closed"
        with self._database.writing() as db:
            if plan.ticket and (begun := find_activities(db, same_press, teacher, plan.ticket)):
                if not plan.is_homework:
                    _put_on_board(db, begun[0])
                return begun[0]
            classroom = classroom or add_class(db, teacher)
            activity = None if plan.is_homework else _live(db, classroom)
            if activity and activity.is_in_session and not _has_work(db, activity):
                db.execute("DELETE FROM rounds WHERE activity = ?", (activity.id,))
            else:
                activity = self._add(db, classroom, lesson.title, replacing=activity)
            title = _unused_title(db, classroom, lesson.title, apart_from=activity.id)
            about = {"title": title, "steps": len(lesson.steps), "ticket": plan.ticket}
            note_action(db, activity, **about, homework=plan.is_homework, step=0, round=0, paused=0)
            db.execute("REPLACE INTO lessons VALUES (?, ?)", (activity.id, write_lesson(lesson)))
            for step, task in plan.tasks.items():
                add_round(db, activity.id, task, step, is_opened=plan.is_homework)
            query = "UPDATE classes SET asks_names = asks_names OR ? WHERE id = ?"
            db.execute(query, (plan.asks_names, classroom.id))
            if plan.is_homework:
                note_use(db, classroom.id, HOMEWORK_DAYS)
            else:
                _put_on_board(db, activity)
            return _fresh(db, activity.id)

    def go_to(self, activity: Activity, step: int) -> None:
        """Move the whole class to a step, and wake the phones if they were paused."""
        query = "SELECT min(number) FROM rounds WHERE (activity, step, ticket) = (?, ?, '')"
        with self._database.writing() as db:
            if number := db.execute(query, (activity.id, step)).fetchone()[0] or 0:
                open_round(db, activity.id, number)
            note_action(db, activity, step=step, round=number, paused=0)

    def set_paused(self, activity: Activity, paused: bool) -> None:
        with self._database.writing() as db:
            note_action(db, activity, paused=paused)

    def redraw(self, activity: Activity) -> None:
        """Have the board and every phone drawn again."""
        with self._database.writing() as db:
            note_action(db, activity)

    def close(self, activity: Activity) -> None:
        with self._database.writing() as db:
            close(db, activity.id)
            _disconnect_idle_remotes(db, activity.classroom.teacher)

    def reopen(self, homework: Activity) -> None:
        with self._database.writing() as db:
            note_action(db, homework, closed=0)
            note_use(db, homework.classroom.id, HOMEWORK_DAYS)
            _note_list_changed(db, homework.id)

    def delete(self, activity: Activity) -> None:
        with erasing(self._database) as db:
            _note_list_changed(db, activity.id)
            db.execute("DELETE FROM activities WHERE id = ?", (activity.id,))
            _disconnect_idle_remotes(db, activity.classroom.teacher)

    def _add(
        self, db: sqlite3.Connection, classroom: Classroom, title: str, replacing: Activity | None
    ) -> Activity:
        if replacing:
            close(db, replacing.id)
        (count,) = db.execute("SELECT count(*) FROM activities WHERE NOT closed").fetchone()
        if count >= self._most_open:
            raise TryLater(
                "This server has reached its limit on open lessons and homeworks, which is "
                f"{self._most_open:,}. Close one first. Its answers are kept."
            )
        title = _unused_title(db, classroom, title)
        return _fresh(db, add_activity(db, classroom, title, date.today().isoformat()))

    def _find(self, where: str, *values: object) -> list[Activity]:
        with self._database.reading() as db:
            return find_activities(db, where, *values)


def add_activity(db: sqlite3.Connection, classroom: Classroom, title: str, day: str) -> int:
    query = "INSERT INTO activities (class, title, date, began, used) VALUES (?, ?, ?, ?, ?)"
    activity_id = db.execute(query, (classroom.id, title, day, now := time.time(), now)).lastrowid
    _note_list_changed(db, activity_id or 0)
    return activity_id or 0


def close(db: sqlite3.Connection, activity_id: int) -> None:
    """Stop an activity and keep its answers. A board on which nothing was set leaves no trace."""
    _note_list_changed(db, activity_id)
    db.execute("UPDATE sittings SET homework = NULL WHERE homework = ?", (activity_id,))
    db.execute("UPDATE activities SET closed = 1, on_board = 0 WHERE id = ?", (activity_id,))
    db.execute("DELETE FROM activities WHERE id = ? AND steps = 0 AND round = 0", (activity_id,))


def _unused_title(
    db: sqlite3.Connection, classroom: Classroom, title: str, apart_from: int = 0
) -> str:
    """The title, numbered if the class has had it today, so that no two activities look alike."""
    query = "SELECT title FROM activities WHERE (class, date) = (?, ?) AND id != ?"
    rows = db.execute(query, (classroom.id, date.today().isoformat(), apart_from))
    taken = {used for (used,) in rows}
    numbered = (f"{title} ({number})" for number in range(2, len(taken) + 2))
    return next(each for each in (title, *numbered) if each not in taken)


def _put_on_board(db: sqlite3.Connection, activity: Activity) -> None:
    """What the board had before is closed, unless it is a lesson that can be finished later."""
    teacher = activity.classroom.teacher
    for other in find_activities(db, "teacher = ? AND on_board = 1", teacher):
        if other.id == activity.id:
            continue
        if other.is_half_given:
            note_action(db, other, on_board=0, paused=0)
            db.execute("UPDATE sittings SET seen = 0 WHERE confirmed = ?", (other.id,))
        else:
            close(db, other.id)
    note_action(db, activity, on_board=1)
    _disconnect_idle_remotes(db, teacher)


def _disconnect_idle_remotes(db: sqlite3.Connection, teacher: str) -> None:
    db.execute(
        "UPDATE classes SET remote = NULL, remote_key = NULL WHERE teacher = ? AND NOT EXISTS "
        "(SELECT 1 FROM activities WHERE class = classes.id AND on_board = 1)",
        (teacher,),
    )


def _note_list_changed(db: sqlite3.Connection, activity_id: int) -> None:
    its_class = "SELECT class FROM activities WHERE id = ?"
    db.execute(
        f"UPDATE classes SET revision = revision + 1 WHERE id = ({its_class})", (activity_id,)
    )


def _on_board(db: sqlite3.Connection, teacher: str) -> Classroom | None:
    found = find_activities(db, "teacher = ? AND on_board = 1", teacher)
    return found[0].classroom if found else None


def _live(db: sqlite3.Connection, classroom: Classroom) -> Activity | None:
    """The class's one open activity that is not a homework."""
    found = find_activities(db, "class = ? AND NOT closed AND NOT homework", classroom.id)
    return found[0] if found else None


def _fresh(db: sqlite3.Connection, activity_id: int) -> Activity:
    return find_activities(db, "activities.id = ?", activity_id)[0]


def _has_work(db: sqlite3.Connection, activity: Activity) -> bool:
    tables = ("answers", "hand_ins")
    queries = (f"SELECT 1 FROM {table} WHERE activity = ? LIMIT 1" for table in tables)
    return any(db.execute(query, (activity.id,)).fetchone() for query in queries)

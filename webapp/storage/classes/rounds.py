"""An activity's rounds, and the answers to them."""

import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from webapp.core.classroom.answers import Answer
from webapp.core.classroom.catalogue import KINDS
from webapp.core.classroom.records import Activity, Round, Seat
from webapp.core.classroom.task import AnyTask
from webapp.core.errors import InputError, NotAllowed
from webapp.storage.classes.rows import as_json, note_action, note_news, note_work
from webapp.storage.classes.sittings import Place
from webapp.storage.database import Database

MOST_ROUNDS = 300

_ROUNDS = "SELECT kind, task, number, revealed, started NOTNULL, ticket, step FROM rounds"
_ANSWERS = (
    "SELECT given, final, seat, alias, seconds FROM answers JOIN seats ON seats.id = seat "
    "WHERE (activity, round) = (?, ?)"
)


class Rounds:
    def __init__(self, database: Database) -> None:
        self._database = database

    def of(self, activity: Activity) -> list[Round]:
        with self._database.reading() as db:
            return rounds_of(db, activity.id)

    def numbered(self, activity: Activity, number: int) -> Round | None:
        with self._database.reading() as db:
            return _round(db, activity.id, number)

    def answers(self, activity: Activity, played: Round | None) -> list[Answer[Any]]:
        with self._database.reading() as db:
            return answers_to(db, activity.id, played) if played else []

    def answer_of(self, activity: Activity, played: Round | None, seat: Seat) -> Answer[Any] | None:
        with self._database.reading() as db:
            return _answer_of(db, activity.id, played, seat.id) if played else None

    def tallies(self, activity: Activity, kind: str) -> list[list[int]]:
        """What was kept at the reveal of each round of one kind."""
        query = "SELECT tally FROM rounds WHERE activity = ? AND kind = ? AND tally != '[]'"
        with self._database.reading() as db:
            return [json.loads(tally) for (tally,) in db.execute(query, (activity.id, kind))]

    def start(self, activity: Activity, task: AnyTask, ticket: str) -> None:
        """Start the next round, unless the same `ticket` started the one that is open."""
        with self._database.writing() as db:
            query = "SELECT round FROM activities WHERE id = ? AND on_board"
            if not (row := db.execute(query, (activity.id,)).fetchone()):
                raise NotAllowed("That class has left the board. Choose Class to open it again.")
            last = _round(db, activity.id, row[0])
            if last and last.ticket == ticket and not last.revealed:
                return
            number = add_round(db, activity.id, task, activity.step or None, ticket)
            open_round(db, activity.id, number)
            note_action(db, activity, round=number)

    def set_revealed(self, activity: Activity, number: int, revealed: bool) -> None:
        """Close a round to answers and keep its tally, or open it again."""
        with self._database.writing() as db:
            if (played := _round(db, activity.id, number)) and played.revealed != revealed:
                tally = played.task.tally(answers_to(db, activity.id, played)) if revealed else []
                db.execute(
                    "UPDATE rounds SET revealed = ?, tally = ? WHERE (activity, number) = (?, ?)",
                    (revealed, as_json(tally), activity.id, number),
                )
                note_action(db, activity)

    def save_answer(
        self, place: Place, activity: Activity, number: int, answer: Answer[Any]
    ) -> bool:
        """Save an answer and return whether it was saved.

        It is not if the round is out of play, or the seat is removed or has a final answer.
        """
        key = {"activity": activity.id, "round": number, "seat": place.seat.id}
        with self._database.writing() as db:
            saved = db.execute(
                """INSERT INTO answers
                SELECT :activity, :round, :seat, :given, :final, :now - started
                FROM rounds JOIN activities ON activities.id = rounds.activity
                JOIN seats ON seats.id = :seat
                LEFT JOIN attendance ON (attendance.activity, seat) = (:activity, :seat)
                WHERE (rounds.activity, number) = (:activity, :round)
                    AND :round = iif(homework, attendance.round, on_board * activities.round)
                    AND NOT (revealed OR closed OR removed)
                ON CONFLICT (activity, round, seat) DO UPDATE
                SET (given, final, seconds) = (:given, :final, excluded.seconds) WHERE NOT final""",
                key | {"given": as_json(answer.given), "final": answer.final, "now": time.time()},
            ).rowcount
            if saved:
                _note_answer(db, place)
        return bool(saved)

    def revise_answer(
        self, place: Place, activity: Activity, number: int, revised: Callable[[Any], object]
    ) -> None:
        """Work out a student's next answer from their last, or from None, even after the reveal."""
        with self._database.writing() as db:
            if played := _round(db, activity.id, number):
                earlier = _answer_of(db, activity.id, played, place.seat.id)
                given = as_json(revised(earlier and earlier.given))
                db.execute(
                    "REPLACE INTO answers SELECT activity, number, seats.id, ?, 0, ? - started "
                    "FROM rounds, seats WHERE (activity, number, seats.id) = (?, ?, ?)",
                    (given, time.time(), activity.id, number, place.seat.id),
                )
                _note_answer(db, place)

    def pick(self, activity: Activity, student: str, text: str, is_shown: bool) -> None:
        """Put an answer on the board or take it off, unless it no longer has this text."""
        with self._database.writing() as db:
            if not (played := _round(db, activity.id, activity.round)):
                return
            for answer in answers_to(db, activity.id, played):
                if (answer.student, played.task.mark(answer).text) == (student, text):
                    given = as_json(played.task.picked(answer.given, is_shown))
                    db.execute(
                        "UPDATE answers SET given = ? WHERE (activity, round, seat) = (?, ?, ?)",
                        (given, activity.id, played.number, answer.seat),
                    )
            note_news(db, activity.classroom.id)


def add_round(
    db: sqlite3.Connection,
    activity_id: int,
    task: AnyTask,
    step: int | None,
    ticket: str = "",
    is_opened: bool = False,
) -> int:
    """Store a round without putting it in play, and return its number."""
    query = "SELECT count(*) + 1 FROM rounds WHERE activity = ?"
    if (number := int(db.execute(query, (activity_id,)).fetchone()[0])) > MOST_ROUNDS:
        raise InputError(f"The board has had {MOST_ROUNDS} rounds. Press End, and open it again.")
    started = time.time() if is_opened else None
    db.execute(
        "INSERT INTO rounds (activity, number, kind, task, ticket, step, started) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        (activity_id, number, task.kind, as_json(task), ticket, step, started),
    )
    return number


def open_round(db: sqlite3.Connection, activity_id: int, number: int) -> None:
    """Start a round's clock, the first time, and bring along what earlier answers show about it."""
    query = "UPDATE rounds SET started = ? WHERE (activity, number) = (?, ?) AND started ISNULL"
    if not db.execute(query, (time.time(), activity_id, number)).rowcount:
        return
    rounds = rounds_of(db, activity_id)
    task = rounds[number - 1].task
    for earlier in reversed(rounds):
        if earlier.number != number and task.continues(earlier.task):
            for answer in answers_to(db, activity_id, earlier):
                db.execute(
                    "INSERT OR IGNORE INTO answers VALUES (?, ?, ?, ?, 0, 0)",
                    (activity_id, number, answer.seat, as_json(task.carried(answer.given))),
                )


def rounds_of(db: sqlite3.Connection, activity_id: int) -> list[Round]:
    rows = db.execute(f"{_ROUNDS} WHERE activity = ? ORDER BY number", (activity_id,))
    return [_round_of(row) for row in rows]


def answers_to(db: sqlite3.Connection, activity_id: int, played: Round) -> list[Answer[Any]]:
    """A round's answers, in the order that they came."""
    rows = db.execute(f"{_ANSWERS} ORDER BY seconds", (activity_id, played.number))
    read: Callable[[str], object] = msgspec.json.Decoder(played.task.given_type).decode
    return [Answer(read(given), bool(final), *rest) for given, final, *rest in rows]


def _answer_of(
    db: sqlite3.Connection, activity_id: int, played: Round, seat_id: int
) -> Answer[Any] | None:
    row = db.execute(f"{_ANSWERS} AND seat = ?", (activity_id, played.number, seat_id)).fetchone()
    if not row:
        return None
    return Answer(msgspec.json.decode(row[0], type=played.task.given_type), bool(row[1]), *row[2:])


def _round(db: sqlite3.Connection, activity_id: int, number: int) -> Round | None:
    row = db.execute(f"{_ROUNDS} WHERE (activity, number) = (?, ?)", (activity_id, number))
    return next(map(_round_of, row.fetchall()), None)


def _round_of(row: Sequence[Any]) -> Round:
    kind, task, number, *state = row
    return Round(number, KINDS[kind](**json.loads(task)), *state)


def _note_answer(db: sqlite3.Connection, place: Place) -> None:
    db.execute("UPDATE seats SET revision = revision + 1 WHERE id = ?", (place.seat.id,))
    note_work(db, place.classroom.id, place.seat.id, place.browser)
    note_news(db, place.classroom.id)

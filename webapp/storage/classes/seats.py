"""A class's seats: taking one, and all that a teacher can do to one."""

import sqlite3
from collections import Counter
from collections.abc import Sequence

from webapp.core.classroom.names import new_name
from webapp.core.classroom.records import Activity, Classroom, Seat
from webapp.core.classroom.secret_words import new_words
from webapp.core.errors import NotAllowed, counted
from webapp.storage.classes.rows import SEAT, erasing, note_news
from webapp.storage.classes.sittings import is_seated, sit
from webapp.storage.database import Database

# For each table that holds a seat's work: the rest of its key, and when `other` is the row to keep.
# A first final answer is the one that counts, and otherwise the latest work does.
_WORK = {
    "answers": (
        ("activity", "round"),
        "other.final > answers.final OR other.final = answers.final "
        "AND (other.seconds < answers.seconds) = other.final",
    ),
    "attendance": (("activity",), "other.step > attendance.step"),
    "hand_ins": (("activity", "track"), "other.saved > hand_ins.saved"),
    "drafts": (("track",), "other.saved > drafts.saved"),
}
_DROP_OPEN_ANSWER = """
    DELETE FROM answers WHERE seat = ? AND (activity, round) IN (
        SELECT id, round FROM activities JOIN rounds ON (activity, number) = (id, round)
        WHERE class = ? AND on_board AND NOT revealed)"""


class Seats:
    def __init__(self, database: Database, most_in_a_class: int) -> None:
        self._database, self._most = database, most_in_a_class

    def of(self, classroom: Classroom) -> list[Seat]:
        with self._database.reading() as db:
            return seats_of(db, classroom)

    def at(self, activity: Activity) -> list[Seat]:
        """The students who have come to an activity, in the order that they came."""
        query = (
            f"SELECT {SEAT} FROM attendance JOIN seats ON seats.id = seat "
            "WHERE activity = ? AND NOT (removed OR absent) ORDER BY attendance.rowid"
        )
        with self._database.reading() as db:
            return [Seat(*row) for row in db.execute(query, (activity.id,))]

    def take_new(self, classroom: Classroom, browser: str, name: str = "") -> None:
        """Seat a browser in a seat of its own, unless it has one in this class already."""
        with self._database.writing() as db:
            if not is_seated(db, classroom, browser):
                _check_door(classroom)
                _check_room(db, classroom, 1, self._most)
                seat_id = _add_with_alias(db, classroom, name)
                _give_words(db, classroom, seat_id, vouched=False)
                sit(db, classroom, seat_id, browser, shows_words=True)

    def take_free(self, classroom: Classroom, browser: str, seat_id: int) -> None:
        """Seat a browser at a name from the register. Only the first to pick it gets it."""
        with self._database.writing() as db:
            if not is_seated(db, classroom, browser):
                _check_door(classroom)
                seats = seats_of(db, classroom)
                if not any(s.id == seat_id and s.is_free and not s.removed for s in seats):
                    raise NotAllowed(
                        "That name has been picked. If you picked it, type your secret words. If "
                        "somebody else did, type your name below to get a seat of your own."
                    )
                _give_words(db, classroom, seat_id, vouched=False)
                sit(db, classroom, seat_id, browser, shows_words=True)

    def take_by_words(self, classroom: Classroom, browser: str, words: str) -> bool:
        """Seat a browser where these are the secret words, and return whether anywhere has them."""
        with self._database.writing() as db:
            query = "SELECT id FROM seats WHERE (class, words) = (?, ?)"
            if found := db.execute(query, (classroom.id, words)).fetchone():
                sit(db, classroom, found[0], browser)
        return bool(found)

    def add_names(self, classroom: Classroom, names: Sequence[str]) -> int:
        """Add those that the class lacks, so a whole register can be pasted again. Say how many."""
        with self._database.writing(durable=True) as db:
            new = Counter(names) - Counter(seat.name for seat in seats_of(db, classroom))
            add_register(db, classroom, list(new.elements()), self._most)
        return new.total()

    def make_cards(self, classroom: Classroom, renews_self_taken: bool = False) -> None:
        """Give secret words to every seat that lacks them. None can then be taken by its name."""
        with self._database.writing(durable=True) as db:
            for seat in seats_of(db, classroom):
                if not seat.words:
                    _give_words(db, classroom, seat.id)
                elif seat.is_self_taken and renews_self_taken:
                    _reset(db, classroom, seat.id)

    def reset(self, classroom: Classroom, seat: Seat) -> None:
        with self._database.writing(durable=True) as db:
            _reset(db, classroom, seat.id)

    def give_back(self, classroom: Classroom, seat: Seat) -> int:
        """Take a name from the wrong student, and return the id of the seat that now has it.

        That student keeps their work, devices and words in a seat with no name, or loses the seat
        if it has no work. The name's place on the register goes to a seat that another student
        has taken in that name, or else to an empty seat with new words.
        """
        with self._database.writing(durable=True) as db:
            others = [s for s in seats_of(db, classroom) if s.id != seat.id and not s.removed]
            namesakes = [s for s in others if s.is_called(seat.name)]
            heirs = [s.id for s in namesakes if not (s.register_place and seat.register_place)]
            heir = heirs[0] if heirs else _add_with_alias(db, classroom, seat.name)
            if not heirs:
                _give_words(db, classroom, heir)
            query = "UPDATE seats SET register_place = max(register_place, ?) WHERE id = ?"
            db.execute(query, (seat.register_place, heir))
            query = "UPDATE seats SET name = '', register_place = 0, revision = revision + 1"
            db.execute(f"{query} WHERE id = ?", (seat.id,))
            if not _has_work(db, seat.id):
                db.execute("DELETE FROM seats WHERE id = ?", (seat.id,))
            note_news(db, classroom.id)
        return heir

    def rename(self, seat: Seat, name: str) -> None:
        with self._database.writing() as db:
            query = "UPDATE seats SET name = ?, revision = revision + 1 WHERE id = ?"
            db.execute(query, (name, seat.id))

    def merge(self, classroom: Classroom, seat: Seat, into: Seat) -> None:
        """Move a seat's work to another seat, and delete it.

        If both were taken, the one that is left is reset. A student who had only used another's
        name would otherwise get their work.
        """
        with erasing(self._database) as db:
            _move_work(db, seat.id, into.id)
            db.execute("DELETE FROM seats WHERE id = ?", (seat.id,))
            holder = seat if into.is_free else into
            query = "UPDATE seats SET (name, words, unvouched) = (?, ?, ?), revision = revision + 1"
            kept = (into.name or seat.name, holder.words, holder.unvouched, into.id)
            db.execute(f"{query} WHERE id = ?", kept)
            if not (seat.is_free or into.is_free):
                _reset(db, classroom, into.id)
            note_news(db, classroom.id)

    def set_removed(self, classroom: Classroom, seat_id: int, removed: bool) -> None:
        """Remove a student, dropping their answer to an open round, or let them back in."""
        with self._database.writing() as db:
            if not db.execute(
                "UPDATE seats SET removed = ?, revision = revision + 1 "
                "WHERE id = ? AND class = ? AND removed != ?",
                (removed, seat_id, classroom.id, removed),
            ).rowcount:
                return
            if removed:
                db.execute(_DROP_OPEN_ANSWER, (seat_id, classroom.id))
            else:
                _check_room(db, classroom, 0, self._most)
            note_news(db, classroom.id)

    def delete(self, classroom: Classroom, seat: Seat) -> None:
        with erasing(self._database) as db:
            db.execute("DELETE FROM seats WHERE id = ?", (seat.id,))
            note_news(db, classroom.id)


def seats_of(db: sqlite3.Connection, classroom: Classroom) -> list[Seat]:
    """The class's seats, removed ones included: the register in order, then the rest by name."""
    order = "NOT register_place, register_place, name = '', name COLLATE NOCASE, alias"
    query = f"SELECT {SEAT} FROM seats WHERE class = ? AND NOT absent ORDER BY {order}"
    return [Seat(*row) for row in db.execute(query, (classroom.id,))]


def add_seat(db: sqlite3.Connection, classroom: Classroom, alias: str, name: str) -> int:
    query = "INSERT INTO seats (class, alias, name) VALUES (?, ?, ?)"
    return db.execute(query, (classroom.id, alias, name)).lastrowid or 0


def add_register(
    db: sqlite3.Connection, classroom: Classroom, names: Sequence[str], most: int
) -> None:
    _check_room(db, classroom, len(names), most, "roster")
    taken = _in_use(db, classroom, "alias")
    for name in names:
        taken.add(alias := new_name(taken))
        query = "UPDATE seats SET register_place = id, unvouched = 1 WHERE id = ?"
        db.execute(query, (add_seat(db, classroom, alias, name),))


def _add_with_alias(db: sqlite3.Connection, classroom: Classroom, name: str) -> int:
    return add_seat(db, classroom, new_name(_in_use(db, classroom, "alias")), name)


def _has_work(db: sqlite3.Connection, seat_id: int) -> bool:
    queries = (f"SELECT 1 FROM {table} WHERE seat = ?" for table in _WORK.keys() - {"attendance"})
    return any(db.execute(query, (seat_id,)).fetchall() for query in queries)


def _move_work(db: sqlite3.Connection, old_id: int, new_id: int) -> None:
    """Move a seat's browsers to another, and its work unless the other's is the one to keep."""
    pair = {"old": old_id, "new": new_id}
    for table, (key, other_wins) in _WORK.items():
        same = " AND ".join(f"other.{column} = {table}.{column}" for column in key)
        db.execute(
            f"DELETE FROM {table} WHERE seat = :new AND EXISTS (SELECT 1 FROM {table} AS "
            f"other WHERE other.seat = :old AND {same} AND ({other_wins}))",
            pair,
        )
        db.execute(f"UPDATE OR IGNORE {table} SET seat = :new WHERE seat = :old", pair)
    db.execute("UPDATE sittings SET seat = :new WHERE seat = :old", pair)


def _reset(db: sqlite3.Connection, classroom: Classroom, seat_id: int) -> None:
    """Give a seat new secret words, and take it away from every browser that has it."""
    _give_words(db, classroom, seat_id)
    db.execute("DELETE FROM sittings WHERE seat = ?", (seat_id,))


def _give_words(
    db: sqlite3.Connection, classroom: Classroom, seat_id: int, vouched: bool = True
) -> None:
    words = new_words(_in_use(db, classroom, "words"))
    db.execute(
        "UPDATE seats SET words = ?, unvouched = ? WHERE id = ?", (words, not vouched, seat_id)
    )


def _in_use(db: sqlite3.Connection, classroom: Classroom, column: str) -> set[str]:
    rows = db.execute(f"SELECT {column} FROM seats WHERE class = ?", (classroom.id,))
    return {value for (value,) in rows}


def _check_door(classroom: Classroom) -> None:
    if classroom.door_closed:
        raise NotAllowed(
            "Your teacher has closed the door. If you have a seat, type its secret words. "
            "Otherwise ask them to open it."
        )


def _check_room(
    db: sqlite3.Connection, classroom: Classroom, newcomers: int, most: int, field: str = ""
) -> None:
    query = "SELECT count(*) FROM seats WHERE class = ? AND NOT (removed OR absent)"
    if db.execute(query, (classroom.id,)).fetchone()[0] + newcomers > most:
        advice = "Your teacher can clear empty seats by closing the door and opening it again."
        raise NotAllowed(
            f"This class {'would be over' if field else 'is '}full: the limit is "
            f"{counted(most, 'student')}. {'Paste fewer names.' if field else advice}",
            field,
        )

"""A class's seats: taking one, and all that a teacher can do to one."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence

from webapp.core.classroom.names import name_key, new_name
from webapp.core.classroom.records import Activity, Classroom, Seat
from webapp.core.classroom.roll import to_confirm, with_claims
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
                seat_id = _add_with_alias(db, classroom, name)
                _give_words(db, classroom, seat_id, vouched=False)
                _check_room(db, classroom, self._most)  # a name on the register has room
                sit(db, classroom, seat_id, browser, shows_words=True)

    def take_by_words(self, classroom: Classroom, browser: str, words: str) -> bool:
        """Seat a browser where these are the secret words, and return whether anywhere has them."""
        with self._database.writing() as db:
            query = "SELECT id FROM seats WHERE (class, words) = (?, ?)"
            if found := db.execute(query, (classroom.id, words)).fetchone():
                sit(db, classroom, found[0], browser)
        return bool(found)

    def add_names(self, classroom: Classroom, names: Sequence[str]) -> int:
        """Add those that the register lacks, so all of it can be pasted again. Say how many.

        A student who gave one of these names earlier then claims it, as if they had picked it.
        """
        with self._database.writing(durable=True) as db:
            seats, new = seats_of(db, classroom), []
            places = {seat.claim or seat for seat in seats}
            known = Counter(name_key(seat.name) for seat in places if seat.register_place)
            known |= Counter(name_key(seat.name) for seat in seats if seat.removed)
            for name in names:
                known[name_key(name)] -= 1
                if known[name_key(name)] < 0:
                    new.append(name)
            add_register(db, classroom, new, self._most)
            _confirm_vouched(db, classroom)
        return len(new)

    def confirm(self, classroom: Classroom, seat_ids: Collection[str]) -> None:
        """Give these students their places on the register, unless somebody else claims one too."""
        with self._database.writing(durable=True) as db:
            for seat in to_confirm(seats_of(db, classroom)):
                if str(seat.id) in seat_ids:
                    _confirm(db, seat)

    def make_cards(self, classroom: Classroom, renews_self_taken: bool = False) -> None:
        """Give secret words to every seat that lacks them. Its name is then no longer listed."""
        with self._database.writing(durable=True) as db:
            for seat in to_confirm(seats_of(db, classroom)) if renews_self_taken else ():
                _confirm(db, seat)
            for seat in seats_of(db, classroom):
                if not seat.words:
                    _give_words(db, classroom, seat.id)
                elif seat.is_self_taken and renews_self_taken and not seat.claim:
                    _reset(db, classroom, seat.id)

    def reset(self, classroom: Classroom, seat: Seat) -> None:
        with self._database.writing(durable=True) as db:
            _reset(db, classroom, seat.id)
            _confirm_vouched(db, classroom)

    def give_back(self, classroom: Classroom, seat: Seat) -> None:
        """Take a name from the wrong student. If it is on the register, it can be picked again.

        That student keeps their work, devices and words in a seat with no name, or loses the seat
        if it has no work.
        """
        with self._database.writing(durable=True) as db:
            query = "UPDATE seats SET name = '', register_place = 0, revision = revision + 1"
            was_named = db.execute(f"{query} WHERE id = ? AND name != ''", (seat.id,)).rowcount
            if was_named and seat.register_place:
                _add_to_register(db, classroom, seat.name, seat.register_place)
            if not _has_work(db, seat.id):
                db.execute("DELETE FROM seats WHERE id = ?", (seat.id,))
            note_news(db, classroom.id)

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
            is_another_name = into.claim and name_key(into.name) != name_key(seat.name)
            place = into.register_place or (0 if is_another_name else seat.register_place)
            db.execute(
                "UPDATE seats SET (name, words, unvouched, register_place) = (?, ?, ?, ?), "
                "revision = revision + 1 WHERE id = ?",
                (into.name or seat.name, holder.words, holder.unvouched, place, into.id),
            )
            if not (seat.is_free or into.is_free):
                _reset(db, classroom, into.id)
            _confirm_vouched(db, classroom)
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
                _check_room(db, classroom, self._most)
            note_news(db, classroom.id)

    def delete(self, classroom: Classroom, seat: Seat) -> None:
        """Erase a seat, and its name from the register unless another student claims that."""
        with erasing(self._database) as db:
            if seat in to_confirm(seats_of(db, classroom)):
                _confirm(db, seat)
            db.execute("DELETE FROM seats WHERE id = ?", (seat.id,))
            note_news(db, classroom.id)


def seats_of(db: sqlite3.Connection, classroom: Classroom) -> list[Seat]:
    """The class's seats, removed ones included: the register in order, then the rest by name."""
    order = "NOT register_place, register_place, name = '', name COLLATE NOCASE, alias"
    query = f"SELECT {SEAT} FROM seats WHERE class = ? AND NOT absent ORDER BY {order}"
    return with_claims([Seat(*row) for row in db.execute(query, (classroom.id,))])


def add_seat(db: sqlite3.Connection, classroom: Classroom, alias: str, name: str) -> int:
    query = "INSERT INTO seats (class, alias, name) VALUES (?, ?, ?)"
    return db.execute(query, (classroom.id, alias, name)).lastrowid or 0


def add_register(
    db: sqlite3.Connection, classroom: Classroom, names: Sequence[str], most: int
) -> None:
    for name in names[: most + 1]:  # which is enough to be refused
        _add_to_register(db, classroom, name)
    _check_room(db, classroom, most, "roster")


def _add_to_register(
    db: sqlite3.Connection, classroom: Classroom, name: str, place: int | None = None
) -> None:
    query = "UPDATE seats SET register_place = coalesce(?, id), unvouched = 1 WHERE id = ?"
    db.execute(query, (place, _add_with_alias(db, classroom, name)))


def _confirm(db: sqlite3.Connection, seat: Seat) -> None:
    if claim := seat.claim:
        query = "UPDATE seats SET name = ?, register_place = ? WHERE id = ?"
        db.execute(query, (claim.name, claim.register_place, seat.id))
        db.execute("DELETE FROM seats WHERE id = ?", (claim.id,))


def _confirm_vouched(db: sqlite3.Connection, classroom: Classroom) -> None:
    """A teacher who hands out a seat's words knows whose it is, so need not be asked."""
    for seat in to_confirm(seats_of(db, classroom)):
        if not seat.unvouched:
            _confirm(db, seat)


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


def _check_room(db: sqlite3.Connection, classroom: Classroom, most: int, field: str = "") -> None:
    if sum(not seat.removed for seat in seats_of(db, classroom)) > most:
        advice = "Your teacher can clear empty seats by closing the door and opening it again."
        raise NotAllowed(
            f"This class {'would be over' if field else 'is '}full: the limit is "
            f"{counted(most, 'student')}. {'Paste fewer names.' if field else advice}",
            field,
        )

"""The code that a class's students hand in. It is kept with the class, and deleted with it."""

from webapp.core.classroom.kinds.coding import Coding, HandIn
from webapp.core.errors import NotAllowed
from webapp.storage.classes.records import Classroom, Seat, why_unseated
from webapp.storage.database import Database


class HandIns:
    def __init__(self, database: Database) -> None:
        self._database = database

    def are_wanted(self, seat: Seat, track: str) -> bool:
        """Whether this student is in a running class that has had a round of the track."""
        with self._database.reading() as db:
            was_set = db.execute(
                "SELECT 1 FROM rounds WHERE (class, kind, json_extract(task, '$.track')) = (?,?,?)",
                (seat.classroom.id, Coding.kind, track),
            ).fetchall()
        return bool(was_set) and not (seat.classroom.ended or seat.student.removed)

    def save(self, seat: Seat | None, track: str, source: str, given_name: str) -> None:
        """Keep the code in place of any that the student handed in before for this track."""
        if not (seat and self.are_wanted(seat, track)):
            reason = why_unseated(seat) or "Your teacher has not set this track."
            raise NotAllowed(
                f"{reason} Your code was not handed in, but it is still here. Download it, and "
                "give the file to your teacher."
            )
        student = seat.student.id
        with self._database.writing() as db:
            db.execute("REPLACE INTO hand_ins VALUES (?, ?, ?)", (student, track, source))
            if given_name:
                db.execute("UPDATE students SET given_name = ? WHERE id = ?", (given_name, student))
            db.execute(
                "UPDATE classes SET activity = activity + 1 WHERE id = ?", (seat.classroom.id,)
            )

    def of(self, classroom: Classroom, track: str) -> list[HandIn]:
        with self._database.reading() as db:
            rows = db.execute(
                "SELECT name, given_name, track, source FROM hand_ins "
                "JOIN students ON id = student "
                "WHERE class = ? AND track = ? AND NOT removed ORDER BY given_name, name",
                (classroom.id, track),
            )
            return [HandIn(*row) for row in rows]

    def count(self, classroom: Classroom) -> int:
        query = "SELECT count(*) FROM hand_ins JOIN students ON id = student WHERE class = ?"
        with self._database.reading() as db:
            return int(db.execute(f"{query} AND NOT removed", (classroom.id,)).fetchone()[0])

"""What is stored about a class, and the tables that hold it."""

import time
from dataclasses import dataclass

from webapp.core.classroom.results import AnyRound

FILE_NAME = "classes.sqlite3"
SESSION_SECONDS = 3 * 3600

# Entry k takes the schema from version k to k + 1. Add entries; never edit one that is released.
MIGRATIONS = [
    [
        """CREATE TABLE classes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE,
            key TEXT NOT NULL UNIQUE, teacher TEXT NOT NULL, used REAL NOT NULL,
            ended INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, activity INTEGER NOT NULL DEFAULT 0)""",
        "CREATE INDEX classes_by_teacher ON classes (teacher)",
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, browser TEXT NOT NULL,
            name TEXT NOT NULL, joined REAL NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, UNIQUE (browser, class), UNIQUE (class, name))""",
        """CREATE TABLE rounds (
            class INTEGER REFERENCES classes ON DELETE CASCADE, number INTEGER,
            kind TEXT NOT NULL, task TEXT NOT NULL, ticket TEXT NOT NULL, started REAL NOT NULL,
            revealed INTEGER NOT NULL DEFAULT 0, score TEXT NOT NULL DEFAULT '[]',
            PRIMARY KEY (class, number))""",
        """CREATE TABLE answers (
            class INTEGER REFERENCES classes ON DELETE CASCADE, round INTEGER, player INTEGER,
            text TEXT NOT NULL, shown TEXT NOT NULL, final INTEGER NOT NULL, seconds REAL NOT NULL,
            PRIMARY KEY (class, round, player)) WITHOUT ROWID""",
    ],
    [
        "ALTER TABLE players ADD COLUMN given_name TEXT NOT NULL DEFAULT ''",
        """CREATE TABLE hand_ins (
            player INTEGER REFERENCES players ON DELETE CASCADE, track TEXT, source TEXT NOT NULL,
            PRIMARY KEY (player, track))""",
    ],
    [
        """CREATE TABLE class_lessons (
            class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE, lesson TEXT NOT NULL,
            date TEXT NOT NULL)""",
        "ALTER TABLE classes ADD COLUMN step INTEGER",
        "ALTER TABLE classes ADD COLUMN paused INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE classes ADD COLUMN homework INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE classes ADD COLUMN asks_names INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE classes ADD COLUMN remote_key TEXT",
        "ALTER TABLE classes ADD COLUMN remote TEXT",
        "ALTER TABLE players ADD COLUMN step INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN round INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rounds ADD COLUMN step INTEGER",
    ],
    [
        "ALTER TABLE classes ADD COLUMN door_closed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN absent INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players RENAME TO students",
        "ALTER TABLE answers RENAME COLUMN player TO student",
        "ALTER TABLE hand_ins RENAME COLUMN player TO student",
    ],
]


@dataclass(frozen=True)
class Classroom:
    """A class. `key` is the QR code's long form of `code`, and `round` the one in play, or 0.

    `revision` counts the teacher's actions, which every phone follows. `activity` counts the
    arrivals and answers, which only the board does.

    With a lesson, `step` is 0 before its first step and one more than its last at its end. In
    `homework` each student has a step and a round of their own.
    """

    id: int
    code: str
    key: str
    ended: bool
    round: int
    revision: int
    activity: int
    step: int | None
    paused: bool
    homework: bool
    asks_names: bool
    door_closed: bool
    used: float

    @property
    def is_in_session(self) -> bool:
        """Whether its teacher is leading it now. One that was never ended lets its students go."""
        return not (self.ended or self.homework) and time.time() < self.used + SESSION_SECONDS

    @property
    def has_lesson(self) -> bool:
        return self.step is not None

    @property
    def board_revision(self) -> str:
        """A value that changes whenever the board needs to be drawn again."""
        return f"{self.id}.{self.revision}.{self.activity}"


@dataclass(frozen=True)
class Student:
    id: int
    name: str
    removed: bool
    revision: int
    given_name: str
    step: int
    round: int


@dataclass(frozen=True)
class Seat:
    """A browser's place in the class that it joined last, and the class as it sees it."""

    classroom: Classroom
    student: Student

    @property
    def phone_revision(self) -> str:
        """A value that changes whenever this student's phone needs to be drawn again."""
        return f"{self.student.id}.{self.classroom.revision}.{self.student.revision}"


def why_unseated(seat: Seat | None) -> str:
    """Why nothing can be sent from this seat, or "" if it can."""
    if not seat:
        return "This browser is not in a class."
    if seat.classroom.ended:
        return f"Your teacher has closed this {'homework' if seat.classroom.homework else 'class'}."
    return "Your teacher has removed you from this class." if seat.student.removed else ""


@dataclass(frozen=True)
class Round:
    """A stored round. `ticket` names the form that started it, so a second tap starts no other."""

    number: int
    task: AnyRound
    revealed: bool
    ticket: str
    step: int | None

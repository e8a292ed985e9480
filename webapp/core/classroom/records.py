"""A class has seats and activities, and an activity has rounds."""

import time
from dataclasses import dataclass

from webapp.core.classroom.task import AnyTask

SESSION_SECONDS = 3 * 3600
YEAR_SECONDS = 365 * 24 * 3600


@dataclass(frozen=True)
class Classroom:
    """A class. `key` is the QR code's long form of `code`.

    A quick class was opened with no set-up, so Wordwalk chose its name. `revision` changes with
    the list of what is open in it.
    """

    id: int
    code: str
    key: str
    teacher: str
    name: str
    is_quick: bool
    asks_names: bool
    door_closed: bool
    revision: int
    used: float

    @property
    def is_unused_for_a_year(self) -> bool:
        return time.time() > self.used + YEAR_SECONDS


@dataclass(frozen=True)
class Seat:
    """A student's place in a class. The board shows only the made-up `alias`, never the `name`.

    A seat is `unvouched` until the teacher gives out its secret `words`. A name on the register is
    a seat with a `register_place`, which only words can open. A student who picks that name gets
    another seat, with a `claim` on it that the teacher can confirm.
    """

    id: int
    alias: str
    name: str
    words: str
    unvouched: bool
    register_place: int
    removed: bool
    revision: int
    claim: "Seat | None" = None

    @property
    def label(self) -> str:
        return self.name or self.alias

    @property
    def is_free(self) -> bool:
        return self.unvouched and not self.words

    @property
    def is_self_taken(self) -> bool:
        """Whether its words went to whoever picked or typed its name, rightly or not."""
        return self.unvouched and bool(self.words)


@dataclass(frozen=True)
class Activity:
    """A lesson, a homework or some loose rounds, given to one class.

    A lesson has so many `steps`. Its `step` is 0 before the first and one more than the last at its
    end, and `round` is the one in play, or 0. In `homework`, each student has their own two.

    `revision` counts the teacher's actions, which every phone follows. `news` counts the arrivals
    and answers, which only the board does.
    """

    classroom: Classroom
    id: int
    title: str
    date: str
    homework: bool
    on_board: bool
    closed: bool
    steps: int
    step: int
    round: int
    paused: bool
    revision: int
    news: int
    began: float
    used: float

    @property
    def is_in_session(self) -> bool:
        """Whether its teacher is leading it now. One that was never ended lets its students go."""
        return self.on_board and time.time() < self.used + SESSION_SECONDS

    @property
    def is_over(self) -> bool:
        return self.step > self.steps

    @property
    def is_half_given(self) -> bool:
        return 0 < self.step <= self.steps and not self.closed

    @property
    def phase(self) -> str:
        """A value that changes with each of the teacher's actions."""
        return f"{self.id}.{self.revision}"

    @property
    def board_revision(self) -> str:
        return f"{self.phase}.{self.news}"


@dataclass(frozen=True)
class Round:
    """A stored round. `ticket` names the form that started it, so a second tap starts no other.

    A lesson's own rounds have no ticket, and are not opened until their `step` is reached.
    """

    number: int
    task: AnyTask
    revealed: bool = False
    is_opened: bool = True
    ticket: str = ""
    step: int | None = None

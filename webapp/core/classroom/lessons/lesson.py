"""A lesson as data. Every lesson is checked as it is made, wherever it came from."""

import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from webapp.core.classroom.catalogue import SETTABLE
from webapp.core.classroom.lessons.pages import (
    LONGEST_ADDRESS,
    PAGES,
    Fields,
    address_of,
    read_address,
)
from webapp.core.errors import InputError, quoted
from webapp.core.numbers import whole_number

MOST_STEPS = 60
# How long each piece of writing may be, and what a message calls it.
_WRITING = {
    "title": (80, "title"),
    "aim": (400, "aim"),
    "ages": (40, "ages"),
    "says": (300, "text"),
    "note": (1000, "note"),
    "facts": (1000, "facts"),
}
STEP_KINDS = {
    "say": "A few lines of text",
    "show": "A page on the board",
    "explore": "A page for each student",
    **{kind: task.title for kind, task in SETTABLE.items()},
}


@dataclass(frozen=True)
class Step:
    """One step of a lesson. The class reads `says`. Only the teacher sees `note` and `facts`.

    `fields` are those in the address of the `page` or, for a round, those that set it. `facts` hold
    only for the text or word list that the step uses, so they go when that is swapped.
    """

    kind: str
    title: str
    minutes: int
    says: str
    note: str
    facts: str
    page: str
    fields: Fields

    @property
    def is_round(self) -> bool:
        return self.kind in SETTABLE

    @property
    def address(self) -> str:
        return address_of(self.page, self.fields) if self.page else ""

    def field(self, name: str) -> str:
        return next(iter(self.fields.get(name, [])), "")

    def seed(self, number: int) -> int:
        """The seed of its round as the step with this number, so that paper and board agree."""
        return zlib.crc32(ascii((number, self.title, sorted(self.fields.items()))).encode())


@dataclass(frozen=True)
class Lesson:
    title: str
    aim: str = ""
    ages: str = ""
    steps: Sequence[Step] = ()

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    def step(self, number: int | None) -> Step | None:
        """The step with this number, counting from 1, or None if the lesson has no such step."""
        return self.steps[number - 1] if number and 0 < number <= len(self.steps) else None


def make_step(values: Mapping[str, Any], prefix: str = "") -> Step:
    """A step from a form or a file. A page comes as an `address`, and a round as its `fields`."""
    if (kind := str(values.get("kind"))) not in STEP_KINDS:
        raise InputError(f"Its kind must be one of: {', '.join(STEP_KINDS)}.")
    page, fields = "", values.get("fields", {}) if kind in SETTABLE else {}
    if len(str(fields)) > LONGEST_ADDRESS:
        raise InputError("The fields that set its round are too long.")
    fields = {name: [*map(str, v if isinstance(v, list) else [v])] for name, v in fields.items()}
    if kind in ("show", "explore"):
        page, fields = read_address(values.get("address", ""), prefix)
    says = _writing(values, "says")
    if kind == "say" and not says:
        raise InputError("Type the lines that the class will see.", "says")
    title = _one_line(values, "title") or (PAGES[page][0] if page else STEP_KINDS[kind])
    minutes = whole_number(str(values.get("minutes") or 0), "The minutes", 0, 120, "minutes")
    note, facts = _writing(values, "note"), _writing(values, "facts")
    return Step(kind, title, minutes, says, note, facts, page, fields)


def make_lesson(values: Mapping[str, Any], steps: Sequence[Step]) -> Lesson:
    if not (title := _one_line(values, "title")):
        raise InputError("Type a title for the lesson.", "title")
    if len(steps) > MOST_STEPS:
        raise InputError(f"A lesson can have {MOST_STEPS} steps. Put the rest in another.")
    return Lesson(title, _one_line(values, "aim"), _one_line(values, "ages"), steps)


@contextmanager
def about_step(number: int, title: str) -> Iterator[None]:
    """Add the step's number to the message of any `InputError` raised in this block."""
    try:
        yield
    except InputError as error:
        named = f", {quoted(title)}" if title else ""
        raise InputError(f"Step {number}{named}: {error}") from None


def _writing(values: Mapping[str, Any], name: str) -> str:
    longest, label = _WRITING[name]
    if len(text := str(values.get(name, "")).replace("\r\n", "\n").strip()) > longest:
        raise InputError(f"Shorten the {label} from {len(text):,} characters to {longest:,}.", name)
    return text


def _one_line(values: Mapping[str, Any], name: str) -> str:
    return " ".join(_writing(values, name).split())

"""A question answered in writing. Only the teacher sees the answers, and picks any to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from webapp.core.classroom.answers import Answer, Mark
from webapp.core.classroom.kinds.question import read_prompt
from webapp.core.classroom.task import Sent, Task
from webapp.core.errors import InputError


@dataclass(frozen=True)
class Writing:
    """An answer is not shown until the teacher picks it. Changing it takes it off the board."""

    text: str
    is_shown: bool = False


@dataclass(frozen=True)
class Written(Task[Writing]):
    """A question that students answer in their own words, and may answer again until it closes."""

    kind, title, place_in_menu, given_type = "written", "In your own words", 5, Writing
    set_by = ("question",)
    closing = "close"
    is_read_in_private = True
    longest: ClassVar[int] = 300

    question: str

    @classmethod
    def make(cls, sent: Sent) -> "Written":
        return cls(read_prompt(sent["question"]))

    @property
    def prompt(self) -> str:
        return self.question

    def read(self, sent: Sent) -> Answer[Writing]:
        if not (text := " ".join(sent["answer"].split())):
            raise InputError("Write your answer first.", "answer")
        if len(text) > self.longest:
            message = f"Your answer has {len(text):,} characters. Shorten it to {self.longest}."
            raise InputError(message, "answer")
        return Answer(Writing(text), final=False)

    def mark(self, answer: Answer[Writing]) -> Mark:
        return Mark(answer.given.text)

    def picked(self, given: Writing, is_shown: bool) -> Writing:
        return Writing(given.text, is_shown)

    @staticmethod
    def on_the_board(answers: Sequence[Answer[Writing]]) -> list[str]:
        """The picked answers, in an order that does not tell who wrote them."""
        return sorted({answer.given.text for answer in answers if answer.given.is_shown})


KIND = Written

"""A column of a report that a teacher kept with an earlier release. Only its marks survive."""

from dataclasses import dataclass

from webapp.core.classroom.answers import Answer, Mark
from webapp.core.classroom.task import Sent, Task
from webapp.core.errors import InputError


@dataclass(frozen=True)
class Recorded(Task[Mark]):
    kind, title, place_in_menu, given_type = "recorded", "From a kept report", 99, Mark

    question: str
    right: str
    was_marked: bool

    @classmethod
    def make(cls, sent: Sent) -> "Recorded":
        raise InputError("A kept report cannot be set as a round.")

    @property
    def prompt(self) -> str:
        return self.question

    @property
    def right_answer(self) -> str:
        return self.right

    @property
    def is_worth_a_point(self) -> bool:
        return self.was_marked

    def read(self, sent: Sent) -> Answer[Mark]:
        raise InputError("A kept report takes no more answers.")

    def mark(self, answer: Answer[Mark]) -> Mark:
        return answer.given


KIND = Recorded

"""What every kind of round can do. Nothing outside a kind's own module asks which kind it has."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self

from webapp.core.classroom.answers import Answer, Given, HandIn, Mark
from webapp.core.ladders.game.play import Game
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.rules import Rules
from webapp.core.language import Language
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Model
from webapp.core.words import Word


class Sent(Protocol):
    """The form that sets or answers a round, and the texts and word lists that it can reach."""

    seed: int

    def __getitem__(self, field: str) -> str: ...

    def is_on(self, field: str) -> bool: ...

    def word(self, field: str) -> str: ...

    def rules(self) -> Rules: ...

    def dictionary(self) -> tuple[str, Graph]:
        """The chosen dictionary's id, and its graph."""

    def model(self) -> tuple[str, Model]:
        """The chosen text's id, and its model at the chosen N."""

    def index(self, text: str, characters: bool) -> Index: ...

    def game(self, dictionary: str, start: Word, end: Word, rules: Rules) -> Game:
        """A game with no moves made, which the whole class shares."""

    def language(self, dictionary: str) -> Language: ...

    def finished_round(self) -> tuple[object, Sequence[Answer[Any]]]:
        """The task and the answers of the revealed round that the form names, or None and none."""


class Offer(NamedTuple):
    """A button that starts another round, and the fields that it posts."""

    label: str
    fields: Mapping[str, object]
    is_main: bool = True
    suits_a_lesson: bool = False


class Task(ABC, Generic[Given]):
    """What one round asks. `Given` is the type of its answers."""

    kind: ClassVar[str]
    title: ClassVar[str]
    place_in_menu: ClassVar[int]
    given_type: ClassVar[type]
    # The fields of the form that sets it, and those that mean this kind in an address with none.
    set_by: ClassVar[Sequence[str]] = ()
    implied_by: ClassVar[Sequence[str]] = ()
    # The tool that is closed to students until the reveal: "ladder" or "writer".
    given_away_by: ClassVar[str] = ""
    # What a lesson's Next does before it moves on, if anything.
    closing: ClassVar[str] = "reveal"
    is_guesswork: ClassVar[bool] = False
    is_shown_as_typed: ClassVar[bool] = False
    is_read_in_private: ClassVar[bool] = False
    outlasts_its_item: ClassVar[bool] = False

    @classmethod
    @abstractmethod
    def make(cls, sent: Sent) -> Self:
        """The task that a teacher's form sets, or an `InputError`."""

    @property
    @abstractmethod
    def prompt(self) -> str:
        """What is asked, on one line."""

    @abstractmethod
    def read(self, sent: Sent) -> Answer[Given]:
        """The answer that a student's form gives, or an `InputError`."""

    @abstractmethod
    def mark(self, answer: Answer[Given]) -> Mark: ...

    def marks(
        self, answers: Sequence[Answer[Given]], hand_ins: Sequence[HandIn]
    ) -> dict[int, Mark]:
        """The mark of each seat that has sent anything for this round."""
        return {answer.seat: self.mark(answer) for answer in answers}

    @property
    def right_answer(self) -> str:
        """The one right answer, if there is just one."""
        return ""

    @property
    def is_worth_a_point(self) -> bool:
        return bool(self.right_answer)

    @property
    def item(self) -> Mapping[str, str]:
        """The id of the text or the dictionary that it is played on, under that word."""
        return {}

    @property
    def page(self) -> str:
        """The address where students work on it, unless that is on the class's own page."""
        return ""

    @property
    def settings(self) -> Mapping[str, object]:
        """The fields that would set another round like it."""
        return {"kind": self.kind, **self.item}

    def offers(self, number: int, answers: Sequence[Answer[Given]]) -> list[Offer]:
        """The likeliest rounds to follow this one, which has this `number`."""
        return []

    def tally(self, answers: Sequence[Answer[Given]]) -> list[int]:
        """The numbers to keep at the reveal, for a running score on the board."""
        return []

    def continues(self, earlier: object) -> bool:
        """Whether students begin this round with what they had done in an `earlier` task."""
        return False

    def carried(self, given: Given) -> Given:
        """As much of an answer to such an earlier task as holds for this one."""
        return given

    def picked(self, given: Given, is_shown: bool) -> Given:
        """An answer once the teacher has put it on the board, or taken it off."""
        return given


AnyTask = Task[Any]

"""Ladder race: everyone climbs between the same two words."""

from collections.abc import Sequence
from copy import copy
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar

from webapp.core.classroom.answers import Answer
from webapp.core.errors import InputError, counted, quoted
from webapp.core.ladders.examples import example_pair
from webapp.core.ladders.game.play import Game
from webapp.core.ladders.game.puzzles import make_puzzles
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.screening import screened_at_same_length
from webapp.core.language import Language
from webapp.core.words import Word

LONGEST_PAR = 15
LADDERS_KEPT = 60
HIDDEN_WORD = "•••"


@dataclass(frozen=True)
class Race:
    """A race between two words.

    `count` is the number of shortest ladders, and `ladders` are the first few that have no crude
    word.
    """

    kind: ClassVar[str] = "race"
    title: ClassVar[str] = "Ladder race"

    dictionary: str
    rule_values: dict[str, Any]
    rules_in_words: str
    ladders: list[Ladder]
    count: int

    @property
    def start(self) -> Word:
        return self.ladders[0][0]

    @property
    def end(self) -> Word:
        return self.ladders[0][-1]

    @property
    def par(self) -> int:
        return len(self.ladders[0]) - 1

    @property
    def rules(self) -> Rules:
        return replace(Rules(**self.rule_values), avoid=frozenset(self.rule_values["avoid"]))

    @property
    def prompt(self) -> str:
        return f"{self.start} to {self.end}, par {self.par}"

    def describe(self, answer: Answer) -> tuple[str, str]:
        result = counted(steps(answer), "step") if answer.final else "not finished"
        return f"{self.start} {answer.shown}".strip(), result

    def score(self, answers: Sequence[Answer]) -> list[int]:
        return []

    def finishers(self, answers: Sequence[Answer]) -> list[tuple[str, int]]:
        """Each finisher's name and steps: the fewest steps first, and then the quickest."""
        finished = [(answer.student, steps(answer)) for answer in answers if answer.final]
        return sorted(finished, key=lambda finisher: finisher[1])


def make_race(graph: Graph, dictionary: str, start: str, end: str, rules: Rules) -> Race:
    """The race between two typed words, or an `InputError` if they do not suit the board."""
    game = Game(graph, start, end, (), rules)
    for word, field in ((game.start, "from"), (game.end, "to")):
        if graph.language.is_crude(word):
            raise InputError(f"{quoted(word)} is kept off the board. Choose another word.", field)
    if game.par > LONGEST_PAR:
        raise InputError(
            f"The shortest ladder has {game.par} steps, and the board has room for "
            f"{LONGEST_PAR}. Choose closer words.",
            "to",
        )
    screened = screened_at_same_length(game.shortest)
    first = screened.page(0, LADDERS_KEPT) if screened else []
    ladders = [ladder for ladder in first if not graph.language.is_crude(" ".join(ladder))]
    if not ladders:
        raise InputError(
            "Every shortest ladder of this pair has a word that is kept off the board. "
            "Choose another pair.",
            "to",
        )
    avoid = game.rules.avoid
    fit_to_show = frozenset(word for word in avoid if not graph.language.is_crude(word))
    return Race(
        dictionary,
        asdict(game.rules) | {"avoid": sorted(avoid)},
        replace(game.rules, avoid=fit_to_show).in_words(),
        ladders,
        game.shortest.count,
    )


def any_race(graph: Graph, dictionary: str, difficulty: str, rules: Rules, seed: int) -> Race:
    """A race on a random four-letter puzzle or, failing that, on the dictionary's example pair."""
    for attempt in range(5):
        try:
            (puzzle,) = make_puzzles(graph, 4, difficulty, seed + attempt, 1)
            return make_race(graph, dictionary, puzzle.start, puzzle.end, rules)
        except InputError as error:
            if error.field == "length":
                break
            if error.field in ("difficulty", "everyday"):
                raise
    return make_race(graph, dictionary, *example_pair(graph), rules)


def climb(unplayed: Game, language: Language, moves: Sequence[str]) -> Answer:
    """A student's moves as an answer, or an `InputError` for a move that is not allowed.

    They are played on a copy of the `unplayed` game, so that the class shares its one search.
    """
    game = copy(unplayed)
    game.ladder = [game.start]
    for word in moves:
        game.move(word)
    shown = [HIDDEN_WORD if language.is_crude(word) else word for word in game.moves]
    return Answer(" ".join(game.moves), " ".join(shown), game.won)


def steps(answer: Answer) -> int:
    return len(answer.text.split())

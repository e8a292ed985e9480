"""Ladder race: everyone climbs between the same two words."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass, fields, replace
from typing import Any

from webapp.core.classroom.answers import Answer, Mark
from webapp.core.classroom.routes import HIDDEN_WORD, RouteMap, draw_routes
from webapp.core.classroom.task import Offer, Sent, Task
from webapp.core.errors import InputError, counted, quoted
from webapp.core.ladders.examples import example_pair
from webapp.core.ladders.game.play import Game
from webapp.core.ladders.game.puzzles import make_puzzles
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.screening import screened_at_same_length
from webapp.core.words import Word

LONGEST_PAR = 15
LADDERS_KEPT = 60


@dataclass(frozen=True)
class Climb:
    """The words that a student has moved to. In `shown`, for the board, crude ones are hidden."""

    moves: list[Word]
    shown: list[Word]


Climbs = Sequence[Answer[Climb]]


@dataclass(frozen=True)
class Race(Task[Climb]):
    """A race between two words.

    `count` is the number of shortest ladders, and `ladders` are the first few that have no crude
    word.
    """

    kind, title, place_in_menu, given_type = "race", "Ladder race", 1, Climb
    implied_by = ("from", "to", "dictionary")
    set_by = (*implied_by, "difficulty", *(rule.name for rule in fields(Rules)))
    given_away_by = "ladder"

    dictionary: str
    rule_values: dict[str, Any]
    rules_in_words: str
    ladders: list[Ladder]
    count: int

    @classmethod
    def make(cls, sent: Sent) -> "Race":
        (dictionary, graph), start, end = sent.dictionary(), sent.word("from"), sent.word("to")
        if start.strip() or end.strip():
            return make_race(graph, dictionary, start, end, sent.rules())
        return any_race(graph, dictionary, sent["difficulty"] or "medium", sent.rules(), sent.seed)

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

    @property
    def is_worth_a_point(self) -> bool:
        return True

    @property
    def item(self) -> Mapping[str, str]:
        return {"dictionary": self.dictionary}

    def read(self, sent: Sent) -> Answer[Climb]:
        """The form carries the whole ladder, so sending it twice makes the move once."""
        game = copy(sent.game(self.dictionary, self.start, self.end, self.rules))
        game.ladder, moves = [game.start], sent["moves"].split()
        for word in moves[:-1] if sent.is_on("undo") else [*moves, sent.word("word")]:
            game.move(word)
        is_crude = sent.language(self.dictionary).is_crude
        shown = [HIDDEN_WORD if is_crude(word) else word for word in game.moves]
        return Answer(Climb(list(game.moves), shown), game.won)

    def mark(self, answer: Answer[Climb]) -> Mark:
        result = counted(len(answer.given.moves), "step") if answer.final else "not finished"
        return Mark(" ".join([self.start, *answer.given.shown]), result, answer.final)

    def offers(self, number: int, answers: Climbs) -> list[Offer]:
        like_this_one = {
            "difficulty": "easy" if self.par < 4 else "medium" if self.par < 6 else "hard",
            "add_remove": self.rules.add_remove,
            "everyday": self.rules.everyday,
            "avoid": ",".join(self.rules.avoid),
        }
        return [Offer("Another pair", {**self.settings, **like_this_one})]

    def finishers(self, answers: Climbs) -> list[tuple[str, int]]:
        """Each finisher's name and steps: the fewest steps first, and then the quickest."""
        finished = [(each.student, len(each.given.moves)) for each in answers if each.final]
        return sorted(finished, key=lambda finisher: finisher[1])

    def routes(self, answers: Climbs) -> RouteMap:
        return draw_routes(self.ladders, self.count, [answer.given.shown for answer in answers])


KIND = Race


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

"""One player's climb from one word to another."""

from collections.abc import Iterable
from dataclasses import dataclass

from webapp.core.errors import InputError, counted, quoted
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.lessons.polite import polite_shortest
from webapp.core.ladders.rules import CLASSIC, Rules
from webapp.core.ladders.search import find_ladders
from webapp.core.words import Word, letters

MOST_MOVES = 200
ANSWERS_SHOWN = 3


@dataclass(frozen=True)
class Hint:
    """`word` is None where the only best move is a crude word."""

    steps_left: int
    position: int
    word: Word | None
    kind: str = "changed"


class Game:
    """Par is the shortest ladder over every word that a move may use, so it cannot be beaten."""

    def __init__(
        self, graph: Graph, start: str, end: str, moves: Iterable[str] = (), rules: Rules = CLASSIC
    ) -> None:
        self._graph = graph
        self.shortest = find_ladders(graph, start, end, rules)
        self.rules = self.shortest.rules
        self.start, self.end = self.shortest.start, self.shortest.end
        if self.shortest.steps is None:
            raise InputError(
                f"No ladder joins {quoted(self.start)} to {quoted(self.end)}, so nobody could "
                "win. Try another pair.",
                "to",
            )
        self.par = self.shortest.steps
        self.ladder = [self.start]
        for word in moves:
            self.move(word)

    @property
    def moves(self) -> list[Word]:
        return self.ladder[1:]

    @property
    def won(self) -> bool:
        return self.ladder[-1] == self.end

    def move(self, typed: str) -> None:
        """Step to a word, or raise an `InputError` that says why not."""
        word = self._graph.spell(typed)
        if refusal := self._refusal(word):
            raise InputError(refusal, "word")
        self.ladder.append(word)

    def hint(self) -> Hint | None:
        """The best next move from where the player stands, even if it is a step back."""
        if self.won:
            return None
        found = find_ladders(self._graph, self.ladder[-1], self.end, self.rules)
        here, best, *rest = (polite_shortest(found) or found).ladder(0)
        change = change_between(here, best)
        assert change is not None
        word = None if rest and best in self._graph.language.crude else best
        return Hint(1 + len(rest), change.position, word, change.kind)

    def answers(self) -> list[Ladder]:
        """A few of the shortest ladders, to show after a win. Any with a crude word is left out."""
        polite = polite_shortest(self.shortest)
        return polite.page(0, ANSWERS_SHOWN) if polite else []

    def _refusal(self, word: Word) -> str | None:
        here = self.ladder[-1]
        if self.won:
            return "This ladder is finished. Start a new puzzle."
        if len(self.moves) >= MOST_MOVES:
            return f"A ladder can have {MOST_MOVES} moves at most. Undo some, or start again."
        if not word:
            return f"Type a word that is one letter away from {quoted(here)}."
        if word == here:
            return f"You are already on {quoted(here)}. Change one letter."
        if too_far := self._not_one_step(here, word):
            return too_far
        if word in (self.start, self.end):
            return None
        if word not in self._graph:
            return f"{quoted(word)} is not in the dictionary. Try another letter."
        if word in self.rules.avoid:
            return f"{quoted(word)} is a word to avoid in this puzzle. Try another."
        if self.rules.everyday and self._graph.is_rare(word):
            return f"{quoted(word)} is a rare word, and this puzzle takes only everyday ones."
        return None

    def _not_one_step(self, here: Word, word: Word) -> str | None:
        old, new = letters(here), letters(word)
        if len(new) != len(old) and not self.rules.add_remove:
            return f"{quoted(word)} has {counted(len(new), 'letter')}, and you need {len(old)}."
        if change_between(here, word):
            return None
        if len(new) != len(old):
            return f"{quoted(word)} is not {quoted(here)} with just one letter added or removed."
        changed = sum(a != b for a, b in zip(old, new, strict=True))
        return f"{quoted(word)} changes {changed} letters of {quoted(here)}. Change just one."

"""The ladder game: one student's moves from a start word to a goal."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from webapp.core.errors import InputError, counted, quoted
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.ladders.moves import moves_for
from webapp.core.ladders.rules import CLASSIC, Rules
from webapp.core.ladders.screening import screened_at_same_length
from webapp.core.ladders.search import ladders_between, search_from_both_ends
from webapp.core.words import Word, letters

MOST_MOVES = 200
ANSWERS_SHOWN = 3


@dataclass(frozen=True)
class Hint:
    """A best next move: the `position` to change, and the `word`, which is None if it is crude."""

    steps_left: int
    position: int
    word: Word | None
    kind: str = "changed"


class Game:
    """A game in progress, rebuilt by replaying its `moves`.

    `par` is the number of steps in a shortest ladder under the same rules, so it cannot be beaten.
    """

    def __init__(
        self, graph: Graph, start: str, end: str, moves: Iterable[str] = (), rules: Rules = CLASSIC
    ) -> None:
        self._graph = graph
        self._allowed = allowed = moves_for(graph, start, end, rules)
        self.rules = allowed.rules
        self.start, self.end = allowed.ends
        forward, backward = search_from_both_ends(self.start, self.end, allowed)
        if forward[-1].isdisjoint(backward[-1]):
            raise InputError(
                f"No ladder joins {quoted(self.start)} to {quoted(self.end)}, so nobody could "
                "win. Try another pair.",
                "to",
            )
        self.par = len(forward) + len(backward) - 2
        self.ladder = [self.start]
        for word in moves:
            self.move(word)

    @cached_property
    def shortest(self) -> Ladders:
        return ladders_between(self.start, self.end, self._allowed)

    @property
    def moves(self) -> list[Word]:
        return self.ladder[1:]

    @property
    def won(self) -> bool:
        return self.ladder[-1] == self.end

    def move(self, typed: str) -> None:
        """Step to a word, or raise an `InputError` that says why not."""
        word = self._graph.spell(typed)
        if word not in self._graph:
            # Of several ways to put the accents back, perhaps only one is a step from here.
            fits = [w for w in self._graph.with_accents(word) if not self._refusal(w)]
            word = fits[0] if len(fits) == 1 else word
        if refusal := self._refusal(word):
            raise InputError(refusal, "word")
        self.ladder.append(word)

    def hint(self) -> Hint | None:
        """The best next move from where the student stands, even if it is a step back."""
        if self.won:
            return None
        found = ladders_between(self.ladder[-1], self.end, self._allowed)
        here, best, *rest = (screened_at_same_length(found) or found).ladder(0)
        change = change_between(here, best)
        assert change is not None
        word = None if rest and best in self._graph.language.crude else best
        return Hint(1 + len(rest), change.position, word, change.kind)

    def answers(self) -> list[Ladder]:
        """A few of the shortest ladders, to show after a win. Any with a crude word is left out."""
        screened = screened_at_same_length(self.shortest)
        return screened.page(0, ANSWERS_SHOWN) if screened else []

    @property
    def next_lengths(self) -> range:
        """The numbers of letters that the next word may have."""
        length, leeway = len(letters(self.ladder[-1])), int(self.rules.add_remove)
        return range(length - leeway, length + leeway + 1)

    def matches(self, word: Word) -> tuple[bool, ...]:
        """For each letter of a word, whether the goal has the same letter in that place."""
        goal = letters(self.end)
        return tuple(at < len(goal) and goal[at] == each for at, each in enumerate(letters(word)))

    def score(self, hints: int) -> str:
        """The result in words, such as "5 steps, no hints"."""
        return (
            f"{counted(len(self.moves), 'step')}, {counted(hints, 'hint') if hints else 'no hints'}"
        )

    def without_spoilers(self) -> str:
        """The ladder as rows of squares, which show what matched the goal but not the words."""
        rows = map(self.matches, self.moves)
        return "\n".join("".join("🟩" if match else "⬜" for match in row) for row in rows)

    def _refusal(self, word: Word) -> str | None:
        """Why `word` cannot be the next move, or None if it can."""
        here = self.ladder[-1]
        if self.won:
            return "This ladder is finished. Start a new puzzle."
        if len(self.moves) >= MOST_MOVES:
            return f"A ladder can have {MOST_MOVES} moves at most. Undo some, or start again."
        if not word:
            return f"Type a word that is one letter away from {quoted(here)}."
        if word == here:
            return f"You are already on {quoted(here)}. Change one letter."
        if too_far := self._why_not_one_step(here, word):
            return too_far
        if word in (self.start, self.end):
            return None
        if word not in self._graph and self._graph.with_accents(word):
            return f"{quoted(word)} is not in the dictionary as it is. Check its accents."
        if word not in self._graph:
            return f"{quoted(word)} is not in the dictionary. Try another letter."
        if word in self.rules.avoid:
            return f"{quoted(word)} is a word to avoid in this puzzle. Try another."
        if self.rules.everyday and self._graph.is_rare(word):
            return f"{quoted(word)} is a rare word, and this puzzle takes only everyday ones."
        return None

    def _why_not_one_step(self, here: Word, word: Word) -> str | None:
        old, new = letters(here), letters(word)
        if len(new) != len(old) and not self.rules.add_remove:
            return f"{quoted(word)} has {counted(len(new), 'letter')}, and you need {len(old)}."
        if change_between(here, word):
            return None
        if len(new) != len(old):
            return f"{quoted(word)} is not {quoted(here)} with just one letter added or removed."
        changed = sum(a != b for a, b in zip(old, new, strict=True))
        return f"{quoted(word)} changes {changed} letters of {quoted(here)}. Change just one."

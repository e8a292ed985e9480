"""A whole search, written down once so that any step of it can be looked at.

Step 0 sets up. Then each word has a turn of two steps: it is taken from the frontier, and then it
is expanded or found to be the end word. Breadth-first search goes on to sweep back, a ring a step.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import find_ladders
from webapp.core.ladders.searches.algorithms import BFS, BOTH, DFS, Algorithm
from webapp.core.words import Word, letter_count


class Arrival(NamedTuple):
    """A word joins a frontier, in a turn counted from 1. Side 1 searches from the end word."""

    word: Word
    turn: int
    side: int = 0
    priority: tuple[int, ...] = ()


@dataclass
class Recording:
    """What a search did. A student's own search has no `algorithm`."""

    moves: Moves
    algorithm: Algorithm | None
    arrivals: list[Arrival]
    expanded: list[Word] = field(default_factory=list)
    ladder: Ladder = field(default_factory=list)
    shortest: Ladders | None = None  # for the sweep back

    @property
    def taken(self) -> list[Word]:
        """The word of each turn. A search from one end takes the end word, but never expands it."""
        return self.expanded + (self.ladder[-1:] if self.algorithm is not BOTH else [])

    @property
    def ending_step(self) -> int:
        """The step at which the search has its ladder, or gives up."""
        return len(self.taken) + len(self.expanded) + 1

    @property
    def last_step(self) -> int:
        return self.ending_step + (len(self.ladder) - 1 if self.shortest else 0)

    def ranks(self) -> list[int]:
        """A number for each arrival. Of the words that wait, the lowest would be taken first."""

        def urgency(at: int) -> tuple[int, int, Word]:
            word, turn, _, priority = self.arrivals[at]
            if priority:
                return sum(priority), priority[-1], word
            return -turn if self.algorithm is DFS else turn, 0, word

        order = sorted(range(len(self.arrivals)), key=urgency)
        return sorted(range(len(order)), key=order.__getitem__)

    def ways_to_the_end(self) -> dict[Word, int]:
        """For each word on a shortest ladder, the sum of the ways from the words it leads to."""
        if not self.shortest:
            return {}
        ways = {self.shortest.end: 1}
        for word, onward in reversed(self.shortest.onward.items()):
            ways[word] = sum(ways[following] for following in onward)
        return ways

    def swept_by(self, step: int) -> list[Word]:
        """The words that the sweep back has lit by this step, from the end word inwards."""
        if not self.shortest or step <= self.ending_step:
            return []
        layers = self.shortest.layers[::-1][: step - self.ending_step + 1]
        return [word for layer in layers for word in sorted(layer)]


def record(algorithm: Algorithm, moves: Moves) -> Recording:
    """Run a search to its end."""
    search = algorithm.begin(moves)
    arrivals = [
        Arrival(end, 0, number, side.frontier.priority(end))
        for number, (end, side) in enumerate(zip(moves.ends, search.sides, strict=False))
    ]
    side = search.turn
    for turn, added in enumerate(search.run(), 1):
        number = search.sides.index(side)
        arrivals += [Arrival(word, turn, number, side.frontier.priority(word)) for word in added]
        side = search.turn
    shortest = find_ladders(moves.graph, *moves.ends, moves.rules) if algorithm is BFS else None
    return Recording(moves, algorithm, arrivals, search.expanded, search.ladder or [], shortest)


def follow(asked: Sequence[Word], moves: Moves) -> Recording:
    """Somebody else's search, as far as the words whose neighbours it asked for can tell it."""
    start = moves.ends[0]
    words = set(moves.graph.by_length[letter_count(start)])
    expanded = [word for word in asked if word in words]
    arrivals = {start: Arrival(start, 0)}
    for turn, (word, neighbors) in enumerate(moves.each_with_neighbors(expanded), 1):
        arrivals.setdefault(word, Arrival(word, turn))
        for near in neighbors:
            arrivals.setdefault(near, Arrival(near, turn))
    return Recording(moves, None, list(arrivals.values()), expanded)


class Frame:
    """A recording just after one step. static/js/ripple_frame.js is its twin in the browser."""

    def __init__(self, recording: Recording, step: int) -> None:
        self.step = step = min(step, recording.last_step)
        self.has_ended = step >= recording.ending_step
        turns = min(step // 2, len(recording.expanded))
        taken = recording.taken[: (step + 1) // 2]
        self.expanded = recording.expanded[:turns]
        self.current = taken[-1] if taken and not self.has_ended else None
        self.reached: dict[Word, Arrival] = {}
        self.parents: dict[Word, Word] = {}
        ranks = {}
        for arrival, rank in zip(recording.arrivals, recording.ranks(), strict=True):
            if arrival.turn > turns:
                break
            self.reached[arrival.word], ranks[arrival.word] = arrival, rank
            if arrival.turn and taken[arrival.turn - 1] != arrival.word:
                self.parents[arrival.word] = taken[arrival.turn - 1]
        self.waiting = sorted(ranks.keys() - set(taken), key=ranks.__getitem__)
        fresh = recording.arrivals if self.current and step % 2 == 0 else []
        self.added = [arrival.word for arrival in fresh if arrival.turn == turns]
        self.ladder = recording.ladder if self.has_ended else self.way_to(self.current)
        self.swept = recording.swept_by(step)

    def way_to(self, word: Word | None) -> Ladder:
        """The partial ladder that leads to a word: its stack, in the assignment."""
        words = []
        while word:
            words.append(word)
            word = self.parents.get(word)
        return words[::-1]

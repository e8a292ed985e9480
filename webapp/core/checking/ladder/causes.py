"""Name the bug behind wrong ladders, by asking which bug would have printed just these."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from webapp.core.checking.findings import Cause
from webapp.core.checking.ladder.faults import is_step
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.words import Word

MOST_PAIRS_REPLAYED = 20
FAR = 10  # times the shortest ladder

# Each of these bugs keeps a search from taking some steps.
_CAN_STEP: dict[Cause, Callable[[Word, Word], bool]] = {
    Cause.FIRST_LETTER: lambda old, new: old[0] == new[0],
    Cause.LAST_LETTER: lambda old, new: old[-1] == new[-1],
    Cause.ALPHABET_END: lambda old, new: new.count("z") <= old.count("z"),
    Cause.ALPHABET_START: lambda old, new: new.count("a") <= old.count("a"),
}


@dataclass(frozen=True)
class Attempt:
    """The valid ladders given for a pair, from start to end. There may be none."""

    right: Ladders
    given: Sequence[Ladder]

    @property
    def steps(self) -> int | None:
        return min((len(ladder) - 1 for ladder in self.given), default=None)


class Diagnosis:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._steps_with = lru_cache(maxsize=10_000)(self._search_with)

    def lost_steps(self, attempts: Sequence[Attempt]) -> Cause | None:
        """The one bug, if any, under which a breadth-first search gives every answer seen."""
        wrong = [each for each in attempts if each.steps != each.right.steps]
        if len(attempts) < 2 or not wrong or not any(each.given for each in attempts):
            return None
        fits = {
            cause
            for cause in _CAN_STEP
            for direction in (1, -1)
            if all(_obeys(cause, each.given, direction) for each in attempts)
            and all(self._predicts(cause, each, direction) for each in wrong[:MOST_PAIRS_REPLAYED])
        }
        return fits.pop() if len(fits) == 1 else None

    def _predicts(self, cause: Cause, attempt: Attempt, direction: int) -> bool:
        start, end = (attempt.right.start, attempt.right.end)[::direction]
        return self._steps_with(cause, start, end) == attempt.steps

    def _search_with(self, cause: Cause, start: Word, end: Word) -> int | None:
        can_step = _CAN_STEP[cause]
        seen, layer, steps = {start}, {start}, 0
        while layer and end not in layer:
            reached = {
                new for old in layer for new in self._graph.neighbors(old) if can_step(old, new)
            }
            layer, steps = reached - seen, steps + 1
            seen |= layer
        return steps if layer else None


def why_long(attempt: Attempt) -> Cause | None:
    """Blame a depth-first search if the ladder is far too long, or passes by a closer word."""
    ladder = min(attempt.given, key=len)
    if len(ladder) > FAR * len(attempt.right.layers):
        return Cause.DEPTH_FIRST
    if attempt.right.steps == 1:  # a breadth-first search with a bug may miss this one too
        return None
    return Cause.DEPTH_FIRST if _passes_closer(ladder) and _passes_closer(ladder[::-1]) else None


def _passes_closer(ladder: Ladder) -> bool:
    """Whether a later word was one step away, and more like the end than the word taken."""
    likeness = [sum(map(str.__eq__, word, ladder[-1])) for word in ladder]
    return any(
        likeness[later] > likeness[at + 1] and is_step(word, ladder[later])
        for at, word in enumerate(ladder)
        for later in range(at + 2, len(ladder))
    )


def why_incomplete(attempts: Sequence[Attempt]) -> Cause | None:
    """A search that marks words too early reaches each word by one way only."""
    if all(len(each.given) <= 1 for each in attempts):
        return Cause.ONE_LADDER
    for direction in (1, -1):
        if all(_never_meet(ladder[::direction] for ladder in each.given) for each in attempts):
            return Cause.MARKED_EARLY
    return None


def _never_meet(ladders: Iterable[Ladder]) -> bool:
    ways_in = defaultdict(set)
    for ladder in ladders:
        for before, word in pairwise(ladder[:-1]):
            ways_in[word].add(before)
    return all(len(ways) == 1 for ways in ways_in.values())


def _obeys(cause: Cause, ladders: Sequence[Ladder], direction: int) -> bool:
    steps = (step for ladder in ladders for step in pairwise(ladder[::direction]))
    return all(_CAN_STEP[cause](*step) for step in steps)

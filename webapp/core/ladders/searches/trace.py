"""A search stopped at one step, to be looked at.

Step 0 sets up. Then each word has two steps: it is taken from the frontier, and then it is expanded
or found to be the end word. A waiting word is shown as the partial ladder that leads to it.
"""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal

from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import search_from_both_ends
from webapp.core.ladders.searches.algorithms import BFS, BOTH, DFS, Algorithm, AnySearch, Search
from webapp.core.words import Word

Action = Literal["begin", "take", "extend", "found", "stuck"]

LADDERS_SHOWN, WORDS_SHOWN = 6, 40


@dataclass(frozen=True)
class Waiting:
    """One frontier: its length, its next words, and the ladders and priorities of the first few."""

    length: int
    words: list[Word]
    ladders: list[Ladder]
    priorities: list[tuple[int, ...]]


@dataclass(frozen=True)
class Frame:
    """The state of the search just after one step. Long lists hold only a few."""

    action: Action
    taken: Ladder
    priority: tuple[int, ...]  # of the word taken
    added: list[Word]
    passed_over: list[Word]
    frontiers: list[Waiting]
    latest_used: list[Word]
    used_count: int
    came_from: dict[Word, Word | None]  # for the latest used words


@dataclass(frozen=True)
class Outcome:
    """What one way of searching found, and how many words it met on the way."""

    visited: int
    steps: int | None


class Trace:
    """The `frame` of a search at a step, or at its `last_step` if it ends sooner."""

    def __init__(self, moves: Moves, algorithm: Algorithm = BFS, step: int = 0) -> None:
        self.moves, self.algorithm = moves, algorithm
        self.start, self.end = moves.ends
        self._search = algorithm.begin(moves)
        run = self._search.run()
        self.frame = _frame_at(step, self._search, run)
        self.last_step = self._count_steps(run)
        self.step = min(step, self.last_step)

    def _count_steps(self, run: Iterator[list[Word]]) -> int:
        search = self._search
        parents, is_queue = search.turn.parents, self.algorithm is BFS
        for _ in run:
            if is_queue and self.end in parents:
                # A queue keeps its order, so we already know which step will take the end word.
                return 2 * list(parents).index(self.end) + 2
        takes_the_end = search.ladder and self.algorithm is not BOTH
        return 2 * len(search.expanded) + (2 if takes_the_end else 1)

    def next_depth(self) -> int:
        """The step at which breadth-first search first takes a longer ladder, or else the last."""
        search, height = self._search.turn, len(self.frame.taken) or 1
        taller = bisect_right(list(search.parents), height, key=lambda w: len(search.way_to(w)))
        return min(2 * taller + 1, self.last_step)

    def compare(self) -> dict[str, Outcome]:
        """The words that this finished breadth-first search visited, beside two other searches."""
        forward, backward = search_from_both_ends(self.start, self.end, self.moves)
        steps = len(self.frame.taken) - 1 if self.frame.taken else None
        deep = DFS.begin(self.moves)
        deque(deep.run(), maxlen=0)
        return {
            "breadth-first": Outcome(self.frame.used_count, steps),
            "two-ended": Outcome(len(set[Word]().union(*forward, *backward)), steps),
            "depth-first": Outcome(
                len(deep.expanded) + bool(deep.ladder),
                len(deep.ladder) - 1 if deep.ladder else None,
            ),
        }


def _frame_at(step: int, search: AnySearch, run: Iterator[list[Word]]) -> Frame:
    """Run a new search as far as this step, and return its state."""
    expansions, is_taking = divmod(step, 2)
    deque(islice(run, max(0, expansions - 1)), maxlen=0)
    side = search.turn
    added = next(run, None) if expansions else []
    if added is None or (is_taking and (search.ladder or not search.turn.frontier)):
        side = search.sides[0]
        return _frame("found" if search.ladder else "stuck", search, side, search.ladder or [], [])
    if is_taking:
        side = search.turn
        return _frame("take", search, side, side.way_to(side.frontier.peek(1)[0]), [])
    if expansions:
        return _frame("extend", search, side, side.way_to(side.expanded[-1]), added)
    return _frame("begin", search, side, [], [])


def _frame(
    action: Action, search: AnySearch, side: Search, taken: Ladder, added: list[Word]
) -> Frame:
    tried = side.frontier.moves.neighbors(taken[-1]) if action == "extend" else []
    others = [each.parents for each in search.sides if each is not side]
    newest_first = chain.from_iterable(reversed(p.items()) for p in (side.parents, *others))
    came_from = dict(list(islice(newest_first, 2 * WORDS_SHOWN))[::-1])
    return Frame(
        action,
        taken,
        side.frontier.priority(taken[-1]) if taken else (),
        added,
        sorted(set(tried) - set(added)),
        [_waiting(each, action == "take" and each is side) for each in search.sides],
        list(came_from)[-WORDS_SHOWN:],
        len(side.parents) + sum(len(parents.keys() - side.parents.keys()) for parents in others),
        came_from,
    )


def _waiting(side: Search, is_first_in_hand: bool) -> Waiting:
    words = side.frontier.peek(WORDS_SHOWN + is_first_in_hand)[is_first_in_hand:]
    first = words[:LADDERS_SHOWN]
    return Waiting(
        len(side.frontier) - is_first_in_hand,
        words,
        list(map(side.way_to, first)),
        list(map(side.frontier.priority, first)),
    )

"""Five searches. Four are one loop over different frontiers, and the fifth is two taking turns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from webapp.core.errors import InputError, quoted
from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.searches.frontiers import AStar, Frontier, Greedy, Queue, Stack
from webapp.core.words import Word


class Search:
    """A search from one end word towards the other, in the order that its frontier gives."""

    def __init__(self, frontier: Frontier, start: Word, goal: Word) -> None:
        self.frontier, self.goal = frontier, goal
        self.parents: dict[Word, Word | None] = {start: None}  # every word reached, in order
        self.expanded: list[Word] = []
        self.ladder: Ladder | None = None
        frontier.add([start], None)

    def run(self) -> Iterator[list[Word]]:
        """Search, pausing after each word is expanded to give the neighbours that were added."""
        frontier, parents = self.frontier, self.parents
        for word, neighbors in frontier.take_each():
            if word == self.goal:
                self.ladder = self.way_to(word)
                return
            self.expanded.append(word)
            if added := frontier.wanted(word, neighbors, parents):
                frontier.add(added, word)
                for near in added:
                    parents[near] = word
            yield added

    def way_to(self, word: Word) -> Ladder:
        """The partial ladder from the start to a word that has been reached."""
        words = [word]
        while parent := self.parents[words[-1]]:
            words.append(parent)
        return words[::-1]

    @property
    def sides(self) -> "tuple[Search, ...]":
        return (self,)

    @property
    def turn(self) -> "Search":
        return self


class FromBothEnds:
    """Two breadth-first searches, which stop when one reaches a word that the other has reached.

    A turn is a whole layer. If they took turns word by word, the first meeting might not be on a
    shortest ladder.
    """

    def __init__(self, moves: Moves) -> None:
        start, end = moves.ends
        self.sides = Search(Queue(moves), start, end), Search(Queue(moves), end, start)
        self.turn = self.sides[0]  # the side that takes the next word
        self.expanded: list[Word] = []
        self.ladder: Ladder | None = None

    def run(self) -> Iterator[list[Word]]:
        forward, backward = self.sides
        runs, left_in_layer = {side: side.run() for side in self.sides}, 1
        while left_in_layer and not self.ladder:
            added = next(runs[self.turn])
            self.expanded.append(self.turn.expanded[-1])
            if met := [w for w in added if w in forward.parents and w in backward.parents]:
                self.ladder = forward.way_to(met[0]) + backward.way_to(met[0])[-2::-1]
            if not (left_in_layer := left_in_layer - 1):
                self.turn = min(self.sides, key=lambda side: len(side.frontier))
                left_in_layer = len(self.turn.frontier)
            yield added


AnySearch = Search | FromBothEnds


@dataclass(frozen=True)
class Algorithm:
    """A search: `key` names it in addresses and files, and `begin` sets it up for a pair."""

    key: str
    name: str
    is_optimal: bool
    begin: Callable[[Moves], AnySearch]


def _over(frontier: type[Frontier]) -> Callable[[Moves], Search]:
    return lambda moves: Search(frontier(moves), *moves.ends)


BFS = Algorithm("bfs", "Breadth-first", True, _over(Queue))
BOTH = Algorithm("both", "From both ends", True, FromBothEnds)
DFS = Algorithm("dfs", "Depth-first", False, _over(Stack))
GREEDY = Algorithm("greedy", "Greedy", False, _over(Greedy))
ASTAR = Algorithm("astar", "A*", True, _over(AStar))
ALGORITHMS = {each.key: each for each in (BFS, BOTH, DFS, GREEDY, ASTAR)}


def read_algorithm(typed: str, field: str = "algorithm") -> Algorithm:
    """The search with this key, or breadth-first search if none is named."""
    if algorithm := ALGORITHMS.get(typed.strip().lower() or BFS.key):
        return algorithm
    raise InputError(f"There is no search called {quoted(typed)}.", field, list(ALGORITHMS))

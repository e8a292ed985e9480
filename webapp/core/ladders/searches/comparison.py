"""Run all five searches on the same pairs, and count their work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from webapp.core.csv_files import csv_file
from webapp.core.errors import InputError, quoted
from webapp.core.ladders.budget import BudgetedGraph, SearchTooLarge
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.moves import Moves, moves_for
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.searches.algorithms import (
    ALGORITHMS,
    ASTAR,
    BFS,
    BOTH,
    DFS,
    GREEDY,
    Algorithm,
)
from webapp.core.words import Word

# What one search leaves of the budget goes to the next, so the thrifty ones run first.
THRIFTIEST_FIRST = (GREEDY, ASTAR, BOTH, BFS, DFS)

Row = dict[str, str | int | None]


@dataclass(frozen=True)
class Effort:
    """What one search did for one pair. If it `ran_out` of budget, this is how far it got."""

    algorithm: Algorithm
    ladder: Ladder | None
    expanded: list[Word]
    largest_frontier: int
    ran_out: bool

    @property
    def steps(self) -> int | None:
        return len(self.ladder) - 1 if self.ladder else None

    @property
    def outcome(self) -> str:
        return "ran out" if self.ran_out else "found" if self.ladder else "no ladder"


@dataclass(frozen=True)
class Comparison:
    """The five searches for one pair."""

    start: Word
    end: Word
    efforts: list[Effort]

    @property
    def shortest(self) -> int | None:
        """The steps in a shortest ladder, if a search that always finds the shortest finished."""
        return next((e.steps for e in self.efforts if e.algorithm.is_optimal and e.ladder), None)


def measure(algorithm: Algorithm, moves: Moves) -> Effort:
    """Run one search to its end, or until the graph's budget is spent."""
    search = algorithm.begin(moves)
    frontiers = [side.frontier for side in search.sides]
    largest, ran_out = len(frontiers), False
    try:
        for added in search.run():
            if len(added) > 1:  # one word was taken, so with fewer the frontier has not grown
                largest = max(largest, sum(map(len, frontiers)))
    except SearchTooLarge:
        ran_out = True
    return Effort(algorithm, search.ladder, search.expanded, largest, ran_out)


def compare(graph: BudgetedGraph, pairs: Sequence[Moves]) -> list[Comparison]:
    """Every search on every pair. Each kind has a share of the budget, so none starves another."""
    efforts = {}
    for done, algorithm in enumerate(THRIFTIEST_FIRST):
        with graph.share(1 / (len(THRIFTIEST_FIRST) - done)):
            efforts[algorithm.key] = [measure(algorithm, moves) for moves in pairs]
    return [
        Comparison(*moves.ends, [efforts[key][at] for key in ALGORITHMS])
        for at, moves in enumerate(pairs)
    ]


def moves_for_each(graph: Graph, pairs: Sequence[tuple[str, str]], rules: Rules) -> list[Moves]:
    """The moves for each pair, or an `InputError` that names the first pair at fault."""
    if not pairs:
        raise InputError("There are no pairs. Give two words a line, as in: cat dog", "pairs")
    checked = []
    for number, pair in enumerate(pairs, 1):
        try:
            checked.append(moves_for(graph, *pair, rules))
        except InputError as error:
            if error.field == "everyday":
                raise
            raise InputError(f"Pair {number}, {quoted(' '.join(pair))}: {error}", "pairs") from None
    return checked


def rows(
    comparisons: Sequence[Comparison], dictionary: str, rules: Rules, seed: int | None
) -> Iterator[Row]:
    """A row for each pair and search, with the settings that would repeat it."""
    for pair in comparisons:
        for effort in pair.efforts:
            yield {
                "from": pair.start,
                "to": pair.end,
                "algorithm": effort.algorithm.key,
                "steps": effort.steps,
                "expanded": len(effort.expanded),
                "largest_frontier": effort.largest_frontier,
                "shortest": pair.shortest,
                "outcome": effort.outcome,
                "dictionary": dictionary,
                "rules": rules.in_words() or "classic",
                "seed": seed,
            }


def as_csv(table: Sequence[Row]) -> bytes:
    return csv_file([table[0], *(row.values() for row in table)])

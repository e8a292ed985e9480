"""How far apart words are: the farthest from one word, the hardest pairs, and the usual pair.

A word's reach (its eccentricity) is the distance to the farthest word that a ladder joins it to.
The hardest pairs join words of the greatest reach. Few words need a search of their own to find
them, because a word that is d steps from one of reach r has a reach of at most r + d, and of at
least d and r - d. This is the method of Takes and Kosters.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, islice

import numpy as np
from numpy.typing import NDArray

from webapp.core.dice import Dice
from webapp.core.ladders.fast.links import Numbers
from webapp.core.ladders.fast.many_searches import AT_ONCE, UNREACHED, ManySearches
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import layers_from
from webapp.core.ladders.survey import islands_of, links_of
from webapp.core.words import Pair, Word

MOST_MEASURED_EXACTLY = 2_000
SAMPLE_SIZE, SAMPLE_SEED = 256, 1


@dataclass(frozen=True)
class Farthest:
    """The `words` that are `steps` from `start`, the farthest of the `reachable` others."""

    start: Word
    steps: int
    words: list[Word]
    reachable: int

    @property
    def pairs(self) -> list[Pair]:
        return [(self.start, end) for end in self.words]


@dataclass(frozen=True)
class Hardest:
    """The `count` pairs whose shortest ladder is the longest. `pairs` may be only the first."""

    steps: int
    count: int
    pairs: list[Pair]


@dataclass(frozen=True)
class Usual:
    """The `shares` of joined pairs at each number of steps. With no `sample`, they are exact."""

    shares: dict[int, float]
    median: int
    sample: int | None
    seed: int | None

    @property
    def mean(self) -> float:
        return sum(steps * share for steps, share in self.shares.items())


def farthest_from(graph: Graph, word: Word) -> Farthest:
    """The last layer of a breadth-first search from a dictionary word."""
    _, *layers = layers_from(word, Moves(graph, (word, word)))
    return Farthest(word, len(layers), sorted(layers[-1]) if layers else [], sum(map(len, layers)))


def hardest_pairs(graph: Graph, length: int, most_listed: int | None = None) -> Hardest:
    """The pairs of this length that are farthest apart, exactly, in alphabetical order."""
    if not (links := links_of(graph, length)):
        return Hardest(0, 0, [])
    searches = ManySearches(links, graph.spend)
    island_of = {word: at for at, island in enumerate(islands_of(links)) for word in island}
    reach, partners = _greatest_reaches(searches, np.array([island_of[word] for word in links]))
    steps = int(reach.max())
    ends = np.flatnonzero(reach == steps)
    pairs = list(islice(_pairs_apart(searches, ends, steps), most_listed))
    return Hardest(steps, int(partners[ends].sum()) // 2, pairs)


def usual_distance(graph: Graph, length: int) -> Usual | None:
    """How far apart the pairs are that a ladder joins, or None if there are none.

    A long list is measured from a seeded sample of its words to every word that they reach.
    """
    if not (links := links_of(graph, length)):
        return None
    searches = ManySearches(links, graph.spend)
    is_exact = len(links) <= MOST_MEASURED_EXACTLY
    sample, seed = (None, None) if is_exact else (SAMPLE_SIZE, SAMPLE_SEED)
    starts = np.array(list(islice(Dice(SAMPLE_SEED).deal(range(len(links))), sample)))
    tally = Counter[int]()
    for batch in _batches(starts):
        distances = searches.distances_from(batch).T
        tally.update(dict(enumerate(np.bincount(distances[distances > 0]).tolist())))
    pairs, total = {steps: tally[steps] for steps in range(1, max(tally) + 1)}, tally.total()
    running = enumerate(accumulate(pairs.values()), 1)
    median = next(steps for steps, within in running if 2 * within >= total)
    return Usual({steps: count / total for steps, count in pairs.items()}, median, sample, seed)


def _greatest_reaches(searches: ManySearches, island: Numbers) -> tuple[Numbers, Numbers]:
    """Each word's reach and how many words are that far, or 0 where it cannot be the greatest."""
    reach, partners = np.zeros_like(island), np.zeros_like(island)
    at_least, at_most = np.zeros_like(island), np.bincount(island)[island] - 1
    while (in_doubt := (reach == 0) & (at_most >= reach.max())).any():
        # A remote word may raise the record, and a central one lowers many words' bounds.
        # Bounds far above the record count alike, so that one batch visits many islands.
        remote = _lowest(-np.minimum(at_most, 2 * reach.max()), in_doubt)
        central = _lowest(at_least, (reach == 0) & np.isin(island, island[remote]))
        starts = np.union1d(remote, central)
        distances = searches.distances_from(starts)
        own, is_reached = distances.max(axis=1, keepdims=True), distances != UNREACHED
        reach[starts], partners[starts] = own[:, 0], (distances == own).sum(axis=1)
        above = np.where(is_reached, own + distances, len(reach))
        below = np.where(is_reached, np.maximum(distances, own - distances), 0)
        at_most = np.minimum(at_most, above.min(axis=0))
        at_least = np.maximum(at_least, below.max(axis=0))
    return reach, partners


def _lowest(values: Numbers, among: NDArray[np.bool_]) -> Numbers:
    """The numbers of the words with the lowest values: enough for half a batch of searches."""
    numbers = np.flatnonzero(among)
    return numbers[np.argsort(values[numbers], kind="stable")[: AT_ONCE // 2]]


def _pairs_apart(searches: ManySearches, starts: Numbers, steps: int) -> Iterator[Pair]:
    for batch in _batches(starts):
        for start, distances in zip(batch, searches.distances_from(batch), strict=True):
            for end in np.flatnonzero(distances == steps):
                if start < end:
                    yield searches.words[start], searches.words[end]


def _batches(starts: Numbers) -> Iterator[Numbers]:
    return (starts[at : at + AT_ONCE] for at in range(0, len(starts), AT_ONCE))

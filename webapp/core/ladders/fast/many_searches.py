"""Run 64 breadth-first searches at once, one in each bit of a number that every word holds."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from webapp.core.ladders.fast.links import Numbers
from webapp.core.words import Word

AT_ONCE = 64
UNREACHED = -1
# A budget counts the words that Python looks at. For the cost of one, NumPy follows many links.
SPEED_UP = 64
COST_OF_A_ROUND, COST_OF_A_ROW = 300, 12

Distances = NDArray[np.int32]


class ManySearches:
    """Searches among words that each have a neighbour. A word's number is its place in `words`.

    `spend` is told of work before it is done, and may refuse it by raising.
    """

    def __init__(self, links: Mapping[Word, Sequence[Word]], spend: Callable[[int], None]) -> None:
        self.words = list(links)
        number = {word: at for at, word in enumerate(self.words)}
        degrees = np.fromiter(map(len, links.values()), np.int64)
        self._first_link = np.cumsum(degrees) - degrees
        self._targets = np.fromiter(map(number.get, chain(*links.values())), np.int64)
        self._spend = spend

    def distances_from(self, starts: Numbers) -> Distances:
        """The steps to every word, or `UNREACHED`, in a row for each of up to 64 starts."""
        self._spend(COST_OF_A_ROW * len(self.words))
        table = np.full((len(self.words), AT_ONCE), UNREACHED, np.int32)
        frontier = np.zeros(len(self.words), "<u8")
        frontier[starts] = np.uint64(1) << np.arange(len(starts), dtype=np.uint64)
        unseen, steps = ~frontier, 0
        while len(reached := np.flatnonzero(frontier)):
            self._spend(COST_OF_A_ROUND + len(self._targets) // SPEED_UP)
            bits = np.unpackbits(frontier[reached].view(np.uint8), bitorder="little")
            table[reached] += bits.reshape(-1, AT_ONCE) * np.int32(steps - UNREACHED)
            frontier = np.bitwise_or.reduceat(frontier[self._targets], self._first_link) & unseen
            unseen ^= frontier
            steps += 1
        return table.T[: len(starts)]

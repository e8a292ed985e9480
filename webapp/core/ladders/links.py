"""Find every pair of words one letter apart, without comparing every pair.

Blank out one position of every word. Words that now read the same (c_t: cat, cot, cut) form a
family, and each is a neighbour of all the others. Sorting brings each family together.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webapp.core.words import Word, has_joined_letters, letters

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Families:
    """Words by number, family after family, and how many each family has."""

    members: Numbers
    sizes: Numbers

    @property
    def link_count(self) -> int:
        return int((self.sizes * (self.sizes - 1)).sum()) // 2


def find_families(words: Sequence[Word]) -> Families:
    """Every family of two or more among words of one length."""
    matrix = _letter_matrix(words)
    dice = random.Random(0)
    weights = np.array([dice.getrandbits(64) | 1 for _ in matrix[0]], dtype=np.uint64)
    whole_word_keys = np.einsum("ij,j->i", matrix, weights)
    found = [
        _families_at(position, matrix, whole_word_keys - matrix[:, position] * weight)
        for position, weight in enumerate(weights)
    ]
    return Families(
        np.concatenate([families.members for families in found]),
        np.concatenate([families.sizes for families in found]),
    )


def neighbor_lists(words: Sequence[Word], families: Families) -> dict[Word, tuple[Word, ...]]:
    """The neighbours of each word that has any, in the order of `words`."""
    sources, targets = _pairs(families)
    sources, targets = np.divmod(np.sort(sources * len(words) + targets), len(words))
    word_array = np.array(words, dtype=object)
    neighbors = tuple(word_array[targets].tolist())
    starts = np.flatnonzero(np.diff(sources, prepend=-1))
    bounds = [*starts.tolist(), len(neighbors)]
    lists = map(neighbors.__getitem__, map(slice, bounds, bounds[1:]))
    return dict(zip(word_array[sources[starts]].tolist(), lists, strict=True))


def _letter_matrix(words: Sequence[Word]) -> NDArray[np.uint32]:
    """A row for each word and a number for each letter."""
    text = "".join(words)
    if has_joined_letters(text):
        numbers: dict[str, int] = {}
        rows = [[numbers.setdefault(each, len(numbers)) for each in letters(w)] for w in words]
        return np.array(rows, dtype=np.uint32)
    code_points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    return code_points.reshape(len(words), -1)


def _families_at(position: int, matrix: NDArray[np.uint32], keys: NDArray[np.uint64]) -> Families:
    """The families for one blanked position, given a hash of each word's other letters."""
    order = np.argsort(keys)
    sorted_keys = keys[order]
    joins_next = sorted_keys[1:] == sorted_keys[:-1]
    differences = matrix[order[:-1][joins_next]] != matrix[order[1:][joins_next]]
    differences[:, position] = False
    if differences.any():
        # Two hashes met by chance, so sort by the letters themselves: slower, but certain.
        others = np.delete(matrix, position, axis=1)
        order = np.lexsort(others.T)
        joins_next = (others[order[1:]] == others[order[:-1]]).all(axis=1)
    joined = np.concatenate([[False], joins_next, [False]])
    changes = np.flatnonzero(joined[1:] != joined[:-1])
    return Families(order[joined[1:] | joined[:-1]], changes[1::2] - changes[::2] + 1)


def _pairs(families: Families) -> tuple[Numbers, Numbers]:
    """Each member beside each other member of its family, both ways round."""
    members, sizes = families.members, families.sizes
    family_size = np.repeat(sizes, sizes)
    family_start = np.repeat(np.cumsum(sizes) - sizes, sizes)
    first_pair = np.cumsum(family_size) - family_size
    sources = np.repeat(members, family_size)
    targets = members[np.arange(len(sources)) + np.repeat(family_start - first_pair, family_size)]
    distinct = sources != targets
    return sources[distinct], targets[distinct]

"""Find every pair of words one letter apart, without comparing every pair.

Blank out one position of every word. Words that now read the same (c_t: cat, cot, cut) form a
family, and each is a neighbour of all the others. Sorting brings each family together.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webapp.core.words import Word, has_joined_letters, letters

Numbers = NDArray[np.int64]


@dataclass(frozen=True)
class Families:
    """Word numbers listed family after family in `members`, and each family's size in `sizes`."""

    members: Numbers
    sizes: Numbers

    @property
    def link_count(self) -> int:
        return int((self.sizes * (self.sizes - 1)).sum()) // 2


def find_families(words: Sequence[Word]) -> Families:
    """Every family of two or more among words of one length."""
    matrix = _letter_matrix(words, {})
    weights = _hash_weights(len(matrix[0]))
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
    sources, targets = _directed_links(families)
    sources, targets = np.divmod(np.sort(sources * len(words) + targets), len(words))
    word_array = np.array(words, dtype=object)
    neighbors = tuple(word_array[targets].tolist())
    starts = np.flatnonzero(np.diff(sources, prepend=-1))
    bounds = [*starts.tolist(), len(neighbors)]
    lists = map(neighbors.__getitem__, map(slice, bounds, bounds[1:]))
    return dict(zip(word_array[sources[starts]].tolist(), lists, strict=True))


def candidate_removals(
    longer: Sequence[Word], shorter: Sequence[Word]
) -> Iterator[tuple[Word, Word]]:
    """Each longer word with one letter removed, if the result may be one of `shorter`.

    A table of hashes rules out nearly all other removals, so that few strings are made. It lets
    some false pairs through, so the caller must check each.
    """
    joined: dict[str, int] = {}
    long_matrix, short_matrix = _letter_matrix(longer, joined), _letter_matrix(shorter, joined)
    weights = _hash_weights(len(short_matrix[0]))
    bits = len(shorter).bit_length() + 6
    shift = np.uint64(64 - bits)
    is_taken = np.zeros(2**bits, dtype=np.bool_)
    is_taken[np.einsum("ij,j->i", short_matrix, weights) >> shift] = True
    for at in range(len(long_matrix[0])):
        keys = np.einsum("ij,j->i", np.delete(long_matrix, at, axis=1), weights)
        for number in np.flatnonzero(is_taken[keys >> shift]).tolist():
            yield longer[number], without_letter(longer[number], at)


def without_letter(word: Word, at: int) -> Word:
    spelling = letters(word)
    if isinstance(spelling, str):
        return word[:at] + word[at + 1 :]
    return "".join([*spelling[:at], *spelling[at + 1 :]])


def _hash_weights(length: int) -> NDArray[np.uint64]:
    """A fixed random weight for each position. A word's hash sums letter times weight."""
    dice = random.Random(0)
    return np.array([dice.getrandbits(64) | 1 for _ in range(length)], dtype=np.uint64)


def _letter_matrix(words: Sequence[Word], joined: dict[str, int]) -> NDArray[np.uint32]:
    """A matrix with a row for each word and a code point for each letter.

    A letter of several code points gets a number beyond Unicode's, which is kept in `joined`.
    """

    def number(letter: str) -> int:
        if len(letter) == 1:
            return ord(letter)
        return joined.setdefault(letter, sys.maxunicode + 1 + len(joined))

    text = "".join(words)
    if has_joined_letters(text):
        return np.array([list(map(number, letters(word))) for word in words], dtype=np.uint32)
    code_points = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    return code_points.reshape(len(words), -1)


def _families_at(position: int, matrix: NDArray[np.uint32], keys: NDArray[np.uint64]) -> Families:
    """The families for one blanked position, given a hash of each word's other letters."""
    # np.sort is far quicker than np.argsort, so each key carries its word's number in its low bits.
    bits = np.uint64(len(keys).bit_length())
    packed = np.sort(keys >> bits << bits | np.arange(len(keys), dtype=np.uint64))
    sorted_keys = packed >> bits
    order = (packed ^ sorted_keys << bits).view(np.int64)
    joins_next = sorted_keys[1:] == sorted_keys[:-1]
    firsts, seconds = order[:-1][joins_next], order[1:][joins_next]
    differences = matrix.take(firsts, axis=0) != matrix.take(seconds, axis=0)
    differences[:, position] = False
    if differences.any():
        # Two hashes collided, so sort by the letters themselves: slower, but certain.
        others = np.delete(matrix, position, axis=1)
        order = np.lexsort(others.T)
        joins_next = (others[order[1:]] == others[order[:-1]]).all(axis=1)
    joined = np.concatenate([[False], joins_next, [False]])
    changes = np.flatnonzero(joined[1:] != joined[:-1])
    return Families(order[joined[1:] | joined[:-1]], changes[1::2] - changes[::2] + 1)


def _directed_links(families: Families) -> tuple[Numbers, Numbers]:
    """The sources and targets of all links: every ordered pair of words within a family."""
    members, sizes = families.members, families.sizes
    family_size = np.repeat(sizes, sizes)
    family_start = np.repeat(np.cumsum(sizes) - sizes, sizes)
    first_pair = np.cumsum(family_size) - family_size
    sources = np.repeat(members, family_size)
    targets = members[np.arange(len(sources)) + np.repeat(family_start - first_pair, family_size)]
    distinct = sources != targets
    return sources[distinct], targets[distinct]

"""The suffix array of a ring: every starting place in the text, sorted by what follows it.

Places that begin with the same words end up in neighbouring rows, whatever the number of words.
Sorting is by doubling: once every place has a rank for its first h tokens, the pair (rank here,
rank h further on) ranks its first 2h.
"""

import numpy as np
from numpy.typing import NDArray

from webapp.core.ngrams.tokens import Numbers

# Rows are sorted by this many tokens, which is more than the largest N, and then by place.
DEPTH = 64

Flags = NDArray[np.bool_]
Depths = NDArray[np.uint8]


def close_the_ring(numbers: Numbers) -> Numbers:
    """The text followed by its own beginning, so that a look past the end needs no special case."""
    return np.concatenate([numbers, np.resize(numbers[:DEPTH], DEPTH)])


def sort_places(ring: Numbers) -> tuple[Numbers, Depths]:
    """The places in sorted order, and how many tokens each row shares with the row above."""
    size = len(ring) - DEPTH
    keys, depth = _pack_first_tokens(ring)
    places = np.argsort(keys).astype(np.int32)
    opens_group = np.append(_differs_from_previous(keys[places]), True)
    del keys
    shared = np.where(opens_group[:-1], np.uint8(0), np.uint8(DEPTH))
    rank = np.empty(size, dtype=np.int32)
    rows = np.arange(size, dtype=np.int32)

    while True:
        # A place's rank is the first row of its group. Only rows still tied need more sorting.
        rank[places[rows]] = np.maximum.accumulate(np.where(opens_group[rows], rows, 0))
        rows = rows[~(opens_group[rows] & opens_group[1:][rows])]
        if depth >= DEPTH:
            break
        tied = places[rows]
        keys = _pair(rank[tied], rank.take(tied + depth, mode="wrap"))
        order = np.argsort(keys)
        places[rows] = tied[order]
        split_off = rows[_differs_from_previous(keys[order]) & ~opens_group[rows]]
        del keys, order, tied
        if not len(split_off):
            break  # If looking twice as far separates nothing, no distance ever will.
        opens_group[split_off] = True
        shared[split_off] = depth
        depth *= 2

    # NumPy leaves ties in an order that varies with the processor, and results must not.
    places[rows] = np.sort(_pair(rank[places[rows]], places[rows])) & 0xFFFF_FFFF
    _finish_counting(shared, ring, places)
    return places, shared


def _pack_first_tokens(ring: Numbers) -> tuple[NDArray[np.uint64], int]:
    """As many tokens as fit in one integer, which saves the first rounds of doubling."""
    size = len(ring) - DEPTH
    bits = int(ring.max()).bit_length()
    depth = next(tokens for tokens in (8, 4, 2) if tokens * bits <= 64)
    keys = np.zeros(size, dtype=np.uint64)
    for offset in range(depth):
        keys <<= np.uint64(bits)
        keys |= ring[offset : offset + size].view(np.uint32)
    return keys, depth


def _pair(first: Numbers, second: Numbers) -> NDArray[np.uint64]:
    keys = first.astype(np.uint64)
    keys <<= np.uint64(32)
    keys |= second.view(np.uint32)
    return keys


def _differs_from_previous(keys: NDArray[np.uint64]) -> Flags:
    differs = np.ones(len(keys), dtype=np.bool_)
    differs[1:] = keys[1:] != keys[:-1]
    return differs


def _finish_counting(shared: Depths, ring: Numbers, places: Numbers) -> None:
    """`shared` holds what sorting proved; compare on from there, all rows in step."""
    rows = np.flatnonzero(shared[1:] < DEPTH) + 1
    above, here = places[rows - 1] + shared[rows], places[rows] + shared[rows]
    while len(rows):
        same = np.flatnonzero(ring.take(above) == ring.take(here))
        rows, above, here = rows[same], above[same] + 1, here[same] + 1
        shared[rows] += 1

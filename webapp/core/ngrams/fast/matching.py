"""Find every place of a phrase in a text, in time that grows only as the two do."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

WORDS_SIFTED = 16


def places_of(phrase: Sequence[int], text: NDArray[np.int32]) -> NDArray[np.intp]:
    """Where the phrase starts in the text, overlaps included. Both are words' numbers.

    >>> places_of([7, 7], np.array([7, 7, 7, 1, 7, 7])).tolist()
    [0, 1, 4]
    """
    if not 0 < len(phrase) <= len(text):
        return np.zeros(0, dtype=np.intp)
    starts = np.flatnonzero(text[: len(text) - len(phrase) + 1] == phrase[0])
    for offset, word in enumerate(phrase[1:], 1):
        # Each word sifts out most places, unless the text repeats itself.
        if offset >= WORDS_SIFTED and len(starts) * len(phrase) > len(text):
            return np.fromiter(_knuth_morris_pratt(phrase, text), np.intp)
        starts = starts[text[starts + offset] == word]
    return starts


def _knuth_morris_pratt(phrase: Sequence[int], text: NDArray[np.int32]) -> Iterator[int]:
    """The same places, from one reading of the text that never goes back."""
    # After a mismatch with k words matched, the last fallback[k] of them still match.
    fallback = [0, 0]

    def matched_after_each(words: Iterable[int]) -> Iterator[int]:
        matched = 0
        for word in words:
            while matched and (matched == len(phrase) or phrase[matched] != word):
                matched = fallback[matched]
            matched += phrase[matched] == word
            yield matched

    for matched in matched_after_each(phrase[1:]):
        fallback.append(matched)
    for end, matched in enumerate(matched_after_each(text.data), 1):
        if matched == len(phrase):
            yield end - matched

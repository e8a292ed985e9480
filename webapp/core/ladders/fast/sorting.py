"""Sort a word list by length and then alphabetically, dropping repeats.

`sorted(set(words))` would do, but it lets no other thread run until it is done, which for millions
of words is seconds. NumPy sorts faster, and lets pages be served meanwhile.
"""

from collections.abc import Iterator
from itertools import chain, groupby

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from webapp.core.words import Word, has_joined_letters, letter_count


def sort_by_length(text: str) -> dict[int, list[Word]]:
    """The different words of a text that has a word a line, by their number of letters.

    >>> sort_by_length("dog\\nox\\ncat\\ndog")
    {2: ['ox'], 3: ['cat', 'dog']}
    """
    groups = dict(_by_code_points(text))
    if not has_joined_letters(text):
        return groups
    measured = sorted((letter_count(word), word) for word in chain(*groups.values()))
    by_letters = groupby(measured, key=lambda pair: pair[0])
    return {length: [word for _, word in pairs] for length, pairs in by_letters}


def _by_code_points(text: str) -> Iterator[tuple[int, list[Word]]]:
    code_points = np.frombuffer(f"{text}\n".encode("utf-32-le", "surrogatepass"), dtype="<u4")
    ends = np.flatnonzero(code_points == ord("\n"))
    lengths = np.diff(ends, prepend=-1) - 1
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        if length:
            # Each word is taken with its line end, so that together they read as a text again.
            windows = sliding_window_view(code_points, length + 1).view(f"<U{length + 1}")[:, 0]
            lines = np.sort(windows[ends[lengths == length] - length], kind="stable")
            different = lines[np.concatenate([[True], lines[1:] != lines[:-1]])]
            yield length, str(different.data, "utf-32-le", "surrogatepass")[:-1].split("\n")

"""The keys of the game's on-screen keyboard: the letters that a dictionary really uses."""

from collections.abc import Iterable
from itertools import chain
from math import ceil

from webapp.core.ladders.graph import Graph
from webapp.core.words import Word, letters

Rows = tuple[tuple[str, ...], ...]

QWERTY = ("qwertyuiop", "asdfghjklñ", "zxcvbnm")
LAYOUTS = {"fr": ("azertyuiop", "qsdfghjklm", "wxcvbn")}
LONGEST_ROW = 13
# A script with more letters than a phone has room for is left to the device's own keyboard.
MOST_KEYS = 48


def keyboard(graph: Graph, lengths: range, ends: Iterable[Word] = ()) -> Rows:
    """The rows of keys for the words of these lengths, or none if there are too many letters.

    The letters of the puzzle's `ends` are always among them.
    """
    return _rows(graph, _letters_in_use(graph, lengths).union(*map(letters, ends)))


def _letters_in_use(graph: Graph, lengths: range) -> set[str]:
    """The words' letters, less the accented ones that English has only in loans such as café."""
    parts = [part for length, part in graph.table.parts.items() if length in lengths]
    used = {letter for part in parts for letter in chain(*part.alphabets)}
    is_english = graph.language.code in ("en", "") and graph.knows_commonness
    return set(filter(str.isascii, used)) if is_english else used


def _rows(graph: Graph, used: set[str]) -> Rows:
    """The letters in the language's layout. Others join the last row, or go on top."""
    if len(used) > MOST_KEYS:
        return ()
    layout = LAYOUTS.get(graph.language.code, QWERTY)
    rows = [tuple(key for key in row if key in used) for row in layout]
    others = sorted(used.difference(*layout))
    if len(rows[-1]) + len(others) <= len(layout[0]):
        rows[-1] += tuple(others)
    else:
        extra_rows = ceil(len(others) / LONGEST_ROW)
        width = ceil(len(others) / extra_rows)
        rows[:0] = [tuple(others[at : at + width]) for at in range(0, len(others), width)]
    return tuple(filter(None, rows))

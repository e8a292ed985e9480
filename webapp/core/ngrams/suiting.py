"""The settings that suit a text: an N that leaves it choices, and its lines if it is verse."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from webapp.core.ngrams.index import Index

# The share of steps that must have a choice. With fewer, a passage is mostly long quotations.
ENOUGH_CHOICES = {"word": 0.25, "character": 0.5}
LARGEST_SUITED_N = 10
LONGEST_VERSE_LINE, NARROWEST_PROSE = 80, 36  # characters
_LINES_SAMPLED, _TOKENS_A_LINE = 300, 200


@dataclass(frozen=True)
class Suited:
    """The `n` to write with, and whether the text really `has_choices` at that N.

    `is_double_spaced` says that a blank line follows every line, as in a Word file.
    """

    n: int
    has_choices: bool
    is_verse: bool
    is_double_spaced: bool


def suited_to(index: Index) -> Suited:
    is_filled = np.diff(index.line_starts, append=len(index)) > 0
    is_double_spaced = 10 * np.sum(is_filled[:-1] & is_filled[1:]) < np.sum(is_filled)
    n = largest_n_with_choices(index)
    # At N = 1 the writer remembers nothing, so nothing of the text's voice would be left.
    return Suited(max(n, min(2, len(index))), n > 1, is_verse(index), bool(is_double_spaced))


def suited_to_all(each: Sequence[Suited]) -> Suited:
    """The settings for a mix, in which every text must have choices."""
    return Suited(
        min(suited.n for suited in each),
        all(suited.has_choices for suited in each),
        all(suited.is_verse for suited in each),
        any(suited.is_double_spaced for suited in each),
    )


def largest_n_with_choices(index: Index) -> int:
    n = 1
    while n < LARGEST_SUITED_N and choice_share(index, n + 1) >= ENOUGH_CHOICES[index.unit]:
        n += 1
    return n


def choice_share(index: Index, n: int) -> float:
    """The share of the text's places at which more than one token could come next.

    Rows that begin with the same N - 1 tokens stand together in the suffix array. Such a group
    has a choice if two of its neighbours differ at the Nth token.

    >>> choice_share(Index("to be or to do"), 2)
    0.4
    """
    context_of_row = np.cumsum(index.lcp < n - 1, dtype=np.int32)
    has_choice = np.zeros(context_of_row[-1] + 1, dtype=bool)
    has_choice[context_of_row[1:][index.lcp[1:] == n - 1]] = True
    return float(has_choice[context_of_row].mean())


def is_verse(index: Index) -> bool:
    """Whether most of the writing is in short lines that were ended on purpose.

    Prose that is wrapped has short lines too, but they are full, and its sentences run on.
    """
    if len(sample := _lines_with_the_next(index)) < 3:
        return False
    lines = [line for line, _ in sample]
    width = sorted(map(len, lines))[len(lines) * 9 // 10]
    is_narrow = width < NARROWEST_PROSE and 2 * sum(" " in line for line in lines) > len(lines)

    def is_ended_on_purpose(line: str, following: str) -> bool:
        has_room = len(line) + 1 + len(following.partition(" ")[0]) < 0.9 * width
        begins_anew = following.lstrip("\"'‘’“«([_")[:1].isupper()
        return len(line) <= LONGEST_VERSE_LINE and (is_narrow or has_room or begins_anew)

    ended = sum(len(line) for line, following in sample if is_ended_on_purpose(line, following))
    return ended >= 0.7 * sum(map(len, lines))


def _lines_with_the_next(index: Index) -> list[tuple[str, str]]:
    """Lines from all through the text, each with the next one that is not blank."""
    starts = np.unique(np.append(index.line_starts, len(index)))

    def line(at: int) -> str:
        length = min(starts[at + 1] - starts[at], _TOKENS_A_LINE)
        return index.separator.join(index.tokens_at(starts[at], length)).strip()

    step = len(starts) // _LINES_SAMPLED + 1
    return [(line(at), line(at + 1)) for at in range(0, len(starts) - 2, step)]

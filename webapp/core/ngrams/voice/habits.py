"""A text's habits, whatever its subject: the length of its sentences and lines, and its stops."""

from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from webapp.core.ngrams.index import Index
from webapp.core.ngrams.sentences import MARKS, SPACED_CLOSERS, ends_after

PUNCTUATION = {
    "Commas": regex.compile(r"[,،](?!\d)"),
    "Dashes": regex.compile(r"[—–]+|--+|^-$"),
    "Semicolons": regex.compile(";"),
    "Colons": regex.compile(r":(?!\d)"),
    "Question marks": regex.compile(r"[?؟]+"),
    "Exclamation marks": regex.compile("!+"),
    "Quotation marks": regex.compile(r"[\"“”„«»]|^‘|(?<=[,.?!])[’']"),
}


@dataclass(frozen=True)
class Habits:
    """Lengths are means, in words. A text that ends no sentence has None for them.

    `punctuation` gives each mark's uses in 100 words.
    """

    sentence_length: float | None
    line_length: float
    punctuation: dict[str, float]


def habits_of(index: Index) -> Habits:
    uses = np.bincount(index.numbers)
    is_word = np.array([any(map(str.isalnum, token)) for token in index.vocabulary])
    words_before = np.append(0, np.cumsum(is_word[index.numbers], dtype=np.int32))
    sentence_ends = _sentence_ends(index)

    def mean_length(ends: list[int] | NDArray[np.int32]) -> float:
        lengths = np.diff(words_before[ends], prepend=0, append=words_before[-1])
        return float(lengths.sum() / max(1, np.count_nonzero(lengths)))

    marked = [(at, token) for at, token in enumerate(index.vocabulary) if not token.isalnum()]
    counts = {
        name: sum(len(mark.findall(token)) * int(uses[at]) for at, token in marked)
        for name, mark in PUNCTUATION.items()
    }
    return Habits(
        mean_length(sentence_ends) if sentence_ends else None,
        mean_length(index.line_starts),
        {name: 100 * count / max(1, int(words_before[-1])) for name, count in counts.items()},
    )


def marks_to_compare(one: Habits, other: Habits) -> list[str]:
    """The marks that either text uses. Those whose rates differ most come first."""
    used = [name for name in PUNCTUATION if one.punctuation[name] or other.punctuation[name]]
    return sorted(used, key=lambda name: -abs(one.punctuation[name] - other.punctuation[name]))


def _sentence_ends(index: Index) -> list[int]:
    """The place after each sentence's last token."""
    may_end = [token.rstrip(SPACED_CLOSERS).endswith(tuple(MARKS)) for token in index.vocabulary]
    places = np.flatnonzero(np.array(may_end)[index.numbers]).tolist()
    return [place + 1 for place in places if ends_after(index.tokens_at(place, 2), 1, " ")]

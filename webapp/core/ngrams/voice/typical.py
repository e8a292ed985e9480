"""A text's commonest phrases, and those that most set it apart from other texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from webapp.core.csv_files import csv_file
from webapp.core.ngrams.voice.running_words import BREAK, RunningWords

SHORTEST, LONGEST = 2, 5
MOST_LISTED = 200
LEAST_KEYNESS = 3.84  # chance alone gives this much in about 1 case of 20

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Phrase:
    """`keyness` is negative if the other texts use the phrase more, for their length."""

    text: str
    words: int
    count: int
    count_elsewhere: int
    keyness: float


@dataclass(frozen=True)
class TypicalPhrases:
    commonest: list[Phrase]
    distinctive: list[Phrase]
    words: int
    words_elsewhere: int

    @property
    def shares_little(self) -> bool:
        """Whether the other texts have under a tenth of the commonest phrases."""
        return 10 * sum(each.count_elsewhere > 0 for each in self.commonest) < len(self.commonest)

    def as_csv(self) -> bytes:
        heading = ["list", "phrase", "words", "count", "count elsewhere", "log-likelihood"]
        rows = [
            [name, each.text, each.words, each.count, each.count_elsewhere, f"{each.keyness:.2f}"]
            for name, phrases in [("commonest", self.commonest), ("distinctive", self.distinctive)]
            for each in phrases
        ]
        return csv_file([heading, *rows])


@dataclass
class _Repeats:
    """The phrases of one size that a text repeats. Phrase `which[k]` stands at `starts[k]`."""

    size: int
    starts: Integers
    which: Integers
    counts: Integers
    counts_elsewhere: Integers
    is_listed: NDArray[np.bool_]


def typical_phrases(text: RunningWords, others: Sequence[RunningWords]) -> TypicalPhrases:
    """The repeated phrases by count and by keyness. In a tie, the longer comes first."""
    sizes = list(_repeats(_joined([text, *others]), len(text.words)))[SHORTEST - 1 : LONGEST]
    listed = [(each, np.flatnonzero(each.is_listed)) for each in reversed(sizes)]
    counts = np.concatenate([each.counts[kept] for each, kept in listed])
    elsewhere = np.concatenate([each.counts_elsewhere[kept] for each, kept in listed])
    numbers = np.concatenate([kept for _, kept in listed])
    size_of = np.concatenate([np.full(len(kept), each.size) for each, kept in listed])
    total_elsewhere = sum(other.total for other in others)
    keyness = log_likelihood(counts, elsewhere, text.total, total_elsewhere)

    def phrase(at: int) -> Phrase:
        repeats = sizes[size_of[at] - SHORTEST]
        first = int(np.searchsorted(repeats.which, numbers[at]))
        starts = repeats.starts[first : first + counts[at]]
        spelt = text.usual_spelling(starts, starts + repeats.size - 1)
        return Phrase(spelt, repeats.size, int(counts[at]), int(elsewhere[at]), float(keyness[at]))

    commonest = np.argsort(-counts, kind="stable")[:MOST_LISTED]
    distinctive = np.argsort(-keyness, kind="stable")[:MOST_LISTED]
    return TypicalPhrases(
        [phrase(at) for at in commonest],
        [phrase(at) for at in distinctive if keyness[at] >= LEAST_KEYNESS],
        text.total,
        total_elsewhere,
    )


def log_likelihood(
    here: Integers, there: Integers, size: int, other_size: int
) -> NDArray[np.float64]:
    """Dunning's G² for counts in two texts of these sizes, with a sign for which uses it more.

    It is twice the sum, over both texts, of count × ln(count / the count to be expected).

    >>> log_likelihood(np.array([10, 5]), np.array([0, 5]), 1000, 1000).round(2).tolist()
    [13.86, 0.0]
    """
    rate = (here + there) / (size + other_size or 1)
    g2 = np.zeros(len(here))
    for counts, total in ((here, size), (there, other_size)):
        seen = counts > 0
        g2[seen] += 2 * counts[seen] * np.log(counts[seen] / (rate[seen] * total))
    return np.where(here * other_size >= there * size, g2, -g2)


def _joined(texts: Sequence[RunningWords]) -> Integers:
    """The texts end to end, with the same number for the same word in all of them."""
    number_of = defaultdict(count(1).__next__, {"": BREAK})
    return np.concatenate(
        [np.array([number_of[word] for word in text.vocabulary])[text.words] for text in texts]
    )


def _repeats(words: Integers, own_length: int) -> Iterator[_Repeats]:
    """The repeats of 1 word, 2 words and so on, within the first `own_length` of the `words`.

    A repeated phrase begins with a shorter one, so each size only adds a word to the last one's.
    """
    starts = np.arange(len(words))
    which = np.zeros(len(words), np.int64)  # every place begins with the one empty phrase
    shorter: _Repeats | None = None
    for size in range(1, LONGEST + 2):
        goes_on = words[starts + size - 1] != BREAK
        starts, which = starts[goes_on], which[goes_on]
        keys = which * (int(words.max()) + 1) + words[starts + size - 1]
        order = np.argsort(keys, kind="stable")
        starts, keys = starts[order], keys[order]
        which = np.cumsum(np.diff(keys, prepend=keys[:1]) != 0)
        counts = np.bincount(which[starts < own_length], minlength=which.max(initial=0) + 1)
        elsewhere = np.bincount(which[starts >= own_length], minlength=which.max(initial=0) + 1)
        is_repeated = counts[which] > 1
        starts, which = starts[is_repeated], which[is_repeated]
        repeats = _Repeats(size, starts, which, counts, elsewhere, counts > 1)
        if shorter:
            _leave_out_parts(shorter, repeats, own_length)
            yield shorter
        shorter = repeats


def _leave_out_parts(shorter: _Repeats, longer: _Repeats, own_length: int) -> None:
    """Unlist each phrase that is always followed, or always preceded, by the same word.

    A run of more than `LONGEST` words is not listed, so its opening stays in to stand for it.
    """
    phrase_at = np.zeros(own_length, np.int64)
    is_own = shorter.starts < own_length
    phrase_at[shorter.starts[is_own]] = shorter.which[is_own]
    is_own = longer.starts < own_length
    starts, counts = longer.starts[is_own], longer.counts[longer.which[is_own]]
    for offset in (0, 1) if longer.size <= LONGEST else (1,):
        parts = phrase_at[starts + offset]
        shorter.is_listed[parts[shorter.counts[parts] == counts]] = False

"""A text's commonest phrases, and those that most set it apart from other texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice, takewhile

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

    @property
    def is_beyond_chance(self) -> bool:
        return self.keyness >= LEAST_KEYNESS


@dataclass(frozen=True)
class TypicalPhrases:
    commonest: list[Phrase]
    distinctive: list[Phrase]
    words: int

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


class RepeatedPhrases:
    """The phrases that a text repeats, counted there and in others. The longer wins a tie."""

    def __init__(
        self, text: RunningWords, others: Sequence[RunningWords], shortest: int = SHORTEST
    ) -> None:
        self._text = text
        self._by_size = list(_repeats(_joined([text, *others]), len(text.words)))
        longest_first = reversed(self._by_size[shortest - 1 : LONGEST])
        listed = [(each, np.flatnonzero(each.is_listed)) for each in longest_first]
        self._counts = np.concatenate([each.counts[kept] for each, kept in listed])
        self._elsewhere = np.concatenate([each.counts_elsewhere[kept] for each, kept in listed])
        self._numbers = np.concatenate([kept for _, kept in listed])
        self._sizes = np.concatenate([np.full(len(kept), each.size) for each, kept in listed])
        total_elsewhere = sum(other.total for other in others)
        self._keyness = log_likelihood(self._counts, self._elsewhere, text.total, total_elsewhere)

    def by_count(self) -> Iterator[Phrase]:
        return map(self._phrase, np.argsort(-self._counts, kind="stable"))

    def by_keyness(self) -> Iterator[Phrase]:
        return map(self._phrase, np.argsort(-self._keyness, kind="stable"))

    def _phrase(self, at: int) -> Phrase:
        repeats, times = self._by_size[self._sizes[at] - 1], int(self._counts[at])
        first = int(np.searchsorted(repeats.which, self._numbers[at]))
        starts = repeats.starts[first : first + times]
        spelt = self._text.usual_spelling(starts, starts + repeats.size - 1)
        return Phrase(
            spelt, repeats.size, times, int(self._elsewhere[at]), float(self._keyness[at])
        )


def typical_phrases(text: RunningWords, others: Sequence[RunningWords]) -> TypicalPhrases:
    repeated = RepeatedPhrases(text, others)
    distinctive = takewhile(lambda each: each.is_beyond_chance, repeated.by_keyness())
    return TypicalPhrases(
        list(islice(repeated.by_count(), MOST_LISTED)),
        list(islice(distinctive, MOST_LISTED)),
        text.total,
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
            if shorter.size >= SHORTEST:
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

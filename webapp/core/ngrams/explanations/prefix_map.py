"""The model as a table: each prefix, and the tokens that follow it."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from webapp.core.csv_files import csv_text
from webapp.core.errors import InputError, counted
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.openings import refuse_unknown_words, tokens_of_phrase
from webapp.core.ngrams.tokens import Token

ORDERS = {"common": "Most frequent first", "choice": "Most choice first", "a-z": "A to Z"}
PREFIXES_AT_ONCE = 500
MOST_FOLLOWING = 12


@dataclass(frozen=True)
class Entry:
    """One prefix, with its most frequent next tokens in `following`. `others` counts the rest."""

    prefix: list[Token]
    occurrences: int
    following: list[tuple[Token, int]]
    others: int


class PrefixMap:
    """The prefixes of a model's first text that hold the searched phrase, in the chosen order."""

    def __init__(self, model: Model, search: str = "", order: str = "a-z") -> None:
        if order not in ORDERS:
            raise InputError("The order must be common, choice or a-z.", "order")
        self._index = model.sources[0].index
        self._length = model.n - 1
        self._starts = self._index.prefixes(self._length).starts
        self.total = len(self._starts) - 1
        opens_ngram = self._index.lcp <= self._length
        self._choice_counts = np.add.reduceat(opens_ngram, self._starts[:-1], dtype=np.int32)
        phrase = tokens_of_phrase(model, search)
        self._listed = self._matching(model, phrase) if phrase else np.arange(self.total)
        if order != "a-z":
            score = np.diff(self._starts) if order == "common" else self._choice_counts
            # The prefix's own number rides in the low bits, and breaks ties alphabetically.
            keys = self._listed - (score[self._listed].astype(np.int64) << 32)
            self._listed = np.sort(keys) & 0xFFFF_FFFF

    def __len__(self) -> int:
        return len(self._listed)

    def page(self, first: int, size: int) -> list[Entry]:
        """Up to `size` entries, from number `first` on."""
        entries = []
        for number in self._listed[first : first + size].tolist():
            prefix, counts = self._prefix_and_counts(number)
            top = heapq.nlargest(MOST_FOLLOWING, counts.items(), key=lambda pair: pair[1])
            entries.append(Entry(prefix, sum(counts.values()), top, len(counts) - len(top)))
        return entries

    def csv_length(self) -> int:
        """About how many characters the CSV comes to, known without writing it."""
        index = self._index
        is_listed = np.zeros(self.total, dtype=np.bool_)
        is_listed[self._listed] = True
        places = index.suffix_array[index.lcp <= self._length][
            np.repeat(is_listed, self._choice_counts)
        ]
        widths = np.fromiter(map(len, index.vocabulary), np.int64) + 1
        so_far = np.append(0, np.cumsum(widths[index.ring]))
        return int((so_far[places + self._length + 1] - so_far[places]).sum()) + 10 * len(places)

    def csv_chunks(self) -> Iterator[str]:
        """The map as CSV in pieces, with a row for each prefix and next token.

        It opens with a byte-order mark, which tells Excel that it is UTF-8.
        """
        yield f"\ufeffprefix,next {self._index.unit},count,probability\r\n"
        index = self._index
        # Each different N-gram is a run of rows, and those of one prefix stand together.
        runs = np.append(np.flatnonzero(index.lcp <= self._length), len(index))
        first_run = np.cumsum(self._choice_counts) - self._choice_counts
        vocabulary = np.fromiter(index.vocabulary, object, len(index.vocabulary))
        for first in range(0, len(self), PREFIXES_AT_ONCE):
            listed = self._listed[first : first + PREFIXES_AT_ONCE]
            choices = self._choice_counts[listed]
            skipped = np.repeat(first_run[listed] - (np.cumsum(choices) - choices), choices)
            run = np.arange(len(skipped)) + skipped
            counts = runs[run + 1] - runs[run]
            totals = np.repeat(self._starts[listed + 1] - self._starts[listed], choices)
            places = index.suffix_array[runs[run], None] + np.arange(self._length + 1)
            ngrams = vocabulary[index.ring[places]]
            columns = (
                map(index.separator.join, ngrams[:, :-1].tolist()),
                ngrams[:, -1].tolist(),
                counts.tolist(),
                map("{:.4g}".format, (counts / totals).tolist()),
            )
            yield csv_text(zip(*columns, strict=True))

    def _prefix_and_counts(self, number: int) -> tuple[list[Token], dict[Token, int]]:
        rows = range(*self._starts.data[number : number + 2])
        prefix = self._index.tokens_at(self._index.suffix_array.data[rows.start], self._length)
        return prefix, self._index.continuations_at(rows, self._length)

    def _matching(self, model: Model, phrase: list[Token]) -> NDArray[np.intp]:
        """The numbers of the prefixes with the phrase anywhere in them, even inside a token."""
        index = self._index
        firsts, lasts = index.phrases.find(phrase)
        if not any(map(index.phrases.words_in, phrase)):  # only punctuation
            has_it = np.array([phrase[0] in token for token in index.vocabulary])
            firsts = lasts = np.flatnonzero(has_it[index.numbers])
        spans = (lasts - firsts) % len(index)
        if len(phrase) > self._length and not (spans < self._length).any():
            raise InputError(
                f"At N = {model.n} a prefix has {counted(self._length, model.unit)}, and this "
                f"search has {len(phrase)}. Shorten it, or raise N.",
                "search",
            )
        if not len(firsts):
            refuse_unknown_words(model, phrase, "search")
        has_phrase = np.zeros(len(index), dtype=np.bool_)
        for lead in range(self._length):
            has_phrase[(firsts[spans + lead < self._length] - lead) % len(index)] = True
        return np.flatnonzero(has_phrase[index.suffix_array[self._starts[:-1]]])

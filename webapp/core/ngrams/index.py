"""One index of a text that serves every N."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from webapp.core.dice import fresh_seed
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.suffixes import DEPTH, close_the_ring, sort_places
from webapp.core.ngrams.tokens import (
    Numbers,
    Token,
    lacks_spaces,
    loosely,
    number_tokens,
    separator,
)
from webapp.core.ngrams.writer import Passage, Request, write
from webapp.core.numbers import whole_number

PREFIX_TABLES_KEPT = 3


@dataclass(frozen=True)
class Prefixes:
    """The distinct prefixes of one length. Prefix p has the rows from starts[p] to starts[p + 1].

    `after[row]` is the prefix reached by taking the next token at that row's place.
    """

    starts: Numbers
    after: Numbers

    def __len__(self) -> int:
        return len(self.starts) - 1


class NGramIndex:
    """A text read as a ring, with its places sorted so that any phrase is one range of rows.

    >>> index = NGramIndex.from_text("to be or not to be that is it")
    >>> index.continuations(["to", "be"])
    {'or': 1, 'that': 1}
    >>> len(index.generate(n=3, length=12, seed=1).tokens)
    12
    """

    def __init__(self, text: str, characters: bool) -> None:
        numbered = number_tokens(text, characters)
        self.characters = characters
        self.unit = "character" if characters else "word"
        self.separator = separator(characters)
        self.vocabulary = numbered.vocabulary
        self.line_starts = numbered.line_starts
        self.ring = close_the_ring(numbered.numbers)
        self.numbers = self.ring[:-DEPTH]
        self.places, self.shared = sort_places(self.ring)
        self._number_of = dict(zip(self.vocabulary, range(len(self.vocabulary)), strict=True))
        self._first_row = np.append(np.flatnonzero(self.shared == 0), len(self)).data
        self._prefix_tables: dict[int, Prefixes] = {}
        lengths = np.fromiter(map(len, self.vocabulary), np.int64)
        self.lacks_spaces = lacks_spaces(int(np.diff(self._first_row) @ lengths) / len(self))
        # What is built on first use is counted from the start, so that a cache can trust this.
        self.nbytes = (
            (13 + 8 * PREFIX_TABLES_KEPT) * len(self)
            + 300 * len(self.vocabulary)
            + 4 * int(lengths.sum())
            + self.line_starts.nbytes
        )

    @classmethod
    def from_text(cls, text: str, *, characters: bool = False) -> NGramIndex:
        """Index a text's words, or with `characters` its characters."""
        return cls(text, characters)

    def __len__(self) -> int:
        return len(self.numbers)

    def generate(
        self,
        n: int,
        length: int,
        seed: int | None = None,
        *,
        start: str = "",
        sentences: bool = False,
        temperature: float = 1,
        line_breaks: bool = False,
    ) -> Passage:
        """A passage of `length` tokens, each chosen by the `n` - 1 before it.

        The same arguments always give the same passage. Bad ones raise `InputError`.
        """
        request = Request(
            whole_number(length, "The length", 1, 10**9, "words"), start, sentences, line_breaks
        )
        model = Model([Source(self)], n, temperature)
        return write(model, request, fresh_seed() if seed is None else seed)

    def rows(self, phrase: Sequence[Token]) -> range:
        """The rows whose places begin with a phrase of up to `DEPTH` tokens."""
        if not phrase:
            return range(len(self))
        try:
            wanted = [self._number_of[token] for token in phrase]
        except KeyError:
            return range(0)
        ring, places = self.ring.data, self.places.data

        def beginning(place: int) -> list[int]:
            return ring[place : place + len(wanted)].tolist()

        low, high = self._first_row[wanted[0]], self._first_row[wanted[0] + 1]
        if len(wanted) > 1:
            low = bisect_left(places, wanted, low, high, key=beginning)
            if low == high or beginning(places[low]) != wanted:
                return range(0)
            high = bisect_right(places, wanted, low, high, key=beginning)
        return range(low, high)

    def continuations(self, context: Sequence[Token]) -> dict[Token, int]:
        """Each token that follows the context, in alphabetical order, and how often it does."""
        return self.continuations_at(self.rows(context), len(context))

    def continuations_at(self, rows: range, context_length: int) -> dict[Token, int]:
        if len(rows) <= 1:
            return {self.token_after(row, context_length): 1 for row in rows}
        opens_run = self.shared[rows.start : rows.stop] <= context_length
        opens_run[0] = True
        firsts = np.flatnonzero(opens_run)
        numbers = self.ring[self.places[firsts + rows.start] + context_length].tolist()
        bounds = [*firsts.tolist(), len(rows)]
        counts = map(int.__sub__, bounds[1:], bounds)
        return dict(zip(map(self.vocabulary.__getitem__, numbers), counts, strict=True))

    def token_after(self, row: int, context_length: int) -> Token:
        return self.vocabulary[self.ring.data[self.places.data[row] + context_length]]

    def tokens_at(self, place: int, length: int) -> list[Token]:
        """The tokens from a place on, going round the ring if need be."""
        numbers, size = self.numbers.data, len(self)
        return [self.vocabulary[numbers[at % size]] for at in range(place, place + length)]

    def encode(self, tokens: Sequence[Token]) -> Numbers:
        """The tokens' numbers, with -1 for any that the text lacks."""
        return np.array([self._number_of.get(token, -1) for token in tokens], dtype=np.int32)

    def line_of(self, place: int) -> int:
        """The line that a place is on, counting from 1."""
        return bisect_right(self.line_starts.data, place)

    def prefixes(self, length: int) -> Prefixes:
        """The distinct prefixes of a length: one pass over `shared`, with nothing sorted again."""
        tables = self._prefix_tables
        if length not in tables:
            opens_prefix = self.shared < length
            opens_prefix[0] = True
            prefix_of_row = np.cumsum(opens_prefix, dtype=np.int32) - 1
            starts = np.append(np.flatnonzero(opens_prefix), len(self)).astype(np.int32)
            table = Prefixes(starts, prefix_of_row.take(self._row_of_next_place))
            # A new dict each time, so that other threads never see one half changed.
            tables = dict([*tables.items(), (length, table)][-PREFIX_TABLES_KEPT:])
            self._prefix_tables = tables
        return tables[length]

    @cached_property
    def spellings(self) -> Mapping[str, Sequence[Token]]:
        """The tokens that each word stands for when case and punctuation are ignored."""
        spellings = defaultdict(list)
        for token in self.vocabulary:
            spellings[loosely(token)].append(token)
        return dict(spellings)

    @cached_property
    def _row_of_next_place(self) -> Numbers:
        row_of_place = np.empty(len(self), dtype=np.int32)
        row_of_place[self.places] = np.arange(len(self), dtype=np.int32)
        return row_of_place.take(self.places + 1, mode="wrap")

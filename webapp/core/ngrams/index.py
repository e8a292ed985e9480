"""One index of a text that answers, for any N: which tokens follow these, and how often?

A place is a position in the text. The suffix array lists every place, sorted by the tokens that
start there, so all the places where a phrase occurs are one range of its rows.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from webapp.core.dice import Dice
from webapp.core.language import NO_LANGUAGE, Language
from webapp.core.ngrams.fast.bulk_words import Numbers
from webapp.core.ngrams.fast.prefixes import Prefixes
from webapp.core.ngrams.fast.suffixes import DEPTH, Depths, build_suffix_array, close_the_ring
from webapp.core.ngrams.phrases import PhraseFinder
from webapp.core.ngrams.tokens import Token, bare_word, lacks_spaces, number_tokens, separator

# A prefix table takes 8 bytes a token, so a long text keeps fewer of them.
LONG_TEXT = 200_000


class Index:
    """The suffix array of a text read as a ring, in which the last token is followed by the first.

    `numbers` is the text, with each token as its index in `vocabulary`. `lcp[row]` is the longest
    common prefix, in tokens, of that row and the one above.
    """

    def __init__(
        self, text: str, characters: bool = False, language: Language = NO_LANGUAGE
    ) -> None:
        self.language = language
        numbered = number_tokens(text, characters)
        self.characters = characters
        self.unit = "character" if characters else "word"
        self.separator = separator(characters)
        self.vocabulary = numbered.vocabulary
        self.line_starts = numbered.line_starts
        self.ring = close_the_ring(numbered.numbers)
        self.numbers = self.ring[:-DEPTH]
        self.suffix_array, self.lcp = build_suffix_array(self.ring)
        self._number_of = dict(zip(self.vocabulary, range(len(self.vocabulary)), strict=True))
        self._first_row = np.append(np.flatnonzero(self.lcp == 0), len(self)).data
        self._tables_kept = 3 if len(self) > LONG_TEXT else 8
        # A memoryview is far quicker than NumPy for reading one number at a time.
        self._places = self.suffix_array.data
        self._next_at = [self.ring.data[depth:].__getitem__ for depth in range(DEPTH)]
        self._prefix_tables: dict[int, Prefixes] = {}
        lengths = np.fromiter(map(len, self.vocabulary), np.int64)
        self.lacks_spaces = lacks_spaces(int(np.diff(self._first_row) @ lengths) / len(self))
        # What is built on first use is counted from the start, so that a cache can trust this.
        self.nbytes = (
            (23 + 8 * self._tables_kept) * len(self)
            + 400 * len(self.vocabulary)
            + 4 * int(lengths.sum())
            + self.line_starts.nbytes
        )

    def __len__(self) -> int:
        return len(self.numbers)

    def __contains__(self, token: Token) -> bool:
        return token in self._number_of

    def rows(self, phrase: Sequence[Token]) -> range:
        """The rows whose places begin with a phrase of up to `DEPTH` tokens."""
        rows = range(len(self))
        for depth, token in enumerate(phrase):
            if not (rows := self.narrow(rows, depth, token)):
                break
        return rows

    def narrow(self, rows: range, depth: int, token: Token) -> range:
        """Of rows that share their first `depth` tokens, those with `token` next, by bisection."""
        number = self._number_of.get(token)
        if number is None:
            return range(0)
        if depth == 0:
            return range(self._first_row[number], self._first_row[number + 1])
        next_at = self._next_at[depth]
        low = bisect_left(self._places, number, rows.start, rows.stop, key=next_at)
        if low == rows.stop or next_at(self._places[low]) != number:
            return range(low, low)
        return range(low, bisect_right(self._places, number, low, rows.stop, key=next_at))

    def continuations(self, context: Sequence[Token]) -> dict[Token, int]:
        """Each token that follows the context, in alphabetical order, and how often it does."""
        return self.continuations_at(self.rows(context), len(context))

    def continuations_at(self, rows: range, context_length: int) -> dict[Token, int]:
        """The `continuations` of a context whose rows are already known."""
        if len(rows) <= 1:
            return {self.token_after(row, context_length): 1 for row in rows}
        opens_run = self.lcp[rows.start : rows.stop] <= context_length
        opens_run[0] = True
        firsts = np.flatnonzero(opens_run)
        numbers = self.ring[self.suffix_array[firsts + rows.start] + context_length].tolist()
        bounds = [*firsts.tolist(), len(rows)]
        counts = map(int.__sub__, bounds[1:], bounds)
        return dict(zip(map(self.vocabulary.__getitem__, numbers), counts, strict=True))

    def random_walk(self, context: Sequence[Token], length: int, dice: Dice) -> list[Token]:
        """`length` tokens to follow the context, as if drawn from `continuations`, but faster."""
        rows = self.prefixes(len(context)).walk(self.rows(context).start, length, dice.roll)
        numbers = self.ring[self.suffix_array[rows] + len(context)]
        return list(map(self.vocabulary.__getitem__, numbers.tolist()))

    def count_choices(self, tokens: Sequence[Token], context_length: int) -> int:
        """How many of a walk's tokens had a context with more than one possible next token."""
        if context_length == 0:
            return len(tokens) if len(self.vocabulary) > 1 else 0
        prefixes, next_at = self.prefixes(context_length), self._next_at[context_length]
        starts, after, places = prefixes.starts.data, prefixes.after.data, self._places
        prefix = bisect_right(starts, self.rows(tokens[:context_length]).start) - 1
        choices = 0
        for token in tokens[context_length:]:
            row, stop = starts[prefix], starts[prefix + 1]
            if stop - row > 1 and next_at(places[row]) != next_at(places[stop - 1]):
                choices += 1
                row = bisect_left(places, self._number_of[token], row, stop, key=next_at)
            prefix = after[row]
        return choices

    def distinct_beside(self, token: Token) -> tuple[int, int]:
        """How many different tokens come just before this one, and how many just after."""
        number, (before, after) = self._number_of.get(token), self._distinct_by_token
        return (0, 0) if number is None else (before[number], after[number])

    def token_after(self, row: int, context_length: int) -> Token:
        """The token that follows the first `context_length` tokens of a row."""
        return self.vocabulary[self._next_at[context_length](self._places[row])]

    def tokens_at(self, place: int, length: int) -> list[Token]:
        """The tokens from a place on, going round the ring if need be."""
        numbers, size = self.numbers.data, len(self)
        return [self.vocabulary[numbers[at % size]] for at in range(place, place + length)]

    def encode(self, tokens: Sequence[Token]) -> Numbers:
        """The tokens' numbers, with -1 for any that the text lacks."""
        return np.fromiter(map(self._number_of.get, tokens, repeat(-1)), np.int32, len(tokens))

    def line_of(self, place: int) -> int:
        """The line that a place is on, counting from 1."""
        return bisect_right(self.line_starts.data, place)

    def prefixes(self, length: int) -> Prefixes:
        """The cached table of the distinct prefixes of a length, made in one pass over `lcp`."""
        tables = self._prefix_tables
        if length not in tables:
            table = Prefixes(length, self.lcp, self._row_of_next_place)
            # A new dict each time, so that other threads never see one half changed.
            tables = dict([*tables.items(), (length, table)][-self._tables_kept :])
            self._prefix_tables = tables
        return tables[length]

    @cached_property
    def spellings(self) -> Mapping[str, Sequence[Token]]:
        """The text's tokens, grouped by their form without case or outer punctuation."""
        spellings = defaultdict(list)
        for token in self.vocabulary:
            spellings[bare_word(token)].append(token)
        return dict(spellings)

    @cached_property
    def phrases(self) -> PhraseFinder:
        return PhraseFinder(self.vocabulary, self.numbers, self.characters)

    @cached_property
    def lcp_from_before(self) -> Depths:
        """For each row, the `lcp` of the row whose place is one token earlier."""
        moved = np.empty_like(self.lcp)
        moved[self._row_of_next_place] = self.lcp
        return moved

    @cached_property
    def _distinct_by_token(self) -> list[memoryview]:
        """By token number, how many different tokens precede each, and how many follow it."""
        opens_pair = self.lcp_from_before < 2, self.lcp < 2
        firsts = np.asarray(self._first_row[:-1])
        return [np.add.reduceat(each, firsts, dtype=np.int32).data for each in opens_pair]

    @cached_property
    def _row_of_next_place(self) -> Numbers:
        """For each row, the row whose place is one token later."""
        row_of_place = np.empty(len(self), dtype=np.int32)
        row_of_place[self.suffix_array] = np.arange(len(self), dtype=np.int32)
        return row_of_place.take(self.suffix_array + 1, mode="wrap")

"""Where a passage came from: the runs copied unbroken from its sources."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from webapp.core.ngrams.fast.suffixes import DEPTH
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.tokens import Token
from webapp.core.ngrams.writer import Passage

# Past the index's depth, matches are followed place by place. Fewer than DEPTH places can run
# over the text's end, so this many always include a true one.
PLACES_FOLLOWED = 2 * DEPTH


@dataclass(frozen=True)
class Run:
    """Tokens `start` to `stop` of a passage stand at `place` in text number `source`.

    `source` is None for a token of the user's own that no text has.
    """

    start: int
    stop: int
    source: int | None
    place: int = 0

    def __len__(self) -> int:
        return self.stop - self.start


@dataclass(frozen=True)
class Origins:
    runs: list[Run]
    longest_run: int
    choice_share: float


def trace_origins(model: Model, passage: Passage) -> Origins:
    """Mark the longest copied run, then cover the rest from the left with the longest that fit."""
    finder = _Finder(model, passage.tokens)
    longest = finder.longest_anywhere()
    runs = [
        *finder.cover(0, longest.start),
        longest,
        *finder.cover(longest.stop, len(passage.tokens)),
    ]
    chosen = range(len(passage.opening.tokens), len(passage.tokens))
    contexts = (passage.opening.context(passage.tokens, at, model.n) for at in chosen)
    return Origins(runs, len(longest), sum(map(model.has_choice, contexts)) / (len(chosen) or 1))


def is_quotation(model: Model, tokens: Sequence[Token]) -> bool:
    """Whether the whole passage is one piece of a text, going round its ring if need be."""
    for index in (source.index for source in model.sources):
        for row in index.rows(tokens[:DEPTH])[:PLACES_FOLLOWED]:
            places = (np.arange(len(tokens)) + index.suffix_array[row]) % len(index)
            if (index.numbers[places] == index.encode(tokens)).all():
                return True
    return False


class _Finder:
    """Finds copies in the texts as they were written: a run never runs round the ring."""

    def __init__(self, model: Model, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._indexes = [source.index for source in model.sources]
        self._encoded = [index.encode(tokens) for index in self._indexes]

    def cover(self, start: int, stop: int) -> list[Run]:
        runs = []
        while start < stop:
            runs.append(self._longest_from(start, stop))
            start = runs[-1].stop
        return runs

    def longest_anywhere(self) -> Run:
        cover = self.cover(0, len(self._tokens))
        best = max(cover, key=lambda run: (len(run), run.source is not None))
        # A longer run could start inside one run, but must end within the next.
        for run, following in pairwise(cover):
            for start in range(run.start + 1, run.stop):
                if following.stop - start <= len(best):
                    break
                best = max(best, self._longest_from(start, following.stop), key=len)
        return best

    def _longest_from(self, start: int, stop: int) -> Run:
        found = [self._longest_in(source, start, stop) for source in range(len(self._indexes))]
        return max(found, key=len) or Run(start, start + 1, None)

    def _longest_in(self, source: int, start: int, stop: int) -> Run:
        """Lengthen the phrase until few places have it, then follow each of those to its end."""
        index = self._indexes[source]
        best = Run(start, start, source)
        for length in range(1, min(DEPTH, stop - start) + 1):
            rows = index.rows(self._tokens[start : start + length])
            places = index.suffix_array.data[rows.start : rows.stop][:PLACES_FOLLOWED]
            if len(rows) <= 3 or length == DEPTH:
                followed = (self._follow(source, start, stop, place) for place in places)
                return max([best, *followed], key=len)
            for place in places:
                if place + length <= len(index):
                    best = Run(start, start + length, source, place)
                    break
        return best

    def _follow(self, source: int, start: int, stop: int, place: int) -> Run:
        theirs = self._indexes[source].numbers[place : place + stop - start]
        same = theirs == self._encoded[source][start : start + len(theirs)]
        first_difference = int(same.argmin())
        length = len(same) if same[first_difference] else first_difference
        return Run(start, start + length, source, place)

"""Where a passage came from: the runs copied unbroken from its sources."""

from collections import Counter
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
LOPSIDED = 0.15


@dataclass(slots=True)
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
    tokens = passage.model_tokens
    runs = copied_runs(model, tokens)
    chosen = range(len(passage.opening.tokens), len(tokens))
    contexts = Counter(passage.opening.context(tokens, at, model.n) for at in chosen)
    choices = sum(count for context, count in contexts.items() if model.has_choice(context))
    return Origins(runs, max(map(len, runs)), choices / (len(chosen) or 1))


def copied_runs(model: Model, tokens: Sequence[Token]) -> list[Run]:
    """Mark the longest copied run, then cover the rest from the left with the longest that fit."""
    finder = _Finder(model, tokens)
    longest = finder.longest_anywhere()
    return [*finder.cover(0, longest.start), longest, *finder.cover(longest.stop, len(tokens))]


def text_shares(model: Model, passages: Sequence[Passage]) -> list[float]:
    """Each text's share of the N-grams that were written. Texts that have the same one share it."""
    credit = [0.0] * len(model.sources)
    for passage in passages:
        tokens = passage.model_tokens
        for at, token in enumerate(tokens):
            ngram = (*passage.opening.context(tokens, at, model.n), token)
            holders = [k for k, source in enumerate(model.sources) if source.index.rows(ngram)]
            for number in holders:
                credit[number] += 1 / len(holders)
    return [each / (sum(credit) or 1) for each in credit]


def is_lopsided(model: Model, shares: Sequence[float]) -> bool:
    """Whether some text's share is far from what its weight asks for."""
    total = sum(source.weight for source in model.sources)
    wanted = (source.weight / total for source in model.sources)
    return any(abs(share - asked) > LOPSIDED for share, asked in zip(shares, wanted, strict=True))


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
        self._found: dict[int, Run] = {}
        self._indexes = [source.index for source in model.sources]
        self._encoded = [index.encode(tokens).tolist() for index in self._indexes]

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
        if (known := self._found.get(start)) and known.stop < stop:
            return known
        found = [self._longest_in(source, start, stop) for source in range(len(self._indexes))]
        run = max(found, key=len) or Run(start, start + 1, None)
        if run.stop < stop:  # it ended by itself, so any later stop would give the same
            self._found[start] = run
        return run

    def _longest_in(self, source: int, start: int, stop: int) -> Run:
        """Lengthen the phrase until few places have it, then follow each of those to its end."""
        index = self._indexes[source]
        places, size = index.suffix_array.data, len(index)
        rows, longest, best_place = range(size), 0, 0
        for length in range(1, min(DEPTH, stop - start) + 1):
            rows = index.narrow(rows, length - 1, self._tokens[start + length - 1])
            if len(rows) <= 3 or length == DEPTH:
                for row in rows[:PLACES_FOLLOWED]:
                    if (followed := self._follow(source, start, stop, places[row])) > longest:
                        longest, best_place = followed, places[row]
                break
            for row in rows[:PLACES_FOLLOWED]:
                if places[row] + length <= size:
                    longest, best_place = length, places[row]
                    break
        return Run(start, start + longest, source, best_place)

    def _follow(self, source: int, start: int, stop: int, place: int) -> int:
        """How many tokens from `start` on the text has at this place."""
        theirs, ours = self._indexes[source].numbers.data, self._encoded[source]
        most = min(stop - start, len(theirs) - place)
        for length in range(most):
            if theirs[place + length] != ours[start + length]:
                return length
        return most

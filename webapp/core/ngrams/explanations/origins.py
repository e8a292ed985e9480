"""Where a passage came from: the runs copied unbroken from its sources."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from webapp.core.dice import LARGEST_SEED
from webapp.core.ngrams.fast.suffixes import DEPTH
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.tokens import Token
from webapp.core.ngrams.writer import Passage, Request, write

# Past the index's depth, matches are followed place by place. Fewer than DEPTH places can run
# over the text's end, so this many always include a true one.
PLACES_FOLLOWED = 2 * DEPTH
LOPSIDED = 0.15  # how far a text's share may be from its weight's share
SHORTEST_QUOTATION = {"word": 12, "character": 60}  # a shorter run is only a phrase
TRIES_AT_A_MIX = 20


@dataclass(slots=True)
class Run:
    """A copied stretch: tokens `start` to `stop` of a passage are at `place` in text `source`.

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
    """A passage's copied runs. `choice_share` is the share of its steps that had a choice."""

    runs: list[Run]
    longest_run: int
    choice_share: float


def trace_origins(model: Model, passage: Passage) -> Origins:
    """Where the passage was copied from, and how often the model had a choice."""
    tokens = passage.model_tokens
    runs = copied_runs(model, tokens)
    chosen = range(len(passage.opening.tokens), len(tokens))
    first_context = passage.opening.context(tokens, chosen.start, model.n)
    if model.is_classic and len(first_context) == model.n - 1:
        walked = [*first_context, *tokens[chosen.start :]]
        choices = model.sources[0].index.count_choices(walked, model.n - 1)
    else:
        choices = sum(
            model.has_choice(passage.opening.context(tokens, at, model.n)) for at in chosen
        )
    return Origins(runs, max(map(len, runs)), choices / (len(chosen) or 1))


def copied_runs(model: Model, tokens: Sequence[Token]) -> list[Run]:
    """The tokens cut into copied runs: the longest of all, and the rest greedily from the left."""
    finder = _RunFinder(model, tokens)
    longest = finder.longest_anywhere()
    return [*finder.cover(0, longest.start), longest, *finder.cover(longest.stop, len(tokens))]


def text_shares(model: Model, passages: Sequence[Passage]) -> list[float]:
    """Each text's share of the N-grams written. One that several texts have is split evenly."""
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


def evenly_mixed(model: Model, request: Request, seed: int) -> Passage:
    """The first passage from this seed on that is not lopsided, or else the last one tried."""
    for step in range(TRIES_AT_A_MIX):
        passage = write(model, request, (seed + step) % (LARGEST_SEED + 1))
        if not is_lopsided(model, text_shares(model, [passage])):
            break
    return passage


def is_quotation(model: Model, tokens: Sequence[Token]) -> bool:
    """Whether the whole passage is one piece of a text, going round its ring if need be."""
    return _longest_shared_stretch(model, tokens, 0, DEPTH) == len(tokens)


def main_quotation(model: Model, tokens: Sequence[Token]) -> int:
    """The length of the one piece of a text that is half of the passage or more, or else 0."""
    if is_quotation(model, tokens):
        return len(tokens) if len(tokens) > model.n else 0
    # A piece so long takes in all of the second quarter, or all of the third.
    quarter, half = len(tokens) // 4, len(tokens) // 2
    longest = max(_longest_shared_stretch(model, tokens, at, quarter) for at in (quarter, half))
    return longest if longest >= max(len(tokens) / 2, SHORTEST_QUOTATION[model.unit]) else 0


def _longest_shared_stretch(model: Model, tokens: Sequence[Token], start: int, length: int) -> int:
    """The longest stretch that a text shares with the passage, around one part of the passage."""
    longest = 0
    for index in (source.index for source in model.sources):
        numbers = index.encode(tokens)
        for row in index.rows(tokens[start : start + min(length, DEPTH)])[:PLACES_FOLLOWED]:
            places = (np.arange(len(tokens)) + index.suffix_array[row] - start) % len(index)
            misses = np.flatnonzero(index.numbers[places] != numbers)
            longest = max(longest, int(np.diff(misses, prepend=-1, append=len(tokens)).max()) - 1)
            if longest == len(tokens):
                return longest
    return longest


class _RunFinder:
    """Finds runs of a passage in the texts as they were written, never round the ring."""

    def __init__(self, model: Model, tokens: Sequence[Token]) -> None:
        self._tokens = tokens
        self._indexes = [source.index for source in model.sources]
        self._numbers = [
            (index.encode(tokens).data, index.numbers.data, index.suffix_array.data)
            for index in self._indexes
        ]
        self._found: dict[int, Run] = {}

    def cover(self, start: int, stop: int) -> list[Run]:
        """Runs that cover tokens `start` to `stop`, each the longest from where the last ended."""
        runs = []
        while start < stop:
            runs.append(self._longest_from(start, stop))
            start = runs[-1].stop
        return runs

    def longest_anywhere(self) -> Run:
        """The longest run in the passage: its longest common substring with any text."""
        cover = self.cover(0, len(self._tokens))
        best = max(cover, key=lambda run: (run.stop - run.start, run.source is not None))
        longest = len(best)
        # A longer run could start inside one run, but must end within the next. So it has to
        # take in the next one's first token, and the first start that cannot ends the search.
        for run, following in pairwise(cover):
            starts = range(run.start + 1, min(run.stop, following.stop - longest))
            reaching = []
            for start in reversed(starts):
                candidate = self._longest_from(start, following.stop)
                if candidate.stop <= run.stop:
                    break
                reaching.append(candidate)
            best = max([best, *reversed(reaching)], key=len) if reaching else best
            longest = best.stop - best.start
        return best

    def _longest_from(self, start: int, stop: int) -> Run:
        """The longest run that begins at `start` and ends by `stop`, in any of the texts."""
        run = self._found.get(start)
        if run is None or run.stop >= stop:
            longest, best_source, best_place = 0, None, 0
            for source in range(len(self._indexes)):
                length, place = self._longest_in(source, start, stop)
                if length > longest:
                    longest, best_source, best_place = length, source, place
            run = Run(start, start + (longest or 1), best_source, best_place)
            if run.stop < stop:  # it ended by itself, so any later stop would give the same
                self._found[start] = run
        return run

    def _longest_in(self, source: int, start: int, stop: int) -> tuple[int, int]:
        """The length and place of the longest match from `start` in one text.

        It narrows the suffix array's rows a token at a time until few are left, and then compares
        the passage with the text at each of those.
        """
        index, (passage, text, places) = self._indexes[source], self._numbers[source]
        size = len(text)
        rows, longest, best_place = range(size), 0, 0
        for length in range(1, min(DEPTH, stop - start) + 1):
            rows = index.narrow(rows, length - 1, self._tokens[start + length - 1])
            is_last = len(rows) <= 3 or length == DEPTH
            for row in rows[:PLACES_FOLLOWED]:
                place = places[row]
                matched, most = length, min(stop - start, size - place)
                while (
                    is_last and matched < most and text[place + matched] == passage[start + matched]
                ):
                    matched += 1
                if (matched := min(matched, most)) > longest:
                    longest, best_place = matched, place
                if not is_last and matched == length:
                    break
            if is_last:
                break
        return longest, best_place

"""Explain a score: the counts behind each probability, and the words that decided a ranking."""

import math
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from webapp.core.ngrams.counts import Counts
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Context
from webapp.core.ngrams.scoring import ScoredPassage, context_at
from webapp.core.ngrams.tokens import Token, lacks_spaces

SHADES = 4
MOST_EVIDENCE = 8
LETTERS_WEIGHED = 20  # of one word, so that a ratio stays small enough to compute


@dataclass(frozen=True)
class Surprise:
    """One token's probability, and the counts behind it.

    The context occurs `context_count` times in the text, and the token follows it `together` times.
    """

    token: Token
    model_token: Token
    probability: float
    context: Context
    together: int
    context_count: int
    token_count: int

    @property
    def shade(self) -> int:
        """How dark to mark it: 0 for a chance above 1 in 10, and 1 more for each tenfold fall."""
        return min(SHADES, int(-math.log10(self.probability))) if self.probability else SHADES


@dataclass(frozen=True)
class Evidence:
    """A token that one text found `ratio` times as likely as another, as a geometric mean."""

    token: Token
    uses: int
    ratio: float


def surprises(index: Index, score: ScoredPassage, n: int) -> list[Surprise]:
    """A `Surprise` for each token of a scored passage."""
    counts, rows = Counts(index), []
    for at, token in enumerate(score.model_tokens):
        context = context_at(score.model_tokens, at, n)
        behind = counts.of((*context, token)), counts.of(context), counts.of((token,))
        rows.append(Surprise(score.tokens[at], token, score.probabilities[at], context, *behind))
    return rows


def evidence(favoured: ScoredPassage, other: ScoredPassage) -> list[Evidence]:
    """The words that count most for one text and against the other."""
    ratios = defaultdict(list)
    for (word, ours), (_, theirs) in zip(_by_word(favoured), _by_word(other), strict=True):
        if ours and theirs:
            ratios[word].append(math.log(ours / theirs))
    strongest = sorted(ratios.items(), key=lambda pair: -sum(pair[1]))[:MOST_EVIDENCE]
    found = [Evidence(t, len(logs), math.exp(sum(logs) / len(logs))) for t, logs in strongest]
    return [each for each in found if each.ratio >= 1.5]


def _by_word(score: ScoredPassage) -> list[tuple[Token, float]]:
    """Each token with its probability. Letters are joined into words, if there are spaces."""
    pairs = list(zip(score.tokens, score.probabilities, strict=True))
    spaces = score.tokens.count(" ")
    if not spaces or lacks_spaces(len(pairs) / spaces):
        return pairs
    words = (list(run) for is_gap, run in groupby(pairs, lambda pair: pair[0] == " ") if not is_gap)
    return [
        (
            "".join(letter for letter, _ in word),
            math.prod(chance for _, chance in word[:LETTERS_WEIGHED]),
        )
        for word in words
    ]

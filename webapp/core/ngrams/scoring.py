"""Judge a model by how well it predicts a passage that it did not write.

A passage's perplexity is the geometric mean of 1 / probability over its tokens. Smoothing keeps a
token that the text never has in that context from getting a probability of zero.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from webapp.core.errors import InputError
from webapp.core.ngrams.counts import Counts
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Context, read_n
from webapp.core.ngrams.tokens import Token, bare_word, separator, split
from webapp.core.words import compose

SMOOTHINGS = {"kneser-ney": "Kneser-Ney", "add-one": "Add one", "none": "None"}
DEFAULT_N = 2
DISCOUNT = 0.75


class Estimator:
    """Gives the probability of a token after a context, in one text at one N.

    `vocabulary_size` counts one extra entry, which stands for every unknown token. `background` is
    a distribution over the vocabulary, on which Kneser-Ney falls back last.
    """

    def __init__(
        self, counts: Counts, n: int, vocabulary_size: int, background: Callable[[Token], float]
    ) -> None:
        self.counts, self.n = counts, n
        self._vocabulary_size, self._background = vocabulary_size, background
        self._totals: dict[Context, tuple[int, float]] = {}

    @classmethod
    def alone(cls, counts: Counts, n: int) -> "Estimator":
        """The estimator for a text on its own, with a uniform background."""
        size = len(counts.index.vocabulary) + 1
        return cls(counts, n, size, lambda _: 1 / size)

    def probability(self, context: Context, token: Token, smoothing: str) -> float:
        """The probability of the token after the context, under one of the `SMOOTHINGS`."""
        if smoothing == "kneser-ney":
            return self._kneser_ney(context, token)
        together, total = self.counts.of((*context, token)), self.counts.of(context)
        if smoothing == "add-one":
            return (together + 1) / (total + self._vocabulary_size)
        return together / total if total else 0.0

    def _kneser_ney(self, context: Context, token: Token) -> float:
        """The interpolated Kneser-Ney probability, built up from the empty context to the whole.

        Each context takes `DISCOUNT` from every count, and shares out what it took in proportion to
        the probabilities of the next shorter context.
        """
        probability, is_seen = self._background(token), True
        for length in range(len(context) + 1):
            ending = context[len(context) - length :]
            total, discounted = self._totals.get(ending) or self._total_and_discount(ending)
            if not total:
                break
            # Lower orders use continuation counts: how many different tokens precede the N-gram.
            tally = self.counts.of if length == self.n - 1 else self.counts.distinct_before
            count = tally((*ending, token)) if is_seen else 0
            is_seen = count > 0  # If it never follows this context, it follows no longer one.
            probability = (max(count - DISCOUNT, 0) + discounted * probability) / total
        return probability

    def _total_and_discount(self, context: Context) -> tuple[int, float]:
        """The sum of the counts after a context, and the sum of the discounts taken from them."""
        tally = self.counts.of if len(context) == self.n - 1 else self.counts.distinct_around
        self._totals[context] = tally(context), DISCOUNT * self.counts.distinct_after(context)
        return self._totals[context]


@dataclass(frozen=True)
class ScoredPassage:
    """A passage's `tokens`, the probability of each, and the text's spelling of each."""

    tokens: list[Token]
    probabilities: list[float]
    model_tokens: list[Token]

    @cached_property
    def perplexity(self) -> float:
        """The geometric mean of 1 / probability. The lower, the better the prediction."""
        if 0 in self.probabilities:
            return math.inf
        return math.exp(-fmean(map(math.log, self.probabilities)))


def score(index: Index, passage: str, n: int, smoothing: str) -> ScoredPassage:
    """How well one text's model predicts each token of a passage."""
    tokens = _tokens_of(passage, index)
    estimator = Estimator.alone(Counts(index), read_n(n))
    return score_tokens(estimator, tokens, _respell([index], tokens), smoothing)


def rank(
    texts: Mapping[str, Index], passage: str, n: int, smoothing: str, different_tokens: int = 0
) -> list[tuple[str, ScoredPassage]]:
    """The texts by how well each predicts the passage, the best first.

    They share one vocabulary. For a token that it lacks, each text falls back on how common that
    token is in all of them. Even so, a much longer text tends to win: see `authors.py`.
    A caller that knows their `count_different_tokens` may give it, to save time.
    """
    indexes = list(texts.values())
    if len({index.characters for index in indexes}) != 1:
        raise InputError("Choose one text or more, all read by words or all by characters.", "text")
    if len(indexes) == 1:
        return [(name, score(indexes[0], passage, n, smoothing)) for name in texts]
    tokens = _tokens_of(passage, indexes[0])
    spelled = _respell(indexes, tokens)
    counts = [Counts(index) for index in indexes]
    size = (different_tokens or count_different_tokens(indexes)) + 1
    background = {
        token: fmean([1 / size, *(each.of((token,)) / len(each.index) for each in counts)])
        for token in set(spelled)
    }
    estimators = (Estimator(each, read_n(n), size, background.__getitem__) for each in counts)
    scores = [score_tokens(each, tokens, spelled, smoothing) for each in estimators]
    for at, token in enumerate(spelled):
        if not any(token in index for index in indexes):
            # A token that no text has says nothing about which of them is nearest.
            same_for_all = fmean(each.probabilities[at] for each in scores)
            for each in scores:
                each.probabilities[at] = same_for_all
    return sorted(zip(texts, scores, strict=True), key=lambda pair: pair[1].perplexity)


def count_different_tokens(indexes: Iterable[Index]) -> int:
    return len(set[Token]().union(*(index.vocabulary for index in indexes)))


def is_tie(ranking: Sequence[tuple[str, ScoredPassage]]) -> bool:
    """Whether the first two texts are too close to tell apart."""
    best, *others = (each.perplexity for _, each in ranking[:2])
    return any(math.isclose(best, second, rel_tol=0.001) for second in others)


def score_tokens(
    estimator: Estimator, tokens: list[Token], spelled: list[Token], smoothing: str
) -> ScoredPassage:
    """The score of `tokens`, each of which is looked up as it is in `spelled`."""
    if smoothing not in SMOOTHINGS:
        raise InputError("The smoothing must be none, add-one or kneser-ney.", "smoothing")
    probabilities = [
        estimator.probability(context_at(spelled, at, estimator.n), token, smoothing)
        for at, token in enumerate(spelled)
    ]
    return ScoredPassage(tokens, probabilities, spelled)


def trim(passage: str, characters: bool, most: int) -> tuple[str, bool]:
    """The first `most` tokens of a passage, and whether it had more."""
    tokens = split(passage[: 100 * most], characters)
    had_more = len(tokens) > most or len(passage) > 100 * most
    return separator(characters).join(tokens[:most]), had_more


def context_at(tokens: Sequence[Token], at: int, n: int) -> Context:
    """The N - 1 tokens before position `at`, or fewer near the start."""
    return tuple(tokens[max(0, at - n + 1) : at])


def _tokens_of(passage: str, index: Index) -> list[Token]:
    tokens = list(split(compose(passage), index.characters))
    if not tokens:
        raise InputError("The passage has no words in it. Type or paste some.", "passage")
    return tokens


def _respell(indexes: Sequence[Index], tokens: Sequence[Token]) -> list[Token]:
    """The tokens, with each that no text has replaced by its commonest other spelling, if any.

    So `Tired.` may be scored as `tired`.
    """

    def spelling(token: Token) -> Token:
        if any(token in index for index in indexes):
            return token
        others = [(len(i.rows([t])), t) for i in indexes for t in _other_spellings(i, token)]
        return max(others, default=(0, token))[1]

    spellings = {token: spelling(token) for token in set(tokens)}
    return [spellings[token] for token in tokens]


def _other_spellings(index: Index, token: Token) -> Sequence[Token]:
    """The tokens that differ from this only in case or punctuation, or else that hold its words."""
    if alike := index.spellings.get(bare_word(token)):
        return alike
    firsts, lasts = index.phrases.find([token])
    return [index.vocabulary[number] for number in set(index.numbers[firsts[firsts == lasts]])]

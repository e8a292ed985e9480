"""Learning against memorising: a model's perplexity on text that it has seen, and has not."""

from dataclasses import dataclass

from webapp.core.ngrams.counts import Counts
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.scoring import Estimator, score_tokens
from webapp.core.ngrams.tokens import Token

FEWEST_TOKENS = 100
# A longer text is judged by its beginning, so that the page does not index it a second time.
MOST_TOKENS = 200_000
SAMPLE = 1000


@dataclass(frozen=True)
class Perplexities:
    """The perplexity at one N on text `seen` in training, and on text `held_out` from it."""

    n: int
    seen: float
    held_out: float


def perplexity_by_n(index: Index, largest_n: int) -> list[Perplexities]:
    """The perplexities at each N, training on the first nine tenths. Empty for a tiny text."""
    if len(index) < FEWEST_TOKENS:
        return []
    tokens = index.tokens_at(0, min(len(index), MOST_TOKENS))
    cut = len(tokens) * 9 // 10
    held_out = tokens[cut : cut + SAMPLE]
    seen = tokens[cut - len(held_out) : cut]
    counts = Counts(Index(index.separator.join(tokens[:cut]), index.characters))

    def perplexity(n: int, sample: list[Token]) -> float:
        return score_tokens(Estimator.alone(counts, n), sample, sample, "kneser-ney").perplexity

    return [
        Perplexities(n, perplexity(n, seen), perplexity(n, held_out))
        for n in range(1, largest_n + 1)
    ]

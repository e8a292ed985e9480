"""Guess which text a passage is nearest to, and know when the guess is worth little."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean, pstdev

from webapp.core.ngrams.index import Index
from webapp.core.ngrams.scoring import ScoredPassage, rank

SHORT_TEXT = {"word": 3000, "character": 18_000}
UNEVEN = 1.5  # times as long
CLEAR_LEAD = 1.0  # standard errors


@dataclass(frozen=True)
class Guess:
    """The texts, the nearest first, and any reason to doubt that one.

    `is_close` says that chance could explain the winner's lead. `won_by_length` says that the
    winner loses to a short text when it is cut to that text's size.
    """

    ranking: list[tuple[str, ScoredPassage]]
    is_close: bool
    won_by_length: bool


def need_letters(texts: Iterable[Index]) -> bool:
    """Whether a text is too short to know a passage's words. It still knows their letters."""
    return any(len(index) <= SHORT_TEXT[index.unit] for index in texts)


def guess_author(
    texts: Mapping[str, Index], passage: str, n: int, different_tokens: int = 0
) -> Guess:
    """Rank two texts or more. `different_tokens` is as for `rank`."""
    ranking = rank(texts, passage, n, "kneser-ney", different_tokens)
    (winner, best), (_, second) = ranking[:2]
    return Guess(ranking, _is_close(best, second), _won_by_length(winner, texts, passage, n))


def _is_close(best: ScoredPassage, second: ScoredPassage) -> bool:
    """Whether the mean lead at each token is small beside the way that it varies."""
    pairs = zip(best.probabilities, second.probabilities, strict=True)
    leads = [math.log(ours / theirs) for ours, theirs in pairs]
    return fmean(leads) <= CLEAR_LEAD * pstdev(leads) / math.sqrt(len(leads))


def _won_by_length(winner: str, texts: Mapping[str, Index], passage: str, n: int) -> bool:
    """Whether the winner's middle loses to the shorter texts, when it is cut to their size."""
    whole = texts[winner]
    longest_rival = min(len(whole) / UNEVEN, SHORT_TEXT[whole.unit])
    rivals = {name: index for name, index in texts.items() if len(index) <= longest_rival}
    if not rivals:
        return False
    size = max(map(len, rivals.values()))
    middle = whole.separator.join(whole.tokens_at((len(whole) - size) // 2, size))
    rematch = rank({winner: Index(middle, whole.characters), **rivals}, passage, n, "kneser-ney")
    return rematch[0][0] != winner

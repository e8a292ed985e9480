"""Find pieces of a text that are fit to project."""

from collections.abc import Sequence

from webapp.core.dice import Dice
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.sentences import LOOK, ends_after
from webapp.core.ngrams.tokens import Token

MOST_CHARACTERS = 220
_MOST_TRIES, _TOKENS_A_TRY = 8, 60


def sentence_start(index: Index, dice: Dice, room: int) -> int:
    """A random place with `room` tokens after it, at the start of a sentence if one is found."""
    last = max(0, len(index) - room)
    for _ in range(_MOST_TRIES):
        place = dice.below(last + 1)
        tokens = index.tokens_at(place - LOOK, _TOKENS_A_TRY + 2 * LOOK)
        for ahead in range(min(_TOKENS_A_TRY, last - place + 1)):
            gap = LOOK + ahead
            if not tokens[gap - 1][-1].isalnum() and ends_after(tokens, gap, index.separator):
                return place + ahead
    return place


def is_fit_to_show(index: Index, tokens: Sequence[Token]) -> bool:
    """Whether the tokens are short enough for the board, and have no crude word."""
    text = index.separator.join(tokens)
    return len(text) <= MOST_CHARACTERS and not index.language.is_crude(text)

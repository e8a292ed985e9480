"""Cut a marked passage of characters into words, so that it can be read and tapped as words."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from webapp.core.ngrams.explanations.origins import Run
from webapp.core.ngrams.tokens import Token
from webapp.core.words import display_width

LONGEST_WORD = 20


class Piece(NamedTuple):
    """Characters `start` to `stop` of a passage, which all lie in its run number `run`."""

    run: int
    start: int
    stop: int


def word_spans(characters: Sequence[Token]) -> list[range]:
    """The range of each word with the space after it. A wide character, as in Chinese, ends one."""
    spans, start = [], 0
    for at, character in enumerate(characters, 1):
        is_full = at - start == LONGEST_WORD or at == len(characters)
        if is_full or character == " " or display_width(character) > 1:
            spans.append(range(start, at))
            start = at
    return spans


def marked_words(characters: Sequence[Token], runs: Sequence[Run]) -> list[list[Piece]]:
    """The passage's words, each cut into pieces where one copied run gives way to the next."""
    run_at = [number for number, run in enumerate(runs) for _ in range(len(run))]
    words = []
    for span in word_spans(characters):
        groups = ((run, list(places)) for run, places in groupby(span, run_at.__getitem__))
        words.append([Piece(run, places[0], places[-1] + 1) for run, places in groups])
    return words

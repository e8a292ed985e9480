"""Find a typed phrase in a text, whatever its case, accents and punctuation.

Tokens are split on spaces alone, so `Yorick!—I` is one token. People look for words.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count

import numpy as np
import regex
from numpy.typing import NDArray

from webapp.core.ngrams.fast.bulk_words import Numbers
from webapp.core.ngrams.fast.matching import places_of
from webapp.core.ngrams.tokens import Token

WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")
_ACCENTS = regex.compile("[\u0300-\u036f]")

Places = NDArray[np.intp]


def fold(text: str) -> str:
    """The text without case or accents, so that `Natásha` matches `natasha`."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFD", text.casefold()))
    return unicodedata.normalize("NFC", bare.replace("ı", "i").replace("’", "'"))


def spread(inside: Sequence[Sequence[int]], numbers: Numbers) -> tuple[Numbers, Numbers]:
    """The text with each token replaced by the numbers `inside` it, and the place of each."""
    sizes = np.fromiter(map(len, inside), np.int32, len(inside))
    all_inside = np.fromiter(chain.from_iterable(inside), np.int32)
    sizes_in_text = sizes[numbers]
    places = np.repeat(np.arange(len(numbers), dtype=np.int32), sizes_in_text)
    shifts = np.cumsum(sizes)[numbers] - np.cumsum(sizes_in_text)
    return all_inside[np.arange(len(places)) + shifts[places]], places


class PhraseFinder:
    """Searches a copy of the text as folded words, each of which knows its token's place."""

    def __init__(self, vocabulary: Sequence[Token], numbers: Numbers, characters: bool) -> None:
        self._characters = characters
        number_of: defaultdict[str, int] = defaultdict(count().__next__)
        inside = [[number_of[word] for word in self.words_in(token)] for token in vocabulary]
        self.known_words = dict(number_of)
        self._words, self._places = spread(inside, numbers)

    def words_in(self, token: Token) -> list[str]:
        """The folded words inside a token: `Yorick!—I` has `yorick` and `i`."""
        return [fold(token)] if self._characters else list(map(fold, WORD.findall(token)))

    def find(self, phrase: Sequence[Token]) -> tuple[Places, Places]:
        """The places of the first and the last token of each match, going round the ring."""
        words = [word for token in phrase for word in self.words_in(token)]
        starts = np.zeros(0, dtype=np.intp)
        if words and all(word in self.known_words for word in words):
            ring = np.pad(self._words, (0, len(words) - 1), "wrap")
            starts = places_of([self.known_words[word] for word in words], ring)
        ends = (starts + len(words) - 1) % max(1, len(self._words))
        return self._places[starts].astype(np.intp), self._places[ends].astype(np.intp)

"""A text as a reader finds its phrases: without capitals, and with a break at punctuation."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import count, pairwise

import numpy as np
import regex

from webapp.core.errors import InputError, shorten
from webapp.core.ngrams.fast.matching import places_of
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.phrases import Places, spread
from webapp.core.ngrams.sentences import ABBREVIATIONS
from webapp.core.words import compose

BREAK = 0  # the number of the empty word, which stands for any punctuation
TOKENS_AROUND = 9
SPELLINGS_COUNTED = 25
# A word may hold apostrophes and hyphens. Underscores only mark italics.
_WORD = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+(?:['’-][\p{L}\p{N}\p{M}]++)*+"
_WORD_OR_BREAK = regex.compile(rf"({_WORD})|[^\p{{L}}\p{{N}}\s_]++")


@dataclass(frozen=True)
class InContext:
    """One occurrence of a phrase, between the tokens around it."""

    before: str
    phrase: str
    after: str
    line: int


@dataclass(frozen=True)
class Occurrences:
    """The first and last word of each place that has a phrase. `broken` counts those left out."""

    firsts: Places
    lasts: Places
    broken: int = 0


class RunningWords:
    """`words` is the text as indexes into `vocabulary`. It ends with a break, so it is no ring.

    `total` is the text's length as every page gives it, in words that spaces divide.
    """

    def __init__(self, index: Index) -> None:
        if index.lacks_spaces:
            raise InputError("This text has few spaces, so it has no words to count.", "text")
        self._index = index
        spelling_number = defaultdict(count(1).__next__, {"": BREAK})
        inside = [[spelling_number[w] for w in _pieces(token)] for token in index.vocabulary]
        spelled, places = spread(inside, index.numbers)
        paragraphs = index.line_starts[1:][np.diff(index.line_starts) == 0]
        breaks = np.searchsorted(places, np.append(paragraphs, len(index)))
        self._spelled, self._places = (
            np.insert(spelled, breaks, BREAK),
            np.insert(places, breaks, 0),
        )
        self._spellings = list(spelling_number)
        self.vocabulary = defaultdict[str, int](count().__next__)
        number_of = np.array([self.vocabulary[_plain(each)] for each in self._spellings], np.int32)
        self.words = number_of[self._spelled]
        self.total = len(index)
        self.nbytes = 12 * len(self.words) + 250 * len(self._spellings)

    def occurrences(self, phrase: str) -> Occurrences:
        """Where a typed phrase stands in `words`.

        Places that punctuation breaks are left out, as they are from the lists of phrases, unless
        it was typed with punctuation inside or has no other place.
        """
        pieces = [piece for token in compose(phrase).split() for piece in _pieces(token)]
        typed = [_plain(word) for word in pieces if word]
        places = np.flatnonzero(self.words)
        starts = places_of([self.vocabulary.get(word, -1) for word in typed], self.words[places])
        firsts, lasts = places[starts], places[starts + len(typed) - 1]
        unbroken = lasts - firsts == len(typed) - 1
        typed_with_a_break = " ".join(pieces).strip() != " ".join(filter(None, pieces))
        if typed_with_a_break or not unbroken.any():
            return Occurrences(firsts, lasts)
        return Occurrences(firsts[unbroken], lasts[unbroken], int(np.count_nonzero(~unbroken)))

    def usual_spelling(self, firsts: Places, lasts: Places) -> str:
        """A phrase with the capitals that most of its first occurrences have."""
        spellings = Counter(
            " ".join(self._spellings[k] for k in self._spelled[first : last + 1].tolist() if k)
            for first, last in zip(firsts[:SPELLINGS_COUNTED], lasts, strict=False)
        )
        return max(spellings, key=lambda spelling: (spellings[spelling], spelling))

    def in_context(self, first_word: int, last_word: int) -> InContext:
        first, stop = int(self._places[first_word]), int(self._places[last_word]) + 1
        ends = (
            max(0, first - TOKENS_AROUND),
            first,
            stop,
            min(len(self._index), stop + TOKENS_AROUND),
        )
        before, phrase, after = (
            " ".join(shorten(token, 80) for token in self._index.tokens_at(a, b - a))
            for a, b in pairwise(ends)
        )
        return InContext(before, phrase, after, self._index.line_of(first))


def _pieces(token: str) -> list[str]:
    """A token's words, with "" for each piece of punctuation. The stop in “Mr.” is no break."""
    if token.isalpha():
        return [token]
    pieces: list[str] = _WORD_OR_BREAK.findall(token)
    is_short_form = token.endswith(".") and len(pieces) > 1 and pieces[-2].lower() in ABBREVIATIONS
    return pieces[:-1] if is_short_form else pieces


def _plain(word: str) -> str:
    return word.casefold().replace("’", "'")

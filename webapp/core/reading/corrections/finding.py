"""Find lines, words and speeches in a text as it was read, as spans of its characters."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, islice

import numpy as np
import regex

from webapp.core.errors import InputError
from webapp.core.reading.plays import Part, Span, parts_of

MOST_USES = 200_000
_GAP, _LETTER, _DIGIT, _UNSPACED = range(4)  # the kinds of character, as _KINDS numbers them
# Chinese, Japanese and Thai have no spaces to show where a word ends, so each character is one.
_KINDS = regex.compile(
    r"(?V1)([[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]])|(\p{N})|([\p{L}\p{M}])"
)
_NEGATIVE = regex.compile(r"(?i)['’]t\b")  # "don't" is no use of "Don"
_ENDING = regex.compile(r"(?i)['’](?:s|d|m|ll|re|ve)\b")


class AsRead:
    """A text before any correction. Its lines count from 1, and keep their numbers."""

    def __init__(self, text: str) -> None:
        self.text = text
        lengths = (len(line) + 1 for line in text.removesuffix("\n").split("\n"))
        self._line_starts = list(accumulate(lengths, initial=0))
        self.line_count = len(self._line_starts) - 1
        self._words: dict[bool, _Words] = {}

    def lines(self, first: int, last: int) -> Span:
        return self._line_starts[first - 1], self._line_starts[last] - 1

    def line_of(self, place: int) -> int:
        return bisect_right(self._line_starts, place)

    def uses(self, phrase: str, exact: bool = False) -> Iterator[Span]:
        """Yield each use of some whole words, with any "'s", whatever stands between the words.

        Capitals and accents count only if it is to be `exact`.

        >>> list(AsRead("Zoë's plan, ZOE").uses("zoe"))
        [(0, 5), (12, 15)]
        """
        if exact not in self._words:
            self._words[exact] = _Words(self.text, exact)
        for start, end in self._words[exact].find(_Words(phrase, exact)):
            if not _NEGATIVE.match(self.text, end):
                ending = _ENDING.match(self.text, end)
                yield start, ending.end() if ending else end

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.text)


class _Words:
    """A text's words alone, with a space on each side of each, and where each stood in the text.

    A phrase is then a plain substring, which Python finds in linear time however the text repeats.
    """

    def __init__(self, text: str, exact: bool) -> None:
        codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
        counts = np.bincount(codes)
        kind_of, plain = np.zeros(len(counts), np.uint8), np.zeros(len(counts), np.uint32)
        for code in np.flatnonzero(counts).tolist():
            kind_of[code] = _kind(chr(code))
            plain[code] = code if exact else ord(_plain(chr(code)))
        kinds = np.pad(kind_of[codes], 1)
        before, after = kinds[:-1], kinds[1:]
        is_break = (before != after) | (after == _UNSPACED)
        self._starts = np.flatnonzero(is_break & (after != _GAP))
        self._ends = np.flatnonzero(is_break & (before != _GAP))
        letters = plain[codes[kinds[1:-1] != _GAP]]
        spaced = np.insert(letters, np.cumsum(self._ends - self._starts), ord(" "))
        self._spaced = " " + spaced.tobytes().decode("utf-32-le")

    def find(self, phrase: "_Words") -> Iterator[Span]:
        length, word, at = len(phrase._starts), 0, 0
        while length and (found := self._spaced.find(phrase._spaced, at)) >= 0:
            word += self._spaced.count(" ", at, found)
            yield int(self._starts[word]), int(self._ends[word + length - 1])
            word, at = word + length, found + len(phrase._spaced) - 1


def few_enough(uses: Iterator[Span], field: str) -> list[Span]:
    """Return the uses, unless there are so many that they would take seconds. Raises InputError."""
    found = list(islice(uses, MOST_USES + 1))
    if len(found) > MOST_USES:
        raise InputError(f"That is used over {MOST_USES:,} times. Choose rarer words.", field)
    return found


def _kind(character: str) -> int:
    found = _KINDS.match(character)
    return found.lastindex if found and found.lastindex else _GAP


def _plain(letter: str) -> str:
    """Return a letter in lower case, and without its accents if it is a Latin one."""
    small = letter.upper()[0].lower()[0]
    bare = unicodedata.normalize("NFD", small)[0]
    return bare if bare.isascii() else small

"""Find lines, words and speeches in a text as it was read, as spans of its characters."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate

import regex

from webapp.core.errors import InputError
from webapp.core.reading.plays import Part, Span, parts_of

LONGEST_PHRASE = 60  # words
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
# Chinese, Japanese and Thai have no spaces to show where a word ends.
_SPACED_LETTER = r"[[\p{L}\p{N}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]"
_INSIDE_A_WORD = regex.compile(rf"(?V1)(?<={_SPACED_LETTER})(?:{_SPACED_LETTER}|['’]t\b)")
_ENDING = regex.compile(r"(?i)['’](?:s|d|m|ll|re|ve)\b")


class AsRead:
    """A text before any correction. Its lines count from 1, and keep their numbers."""

    def __init__(self, text: str) -> None:
        self.text = text
        lengths = (len(line) + 1 for line in text.removesuffix("\n").split("\n"))
        self._line_starts = list(accumulate(lengths, initial=0))
        self.line_count = len(self._line_starts) - 1

    def lines(self, first: int, last: int) -> Span:
        return self._line_starts[first - 1], self._line_starts[last] - 1

    def line_of(self, place: int) -> int:
        return bisect_right(self._line_starts, place)

    def uses(self, phrase: str, exact_capitals: bool = False) -> Iterator[Span]:
        """Yield each use of some whole words, with any "'s", whatever stands between the words.

        >>> list(AsRead("Ann's plan, ANN").uses("ann"))
        [(0, 5), (12, 15)]
        """
        words = _WORD.findall(phrase if exact_capitals else _lower(phrase))
        if len(words) > LONGEST_PHRASE:
            raise InputError(f"Type up to {LONGEST_PHRASE} words in a row.", "strike")
        # A pattern that begins with plain letters is found many times faster.
        pattern = re.compile(r"[\W_]+".join(map(re.escape, words)))
        for found in (
            pattern.finditer(self.text if exact_capitals else self._lowered) if words else ()
        ):
            start, end = found.span()
            if not (_INSIDE_A_WORD.match(self.text, start) or _INSIDE_A_WORD.match(self.text, end)):
                ending = _ENDING.match(self.text, end)
                yield start, ending.end() if ending else end

    @cached_property
    def parts(self) -> list[Part]:
        return parts_of(self.text)

    @cached_property
    def _lowered(self) -> str:
        return _lower(self.text)


def _lower(text: str) -> str:
    """Return the text in lower case, at the same length, with one kind of i and one of sigma."""
    return text.replace("İ", "i").lower().replace("ı", "i").replace("ς", "σ")

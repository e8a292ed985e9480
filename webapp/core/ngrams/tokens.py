"""Split a text into tokens, and give each different token a number."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
import regex

from webapp.core.errors import InputError
from webapp.core.ngrams.fast.bulk_words import Numbers, number_words, sorted_order
from webapp.core.words import letters, normalize

Token = str

_WHITE_SPACE = re.compile(r"\s")
# Chinese and Japanese run on from one line to the next with no space.
_UNSPACED = regex.compile(r"[\p{Han}\u3000-\u30ff\uff00-\uffef]")
_CORE_OF_A_WORD = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?")


@dataclass(frozen=True)
class NumberedText:
    """A text as `numbers`, which index `vocabulary`. `line_starts` index `numbers`."""

    vocabulary: list[Token]
    numbers: Numbers
    line_starts: Numbers


def split(text: str, characters: bool) -> Sequence[Token]:
    """A text's tokens: words with their case and punctuation, or else `characters`.

    Among characters, each run of white space is one space.
    """
    return letters(" ".join(text.split())) if characters else text.split()


def lacks_spaces(mean_word_length: float) -> bool:
    """Whether a text is probably written without spaces, and better read by characters."""
    return mean_word_length > 15


def separator(characters: bool) -> str:
    """What stands between two tokens when they are joined into text."""
    return "" if characters else " "


def number_tokens(text: str, characters: bool) -> NumberedText:
    """The text as token numbers. They go in alphabetical order, so sorting them sorts words."""
    if not text or text.isspace():
        raise InputError("This text has no words in it. Choose another one.", "text")
    seen: defaultdict[Token, int] = defaultdict(count().__next__)
    if not characters:
        numbers, line_starts = number_words(text, seen.__getitem__)
    # The shortcut knows only the common white space, and leaves any other inside its words.
    if characters or _WHITE_SPACE.search("".join(seen)):
        seen = defaultdict(count().__next__)
        numbers, line_starts = _number_line_by_line(text, characters, seen.__getitem__)
    tokens = list(seen)
    order = sorted_order([f"{token.lower()}\0{token}" for token in tokens])
    renumbered = np.empty(len(tokens), dtype=np.int32)
    renumbered[order] = np.arange(len(tokens))
    vocabulary = np.fromiter(tokens, object, len(tokens))[order].tolist()
    return NumberedText(vocabulary, renumbered.take(numbers), line_starts)


def _number_line_by_line(
    text: str, characters: bool, number_of: Callable[[Token], int]
) -> tuple[Numbers, Numbers]:
    """The text as token numbers, and the index of each line's first token, in plain Python."""
    numbers: list[int] = []
    line_starts = []
    # The end of a line is a space too, but a text with no spaces must not gain one.
    space_ends_line = characters and len(text.split(maxsplit=1)) > 1
    for line in (text + " ").splitlines():
        line_starts.append(len(numbers))
        numbers += map(number_of, split(line, characters))
        if space_ends_line and line.strip() and not _UNSPACED.match(line.rstrip()[-1]):
            numbers.append(number_of(" "))
    return np.array(numbers, dtype=np.int32), np.array(line_starts, dtype=np.int32)


def bare_word(token: Token) -> str:
    """The token without case or outer punctuation, so that `“MEN!”` matches `men`."""
    core = _CORE_OF_A_WORD.search(token)
    return normalize(core[0]).casefold() if core else token.replace("’", "'")

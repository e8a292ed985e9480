"""Split a text into tokens, and give each different token a number."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
import regex
from numpy.typing import NDArray

from webapp.core.words import letters

Token = str
Numbers = NDArray[np.int32]

_CORE_OF_A_WORD = regex.compile(r"[\p{L}\p{N}](?:.*[\p{L}\p{N}\p{M}])?")


@dataclass(frozen=True)
class NumberedText:
    """`numbers` is the text, as places in `vocabulary`; `line_starts` are places in `numbers`."""

    vocabulary: list[Token]
    numbers: Numbers
    line_starts: Numbers


def split(text: str, characters: bool) -> Sequence[Token]:
    """Words with their case and punctuation; or characters, any white space being one space."""
    return letters(" ".join(text.split())) if characters else text.split()


def separator(characters: bool) -> str:
    return "" if characters else " "


def number_tokens(text: str, characters: bool) -> NumberedText:
    """Number the tokens alphabetically, so that sorting numbers sorts words."""
    first_seen: defaultdict[Token, int] = defaultdict(count().__next__)
    number_of = first_seen.__getitem__
    numbers: list[int] = []
    line_starts = []
    # The end of a line is a space too, but a text with no spaces must not gain one.
    space_ends_line = characters and len(text.split(maxsplit=1)) > 1
    for line in text.splitlines():
        line_starts.append(len(numbers))
        numbers += map(number_of, split(line, True) if characters else line.split())
        if space_ends_line and len(numbers) > line_starts[-1]:
            numbers.append(number_of(" "))
    vocabulary = sorted(first_seen, key=str.lower)
    renumbered = np.empty(len(vocabulary), dtype=np.int32)
    renumbered[list(map(number_of, vocabulary))] = np.arange(len(vocabulary))
    return NumberedText(
        vocabulary,
        renumbered[np.fromiter(numbers, np.int32, len(numbers))],
        np.array(line_starts, dtype=np.int32),
    )


def loosely(token: Token) -> str:
    """What `men`, `Men,` and `“MEN!”` have in common."""
    core = _CORE_OF_A_WORD.search(token)
    return (core[0] if core else token).casefold().replace("’", "'")

"""What the engines need to know about the language of a dictionary or a text."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import regex

from webapp.core.words import Word, normalize

_LETTERS = regex.compile(r"[\p{L}\p{M}]+")
# Letters with the signs that can stand among them or for them, as in sh*t, a$$ and f.u.c.k.
_WRITTEN_WORD = regex.compile(r"[\p{L}\p{M}\d$@]+(?:[*#%!?._\-]+[\p{L}\p{M}\d$@]+)*[*#]*")
_MASKS = "*#%!?._-$@"
_SIGN = regex.compile(r"[^\p{L}\p{M}]")
_STRETCH = regex.compile(r"(\p{L})\1{2,}")
_LOOK_ALIKES = str.maketrans("013457@$!", "oieastasi")


@dataclass(frozen=True)
class Language:
    """A language's code and the words to keep from a class. The library supplies the lists.

    `code` is such as `en` or `tr`, and decides how capitals are made small. `crude` words are never
    proposed to anyone, though they may be typed and solved for. `awkward` words are never set in a
    puzzle, so a change to them changes the puzzles of shared seeds. `crude_in_english` are the
    further words that a class which is learning this language would notice.
    """

    code: str = ""
    crude: frozenset[Word] = frozenset()
    awkward: frozenset[Word] = frozenset()
    crude_in_english: frozenset[Word] = frozenset()

    def is_crude(self, text: str) -> bool:
        """Whether a word, a token or a phrase has a crude word in it, plain or thinly disguised."""
        text = normalize(text, self.code)
        written = set(_WRITTEN_WORD.findall(text)) | set(_WRITTEN_WORD.findall(_unelided(text)))
        readings = {reading for word in written for reading in _readings(word)}
        is_listed = readings & self.crude or readings & self.crude_in_english
        return bool(is_listed) or any(map(self._is_masked, written))

    def _is_masked(self, written: str) -> bool:
        """Whether a crude word has signs in place of some letters, though not of its first."""
        if written.isalpha() or not written[0].isalpha():
            return False
        return any(
            all(seen in _MASKS + letter for seen, letter in zip(written, word, strict=True))
            for word in chain(self.crude, self.crude_in_english)
            if len(word) == len(written)
        )


NO_LANGUAGE = Language()


def _unelided(text: str) -> str:
    """The text with the letters put back that an apostrophe stands for in damn'd and peein'."""
    return regex.sub(r"in'(?!\p{L})", "ing", regex.sub(r"(?<=\p{L}{3})'(?=d\b|st\b)", "e", text))


def _readings(written: str) -> Iterator[Word]:
    """The words that this could be read as: its parts, and the whole with its disguise off."""
    if not (parts := _LETTERS.findall(written)):
        return
    for word in {*parts, "".join(parts), _SIGN.sub("", written.translate(_LOOK_ALIKES))}:
        yield from (word, _STRETCH.sub(r"\1", word), _STRETCH.sub(r"\1\1", word))

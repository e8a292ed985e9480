"""Judge each entry of a list: keep it as a word, or count it under the reason it is skipped."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable

import regex

from webapp.core.errors import shorten
from webapp.core.reading.cleaning import one_line
from webapp.core.reading.model import ReadingLimits, Skipped
from webapp.core.reading.refusals import TOO_LARGE, Unreadable
from webapp.core.words import Word, letter_count, normalize

COMMENT = "a comment"
HEADING = "a title or heading"
NO_WORD_CELL = "a row with nothing in the word column"
NUMBER = "a number"
PHRASE = "more than one word"
REPEAT = "already in the list"
SCREENED = "removed by the word screen"
SYMBOLS = "has digits or symbols"

_MOST_EXAMPLES = 5
# Letters, with their accents and the joiners that Persian and Indian scripts put between them.
_LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*+"
_WORD = regex.compile(rf"'?{_LETTERS}(?:['\-·]{_LETTERS})*+'?")
_NUMBER = regex.compile(r"[-+(#$€£]?\.?\d[\d.,:/'\s-]*+(?:[eE][-+]?\d+)?\s?[%)€]?")
_INVISIBLE = regex.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")
_REMARK = regex.compile(r"\s\([^()]*+\)$")
_WRAPPING = ' "“”„«»()[]{}*_`.!?¡¿…。'


def bare(entry: str) -> Word:
    """An entry without the quotation marks, stops and remarks in brackets around it."""
    entry = normalize(entry)
    if entry.isalpha():
        return entry
    entry = _INVISIBLE.sub("", entry).replace("‘", "'").replace("‐", "-").replace("‑", "-")
    entry = _REMARK.sub("", entry).strip().strip(_WRAPPING)
    if entry.startswith("'") and entry.endswith("'"):
        entry = entry[1:-1]
    return normalize(entry)


def is_word(entry: str) -> bool:
    return bool(_WORD.fullmatch(bare(entry)))


def is_number(entry: str) -> bool:
    return bool(_NUMBER.fullmatch(entry.strip()))


class Collector:
    """The words so far, and what was skipped. `subject` names the list in a refusal."""

    def __init__(self, subject: str, limits: ReadingLimits, screen: Container[str]) -> None:
        self._subject = subject
        self._limits = limits
        self._screen = screen
        self._words: dict[Word, None] = {}
        self._counts: Counter[str] = Counter()
        self._examples: defaultdict[str, list[str]] = defaultdict(list)

    def add_all(self, entries: Iterable[str]) -> None:
        for entry in entries:
            self.add(entry)

    def add(self, entry: str) -> None:
        word = entry.lower() if entry.isascii() and entry.isalpha() else bare(entry)
        if not (word.isalpha() or _WORD.fullmatch(word)):
            if entry.strip():
                self.skip(_fault(word), entry)
        elif word in self._screen:
            self._counts[SCREENED] += 1
        elif word in self._words:
            self.skip(REPEAT, entry)
        elif len(word) > self._limits.word_letters and self._is_too_long(word):
            self.skip(f"longer than {self._limits.word_letters:,} letters", entry)
        elif len(self._words) < self._limits.list_words:
            self._words[word] = None
        else:
            raise Unreadable(
                f"{self._subject} has too many words: the limit is "
                f"{self._limits.list_words:,} words a list. Use a shorter list.",
                TOO_LARGE,
            )

    def skip(self, reason: str, entry: str) -> None:
        self._counts[reason] += 1
        examples = self._examples[reason]
        if len(examples) < _MOST_EXAMPLES and self._counts[reason] < 1000:
            example = one_line(entry[:200])
            is_screened = any(word in self._screen for word in _WORD.findall(normalize(example)))
            example = shorten(example)
            if example and example not in examples and not is_screened:
                examples.append(example)

    def skipped(self) -> tuple[Skipped, ...]:
        return tuple(
            Skipped(reason, count, tuple(self._examples[reason]))
            for reason, count in self._counts.most_common()
        )

    def words(self) -> tuple[Word, ...]:
        """The words, of which there must be at least one."""
        if self._words:
            return tuple(self._words)
        reasons = "; ".join(f"{each.reason}: {each.count:,}" for each in self.skipped())
        raise Unreadable(
            f"{self._subject} has no words that Wordwalk can use"
            + (f" (skipped, {reasons})" if reasons else "")
            + ". Make a list with one word on each line, using letters only.",
            "no-words",
        )

    def _is_too_long(self, word: Word) -> bool:
        most = self._limits.word_letters
        return len(word) > 30 * most or letter_count(word) > most


def _fault(entry: str) -> str:
    if is_number(entry):
        return NUMBER
    return PHRASE if len(entry.split(maxsplit=1)) > 1 else SYMBOLS

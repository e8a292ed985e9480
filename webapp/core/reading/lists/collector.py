"""Judge each entry of a list: keep it as a word, or count it under the reason it is skipped."""

from collections.abc import Iterable

from webapp.core.reading.cleaning import one_line
from webapp.core.reading.entries import WORD, bare_word, is_number, spellings
from webapp.core.reading.model import Entry, ReadingLimits
from webapp.core.reading.refusals import OverLimit, Unreadable
from webapp.core.reading.skipped import SkipLog
from webapp.core.word_labels import is_label
from webapp.core.words import LONGEST_PHRASE, Word, letter_count, normalize

NUMBER = "a number"
PHRASE = "more than one word"
REPEAT = "already in the list"
SCREENED = "removed by the word screen"
SYMBOLS = "has digits or symbols"
MOST_PHRASES = 100  # more than a worksheet takes


class Collector:
    """The words so far, and what was skipped. `subject` names the list in a refusal.

    Short `phrases` are no part of a dictionary, but are kept with their meanings for worksheets.
    """

    def __init__(
        self, subject: str, limits: ReadingLimits, language: str, screen: frozenset[Word]
    ) -> None:
        self.skip_log = SkipLog()
        self.meanings: dict[Word, str] = {}
        self.phrases: dict[str, str] = {}
        self._subject = subject
        self._limits = limits
        self._language = language
        self._screen = screen
        self._words: dict[Word, None] = {}

    def add_all(self, file: str, entries: Iterable[Entry]) -> int:
        """Add one file's entries, and return the number of new words among them."""
        before = len(self._words)
        for row, text, skip_reason, meaning in entries:
            for entry in spellings(text) if "/" in text and not skip_reason else (text,):
                if reason := skip_reason or self._add(entry, meaning):
                    self.skip_log.add(file, row, "" if self._is_screened(entry) else entry, reason)
        return len(self._words) - before

    def words(self) -> tuple[Word, ...]:
        """Return the words, of which there must be at least one."""
        if self._words:
            return tuple(self._words)
        reasons = "; ".join(f"{each.reason}: {each.count:,}" for each in self.skip_log.by_reason())
        raise Unreadable(
            f"{self._subject} has no words that Wordwalk can use"
            + (f" (skipped, {reasons})" if reasons else "")
            + ". Make a list with one word on each line, using letters only."
        )

    def _add(self, entry: str, meaning: str) -> str | None:
        """Keep the entry's word, or return the reason for skipping it."""
        is_plain = entry.isascii() and entry.isalpha() and "I" not in entry
        word = entry.lower() if is_plain else bare_word(entry, self._language)
        if not (word.isalpha() or WORD.fullmatch(word)):
            self._set_aside_if_phrase(word, meaning)
            return _why_not_a_word(word) if entry.strip() else None
        if word in self._screen:
            return SCREENED
        if word in self._words:
            return REPEAT
        if len(word) > self._limits.word_letters and self._is_too_long(word):
            return f"longer than {self._limits.word_letters:,} letters"
        if len(self._words) >= self._limits.list_words:
            raise OverLimit(
                f"{self._subject} has too many words: the limit is "
                f"{self._limits.list_words:,} words a list. Use a shorter list."
            )
        self._words[word] = None
        if meaning := self._fit(meaning):
            self.meanings[word] = meaning
        return None

    def _set_aside_if_phrase(self, entry: str, meaning: str) -> None:
        if len(self.phrases) >= MOST_PHRASES or len(entry) > self._limits.word_letters:
            return
        parts = entry.split()
        is_phrase = 1 < len(parts) <= LONGEST_PHRASE and all(map(WORD.fullmatch, parts))
        if is_phrase and not self._is_screened(entry):
            self.phrases.setdefault(" ".join(parts), self._fit(meaning))

    def _fit(self, meaning: str) -> str:
        """Return the meaning, or "" if it is screened out or is only a level such as A1."""
        is_unfit = not meaning or self._is_screened(meaning) or is_label(meaning)
        return "" if is_unfit else one_line(meaning)

    def _is_screened(self, text: str) -> bool:
        words = WORD.findall(normalize(text[:400], self._language)) if self._screen else ()
        return not self._screen.isdisjoint(words)

    def _is_too_long(self, word: Word) -> bool:
        most = self._limits.word_letters
        return len(word) > 30 * most or letter_count(word) > most


def _why_not_a_word(entry: str) -> str:
    if is_number(entry):
        return NUMBER
    return PHRASE if len(entry.split(maxsplit=1)) > 1 else SYMBOLS

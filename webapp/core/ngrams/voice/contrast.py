"""The words and phrases that set one text apart from another, however short the two are."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from webapp.core.ngrams.voice.running_words import RunningWords
from webapp.core.ngrams.voice.small_words import is_small
from webapp.core.ngrams.voice.typical import Phrase, RepeatedPhrases

FEWEST_WORDS = 50
TIMES_AS_OFTEN = 3
MOST_WORDS, MOST_PHRASES, MOST_SMALL_WORDS = 6, 3, 4
# Small words are used so often that they need a stricter test: chance gives this 1 time in 100.
SMALL_WORDS_KEYNESS = 6.63
_MOST_TRIED = 1000


@dataclass(frozen=True)
class Contrast:
    """What one text uses much more often than the other, for its length, the surest first."""

    words: list[Phrase]
    phrases: list[Phrase]
    small_words: list[Phrase]

    @property
    def is_beyond_chance(self) -> bool:
        return any(each.is_beyond_chance for each in self.words + self.phrases + self.small_words)


def is_too_little(*texts: RunningWords) -> bool:
    return min(text.total for text in texts) < FEWEST_WORDS


def contrast(text: RunningWords, other: RunningWords, language: str) -> Contrast:
    """What sets the text apart. A phrase needs a word that is not small, so "in the" is none."""
    if is_too_little(text, other):
        return Contrast([], [], [])

    def stands_out(each: Phrase) -> bool:
        is_commoner = each.count * other.total >= TIMES_AS_OFTEN * each.count_elsewhere * text.total
        return is_commoner and (each.is_beyond_chance or each.count > each.count_elsewhere)

    ranked = islice(RepeatedPhrases(text, [other], shortest=1).by_keyness(), _MOST_TRIED)
    found = list(filter(stands_out, takewhile(lambda each: each.keyness > 0, ranked)))
    single = [each for each in found if each.words == 1]
    words = [each for each in single if _main_words(each, language)][:MOST_WORDS]
    small = [
        each
        for each in single
        if not _main_words(each, language) and each.keyness >= SMALL_WORDS_KEYNESS
    ]
    phrases = islice(_fresh_phrases(found, words, language), MOST_PHRASES)
    return Contrast(words, list(phrases), small[:MOST_SMALL_WORDS])


def _fresh_phrases(found: list[Phrase], words: list[Phrase], language: str) -> Iterator[Phrase]:
    """The phrases that share no main word. "The King" is left out if "King" is shown."""
    shown, in_phrases = {each.text.casefold() for each in words}, set[str]()
    for each in found:
        main = _main_words(each, language)
        adds_little = each.words == 1 or (each.words == 2 and main <= shown)
        if main and main.isdisjoint(in_phrases) and not adds_little:
            in_phrases |= main
            yield each


def _main_words(phrase: Phrase, language: str) -> set[str]:
    """The phrase's words that are not small."""
    return {word.casefold() for word in phrase.text.split() if not is_small(word, language)}

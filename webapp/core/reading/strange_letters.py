"""Point out words with letters that do not belong. A PDF's font may give "staɵon" for "station"."""

from collections import Counter
from collections.abc import Iterable, Sequence

import regex

from webapp.core.errors import listed, quoted
from webapp.core.words import Word

_SCRIPTS = ("Latin", "Cyrillic", "Greek")
_WESTERN_LANGUAGES = {"en", "es", "fr", "de", "it", "pt", "nl", "ca", "da", "no", "sv"}
_WESTERN_LETTER = regex.compile(r"[a-zß-ÿœšž]")
# Phonetic and historical letters, less those of Vietnamese, Romanian, Azerbaijani and pinyin.
_RARE_LETTER = regex.compile(r"(?![ơưșțəǎǐǒǔǖǘǚǜ])[\u0180-\u02af]")
# What Calibri's joined "ti", "tt", "ft" and "tti" become in many PDFs.
_LIGATURE_IN_A_WORD = regex.compile(r"\p{L}{0,30}\p{Ll}[ƟƩŌƫ]\p{L}{0,30}")


def notes_on_list(words: Sequence[Word], language: str) -> tuple[str, ...]:
    """Return a note that names the words with letters which the list's language does not use."""
    counts = Counter("".join(words[:: len(words) // 1000 + 1]))
    script = next((each for each in _SCRIPTS if 2 * _count_in(each, counts) > counts.total()), "")
    if not script:
        return ()

    def is_strange(letter: str) -> bool:
        if script == "Latin" and language in _WESTERN_LANGUAGES:
            return not _WESTERN_LETTER.match(letter)
        return bool(_RARE_LETTER.match(letter) or not regex.match(rf"\p{{{script}}}", letter))

    letters = regex.findall(r"[\p{Ll}\p{Lo}]", "".join(set("".join(words))))
    strange = set(filter(is_strange, letters))
    return _note(word for word in words if not strange.isdisjoint(word)) if strange else ()


def notes_on_text(text: str) -> tuple[str, ...]:
    """Return a note on a font's joined letters alone, since a text may quote any language."""
    if not any(letter in text for letter in "ƟƩŌƫ"):
        return ()
    return _note(dict.fromkeys(_LIGATURE_IN_A_WORD.findall(text)))


def _count_in(script: str, counts: Counter[str]) -> int:
    return sum(counts[letter] for letter in regex.findall(rf"\p{{{script}}}", "".join(counts)))


def _note(words: Iterable[str]) -> tuple[str, ...]:
    named = listed(list(map(quoted, words)))
    note = (
        f"Some words have letters that do not seem to belong: {named}. If they are wrong, correct "
        "them, or upload the original document in place of a PDF."
    )
    return (note,) if named else ()

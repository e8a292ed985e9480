"""Tell what a line or a cell of a word list holds: a word, several, a number or something else."""

from collections.abc import Sequence

import regex

from webapp.core.reading.list_lines import without_marker
from webapp.core.words import Word, normalize

# Letters, with their accents and the joiners that Persian and Indian scripts put between them.
_LETTERS = r"\p{L}[\p{L}\p{M}\u200c\u200d]*+"
WORD = regex.compile(rf"'?{_LETTERS}(?:['\-·]{_LETTERS})*+'?")
_NUMBER = regex.compile(r"[-+(#$€£]?\.?\d[\d.,:/'\s-]*+(?:[eE][-+]?\d+)?\s?[%)€]?")
# As in /kæt/, or in K AE1 T, where a digit marks each vowel's stress.
PRONUNCIATION = (
    r"/[^/]{1,80}/|\[[^\]]{1,80}\]|(?:[A-Z]{1,2} ){0,6}[A-Z]{2}[012](?: [A-Z]{1,2}[012]?)*+"
)
_INVISIBLE = regex.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069]")
_REMARK = regex.compile(r"\s\([^()]*+\)$")
_WRAPPING = ' "“”„«»()[]{}*_`.!?¡¿…。'
_BETWEEN_WORDS = regex.compile(r"[,;\n、，；](?![^()]{0,200}\))")
_ARTICLE = regex.compile(
    r"(?i)^\s*(?:(?:the|an?|to|el|l[aeo]s?|un[aeo]?|de[rs]?|die|das|eine?|il|gli|het|os?) +|l['’])"
    r"(?=\p{L}\S*+(?: \([^()]*\))?\s*$)"
    # A list in alphabetical order may put the article last, as in "plage la".
    r"|(?<=^\s*\p{L}\S*) (?:el|l[aeo]s?|une?|der|die|das|il|het|l['’])(?=(?: \([^()]*\))?\s*$)"
)
ARTICLES_NOTE = "Small words beside an entry, such as “el”, “la” or “the”, were left out."


def bare_word(entry: str, language: str = "") -> Word:
    """Return an entry in lower case, without quotation marks, stops or a remark in brackets."""
    entry = normalize(entry, language)
    if entry.isalpha():
        return entry
    entry = _INVISIBLE.sub("", entry).replace("‘", "'").replace("‐", "-").replace("‑", "-")
    entry = _REMARK.sub("", entry).strip().strip(_WRAPPING)
    if entry.startswith("'") and entry.endswith("'"):
        entry = entry[1:-1]
    return normalize(entry)


def is_word(entry: str) -> bool:
    return bool(WORD.fullmatch(bare_word(entry)))


def is_number(entry: str) -> bool:
    return bool(_NUMBER.fullmatch(entry.strip()))


def is_pronunciation(entry: str) -> bool:
    return bool(regex.fullmatch(PRONUNCIATION, entry))


def spellings(entry: str) -> list[str]:
    """Return both words of 'grey/gray'. 'amigo/a' stays whole, since an ending is not a word."""
    parts = [part.strip() for part in entry.split("/")]
    lengths = list(map(len, parts))
    are_whole = min(lengths) > max(1, max(lengths) / 2) and all(map(is_word, parts))
    return parts if are_whole else [entry]


def entries_in(cell: str) -> list[str]:
    """Return the entries in a cell, which may hold a whole list: 'cat, cot, cog'."""
    if cell.isalpha() or is_number(cell):
        return [cell]
    parts = (without_marker(part).strip() for part in _BETWEEN_WORDS.split(cell))
    return [part for part in parts if part] or [cell]


def holds_words(cell: str) -> bool:
    """Return whether every entry in the cell is a word."""
    entries = (each for entry in entries_in(cell[:1000]) for each in spellings(entry))
    return all(map(is_word, entries))


def have_articles(entries: Sequence[str]) -> bool:
    """Return whether at least a quarter of the entries have an article, as 'el gato' does."""
    count = sum(len(entry.split()) > len(without_article(entry).split()) for entry in entries)
    return count > 1 and 4 * count >= len(entries)


def without_article(entry: str) -> str:
    return _ARTICLE.sub("", entry.replace("\xa0", " "), count=1) if len(entry) < 1000 else entry

"""What counts as the same word, and what counts as one letter."""

import unicodedata
from collections.abc import Sequence

import regex

Word = str
Pair = tuple[Word, Word]
LONGEST_PHRASE = 4  # the words in one entry of a list, as in "la salle de bain"

# A flag is a pair of regional indicators. \X alone counts back through every flag before each one.
_GRAPHEME = regex.compile(r"\p{RI}{2}(?=\p{RI})|\X")
_MAY_JOIN = regex.compile(r"[^\p{GCB=Other}\p{GCB=LV}\p{GCB=LVT}\p{GCB=Control}\n\r]")
_PILE_OF_ACCENTS = regex.compile(r"(\p{M}{30})\p{M}++")
_PLAIN_LETTERS = str.maketrans(
    dict(zip("áàâäéèêëíîïóôöúùûüÿç", "aaaaeeeeiiiooouuuuyc", strict=True)) | {"œ": "oe", "æ": "ae"}
)


def normalize(typed: str, language_code: str = "") -> Word:
    """A word as dictionaries keep it: lower case, accents composed, no spaces around it."""
    if language_code.partition("-")[0] in ("tr", "az"):
        # Turkish and Azeri have two letters i: one always has a dot, and the other never.
        typed = unicodedata.normalize("NFC", typed).replace("İ", "i").replace("I", "ı")
    return unicodedata.normalize("NFC", typed.strip().lower().replace("’", "'"))


def compose(text: str) -> str:
    """The text with each accent joined to its letter (NFC), and at most 30 on any one."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return unicodedata.normalize("NFC", without_excess_accents(text))


def without_excess_accents(text: str) -> str:
    """The text with at most 30 marks on a letter, since NFC sorts a run in quadratic time."""
    return _PILE_OF_ACCENTS.sub(r"\1", text)


def without_accents(text: str) -> str:
    """The text without Spanish or French accents. The ñ stays, as a letter of its own."""
    return text.translate(_PLAIN_LETTERS)


def has_joined_letters(text: str) -> bool:
    """Whether some letter may take several code points, as in Hindi, Thai or emoji."""
    return not text.isascii() and _MAY_JOIN.search(text) is not None


def letters(text: str) -> Sequence[str]:
    """The text's letters as a reader sees them (graphemes): a letter and its marks are one."""
    return _GRAPHEME.findall(text) if has_joined_letters(text) else text


def letter_count(word: str) -> int:
    return len(letters(word))


def display_width(text: str) -> int:
    """The text's width in Latin letters: a Chinese character takes the room of two."""
    return sum(2 if unicodedata.east_asian_width(each[0]) in "WF" else 1 for each in letters(text))


def in_columns(rows: Sequence[Sequence[str]]) -> str:
    """The rows as lines whose cells stand under one another in a console."""
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]

    def padded(cell: str, width: int) -> str:
        return cell + " " * (width - display_width(cell))

    return "\n".join("  ".join(map(padded, cells, widths)).rstrip() for cells in rows)


def has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))

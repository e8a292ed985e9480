"""Give every text the same line ends and the same spelling of each character."""

import re

import regex

from webapp.core.words import compose

# Stands in a table's text where a cell is merged with the one above. Unicode keeps it out of texts.
DITTO = "\ufdd0"

_REPLACEMENTS = {
    "\r\r\n": "\n",  # Windows line ends that were converted twice
    "\r\n": "\n",
    "\r": "\n",
    "\v": "\n",
    "\f": "\n",
    "\x85": "\n",
    "\u2028": "\n",
    "\u2029": "\n\n",
    "ﬀ": "ff",
    "ﬁ": "fi",
    "ﬂ": "fl",
    "ﬃ": "ffi",
    "ﬄ": "ffl",
    "ﬅ": "st",
    "ﬆ": "st",
}
# In a sentence, but not in a list, a soft hyphen at a line's end joins the next line's first word.
_SOFT_HYPHEN = regex.compile(r"\xad(?:(?<= \S{2,40})\n)?")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]{0,30}[mK]")  # left in text copied from a terminal
_NOT_TEXT = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]+")
# What UTF-8's "é" and "’" become when a program takes them for Windows-1252 and saves them.
_GARBLED = re.compile(r"Ã[\xa1-\xbc]|â€[™œ“”˜]")


def clean(text: str) -> str:
    r"""Return the text in NFC with \n line ends, and no ligatures, soft hyphens or control codes.

    >>> clean("\ufeffﬁne cafe\u0301\r\n")
    'fine café\n'
    """
    for old, new in _REPLACEMENTS.items():
        if old[0] in text:
            text = text.replace(old, new)
    if "\xad" in text:
        text = _SOFT_HYPHEN.sub("", text)
    return compose(_NOT_TEXT.sub("", _COLOUR_CODE.sub("", text)))


def one_line(text: str) -> str:
    """Return the text cleaned, with single spaces for all of its white space."""
    return " ".join(clean(text).split())


def without_dittos(text: str) -> str:
    return text.replace(DITTO, "")


def without_covered_cells(text: str) -> str:
    """Return the text without each `DITTO`, and without the tabs and lines that held only those."""
    if DITTO not in text:
        return text
    lines = (line for line in text.split("\n") if DITTO not in line or line.strip(f"\t{DITTO}"))
    return "\n".join(without_dittos(line).rstrip("\t") if DITTO in line else line for line in lines)


def is_blank(text: str) -> bool:
    return not text or text.isspace()


def damage_notes(text: str) -> tuple[str, ...]:
    """Return a note for each sign that the text was damaged before it was uploaded."""
    notes = []
    if "\ufffd" in text:
        notes.append("Some characters are lost, and show as \ufffd. Look for a better copy.")
    if ("Ã" in text or "€" in text) and (garbled := _GARBLED.search(text)):
        notes.append(
            f"Some characters look garbled, such as “{garbled[0]}”. The text was probably "
            "opened in the wrong encoding at some point."
        )
    return tuple(notes)

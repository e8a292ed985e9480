"""Bytes of an upload -> a text or a word list."""

from collections.abc import Container, Mapping, Sequence

from webapp.core.reading.model import (
    ReadingLimits,
    Skipped,
    SourceFile,
    TextReading,
    WordListReading,
)
from webapp.core.reading.refusals import Unreadable
from webapp.core.words import normalize

__all__ = [
    "ENCODINGS",
    "ReadingLimits",
    "Skipped",
    "SourceFile",
    "TextReading",
    "Unreadable",
    "WordListReading",
    "read_pasted",
    "read_text",
    "read_word_list",
    "words_of_text",
]

ENCODINGS: Mapping[str, str] = {"utf-8": "Unicode (UTF-8)", "cp1252": "Western (Windows-1252)"}


def read_text(
    files: Sequence[SourceFile], limits: ReadingLimits, encoding: str | None = None
) -> TextReading:
    """The files as one text."""
    try:
        text = "\n\n".join(file.data.decode(encoding or "utf-8") for file in files)
    except UnicodeDecodeError:
        raise Unreadable("This file is not UTF-8. Save it as UTF-8.", "encoding") from None
    return TextReading(read_pasted(text, limits).text, "Plain text", encoding or "utf-8", ())


def read_pasted(text: str, limits: ReadingLimits) -> TextReading:
    """Plain text that is already decoded."""
    if not text.strip():
        raise Unreadable("The text is empty. Add some words.", "empty")
    return TextReading(text.lstrip("\ufeff").replace("\r\n", "\n"), "Pasted text", None, ())


def read_word_list(
    files: Sequence[SourceFile],
    limits: ReadingLimits,
    encoding: str | None = None,
    screen: Container[str] = (),
) -> WordListReading:
    """The files as one word list."""
    return words_of_text(read_text(files, limits, encoding).text, limits, screen)


def words_of_text(text: str, limits: ReadingLimits, screen: Container[str] = ()) -> WordListReading:
    """A text's distinct words."""
    words = tuple(word for word in dict.fromkeys(normalize(text).split()) if word not in screen)
    return WordListReading(words, "Plain text", None, (), ())

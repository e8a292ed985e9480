"""What goes into reading, and what comes out."""

from dataclasses import dataclass

from webapp.core.words import Word

MEGABYTE = 1_000_000


@dataclass(frozen=True)
class SourceFile:
    """A file as it arrived. Its format is told by its bytes; the name only breaks ties."""

    name: str
    data: bytes


@dataclass(frozen=True)
class ReadingLimits:
    """How much one reading may take in. Several files share `text_bytes` and `list_words`."""

    file_bytes: int = 64 * MEGABYTE
    text_bytes: int = 40 * MEGABYTE
    list_words: int = 2_000_000
    word_letters: int = 64


@dataclass(frozen=True)
class TextReading:
    """A text, with all that a person needs to judge whether it was read rightly.

    `encoding` is a key of ENCODINGS, or None where the format fixes it. `notes` are sentences
    on anything dropped, skipped or doubtful.
    """

    text: str
    format: str
    encoding: str | None
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Skipped:
    """The entries of a list that were left out for one reason."""

    reason: str
    count: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class WordListReading:
    """A list's distinct, normalised words in the file's order, and what was left out."""

    words: tuple[Word, ...]
    format: str
    encoding: str | None
    skipped: tuple[Skipped, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Document:
    """The text of one file, or of one sheet of a workbook: the step between bytes and a reading.

    Whatever the format, a table is written as a line a row with tabs between its cells.
    """

    name: str
    text: str
    format: str
    encoding: str | None = None
    notes: tuple[str, ...] = ()
    is_sheet: bool = False

"""What goes into reading, and what comes out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.core.errors import InputError
from webapp.core.words import Word

MEGABYTE = 1_000_000
# A document's markup outweighs its text, so more may be unpacked than is kept.
UNPACKING_FACTOR = 3

Row = list[str]


@dataclass(frozen=True)
class SourceFile:
    """A file as it arrived. Its format is told by its bytes; the name only breaks ties.

    One that could not be taken out of its zip has the `refusal` in place of its bytes.
    """

    name: str
    data: bytes
    refusal: InputError | None = None


@dataclass(frozen=True)
class ReadingLimits:
    """How much one reading may take in. Several files share `text_bytes` and `list_words`.

    Each file is read inside `watch(its name)`, so that a caller can limit time and memory too.
    """

    file_bytes: int = 64 * MEGABYTE
    text_bytes: int = 40 * MEGABYTE
    list_words: int = 2_000_000
    word_letters: int = 64
    unpacked_bytes: int = UNPACKING_FACTOR * 64 * MEGABYTE
    watch: Callable[[str], AbstractContextManager[object]] = nullcontext


@dataclass(frozen=True)
class FileChoice:
    """How someone asked for a file to be read. Whatever is left empty is guessed.

    Sheets and columns go by name, or by number from 1. For `heading_row` and `meanings`, 0 says
    that there is none.
    """

    encoding: str | None = None
    sheets: Sequence[str] = ()
    columns: Sequence[str] = ()
    heading_row: int | None = None
    meanings: int | None = None
    whole_lines: bool = False  # plain text is never taken for a table

    @property
    def needs_table(self) -> bool:
        return bool(self.sheets or self.columns or self.heading_row)


@dataclass(frozen=True)
class Choices:
    """The choices for a whole upload. `by_file` is keyed by a file's place in it, from 1."""

    usual: FileChoice = FileChoice()
    by_file: Mapping[int, FileChoice] = field(default_factory=dict)
    language: str = ""


class Entry(NamedTuple):
    """One thing found in a row of a file. It is kept unless it has a `skip_reason`."""

    row: int
    text: str
    skip_reason: str = ""
    meaning: str = ""


@dataclass(frozen=True)
class Table:
    """Anything with rows and fields: a sheet, a CSV file, JSON records, a chat, a glossary.

    `rows` go by their numbers in the file. `fields` names the columns where the format does so
    itself, and `skipped` is what the format's reader had to leave out. `titles` are the rows that
    are one cell merged across the table, and `heading_row` is one that the file marks as such.
    `merged_down` has what a merged cell shows in each later row, by that row and its column.
    """

    rows: Mapping[int, Row]
    name: str = ""
    fields: Sequence[str] = ()
    skipped: Sequence[Entry] = ()
    titles: frozenset[int] = frozenset()
    heading_row: int = 0
    merged_down: Mapping[tuple[int, int], str] = field(default_factory=dict)


@dataclass(frozen=True)
class TableView:
    """The start of a table and the way it was read, for its owner to check. Columns count from 1.

    `heading_row` is None where the format names the columns itself.
    """

    sheets: Sequence[str]
    sheets_read: Sequence[str]
    headings: Sequence[str]
    heading_row: int | None
    columns: Sequence[int]
    meanings: int
    first_rows: Sequence[tuple[int, Row]]
    row_count: int


@dataclass(frozen=True)
class Document:
    """One file on its way from bytes to a reading.

    A workbook has `tables` in place of text. A table inside a text is written as a line a row,
    with tabs between its cells. `titles` and `headings` are the lines that the file marks as
    standing over others: a merged row or a slide's title, and a row of headings.
    """

    name: str
    text: str
    format: str
    encoding: str | None = None
    notes: tuple[str, ...] = ()
    tables: Sequence[Table] = ()
    view: TableView | None = None
    entries: Iterable[Entry] = ()
    titles: frozenset[str] = frozenset()
    headings: frozenset[str] = frozenset()


@dataclass(frozen=True)
class FileReading:
    """What one file of an upload gave, or the `problem` that kept it out."""

    name: str
    words: int = 0
    encoding: str | None = None
    table: TableView | None = None
    problem: str = ""


@dataclass(frozen=True)
class SkipCount:
    """How many entries were left out for one reason, with a few examples."""

    reason: str
    count: int
    examples: tuple[str, ...]


class SkippedEntry(NamedTuple):
    """One entry that was left out, with where it stood and why."""

    file: str
    row: int
    text: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Reading:
    """All that a person needs to judge whether an upload was read rightly.

    `encoding` is a key of ENCODINGS, or None where the format fixes it. `notes` are sentences
    on anything dropped or doubtful.
    """

    format: str
    language: str
    encoding: str | None = None
    notes: tuple[str, ...] = ()
    files: Sequence[FileReading] = ()
    skipped: tuple[SkipCount, ...] = ()
    skipped_entries: Sequence[SkippedEntry] = ()


@dataclass(frozen=True, kw_only=True)
class TextReading(Reading):
    text: str


@dataclass(frozen=True, kw_only=True)
class WordListReading(Reading):
    """A list's distinct, normalised words in the file's order, with any meanings that it gave.

    Its `phrases`, each with its meaning or with "", are not among the words.
    """

    words: tuple[Word, ...]
    meanings: Mapping[Word, str]
    phrases: Mapping[str, str]
    screened: bool

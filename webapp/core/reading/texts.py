"""Read files, or what was pasted, as one text."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from webapp.core.reading import strange_letters
from webapp.core.reading.budget import too_much_text, utf8_size
from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.documents import cleaned, open_upload
from webapp.core.reading.languages import Lexicon, guess_language
from webapp.core.reading.list_lines import split_lazily
from webapp.core.reading.model import (
    Choices,
    Document,
    FileChoice,
    ReadingLimits,
    SourceFile,
    TextReading,
)
from webapp.core.reading.refusals import Unreadable, empty, refusal
from webapp.core.reading.skipped import SkipLog
from webapp.core.reading.tables import chats, delimited, records, text_columns
from webapp.core.reading.tables.layouts import choose_layouts, no_table

_LANGUAGE_SAMPLE = 100_000


def read_text(
    files: Sequence[SourceFile],
    limits: ReadingLimits,
    choices: Choices | None = None,
    lexicons: Mapping[str, Lexicon] | None = None,
) -> TextReading:
    """Return the files as one text, with a blank line between them. Raises Unreadable.

    >>> read_text([SourceFile("page", b"<p>To be, <i>or</i> not</p>")], ReadingLimits()).text
    'To be, or not'
    """
    choices = choices or Choices()
    upload = open_upload(files, limits, choices, _with_text)
    *earlier, last = (document.text for document in upload.documents)
    text = "\n\n".join([*(each.rstrip("\n") for each in earlier), last])
    skip_log = SkipLog()
    for document in upload.documents:
        for entry in document.entries:
            skip_log.add(document.name, entry.row, entry.text, entry.skip_reason)
    return TextReading(
        text=text,
        format=upload.format,
        language=choices.language or guess_language(text[:_LANGUAGE_SAMPLE], lexicons or {}),
        encoding=upload.encoding,
        notes=(*upload.notes, *strange_letters.notes_on_text(text)),
        files=upload.files([word_count(document.text) for document in upload.documents]),
        skipped=skip_log.by_reason(),
        skipped_entries=skip_log.entries,
    )


def read_pasted(
    text: str,
    limits: ReadingLimits,
    language: str = "",
    lexicons: Mapping[str, Lexicon] | None = None,
) -> TextReading:
    """Return characters typed or pasted into a page, taken as plain text. Raises Unreadable."""
    if utf8_size(text) > limits.text_bytes:
        raise too_much_text("The pasted text", limits)
    document = cleaned(Document("", text, "Pasted text"))
    if is_blank(document.text):
        raise Unreadable("The pasted text is empty. Type or paste some words first.")
    language = language or guess_language(document.text[:_LANGUAGE_SAMPLE], lexicons or {})
    return TextReading(
        text=document.text, format=document.format, language=language, notes=document.notes
    )


def word_count(text: str) -> int:
    return sum(len(line.split()) for line in split_lazily(text, "\n"))


def first_lines(text: str, files: Sequence[tuple[str, int]]) -> list[tuple[int, str]]:
    """Return the line on which each file begins, given the name and word count of each.

    >>> first_lines("one two\\nthree\\n\\nfour", [("a.txt", 3), ("b.txt", 1)])
    [(1, 'a.txt'), (4, 'b.txt')]
    """
    words_by_line = list(accumulate(len(line.split()) for line in text.splitlines()))
    *starts, total = accumulate((words for _, words in files), initial=0)
    if total != words_by_line[-1]:
        return []
    begun = zip(starts, files, strict=True)
    return [(bisect_right(words_by_line, start) + 1, name) for start, (name, _) in begun]


def _with_text(document: Document, choice: FileChoice) -> Document:
    """Return the document with its final text. Its `entries` are the rows that were skipped."""
    if document.format == "Plain text" and not choice.whole_lines:
        document = _with_tables(document, choice)
    if document.tables:
        document, layouts = choose_layouts(document, choice, text_columns)
        sheets = [list(text_columns.entries(layout)) for layout in layouts]
        texts = (
            "\n".join(entry.text for entry in sheet if not entry.skip_reason) for sheet in sheets
        )
        skipped = [entry for sheet in sheets for entry in sheet if entry.skip_reason]
        document = replace(document, text="\n\n".join(texts), tables=(), entries=skipped)
        if is_blank(document.text):
            raise refusal(document.name, "has no text in those columns. Choose others.")
    elif choice.needs_table:
        raise no_table(document.name)
    document = cleaned(document)
    if is_blank(document.text):
        raise empty(document.name)
    return document


def _with_tables(plain: Document, choice: FileChoice) -> Document:
    """Return the document with `tables` if it is JSON, a chat, flashcards or CSV."""
    if records.is_json(plain):
        try:
            return replace(plain, text="", format=records.FORMAT, tables=records.tables(plain))
        except Unreadable:
            # A story may begin with a bracket and a quotation mark.
            if plain.name.lower().endswith((".json", ".jsonl", ".js")):
                raise
    if table := chats.table(plain.text):
        return replace(plain, format=chats.FORMAT, tables=[table])
    if table := delimited.anki_table(plain.text):
        return replace(plain, format=delimited.ANKI_FORMAT, tables=[table])
    if table := delimited.table_in_text(plain, choice.needs_table):
        return replace(plain, format=delimited.FORMAT, tables=[table])
    return plain

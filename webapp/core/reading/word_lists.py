"""Files, or a text -> the words of a dictionary."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import regex

from webapp.core.reading.budget import too_much_text, utf8_size
from webapp.core.reading.cleaning import clean
from webapp.core.reading.documents import open_upload
from webapp.core.reading.lists import hunspell, json_lists, loose
from webapp.core.reading.lists.collector import COMMENT, Collector
from webapp.core.reading.lists.lines import (
    content_lines,
    split_lazily,
    with_one_line_rows,
    without_fences,
)
from webapp.core.reading.lists.tables import find_table
from webapp.core.reading.model import Document, ReadingLimits, SourceFile, WordListReading
from webapp.core.reading.refusals import named
from webapp.core.words import normalize

# A list's layout is judged from its start.
_SAMPLE_LINES = 200
_SAMPLE_LINE_LENGTH = 1000

_RUN = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*+"
_WORD_IN_TEXT = regex.compile(rf"{_RUN}(?:['’\-·]{_RUN})*+")
_UNSPACED_SCRIPT = regex.compile(r"[\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{8}")
_UNSPACED = (
    "Some of this text has no spaces between its words, so whole phrases were taken as words."
)


def read_word_list(
    files: Sequence[SourceFile],
    limits: ReadingLimits,
    encoding: str | None = None,
    screen: Container[str] = (),
) -> WordListReading:
    r"""The files as one list, without the words in `screen`. Raises Unreadable.

    >>> table = SourceFile("pets.csv", b"Word,Count\nCat,3\ndog,5\n")
    >>> read_word_list([table], ReadingLimits()).words
    ('cat', 'dog')
    """
    # Markdown's headings and bullets are the comments and bullets of a typed list.
    upload = open_upload(files, limits, encoding, render_markdown=False)
    subject = named(files[0].name) if len(files) == 1 else "This upload"
    collector = Collector(subject, limits, screen)
    upload = replace(upload, documents=[_collect(each, collector) for each in upload.documents])
    return WordListReading(
        collector.words(), upload.format, upload.encoding, collector.skipped(), upload.notes
    )


def words_of_text(text: str, limits: ReadingLimits, screen: Container[str] = ()) -> WordListReading:
    """A text's distinct words, in the order they first appear. Raises Unreadable.

    >>> words_of_text("To be, or not to be?", ReadingLimits()).words
    ('to', 'be', 'or', 'not')
    """
    if utf8_size(text) > limits.text_bytes:
        raise too_much_text("This text", limits)
    collector = Collector("This text", limits, screen)
    collector.add_all(_distinct_words(clean(text)))
    notes = (_UNSPACED,) if _UNSPACED_SCRIPT.search(text[:100_000]) else ()
    return WordListReading(collector.words(), "Words of a text", None, collector.skipped(), notes)


def _distinct_words(text: str) -> Iterator[str]:
    tokens_seen, words_seen = set(), set()
    for token in split_lazily(text.replace("\n", " "), " "):
        if token not in tokens_seen:
            tokens_seen.add(token)
            for found in _WORD_IN_TEXT.finditer(token):
                if (word := normalize(found[0])) not in words_seen:
                    words_seen.add(word)
                    yield word


def _collect(document: Document, collector: Collector) -> Document:
    """Add the document's entries. Returns it with its format and notes brought up to date."""
    document = replace(document, text=without_fences(document.text))
    layout = None
    if json_lists.is_json(document):
        layout, notes = json_lists.FORMAT, json_lists.collect(document, collector)
    elif hunspell.is_dictionary(document):
        layout, notes = hunspell.FORMAT, hunspell.collect(document, collector)
    elif hunspell.is_affix_file(document):
        notes = ("A spelling dictionary's rules (.aff) were left out: its words are in the .dic.",)
    else:
        layout, notes = _collect_lines(document, collector)
    format = layout if layout and document.format == "Plain text" else document.format
    return replace(document, format=format, notes=document.notes + notes)


def _collect_lines(document: Document, collector: Collector) -> tuple[str | None, tuple[str, ...]]:
    lines = content_lines(with_one_line_rows(document.text), partial(collector.skip, COMMENT))
    start = list(islice(lines, _SAMPLE_LINES))
    sample = [line[:_SAMPLE_LINE_LENGTH] for line in start]
    lines = chain(start, lines)
    if found := find_table(sample, document.is_sheet):
        split, table = found
        return "Table in plain text", table.collect(map(split, lines), collector)
    return None, loose.collect(document, lines, sample, collector)

"""Take out of a list what is not its words: the titles that its file marks, and words' labels."""

from dataclasses import replace
from itertools import islice

from webapp.core import word_labels
from webapp.core.reading.cleaning import one_line, without_dittos
from webapp.core.reading.entries import entries_in
from webapp.core.reading.list_lines import split_lazily
from webapp.core.reading.model import Document, Entry, Table
from webapp.core.reading.skipped import HEADING
from webapp.core.reading.tables.layouts import SAMPLE_ROWS, column_cells


def without_lines(document: Document, marked: frozenset[str]) -> tuple[Document, list[Entry]]:
    """Return the document with these lines made blank, and an entry to count each as skipped."""
    if not marked:
        return document, []
    lines, skipped = document.text.split("\n"), []
    for at, line in enumerate(lines):
        line = without_dittos(line)
        if one_line(line) in marked and _is_title(line):
            skipped.append(Entry(at + 1, line, HEADING))
            lines[at] = ""
    return replace(document, text="\n".join(lines)), skipped


def without_titles(table: Table) -> Table:
    """Return the table with each row that is one merged cell counted as skipped."""
    merged = {number: table.rows[number][-1] for number in sorted(table.titles)}
    titles = {number: cell for number, cell in merged.items() if _is_title(cell)}
    if not titles:
        return table
    rows = {number: row for number, row in table.rows.items() if number not in titles}
    skipped = [Entry(number, cell, HEADING) for number, cell in titles.items()]
    return replace(table, rows=rows, skipped=[*table.skipped, *skipped])


def without_labels(document: Document) -> Document:
    """Return the document without the parts of speech and levels after its words, and a note."""
    text, tables = document.text, list(map(_table_without_labels, document.tables))
    sample = list(islice(filter(str.strip, split_lazily(text, "\n")), SAMPLE_ROWS))
    if word_labels.have_labels(sample):
        # Labels that were too long for their word's line stand alone on the next.
        lines = ("" if word_labels.is_label(line) else line for line in split_lazily(text, "\n"))
        text = "\n".join(map(word_labels.without_labels, lines))
    elif tables == list(document.tables):
        return document
    return replace(document, text=text, tables=tables, notes=(*document.notes, word_labels.NOTE))


def _table_without_labels(table: Table) -> Table:
    columns = column_cells(list(islice(table.rows.values(), SAMPLE_ROWS)))
    labelled = {at for at, cells in columns.items() if word_labels.have_labels(cells)}
    if not labelled:
        return table
    rows = {
        number: [word_labels.without_labels(c) if at in labelled else c for at, c in enumerate(row)]
        for number, row in table.rows.items()
    }
    return replace(table, rows=rows)


def _is_title(text: str) -> bool:
    """Return whether a marked row is a title. A worksheet's bank of words is often merged too."""
    return len(entries_in(text)) < 3

"""What the two spreadsheet formats share: rows of cells -> a Document a sheet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from webapp.core.errors import counted
from webapp.core.reading.formats.builder import TextBuilder
from webapp.core.reading.formats.package import Package
from webapp.core.reading.model import Document

WIDEST_SHEET = 16_384
TALLEST_SHEET = 1_048_576

Row = dict[int, str]  # column number -> what the cell shows


def sheet(package: Package, format: str, rows: Iterable[Row]) -> Document:
    builder = TextBuilder(package.name, package.budget)
    for row in rows:
        if row:
            package.budget.check_characters(package.name, sum(map(len, row.values())))
            cells = [""] * (max(row) + 1)
            for column, cell in row.items():
                cells[column] = " ".join(cell.split())
            builder.begin_line()
            builder.write("\t".join(cells))
    # Sheets are all held at once, so each is counted before the next one is unpacked.
    package.budget.spend_unpacked(package.name, len(text := builder.text()))
    return Document(package.name, text, format, is_sheet=True)


def workbook(sheets: Sequence[Document], hidden_count: int = 0) -> list[Document]:
    """The sheets that hold anything, with notes on how many there are."""
    filled = [each for each in sheets if each.text.strip()]
    notes = []
    if len(filled) > 1:
        notes.append(f"The workbook has {len(filled):,} sheets, and they were read in order.")
    if hidden_count:
        notes.append(f"Wordwalk left out {counted(hidden_count, 'hidden sheet')}.")
    return [replace(each, notes=tuple(notes)) for each in filled]

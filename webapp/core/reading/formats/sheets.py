"""What the two spreadsheet formats share: making a Table from each sheet's cells."""

from collections.abc import Mapping, Sequence

from webapp.core.errors import counted
from webapp.core.reading.archives import Archive
from webapp.core.reading.cleaning import clean
from webapp.core.reading.model import Document, Entry, Row, Table
from webapp.core.reading.refusals import refusal

WIDEST_SHEET = 16_384
TALLEST_SHEET = 1_048_576
_UNSAVED_FORMULA = "a formula with no saved value"
_SAVE_AGAIN = "Open it in a spreadsheet program, save it again, and upload the new copy."


class Sheet:
    """Gathers the cells that a person would see, and counts the others."""

    def __init__(self, archive: Archive, name: str) -> None:
        self.hidden_columns: set[int] = set()
        self._archive = archive
        self._name = name
        self._rows: dict[int, Row] = {}
        self._skipped: list[Entry] = []
        self._merged: list[tuple[range, range]] = []
        self._characters = 0

    def add_row(self, number: int, cells: Mapping[int, str], is_hidden: bool) -> None:
        size = sum(map(len, cells.values())) + max(cells, default=0)
        self._characters += size
        self._archive.budget.check_characters(self._archive.name, self._characters)
        self._archive.budget.spend_unpacked(self._archive.name, size)
        row = [""] * (max(cells, default=-1) + 1)
        for column, cell in cells.items():
            if column in self.hidden_columns:
                self._skipped.append(Entry(number, cell, "in a hidden column"))
            else:
                row[column] = clean(cell).strip()
        if any(row) and is_hidden:
            self._skipped.append(Entry(number, " ".join(row), "a hidden row"))
        elif any(row):
            self._rows[number] = row

    def merge(self, rows: range, columns: range) -> None:
        """Note that one cell covers these rows and columns."""
        if len(rows) > 1 or len(columns) > 1:
            self._merged.append((rows, columns))

    def add_unsaved_formula(self, number: int, formula: str) -> None:
        self._skipped.append(Entry(number, formula, _UNSAVED_FORMULA))

    def add_error(self, number: int, error: str) -> None:
        self._skipped.append(Entry(number, error, "a cell that shows an error"))

    def table(self) -> Table:
        titles = set()
        merged_down: dict[tuple[int, int], str] = {}
        for rows, columns in self._merged:
            row, at = self._rows.get(rows.start, []), columns.start
            if len(columns) > 1 and len(row) == at + 1 and not any(row[:-1]):
                titles.add(rows.start)
            if at < len(row):
                merged_down |= {(below, at): row[at] for below in rows[1:] if below in self._rows}
        if 2 * len(titles) > len(self._rows):  # merging only makes the column wider
            titles = set()
        return Table(
            self._rows,
            clean(self._name),
            skipped=self._skipped,
            titles=frozenset(titles),
            merged_down=merged_down,
        )


def workbook(name: str, format: str, tables: Sequence[Table], hidden_count: int) -> Document:
    """Return a Document of the sheets that hold anything, with notes on what was left out."""
    filled = [table for table in tables if table.rows]
    notes = []
    if hidden_count:
        notes.append(f"Wordwalk left out {counted(hidden_count, 'hidden sheet')}.")
    if unsaved := sum(
        each.skip_reason == _UNSAVED_FORMULA for table in tables for each in table.skipped
    ):
        problem = f"has {counted(unsaved, 'formula')} with no saved value. {_SAVE_AGAIN}"
        if not filled:
            raise refusal(name, problem)
        notes.append(f"The file {problem}")
    return Document(name, "", format, notes=tuple(notes), tables=filled)

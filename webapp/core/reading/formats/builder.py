"""Lay out a document's paragraphs and tables as plain text."""

import io
import re
from dataclasses import dataclass, field

from webapp.core.reading.budget import Budget
from webapp.core.reading.cleaning import DITTO, one_line, without_dittos
from webapp.core.reading.model import Document

_SPACES = re.compile(r"[ \t\n\r\f]+")
_WIDEST_MERGE = 200


@dataclass
class _Table:
    """How far an open table has got. A merged cell covers places that have no cell of their own."""

    row: int = 0
    column: int = 0
    next_column: int = 0
    last_row_covered: dict[int, int] = field(default_factory=dict)  # by column
    row_start: int = 0  # in the text
    cells_are_headings: list[bool] = field(default_factory=list)
    merged_rows: list[slice] = field(default_factory=list)


def span_of(written: str | None) -> int:
    """Return the number of rows or columns that an attribute gives, or 1 if it gives none."""
    digits = (written or "").strip()[:6]
    return max(1, int(digits)) if digits.isdecimal() else 1


class TextBuilder:
    """Builds a text with a blank line between paragraphs, a line for each row, and tabbed cells.

    A separator is "owed" until more text comes, so that empty elements leave no trace.
    """

    def __init__(self, name: str, budget: Budget) -> None:
        self.name = name
        self._budget = budget
        self._text = io.StringIO()
        self._length = 0
        self._owed_lines = 0
        self._owed_tabs = 0
        self._owes_space = False
        self._tables: list[_Table] = []
        self._titles: list[slice] = []
        self._headings: list[slice] = []
        self._row_has_text = False
        self._cell_has_text = False

    def text(self) -> str:
        return self._text.getvalue()

    def document(self, format: str, notes: tuple[str, ...] = ()) -> Document:
        text = self.text()
        titles, headings = (
            frozenset(one_line(without_dittos(text[row])) for row in rows) - {""}
            for rows in (self._titles, self._headings)
        )
        return Document(self.name, text, format, notes=notes, titles=titles, headings=headings)

    def write_title(self, text: str) -> None:
        start = self._length
        self.write(text)
        self._titles.append(slice(start, self._length))

    def write(self, text: str) -> None:
        """Add text exactly as it is."""
        if not text:
            return
        separator = "\t" * self._owed_tabs
        if self._length:
            separator = "\n" * self._owed_lines + separator or " " * self._owes_space
        self._length += self._text.write(separator + text)
        self._budget.check_characters(self.name, self._length)
        self._owed_lines = self._owed_tabs = 0
        self._owes_space = False
        self._row_has_text = self._cell_has_text = True

    def write_flowing(self, text: str) -> None:
        """Add text in which any run of white space means one space, as in a web page."""
        text = _SPACES.sub(" ", text)
        self._owes_space |= text.startswith(" ")
        self.write(text.strip(" "))
        self._owes_space |= text.endswith(" ")

    def break_line(self) -> None:
        self._owed_lines = min(self._owed_lines + 1, 2)

    def begin_line(self) -> None:
        self._owed_lines = max(self._owed_lines, 1)

    def break_block(self) -> None:
        """Begin a line, except at the start of a table's cell, which must stay in its row."""
        if self._cell_has_text or not self._tables:
            self.begin_line()

    def break_paragraph(self) -> None:
        if self._tables:
            self.break_block()
        else:
            self._owed_lines = 2

    def begin_table(self) -> None:
        self.break_paragraph()
        self._tables.append(_Table())

    def begin_row(self) -> None:
        self._end_row()
        self.begin_line()
        table = self._table
        table.row += 1
        table.row_start, table.cells_are_headings = self._length, []
        self._owed_tabs = table.column = table.next_column = 0
        self._row_has_text = False

    def skip_columns(self, count: int) -> None:
        self._table.next_column += min(count, _WIDEST_MERGE)

    def begin_cell(self, is_heading: bool = False) -> None:
        self._pass_covered_cells()
        self._move_to_next_column()
        self._table.cells_are_headings.append(is_heading)

    def continue_cell_above(self) -> None:
        self.write(DITTO)
        self._cell_has_text = False

    def merge_cell(self, columns: int, rows: int = 1) -> None:
        """Stretch the present cell, so that later cells stay in their own columns."""
        table = self._table
        table.next_column = table.column + min(columns, _WIDEST_MERGE)
        for column in range(table.column, min(table.next_column, _WIDEST_MERGE)):
            table.last_row_covered[column] = table.row + rows - 1

    def end_table(self) -> None:
        self._end_row()
        table = self._table
        self._tables.pop()
        if 2 * len(table.merged_rows) <= table.row:
            self._titles += table.merged_rows
        self._owed_tabs = 0
        self.begin_line()
        self.break_paragraph()

    @property
    def _table(self) -> _Table:
        if not self._tables:  # a piece of a web page may have rows with no table around them
            self._tables.append(_Table())
        return self._tables[-1]

    def _move_to_next_column(self) -> None:
        table = self._table
        self._owed_tabs += table.next_column - table.column
        table.column, table.next_column = table.next_column, table.next_column + 1
        if self._row_has_text:
            self._owed_lines = 0
        self._cell_has_text = False

    def _pass_covered_cells(self) -> None:
        table = self._table
        while table.last_row_covered.get(table.next_column, -1) >= table.row:
            self._move_to_next_column()
            self.continue_cell_above()

    def _end_row(self) -> None:
        table = self._table
        row, cells = slice(table.row_start, self._length), table.cells_are_headings
        if len(cells) == 1 and table.column == 0 and table.next_column > 1:
            table.merged_rows.append(row)
        elif cells and all(cells):
            self._headings.append(row)
        self._pass_covered_cells()

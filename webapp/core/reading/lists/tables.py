"""Lists in columns: find what divides the cells, which row is the header, and where the words are.

A grid of nothing but words is not a table in this sense: all of its cells are entries.
"""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from webapp.core.errors import quoted
from webapp.core.reading.lists.collector import (
    HEADING,
    NO_WORD_CELL,
    Collector,
    bare,
    is_number,
    is_word,
)
from webapp.core.reading.lists.headings import names_a_column, names_words

Row = list[str]
Splitter = Callable[[str], Row]

_LATEST_HEADER = 12
_BESIDE_A_NUMBER = re.compile(r"(?<=\d) ++|(?<! ) ++(?=\d)| {2,}+")
_BEFORE_A_DEFINITION = re.compile(r" [-–—=] |: |—|=")
# What stands in a column of numbers without being its heading.
_NO_NUMBER = re.compile(r"(?i)^(?:-?inf(?:inity)?|nan|n/?a|null|none|unknown|\W+|#.+)$|\d$")
_TOTALS = {"total", "totals", "sum", "grand total"}


@dataclass(frozen=True)
class Table:
    columns: Sequence[int]  # those that hold the words
    header: Row
    first_row: int  # the rows before this one are the titles and the header
    other_columns: int

    def collect(self, rows: Iterable[Row], collector: Collector) -> tuple[str, ...]:
        """Add the word columns' cells, and return notes on how the table was understood."""
        held: Row = []
        for number, row in enumerate(rows):
            if number < self.first_row or (self.header and row == self.header):
                if any(row):
                    collector.skip(HEADING, " ".join(row))
            elif any(row):
                self._add(held, collector)
                held = row
        if any(map(is_number, held)) and bare(next(filter(None, held))) in _TOTALS:
            collector.skip("a row of totals", " ".join(held))
        else:
            self._add(held, collector)
        return self._notes()

    def _add(self, row: Row, collector: Collector) -> None:
        cells = [row[column] for column in self.columns if column < len(row) and row[column]]
        if row and not cells:
            collector.skip(NO_WORD_CELL, " ".join(row))
        collector.add_all(cells)

    def _notes(self) -> tuple[str, ...]:
        if not self.other_columns:
            return ()
        names = [
            quoted(self.header[column]) if any(self.header[column : column + 1]) else column + 1
            for column in self.columns[:10]
        ]
        which = f"column{'s' if len(names) > 1 else ''} {', '.join(map(str, names))}"
        note = f"The words were taken from {which}, and the rest of each row was left out."
        if not any(map(names_words, self.header)):
            note += " To use another column, put the heading “Word” above it."
        return (note,)


def find_table(lines: Sequence[str], is_sheet: bool) -> tuple[Splitter, Table] | None:
    """The way to split a list's first lines that shows them to be a table, if there is one."""
    delimiters = sorted(";,|", key=lambda mark: -sum(mark in line for line in lines))
    splitters: list[Splitter] = [partial(split_cells, mark) for mark in ("\t", *delimiters)]
    # A definition may hold commas, so its own separator is tried before them.
    splitters.insert(1, _split_definition)
    for split in (*splitters, _split_at_numbers):
        rows = [split(line) for line in lines]
        if table := understand(rows, ragged=is_sheet and split is splitters[0]):
            return split, table
    return None


def split_cells(delimiter: str, line: str) -> Row:
    cells = line.split(delimiter)
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _split_definition(line: str) -> Row:
    """'cat - a small animal', but not a row of CSV, nor 'pets: cat, dog'."""
    cells = [cell.strip() for cell in _BEFORE_A_DEFINITION.split(line, maxsplit=1)]
    is_list = "," in cells[-1] and all(map(is_word, cells[-1].split(",")))
    return [line] if is_list or re.search("[,;|]", cells[0]) else cells


def _split_at_numbers(line: str) -> Row:
    """'ice cream 12', or columns lined up with spaces."""
    return _BESIDE_A_NUMBER.split(line.strip())


def understand(rows: Sequence[Row], ragged: bool = False) -> Table | None:
    """The table that begins with these rows. `ragged` says that short rows are to be expected."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths or len(rows) < 2:
        return None
    width, count = widths.most_common(1)[0]
    is_regular = ragged or (count > 1 and count >= 0.6 * len(rows))
    for number, row in enumerate(rows[: min(_LATEST_HEADER, len(rows) - 1)]):
        body = rows[number + 1 :]
        if len(row) > 1 and _is_header(row, body, is_regular):
            return _table(row, number + 1, body)
        if sum(map(bool, row)) >= width and _is_data(row, number):
            break
    table = _table([], 0, rows) if is_regular else None
    return table if table and table.other_columns else None


def _is_data(row: Row, number: int) -> bool:
    """Whether a full row belongs to the list. One such as 'Teacher, Smith' may open a sheet."""
    if all(map(is_word, row)):
        return number > 0 or row[0].islower()
    return any(map(is_word, row)) and any(map(is_number, row))


def _is_header(row: Row, body: Sequence[Row], is_regular: bool) -> bool:
    """A header is known by its names, or by differing from the cells below it."""
    filled = [cell for cell in row if cell]
    if any(map(is_number, filled)):
        return False
    if len(filled) > 1 and all(map(names_a_column, filled)):
        return True
    if not is_regular or sum(map(names_a_column, body[0])) > max(1, len(filled) - 1):
        return False
    columns = [(cell, below) for at, cell in enumerate(row) if (below := _column(body, at))]
    headed = [(cell, below) for cell, below in columns if cell]
    if any(names_words(cell) and _mostly(is_word, below) for cell, below in headed):
        return not all(_is_more_words(cell, below, len(body)) for cell, below in columns)
    if len(headed) < max(2, len(columns) - 1):
        return False
    tops_numbers = any(
        all(map(is_number, below[:5])) and not _NO_NUMBER.search(cell) for cell, below in headed
    )
    tops_words = all(not is_word(cell) and all(map(is_word, below[:5])) for cell, below in headed)
    return tops_numbers or tops_words


def _is_more_words(top: str, below: Row, row_count: int) -> bool:
    """Whether a column is a run of different words, and its top cell is just one more of them."""
    return (
        is_word(top)
        and top.islower() == below[0].islower()
        and _mostly(is_word, below)
        and len(set(below)) > 0.7 * (row_count - 1)
    )


def _table(header: Row, first_row: int, body: Sequence[Row]) -> Table | None:
    width = max(map(len, body))
    columns = {number: cells for number in range(width) if (cells := _column(body, number))}
    named = [number for number, cell in enumerate(header) if names_words(cell)]
    wordy = [number for number, cells in columns.items() if _mostly(is_word, cells)]
    if named:
        chosen = [number for number in named if number in wordy] or named
    elif not wordy:
        return None
    elif _are_alike(columns, wordy, header):
        chosen = wordy
    else:
        variety = {number: len(set(columns[number])) for number in wordy}
        chosen = [next(each for each in wordy if variety[each] >= 0.8 * max(variety.values()))]
    return Table(chosen, header, first_row, len(columns.keys() - chosen))


def _are_alike(columns: dict[int, Row], wordy: Sequence[int], header: Row) -> bool:
    """Whether the columns are one list set side by side, perhaps each with its own numbers."""
    if any(is_word(cell) and names_a_column(cell) for cell in header):
        return False
    if any(2 * len(set(columns[number])) < len(columns[number]) for number in wordy):
        return False  # a column that repeats itself holds labels, such as "noun" and "verb"
    numeric = [number for number, cells in columns.items() if _mostly(is_number, cells)]
    is_paired = numeric in ([each - 1 for each in wordy], [each + 1 for each in wordy])
    return len(wordy) == len(columns) or is_paired


def _column(rows: Sequence[Row], number: int) -> Row:
    return [row[number] for row in rows if number < len(row) and row[number]]


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    sample = cells[:50]
    return 2 * sum(map(test, sample)) >= len(sample)

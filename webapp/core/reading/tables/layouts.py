"""Settle which sheets, heading row and columns to read: a person's choice, or else a guess."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import islice
from typing import Protocol

from webapp.core.errors import counted, listed, quoted, shorten
from webapp.core.reading.cleaning import one_line
from webapp.core.reading.model import Document, Entry, FileChoice, Row, Table, TableView
from webapp.core.reading.refusals import Unreadable, refusal
from webapp.core.reading.skipped import HEADING
from webapp.core.reading.tables.headings import are_all_headings, plain_heading

SAMPLE_ROWS = 200
LATEST_HEADING = 12
_SHOWN_ROWS, _SHOWN_COLUMNS = 8, 200
_OTHER_SHEETS = " Do you want others too? You can choose which sheets are read."


class Fit(IntEnum):
    """How surely a sheet holds what is wanted."""

    POOR = 0
    BESIDE_NAMES = 1
    LIKELY = 2
    NAMED = 3


class Guesser(Protocol):
    """Guesses a table's headings and columns. word_columns.py and text_columns.py each do."""

    def heading_index(self, rows: Sequence[Row]) -> int | None: ...
    def columns(self, heading: Row, body: Sequence[Row]) -> tuple[list[int], Fit]: ...
    def meanings(self, heading: Row, body: Sequence[Row], chosen: Sequence[int]) -> int | None: ...


@dataclass(frozen=True)
class Layout:
    """A table and the way to read it. Columns count from 0, and rows from 1."""

    table: Table
    heading_row: int
    heading: Row
    columns: Sequence[int]
    meanings: int | None
    fit: Fit
    filled_columns: frozenset[int]

    @property
    def read_headings(self) -> set[str]:
        """Return the headings of the columns that are read, without any numbering."""
        return {plain_heading(cell) for at, cell in enumerate(self.heading) if at in self.columns}

    @property
    def unread_columns(self) -> list[int]:
        """Return the columns that hold something, but are not read."""
        return sorted(self.filled_columns - {*self.columns, self.meanings})

    def rows(self, take: Callable[[int, Row, Row], Iterator[Entry]]) -> Iterator[Entry]:
        """Yield the skipped rows, and `take(number, cells, chosen cells)` for the others."""
        yield from self.table.skipped
        for number, row in self.table.rows.items():
            if number <= self.heading_row or (self.heading_row and row == self.heading):
                yield Entry(number, " ".join(row), HEADING)
            elif cells := [row[at] for at in self.columns if at < len(row) and row[at]]:
                yield from take(number, row, cells)
            else:
                yield Entry(number, " ".join(row), "a row with nothing in the chosen columns")


def choose_layouts(
    document: Document, choice: FileChoice, guesser: Guesser
) -> tuple[Document, list[Layout]]:
    """Return the document with a view and notes for its owner, and each wanted sheet's layout."""
    names = [table.name or f"Sheet {at}" for at, table in enumerate(document.tables, 1)]
    tables = [replace(table, name=name) for table, name in zip(document.tables, names, strict=True)]
    wanted = [tables[_index_of(document.name, "sheet", each, names)] for each in choice.sheets]
    layouts: list[Layout] = []
    failures = []
    for table in {table.name: table for table in wanted}.values() or tables:
        try:
            own = _carried_over(choice, layouts[0], table, guesser) if layouts else choice
            layouts.append(_layout(document.name, table, own, guesser))
        except Unreadable as failure:
            failures.append(failure)
    if failures and (wanted or not layouts):
        raise failures[0]
    if not wanted:
        layouts = _best_sheets(layouts)
    read = [layout.table.name for layout in layouts]
    notes = [
        *_sheet_notes(names, read, bool(wanted)),
        *(note for each in layouts for note in _notes(each)),
    ]
    view = _view(layouts[0], names, read)
    return replace(document, view=view, notes=(*document.notes, *dict.fromkeys(notes))), layouts


def no_table(name: str) -> Unreadable:
    return refusal(name, "is not a table, so it has no sheets or columns to choose from.")


def column_cells(rows: Sequence[Row]) -> dict[int, Row]:
    """Return the filled cells of each column that has any, by the column's index."""
    columns: dict[int, Row] = {}
    for row in rows:
        for number, cell in enumerate(row):
            if cell:
                columns.setdefault(number, []).append(cell[:1000])
    return dict(sorted(columns.items()))


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Return whether at least half of the first 50 cells pass the test."""
    sample = cells[:50]
    return 2 * sum(bool(test(cell)) for cell in sample) >= len(sample)


def _layout(name: str, table: Table, choice: FileChoice, guesser: Guesser) -> Layout:
    """Return how to read one table: as the `choice` says, and otherwise as guessed."""
    heading_row = 0 if table.fields else _heading_row(table, choice, guesser)
    heading = list(table.fields or table.rows.get(heading_row, []))
    below = (row for number, row in table.rows.items() if number > heading_row)
    body = list(islice(below, SAMPLE_ROWS))
    if not body:
        raise refusal(name, f"has no rows below row {heading_row:,}. Choose a row nearer the top.")
    is_guessed = not heading and choice.heading_row is None
    if is_guessed and len(body) == 1 and are_all_headings(body[0]):
        raise refusal(name, "has headings, but no rows below them. Check that you saved it.")
    filled = frozenset(at for row in table.rows.values() for at, cell in enumerate(row) if cell)
    columns, fit = guesser.columns(heading, body)
    headings = heading + [""] * (max(filled, default=0) + 1 - len(heading))
    if choice.columns:
        columns = list(
            dict.fromkeys(_index_of(name, "column", c, headings) for c in choice.columns)
        )
    meanings = guesser.meanings(heading, body, columns) if choice.meanings is None else None
    if choice.meanings:
        meanings = _index_of(name, "column", str(choice.meanings), headings)
    if meanings in columns:
        meanings = None
    return Layout(table, heading_row, heading, columns, meanings, fit, filled)


def _carried_over(choice: FileChoice, first: Layout, table: Table, guesser: Guesser) -> FileChoice:
    """Return the choice for a later sheet, finding the first sheet's columns by heading.

    Those may stand in another row here, or in another order.
    """
    top = dict(islice(table.rows.items(), LATEST_HEADING))
    headings = set(map(_key, first.heading)) - {""}
    same = (number for number, row in top.items() if set(map(_key, row)) - {""} == headings)
    if headings and (number := next(same, 0)):
        places = {_key(cell): at for at, cell in enumerate(top[number], 1) if cell}
        moved = {at: places.get(_key(cell), at) for at, cell in enumerate(first.heading, 1)}
        columns = [str(moved.get(at + 1, at + 1)) for at in first.columns] if choice.columns else []
        meanings = choice.meanings and moved.get(choice.meanings, choice.meanings)
        return replace(choice, heading_row=number, columns=columns, meanings=meanings)
    # The page sends the first sheet's heading row even if nobody corrected it.
    uncorrected = replace(choice, heading_row=None)
    guessed = _heading_row(first.table, uncorrected, guesser)
    return uncorrected if choice.heading_row == guessed else choice


def _heading_row(table: Table, choice: FileChoice, guesser: Guesser) -> int:
    """Return the number of the heading row, or 0 if there is none."""
    if choice.heading_row is not None:
        return choice.heading_row
    numbers = list(islice(table.rows, SAMPLE_ROWS))
    rows = [table.rows[number] for number in numbers]
    named = {_key(column) for column in choice.columns if not column.strip().isdecimal()}
    index = guesser.heading_index(rows)
    # A row that holds a heading which was asked for is the heading row, whatever the guess.
    for at in [index or 0, *range(min(LATEST_HEADING, len(rows)))]:
        if named & set(map(_key, rows[at])):
            return numbers[at]
    if 0 < table.heading_row < max(table.rows):  # the file itself marks it
        return table.heading_row
    return 0 if index is None else numbers[index]


def _index_of(name: str, what: str, wanted: str, names: Sequence[str]) -> int:
    """Return the index of a sheet or column, given its name or its number from 1."""
    key, keys = _key(wanted), list(map(_key, names))
    is_place = key.isdecimal() and len(key) < 9 and 1 <= int(key) <= len(names)
    # Pages ask for columns by number, and for sheets by name.
    if key and key in keys and not (is_place and what == "column"):
        return keys.index(key)
    if is_place:
        return int(key) - 1
    known = listed([quoted(one_line(each)) for each in names if each])
    raise refusal(
        name,
        f"has no {what} {quoted(one_line(wanted))}. Choose {known + ', or ' if known else ''}"
        f"a number from 1 to {len(names):,}.",
    )


def _best_sheets(layouts: Sequence[Layout]) -> list[Layout]:
    """Return the first sheet that fits best, and those that are clearly more of the same.

    Any other may be a list of students, which must not reach the class unless it is asked for.
    """
    first = max(layouts, key=lambda layout: layout.fit)

    def belongs(layout: Layout) -> bool:
        if layout.heading:
            is_alike = layout.fit == Fit.NAMED or layout.read_headings == first.read_headings
            return layout.fit == first.fit and is_alike
        return bool(layout.fit) and not layout.unread_columns and not _may_be_names(layout.table)

    return [layout for layout in layouts if layout is first or belongs(layout)]


def _may_be_names(table: Table) -> bool:
    """Return whether some column is mostly short entries that begin with a capital."""
    return any(
        len(cells) > 1 and mostly(lambda cell: cell[0].isupper() and cell.count(" ") < 3, cells)
        for cells in column_cells(list(islice(table.rows.values(), SAMPLE_ROWS))).values()
    )


def _sheet_notes(names: Sequence[str], read: Sequence[str], were_chosen: bool) -> Iterator[str]:
    if unread := [quoted(name) for name in names if name not in read]:
        yield (
            f"Wordwalk read {listed(list(map(quoted, read)))}, and left out "
            f"{counted(len(unread), 'other sheet')}: {listed(unread)}."
        ) + ("" if were_chosen else _OTHER_SHEETS)
    elif len(names) > 1:
        yield f"The file has {len(names):,} sheets, and they were read in order."


def _notes(layout: Layout) -> Iterator[str]:
    def called(columns: Sequence[int]) -> str:
        headings = dict(enumerate(map(one_line, layout.heading)))
        names = [quoted(headings[at]) if headings.get(at) else str(at + 1) for at in columns]
        return f"column{'s' if len(names) > 1 else ''} {listed(names)}"

    read = f"Wordwalk read {called(layout.columns)}"
    if layout.meanings is not None:
        read += f", with meanings from {called([layout.meanings])}"
    if layout.unread_columns:
        yield f"{read}. It left out {called(layout.unread_columns)}."
    elif len(layout.filled_columns) > 1:
        yield "Every column was read." if layout.meanings is None else f"{read}."
    if layout.heading_row and len(layout.filled_columns) == 1:
        yield f"{quoted(one_line(' '.join(layout.heading)))} was taken as a heading."


def _view(layout: Layout, sheets: Sequence[str], read: Sequence[str]) -> TableView:
    width = min(max(layout.filled_columns, default=0) + 1, _SHOWN_COLUMNS)

    def shown(row: Row) -> Row:
        return [shorten(one_line(cell[:200]), 80) for cell in (row + [""] * width)[:width]]

    rows = layout.table.rows
    count = _SHOWN_ROWS + min(layout.heading_row, LATEST_HEADING)
    return TableView(
        sheets,
        read,
        shown(layout.heading),
        None if layout.table.fields else layout.heading_row,
        [column + 1 for column in layout.columns],
        0 if layout.meanings is None else layout.meanings + 1,
        [(number, shown(rows[number])) for number in islice(rows, count)],
        len(rows),
    )


def _key(name: str) -> str:
    return one_line(name[:500]).casefold()

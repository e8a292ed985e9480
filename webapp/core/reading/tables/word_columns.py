"""Guess which row of a table is its heading, and which columns hold words and meanings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from webapp.core.reading.entries import (
    bare_word,
    entries_in,
    have_articles,
    holds_words,
    is_number,
    is_pronunciation,
    is_word,
)
from webapp.core.reading.model import Entry, Row
from webapp.core.reading.tables.headings import (
    are_all_headings,
    names_a_column,
    names_meanings,
    names_people,
    names_words,
    plain_heading,
)
from webapp.core.reading.tables.layouts import LATEST_HEADING, Fit, Layout, column_cells, mostly
from webapp.core.word_labels import are_labels

# What stands in a column of numbers without being its heading.
_NO_NUMBER = re.compile(r"(?i)^(?:-?inf(?:inity)?|nan|n/?a|null|none|unknown|\W+|#.+)$|\d$")
_TOTALS = {"total", "totals", "sum", "grand total"}
_LONGEST_MEANING = 300


def entries(layout: Layout) -> Iterator[Entry]:
    """Yield each entry in the chosen columns, with its meaning."""
    last_row = max(layout.table.rows)

    def take(number: int, row: Row, cells: Row) -> Iterator[Entry]:
        is_total = number == last_row and bare_word(next(filter(None, row))) in _TOTALS
        if is_total and any(map(is_number, row)):
            yield Entry(number, " ".join(row), "a row of totals")
            return
        meaning = ""
        if (at := layout.meanings) is not None:
            meaning = "".join(row[at:][:1]) or layout.table.merged_down.get((number, at), "")
        for cell in cells:
            for entry in entries_in(cell):
                yield Entry(number, entry, "", meaning[:_LONGEST_MEANING])

    return layout.rows(take)


def is_regular(rows: Sequence[Row]) -> bool:
    """Return whether most rows have the same number of cells, and more than one."""
    counts = Counter(len(row) for row in rows if len(row) > 1).values()
    return max(counts, default=0) >= max(2, 0.6 * len(rows))


def heading_index(rows: Sequence[Row]) -> int | None:
    """Return the index of the heading row, or None. Any rows above it are titles."""
    filled = column_cells(rows)
    if len(filled) == 1 and all(map(any, rows)):
        return _single_heading(*filled.values())
    if (number := above_empty_columns(rows)) is not None:
        return number
    width = Counter(sum(map(bool, row)) for row in rows).most_common(1)[0][0]
    for number, row in enumerate(rows[: min(LATEST_HEADING, len(rows) - 1)]):
        if len(row) > 1 and _is_heading(row, rows[number + 1 :]):
            return number
        if sum(map(bool, row)) >= width and _is_data(row, number):
            break
    return None


def above_empty_columns(rows: Sequence[Row]) -> int | None:
    """Return the index of a row that heads columns left empty to write in: Look, Say, Cover."""
    wide = (at for at, row in enumerate(rows[:LATEST_HEADING]) if sum(map(bool, row)) > 1)
    number = next(wide, len(rows))
    if len(rows) - number < 3 or any(cell.islower() for row in rows[:number] for cell in row):
        return None
    tops = {at: cell for at, cell in enumerate(rows[number]) if cell}
    below = column_cells([row for row in rows[number + 1 :] if row != rows[number]])
    empty = len(tops.keys() - below.keys())
    stands_out = any(mostly(str.islower, cells) for cells in below.values())
    has_capitals = not any(cell[0].islower() or is_number(cell) for cell in tops.values())
    return number if below and has_capitals and empty >= (1 if stands_out else 2) else None


def columns(heading: Row, body: Sequence[Row]) -> tuple[list[int], Fit]:
    """Return the columns headed Word or the like, or else those of words, and how well they fit."""
    filled = _without_labels(column_cells(body))
    wordy = [
        at for at, cells in filled.items() if mostly(holds_words, cells) or have_articles(cells)
    ]
    if named := [at for at, cell in enumerate(heading) if names_words(cell)]:
        return [at for at in named if at in wordy] or named, Fit.NAMED
    people = [at for at, cell in enumerate(heading) if names_people(cell)]
    spoken = [at for at in wordy[1:] if mostly(is_pronunciation, filled[at])]
    others = [at for at in wordy if at not in (*people, *spoken)]
    fit = (Fit.BESIDE_NAMES if people else Fit.LIKELY) if others else Fit.POOR
    wordy = others or wordy or list(filled)[:1] or [0]
    if len(wordy) == 1 or _are_one_list(filled, wordy, heading):
        return wordy, fit
    variety = {at: len(set(filled[at])) for at in wordy}
    return [next(at for at in wordy if variety[at] >= 0.8 * max(variety.values()))], fit


def meanings(heading: Row, body: Sequence[Row], chosen: Sequence[int]) -> int | None:
    """Return the column headed Meaning or the like, or the second half of a glossary."""
    filled = _without_labels(column_cells(body))
    others = [at for at in filled if at not in chosen and not mostly(is_number, filled[at])]
    if len(chosen) > 1:
        return None
    if heading and heading != ["key", "value"]:
        return next((at for at in others if names_meanings("".join(heading[at:][:1]))), None)
    explains = (at for at in others if at > chosen[0] and _is_varied(filled[at]))
    explains = (at for at in explains if not mostly(is_pronunciation, filled[at]))
    return next(explains, None) if len(filled) <= 3 else None


def _without_labels(filled: dict[int, Row]) -> dict[int, Row]:
    """Return the columns, less any after the first that hold parts of speech or levels."""
    first = min(filled, default=0)
    return {at: cells for at, cells in filled.items() if at == first or not are_labels(cells)}


def _single_heading(cells: Row) -> int | None:
    """Return the index of a lone column's heading: a known name, or a capital over lower case."""
    for number, cell in enumerate(cells[: min(5, len(cells) - 1)]):
        below = cells[number + 1 :]
        stands_out = cell[0].isupper() and len(below) > 2 and all(map(str.islower, below))
        if names_words(cell) or (stands_out and not names_words(below[0])) or names_people(cell):
            return number
        if holds_words(cell) and cell.islower():
            break
    return None


def _is_data(row: Row, number: int) -> bool:
    """Return whether a full row is part of the list, and not a title such as 'Teacher, Smith'."""
    if all(map(is_word, row)):
        return number > 0 or row[0].islower()
    return any(map(is_word, row)) and any(map(is_number, row))


def _is_heading(row: Row, body: Sequence[Row]) -> bool:
    """Return whether a row has headings' names, or differs in kind from the cells below it."""
    filled = [cell for cell in row if cell]
    if any(map(is_number, filled)):
        return False
    if are_all_headings(filled):
        return True
    if sum(map(names_a_column, body[0])) > max(1, len(filled) - 1):
        return False
    tops = [(row[at], below) for at, below in column_cells(body).items() if at < len(row)]
    headed = [(cell, below) for cell, below in tops if cell]
    if any(names_words(cell) and mostly(holds_words, below) for cell, below in headed):
        return not all(_top_is_just_a_word(cell, below, len(body)) for cell, below in tops)
    if len(headed) < max(2, len(tops) - 1):
        return False
    tops_numbers = any(
        all(map(is_number, below[:5])) and not _NO_NUMBER.search(cell) for cell, below in headed
    )
    tops_phrases = any(
        names_meanings(cell) and not mostly(is_word, below) for cell, below in headed
    )
    tops_words = all(
        (not holds_words(cell) and all(map(is_word, below[:5])))
        or (cell[0].isupper() and len(body) > 2 and all(map(str.islower, below)))
        for cell, below in headed
    )
    return tops_numbers or tops_phrases or tops_words


def _top_is_just_a_word(top: str, below: Row, row_count: int) -> bool:
    """Return whether a column holds different words, and its top cell is just one more."""
    return (
        is_word(top)
        and top.islower() == below[0].islower()
        and mostly(is_word, below)
        and len(set(below)) > 0.7 * (row_count - 1)
    )


def _are_one_list(filled: dict[int, Row], wordy: Sequence[int], heading: Row) -> bool:
    """Return whether the columns are one list set side by side, perhaps after numbers or labels."""
    tops = [heading[at] for at in wordy if at < len(heading)]
    if len(tops) > 1 and len(set(map(plain_heading, tops))) == 1:
        return True
    if any(is_word(cell) and names_a_column(cell) for cell in tops):
        return False
    if not all(_is_varied(filled[at]) and not have_articles(filled[at]) for at in wordy):
        return False
    numeric = [at for at, cells in filled.items() if mostly(is_number, cells)]
    is_paired = numeric in ([at - 1 for at in wordy], [at + 1 for at in wordy])
    return is_paired or all(at in wordy for at in filled if at > wordy[0])


def _is_varied(cells: Row) -> bool:
    """Return whether at least half of the cells differ. Labels such as "noun" repeat."""
    return 2 * len(set(cells)) >= len(cells)

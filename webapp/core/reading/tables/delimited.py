"""Tables written as lines of text: CSV, flashcard exports, glossaries and columns of counts.

The csv module splits the lines, at the first delimiter that gives sensible columns. Libraries that
guess the delimiter misread ordinary lists: csv.Sniffer and CleverCSV both miss the tabs of a
Quizlet export that has a comma in each meaning, and csv.Sniffer splits "cat;1,5" at its comma.
"""

import csv
import io
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, islice

from webapp.core.reading.cleaning import DITTO, one_line, without_dittos
from webapp.core.reading.entries import PRONUNCIATION, is_word
from webapp.core.reading.list_lines import content_lines
from webapp.core.reading.model import Document, Row, Table
from webapp.core.reading.tables import text_columns, word_columns
from webapp.core.reading.tables.headings import are_all_headings, names_text
from webapp.core.reading.tables.layouts import LATEST_HEADING, SAMPLE_ROWS, Fit

FORMAT = "Table in plain text"
ANKI_FORMAT = "Anki export"

Splitter = Callable[[str], Row]

# The digit that ends "AE1" or "mp3" is no number.
_BESIDE_A_NUMBER = re.compile(r"(?<=\d)(?<![^\W\d]\d) ++|(?<! ) ++(?=\d)| {2,}+")
_BEFORE_A_PRONUNCIATION = re.compile(rf"(\S++) ++((?:{PRONUNCIATION})(?: .*)?)")
_BEFORE_A_DEFINITION = re.compile(r" [-–—=] |: |—|=")
_ANKI_HEADER = re.compile(r"(?:#(?:separator|html|columns|tags|deck|notetype|\w+ column):.*\n)+")
_ANKI_SEPARATORS = {"comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
# Quizlet puts no space after its separators, and people do.
_BETWEEN_CARDS = re.compile(r";(?! )")
_CARD = re.compile(r"([^,:\t]++)[,\t](\S.*)")
_EXCEL_SEPARATOR = re.compile(r'(?i)"?sep=(.)"?\n')
_LONGEST_CELL = 2**31 - 1


def anki_table(text: str) -> Table | None:
    """Return an Anki export's cards, or None. Its header names the columns of tags and decks."""
    header = _ANKI_HEADER.match(text)
    settings = dict(re.findall(r"#([\w ]+):(.*)", header[0])) if header else {}
    if not header or not settings.keys() & {"separator", "html"}:
        return None
    separator = settings.get("separator", "tab").lower()
    delimiter = separator if separator in tuple(",;|") else _ANKI_SEPARATORS.get(separator, "\t")
    cards = _csv_rows(text[header.end() :], delimiter, header[0].count("\n") + 1)
    rows = {number: list(map(text_columns.without_markup, row)) for number, row in cards.items()}
    special = {at.strip(): key.split()[0] for key, at in settings.items() if " column" in key}
    sides = (["Term", "Meaning"][at] if at < 2 else f"Field {at + 1}" for at in count())
    width = max(map(len, rows.values()), default=0)
    fields = [special.get(str(at + 1), "").capitalize() or next(sides) for at in range(width)]
    return Table(rows, fields=fields) if rows else None


def one_line_of_cards(text: str) -> Table | None:
    """Return the cards of a Quizlet export that has semicolons between them, or None."""
    line = text.strip().rstrip(";")
    if ";" not in line or "\n" in line:
        return None
    rows = {}
    for number, piece in enumerate(_BETWEEN_CARDS.split(line), 1):
        if not (card := _CARD.fullmatch(piece)):
            return None
        rows[number] = [side.strip() for side in card.groups()]
    return Table(rows) if len(rows) > 1 else None


def table_in_text(document: Document, is_asked_for: bool) -> Table | None:
    """Return the table that a text is, or None.

    Prose has commas too, so a table needs a name such as .csv, a heading row, or tabs throughout.
    """
    text, first_row = document.text, 1
    if declared := _EXCEL_SEPARATOR.match(text):
        text, first_row = text[declared.end() :], 2
    samples = {mark: _sample(text, mark) for mark in (declared[1] if declared else "\t;,|")}
    is_table = is_asked_for or is_spreadsheet(document)
    for mark, rows in sorted(samples.items(), key=lambda each: not _has_headings(each[1])):
        is_tabbed = mark == "\t" and len(rows) > 2 and all(_is_labelled(row) for row in rows)
        are_cells = is_asked_for or (is_table and not _are_clauses(rows))
        is_regular = word_columns.is_regular(rows) or (len(rows) == 1 and are_all_headings(rows[0]))
        if is_regular and (_has_headings(rows) or is_tabbed or are_cells):
            return Table(_csv_rows(text, mark, first_row))
    # One column. Its cells may be quoted, but a comma in them divides nothing.
    column = _csv_rows(text, "\0", first_row) if is_table else {}
    return Table(column) if column else None


def table_in_list(document: Document, is_asked_for: bool) -> Table | None:
    """Return the table that a word list's lines make, or None if they have no columns."""
    lines = (line.text for line in content_lines(document.text) if not line.skip_reason)
    sample = [without_dittos(line[:1000]) for line in islice(lines, SAMPLE_ROWS)]
    if not sample or not (split := _splitter(sample, is_spreadsheet(document), is_asked_for)):
        return None
    rows, comments = {}, []
    for line in content_lines(document.text):
        if line.skip_reason:
            comments.append(line)
        elif any(row := split(line.text)):
            rows[line.row] = row
    merged_down = {}
    if DITTO in document.text:
        merged_down = _merged_down(rows)
        blanked = {number: list(map(without_dittos, row)) for number, row in rows.items()}
        rows = {number: row for number, row in blanked.items() if any(row)}
    top = islice(rows.items(), LATEST_HEADING)
    marked = (number for number, row in top if one_line(" ".join(row)) in document.headings)
    table = Table(rows, skipped=comments, heading_row=next(marked, 0), merged_down=merged_down)
    return table if rows else None


def is_spreadsheet(document: Document) -> bool:
    return document.name.lower().endswith((".csv", ".tsv"))


def _merged_down(rows: dict[int, Row]) -> dict[tuple[int, int], str]:
    """Return what each `DITTO` stands for, by its row and column."""
    merged: dict[tuple[int, int], str] = {}
    above: dict[int, str] = {}
    for number, row in rows.items():
        above = {at: above.get(at, "") if cell == DITTO else cell for at, cell in enumerate(row)}
        merged |= {(number, at): above[at] for at, cell in enumerate(row) if cell == DITTO}
    return merged


def _splitter(lines: Sequence[str], from_spreadsheet: bool, is_asked_for: bool) -> Splitter | None:
    """Return the first way of splitting the lines that gives a table with words in it, or None."""
    by_tabs = partial(_split_cells, "\t")
    marks = sorted(";,|", key=lambda mark: -sum(mark in line for line in lines))
    # A definition may hold commas, so its own separator is tried before them.
    splitters: list[Splitter] = [by_tabs, _split_definition]
    splitters += [partial(_split_cells, mark) for mark in marks]
    for split in (*splitters, _split_pronunciation, _split_at_numbers):
        rows = [split(line) for line in lines]
        if from_spreadsheet and len(rows) == 1 and are_all_headings(rows[0]):
            return split
        if split is by_tabs and word_columns.above_empty_columns(rows) is not None:
            return split
        if len(rows) > 1 and (word_columns.is_regular(rows) or _has_headings(rows)):
            index = word_columns.heading_index(rows)
            heading, body = ([], rows) if index is None else (rows[index], rows[index + 1 :])
            if heading or is_asked_for or word_columns.columns(heading, body)[1] > Fit.POOR:
                return split
    is_column = from_spreadsheet and 2 * sum(map(is_word, lines)) > len(lines)
    return splitters[2] if is_asked_for or is_column else None


def _has_headings(rows: Sequence[Row]) -> bool:
    """Return whether a row near the top is made of headings, before any row of plain words."""
    for row in rows[: min(LATEST_HEADING, len(rows) - 1)]:
        cells = [cell.strip() for cell in row if cell.strip()]
        is_named = any(map(names_text, cells)) and not any(" " in cell for cell in cells)
        if are_all_headings(cells) or (len(cells) > 1 and is_named):
            return True
        if len(cells) > 1 and all(cell.islower() for cell in cells):
            break
    return False


def _is_labelled(row: Row) -> bool:
    """Return whether a row is a number, a name or a term, and then something more."""
    return 0 < len(row[0].split()) <= 3 and any(row[1:])


def _are_clauses(rows: Sequence[Row]) -> bool:
    """Return whether the commas are those of sentences, which have a space after them."""
    return all(cell.startswith(" ") for row in rows for cell in row[1:] if cell)


def _sample(text: str, delimiter: str) -> list[Row]:
    csv.field_size_limit(_LONGEST_CELL)
    rows = csv.reader(io.StringIO(text[:200_000]), delimiter=delimiter)
    return [row for row in islice(rows, SAMPLE_ROWS) if any(row)]


def _csv_rows(text: str, delimiter: str, first_row: int) -> dict[int, Row]:
    """Return the rows by number. If the quotation marks do not pair up, each line is a row."""
    csv.field_size_limit(_LONGEST_CELL)
    try:
        rows = list(csv.reader(io.StringIO(text), delimiter=delimiter, strict=True))
    except csv.Error:
        rows = [_split_cells(delimiter, line) for line in text.split("\n")]
    stripped = ([cell.strip() for cell in row] for row in rows)
    return {number: row for number, row in enumerate(stripped, first_row) if any(row)}


def _split_cells(delimiter: str, line: str) -> Row:
    cells = line.split(delimiter)
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _split_definition(line: str) -> Row:
    """Return 'cat - a small animal' as two cells. A row of CSV or 'pets: cat, dog' stays whole."""
    cells = [cell.strip() for cell in _BEFORE_A_DEFINITION.split(line, maxsplit=1)]
    is_list = ": " in line and "," in cells[-1] and all(map(is_word, cells[-1].split(",")))
    return [line] if is_list or re.search("[,;|]", cells[0]) else cells


def _split_pronunciation(line: str) -> Row:
    """Return 'cat K AE1 T' or 'cat /kæt/' as two cells."""
    found = _BEFORE_A_PRONUNCIATION.fullmatch(line.strip())
    return list(found.groups()) if found else [line]


def _split_at_numbers(line: str) -> Row:
    """Return the cells of 'ice cream 12', or of columns that are lined up with spaces."""
    return _BESIDE_A_NUMBER.split(line.strip())

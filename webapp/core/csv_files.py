"""Write a table for a spreadsheet, in which users' text stays text."""

import csv
import io
from collections.abc import Iterable

Rows = Iterable[Iterable[object]]


def csv_text(rows: Rows) -> str:
    """The rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe.

    >>> csv_text([["=cat", -1, "a, b"]])
    '\\'=cat,-1,"a, b"\\r\\n'
    """
    text = io.StringIO()
    csv.writer(text).writerows(map(_harmless, row) for row in rows)
    return text.getvalue()


def csv_file(rows: Rows) -> bytes:
    text = csv_text(rows)
    # Excel needs a byte-order mark to read accents, but it trips up a student's own script.
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "replace")


def _harmless(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell

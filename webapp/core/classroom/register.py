"""The names in a register that a teacher has pasted.

Every student sees the list, so the other columns, such as birthdays and needs, must stay out of it.
"""

import csv
import io
import re

from webapp.core.classroom.names import read_name
from webapp.core.errors import InputError, quoted

Row = list[str]

_NUMBERING = re.compile(r"^\s*\d+[.)]?\s+(?=\D)")
_EMAIL = re.compile(r"(?<![^\s,;\"])[^\s,;\"@]+@[^\s,;\"]+")
_GAP = re.compile(r" {3,}")
_MORE_THAN_A_NAME = re.compile(
    r"""
    [\n:]
    | \d\d?[/.-]\w{1,3}[/.-]\d\d    # a date
    | \d\S*[ ]+\S                   # a form or a number, and then another column
    | [(\[][A-Z]{2} | [ ][-\u2013][ ]  # a note, such as (SEN)
    """,
    re.VERBOSE,
)
_SURNAME_FIRST = re.compile(r"[^,;\t\d]+, [^,;\t\d][^,;\t]*")
_NOT_A_STUDENT = re.compile(
    r"points( possible)?|date|class average|student, test|test student|total\W*\d+|[^:]+: *\d.*",
    re.IGNORECASE,
)
# Each is matched against a heading's letters alone.
_WHOSE = "(?:(?:student|pupil)s?)?(?:legal|(?P<preferred>preferred|chosen))?"
_HEADING = re.compile(
    f"{_WHOSE}(?:(?P<first>first|(?:first|given|fore)names?|prénom|nombre|vorname)"
    "|(?P<last>last|(?:last|family|sur)name|nom|apellidos?|nachname)"
    "|(?P<whole>(?:full)?names?|students?|pupils?|lastfirst|(?:(?:sur|fore|first|last)name){2}))"
)


def read_register(pasted: str) -> list[str]:
    """The names, without any title, headings, numbering or other columns.

    >>> read_register("Surname\\tFirst name\\tForm\\r\\n1. Lee\\tAnn\\tOak\\r\\n\\r\\n2. Ng\\tBo")
    ['Lee Ann', 'Ng Bo']
    """
    between = "\t" if "\t" in pasted else max(";,", key=pasted.count)
    rows = _rows(_EMAIL.sub("", pasted), between)
    start = next((number for number in range(len(rows)) if _is_heading(rows, number)), None)
    if start is None:
        names = _plain_names(rows, between)
    else:
        headings, *body = rows[start:]
        found = _headed_names(headings, body) if headings[1:] else _plain_names(body, between)
        names = [name for name in found if not _NOT_A_STUDENT.fullmatch(name)]
    for name in names:
        if _MORE_THAN_A_NAME.search(name):
            raise _unclear([name])
    return [name for each in names if (name := read_name(each, "roster"))]


def _rows(pasted: str, between: str) -> list[Row]:
    """The cells of each line that has any, without the empty ones at its end."""
    lines = io.StringIO(pasted.replace("\N{ZERO WIDTH NO-BREAK SPACE}", ""), newline=None)
    try:
        rows = list(csv.reader(lines, delimiter=between))
    except csv.Error:
        raise _unclear([pasted]) from None
    for row in rows:
        while row and not row[-1].strip():
            row.pop()
    return [[_NUMBERING.sub("", cell) for cell in row] for row in rows if row]


def _heading(cell: str) -> re.Match[str] | None:
    return _HEADING.fullmatch("".join(filter(str.isalnum, cell.lower())))


def _is_heading(rows: list[Row], number: int) -> bool:
    """Whether a row heads a column of names.

    "Student" all down a column is only a role, and "Last" may be somebody's surname.
    """
    if len(rows[number]) == 1:
        follows_only_titles = all(re.search(r"[\d:]", row[0]) for row in rows[:number])
        return follows_only_titles and bool(_heading(rows[number][0]))
    near = [*rows[max(number - 1, 0) : number], *rows[number + 1 : number + 2]]
    follows_no_student = number == 0 or len(rows[number - 1]) < len(rows[number])
    return follows_no_student and any(
        _heading(cell) and cell != "Last" and not any(cell in row for row in near)
        for cell in rows[number]
    )


def _headed_names(headings: Row, rows: list[Row]) -> list[str]:
    """Each row's first name and surname, or else its whole name. A preferred one comes first."""
    columns = [(at, found) for at, cell in enumerate(headings) if (found := _heading(cell))]
    columns.sort(key=lambda column: not column[1]["preferred"])
    names = []
    for row in rows:
        cells = row[1:] if len(row) > len(headings) and row[0].isdigit() else row
        if len(cells) > len(headings):
            raise _unclear(row)
        parts: dict[str | None, int] = {}
        for at, found in columns:
            if at < len(cells) and cells[at].strip():
                parts.setdefault(found.lastgroup, at)
        if "first" in parts and "last" in parts:
            parts.pop("whole", None)
        names.append(" ".join(cells[at].strip() for at in sorted(parts.values())))
    return names


def _plain_names(rows: list[Row], between: str) -> list[str]:
    """The names in rows with no headings: one column, or a first name and a surname."""
    names, pairs = [], []
    for row in rows:
        parts = [cell for cell in row if cell.strip() and not re.search(r"\d", cell)] or row[:1]
        if _SURNAME_FIRST.fullmatch(line := between.join(row)):
            parts = [line]
        parts = [piece for part in parts for piece in _GAP.split(part.strip())]
        if len(parts) > 2:
            raise _unclear(row)
        if len(parts) == 2:
            pairs.append(parts)
        names.append(" ".join(parts))
    # Beside a column of whole names, the other is something else about each student.
    doubtful = [pair for pair in pairs if any(re.search(r"\S \S|^ ?[A-Z]$", part) for part in pair)]
    if 2 * len(doubtful) > len(pairs):
        raise _unclear(doubtful[0])
    return names


def _unclear(row: Row) -> InputError:
    return InputError(
        f"Wordwalk cannot tell which part of {quoted(' | '.join(row))} is the name. Paste only "
        "the names, one on each line, or include a row of headings such as “Name”.",
        "roster",
    )

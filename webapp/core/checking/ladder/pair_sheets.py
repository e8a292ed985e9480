"""Take a teacher's pairs from a spreadsheet, which may have headings and other columns."""

import re
from collections.abc import Callable

from webapp.core.checking.outputs import DocumentReader, text_of
from webapp.core.reading import SourceFile

_SPREADSHEETS = (".xlsx", ".ods", ".csv", ".tsv")
_HEADINGS = [
    re.compile(r"(from|start|source)(.word)?|(first|starting).word|word.?1", re.IGNORECASE),
    re.compile(r"(to|end|target|goal)(.word)?|(second|last|ending).word|word.?2", re.IGNORECASE),
]


def pair_lines(
    file: SourceFile, read_document: DocumentReader, read_cells: Callable[[SourceFile], str]
) -> str:
    """The file as lines for `read_pairs`.

    A spreadsheet gives its columns headed From and To or the like, or else all but its numbers.
    """
    if not file.name.lower().endswith(_SPREADSHEETS):
        return text_of(file, read_document)
    lines: list[str] = []
    columns: list[int] = []
    for line in text_of(file, read_cells).splitlines():
        row = [cell.strip('" ') for cell in re.split(r"[\t,;]", line)]
        headed = [[at for at, cell in enumerate(row) if h.fullmatch(cell)] for h in _HEADINGS]
        if not columns and all(headed):
            columns = [places[0] for places in headed]
            lines = [""] * (len(lines) + 1)  # a title is no pair, but the rows keep their numbers
        elif columns:
            lines.append(" ".join(row[at] for at in columns if at < len(row)))
        else:
            lines.append(" ".join(cell for cell in row if not cell.isdecimal()))
    return "\n".join(lines)

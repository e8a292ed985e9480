"""Take a teacher's pairs from a spreadsheet, which may have headings and other columns."""

from webapp.core.checking.ladder.pairs import words_by_line
from webapp.core.checking.other_files import DocumentReader, text_of
from webapp.core.reading import SourceFile

SPREADSHEETS = (".xlsx", ".ods", ".csv", ".tsv")


def pair_lines(file: SourceFile, read_document: DocumentReader, read_cells: DocumentReader) -> str:
    """The file as lines for `read_pairs`. A spreadsheet's rows keep their numbers."""
    if not file.name.lower().endswith(SPREADSHEETS):
        return text_of(file, read_document)
    rows = words_by_line(text_of(file, read_cells))
    return "\n".join(" ".join(rows.get(at + 1, ())) for at in range(max(rows, default=0)))

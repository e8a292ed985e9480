"""LibreOffice's texts (.odt) and spreadsheets (.ods)."""

from collections.abc import Iterator

from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.formats.builder import TextBuilder
from webapp.core.reading.formats.package import Package
from webapp.core.reading.formats.sheets import WIDEST_SHEET, Row, sheet, workbook
from webapp.core.reading.formats.xml_events import Event, attribute, elements, events
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import only_pictures, password

_MANIFEST = "META-INF/manifest.xml"
_NOTES = {
    "note": "Footnotes were left out.",
    "annotation": "Comments were left out.",
    "deletion": "Tracked changes were read as if they were all accepted.",
}
_SKIPPED = {*_NOTES, "automatic-styles", "change-info", "ruby-text", "desc", "binary-data"}
_MOST_SPACES = 100


def read(package: Package) -> list[Document]:
    if "encrypted-package" in package or (
        _MANIFEST in package and elements(package, _MANIFEST, "encryption-data")
    ):
        raise password(package.name)
    stream = events(package, "content.xml", _SKIPPED)
    for kind, tag, _ in stream:
        if (kind, tag) == ("start", "spreadsheet"):
            return workbook(list(_sheets(package, stream)))
        if kind == "start" and tag in ("text", "presentation", "drawing"):
            return [_text(package, stream)]
    return []


def _text(package: Package, stream: Iterator[Event]) -> Document:
    builder = TextBuilder(package.name, package.budget)
    tags_seen = set()
    open_paragraphs = 0
    for kind, value, attributes in stream:
        match kind, value:
            case "text", _ if open_paragraphs:
                builder.write_flowing(value)
            case "start" | "end", "p" | "h":
                open_paragraphs += 1 if kind == "start" else -1
                builder.break_paragraph()
            case "start", "s":
                builder.write(" " * _count(attribute(attributes, "c"), _MOST_SPACES))
            case "start", "tab":
                builder.write("\t")
            case "start", "line-break":
                builder.break_line()
            case "start", "table":
                builder.begin_table()
            case "start", "table-row":
                builder.begin_row()
            case "start", "table-cell" | "covered-table-cell":
                builder.begin_cell()
            case "end", "table":
                builder.end_table()
            case "start", _:
                tags_seen.add(value)
    text = builder.text()
    if is_blank(text) and "image" in tags_seen:
        raise only_pictures(package.name, "document")
    notes = tuple(note for tag, note in _NOTES.items() if tag in tags_seen)
    return Document(package.name, text, "OpenDocument text", notes=notes)


def _sheets(package: Package, stream: Iterator[Event]) -> Iterator[Document]:
    for kind, tag, _ in stream:
        if (kind, tag) == ("start", "table"):
            yield sheet(package, "OpenDocument spreadsheet", _rows(stream))


def _rows(stream: Iterator[Event]) -> Iterator[Row]:
    """The rows up to the end of this sheet. Equal cells side by side are stored once."""
    row: Row = {}
    parts: list[str] = []
    column = repeats = 0
    for kind, value, attributes in stream:
        match kind, value:
            case "text", _:
                parts.append(value)
            case "start", "p" | "s" | "tab" | "line-break":
                parts.append(" ")
            case "start", "table-cell" | "covered-table-cell":
                repeats = _count(attribute(attributes, "number-columns-repeated"), WIDEST_SHEET)
                parts = []
            case "end", "table-cell" | "covered-table-cell":
                if cell := "".join(parts).strip():
                    row |= dict.fromkeys(range(column, min(column + repeats, WIDEST_SHEET)), cell)
                column += repeats
            case "end", "table-row":
                yield row
                row, column = {}, 0
            case "end", "table":
                return


def _count(written: str, most: int) -> int:
    return min(int(written[:9]), most) if written.isdecimal() else 1

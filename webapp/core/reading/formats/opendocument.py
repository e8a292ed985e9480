"""LibreOffice's texts (.odt) and spreadsheets (.ods), through odfdo.

odfdo's own text export joins a heading to the next word and includes notes and link addresses,
so the text is taken from its elements.
"""

from collections.abc import Iterator
from itertools import repeat
from typing import TYPE_CHECKING

from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.formats.builder import TextBuilder
from webapp.core.reading.formats.package import Package, zip_of
from webapp.core.reading.formats.sheets import TALLEST_SHEET, WIDEST_SHEET, Row, sheet, workbook
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import only_pictures, password

if TYPE_CHECKING:
    from odfdo import Element

_MANIFEST = "META-INF/manifest.xml"
_NOTES = {
    "text:note": "Footnotes were left out.",
    "office:annotation": "Comments were left out.",
    "text:deletion": "Tracked changes were read as if they were all accepted.",
}
_SKIPPED = {
    *_NOTES,
    *("office:change-info", "office:binary-data", "text:ruby-text", "svg:title", "svg:desc"),
}
_CELLS = ("table:table-cell", "table:covered-table-cell")
_HIDDEN_STYLES = "//style:style[*/@text:display='none' or */@table:display='false']/@style:name"
_MOST_SPACES = 100


def read(package: Package) -> list[Document]:
    if "encrypted-package" in package or (
        _MANIFEST in package and package.elements(_MANIFEST, "encryption-data")
    ):
        raise password(package.name)
    with package.guard():
        body = _body(package)
        hidden = {str(name) for name in body.xpath(_HIDDEN_STYLES)}
        if body.tag == "office:spreadsheet":
            return _workbook(package, body, hidden)
        writer = _Writer(package, hidden)
        writer.write(body)
    text = writer.builder.text()
    if is_blank(text) and "draw:image" in writer.tags_seen:
        raise only_pictures(package.name, "document")
    notes = tuple(note for tag, note in _NOTES.items() if tag in writer.tags_seen)
    return [Document(package.name, text, "OpenDocument text", notes=notes)]


def _body(package: Package) -> "Element":
    import odfdo

    # odfdo insists on a type that it knows, but the body shows the real one.
    mimetype = b"application/vnd.oasis.opendocument.text"
    parts = [("mimetype", mimetype), ("content.xml", package.xml("content.xml"))]
    return odfdo.Document(zip_of(parts)).body


class _Writer:
    def __init__(self, package: Package, hidden_styles: set[str]) -> None:
        self.builder = TextBuilder(package.name, package.budget)
        self.tags_seen: set[str] = set()
        self._hidden_styles = hidden_styles

    def write(self, element: "Element") -> None:
        self.tags_seen.add(tag := element.tag)
        if tag in _SKIPPED or self._is_hidden(element):
            return
        if tag == "text:s":
            self.builder.write(" " * _count(element, "text:c", _MOST_SPACES))
        elif tag == "text:tab":
            self.builder.write("\t")
        elif tag == "text:line-break":
            self.builder.break_line()
        elif tag in ("text:p", "text:h"):
            self.builder.break_paragraph()
            self._write_inside(element)
            self.builder.break_paragraph()
        elif tag == "table:table":
            self.builder.begin_table()
            self._write_inside(element)
            self.builder.end_table()
        else:
            if tag == "table:table-row":
                self.builder.begin_row()
            elif tag in _CELLS:
                self.builder.begin_cell()
            self._write_inside(element)

    def _write_inside(self, element: "Element") -> None:
        self.builder.write_flowing(element.text)
        for child in element.children:
            self.write(child)
            self.builder.write_flowing(child.tail or "")

    def _is_hidden(self, element: "Element") -> bool:
        hidden = self._hidden_styles
        return bool(hidden) and element.get_attribute_string("text:style-name") in hidden


def _workbook(package: Package, body: "Element", hidden: set[str]) -> list[Document]:
    tabs = body.get_elements("table:table")
    visible = [tab for tab in tabs if tab.get_attribute_string("table:style-name") not in hidden]
    sheets = [
        sheet(package, "OpenDocument spreadsheet", _rows(package, tab, hidden)) for tab in visible
    ]
    return workbook(sheets, hidden_count=len(tabs) - len(visible))


def _rows(package: Package, tab: "Element", hidden: set[str]) -> Iterator[Row]:
    """Equal rows and cells are stored once, and a sheet may end with a million empty ones."""
    for stored in tab.get_elements("descendant::table:table-row"):
        row: Row = {}
        column = 0
        for cell in stored.children:
            writer = _Writer(package, hidden)
            for child in cell.children:
                writer.write(child)
            end = column + _count(cell, "table:number-columns-repeated", WIDEST_SHEET)
            if text := writer.builder.text().strip():
                row |= dict.fromkeys(range(column, min(end, WIDEST_SHEET)), text)
            column = end
        if row:
            yield from repeat(row, _count(stored, "table:number-rows-repeated", TALLEST_SHEET))


def _count(element: "Element", attribute: str, most: int) -> int:
    written = element.get_attribute_string(attribute) or ""
    return min(int(written[:9]), most) if written.isdecimal() else 1

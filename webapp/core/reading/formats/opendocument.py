"""LibreOffice's texts (.odt) and spreadsheets (.ods).

The libraries misread ordinary files: odfdo mixes an essay's footnotes and comments into its text,
and python-calamine gives a sheet's hidden rows as if they were shown.
"""

from xml.etree.ElementTree import Element, fromstring

from webapp.core.reading.archives import Archive
from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.formats.builder import TextBuilder, span_of
from webapp.core.reading.formats.sheets import TALLEST_SHEET, WIDEST_SHEET, Sheet, workbook
from webapp.core.reading.model import Document, Table
from webapp.core.reading.refusals import damaged, failures_refused, only_pictures, password

_MANIFEST = "META-INF/manifest.xml"
_NAMESPACE = "urn:oasis:names:tc:opendocument:xmlns:"
_NOTES = {
    "text:note": "Footnotes were left out.",
    "office:annotation": "Comments were left out.",
    "presentation:notes": "Speaker's notes were left out.",
    "text:deletion": "Tracked changes were read as if they were all accepted.",
}
_SKIPPED = {
    *_NOTES,
    *("office:change-info", "office:binary-data", "text:ruby-text", "svg:title", "svg:desc"),
    "table:covered-table-cell",
}
_VALUES = ("office:string-value", "office:value", "office:date-value", "office:boolean-value")
_MOST_SPACES = 100


def read(archive: Archive) -> Document:
    if "encrypted-package" in archive.paths or (
        _MANIFEST in archive.paths and archive.attributes(_MANIFEST, "encryption-data")
    ):
        raise password(archive.name)
    with failures_refused(archive.name):
        root = fromstring(archive.xml("content.xml"))
        if (body := root.find(_with_namespace("office:body") + "/*")) is None:
            raise damaged(archive.name)
        hidden = _hidden_styles(root)
        if body.tag == _with_namespace("office:spreadsheet"):
            return _workbook(archive, body, hidden)
        writer = _Writer(archive, hidden)
        writer.write(body)
    text = writer.builder.text()
    if is_blank(text) and "drawing:image" in writer.tags_seen:
        raise only_pictures(archive.name, "document")
    notes = tuple(note for tag, note in _NOTES.items() if tag in writer.tags_seen)
    return writer.builder.document("OpenDocument text", notes)


def _hidden_styles(root: Element) -> set[str]:
    return {
        _get(style, "style:name")
        for style in root.iter(_with_namespace("style:style"))
        for settings in style
        if _get(settings, "text:display") == "none" or _get(settings, "table:display") == "false"
    } - {""}


class _Writer:
    def __init__(self, archive: Archive, hidden_styles: set[str]) -> None:
        self.builder = TextBuilder(archive.name, archive.budget)
        self.tags_seen: set[str] = set()
        self._hidden_styles = hidden_styles
        self._is_in_heading_rows = False

    def write(self, element: Element) -> None:
        self.tags_seen.add(tag := _with_prefix(element.tag))
        if tag in _SKIPPED or _get(element, "text:style-name") in self._hidden_styles:
            return
        if tag == "text:s":
            self.builder.write(" " * _count(element, "text:c", _MOST_SPACES))
        elif tag == "text:tab":
            self.builder.write("\t")
        elif tag == "text:line-break":
            self.builder.break_line()
        elif tag in ("text:p", "text:h"):
            self.builder.break_paragraph()
            self.write_inside(element)
            self.builder.break_paragraph()
        elif tag == "table:table":
            self.builder.begin_table()
            self.write_inside(element)
            self.builder.end_table()
        elif tag == "table:table-header-rows":
            self._is_in_heading_rows = True
            self.write_inside(element)
            self._is_in_heading_rows = False
        else:
            if tag == "table:table-row":
                self.builder.begin_row()
            elif tag == "table:table-cell":
                self.builder.begin_cell(self._is_in_heading_rows)
                self.builder.merge_cell(_spanned(element, "columns"), _spanned(element, "rows"))
            self.write_inside(element)

    def write_inside(self, element: Element) -> None:
        if element.text:
            self.builder.write_flowing(element.text)
        for child in element:
            self.write(child)
            if child.tail:
                self.builder.write_flowing(child.tail)


def _workbook(archive: Archive, body: Element, hidden: set[str]) -> Document:
    tabs = body.findall(_with_namespace("table:table"))
    visible = [tab for tab in tabs if _get(tab, "table:style-name") not in hidden]
    tables = [_table(archive, tab, hidden) for tab in visible]
    return workbook(archive.name, "OpenDocument spreadsheet", tables, len(tabs) - len(visible))


def _table(archive: Archive, tab: Element, hidden: set[str]) -> Table:
    """Return a sheet's cells. A run of equal rows or cells is stored once, with a count."""
    sheet, column, number = Sheet(archive, _get(tab, "table:name")), 0, 1
    for stored in tab.iter(_with_namespace("table:table-column")):
        columns = _columns(stored, column)
        if _is_hidden(stored):
            sheet.hidden_columns.update(columns)
        column = columns.stop
    for stored in tab.iter(_with_namespace("table:table-row")):
        cells: dict[int, str] = {}
        column = 0
        for cell in stored:
            columns = _columns(cell, column)
            if text := _shown(archive, cell, hidden):
                cells |= dict.fromkeys(columns, text)
                rows = range(number, number + _spanned(cell, "rows"))
                sheet.merge(rows, range(column, column + _spanned(cell, "columns")))
            elif (formula := _get(cell, "table:formula")) and len(cell) == 0:
                sheet.add_unsaved_formula(number, formula.removeprefix("of:"))
            column = columns.stop
        repeats = _count(stored, "table:number-rows-repeated", TALLEST_SHEET)
        for repeat in range(repeats if cells else 0):
            sheet.add_row(number + repeat, cells, _is_hidden(stored))
        number += repeats
    return sheet.table()


def _shown(archive: Archive, cell: Element, hidden: set[str]) -> str:
    """Return the text that a cell shows."""
    if len(cell) == 0:
        return next(filter(None, (_get(cell, value) for value in _VALUES)), "")
    writer = _Writer(archive, hidden)
    writer.write_inside(cell)
    return writer.builder.text().strip() or _get(cell, "office:string-value")


def _columns(element: Element, first: int) -> range:
    """Return the columns that a stored cell or column stands for, starting at `first`."""
    count = _count(element, "table:number-columns-repeated", WIDEST_SHEET)
    return range(first, min(first + count, WIDEST_SHEET))


def _spanned(cell: Element, direction: str) -> int:
    return span_of(_get(cell, f"table:number-{direction}-spanned"))


def _is_hidden(element: Element) -> bool:
    return _get(element, "table:visibility") in ("collapse", "filter")


def _count(element: Element, attribute: str, most: int) -> int:
    written = _get(element, attribute)
    return min(int(written[:9]), most) if written.isdecimal() else 1


def _get(element: Element, attribute: str) -> str:
    return element.get(_with_namespace(attribute), "")


def _with_namespace(name: str) -> str:
    """Return a name such as 'text:p' with its whole namespace, as ElementTree writes it."""
    prefix, local = name.split(":")
    return f"{{{_NAMESPACE}{prefix}:1.0}}{local}"


def _with_prefix(tag: str) -> str:
    """Return an OpenDocument tag in its short form, such as 'text:p', and any other as it is."""
    namespace, _, local = tag.rpartition("}")
    prefix = namespace.removeprefix("{" + _NAMESPACE)
    return tag if prefix == namespace else f"{prefix.partition(':')[0]}:{local}"

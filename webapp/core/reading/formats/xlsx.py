"""Excel workbooks, through openpyxl: the values in each visible sheet."""

import io
import re
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Any

from webapp.core.reading.formats.package import Package, zip_of
from webapp.core.reading.formats.sheets import TALLEST_SHEET, WIDEST_SHEET, Sheet, workbook
from webapp.core.reading.model import Document, Table
from webapp.core.reading.refusals import damaged

if TYPE_CHECKING:
    from openpyxl import Workbook

_STYLES = "xl/styles.xml"
# openpyxl finds no sheets under the names that Excel's "Strict Open XML" uses.
_USUAL_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
_TAGS_A_SECOND = 600_000
# Reading row by row, openpyxl does not say what is hidden, or which empty cells hold formulas.
_ROW = re.compile(rb"<(?:\w+:)?row\b([^<>]*)>")
_COLUMN = re.compile(rb"<(?:\w+:)?col\b([^<>]*)>")
_HIDDEN = re.compile(rb"""\shidden=["'](?:1|true)""")
_UNSAVED_FORMULA = re.compile(
    rb'<c r="[A-Z]+(\d+)"(?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>([^<>]*)</f>)'
    rb"(?:<v ?/>|<v></v>)?</c>"
)


def read(package: Package) -> Document:
    with package.guard():
        parts = {
            path: _in_usual_namespaces(package.xml(path, _TAGS_A_SECOND))
            for path in package.paths
            if path.endswith((".xml", ".rels"))
            and path.startswith(("xl/", "["))
            and not path.startswith(("xl/pivot", "xl/calcChain"))
        }
        book = _open(parts)
        # openpyxl passes over a sheet whose part is missing.
        if len(book.sheetnames) != len(package.elements("xl/workbook.xml", "sheet")):
            raise damaged(package.name)
        visible: list[Any] = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        tables = [_table(package, tab, parts[tab._worksheet_path]) for tab in visible]
    return workbook(package.name, "Excel workbook", tables, len(book.worksheets) - len(visible))


def _open(parts: dict[str, bytes]) -> "Workbook":
    from openpyxl import load_workbook

    def load(archive: io.BytesIO) -> "Workbook":
        return load_workbook(archive, read_only=True, data_only=True, keep_links=False)

    try:
        return load(zip_of(parts.items()))
    except (TypeError, ValueError, IndexError):
        # It rejects some other programs' styles, which only serve to tell dates from numbers.
        del parts[_STYLES]
        return load(zip_of(parts.items()))


def _in_usual_namespaces(part: bytes) -> bytes:
    for strict, usual in _USUAL_NAMESPACES.items():
        part = part.replace(strict, usual)
    return part


def _table(package: Package, tab: Any, xml: bytes) -> Table:
    sheet, hidden_rows = Sheet(package, tab.title), set(_hidden_rows(xml))
    for column in filter(_HIDDEN.search, _COLUMN.findall(xml)):
        last = min(_number(b"max", column), WIDEST_SHEET)
        sheet.hidden_columns.update(range(_number(b"min", column) - 1, last))
    for row, formula in _UNSAVED_FORMULA.findall(xml):
        sheet.add_unsaved_formula(int(row), "=" + formula.decode())
    tab.reset_dimensions()  # some programs declare too small a size, and the rest would be lost
    for number, values in enumerate(tab.values, 1):
        if number > TALLEST_SHEET or len(values) > WIDEST_SHEET:
            raise ValueError("a cell outside the grid")
        cells = {column: _shown(value) for column, value in enumerate(values) if value is not None}
        sheet.add_row(number, cells, number in hidden_rows)
    return sheet.table()


def _hidden_rows(xml: bytes) -> Iterator[int]:
    number = 0
    for row in _ROW.findall(xml) if _HIDDEN.search(xml) else ():
        number = _number(b"r", row) or number + 1
        if _HIDDEN.search(row):
            yield number


def _number(attribute: bytes, attributes: bytes) -> int:
    found = re.search(rb"""\s%s=["'](\d{1,9})""" % attribute, attributes)
    return int(found[1]) if found else 0


def _shown(value: object) -> str:
    if isinstance(value, bool):  # Excel turns the typed words "true" and "false" into these
        return str(value).upper()
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)
    return str(value)

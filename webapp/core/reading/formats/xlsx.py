"""Excel workbooks, through openpyxl: the values in each visible sheet."""

import io
from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, Any

from webapp.core.reading.formats.package import Package, zip_of
from webapp.core.reading.formats.sheets import TALLEST_SHEET, WIDEST_SHEET, Row, sheet, workbook
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import damaged

if TYPE_CHECKING:
    from openpyxl import Workbook

_STYLES = "xl/styles.xml"
# openpyxl finds no sheets under the names that Excel's "Strict Open XML" uses.
_USUAL_NAMESPACES = {
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}


def read(package: Package) -> list[Document]:
    with package.guard():
        book = _open(package)
        # openpyxl passes over a sheet whose part is missing.
        if len(book.sheetnames) != len(package.elements("xl/workbook.xml", "sheet")):
            raise damaged(package.name)
        visible = [tab for tab in book.worksheets if tab.sheet_state == "visible"]
        sheets = [sheet(package, "Excel workbook", _rows(tab)) for tab in visible]
    return workbook(sheets, hidden_count=len(book.worksheets) - len(visible))


def _open(package: Package) -> "Workbook":
    from openpyxl import load_workbook

    def load(archive: io.BytesIO) -> "Workbook":
        return load_workbook(archive, read_only=True, data_only=True, keep_links=False)

    paths = (path for path in package.paths if path.endswith((".xml", ".rels")))
    parts = {
        path: _in_usual_namespaces(package.xml(path))
        for path in paths
        if path.startswith(("xl/", "[")) and not path.startswith(("xl/pivot", "xl/calcChain"))
    }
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


def _rows(tab: Any) -> Iterator[Row]:
    tab.reset_dimensions()  # some programs declare too small a size, and the rest would be lost
    for number, values in enumerate(tab.values):
        if number >= TALLEST_SHEET or len(values) > WIDEST_SHEET:
            raise ValueError("a cell outside the grid")
        yield {column: _shown(value) for column, value in enumerate(values) if value is not None}


def _shown(value: object) -> str:
    if isinstance(value, bool):  # Excel turns the typed words "true" and "false" into these
        return str(value).upper()
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return unescape(value)
    return str(value)

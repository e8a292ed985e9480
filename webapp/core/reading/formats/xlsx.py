"""Excel workbooks: the values in each visible sheet."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from webapp.core.reading.formats.package import Package
from webapp.core.reading.formats.sheets import WIDEST_SHEET, Row, sheet, workbook
from webapp.core.reading.formats.xml_events import attribute, elements, events
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import damaged

_SKIPPED = {"rPh", "extLst"}  # pronunciation aids, and settings
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")


def read(package: Package) -> list[Document]:
    paths = {}
    strings: list[str] = []
    for link in elements(package, "xl/_rels/workbook.xml.rels", "Relationship"):
        path = posixpath.normpath(posixpath.join("/xl", link.get("Target", ""))).lstrip("/")
        paths[link.get("Id")] = path
        if link.get("Type", "").endswith("/sharedStrings"):
            strings = list(_shared_strings(package, path))
    tabs = elements(package, "xl/workbook.xml", "sheet")
    visible = [tab for tab in tabs if tab.get("state", "visible") == "visible"]
    sheets = [
        sheet(package, "Excel workbook", _rows(package, paths.get(link_id, ""), strings))
        for link_id in (attribute(tab, "id") for tab in visible)
    ]
    return workbook(sheets, hidden_count=len(tabs) - len(visible))


def _shared_strings(package: Package, path: str) -> Iterator[str]:
    """Excel keeps each distinct text once, and a cell holds its number."""
    parts: list[str] = []
    in_text = False
    for kind, value, _ in events(package, path, _SKIPPED):
        if kind == "text":
            if in_text:
                parts.append(value)
        elif value == "t":
            in_text = kind == "start"
        elif (kind, value) == ("end", "si"):
            yield _unescaped("".join(parts))
            parts = []


def _rows(package: Package, path: str, strings: Sequence[str]) -> Iterator[Row]:
    row: Row = {}
    parts: list[str] = []
    column, cell_type, in_value = -1, "", False
    for kind, value, attributes in events(package, path, _SKIPPED):
        match kind, value:
            case "text", _ if in_value:
                parts.append(value)
            case "start" | "end", "v" | "t":
                in_value = kind == "start"
            case "start", "c":
                column = _column_number(attributes["r"]) if "r" in attributes else column + 1
                cell_type, parts = attributes.get("t", ""), []
            case "end", "c" if parts:
                if not 0 <= column < WIDEST_SHEET:
                    raise damaged(package.name)
                try:
                    row[column] = _shown("".join(parts), cell_type, strings)
                except (IndexError, ValueError):
                    raise damaged(package.name) from None
            case "end", "row":
                yield row
                row, column = {}, -1


def _shown(stored: str, cell_type: str, strings: Sequence[str]) -> str:
    if cell_type == "s":
        return strings[int(stored)]
    if cell_type == "b":  # Excel turns the typed words "true" and "false" into 1 and 0
        return "TRUE" if stored == "1" else "FALSE"
    return _unescaped(stored)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _column_number(address: str) -> int:
    """'A7' -> 0, 'AB7' -> 27."""
    number = 0
    for letter in address.rstrip("0123456789")[:4].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1

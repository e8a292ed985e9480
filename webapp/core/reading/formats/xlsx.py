"""Excel workbooks, through python-calamine: the values that each visible sheet shows."""

import io
import re
from collections.abc import Iterable, Sequence
from string import ascii_uppercase
from xml.etree.ElementTree import iterparse

from webapp.core.reading.archives import Archive
from webapp.core.reading.formats.sheets import WIDEST_SHEET, Sheet, workbook
from webapp.core.reading.model import Document, Table
from webapp.core.reading.refusals import failures_refused, refusal

# The usual cause is a stray cell in a far corner, which passes python-calamine's limit on cells.
_BAD_SHEET = (
    "has a sheet that is damaged or spans too many cells. Press Ctrl+End in each sheet, "
    "delete anything that stands far from the rest, and save the file again."
)
_RANGE = re.compile(r"([A-Z])(\d{1,7}):([A-Z])(\d{1,7})")  # as in A4:C5


def read(archive: Archive) -> Document:
    from python_calamine import CalamineError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    archive.charge_all()
    with failures_refused(archive.name):
        book, paths = load_workbook(io.BytesIO(archive.data)), _sheet_paths(archive)
        tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
        tables = []
        for name in (tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible):
            try:
                rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            except CalamineError:
                raise refusal(archive.name, _BAD_SHEET) from None
            tables.append(_table(Sheet(archive, name), rows, archive.xml(paths[name])))
    return workbook(archive.name, "Excel workbook", tables, len(tabs) - len(tables))


def _sheet_paths(archive: Archive) -> dict[str, str]:
    """Return the path of each sheet's XML, by the sheet's name."""
    targets = archive.linked_paths("xl/workbook.xml")
    return {
        sheet["name"]: targets.get(link, "")
        for sheet in archive.attributes("xl/workbook.xml", "sheet")
        for attribute, link in sheet.items()
        if attribute.endswith(":id")
    }


def _table(sheet: Sheet, rows: Iterable[Sequence[object]], xml: bytes) -> Table:
    """Return the rows without what is hidden, and count the cells that lack a value.

    python-calamine gives a hidden row or column, such as one of students' names, like any other,
    and an error or an unsaved formula as an empty cell. So these are looked up in the sheet's XML.
    """
    hidden_rows, number = set(), 0
    for _, element in iterparse(io.BytesIO(xml)):
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "col" and is_hidden:
            first, last = int(element.attrib["min"]), int(element.attrib["max"])
            sheet.hidden_columns.update(range(max(first - 1, 0), min(last, WIDEST_SHEET)))
        elif tag == "mergeCell" and (merged := _RANGE.fullmatch(element.get("ref", ""))):
            first, last = map(ascii_uppercase.index, merged.group(1, 3))
            sheet.merge(range(int(merged[2]), int(merged[4]) + 1), range(first, last + 1))
        elif tag == "row":
            number = int(element.get("r", number + 1))
            if is_hidden:
                hidden_rows.add(number)
            for cell in element:
                formula, value = cell.findtext("{*}f"), cell.findtext("{*}v", "")
                if cell.get("t") == "e":
                    sheet.add_error(number, value)
                elif formula is not None and not value and cell.get("t") != "str":
                    sheet.add_unsaved_formula(number, f"={formula}")
            element.clear()
    for number, row in enumerate(rows, 1):
        cells = {column: _shown(value) for column, value in enumerate(row) if value != ""}
        sheet.add_row(number, cells, number in hidden_rows)
    return sheet.table()


def _shown(value: object) -> str:
    """Return a cell's value as Excel shows it: TRUE for True, and 3 for 3.0."""
    if isinstance(value, bool):
        return str(value).upper()
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)

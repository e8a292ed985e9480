"""The fields that say which upload is meant, and how to read a file."""

from typing import Any

from flask import request

from webapp.core.reading import Choices, FileChoice
from webapp.core.reading.formats.sheets import TALLEST_SHEET, WIDEST_SHEET
from webapp.core.reading.languages import language_code
from webapp.storage.items import Item, Kind
from webapp.web.form import Form
from webapp.web.visitor import open_item


def addressed_item() -> Item:
    kind: Kind = "dictionary" if "dictionary" in request.args else "text"
    return open_item(kind, request.args.get(kind, ""))


def changed_choice(form: Form) -> dict[str, Any]:
    """The parts of a FileChoice that the form speaks of. A field sent empty asks for a guess."""
    changes: dict[str, Any] = {}
    if form.was_sent("encoding"):
        changes["encoding"] = form["encoding"] or None
    if form.was_sent("sheet"):
        # What was chosen for one sheet's columns says nothing of another's.
        sheets = [sheet for sheet in form.all("sheet") if sheet]
        changes |= {"sheets": sheets, "columns": [], "heading_row": None, "meanings": None}
    if form.was_sent("column"):
        changes["columns"] = [column for column in form.all("column") if column]
    for name, label, most in (
        ("heading_row", "The heading row", TALLEST_SHEET),
        ("meanings", "The column of meanings", WIDEST_SHEET),
    ):
        if form.was_sent(name):
            changes[name] = form.number(name, label, 0, most) if form[name] else None
    return changes


def chosen_reading(form: Form) -> Choices:
    language = language_code(form["language"]) if form["language"] else ""
    return Choices(FileChoice(**changed_choice(form)), language=language)

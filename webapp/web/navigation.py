"""The links that lead from page to page: the main menu, and a family's tabs."""

from collections.abc import Mapping
from typing import NamedTuple

from flask import request

from webapp.web.form import link

# Each entry's label, its first page, and how the names of its blueprints begin.
MENU = [
    ("Ladders", "ladders.solve", "ladder"),
    ("Writer", "writer.passages", "writer"),
    ("Code", "code_lab.workbench", "code"),
    ("Class", "class_board.board", "class"),
    ("Library", "library.shelves", "library"),
]


class Tab(NamedTuple):
    label: str
    address: str
    is_current: bool


def main_menu() -> list[Tab]:
    here = request.blueprint or ""
    return [Tab(label, link(endpoint), here.startswith(family)) for label, endpoint, family in MENU]


def tab(label: str, endpoint: str, kept: Mapping[str, object]) -> Tab:
    """A tab whose page takes over the `kept` fields from this one."""
    return Tab(label, link(endpoint, **kept), endpoint == request.endpoint)

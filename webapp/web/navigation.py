"""The links that lead from page to page: the main menu, and a family's tabs.

One rule says what travels. A tab takes along the family's subject, as far as it was chosen: the
pair, dictionary and rules, or the texts and N. Every other field stays with its own page, and
`travel.js` brings it back on the next visit. A page that cannot use a part of the subject leaves it
behind, and says so.
"""

from collections.abc import Mapping
from typing import NamedTuple

from flask import request

from webapp.web.form import Form, link

# Each entry's label, its first page, and how the names of its blueprints begin.
MENU = [
    ("Ladders", "ladders.solve", ("ladder",)),
    ("Writer", "writer.passages", ("writer",)),
    ("Code", "code_lab.workbench", ("code",)),
    ("Lessons", "class_lessons.shelf", ("class_lessons", "class_editing", "class_preview")),
    ("Class", "class_board.board", ("class",)),
    ("Library", "library.shelves", ("library",)),
]
SUBJECTS = {
    "ladder": ["from", "to", "dictionary", "avoid", "add_remove", "any_ends", "everyday"],
    "writer": ["text", "weight", "n", "characters"],
    "code": ["dictionary", "text"],
}
# A page's own fields that are looked up in the subject, so that a new subject may not suit them.
LOOKED_UP = ["word", "length", "containing", "search"]
SAME_PAGE = {"morphs": "ladder/explore", "ladder/graph": "ladder/explore"}


class Tab(NamedTuple):
    label: str
    address: str
    is_current: bool


def main_menu() -> list[Tab]:
    here = request.blueprint or ""
    current = next((label for label, _, family in MENU if here.startswith(family)), "")
    return [Tab(label, link(endpoint), label == current) for label, endpoint, _ in MENU]


def tab(label: str, endpoint: str, subject: Mapping[str, object]) -> Tab:
    return Tab(label, link(endpoint, **subject), endpoint == request.endpoint)


def subject_fields() -> list[str]:
    here = request.blueprint or ""
    return next((names for family, names in SUBJECTS.items() if here.startswith(family)), [])


def subject_of(form: Form) -> dict[str, list[str]]:
    """The part of the family's subject that was chosen. A page's own example stays behind."""
    return form.only(*(name for name in subject_fields() if name in form.sent))


def has_travelled(form: Form, field: str | None) -> bool:
    """Whether this field came along, or was brought back, on the way from another tab."""
    if request.method != "GET" or field not in form.sent & {*subject_fields(), *LOOKED_UP}:
        return False
    came_from = (request.referrer or "").partition("?")[0].removeprefix(request.url_root)
    there, here = (SAME_PAGE.get(path, path) for path in (came_from, request.path[1:]))
    return there != here and there.startswith(here.split("/")[0])

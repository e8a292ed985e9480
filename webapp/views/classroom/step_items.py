"""The library items that a lesson's step uses, and what to say when an upload has gone."""

from typing import cast

from webapp.core.classroom.lessons.editing import items_of
from webapp.core.classroom.lessons.lesson import Step, about_step
from webapp.core.errors import InputError, Missing
from webapp.services import services
from webapp.storage.items import Item, Kind

_WHAT = {"text": "text", "dictionary": "word list", "sheet": "worksheet"}
_BEFORE_GIVING = (
    "has been deleted, or is on another Wordwalk. Upload it and swap it in, or change the step."
)


def find_items(step: Step, fate: str = _BEFORE_GIVING) -> list[Item]:
    """The step's items, or an `InputError` that ends with `fate` if one has gone."""
    items = []
    for kind, item_id in items_of(step):
        try:
            items.append(services().library.find(cast(Kind, kind), item_id))
        except Missing:
            raise InputError(f"Its {_WHAT[kind]} {fate}", kind) from None
    return items


def missing_item(number: int, step: Step, fate: str = _BEFORE_GIVING) -> str:
    """A message that names the step if one of its items has gone, or else ""."""
    try:
        with about_step(number, step.title):
            find_items(step, fate)
    except InputError as error:
        return str(error)
    return ""

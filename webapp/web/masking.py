"""Mask slurs and obscenities in every page, as the last step of rendering it.

Every page is masked, by default with the English mask, which only a teacher can lift. A page that
notes which items it shows gets the masks of their languages, and their owner can lift those too.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import cast
from urllib.parse import urlencode

from flask import g, render_template, request

from webapp.core.classroom.records import Round
from webapp.core.errors import Missing
from webapp.core.masking import Mask
from webapp.core.words import Word
from webapp.library import bundled
from webapp.services import services
from webapp.storage.items import Item, Kind
from webapp.web.roles import is_teacher
from webapp.web.visitor import owner

UNMASKED_COOKIE = "wordwalk_unmasked"
SWITCH_GOES_HERE = "<!--mask switch-->"
# What a page is taken to show if it does not say.
OTHER_WORDS = Item("other", "text", "", language=bundled.DEFAULT_LANGUAGE)


def shown(item: Item) -> Item:
    """Note that the page shows this item's words, and return the item."""
    g.setdefault("shown", {}).setdefault(item.id, item)
    return item


def spare(words: Iterable[Word]) -> None:
    """Leave these words unmasked, on a page that has other words too."""
    g.spared_words = frozenset(words)


def note_context(context: Mapping[str, object]) -> None:
    """Note the items among a template's values, and the item that a class's round is played on."""
    for value in context.values():
        if isinstance(value, Item):
            shown(value)
        elif isinstance(value, Round):
            _note_round(value)


def masked_page(page: str) -> str:
    """The page as this visitor is to see it, with the switch if there is anything to switch."""
    if _is_exact():
        return page
    masked = _mask().over_html(page)
    if masked == page and "has_masked_text" not in g:
        return page
    is_lifted = _is_lifted()
    # After a post, no address leads back to the same page.
    has_switch = request.method == "GET" and _may_lift()
    switch = _switch(is_lifted) if has_switch else ""
    return (page if is_lifted else masked).replace(SWITCH_GOES_HERE, switch, 1)


def masked_text(text: str) -> str:
    """A word as this visitor is to see it, for a template that is about to take it apart."""
    if _is_exact() or (masked := _mask().over_text(text)) == text:
        return text
    g.has_masked_text = True
    return text if _is_lifted() else masked


def _note_round(played: Round) -> None:
    g.is_teachers_question = played.task.is_shown_as_typed
    for kind, item_id in played.task.item.items():
        with suppress(Missing):
            shown(services().library.find(cast(Kind, kind), item_id))


def _items() -> list[Item]:
    """The items whose words may need a mask."""
    items = g.get("shown", {OTHER_WORDS.id: OTHER_WORDS}).values()
    return [item for item in items if not (item.is_bundled and item.kind == "dictionary")]


def _is_exact() -> bool:
    """Whether the page has only a screened dictionary, a teacher's question or a library's key.

    A key is random letters, which could spell anything.
    """
    return not _items() or g.get("is_teachers_question") or request.blueprint == "library_key"


def _mask() -> Mask:
    mask = bundled.mask(frozenset(item.language for item in _items()))
    if spared_words := g.get("spared_words", frozenset()) & mask.words:
        mask = replace(mask, words=mask.words - spared_words)
    own_addresses = filter(None, (request.host_url, services().settings.public_url))
    return replace(mask, spared=(*mask.spared, *own_addresses))


def _may_lift() -> bool:
    return all(item.owner and item.owner == owner() for item in _items()) or is_teacher()


def _is_lifted() -> bool:
    """Whether this browser has asked to see these items unmasked, and has the right to."""
    asked_for = request.cookies.get(UNMASKED_COOKIE, "").split(".")
    return all(item.id in asked_for for item in _items()) and _may_lift()


def _switch(is_lifted: bool) -> str:
    # With its revision, a live page's address would answer only that nothing has changed.
    query = urlencode([pair for pair in request.args.items(multi=True) if pair[0] != "revision"])
    return render_template(
        "shared/mask_switch.html",
        is_lifted=is_lifted,
        here=f"{request.script_root}{request.path}?{query}".removesuffix("?"),
        items=_items(),
    )

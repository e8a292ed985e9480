"""The pages that a step can show. They are Wordwalk's own, and none of them changes anything."""

from collections.abc import Mapping
from urllib.parse import parse_qs, urlencode, urlsplit

from webapp.core.errors import InputError

Fields = dict[str, list[str]]

LONGEST_ADDRESS = 8_000
_ENGLISH, _ALICE = {"dictionary": "english"}, {"text": "alice"}
# Each page's title, and the library item that it uses if its address names none.
PAGES: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "/ladder": ("Word ladders", _ENGLISH),
    "/ladder/pairs": ("Many pairs", _ENGLISH),
    "/ladder/explore": ("Explore", _ENGLISH),
    "/morphs": ("1-morphs", _ENGLISH),
    "/meaning": ("A meaning", _ENGLISH),
    "/ladder/search": ("Watch the search", _ENGLISH),
    "/ladder/compare": ("Compare five searches", _ENGLISH),
    "/ladder/play": ("The ladder game", _ENGLISH),
    "/ladder/graph": ("The graph", _ENGLISH),
    "/ladder/worksheet": ("A worksheet", {}),
    "/sheet": ("A shared sheet", {}),
    "/writer": ("Random writer", _ALICE),
    "/writer/steps": ("Be the model", _ALICE),
    "/writer/map": ("The map", {"text": "tiny"}),
    "/writer/compare": ("Memory (N)", _ALICE),
    "/writer/surprise": ("Surprise", _ALICE),
    "/writer/phrases": ("Typical phrases", _ALICE),
    "/writer/voices": ("Two voices", _ALICE),
    "/writer/booklet": ("On paper", {"text": "tiny"}),
    "/writer/author": ("Guess the author", {}),
    "/writer/chat": ("Chat", {}),
    "/how-it-works": ("How it works", {}),
    "/code": ("The lab", {}),
    "/check": ("Check a program", {}),
}


def read_address(typed: str, prefix: str = "") -> tuple[str, Fields]:
    """The page and the fields in a pasted link, without its host or a site's `prefix`."""
    if len(typed) > LONGEST_ADDRESS:
        raise InputError(f"That address is over {LONGEST_ADDRESS:,} characters long.", "address")
    try:
        parts = urlsplit(typed.strip())
    except ValueError:
        parts = urlsplit("")
    path, fields = parts.path.removeprefix(prefix), parse_qs(parts.query, keep_blank_values=True)
    if path not in PAGES:
        raise InputError(
            "A step can only show one of Wordwalk's own pages. Open the page that you want, and "
            "press Add to a lesson.",
            "address",
        )
    if path == "/ladder/search" and fields.keys().isdisjoint(["from", "to"]):
        fields.setdefault("dictionary", ["dozen"])
    return path, {name: [item] for name, item in PAGES[path][1].items()} | fields


def address_of(path: str, fields: Fields) -> str:
    return f"{path}?{urlencode(fields, doseq=True)}".removesuffix("?")

"""The texts and dictionaries that come with Wordwalk."""

import tomllib
from collections.abc import Mapping
from functools import cache

from webapp.core import WordGraph
from webapp.core.words import Word
from webapp.library.items import Item
from webapp.resources import ROOT

DATA = ROOT / "data"
DEFAULT_TEXT = "alice"
DEFAULT_DICTIONARY = "english"


@cache
def items() -> Mapping[str, Item]:
    texts = tomllib.loads(_read("texts/texts.toml"))["text"]
    listed = [
        *(Item(text["id"], "text", text["title"], text["author"]) for text in texts),
        Item("english", "dictionary", "English", "SCOWL, by Kevin Atkinson"),
        Item("dozen", "dictionary", "A dozen words", "Small enough to search by hand"),
    ]
    return {item.id: item for item in listed}


def read_text(text_id: str) -> str:
    return _read(f"texts/{text_id}.txt")


def read_words(dictionary_id: str) -> list[Word]:
    if dictionary_id == "dozen":
        return _read("dictionary/dozen.txt").split()
    return list(commonness())


def build_dictionary(dictionary_id: str) -> WordGraph:
    return WordGraph(read_words(dictionary_id), commonness())


@cache
def commonness() -> Mapping[Word, int]:
    cells = _read("dictionary/words.tsv").split()
    return dict(zip(cells[::2], map(int, cells[1::2]), strict=True))


def screen() -> frozenset[Word]:
    return frozenset(_read("dictionary/screen.txt").split())


def _read(name: str) -> str:
    return (DATA / name).read_text(encoding="utf-8")

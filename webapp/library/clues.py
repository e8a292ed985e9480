"""The clues that a sheet may print, and the words that it may use as fillers."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from webapp.core.ladders.graph import Graph
from webapp.core.ladders.worksheets.clues import Clues, inflected_clues
from webapp.core.ladders.worksheets.fillers import fillers_within
from webapp.core.words import Word
from webapp.library import bundled, meanings
from webapp.library.shelves import Library
from webapp.storage.items import Item


def for_sheets(library: Library, item: Item) -> Clues:
    """The sources of clues for a dictionary's words. Only English has clues for inflections."""
    clues = meanings.clues_for(library, item)
    is_english = item.language == "en"
    return replace(clues, inflected=_inflected_clues()) if is_english else clues


def fillers(library: Library, item: Item) -> Graph:
    """The cached graph of the words that may fill a dictionary's ladders."""

    def build() -> Graph:
        hard = _hard_words() if item.language == "en" else set()
        return fillers_within(library.graph(item), for_sheets(library, item), hard)

    return library.remember(item, "fillers", build, lambda graph: graph.nbytes)


def _hard_words() -> set[Word]:
    """The English words that are too hard to be fillers, with their forms."""
    hard = {word for (word,) in _rows("hard.txt")}
    return hard | {form for form, base, _ in _rows("inflections.tsv") if base in hard}


@cache
def _inflected_clues() -> Mapping[Word, str]:
    return inflected_clues(bundled.clues("en"), _rows("inflections.tsv"))


def _rows(name: str) -> list[list[str]]:
    lines = (bundled.DATA / "clues" / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]

"""What words mean: a list's own meanings, the bundled clues, and WordNet's senses."""

import mmap
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache
from itertools import takewhile

from webapp.core.ladders.worksheets.clues import Clues, Sense
from webapp.core.words import Word
from webapp.library import bundled
from webapp.library.shelves import Library
from webapp.storage.items import Item

MOST_SENSES = 5
SENSES_OF_A_BASE = 2


def clues_for(library: Library, item: Item) -> Clues:
    """The sources of clues for a dictionary's words. Only English has senses."""
    clues = Clues(library.meanings(item), bundled.clues(item.language))
    return replace(clues, senses=senses) if item.language == "en" else clues


def senses(word: Word) -> list[Sense]:
    """An English word's commonest senses. For "ran" they are those of "run"."""
    if written := written_senses().get(word):
        return written
    found = []
    for part, definition in _wordnet_rows(word) if word.isalpha() else ():
        if definition.startswith("="):
            base = definition[1:]
            of_base = [
                text for kind, text in _wordnet_rows(base) if kind == part and text[0] != "="
            ]
            found += [Sense(base, part, text) for text in of_base[:SENSES_OF_A_BASE]]
        else:
            found.append(Sense(word, part, definition))
    return found[:MOST_SENSES]


@cache
def written_senses() -> Mapping[Word, list[Sense]]:
    """Model-written senses of words for people, where WordNet's are dated or were left out."""
    entries = bundled.read_toml("meanings/people.toml")
    return {
        word: [Sense(base, *line.split(": ", 1)) for line in entry["senses"]]
        for base, entry in entries.items()
        for word in (base, *entry.get("forms", ()))
    }


def _wordnet_rows(word: Word) -> Iterator[list[str]]:
    """The part of speech and definition of each of a word's senses, by binary search."""
    table, wanted = _wordnet(), word.encode(errors="replace") + b"\t"

    def line_at(offset: int) -> bytes:
        return table[table.rfind(b"\n", 0, offset) + 1 : table.find(b"\n", offset)]

    offset = bisect_left(range(len(table)), wanted, key=line_at)
    lines = table[offset : offset + 4096].split(b"\n")
    for line in takewhile(lambda line: line.startswith(wanted), lines):
        yield line.decode().split("\t")[1:]


@cache
def _wordnet() -> mmap.mmap:
    with (bundled.DATA / "meanings/wordnet.tsv").open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

"""SCOWL's words, and the screen that takes slurs and obscenities out of them."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from sources import Sources

DECISIONS = Path(__file__).parent / "decisions"
SPELLINGS = ("english", "american", "british")
SIZES = (10, 20, 35, 40, 50, 55, 60, 70)
ENDINGS = ("s", "es", "ed", "ing", "ings", "er", "ers", "est", "y", "ies", "ier", "iest", "ily")
DERIVATIONS = ("ery", "iness", "ish", "ly", "ness")


def word_sizes(sources: Sources) -> dict[str, int]:
    """Each lower-case word, unscreened, with the smallest SCOWL size that has it."""
    sizes: dict[str, int] = {}
    for size, spelling in product(SIZES, SPELLINGS):
        for word in _lines(sources.scowl / f"dict/scowl/{spelling}-words.{size}"):
            if word.isalpha() and word.islower():
                sizes.setdefault(word, size)
    not_words = decided("not_words.txt")
    return {word: size for word, size in sizes.items() if word not in not_words}


def screen(sources: Sources) -> set[str]:
    """Every word to take out of an English word list."""
    known = {word.lower() for file in sources.scowl.glob("dict/scowl/*") for word in _lines(file)}
    keep = decided("keep.txt")
    blocked = decided("block.txt")
    inflected = (_forms(blocked) & known) | _plurals(blocked)
    # Most candidates that SCOWL knows are ordinary words, so only block.txt can screen those.
    slang = _candidates(sources) - known - keep
    return (blocked | inflected | slang | (_plurals(slang) - known)) - keep


def _candidates(sources: Sources) -> set[str]:
    script = (sources.cuss / "index.js").read_text(encoding="utf-8")
    cuss = re.findall(r"^  ([a-z]+): \d", script, flags=re.MULTILINE)
    profanity = _lines(sources.better_profanity / "better_profanity/profanity_wordlist.txt")
    return {word.lower() for word in cuss + profanity if word.isalpha()}


def _forms(words: Iterable[str]) -> set[str]:
    """All that regular spelling could make of the words, most of it not English."""
    return {
        stem + ending
        for word in words
        for stem in (word, word + word[-1], word.removesuffix("e"), re.sub("y$", "i", word))
        for ending in ENDINGS + DERIVATIONS
    }


def _plurals(words: Iterable[str]) -> set[str]:
    return {_plural(word) for word in words if not re.search("([^s]s|ed|ing|ish|iest)$", word)}


def _plural(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")


def decided(name: str) -> set[str]:
    return {word for line in _lines(DECISIONS / name) for word in line.partition("#")[0].split()}


def _lines(file: Path) -> list[str]:
    return unicodedata.normalize("NFC", file.read_text(encoding="utf-8")).splitlines()

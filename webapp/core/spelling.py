"""Guess what a misspelt word was meant to be."""

from collections.abc import Callable, Iterable, Sequence

from rapidfuzz import process
from rapidfuzz.distance import OSA

MOST_SLIPS = 2
MOST_SUGGESTIONS = 6


def closest(
    word: str, shelves: Iterable[Sequence[str]], preference: Callable[[str], tuple[int, ...]]
) -> list[str]:
    """The few known words that are fewest slips of the finger away; `preference` breaks ties."""
    matches = [
        (slips, preference(known), known)
        for shelf in shelves
        for known, slips, _ in process.extract(
            word, shelf, scorer=OSA.distance, score_cutoff=MOST_SLIPS, limit=200
        )
    ]
    return [known for *_, known in sorted(matches)[:MOST_SUGGESTIONS]]

"""Something to show at once in any dictionary, before anyone has typed a word."""

from itertools import islice

from webapp.core.errors import InputError
from webapp.core.ladders.graph import WordGraph
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.rules import CLASSIC
from webapp.core.ladders.search import ripples
from webapp.core.words import Word

MOST_WORDS = 500
EFFORT = 100_000


def example_pair(graph: WordGraph, wished: tuple[Word, Word]) -> tuple[Word, Word]:
    """The wished pair if a ladder joins it, or else two words a few steps apart."""
    if all(word in graph for word in wished) and graph.shortest_ladders(*wished):
        return wished
    # Single letters are all neighbours, and make a dull example.
    length = max(
        graph.link_counts, key=lambda n: (graph.link_counts[n] * (n > 2), graph.link_counts[n])
    )
    affordable = max(1, min(MOST_WORDS, EFFORT // graph.effort_per_word(length)))
    linked = list(islice(filter(graph.neighbors, graph.by_length[length]), affordable))
    if not linked:
        raise InputError(
            "No two words of this dictionary are one letter apart, so it has no ladders. "
            "Try a longer word list.",
            "dictionary",
        )
    start = min(linked, key=lambda word: (graph.commonness(word), -len(graph.neighbors(word))))
    for layer in islice(ripples(start, Moves(graph, (start, start), CLASSIC)), 4):
        if len(layer) > affordable:
            break
    return start, min(layer, key=lambda word: (graph.commonness(word), word))

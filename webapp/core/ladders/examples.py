"""Something to show at once in any dictionary, before anyone has typed a word."""

from itertools import islice

from webapp.core.errors import InputError
from webapp.core.ladders.graph import WordGraph
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.rules import CLASSIC
from webapp.core.ladders.search import ripples
from webapp.core.words import Word

WORDS_CONSIDERED = 500


def example_pair(graph: WordGraph, wished: tuple[Word, Word]) -> tuple[Word, Word]:
    """The wished pair if a ladder joins it, or else two words a few steps apart."""
    if all(word in graph for word in wished) and graph.shortest_ladders(*wished):
        return wished
    length = max(graph.link_counts, key=graph.link_counts.__getitem__)
    linked = list(islice(filter(graph.neighbors, graph.by_length[length]), WORDS_CONSIDERED))
    if not linked:
        raise InputError(
            "No two words of this dictionary are one letter apart, so it has no ladders. "
            "Try a longer word list.",
            "dictionary",
        )
    start = min(linked, key=graph.commonness)
    for layer in islice(ripples(start, Moves(graph, (start, start), CLASSIC)), 4):
        if len(layer) > WORDS_CONSIDERED:
            break
    return start, min(layer, key=lambda word: (graph.commonness(word), word))

"""The shape of a dictionary's graph, one word length at a time."""

import heapq
from dataclasses import dataclass

from webapp.core.ladders.graph import WordGraph
from webapp.core.ladders.moves import Effort, Moves
from webapp.core.ladders.rules import CLASSIC
from webapp.core.ladders.search import ripples
from webapp.core.words import Word

EXAMPLES = 4


@dataclass(frozen=True)
class Survey:
    """An island is a set of words that ladders join. A lone word is an island of one."""

    length: int
    words: int
    links: int
    islands: int
    largest_island: int
    lone_words: int
    lone_example: Word
    best_connected: list[tuple[Word, int]]


def survey(graph: WordGraph, effort: Effort) -> list[Survey]:
    # The whole cost is known at once, so too large a job is refused before any of it is done.
    for length, words in graph.by_length.items():
        effort.spend(len(words) * graph.effort_per_word(length))
    return [_survey_length(graph, length) for length in graph.by_length]


def _survey_length(graph: WordGraph, length: int) -> Survey:
    words = graph.by_length[length]
    counts = list(map(len, graph.all_neighbors(length)))
    lone = [word for word, count in zip(words, counts, strict=True) if not count]
    degrees = {word: count for word, count in zip(words, counts, strict=True) if count}
    moves = Moves(graph, (words[0], words[0]), CLASSIC)
    unvisited = set(degrees)
    island_sizes = [1] * len(lone)
    while unvisited:
        island = set[Word]().union(*ripples(unvisited.pop(), moves))
        unvisited -= island
        island_sizes.append(len(island))
    return Survey(
        length,
        len(words),
        graph.link_counts[length],
        len(island_sizes),
        max(island_sizes),
        len(lone),
        min(lone, key=graph.commonness, default=""),
        heapq.nlargest(EXAMPLES, degrees.items(), key=lambda pair: pair[1]),
    )

"""The shape of a dictionary's graph, one word length at a time."""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from webapp.core.errors import InputError, counted
from webapp.core.ladders.graph import Graph
from webapp.core.words import Word

BEST_CONNECTED = 10

Links = Mapping[Word, Sequence[Word]]


@dataclass(frozen=True)
class Survey:
    """The words of one length, sorted into islands.

    An island is a connected component: a set of words that ladders join. `joined` has those of two
    words or more, the largest first. A `lonely` word has no neighbour, and is an island of one.
    """

    length: int
    words: int
    links: int
    joined: list[list[Word]]
    lonely: list[Word]
    best_connected: list[tuple[Word, int]]

    @property
    def islands(self) -> int:
        return len(self.joined) + len(self.lonely)

    @property
    def largest_island(self) -> int:
        return len(self.joined[0]) if self.joined else 1


def survey(graph: Graph, length: int) -> Survey:
    """The islands, the lonely words and the best connected among the words of this length."""
    links = links_of(graph, length)
    words = graph.by_length[length]
    degrees = {word: len(near) for word, near in links.items() if word not in graph.language.crude}
    return Survey(
        length,
        len(words),
        graph.link_counts[length],
        sorted(islands_of(links), key=len, reverse=True),
        [word for word in words if word not in links],
        heapq.nlargest(BEST_CONNECTED, degrees.items(), key=lambda pair: pair[1]),
    )


def check_length(graph: Graph, length: int) -> int:
    """The length, or an `InputError` that offers the nearest ones that the dictionary has."""
    if length not in graph.by_length:
        nearest = sorted(graph.by_length, key=lambda other: abs(other - length))[:3]
        raise InputError(
            f"This dictionary has no word of {counted(length, 'letter')}.",
            "length",
            [str(other) for other in sorted(nearest)],
        )
    return length


def links_of(graph: Graph, length: int) -> Links:
    """The neighbours of each word of this length that has any, in alphabetical order."""
    neighbors = zip(graph.by_length[length], graph.all_neighbors(length), strict=True)
    return {word: near for word, near in neighbors if near}


def islands_of(links: Links) -> Iterator[list[Word]]:
    """Each connected component in alphabetical order, found by breadth-first search."""
    unvisited = set(links)
    for first in filter(unvisited.__contains__, links):
        unvisited.remove(first)
        island = [first]
        for word in island:  # the list grows as it is read, which makes it the search's queue
            reached = unvisited.intersection(links[word])
            unvisited -= reached
            island += reached
        yield sorted(island)

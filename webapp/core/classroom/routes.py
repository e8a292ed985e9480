"""Lay out a race's reveal: the shortest ladders from left to right, and detours below them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from webapp.core.ladders.ladders import Ladder
from webapp.core.words import Word, display_width

HIDDEN_WORD = "•••"
MOST_ROWS, MOST_SHORTEST_ROWS = 7, 5
LEAST_WIDTH, ROW_HEIGHT, LETTER_WIDTH, PADDING, GAP = 1000, 62, 16, 22, 34
WIDEST = 1224  # a projector 1,280 pixels wide would shrink a wider picture's words below 24
THINNEST, THICKEST = 4, 20

Route = tuple[Word, ...]
Point = tuple[int, int]


@dataclass(frozen=True)
class Node:
    word: Word
    centre: Point
    students: int
    is_detour: bool


@dataclass(frozen=True)
class Edge:
    """A link, and how many `students` took it. Its `thickness` is 0 if none did."""

    first: Node
    second: Node
    students: int
    thickness: float


@dataclass(frozen=True)
class RouteMap:
    """The picture of a race. `left_out` counts the students whose routes are not drawn whole.

    `ladder` is the shortest ladder that most took, to show instead if the picture is too wide.
    """

    width: int
    height: int
    box_width: int
    nodes: list[Node]
    edges: list[Edge]
    has_every_shortest: bool
    left_out: int
    ladder: list[Node]

    @property
    def is_too_wide(self) -> bool:
        return self.width > WIDEST


def draw_routes(ladders: Sequence[Ladder], count: int, climbs: Sequence[list[Word]]) -> RouteMap:
    """Where to draw some of the `count` shortest ladders, and as many detours as fit below them."""
    start, end, par = ladders[0][0], ladders[0][-1], len(ladders[0]) - 1
    taken = Counter(_without_loops([start, *moves]) for moves in climbs)
    popular = [route for route, _ in taken.most_common() if HIDDEN_WORD not in route]
    popular.sort(key=lambda route: route[-1] != end)
    at_par = [route for route in popular if route[-1] == end and len(route) == par + 1]
    shortest = _as_many_as_fit([*at_par, *map(tuple, ladders)])
    layers = _layers(shortest)

    longest_word = max(display_width(word) for route in shortest + popular for word in route)
    box_width = PADDING + LETTER_WIDTH * longest_word
    column = box_width + GAP
    width = max(LEAST_WIDTH, len(layers) * column)

    def point(progress: float, row: float) -> Point:
        return round(column / 2 + progress * (width - column)), round((row + 0.6) * ROW_HEIGHT)

    rows = max(map(len, layers))
    centres = {
        word: point(depth / par, place + (rows - len(layer)) / 2)
        for depth, layer in enumerate(layers)
        for place, word in enumerate(layer)
    }
    on_shortest = set(centres)
    for route in popular:
        spans = len(route) - 1 if route[-1] == end else max(len(route), par)
        fits = rows < MOST_ROWS and spans * (box_width + GAP // 3) <= width - column
        if fits and not centres.keys() >= set(route):
            centres = {word: point(at / spans, rows) for at, word in enumerate(route)} | centres
            rows += 1

    visits = Counter(word for route in taken.elements() for word in route)
    nodes = {
        word: Node(word, centre, visits[word], word not in on_shortest)
        for word, centre in centres.items()
    }
    links = Counter({link: 0 for ladder in shortest for link in pairwise(ladder)})
    links.update(link for route in taken.elements() for link in pairwise(route))
    busiest = max(links.values())
    edges = [
        Edge(nodes[first], nodes[second], students, _thickness(students, busiest))
        for (first, second), students in reversed(links.most_common())
        if first in nodes and second in nodes
    ]
    left_out = sum(students for route, students in taken.items() if not nodes.keys() >= set(route))
    height = round((rows + 0.1) * ROW_HEIGHT)
    whole = len(shortest) == count
    ladder = [nodes[word] for word in shortest[0]]
    return RouteMap(width, height, box_width, list(nodes.values()), edges, whole, left_out, ladder)


def _thickness(students: int, busiest: int) -> float:
    return (
        THINNEST + (THICKEST - THINNEST) * (students - 1) / max(busiest - 1, 3) if students else 0
    )


def _without_loops(words: Sequence[Word]) -> Route:
    """The route with each stretch cut out that returns to an earlier word."""
    route: list[Word] = []
    for word in words:
        if word in route:
            del route[route.index(word) :]
        route.append(word)
    return tuple(route)


def _as_many_as_fit(ladders: Sequence[Route]) -> list[Route]:
    """The ladders, skipping any that would put over `MOST_SHORTEST_ROWS` words in a column."""
    kept: list[Route] = []
    for ladder in dict.fromkeys(ladders):
        if all(len(set(layer)) <= MOST_SHORTEST_ROWS for layer in zip(ladder, *kept, strict=True)):
            kept.append(ladder)
    return kept


def _layers(ladders: Sequence[Route]) -> list[list[Word]]:
    """The ladders' words by depth, each layer sorted by barycentre so that few lines cross.

    A word's barycentre is the mean row of the words that lead to it.
    """
    layers = [[ladders[0][0]]]
    for depth in range(1, len(ladders[0])):
        parent_rows: dict[Word, list[int]] = {}
        for ladder in sorted(ladders):
            parent_rows.setdefault(ladder[depth], []).append(layers[-1].index(ladder[depth - 1]))
        by_barycentre = sorted((fmean(rows), word) for word, rows in parent_rows.items())
        layers.append([word for _, word in by_barycentre])
    return layers

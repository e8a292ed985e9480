"""Lay out all the shortest ladders as one layered graph, with few crossings."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, pairwise

from webapp.core.ladders.ladders import Ladders
from webapp.core.words import Word, display_width

MOST_IN_A_LAYER = 16
MOST_WORDS = 120
SWEEPS = 4
BUSIEST = 4  # the words that a summary names in each layer

BOX_HEIGHT, ROW_HEIGHT, LETTER_WIDTH, PADDING, GAP, MARGIN = 40, 80, 14, 22, 16, 18

Links = Mapping[Word, list[Word]]
Rows = list[list[Word]]


@dataclass(frozen=True)
class Node:
    """A word's box, centred on `x` and `y`. `ladders` pass through it, using the `route` words."""

    word: Word
    x: int
    y: int
    ladders: int
    route: list[Word]


@dataclass(frozen=True)
class LadderLayout:
    width: int
    height: int
    box_width: int
    box_height: int
    nodes: list[Node]
    edges: list[tuple[Node, Node]]


@dataclass(frozen=True)
class LayerSummary:
    size: int
    busiest: list[Word]


def lay_out_ladders(found: Ladders) -> LadderLayout | None:
    """Where to draw each word and link, from the start down. None if no ladder, or too large."""
    sizes = [len(layer) for layer in found.layers]
    if not sizes or max(sizes) > MOST_IN_A_LAYER or sum(sizes) > MOST_WORDS:
        return None
    down = [word for layer in found.layers for word in layer]
    above, below = _reachable(down, _reverse(found.onward)), _reachable(down[::-1], found.onward)
    box_width = LETTER_WIDTH * max(map(display_width, found.through)) + PADDING
    column = box_width + GAP
    width = max(sizes) * column - GAP + 2 * MARGIN
    nodes = {
        word: Node(
            word,
            x=width // 2 + (2 * place - len(row) + 1) * column // 2,
            y=MARGIN + BOX_HEIGHT // 2 + depth * ROW_HEIGHT,
            ladders=found.through[word],
            route=sorted(above[word] | below[word]),
        )
        for depth, row in enumerate(untangle(found))
        for place, word in enumerate(row)
    }
    edges = [(nodes[word], nodes[to]) for word in nodes for to in found.onward.get(word, [])]
    height = (len(sizes) - 1) * ROW_HEIGHT + BOX_HEIGHT + 2 * MARGIN
    return LadderLayout(width, height, box_width, BOX_HEIGHT, list(nodes.values()), edges)


def summarize(found: Ladders) -> list[LayerSummary]:
    """Each layer's size, and the words that most ladders pass through."""
    return [
        LayerSummary(len(layer), sorted(layer, key=lambda w: (-found.through[w], w))[:BUSIEST])
        for layer in found.layers
    ]


def untangle(found: Ladders) -> Rows:
    """The layers, each ordered so that few links cross, by the barycentre heuristic.

    Sweeps go down and up in turn, and the order with the fewest crossings is kept.
    """
    backward = _reverse(found.onward)
    orders = [[sorted(layer) for layer in found.layers]]
    for _ in range(SWEEPS):
        orders.append(_sweep(orders[-1], backward))
        orders.append(_sweep(orders[-1][::-1], found.onward)[::-1])
        if orders[-1] == orders[-3]:
            break
    different = [rows for at, rows in enumerate(orders) if rows not in orders[:at]]
    return min(different, key=lambda rows: crossings(rows, found.onward))


def crossings(rows: Rows, onward: Links) -> int:
    """How many pairs of links cross when the rows are drawn in this order."""
    total = 0
    for upper, lower in pairwise(rows):
        if len(upper) == 1 or len(lower) == 1:
            continue
        lines = [(top, lower.index(to)) for top, word in enumerate(upper) for to in onward[word]]
        total += sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(lines, 2))
    return total


def _sweep(rows: Rows, to_previous_row: Links) -> Rows:
    """The rows, each sorted in turn by the barycentres of its words' links to the row before."""
    swept = [rows[0]]
    for row in rows[1:]:
        if len(row) > 1:
            row = sorted(row, key=lambda word: _barycentre(to_previous_row[word], swept[-1]))
        swept.append(row)
    return swept


def _barycentre(words: list[Word], row: list[Word]) -> float:
    """The mean position of these words in the row."""
    return sum(map(row.index, words)) / len(words)


def _reverse(links: Links) -> Links:
    reversed_links = defaultdict(list)
    for word, targets in links.items():
        for target in targets:
            reversed_links[target].append(word)
    return reversed_links


def _reachable(words: list[Word], links: Links) -> dict[Word, set[Word]]:
    """For each word, itself and all that it can reach. Links must lead to earlier `words`."""
    reached: dict[Word, set[Word]] = {}
    for word in words:
        reached[word] = {word}.union(*map(reached.__getitem__, links.get(word, ())))
    return reached

"""A picture of the words that searches explored, in columns by their distance from the start."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from math import ceil, sqrt

from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import layers_from
from webapp.core.ladders.searches.algorithms import BFS
from webapp.core.words import Word, display_width

WIDTH, HEIGHT, WIDEST_GAP = 600, 190, 16
MOST_NAMED_IN_A_COLUMN, LETTER_WIDTH = 6, 11
MOST_DRAWN = 5_000

Point = tuple[float, float]


@dataclass(frozen=True)
class Visit:
    """A word that a search expanded. `last` is the word before, if that is its neighbour."""

    word: Word
    last: Word | None


@dataclass(frozen=True)
class Exploration:
    """One place for each word in the picture, and each search's visits in order.

    A `box_width` of 0 means that there is no room for the words, so they are dots `gap` apart.
    """

    centres: dict[Word, Point]
    steps: dict[Word, int]
    columns: list[float]
    box_width: int
    gap: float
    searches: list[list[Visit]]
    width: int = WIDTH
    height: int = HEIGHT


def breadth_first_order(moves: Moves) -> list[Word]:
    """The words that the textbook search expands, in order, before it takes the end word."""
    search = BFS.begin(moves)
    deque(search.run(), maxlen=0)
    return search.expanded


def lay_out_exploration(
    moves: Moves, orders: Sequence[Sequence[Word]], joined: bool = True
) -> Exploration:
    """The picture of the words that each search took first, if the start can reach them.

    Unless `joined`, no visit is linked to the one before, which saves looking up its neighbours.
    """
    orders = [order[:MOST_DRAWN] for order in orders]
    layers = _layers_of([*chain(*orders), *moves.ends], moves)
    band, tallest = WIDTH / len(layers), max(map(len, layers))
    box_width = 12 + LETTER_WIDTH * max(map(display_width, chain(*layers)))
    if tallest <= MOST_NAMED_IN_A_COLUMN and box_width <= 0.85 * band:
        gap, across = HEIGHT / MOST_NAMED_IN_A_COLUMN, 1
    else:
        box_width, gap = 0, min(WIDEST_GAP, sqrt(0.6 * band * HEIGHT / tallest))
        across = ceil(tallest / (HEIGHT // gap))
    columns = [band * (steps + 0.5) for steps in range(len(layers))]
    centres = {}
    for x, layer in zip(columns, layers, strict=True):
        wide = min(across, len(layer))
        for place, word in enumerate(layer):
            row, file = divmod(place, wide)
            down = row - (ceil(len(layer) / wide) - 1) / 2
            centre = x + gap * (file - (wide - 1) / 2), HEIGHT / 2 + gap * down
            centres[word] = round(centre[0], 1), round(centre[1], 1)
    steps = {word: steps for steps, layer in enumerate(layers) for word in layer}
    searches = [
        _visits([word for word in order if word in steps], moves, joined) for order in orders
    ]
    return Exploration(centres, steps, columns, box_width, gap, searches)


def _layers_of(words: Sequence[Word], moves: Moves) -> list[list[Word]]:
    """The words by their distance from the start, and otherwise in the order given."""
    place = {word: at for at, word in enumerate(dict.fromkeys(words))}
    layers, left = [], len(place)
    for layer in layers_from(moves.ends[0], moves):
        layers.append(sorted(layer & place.keys(), key=place.__getitem__))
        if not (left := left - len(layers[-1])):
            break
    while not layers[-1]:
        layers.pop()
    return layers


def _visits(order: Sequence[Word], moves: Moves, joined: bool) -> list[Visit]:
    return [
        Visit(word, last if joined and last in moves.neighbors(word) else None)
        for last, word in pairwise(["", *order])
    ]

"""The picture of a search: every word is a dot, in rings by its distance from the start."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import accumulate, chain
from math import ceil, cos, dist, sin, sqrt, tau

from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import layers_from
from webapp.core.words import Word, letter_count

MOST_NAMED, MOST_DOTS, DOTS_IN_A_SUMMARY = 40, 20_000, 4_000
SIZE = 1000  # of the square that the places are in, which is stretched to fit the screen
FILLED = 0.6  # the share of a ring's width that its dots may stand in
ROOM = 30  # the extra width of a ring on the way to the end word

Point = tuple[int, int]


@dataclass(frozen=True)
class Ripple:
    """The `places` of the dots, ring by ring. Words that no ladder reaches come last, outside."""

    places: dict[Word, Point]
    ring_sizes: list[int]  # in dots
    word_count: int
    links: list[tuple[Word, Word]]  # only if the words are few enough to be named
    has_whole_search: bool

    @property
    def is_named(self) -> bool:
        return self.word_count <= MOST_NAMED

    @property
    def radii(self) -> list[int]:
        """How far out each ring round the start reaches."""
        points = list(self.places.values())
        return [round(dist(points[0], points[at])) for at in accumulate(self.ring_sizes[:-1])]

    @property
    def is_summary(self) -> bool:
        return len(self.places) < self.word_count


def lay_out_ripple(moves: Moves, reached: Set[Word], ladder_words: Set[Word]) -> Ripple:
    """A place for every word. Of too many, it keeps a sample, with those `reached` if they fit."""
    layers = list(layers_from(moves.ends[0], moves))
    layers.append(_allowed_words(moves).difference(*layers))
    word_count, has_whole_search = sum(map(len, layers)), len(reached) <= MOST_DOTS
    if word_count > MOST_DOTS:
        kept = {*moves.ends, *ladder_words, *(reached if has_whole_search else ())}
        stride = ceil(word_count / DOTS_IN_A_SUMMARY)
        layers = [(layer & kept).union(sorted(layer)[::stride]) for layer in layers]
    rings = list(_turns_round(layers, moves))
    sizes = list(map(len, rings))
    goal = next((at for at, layer in enumerate(layers[:-1]) if moves.ends[1] in layer), None)
    roomy = len(rings) if word_count <= MOST_NAMED else goal or sizes.index(max(sizes))
    places = _places(rings, roomy)
    named = places if word_count <= MOST_NAMED else {}
    links = [(word, near) for word in named for near in moves.neighbors(word) if word < near]
    return Ripple(places, list(map(len, layers[:-1])), word_count, links, has_whole_search)


def _allowed_words(moves: Moves) -> set[Word]:
    """The words as long as either end that the rules allow."""
    graph, rules = moves.graph, moves.rules
    words = chain(*(graph.by_length.get(letter_count(end), ()) for end in moves.ends))
    allowed = {word for word in words if not (rules.everyday and graph.is_rare(word))}
    return allowed.union(moves.ends) - rules.avoid


def _turns_round(layers: list[set[Word]], moves: Moves) -> Iterator[dict[Word, float]]:
    """For each ring, how far round it each word stands, from 0 to 1.

    Words stand in the order in which breadth-first search reaches them, each as near to the word
    that leads to it as there is room, so that links seldom cross.
    """
    inner: dict[Word, float] = {}
    fullest = 1
    for ring, layer in enumerate(filter(None, layers)):
        wished: dict[Word, float] = {}
        for word, neighbors in moves.each_with_neighbors(list(inner)):
            for near in neighbors:
                if near in layer:
                    wished.setdefault(near, inner[word])
        strays = sorted(layer - wished.keys())
        wished |= {word: (at + 0.5) / len(strays) for at, word in enumerate(strays)}
        fullest = max(fullest, len(layer))
        room = max(len(layer), fullest // 2, 4 * ring if ring > 1 else 0)
        inner = _spread(wished, 1 / room)
        yield inner


def _spread(wished: dict[Word, float], gap: float) -> dict[Word, float]:
    """Places near those wished for but `gap` apart: the mean of pushing them on and back."""
    words = sorted(wished, key=wished.__getitem__)
    slack = 1 - gap * len(words)
    packed = [gap * (at + 0.5) for at in range(len(words))]
    shifts = [min(slack, max(0, wished[word] - at)) for word, at in zip(words, packed, strict=True)]
    pushed_on, pushed_back = accumulate(shifts, max), list(accumulate(shifts[::-1], min))[::-1]
    return {
        word: at + (on + back) / 2
        for word, at, on, back in zip(words, packed, pushed_on, pushed_back, strict=True)
    }


def _places(rings: list[dict[Word, float]], roomy: int) -> dict[Word, Point]:
    """A fuller ring is wider, and the first `roomy` rings have space for the words of a ladder."""
    places = dict.fromkeys(rings[0], (SIZE // 2, SIZE // 2))
    widths = [sqrt(len(ring)) + ROOM * (at < roomy) for at, ring in enumerate(rings[1:])]
    scale, edge = SIZE / 2 / sum(widths), 0.0
    for ring, width in zip(rings[1:], widths, strict=True):
        edge += width
        rows = ceil(sqrt(len(ring) * FILLED * width / (tau * edge)) - 0.4) or 1
        for at, (word, turn) in enumerate(ring.items()):
            radius = scale * (edge - FILLED * width * (at % rows) / rows)
            across, down = radius * sin(tau * turn), -radius * cos(tau * turn)
            places[word] = round(SIZE / 2 + across), round(SIZE / 2 + down)
    return places

"""The picture of a search: every word is a dot, in rings by its distance from the start."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from itertools import accumulate, chain, islice
from math import ceil, cos, dist, inf, sin, sqrt, tau
from statistics import fmean

from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import layers_from
from webapp.core.words import Word, letter_count

MOST_NAMED, MOST_DOTS, DOTS_IN_A_SUMMARY = 40, 20_000, 4_000
SIZE = 1000  # of the square that the places are in, which is stretched to fit the screen
FILLED = 0.6  # the share of a ring's width that its dots may stand in
ROOM = 30  # the extra width of a ring on the way to the end word
EAST = 0.25  # of a turn from the top: the way to the end word
LADDERS_APART, WIDEST_FAN = 0.11, 0.3  # in turns: between two words of the first ring, and in all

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
    goal = next((at for at, layer in enumerate(layers[:-1]) if moves.ends[1] in layer), 0)
    near_end = islice(layers_from(moves.ends[1], moves), goal if word_count > MOST_NAMED else 0)
    steps_left = {word: steps for steps, layer in enumerate(near_end) for word in layer}
    on_the_way = {
        word
        for at, layer in enumerate(layers)
        for word in layer
        if steps_left.get(word) == goal - at
    }
    rings = list(_turns_round(layers, moves, goal if steps_left else 0, steps_left, on_the_way))
    sizes = list(map(len, rings))
    roomy = len(rings) if word_count <= MOST_NAMED else goal or sizes.index(max(sizes))
    places = _places(rings, roomy, on_the_way)
    named = places if word_count <= MOST_NAMED else {}
    links = [(word, near) for word in named for near in moves.neighbors(word) if word < near]
    return Ripple(places, list(map(len, layers[:-1])), word_count, links, has_whole_search)


def _allowed_words(moves: Moves) -> set[Word]:
    """The words as long as either end that the rules allow."""
    graph, rules = moves.graph, moves.rules
    words = chain(*(graph.by_length.get(letter_count(end), ()) for end in moves.ends))
    allowed = {word for word in words if not (rules.everyday and graph.is_rare(word))}
    return allowed.union(moves.ends) - rules.avoid


def _turns_round(
    layers: list[set[Word]],
    moves: Moves,
    goal: int,
    steps_left: dict[Word, int],
    on_the_way: Set[Word],
) -> Iterator[dict[Word, float]]:
    """For each ring, how far round it each word stands, from 0 to 1.

    Words stand in the order in which breadth-first search reaches them, each as near to the word
    that leads to it as there is room, so that links seldom cross. Those with few `steps_left` are
    then drawn towards the end word, so that a search from there is a ripple too.
    """
    inner: dict[Word, float] = {}
    fullest, fan = 1, [moves.ends[0]]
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
        spread = _spread(wished, 1 / room)
        if goal and ring and (ring <= goal or room == len(layer)):
            fan = _uncrossed([word for word in spread if word in on_the_way], fan, moves)
            spread = _facing_the_end(spread, fan, LADDERS_APART / ring, steps_left)
        inner = {word: spread[word] for word in wished}
        yield spread


def _uncrossed(words: list[Word], before: list[Word], moves: Moves) -> list[Word]:
    """The words in the order of those `before` that lead to them."""
    places = {word: at for at, word in enumerate(before)}

    def mean_place(word: Word) -> float:
        return fmean([places[near] for near in moves.neighbors(word) if near in places] or [0])

    return sorted(words, key=mean_place)


def _facing_the_end(
    turns: dict[Word, float], fan: list[Word], gap: float, steps_left: dict[Word, int]
) -> dict[Word, float]:
    """The ladders' words in a `fan` to the east, and beside them those nearest to the end."""

    def clockwise(word: Word) -> tuple[bool, float, float]:
        turn, steps = (turns[word] - EAST) % 1, steps_left.get(word, inf)
        return turn > 0.5, -steps if turn > 0.5 else steps, turn

    width = min(WIDEST_FAN, gap * len(fan))
    others = sorted(turns.keys() - fan, key=clockwise)
    return _evenly(fan, EAST - width / 2, width) | _evenly(others, EAST + width / 2, 1 - width)


def _evenly(words: list[Word], first: float, width: float) -> dict[Word, float]:
    return {word: (first + width * (at + 0.5) / len(words)) % 1 for at, word in enumerate(words)}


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


def _places(rings: list[dict[Word, float]], roomy: int, on_the_way: Set[Word]) -> dict[Word, Point]:
    """A fuller ring is wider, and the first `roomy` rings have space for the words of a ladder."""
    places = dict.fromkeys(rings[0], (SIZE // 2, SIZE // 2))
    widths = [sqrt(len(ring)) + ROOM * (at < roomy) for at, ring in enumerate(rings[1:])]
    scale, edge = SIZE / 2 / sum(widths), 0.0
    for ring, width in zip(rings[1:], widths, strict=True):
        edge += width
        rows = ceil(sqrt(len(ring) * FILLED * width / (tau * edge)) - 0.4) or 1
        for at, (word, turn) in enumerate(ring.items()):
            row = 0 if word in on_the_way else at % rows
            radius = scale * (edge - FILLED * width * row / rows)
            across, down = radius * sin(tau * turn), -radius * cos(tau * turn)
            places[word] = round(SIZE / 2 + across), round(SIZE / 2 + down)
    return places

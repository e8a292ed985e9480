"""Lay out a tiny text's Markov chain: its prefixes round a ring, in the order of the text.

The ring runs down one column and up another. Other arrows use the aisle between the columns, so
they cross no box.
"""

from dataclasses import dataclass
from itertools import pairwise

from webapp.core.errors import shorten
from webapp.core.ngrams.model import Context, Model
from webapp.core.words import display_width

MOST_PREFIXES = 28
LONGEST_LABEL = 26
LETTER_WIDTH, BOX_HEIGHT, ROW_HEIGHT, AISLE, MARGIN = 13, 34, 62, 260, 64
LABEL_WIDTH, LABEL_HEIGHT = 52, 26

Point = tuple[float, float]


@dataclass(frozen=True)
class State:
    """A prefix's box, centred on `x` and `y`."""

    label: str
    x: float
    y: float
    width: float
    has_choice: bool


@dataclass(frozen=True)
class Arrow:
    """A transition, as a cubic Bézier curve. It has a label only where there is a choice."""

    curve: tuple[Point, Point, Point, Point]
    label: str
    label_at: Point


@dataclass(frozen=True)
class Diagram:
    width: float
    height: float
    box_height: int
    states: list[State]
    arrows: list[Arrow]


def draw_chain(model: Model) -> Diagram | None:
    """The diagram of a model's first text. None if too large, or at N = 1, which has no chain."""
    index, length = model.sources[0].index, model.n - 1
    prefixes = index.prefixes(length)
    if not length or len(prefixes) > MOST_PREFIXES:
        return None
    bounds = zip(prefixes.starts[:-1], prefixes.starts[1:], strict=True)
    first_places = sorted(int(index.suffix_array[low:high].min()) for low, high in bounds)
    contexts = [tuple(index.tokens_at(place, length)) for place in first_places]
    labels = [_label(model, context) for context in contexts]
    box_width = LETTER_WIDTH * max(map(display_width, labels)) + 24
    rows = (len(contexts) + 1) // 2
    width, height = 2 * (box_width + MARGIN) + AISLE, rows * ROW_HEIGHT
    states = {}
    for number, context in enumerate(contexts):
        column, row = (0, number) if number < rows else (1, 2 * rows - 1 - number)
        x = MARGIN + box_width / 2 + column * (box_width + AISLE)
        y = (row + 0.5) * ROW_HEIGHT
        states[context] = State(labels[number], x, y, box_width, model.has_choice(context))
    arrows: list[Arrow] = []
    for context, state in states.items():
        counts = index.continuations(context)
        for token, count in counts.items():
            label = f"{count}/{sum(counts.values())}" if state.has_choice else ""
            arrows.append(_arrow(state, states[(*context[1:], token)], label, width / 2, arrows))
    return Diagram(width, height, BOX_HEIGHT, list(states.values()), arrows)


def _label(model: Model, context: Context) -> str:
    return shorten(model.separator.join(t.replace(" ", "␣") for t in context), LONGEST_LABEL)


def _arrow(source: State, target: State, label: str, middle: float, earlier: list[Arrow]) -> Arrow:
    """The arrow between two states: a loop, a straight step round the ring, or a curve."""
    inward = 1 if source.x < middle else -1
    if source is target:
        x, y = source.x - inward * source.width / 2, source.y
        far = x - inward * 48
        loop = ((x, y - 8), (far, y - 26), (far, y + 26), (x - inward * 2, y + 8))
        return Arrow(loop, label, (x - inward * 42, y))
    if target.x == source.x and target.y == source.y + inward * ROW_HEIGHT:
        tail = source.x, source.y + inward * BOX_HEIGHT / 2
        head = target.x, target.y - inward * (BOX_HEIGHT / 2 + 2)
        return Arrow((tail, tail, tail, head), label, (source.x - 32, (source.y + target.y) / 2))
    # Arrows leave a little below a box's middle and arrive a little above, to keep them apart.
    target_inward = 1 if target.x < middle else -1
    tail = source.x + inward * source.width / 2, source.y + 8
    head = target.x + target_inward * (target.width / 2 + 2), target.y - 8
    reach = min(0.7 * AISLE, 65 + abs(target.y - source.y) / 3)
    first, second = (tail[0] + inward * reach, tail[1]), (head[0] + target_inward * reach, head[1])
    curve = (tail, first, second, head)
    taken = [arrow.label_at for arrow in earlier if arrow.label]
    spots = [_point_on_curve(list(curve), twentieths / 20) for twentieths in range(4, 17)]
    return Arrow(curve, label, max(spots, key=lambda spot: _clearance(spot, taken)))


def _clearance(spot: Point, others: list[Point]) -> float:
    """How far a label is from the nearest other one, where 1 is far enough."""
    gaps = (max(abs(spot[0] - x) / LABEL_WIDTH, abs(spot[1] - y) / LABEL_HEIGHT) for x, y in others)
    return min(1, min(gaps, default=1))


def _point_on_curve(curve: list[Point], share: float) -> Point:
    """The point of a Bézier curve at `share`, from 0 to 1, by de Casteljau's algorithm."""
    while len(curve) > 1:
        curve = [_interpolate(a, b, share) for a, b in pairwise(curve)]
    return curve[0]


def _interpolate(a: Point, b: Point, share: float) -> Point:
    return round(a[0] + (b[0] - a[0]) * share, 1), round(a[1] + (b[1] - a[1]) * share, 1)

"""Lay out a tiny text's whole chain: its prefixes round a ring, in the order of the text."""

import math
from dataclasses import dataclass

from webapp.core.errors import shorten
from webapp.core.ngrams.model import Context, Model
from webapp.core.words import display_width

MOST_PREFIXES = 28
LONGEST_LABEL = 26
LETTER_WIDTH, BOX_HEIGHT, ROW_HEIGHT, MARGIN = 10, 34, 68, 46

Point = tuple[float, float]


@dataclass(frozen=True)
class State:
    label: str
    x: float
    y: float
    width: float
    has_choice: bool


@dataclass(frozen=True)
class Arrow:
    """A cubic curve through four points. It is labelled only where there is a choice."""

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
    """The chain of a model's first text. None at N = 1, which has no chain, or if too large."""
    index, length = model.sources[0].index, model.n - 1
    prefixes = index.prefixes(length)
    if not length or len(prefixes) > MOST_PREFIXES:
        return None
    bounds = zip(prefixes.starts[:-1], prefixes.starts[1:], strict=True)
    first_places = sorted(int(index.places[low:high].min()) for low, high in bounds)
    contexts = [tuple(index.tokens_at(place, length)) for place in first_places]
    labels = [_label(model, context) for context in contexts]
    widths = [LETTER_WIDTH * display_width(label) + 24 for label in labels]

    rows = len(contexts) // 2 + 1
    width, height = 3 * max(widths) + 200 + 2 * MARGIN, (rows - 1) * ROW_HEIGHT + 2 * MARGIN + 34
    states = {}
    for number, context in enumerate(contexts):
        across, down = _round_the_ring(number, len(contexts))
        states[context] = State(
            labels[number],
            round(width / 2 + across * (max(widths) + 100), 1),
            MARGIN + BOX_HEIGHT + down * ROW_HEIGHT,
            widths[number],
            model.has_choice(context),
        )
    arrows = []
    for context, state in states.items():
        counts = index.continuations(context)
        for token, count in counts.items():
            label = f"{count}/{sum(counts.values())}" if state.has_choice else ""
            arrows.append(_arrow(state, states[(*context[1:], token)], label))
    return Diagram(width, height, BOX_HEIGHT, list(states.values()), arrows)


def _label(model: Model, context: Context) -> str:
    return shorten(model.separator.join(t.replace(" ", "␣") for t in context), LONGEST_LABEL)


def _round_the_ring(number: int, total: int) -> tuple[float, int]:
    """Down the right side and up the left, a row each, so that boxes never overlap."""
    return math.sin(2 * math.pi * number / total), min(number, total - number)


def _arrow(source: State, target: State, label: str) -> Arrow:
    if source is target:
        x, y = source.x, source.y - BOX_HEIGHT / 2
        loop = ((x - 12, y), (x - 36, y - 44), (x + 36, y - 44), (x + 12, y - 3))
        return Arrow(loop, label, (x, y - 36))
    # Bending to one side keeps apart two arrows that join the same boxes in opposite directions.
    bend = (
        (source.x + target.x) / 2 + (target.y - source.y) / 9,
        (source.y + target.y) / 2 - (target.x - source.x) / 9,
    )
    tail, head = _edge_towards(source, bend), _edge_towards(target, bend)
    first, second = _between(tail, bend, 2 / 3), _between(head, bend, 2 / 3)
    label_at = _between(_between(tail, bend, 0.4), _between(bend, head, 0.4), 0.4)
    return Arrow((tail, first, second, head), label, label_at)


def _edge_towards(state: State, point: Point) -> Point:
    across = abs(point[0] - state.x) / (state.width / 2 + 3)
    down = abs(point[1] - state.y) / (BOX_HEIGHT / 2 + 3)
    return _between((state.x, state.y), point, 1 / max(across, down, 1))


def _between(a: Point, b: Point, share: float) -> Point:
    return round(a[0] + (b[0] - a[0]) * share, 1), round(a[1] + (b[1] - a[1]) * share, 1)

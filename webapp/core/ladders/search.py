"""Breadth-first search from both ends, keeping every word that lies on a shortest ladder."""

from collections.abc import Iterator

from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladders, Layer
from webapp.core.ladders.moves import Moves, moves_for
from webapp.core.ladders.rules import CLASSIC, Rules
from webapp.core.words import Word


def find_ladders(graph: Graph, first: str, second: str, rules: Rules = CLASSIC) -> Ladders:
    """Check the pair, then find all of its shortest ladders under the rules."""
    moves = moves_for(graph, first, second, rules)
    return ladders_between(*moves.ends, moves)


def ladders_between(start: Word, end: Word, moves: Moves) -> Ladders:
    """All the shortest ladders that these moves allow between two words."""
    forward, backward = search_from_both_ends(start, end, moves)
    meeting = forward[-1] & backward[-1]
    if not meeting:
        return Ladders(start, end, [], moves)
    first_half = _trace_back(meeting, forward, moves)
    second_half = _trace_back(meeting, backward, moves)
    return Ladders(start, end, [*reversed(first_half), meeting, *second_half], moves)


def layers_from(origin: Word, moves: Moves) -> Iterator[Layer]:
    """The breadth-first layers: the word itself, the words one step away, two steps, and so on."""
    previous: Layer = set()
    layer = {origin}
    while layer:
        yield layer
        # A step leads one layer in, one layer out or along a layer, never further back.
        reached = moves.around(layer)
        reached -= layer
        reached -= previous
        previous, layer = layer, reached


def search_from_both_ends(start: Word, end: Word, moves: Moves) -> tuple[list[Layer], list[Layer]]:
    """The layers searched from the start and from the end. A ladder exists if the last two meet.

    The side with the smaller frontier grows, until the frontiers meet or one is empty.
    """
    from_start, from_end = layers_from(start, moves), layers_from(end, moves)
    forward, backward = [next(from_start)], [next(from_end)]
    while forward[-1] and backward[-1] and forward[-1].isdisjoint(backward[-1]):
        if len(forward[-1]) <= len(backward[-1]):
            forward.append(next(from_start, set()))
        else:
            backward.append(next(from_end, set()))
    return forward, backward


def _trace_back(meeting: Layer, layers: list[Layer], moves: Moves) -> list[Layer]:
    """The layers from the meeting back to the origin, cut down to the words that lead to it."""
    kept = [meeting]
    for layer in reversed(layers[:-1]):
        kept.append(moves.around(kept[-1]) & layer)
    return kept[1:]

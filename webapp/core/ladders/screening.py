"""Choose ladders that are fit to propose to a class. The solver itself hides nothing."""

from dataclasses import replace

from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import ladders_between


def screened_at_any_length(found: Ladders) -> Ladders:
    """The shortest ladders that avoid crude words between the ends.

    They may be longer than those `found`, and there may be none.
    """
    graph = found.moves.graph
    while crude := {word for layer in found.layers[1:-1] for word in layer & graph.language.crude}:
        rules = replace(found.rules, avoid=found.rules.avoid | crude)
        found = ladders_between(found.start, found.end, Moves(graph, found.moves.ends, rules))
    return found


def screened_at_same_length(found: Ladders) -> Ladders | None:
    """The ladders of `found` that have no crude word between the ends, or None if all have one.

    Unlike `screened_at_any_length`, this never gives a longer ladder, so a game's par still holds.
    """
    screened = screened_at_any_length(found)
    return screened if screened.steps == found.steps else None

"""What else is worth telling someone who asked for a ladder."""

from dataclasses import replace

from webapp.core.ladders.graph import WordGraph
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.moves import Effort, SearchTooLarge
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.search import find_ladders, ripples
from webapp.core.words import Word


def reach(found: Ladders, end: Word) -> int | None:
    """How many other words this end can reach under the same rules. None if too many to count."""
    try:
        return sum(map(len, ripples(end, found.moves))) - 1
    except SearchTooLarge:
        return None


def all_use_rare_words(found: Ladders) -> bool:
    """Whether even the commonest shortest ladder has a rare word between its ends."""
    return bool(found) and any(map(found.moves.graph.is_rare, found.ladder(0)[1:-1]))


def everyday_alternative(found: Ladders, rules: Rules, effort: Effort) -> Ladders | None:
    """The best everyday ladders, perhaps none, when every shortest one needs a rare word."""
    if not all_use_rare_words(found):
        return None
    return _try(found.moves.graph, found, replace(rules, everyday=True), effort)


def rule_that_would_connect(found: Ladders, rules: Rules, effort: Effort) -> Rules | None:
    """Slightly looser rules under which a pair with no ladder has one."""
    looser = [
        replace(rules, avoid=frozenset()),
        replace(rules, everyday=False),
        replace(rules, add_remove=True),
    ]
    graph = found.moves.graph
    return next((new for new in looser if new != rules and _try(graph, found, new, effort)), None)


def _try(graph: WordGraph, pair: Ladders, rules: Rules, effort: Effort) -> Ladders | None:
    try:
        return find_ladders(graph, pair.start, pair.end, rules, effort)
    except SearchTooLarge:
        return None

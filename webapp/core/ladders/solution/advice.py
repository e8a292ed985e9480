"""What else is worth telling someone who asked for a ladder."""

from dataclasses import replace

from webapp.core.ladders.budget import SearchTooLarge
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.search import find_ladders, layers_from
from webapp.core.words import Word


def count_reachable(found: Ladders, end: Word) -> int | None:
    """How many other words `end` can reach under the same rules, or None if over the budget."""
    try:
        return sum(map(len, layers_from(end, found.moves))) - 1
    except SearchTooLarge:
        return None


def all_use_rare_words(found: Ladders) -> bool:
    """Whether even the commonest shortest ladder has a rare word between its ends."""
    return bool(found) and any(map(found.moves.graph.is_rare, found.ladder(0)[1:-1]))


def everyday_alternative(found: Ladders) -> Ladders | None:
    """The best everyday ladders, perhaps none, when every shortest one needs a rare word."""
    return _solve(found, replace(found.rules, everyday=True)) if all_use_rare_words(found) else None


def rule_that_would_connect(found: Ladders) -> Rules | None:
    """Slightly looser rules under which a pair with no ladder has one."""
    looser = [
        replace(found.rules, avoid=frozenset()),
        replace(found.rules, everyday=False),
        replace(found.rules, add_remove=True),
    ]
    return next((rules for rules in looser if rules != found.rules and _solve(found, rules)), None)


def _solve(pair: Ladders, rules: Rules) -> Ladders | None:
    """The same pair's ladders under other rules, or None if the search is over the budget."""
    try:
        return find_ladders(pair.moves.graph, pair.start, pair.end, rules)
    except SearchTooLarge:
        return None

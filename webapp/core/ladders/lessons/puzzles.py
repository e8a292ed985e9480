"""Set puzzles whose par is the true shortest, and can be reached in everyday words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import islice

from webapp.core.dice import Dice
from webapp.core.errors import InputError, counted
from webapp.core.ladders.budget import SearchTooLarge
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.lessons.examples import example_pair
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.search import find_ladders, layers_from
from webapp.core.words import Word

PAR = {"easy": range(3, 4), "medium": range(4, 6), "hard": range(6, 9)}
MOST_STARTS_TRIED = 600
FAMILIAR_SIZE = 20


def make_puzzles(
    graph: Graph, length: int, difficulty: str, seed: int, count: int
) -> list[Ladders]:
    """Up to `count` puzzles that share no end word, and at least one."""
    if difficulty not in PAR:
        raise InputError("The difficulty must be easy, medium or hard.", "difficulty")
    puzzles: list[Ladders] = []
    with suppress(SearchTooLarge):  # those found so far are still good
        puzzles.extend(islice(_puzzles(graph, length, PAR[difficulty], Dice(seed)), count))
    if not puzzles:
        raise InputError(
            f"No {difficulty} puzzle with {counted(length, 'letter')} turned up in this "
            "dictionary. Try another length or an easier level.",
            "length",
        )
    return puzzles


def puzzle_of_the_day(graph: Graph, day: date, fallback: Sequence[str] = ()) -> Ladders:
    """Four letters and a medium par, or whatever a small dictionary can offer."""
    puzzles = _puzzles(graph, 4, PAR["medium"], Dice(day.toordinal()))
    return next(puzzles, None) or find_ladders(graph, *example_pair(graph, fallback))


def _puzzles(graph: Graph, length: int, pars: range, dice: Dice) -> Iterator[Ladders]:
    decks = graph.remember(("puzzle starts", length), lambda: _decks(graph, length))
    starts = (word for deck in decks for word in dice.deal(deck))
    used = set(graph.language.awkward)
    for start in islice(filter(graph.table.neighbors, starts), MOST_STARTS_TRIED):
        if start in used:
            continue
        ends = sorted(_fair_ends(graph, start, pars) - used)
        if ends:
            end = dice.pick([e for e in ends if graph.commonness(e) <= FAMILIAR_SIZE] or ends)
            found = find_ladders(graph, start, end)
            if graph.language.awkward.isdisjoint(found.ladder(0)):
                used |= {start, end}
                yield found


def _decks(graph: Graph, length: int) -> tuple[list[Word], list[Word]]:
    """The words that everyone knows make the best ends, so they are dealt before the others."""
    words = [word for word in graph.by_length.get(length, []) if not graph.is_rare(word)]
    familiar = [word for word in words if graph.commonness(word) <= FAMILIAR_SIZE]
    return familiar, [word for word in words if graph.commonness(word) > FAMILIAR_SIZE]


def _fair_ends(graph: Graph, start: Word, pars: range) -> set[Word]:
    """The words a par away that no rare word brings any closer."""
    everyday = Moves(graph, (start, start), Rules(everyday=graph.knows_commonness))
    everyday_layers = list(islice(layers_from(start, everyday), pars.stop))
    if len(everyday_layers) <= pars.start:
        return set()
    all_layers = layers_from(start, Moves(graph, (start, start)))
    fair = [a & b for a, b in zip(everyday_layers, all_layers, strict=False)]
    return set[Word]().union(*fair[pars.start :])


def read_day(typed: str) -> date:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise InputError("Write the day as year-month-day, such as 2027-01-31.") from None

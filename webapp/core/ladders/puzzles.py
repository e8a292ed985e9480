"""Set puzzles whose par is the true shortest, and can be reached in everyday words."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import islice

from webapp.core.dice import Dice
from webapp.core.errors import InputError, counted
from webapp.core.ladders.examples import example_pair
from webapp.core.ladders.graph import WordGraph
from webapp.core.ladders.moves import Effort, Moves, SearchTooLarge
from webapp.core.ladders.rules import CLASSIC, Rules
from webapp.core.ladders.search import find_ladders, ripples
from webapp.core.words import Word

Pair = tuple[Word, Word]

PAR = {"easy": range(3, 4), "medium": range(4, 6), "hard": range(6, 9)}
MOST_STARTS_TRIED = 600
FAMILIAR_SIZE = 20

# Proper words, which a move may use, but which a teacher would not want set as a puzzle or printed
# as its answer. Model-labelled. A change here changes the puzzles of shared seeds.
_AWKWARD = """
    anal anus bra bras breast breasts butt butts condom damn damns dope drug drugs drunk fetus gay
    gays hell kill killed killer kills lust lusts murder naked nipple nude nudes orgasm orgy pee
    peed pees penis pimp pimps poop pooped poops puke queer queers semen sex sexed sexes sexual
    sexy slave slaves sperm suck sucked sucks urine uterus vagina virgin
"""
AWKWARD = frozenset(_AWKWARD.split())


def make_puzzles(
    graph: WordGraph, length: int, difficulty: str, seed: int, count: int, effort: Effort
) -> list[Pair]:
    """Up to `count` puzzles that share no end word, and at least one."""
    if difficulty not in PAR:
        raise InputError("The difficulty must be easy, medium or hard.", "difficulty")
    pairs: list[Pair] = []
    with suppress(SearchTooLarge):  # those found so far are still good
        pairs.extend(islice(_puzzles(graph, length, PAR[difficulty], Dice(seed), effort), count))
    if not pairs:
        raise InputError(
            f"No {difficulty} puzzle with {counted(length, 'letter')} turned up in this "
            "dictionary. Try another length or an easier level.",
            "length",
        )
    return pairs


def puzzle_of_the_day(graph: WordGraph, day: date, effort: Effort) -> Pair:
    """Four letters and a medium par, or whatever a small dictionary can offer."""
    puzzles = _puzzles(graph, 4, PAR["medium"], Dice(day.toordinal()), effort)
    return next(puzzles, None) or example_pair(graph, ("cat", "dog"))


def _puzzles(
    graph: WordGraph, length: int, pars: range, dice: Dice, effort: Effort
) -> Iterator[Pair]:
    words = graph.by_length.get(length, [])
    if graph.knows_commonness:
        words = [word for word in words if not graph.is_rare(word)]
    # The words that everyone knows make the best ends, so they are dealt first.
    familiar = [word for word in words if graph.commonness(word) <= FAMILIAR_SIZE]
    others = [word for word in words if graph.commonness(word) > FAMILIAR_SIZE]
    starts = (word for deck in (familiar, others) for word in dice.deal(deck))
    used = set(AWKWARD)
    for start in islice(filter(graph.neighbors, starts), MOST_STARTS_TRIED):
        if start in used:
            continue
        ends = sorted(_fair_ends(graph, start, pars, effort) - used)
        if ends:
            end = dice.pick([e for e in ends if graph.commonness(e) <= FAMILIAR_SIZE] or ends)
            if AWKWARD.isdisjoint(find_ladders(graph, start, end, effort=effort).ladder(0)):
                used |= {start, end}
                yield start, end


def _fair_ends(graph: WordGraph, start: Word, pars: range, effort: Effort) -> set[Word]:
    """The words a par away that no rare word brings any closer."""
    everyday = Moves(graph, (start, start), Rules(everyday=graph.knows_commonness), effort)
    everyday_layers = list(islice(ripples(start, everyday), pars.stop))
    if len(everyday_layers) <= pars.start:
        return set()
    all_layers = ripples(start, Moves(graph, (start, start), CLASSIC, effort))
    fair = [a & b for a, b in zip(everyday_layers, all_layers, strict=False)]
    return set[Word]().union(*fair[pars.start :])

"""Make puzzles: pairs of words whose par, the fewest steps, can be reached in everyday words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from itertools import chain, islice

from webapp.core.dice import Dice
from webapp.core.errors import InputError, counted
from webapp.core.ladders.budget import SearchTooLarge
from webapp.core.ladders.examples import example_pair
from webapp.core.ladders.graph import BEGINNER_SIZE, EVERYDAY_SIZE, FAMILIAR_SIZE, Graph
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.rules import CLASSIC, Rules
from webapp.core.ladders.search import find_ladders, layers_from
from webapp.core.words import Word

PAR = {"easy": range(3, 4), "medium": range(4, 6), "hard": range(6, 9)}
MOST_STARTS_TRIED = 600
DAILY_LENGTH = 4
FEWEST_BEGINNERS_WORDS = 80


def make_puzzles(
    graph: Graph,
    length: int,
    difficulty: str,
    seed: int,
    count: int,
    rules: Rules = CLASSIC,
    preferred: Graph | None = None,
) -> list[Ladders]:
    """Up to `count` puzzles that share no end word, and at least one.

    Those that can be solved in the everyday words of the `preferred` graph come first.
    """
    if difficulty not in PAR:
        raise InputError("The difficulty must be easy, medium or hard.", "difficulty")
    pars, dice, used = PAR[difficulty], Dice(seed), set(graph.language.awkward)
    beginners = _common_words(graph, length, BEGINNER_SIZE)
    if difficulty == "easy" and len(beginners) >= FEWEST_BEGINNERS_WORDS:
        vocabularies = [beginners]
    else:
        first_choice = _common_words(preferred, length, EVERYDAY_SIZE) if preferred else []
        vocabularies = [first_choice, _everyday_words(graph, length)]
    found: Iterator[Ladders] = chain.from_iterable(
        _random_puzzles(graph, words, pars, dice, used) for words in vocabularies
    )
    if rules != CLASSIC:
        found = _under_rules(found, rules, pars)
    puzzles: list[Ladders] = []
    with suppress(SearchTooLarge):  # those found so far are still good
        puzzles.extend(islice(found, count))
    if not puzzles:
        raise InputError(
            f"No {difficulty} puzzle with {counted(length, 'letter')} turned up in this "
            "dictionary. Try another length or an easier level.",
            "length",
        )
    return puzzles


def puzzle_of_the_day(graph: Graph, day: date, fallback: Sequence[str] = ()) -> Ladders:
    """The day's medium puzzle of four letters or, if the dictionary has none, its example pair."""
    dice, used = Dice(day.toordinal()), set(graph.language.awkward)
    puzzles = _random_puzzles(
        graph, _everyday_words(graph, DAILY_LENGTH), PAR["medium"], dice, used
    )
    return next(puzzles, None) or find_ladders(graph, *example_pair(graph, fallback))


def playable_rules(puzzle: Ladders, rules: Rules) -> Rules:
    """The rules, with any avoided word let back in if the puzzle cannot be solved without it."""
    if not rules.avoid:
        return rules
    graph, ends = puzzle.moves.graph, (puzzle.start, puzzle.end)
    avoid = {word for word in rules.avoid if graph.spell(word) not in ends}
    if not find_ladders(graph, *ends, replace(rules, avoid=frozenset(avoid))):
        way = find_ladders(graph, *ends, replace(rules, avoid=frozenset()))
        avoid = {word for word in avoid if not way or graph.spell(word) not in way.ladder(0)}
    return replace(rules, avoid=frozenset(avoid))


def _random_puzzles(
    graph: Graph, words: Sequence[Word], pars: range, dice: Dice, used: set[Word]
) -> Iterator[Ladders]:
    """Random puzzles that can be solved at par in these words. Their ends are added to `used`."""
    # Familiar words make the best ends, so they are dealt first.
    familiar = [word for word in words if graph.commonness(word) <= FAMILIAR_SIZE]
    others = [word for word in words if graph.commonness(word) > FAMILIAR_SIZE]
    starts = chain(dice.deal(familiar), dice.deal(others))
    allowed = _subgraph(graph, words)
    for start in islice(filter(graph.table.neighbors, starts), MOST_STARTS_TRIED):
        if start in used:
            continue
        if ends := _ends_at_par(graph, Moves(allowed, (start, start)), pars) - used:
            end = dice.pick(sorted(ends.intersection(familiar) or ends))
            found = find_ladders(graph, start, end)
            if graph.language.awkward.isdisjoint(found.ladder(0)):
                used |= {start, end}
                yield found


def _common_words(graph: Graph, length: int, largest_size: int) -> Sequence[Word]:
    words = graph.by_length.get(length, [])
    return [word for word in words if graph.commonness(word) <= largest_size]


def _everyday_words(graph: Graph, length: int) -> Sequence[Word]:
    """The everyday words of a length, or all of that length if commonness is not known."""
    if graph.knows_commonness:
        return _common_words(graph, length, EVERYDAY_SIZE)
    return graph.by_length.get(length, [])


def _subgraph(graph: Graph, words: Sequence[Word]) -> Graph:
    """A graph of some words of one length. If they are all of that length, the whole one serves."""
    return graph if words in graph.by_length.values() else Graph(words, {})


def _under_rules(puzzles: Iterator[Ladders], rules: Rules, pars: range) -> Iterator[Ladders]:
    """The puzzles solved again under `rules`, keeping those whose par is still in `pars`."""
    for puzzle in puzzles:
        graph = puzzle.moves.graph
        if {puzzle.start, puzzle.end}.isdisjoint(map(graph.spell, rules.avoid)):
            found = find_ladders(graph, puzzle.start, puzzle.end, rules)
            if found.steps in pars:
                yield found


def _ends_at_par(graph: Graph, easy: Moves, pars: range) -> set[Word]:
    """The words whose distance from the start by `easy` moves is in `pars`, and is the shortest.

    A word is left out if the whole graph has a shorter way to it, since par would then need a word
    that students may not know. The two breadth-first searches advance a layer at a time.
    """
    start = easy.ends[0]
    easy_layers = list(islice(layers_from(start, easy), pars.stop))
    if len(easy_layers) <= pars.start:
        return set()
    ends, closer = set[Word](), set[Word]()
    all_layers = layers_from(start, Moves(graph, (start, start)))
    for steps, easy_layer in enumerate(easy_layers[1:], 1):
        closer.update(next(all_layers, ()))
        if steps in pars:
            ends |= easy_layer - closer
    return ends


def read_day(typed: str) -> date:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise InputError("Write the day as year-month-day, such as 2027-01-31.") from None

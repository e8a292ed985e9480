"""Turn a teacher's chains or pairs, or random puzzles, into exercises with answers."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from webapp.core.errors import InputError, quoted
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.ladders.rules import CLASSIC, Rules, RuleWouldHelp
from webapp.core.ladders.screening import screened_at_any_length
from webapp.core.ladders.search import find_ladders
from webapp.core.ladders.worksheets.typed_lists import has_arrows, split_pair, words_in
from webapp.core.words import Word, letter_count

MOST_PAIRS = 30
LONGEST_LINE = 300
LONGEST_WORD = 30
MOST_STEPS = 18  # as many rungs as fit on one page


@dataclass(frozen=True)
class Exercise:
    """One ladder to fill in, with its `answer`.

    `answer_count` is the number of ladders of that length between its ends, or 0 if it was not
    chosen as a shortest one. `is_pair` is False for a chain, or a ladder through a word list.
    """

    answer: Ladder
    answer_count: int = 0
    warning: str = ""
    is_pair: bool = True


@dataclass
class Worksheet:
    """A sheet's exercises, and what to tell the teacher about how they were made.

    `gaps` are the `listed` words that no ladder asks for, which are set with letters missing.
    `meanings` are those that the teacher gave with the words.
    """

    exercises: list[Exercise] = field(default_factory=list)
    gaps: list[Word] = field(default_factory=list)
    meanings: dict[Word, str] = field(default_factory=dict)
    left_out: list[tuple[str, str]] = field(default_factory=list)  # each line or word, and why
    notes: list[str] = field(default_factory=list)
    listed: list[Word] = field(default_factory=list)
    resizing_may_help: bool = False

    @property
    def used(self) -> set[Word]:
        """The words of the teacher's list that are in some exercise."""
        on_ladders = {word for each in self.exercises for word in each.answer}
        return on_ladders.union(self.gaps).intersection(self.listed)


def make_worksheet(
    graph: Graph, lines: Iterable[str], rules: Rules = CLASSIC, fillers: Graph | None = None
) -> Worksheet:
    """A sheet with an exercise for each line's pair or chain. Bad lines go in `left_out`.

    A chain is a whole ladder that the teacher typed. With `fillers`, the answers keep to words
    that have a clue if they can.
    """
    sheet = Worksheet()
    pairs = [line.strip() for line in lines if line.strip()]
    if not pairs:
        raise InputError("Type a pair on each line, such as “cold warm”.", "pairs")
    for line in pairs[:MOST_PAIRS]:
        try:
            exercise = chain_exercise(graph, line) or _pair_exercise(graph, line, rules, fillers)
        except InputError as error:
            sheet.left_out.append((line, str(error)))
            sheet.resizing_may_help |= (
                isinstance(error, RuleWouldHelp) and error.rule == "add_remove"
            )
            continue
        if any(_repeat_key(exercise) == _repeat_key(earlier) for earlier in sheet.exercises):
            sheet.notes.append(f"{quoted(line)} repeats an earlier pair. Both are on the sheet.")
        sheet.exercises.append(exercise)
    if extra := pairs[MOST_PAIRS:]:
        reason = f"A sheet takes {MOST_PAIRS} pairs. Put this and those after it on another."
        sheet.left_out.append((extra[0], reason))
    return sheet


def worksheet_of_puzzles(puzzles: Sequence[Ladders], wanted: int, fillers: Graph) -> Worksheet:
    """A sheet with an exercise for each puzzle, and a note if there are fewer than `wanted`."""
    sheet = Worksheet()
    if len(puzzles) < wanted:
        sheet.notes.append(
            f"Only {len(puzzles)} of the {wanted} turned up in this dictionary. "
            "Try fewer letters or an easier level."
        )
    for puzzle in puzzles:
        try:
            easier = _ladders_within(fillers, puzzle, len(puzzle.layers) - 1)
            sheet.exercises.append(_exercise_from(puzzle, easier))
        except InputError as error:
            sheet.left_out.append((f"{puzzle.start} {puzzle.end}", str(error)))
    return sheet


def is_plain_list(lines: Sequence[str]) -> bool:
    """Whether what was typed as pairs is really a list of words, with no line that is a pair."""
    counts = [len(split_pair(line)) for line in lines]
    return sum(counts) > 2 and 2 not in counts and (max(counts) == 1 or max(counts) > 3)


def words_of_line(graph: Graph, line: str) -> list[Word]:
    """A line's words as the dictionary spells them. `cat-cot-dot` is three words."""
    words = words_in(line)
    if len(words) == 1 and words[0].count("-") > 1:
        words = words[0].split("-")
    return [word for word in map(graph.spell, words) if word]


def is_chain(words: Sequence[Word], has_arrows: bool = False) -> bool:
    """Whether the words fit on a page as a ladder, and are one step apart or typed with arrows."""
    if not 1 < len(words) <= MOST_STEPS + 1 or max(map(len, words)) > LONGEST_WORD:
        return False
    return has_arrows or all(change_between(*step) for step in pairwise(words))


def chain_exercise(graph: Graph, line: str) -> Exercise | None:
    """The exercise for a line that is a whole ladder, or None if it is not one.

    An unknown word, or a broken step between arrows, is kept as typed and gets a warning.
    """
    words = words_of_line(graph, line)
    if len(words) < 3 or len(split_pair(line)) == 2 or not is_chain(words, has_arrows(line)):
        return None
    doubts = [f"{quoted(word)} is not in the dictionary" for word in words if word not in graph]
    doubts += [
        f"{a} to {b} is not one step" for a, b in pairwise(words) if not change_between(a, b)
    ]
    warning = f"Your chain from {words[0]} is as you typed it, though {'; '.join(doubts)}."
    return Exercise(words, warning=warning if doubts else "", is_pair=False)


def _repeat_key(exercise: Exercise) -> set[Word]:
    """The words that two exercises share if one repeats the other: a pair's ends, or else all."""
    return {exercise.answer[0], exercise.answer[-1]} if exercise.is_pair else set(exercise.answer)


def _pair_exercise(graph: Graph, line: str, rules: Rules, fillers: Graph | None) -> Exercise:
    """The exercise for a line of two words, or an `InputError` that says what is wrong.

    On a sheet with clues, letters may be added and removed if the lengths differ, or if that avoids
    words that have no clue.
    """
    words = split_pair(line) if len(line) <= LONGEST_LINE else []
    if len(words) != 2:
        raise InputError("Put two words on each line, such as “cold warm”, or a whole ladder.")
    first, second = map(graph.spell, words)
    same_length = letter_count(first) == letter_count(second)
    resizing = replace(rules, add_remove=True)
    warning = f"From {first} to {second}, the sheet adds or removes letters"
    if fillers is not None and not same_length and not rules.add_remove:
        found = find_ladders(graph, first, second, resizing)
        return replace(
            _exercise_from(found, _in_easier_words(found, fillers)), warning=f"{warning}."
        )
    found = find_ladders(graph, first, second, rules)
    if fillers is None:
        return _exercise_from(found, None)
    exercise = _exercise_from(found, _in_easier_words(found, fillers))
    between = exercise.answer[1:-1]
    needs_rare = any(map(graph.is_rare, between))
    if needs_rare or (fillers and any(word not in fillers for word in between)):
        easier = _in_easier_words(find_ladders(graph, first, second, resizing), fillers, needs_rare)
        if easier:
            return Exercise(easier.ladder(0), warning=f"{warning}, to keep to easier words.")
    if needs_rare:
        return replace(exercise, warning=f"From {first} to {second}, the sheet needs rare words.")
    return exercise


def _exercise_from(found: Ladders, easier: Ladders | None) -> Exercise:
    """The exercise for a solved pair: in the `easier` words if there are any, and no crude ones."""
    if found.steps is None:
        under = " under these rules" if found.rules.everyday or found.rules.avoid else ""
        raise InputError(f"No ladder joins {quoted(found.start)} to {quoted(found.end)}{under}.")
    if easier:
        if easier.steps == found.steps:
            return Exercise(easier.ladder(0), found.count)
        warning = (
            f"From {found.start} to {found.end}, the sheet takes {easier.steps} steps in place "
            f"of {found.steps}, to keep to easier words."
        )
        return Exercise(easier.ladder(0), warning=warning)
    screened = screened_at_any_length(found)
    if screened.steps is None:
        raise InputError("Every ladder between these two passes through a crude word.")
    if screened.steps > MOST_STEPS:
        raise InputError(f"It takes {screened.steps} steps, and a page has room for {MOST_STEPS}.")
    warning = ""
    if screened.steps > found.steps:
        warning = (
            f"From {found.start} to {found.end}, every shortest ladder passes through a crude "
            f"word, so the sheet asks for {screened.steps} steps in place of {found.steps}."
        )
    return Exercise(screened.ladder(0), (screened if warning else found).count, warning)


def _in_easier_words(found: Ladders, fillers: Graph, or_everyday: bool = True) -> Ladders | None:
    """The ladders between the same ends in words with clues, or else in everyday words."""
    if found.steps is None:
        return None
    graph = found.moves.graph
    easier = _ladders_within(fillers, found, MOST_STEPS)
    if not easier and or_everyday and graph.knows_commonness:
        return _ladders_within(graph, found, MOST_STEPS, everyday=True)
    return easier


def _ladders_within(
    source: Graph, found: Ladders, most_steps: int, everyday: bool = False
) -> Ladders | None:
    """The ladders between the same ends in the source's words, or None if they are too long."""
    rules = replace(found.rules, any_ends=True, everyday=everyday)
    easier = screened_at_any_length(find_ladders(source, found.start, found.end, rules))
    fits = easier.steps is not None and easier.steps <= min(most_steps, MOST_STEPS)
    return easier if fits else None

"""Turn a teacher's list of pairs into exercises with answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import regex

from webapp.core.errors import InputError, quoted
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.ladders.lessons.polite import polite_ladders
from webapp.core.ladders.search import find_ladders

MOST_PAIRS = 30
LONGEST_LINE = 300
MOST_STEPS = 18  # as many rungs as fit on one page

_NUMBERING = regex.compile(r"^\s*\d+[.):]?\s+")
_SEPARATOR = regex.compile(r"(?:[\s,;:/|→⇒>=–—•*\"“”]|-+>|(?<!\S)-+(?!\S))+")


@dataclass(frozen=True)
class Exercise:
    answer: Ladder
    answer_count: int
    warning: str = ""


@dataclass
class Worksheet:
    exercises: list[Exercise] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)  # each line, and why


def make_worksheet(graph: Graph, lines: Iterable[str]) -> Worksheet:
    """An exercise for each line that holds a good pair. A bad line is named, and the rest go on."""
    sheet = Worksheet()
    pairs = [line.strip() for line in lines if line.strip()]
    if not pairs:
        raise InputError("Type a pair on each line, such as “cold warm”.", "pairs")
    for line in pairs[:MOST_PAIRS]:
        try:
            sheet.exercises.append(_exercise(_solve(graph, line)))
        except InputError as error:
            sheet.left_out.append((line, str(error)))
    if extra := pairs[MOST_PAIRS:]:
        reason = f"A sheet takes {MOST_PAIRS} pairs. Put this and those after it on another."
        sheet.left_out.append((extra[0], reason))
    return sheet


def worksheet_of_puzzles(puzzles: Iterable[Ladders]) -> Worksheet:
    sheet = Worksheet()
    for puzzle in puzzles:
        try:
            sheet.exercises.append(_exercise(puzzle))
        except InputError as error:
            sheet.left_out.append((f"{puzzle.start} {puzzle.end}", str(error)))
    return sheet


def split_pair(line: str) -> list[str]:
    """The words of a line such as `cat dog`, `1. cat -> dog`, `cat to dog` or `cat-dog`."""
    words = [word for word in _SEPARATOR.split(_NUMBERING.sub("", line)) if word]
    if len(words) == 3 and words[1].lower() == "to":
        del words[1]
    return words[0].split("-") if len(words) == 1 else words


def _solve(graph: Graph, line: str) -> Ladders:
    words = split_pair(line) if len(line) <= LONGEST_LINE else []
    if len(words) != 2:
        raise InputError("Put two words on each line, such as “cold warm”.")
    return find_ladders(graph, words[0], words[1])


def _exercise(found: Ladders) -> Exercise:
    if found.steps is None:
        raise InputError(f"No ladder joins {quoted(found.start)} to {quoted(found.end)}.")
    polite = polite_ladders(found)
    if polite.steps is None:
        raise InputError("Every ladder between these two passes through a crude word.")
    if polite.steps > MOST_STEPS:
        raise InputError(f"It takes {polite.steps} steps, and a page has room for {MOST_STEPS}.")
    warning = ""
    if polite.steps > found.steps:
        warning = (
            f"From {found.start} to {found.end}, every shortest ladder passes through a crude "
            f"word, so the sheet asks for {polite.steps} steps in place of {found.steps}."
        )
    return Exercise(polite.ladder(0), (polite if warning else found).count, warning)

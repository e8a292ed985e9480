"""What can be wrong with a ladder, or with a pair's ladders."""

import re
from collections import Counter
from itertools import islice

from webapp.core.checking.findings import Cause, Finding, Level
from webapp.core.errors import counted, quoted
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.words import Pair, Word, letter_count

MOST_SHOWN = 3
_MARKED_LETTER = re.compile(r"\[([^\W\d_])\]|\(([^\W\d_])\)|[*_]([^\W\d_])[*_]")


def is_step(before: Word, after: Word) -> bool:
    change = change_between(before, after)
    return change is not None and change.kind == "changed"


def without_letter_marks(output: str) -> str:
    """The output without the marks that a program may put round each changed letter.

    >>> without_letter_marks("cold co[r]d c(a)rd *w*ard")
    'cold cord card ward'
    """
    return _MARKED_LETTER.sub(r"\1\2\3", output)


def first_fault(ladder: Ladder, pair: Pair, graph: Graph) -> Finding | None:
    """The first thing that keeps these words from being a ladder for the pair."""

    def broken(what: str, at: int | None, cause: Cause | None = None) -> Finding:
        return Finding(f"{pair[0]} to {pair[1]}: {what}", cause, ladder=ladder, broken_at=at)

    for at, word in enumerate(ladder):
        before = ladder[at - 1]
        if at and word == before:
            return broken(f"{quoted(word)} stands twice in a row.", at)
        if at and not is_step(before, word):
            same_length = letter_count(before) == letter_count(word)
            fault = "more than one letter" if same_length else "the length"
            return broken(f"the step from {quoted(before)} to {quoted(word)} changes {fault}.", at)
        if word not in graph:
            return broken(f"{quoted(word)} is not in the dictionary.", at)
    if absent := [word for word in pair if word not in (ladder[0], ladder[-1])]:
        is_near = all(is_step(w, ladder[0]) or is_step(w, ladder[-1]) for w in absent)
        return broken(
            f"the ladder runs from {quoted(ladder[0])} to {quoted(ladder[-1])}, so "
            f"{quoted(absent[0])} is not one of its ends.",
            None,
            Cause.END_LEFT_OFF if is_near and absent[0] not in ladder else None,
        )
    return None


def grade(right: Ladders, given: list[Ladder]) -> tuple[Level, Finding | None]:
    """The level of some valid ladders from start to end, and what keeps them from the next."""
    if right.steps is None:
        return Level.EXCELLENT, None
    shortest, pair = [right.ladder(0)], f"{right.start} to {right.end}"
    if not given:
        what = f"{pair}: no ladder is given, but there is one of {counted(right.steps, 'step')}."
        return Level.FAIL, Finding(what, better=shortest)
    if longer := [ladder for ladder in given if len(ladder) - 1 > right.steps]:
        steps = len(longer[0]) - 1
        what = f"{pair}: a ladder has {steps:,} steps, and the shortest has {right.steps}."
        level = Level.PASS if longer[0] is given[0] else Level.GOOD
        return level, Finding(what, ladder=longer[0], better=shortest)
    times = Counter(map(tuple, given))
    if missing := right.count - len(times):
        missed = list(islice((each for each in right if tuple(each) not in times), MOST_SHOWN))
        what = f"{pair}: {missing:,} of the {right.count:,} shortest ladders missing."
        return Level.GOOD, Finding(what, better=missed)
    # A ladder of one step looks just like its pair echoed.
    if len(times) < len(given) and right.steps > 1:
        ladder, count = times.most_common(1)[0]
        return Level.GOOD, Finding(f"{pair}: a ladder is given {count:,} times.", ladder=ladder)
    return Level.EXCELLENT, None

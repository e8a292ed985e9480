"""The judge of ladders. It is given a pair and its ladders, however they were read."""

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import groupby, islice, pairwise

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import Cause, Fault, Finding, Level, Verdict
from webapp.core.errors import counted, quoted
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.ladders.search import find_ladders
from webapp.core.words import Pair, Word, letter_count

MOST_SHOWN, MOST_STUDIED = 3, 20
FAR = 10  # only a depth-first search gives a ladder that is this many times the shortest


def is_step(before: Word, after: Word) -> bool:
    change = change_between(before, after)
    return change is not None and change.kind == "changed"


def is_fair(pair: Pair, dictionary: Container[Word]) -> bool:
    """Whether a program must answer the pair. It may refuse any other, in any words."""
    start, end = pair
    is_alike = start != end and letter_count(start) == letter_count(end)
    return is_alike and start in dictionary and end in dictionary


class LadderJudge:
    """Remembers its searches, so that a class's pairs are each solved once."""

    def __init__(self, graph: Graph, assignment: Assignment) -> None:
        self.graph, self._assignment = graph, assignment
        self.solve = lru_cache(maxsize=1000)(partial(find_ladders, graph))

    def __call__(self, pair: Pair, given: Sequence[Ladder], line: int | None = None) -> Verdict:
        """The ladders may run in either direction. None at all means "there is no ladder"."""
        right = self.solve(*pair) if is_fair(pair, self.graph) else None
        ladders = [_mended(ladder, pair) for ladder in given]
        broken = next(filter(None, (self._broken(ladder, pair) for ladder in ladders)), None)
        if broken:
            level = Level.FAIL
            findings = [replace(broken, better=right.page(0, 1) if right else [])]
        else:
            level, shortfall = _grade(right, ladders) if right else (Level.EXCELLENT, None)
            findings = [shortfall] if shortfall and level < self._assignment.level else []
            findings += islice(filter(None, map(self._slip, given, ladders)), 1)
        name = " to ".join(pair)
        return Verdict(
            [replace(each, what=f"{name}: {each.what}", line=line) for each in findings],
            name=name,
            pair=pair,
            level=level,
            steps=[] if broken else [step for ladder in ladders for step in pairwise(ladder)],
            shows_work=not broken and any(len(ladder) > 2 for ladder in ladders),
            solves_task=not broken and any(len(ladder) > 3 for ladder in ladders),
        )

    def _broken(self, ladder: Ladder, pair: Pair) -> Finding | None:
        """The first thing that keeps these words from being a ladder for the pair."""
        for at, word in enumerate(ladder):
            before = ladder[at - 1]
            if at and not is_step(before, word):
                same_length = letter_count(before) == letter_count(word)
                fault = "more than one letter" if same_length else "the length"
                what = f"the step from {quoted(before)} to {quoted(word)} changes {fault}."
                return Finding(what, ladder=ladder, broken_at=at)
            if word not in self.graph:
                what = f"{quoted(word)} is not in the dictionary."
                return Finding(what, ladder=ladder, broken_at=at)
        if absent := [word for word in pair if word not in (ladder[0], ladder[-1])]:
            what = f"the ladder runs from {quoted(ladder[0])} to {quoted(ladder[-1])}, so "
            return Finding(f"{what}{quoted(absent[0])} is not one of its ends.", ladder=ladder)
        return None

    def _slip(self, given: Ladder, ladder: Ladder) -> Finding | None:
        """What had to be mended in a ladder that is otherwise valid."""
        for at, (before, word) in enumerate(pairwise(given), 1):
            if word == before:
                what = f"{quoted(word)} stands twice in a row."
                return Finding(what, Fault.FORM, ladder=given, broken_at=at)
        if len(given) < len(ladder) and "ends" not in self._assignment.ignore:
            what = "the ladder is given with an end left off."
            return Finding(what, Fault.FORM, Cause.END_LEFT_OFF, ladder=given, better=[ladder])
        return None


def _mended(given: Ladder, pair: Pair) -> Ladder:
    """The ladder from start to end, with any end put back and no word twice in a row.

    >>> _mended(["dog", "cog", "cog", "cot"], ("cat", "dog"))
    ['cat', 'cot', 'cog', 'dog']
    """
    (start, end), words = pair, [word for word, _ in groupby(given)]
    for ladder in (words, words[::-1]):
        before = [start] if start not in ladder and is_step(start, ladder[0]) else []
        after = [end] if end not in ladder and is_step(ladder[-1], end) else []
        whole = [*before, *ladder, *after]
        if (whole[0], whole[-1]) == pair:
            return whole if all(map(is_step, words, words[1:])) or ladder is words else words
    return words


def _grade(right: Ladders, given: list[Ladder]) -> tuple[Level, Finding | None]:
    """The level of some valid ladders from start to end, and what keeps them from the next."""
    steps, times = len(right.layers) - 1, Counter(map(tuple, given))
    missed = list(islice((each for each in right if tuple(each) not in times), MOST_STUDIED))
    if not given:
        what = f"no ladder is given, but there is one of {counted(steps, 'step')}."
        return Level.FAIL, Finding(what, Fault.NO_LADDER, better=missed[:1], missed=missed)
    if longer := next((ladder for ladder in given if len(ladder) - 1 > steps), None):
        what = f"a ladder has {len(longer) - 1:,} steps, and the shortest has {steps}."
        finding = Finding(what, ladder=longer, better=right.page(0, 1))
        if any(len(ladder) - 1 == steps for ladder in given):
            return Level.GOOD, replace(finding, fault=Fault.SURPLUS, cause=Cause.KEEPS_GOING)
        cause = Cause.DEPTH_FIRST if len(longer) > FAR * len(right.layers) else None
        return Level.PASS, replace(finding, fault=Fault.TOO_LONG, cause=cause, missed=missed)
    if missed:
        what = f"{right.count - len(times):,} of the {right.count:,} shortest ladders missing."
        shown = missed[:MOST_SHOWN]
        return Level.GOOD, Finding(what, Fault.INCOMPLETE, better=shown, missed=missed)
    ladder, count = times.most_common(1)[0]
    if count > 1 and steps > 1:  # a ladder of one step looks just like its pair echoed
        what = f"a ladder is given {count:,} times."
        return Level.GOOD, Finding(what, Fault.SURPLUS, ladder=ladder)
    return Level.EXCELLENT, None

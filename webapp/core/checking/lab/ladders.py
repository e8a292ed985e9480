"""Try `shortest_ladder` and `all_shortest_ladders` on the ladder task's cases."""

from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from webapp.core.checking import cases
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import Case
from webapp.core.checking.cases.case import FAULT_AT
from webapp.core.checking.cases.dictionaries import graph_of
from webapp.core.checking.findings import Cause, Finding, Level
from webapp.core.checking.lab.trials import Call, Mistake, Trial, as_words, given_words, wrong_kind
from webapp.core.checking.ladder.faults import first_fault, grade
from webapp.core.errors import quoted
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.ladders.search import find_ladders

LEVELS = {"shortest_ladder": Level.GOOD, "all_shortest_ladders": Level.EXCELLENT}
# A set's order depends on its words, and a depth-first search that follows that order can be lucky.
# So its cases are asked again in words of these lengths.
OTHER_LENGTHS = (6, 7, 8)


def trials(function: str, real_words: str) -> list[Trial]:
    task = Assignment("ladder", LEVELS[function], ignore=["capitals", "line-ends"])
    again = [cases.small_cases(replace(task, word_length=length)) for length in OTHER_LENGTHS]
    planned = []
    for case in cases.small_cases(task):
        planned.append(case)
        if case.cause is Cause.DEPTH_FIRST:
            planned += [each for others in again for each in others if each.name == case.name]
    planned += [_very_long_ladder(), *cases.full_size_cases(task, real_words, [])]
    return [trial_of(function, case, graph_of(case.content)) for case in planned]


def _very_long_ladder() -> Case:
    """A case of 40 steps. Only the lab uses it, as another task may limit a ladder's length."""
    letters = ascii_lowercase
    chain = [
        f"y{letters[(at + 2) // 3]}{letters[(at + 1) // 3]}{letters[at // 3]}" for at in range(41)
    ]
    return Case("a very long ladder", "\n".join(chain), pairs=[(chain[0], chain[-1])])


def trial_of(function: str, case: Case, graph: Graph) -> Trial:
    judge = _judge_all if LEVELS[function] is Level.EXCELLENT else _judge_one
    calls = [
        Call(f"{function}({a!r}, {b!r}, words)", partial(judge, find_ladders(graph, a, b)))
        for a, b in case.pairs
    ]
    return Trial(function, case, given_words(case), calls)


def as_ladders(value: object) -> list[Ladder] | None:
    """The ladders in a collection of them, or None if the value is something else."""
    if not isinstance(value, list | tuple | set):
        return None
    ladders = [words for each in value if (words := as_words(each))]
    return ladders if len(ladders) == len(value) else None


def _judge_one(right: Ladders, value: object) -> Mistake | None:
    if (ladder := [] if value is None else as_words(value)) is None:
        return wrong_kind(value, "a list of words")
    return _judge(right, [ladder] if ladder else [], Level.GOOD)


def _judge_all(right: Ladders, value: object) -> Mistake | None:
    if (ladders := [] if value is None else as_ladders(value)) is None:
        return wrong_kind(value, "a list of ladders, each a list of words")
    return _judge(right, ladders, Level.EXCELLENT)


def _judge(right: Ladders, ladders: list[Ladder], required: Level) -> Mistake | None:
    for ladder in ladders:
        if finding := _broken(right, ladder):
            return Mistake(replace(finding, better=right.page(0, 1)))
    level, finding = grade(right, sorted(ladders, key=len))
    if finding is None or level >= required:
        return None
    if level is Level.GOOD and finding.ladder:  # it has a ladder too many, not one too few
        is_longer = len(finding.ladder) > len(right.layers)
        return Mistake(replace(finding, cause=Cause.KEEPS_GOING if is_longer else None))
    return Mistake(finding, FAULT_AT[level])


def _broken(right: Ladders, ladder: Ladder) -> Finding | None:
    finding = first_fault(ladder, (right.start, right.end), right.moves.graph)
    if finding or ladder[0] == right.start:
        return finding
    what = f"{right.start} to {right.end}: the ladder starts at {quoted(right.end)}."
    return Finding(what, Cause.BACKWARDS, ladder=ladder)

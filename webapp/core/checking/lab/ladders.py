"""Try `shortest_ladder` and `all_shortest_ladders` on the ladder task's cases."""

from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from webapp.core.checking import cases
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import Case
from webapp.core.checking.cases.dictionaries import graph_of
from webapp.core.checking.findings import Cause, Fault, Finding, Level, Verdict
from webapp.core.checking.lab.trials import Call, Trial, as_words, given_words, wrong_kind
from webapp.core.checking.ladder.judge import LadderJudge
from webapp.core.errors import quoted
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.words import Pair

_GOOD = Assignment("ladder", ignore=["capitals", "line-ends"])
TASKS = {"shortest_ladder": _GOOD, "all_shortest_ladders": replace(_GOOD, level=Level.EXCELLENT)}


def trials(function: str, real_words: str) -> list[Trial]:
    task = TASKS[function]
    # A depth-first search that follows a set's order can be lucky, so it is tried on other words.
    again = (case for n in (6, 7, 8) for case in cases.small_cases(replace(task, word_length=n)))
    planned = [*cases.small_cases(task), *(c for c in again if c.cause is Cause.DEPTH_FIRST)]
    names = [case.name for case in planned]
    planned.sort(key=lambda case: names.index(case.name))
    planned += [*cases.random_cases(task)[::3], _very_long_ladder()]
    planned += cases.full_size_cases(task, real_words, [])
    return [trial_of(function, case, graph_of(case.content)) for case in planned]


def _very_long_ladder() -> Case:
    """A case of 40 steps. Only the lab uses it, as another task may limit a ladder's length."""
    letters = ascii_lowercase
    chain = [
        f"y{letters[(at + 2) // 3]}{letters[(at + 1) // 3]}{letters[at // 3]}" for at in range(41)
    ]
    return Case("a very long ladder", "\n".join(chain), pairs=[(chain[0], chain[-1])])


def trial_of(function: str, case: Case, graph: Graph) -> Trial:
    judge = partial(_judge, function, LadderJudge(graph, TASKS[function]))
    calls = [
        Call(f"{function}({a!r}, {b!r}, words)", partial(judge, (a, b))) for a, b in case.pairs
    ]
    return Trial(function, case, given_words(case), calls)


def as_ladders(value: object) -> list[Ladder] | None:
    """The ladders in a collection of them, or None if the value is something else."""
    if not isinstance(value, list | tuple | set):
        return None
    ladders = [words for each in value if (words := as_words(each))]
    return ladders if len(ladders) == len(value) else None


def _judge(function: str, judge: LadderJudge, pair: Pair, value: object) -> Verdict:
    is_one, is_none = function == "shortest_ladder", value is None or as_words(value) == []
    if (ladders := [] if is_none else as_ladders([value] if is_one else value)) is None:
        return wrong_kind(
            value, "a list of words" if is_one else "a list of ladders, each a list of words"
        )
    verdict = judge(pair, ladders)
    for ladder in (each for each in ladders if each[0] != pair[0] and not verdict.findings):
        what = f"{verdict.name}: the ladder starts at {quoted(pair[1])}."
        return Verdict([Finding(what, Fault.FORM, Cause.BACKWARDS, ladder=ladder)])
    return verdict

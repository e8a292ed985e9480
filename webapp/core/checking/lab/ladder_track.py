"""The calls that try the ladder track's functions, and how each value reaches its judge."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from webapp.core.checking import cases
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import Case
from webapp.core.checking.cases.dictionaries import graph_of
from webapp.core.checking.findings import Cause, Fault, Finding, Level, Verdict
from webapp.core.checking.lab.trials import (
    Call,
    Trial,
    alone_and_in_a_row,
    as_words,
    given_words,
    wrong_kind,
)
from webapp.core.checking.ladder.judge import LadderJudge
from webapp.core.checking.morphs.judge import judge_neighbours
from webapp.core.errors import quoted
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.words import Pair, Word

# The function is handed its words, so there is no file to misread.
_MORPHS = Assignment("morphs", ignore=["capitals", "line-ends"])
MOST_CALLS = 40
_EVERY_LETTER = Case("every letter", "\n".join(f"ov{letter}xo" for letter in ascii_lowercase))
_LONG = "ojekonelovuk"
_CHANGED = [f"{_LONG[:at]}y{_LONG[at + 1 :]}" for at in range(len(_LONG))]
_LONG_WORDS = Case("long words", "\n".join([_LONG, *_CHANGED]))
_GOOD = Assignment("ladder", ignore=["capitals", "line-ends"])
TASKS = {"shortest_ladder": _GOOD, "all_shortest_ladders": replace(_GOOD, level=Level.EXCELLENT)}


def trials(function: str, real_words: str) -> list[Trial]:
    if function == "neighbors":
        return _neighbors_trials(real_words)
    task = TASKS[function]
    # A depth-first search that follows a set's order can be lucky, so it is tried on other words.
    again = (case for n in (6, 7, 8) for case in cases.small_cases(replace(task, word_length=n)))
    planned = [*cases.small_cases(task), *(c for c in again if c.cause is Cause.DEPTH_FIRST)]
    names = [case.name for case in planned]
    planned.sort(key=lambda case: names.index(case.name))
    planned += [*cases.random_cases(task)[::3], _very_long_ladder()]
    planned += cases.full_size_cases(task, real_words, [])
    return [search_trial(function, case, graph_of(case.content)) for case in planned]


def _very_long_ladder() -> Case:
    """A case of 40 steps. Only the lab uses it, as another task may limit a ladder's length."""
    letters = ascii_lowercase
    chain = [
        f"y{letters[(at + 2) // 3]}{letters[(at + 1) // 3]}{letters[at // 3]}" for at in range(41)
    ]
    return Case("a very long ladder", "\n".join(chain), pairs=[(chain[0], chain[-1])])


def search_trial(function: str, case: Case, graph: Graph) -> Trial:
    judge = partial(_judge_ladders, function, LadderJudge(graph, TASKS[function]))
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


def _judge_ladders(function: str, judge: LadderJudge, pair: Pair, value: object) -> Verdict:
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


def _neighbors_trials(real_words: str) -> list[Trial]:
    plain, *others = cases.small_cases(_MORPHS)
    planned = [plain, *others, _EVERY_LETTER, cases.random_cases(_MORPHS)[-1], _LONG_WORDS]
    planned += cases.full_size_cases(_MORPHS, real_words, [])
    return [
        *alone_and_in_a_row(neighbors_trial(plain, graph_of(plain.content), _spread(plain)[:2])),
        *(neighbors_trial(case, graph_of(case.content), _spread(case)) for case in planned),
    ]


def neighbors_trial(case: Case, graph: Graph, words: Sequence[Word]) -> Trial:
    judge = partial(_judge_neighbors, graph)
    calls = [Call(f"neighbors({word!r}, words)", partial(judge, word)) for word in words]
    return Trial("neighbors", case, given_words(case), calls)


def as_collection(value: object) -> list[Word] | None:
    """The strings in a collection of any kind, or None if the value is something else."""
    return as_words(list(value) if isinstance(value, set | dict) else value)


def _spread(case: Case) -> list[Word]:
    """Words from all through the case's dictionary."""
    words = case.content.split()
    return words[:: len(words) // MOST_CALLS + 1]


def _judge_neighbors(graph: Graph, word: Word, value: object) -> Verdict:
    if (given := as_collection(value)) is None:
        return wrong_kind(value, "a collection of words")
    return judge_neighbours({word: given}, {word: graph.neighbors(word)}, graph, {})

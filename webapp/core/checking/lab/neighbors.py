"""Try `neighbors(word, words)` on the 1-morphs task's cases."""

from collections.abc import Sequence
from functools import partial
from string import ascii_lowercase

from webapp.core.checking import cases
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import Case
from webapp.core.checking.cases.dictionaries import graph_of
from webapp.core.checking.findings import Verdict
from webapp.core.checking.lab.trials import (
    Call,
    Trial,
    alone_and_in_a_row,
    as_words,
    given_words,
    wrong_kind,
)
from webapp.core.checking.morphs.judge import judge_neighbours
from webapp.core.ladders.graph import Graph
from webapp.core.words import Word

# The function is handed its words, so there is no file to misread.
ASSIGNMENT = Assignment("morphs", ignore=["capitals", "line-ends"])
MOST_CALLS = 40
_EVERY_LETTER = Case("every letter", "\n".join(f"ov{letter}xo" for letter in ascii_lowercase))
_LONG = "ojekonelovuk"
_CHANGED = [f"{_LONG[:at]}y{_LONG[at + 1 :]}" for at in range(len(_LONG))]
_LONG_WORDS = Case("long words", "\n".join([_LONG, *_CHANGED]))


def trials(real_words: str) -> list[Trial]:
    plain, *others = cases.small_cases(ASSIGNMENT)
    planned = [plain, *others, _EVERY_LETTER, cases.random_cases(ASSIGNMENT)[-1], _LONG_WORDS]
    planned += cases.full_size_cases(ASSIGNMENT, real_words, [])
    return [
        *alone_and_in_a_row(trial_of(plain, graph_of(plain.content), _spread(plain)[:2])),
        *(trial_of(case, graph_of(case.content), _spread(case)) for case in planned),
    ]


def trial_of(case: Case, graph: Graph, words: Sequence[Word]) -> Trial:
    calls = [Call(f"neighbors({word!r}, words)", partial(_judge, graph, word)) for word in words]
    return Trial("neighbors", case, given_words(case), calls)


def as_collection(value: object) -> list[Word] | None:
    """The strings in a collection of any kind, or None if the value is something else."""
    return as_words(list(value) if isinstance(value, set | dict) else value)


def _spread(case: Case) -> list[Word]:
    """Words from all through the case's dictionary."""
    words = case.content.split()
    return words[:: len(words) // MOST_CALLS + 1]


def _judge(graph: Graph, word: Word, value: object) -> Verdict:
    if (given := as_collection(value)) is None:
        return wrong_kind(value, "a collection of words")
    return judge_neighbours({word: given}, {word: graph.neighbors(word)}, graph, {})

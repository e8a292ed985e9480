"""Random dictionaries, small and dense, for the bugs that no case was made for.

The seed is fixed, so that every student gets the same cases, and so does a second marking.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from string import ascii_lowercase

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases.case import Case
from webapp.core.checking.cases.dictionaries import USUAL_LENGTH, graph_of
from webapp.core.checking.cases.texts import ending_cases
from webapp.core.ladders.search import find_ladders

CASES_OF_EACH_KIND = 6
MOST_STEPS, MOST_LADDERS = 8, 12
MOST_SHRINKING_RUNS = 60
# How many letters each of the places that vary can hold. About a third of the words are taken.
_CHOICES = {3: (4, 4, 4), 4: (3, 3, 3, 3), 5: (3, 2, 3, 2, 3)}


def random_cases(assignment: Assignment) -> list[Case]:
    if assignment.task == "writer":
        return ending_cases(assignment)
    cases = _cases(assignment.word_length or USUAL_LENGTH)
    return [case if assignment.task == "ladder" else replace(case, pairs=()) for case in cases]


@cache
def _cases(length: int) -> list[Case]:
    """Some cases must write every letter of the alphabet, and others reuse just a few."""
    dice, sizes = random.Random(length), _CHOICES[min(length, 5)]

    def shuffled(items: Sequence[str]) -> list[str]:
        return sorted(items, key=lambda _: dice.random())

    alphabet, cases = shuffled(ascii_lowercase) * 3, list[Case]()
    while len(cases) < 2 * CASES_OF_EACH_KIND:
        if len(cases) < CASES_OF_EACH_KIND:
            pools = [alphabet[len(cases) * len(sizes) + at :: 7] for at in range(len(sizes))]
        else:
            few = shuffled("gjkqvxz")[: max(sizes)]
            pools = [shuffled(few) for _ in sizes]
        choices = ["".join(pool[:size]) for pool, size in zip(pools, sizes, strict=True)]
        choices = shuffled([*choices, *("nelo" * length)[: length - len(sizes)]])
        start, end = ("".join(each[:count][-1] for each in choices) for count in (1, 2))
        words = {"".join(each) for each in product(*choices) if dice.random() < 1 / 3}
        content = "".join(f"{word}\n" for word in sorted({start, end, *words}))
        right = find_ladders(graph_of(content), start, end)
        if right.steps and len(sizes) < right.steps <= MOST_STEPS and right.count <= MOST_LADDERS:
            name = f"random dictionary {len(cases) + 1}"
            cases.append(Case(name, content, is_general=True, pairs=[(start, end)]))
    return cases


def shrunk(case: Case, still_fails: Callable[[Case], bool]) -> Case:
    """The case with as few words as can be found that still fail. A shortest ladder stays."""
    lines = case.content.splitlines(keepends=True)
    ladders = (find_ladders(graph_of(case.content), *pair) for pair in case.pairs)
    kept = {
        word for each in ladders for word in (each.ladder(0) if each else (each.start, each.end))
    }
    spare = [line for line in lines if line.strip().lower() not in kept]
    size, runs = len(spare), 0
    while size := size // 2:
        before = len(spare)
        for chunk in [set(spare[at : at + size]) for at in range(0, before, size)]:
            fewer = [line for line in lines if line not in chunk]
            runs += 1
            smaller = replace(case, content="".join(fewer))
            if fewer and runs <= MOST_SHRINKING_RUNS and still_fails(smaller):
                lines, spare = fewer, [line for line in spare if line not in chunk]
        if len(spare) == before > MOST_SHRINKING_RUNS:
            break  # the fault needs many words
    return replace(case, content="".join(lines))

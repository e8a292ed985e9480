"""Whatever points are accepted, one fault is charged once, and more faults never earn more."""

import random
from functools import cache

import pytest

from webapp.core import WordGraph
from webapp.core.checking.assignment import TASKS, Assignment
from webapp.core.checking.cases import Case, random_cases, small_cases
from webapp.core.checking.findings import SLIPS, Fault, Finding, Level, Verdict
from webapp.core.checking.logs import Checker
from webapp.core.checking.rubric import PARTS, points_of, scores_of_cases, scores_of_output
from webapp.core.errors import InputError

FIRST = [Fault.BAD_ANSWER, Fault.CRASH]
LESSER = {
    "ladder": [Fault.TOO_LONG, Fault.INCOMPLETE, Fault.FORM],
    "morphs": [Fault.FORM],
    "writer": [Fault.ODDS, Fault.LENGTH, Fault.FORM],
}


@cache
def cases_of(task):
    usual = Assignment(task, Level.EXCELLENT, handle=["equal"])
    real = Case("real", "", "full-size", is_general=True)
    every = [*small_cases(usual), *random_cases(usual), real]
    kinds = {(case.part, case.is_general): case for case in every}
    return [*kinds.values()] * 2


def accepted(task, cases, count=150):
    """Assignments with any points for any of the parts, and any mark for not building."""
    dice = random.Random(task)
    while count:
        parts = {part: dice.randrange(20) / 2 for part in PARTS[task] if dice.random() < 0.8}
        total = sum(parts.values()) + dice.choice([0, 1, 7.5])
        least = dice.choice([None, None, round(dice.uniform(0, total), 1)])
        assignment = Assignment(task, Level.EXCELLENT, total, parts, least, handle=["equal"])
        try:
            points_of(assignment, cases)
        except InputError:
            continue
        count -= 1
        yield dice, assignment


def verdicts_with(faults):
    return [Verdict([Finding("", fault) for fault in each], solves_task=True) for each in faults]


def program_scores(assignment, faults):
    cases = cases_of(assignment.task)
    return scores_of_cases(assignment, cases, list(zip(cases, verdicts_with(faults), strict=True)))


def mark(assignment, scores):
    total = round(sum(score.earned for score in scores), 2)
    assert sum(score.points for score in scores) == pytest.approx(assignment.points)
    assert all(0 <= each.earned <= each.points for each in scores if each.part != "no_build")
    assert total >= (assignment.no_build or 0)
    return total


def with_fault(faults, fault):
    """An invalid answer hides any other fault, and a long ladder hides that some are missing."""
    if fault in FIRST or set(faults) & set(FIRST):
        return [fault] if fault in FIRST else faults
    return [*(f for f in faults if (f, fault) != (Fault.INCOMPLETE, Fault.TOO_LONG)), fault]


@pytest.mark.parametrize("task", TASKS)
def test_a_further_fault_never_raises_a_programs_mark(task):
    for dice, assignment in accepted(task, cases_of(task)):
        faults, marks = [[] for _ in cases_of(task)], []
        for at in dice.choices(range(len(faults)), k=10):
            faults[at] = with_fault(faults[at], dice.choice(FIRST + LESSER[task] * 2))
            marks.append(mark(assignment, program_scores(assignment, faults)))
        assert marks == sorted(marks, reverse=True), assignment


def one_fault(dice, task):
    """What one bug does to each case. Any bug but a slip may fail the general cases too."""
    cases, fault = cases_of(task), dice.choice(FIRST + LESSER[task])
    home = dice.choice([case for case in cases if case.tests_algorithm or fault in FIRST])
    faults = []
    for case in cases:
        if case is home:
            faults.append([fault])
        elif dice.random() < 0.5:
            faults.append([])
        elif fault in FIRST and home.tests_algorithm:
            faults.append([dice.choice(FIRST + LESSER[task])])
        elif fault in SLIPS or case.part == home.part or case.is_large:
            faults.append([fault])
        elif fault is Fault.TOO_LONG and case.tests_algorithm:
            faults.append([dice.choice([fault, Fault.INCOMPLETE])])
        else:
            faults.append([fault] if home.tests_algorithm and case.is_general else [])
    return faults


@pytest.mark.parametrize("task", TASKS)
def test_one_fault_costs_a_program_no_more_than_one_part(task):
    for dice, assignment in accepted(task, cases_of(task), 400):
        lost = [each for each in program_scores(assignment, one_fault(dice, task)) if each.lost > 0]
        assert [each.earned for each in lost] in ([], [0]), assignment


@pytest.mark.parametrize("task", TASKS)
def test_a_further_fault_never_raises_an_outputs_mark(task):
    for dice, assignment in accepted(task, ()):
        faults, marks, crashed = [[] for _ in range(dice.randrange(1, 8))], [], False
        for at in dice.choices(range(len(faults)), k=10):
            faults[at] = with_fault(faults[at], dice.choice(FIRST + LESSER[task] * 2))
            crashed |= dice.random() < 0.1
            scores = scores_of_output(assignment, verdicts_with(faults), crashed)
            marks.append(mark(assignment, scores))
        assert marks == sorted(marks, reverse=True), assignment


@pytest.mark.parametrize("task", TASKS)
def test_one_fault_costs_an_output_one_part_while_half_of_its_answers_are_valid(task):
    for dice, assignment in accepted(task, ()):
        fault, count = dice.choice(FIRST + LESSER[task]), dice.randrange(1, 5)
        verdicts = verdicts_with([[fault]] * count + [[]] * dice.randrange(count, 9))
        scores = scores_of_output(assignment, verdicts, crashed=fault is Fault.CRASH)
        assert sum(each.lost > 0 for each in scores) <= 1, assignment


GRAPH = WordGraph(["cat", "cot", "cog", "dog", "dot", "bat", "bag", "emu", "owl"])
PAIRS = [("cat", "dog"), ("bag", "cot"), ("dot", "bat")]
LINES = {
    "ladder": {
        "cat to dog: cat cot cog dog\ncat to dog: cat cot dot dog": "cat to dog: cat cog dog",
        "bag to cot: bag bat cat cot": "bag to cot: bag bog cog cot",
        "dot to bat: dot cot cat bat": "dot to bat: no ladder",
    },
    "morphs": {
        f"{word}: {', '.join(near)}": f"{word}: owl" for word, near in GRAPH.morphs() if near
    },
}


@pytest.mark.parametrize("task", LINES)
def test_an_answer_that_is_made_up_earns_the_same_as_one_that_is_left_out(task):
    for dice, assignment in accepted(task, (), 40):
        check = Checker(assignment, GRAPH, pairs=PAIRS if task == "ladder" else ())
        right = dice.sample([*LINES[task]], dice.randrange(1, len(LINES[task])))
        made_up = [wrong for line, wrong in LINES[task].items() if line not in right]
        assert check("\n".join(right)).points == check("\n".join(right + made_up)).points

"""Change the model solutions mechanically. A mutant is caught if, and only if, an answer changes.

Whether one does is decided here by plain code of its own, on inputs that the checker never sees.
"""

import ast
import copy
import random
import re
import signal
from collections import Counter
from functools import cache
from itertools import cycle, product

import pytest

from tests.core.checking.programs import EXAMPLES, examine, run
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import Level
from webapp.core.checking.runs import Script

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer of processor time"),
]

OPERATORS = {
    ast.Add: [ast.Sub], ast.Sub: [ast.Add], ast.Mod: [ast.FloorDiv], ast.And: [ast.Or],
    ast.Or: [ast.And], ast.Eq: [ast.NotEq, ast.LtE, ast.GtE], ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.Gt], ast.LtE: [ast.Lt, ast.GtE], ast.In: [ast.NotIn], ast.NotIn: [ast.In],
}  # fmt: skip
METHODS = {"popleft": "pop", "append": "appendleft"}


def changes(node):
    """Each small change of one node: an operator, a number, a bound, a condition or a statement."""
    match node:
        case ast.operator() | ast.boolop() | ast.cmpop():
            yield from (other() for other in OPERATORS.get(type(node), ()))
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            yield from (ast.Constant(number + step) for step in (-1, 1))
        case ast.Call(func=ast.Name(id="len")):
            yield from (ast.BinOp(node, way(), ast.Constant(1)) for way in (ast.Add, ast.Sub))
        case ast.Call(func=ast.Name(id="range" | "sorted" | "list" | "patterns" | "neighbors")):
            cuts = ("[1:]", "[:-1]", "[::-1]", "[:3]")
            yield from (ast.parse(f"list({ast.unparse(node)}){cut}").body[0].value for cut in cuts)
        case ast.Attribute(attr=name) if name in METHODS:
            yield ast.Attribute(node.value, METHODS[name], ast.Load())
        case ast.BoolOp(values=conditions):
            yield from conditions
        case ast.Compare():
            yield from (ast.Constant(True), ast.Constant(False))
        case ast.Assign() | ast.Expr(value=ast.Call()):
            yield ast.Pass()


def mutants(task, functions):
    tree = ast.parse((EXAMPLES / f"{task}.py").read_text("utf-8"))
    chosen = [each for each in tree.body if getattr(each, "name", "") in functions]
    for parent in (node for function in chosen for node in ast.walk(function)):
        for field, value in ast.iter_fields(parent):
            nodes = value if isinstance(value, list) else [value]
            for at, node in enumerate(nodes):
                for new in changes(node):
                    changed = [*nodes[:at], copy.deepcopy(new), *nodes[at + 1 :]]
                    setattr(parent, field, changed if isinstance(value, list) else changed[0])
                    yield ast.unparse(parent)[:150], ast.unparse(tree)
            setattr(parent, field, value)


def is_step(a, b):
    return len(a) == len(b) and sum(map(str.__ne__, a, b)) == 1


def dictionaries(dice):
    for _ in range(40):
        length, letters = dice.choice([(3, "abez"), (4, "adz"), (6, "mt")])
        every = list(map("".join, product(letters, repeat=length)))
        words = dice.sample(every, dice.randrange(8, 36))
        yield sorted({*words, words[0] + letters[0], words[1][1:]})


def printed_by(code, content, lines, arguments=()):
    done = run(code, content, Script([], ["data", *lines], 0), arguments)
    assert not (done.crashed or done.stopped or done.asked_for_more)
    return done.output


def try_ladders(code, dice, arguments):
    for words in dictionaries(dice):
        for start, end in (dice.sample(words, 2) for _ in range(5)):
            if len(start) != len(end):
                continue
            level, seen = [[start]], {start}
            while level and not (right := [each for each in level if each[-1] == end]):
                level = [
                    [*x, w] for x in level for w in words if w not in seen and is_step(x[-1], w)
                ]
                seen.update(each[-1] for each in level)
            output = printed_by(code, "\n".join(words), [start, end, ""], arguments)
            rows = [row.split()[::-1] for row in output.splitlines() if row.islower()]
            if arguments:
                assert sorted(rows) == sorted(right)
            else:
                assert bool(rows) == bool(right) and all(row in right for row in rows)


def try_morphs(code, dice, _):
    for words in dictionaries(dice):
        rows = printed_by(code, "\n".join(words), []).replace(",", "").splitlines()[1:]
        given = {word: sorted(near.split()) for word, _, near in (r.partition(":") for r in rows)}
        assert given == {word: [w for w in words if is_step(word, w)] for word in words}


def try_writer(code, dice, _):
    for n in [2, 3, 4, 8] * 5:
        text = dice.choices("abcd", k=dice.randrange(6, 14))
        output = printed_by(code, " ".join(text), [str(n), "3000", "0"])
        passage, ring = output.split("...")[1].split(), text * 3
        right = Counter(tuple(ring[at : at + n]) for at in range(len(text)))
        seen = Counter(tuple(passage[at : at + n]) for at in range(len(passage) - n + 1))
        assert len(passage) == 3000 and seen.keys() == right.keys()
        assert all(0.6 < seen[gram] * len(text) / 3000 / right[gram] < 1.5 for gram in right)


TASKS = {
    "a shortest": (Assignment("ladder"), ["neighbors", "shortest_ladders"], [], try_ladders),
    "all shortest": (
        Assignment("ladder", Level.EXCELLENT),
        ["neighbors", "shortest_ladders"],
        ["--all"],
        try_ladders,
    ),
    "morphs": (Assignment("morphs"), ["patterns", "morphs"], [], try_morphs),
    "writer": (Assignment("writer"), ["build_model", "write"], [], try_writer),
}


def report_on(source, name):
    """As in a class that has the model solution too."""
    assignment, _, arguments, _ = TASKS[name]
    report = examine(source, assignment, arguments)
    return report.if_others_run or report


@cache
def marked_mutants(name):
    assignment, functions, *_ = TASKS[name]
    return [(*each, report_on(each[1], name)) for each in mutants(assignment.task, functions)]


@pytest.mark.parametrize("name", TASKS)
def test_every_mutant_that_changes_an_answer_is_caught_and_no_other_is_accused(name):
    (*_, arguments, try_out), mistakes, counts = TASKS[name], [], Counter()
    for change, source, report in marked_mutants(name):
        try:
            try_out(compile(source, "student.py", "exec"), random.Random(1), arguments)
            kind = "same"
        except AssertionError:
            kind = "changed"
        outcome = report.outcome
        counts[kind, str(outcome)] += 1
        if outcome != {"same": "right", "changed": "wrong"}[kind]:
            mistakes.append((kind, str(outcome), change, report.summary[:150]))
    print(dict(counts), *mistakes, sep="\n")
    assert mistakes == [] and counts["same", "right"] and counts["changed", "wrong"]


@pytest.mark.parametrize("name", TASKS)
def test_a_mutant_loses_one_part_unless_it_answers_nothing(name):
    counts = Counter()
    for change, _, report in marked_mutants(name):
        lost = [score.part for score in report.scores if score.lost]
        if any(case.solves_task for case in report.cases):
            assert len(lost) == bool(report.findings), change
        else:
            assert report.points == 0
        counts["nothing" if report.points == 0 else len(lost)] += 1
    print(dict(counts))


FURTHER_FAULTS = [
    (r"\.split\(\)", ".replace('\\\\r', 'x').split()"),
    (r"def main\(\) -> None:", "def main():\n    answer_all()\n    [][0]\ndef answer_all():"),
    (r"words = (ask_for_\w+\(\))", r"words = hanging(\1)"),
]
HANGING = """
def hanging(words):
    while 7 < len(words) < 12: pass
    return words
"""


@pytest.mark.parametrize("name", TASKS)
def test_a_further_fault_never_raises_a_mutants_mark(name):
    wrong = [(source, report) for _, source, report in marked_mutants(name) if report.findings]
    for (source, report), (old, new) in zip(wrong, cycle(FURTHER_FAULTS)):
        worse = re.sub(old, new, source)
        assert worse != source
        assert (report_on(worse + HANGING, name).points or 0) <= report.points, worse

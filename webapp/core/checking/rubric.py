"""The parts that a mark is made of, what each is worth, and which of them pays for a fault."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import Case
from webapp.core.checking.findings import SLIPS, Fault, Finding, Level, Verdict
from webapp.core.errors import InputError, quoted

_OUTPUT = "Prints its answer whole, and ends without a crash"
_READING = "Copes with capitals, line ends and the like"
_FULL_SIZE = "Works on full-size data"
# Each task's parts: the key, what it asks of a program, and its weight where no points are set.
PARTS = {
    "ladder": {
        "ladders": ("Finds a valid ladder whenever there is one", 9),
        "shortest": ("Its ladder is a shortest one", 5),
        "all-shortest": ("Gives all the shortest ladders, each once", 4),
        "no-ladder": ("Says so when there is no ladder", 2),
        "bad-pairs": ("Refuses a pair that cannot be asked", 2),
        "output": (_OUTPUT, 1),
        "reading": (_READING, 1),
        "full-size": (_FULL_SIZE, 2),
    },
    "morphs": {
        "neighbours": ("Lists exactly the neighbours of every word", 10),
        "output": (_OUTPUT, 3),
        "reading": (_READING, 2),
        "full-size": (_FULL_SIZE, 5),
    },
    "writer": {
        "passages": ("Every N tokens in a row are in the text", 9),
        "odds": ("Chooses each token with the right odds", 3),
        "length": ("Writes the length that is asked for", 2),
        "text-end": ("Copes with the end of the text", 2),
        "output": (_OUTPUT, 1),
        "reading": (_READING, 1),
        "full-size": (_FULL_SIZE, 2),
    },
}
# These faults have a part of their own. Any other in the algorithm is charged to the first part.
_PART_FOR = {
    Fault.TOO_LONG: "shortest",
    Fault.INCOMPLETE: "all-shortest",
    Fault.SURPLUS: "all-shortest",
    Fault.ODDS: "odds",
    Fault.LENGTH: "length",
    Fault.FORM: "output",
}
_SLIP_PARTS = {_PART_FOR[fault] for fault in SLIPS}
_REFINEMENTS = {*_PART_FOR.values()} - _SLIP_PARTS  # only a valid answer can show these
ALGORITHM = {"ladders", "neighbours", "passages", *_REFINEMENTS}
_NO_ANSWER = {
    "ladder": "It never gave a valid ladder of three steps or more.",
    "morphs": "It never gave the right neighbours for half of a dictionary's words.",
    "writer": "It never wrote a whole valid passage, other than a copy of the text.",
}
_HIDDEN = "Its wrong answers keep this from being shown."
_CHARGED_ONCE = " The points lost above cover this too."

Tried = tuple[Case, Verdict]


@dataclass(frozen=True)
class Score:
    """One line of the rubric. A part that could not be judged `is_withheld`, and earns nothing."""

    part: str
    title: str
    points: float
    earned: float
    remark: str = ""
    is_withheld: bool = False


def points_of(assignment: Assignment, cases: Sequence[Case] = ()) -> dict[str, float]:
    """What each part that can be judged is worth. With no `cases`, only output is judged.

    The parts whose points the assignment does not set share the rest by their weights.
    """
    known, total, named = PARTS[assignment.task], assignment.points, assignment.parts
    unasked = {"shortest": Level.GOOD, "all-shortest": Level.EXCELLENT}
    parts = [
        part
        for part in known
        if (part in (*ALGORITHM, *_SLIP_PARTS) and part not in assignment.ignore)
        or any(case.part == part for case in cases)
        if assignment.level >= unasked.get(part, Level.PASS)
    ]
    if stray := [part for part in named if part not in (parts if cases else known)]:
        message = f"This assignment has no part {quoted(stray[0])}. It has {', '.join(parts)}."
        raise InputError(message, "assignment")
    fixed = {part: named[part] for part in parts if part in named}
    weights: dict[str, float] = {part: known[part][1] for part in parts if part not in named}
    if (first := parts[0]) in weights:  # it must be large enough to cover the failures it causes
        others = sum(weights[part] for part in weights if part not in (first, "full-size"))
        weights[first] = max(weights[first], others)
    spare = round(total - sum(named.values()), 2)
    if spare < 0 or (cases and spare and not weights):
        message = f"The parts add up to {sum(named.values()):g} points, and the whole is {total:g}."
        raise InputError(f"{message} Make the two agree.", "points")
    if not weights:  # output cannot show every part, so those that it can are scaled up
        weights, fixed = fixed, {}
    shared = split_points(total - sum(fixed.values()), weights)
    return {part: (fixed | shared)[part] for part in parts}


def split_points(total: float, weights: Mapping[str, float]) -> dict[str, float]:
    """The total in round shares that add up to it. The first gets what is left over.

    >>> split_points(10, {"a": 1, "b": 1, "c": 1})
    {'a': 3.4, 'b': 3.3, 'c': 3.3}
    """
    whole, (first, *others) = sum(weights.values()) or 1, weights
    shares = {part: round(100 * weights[part] // whole * total / 100, 2) for part in others}
    return {first: round(total - sum(shares.values()), 2), **shares}


def part_for(case: Case, finding: Finding | None, parts: Collection[str]) -> str:
    """The part that pays for a case's finding, or that its doubt withholds."""
    first = next(iter(parts))
    own = case.part if case.part in parts else first
    if finding and (finding.fault in SLIPS or own in ALGORITHM):
        return _PART_FOR.get(finding.fault, first)
    return own


def scores_of_cases(
    assignment: Assignment, cases: Sequence[Case], tried: Sequence[Tried]
) -> list[Score]:
    """A part is earned whole if none of its cases fails.

    Where one failure may be the cause of others, the program pays for that one or for the others,
    whichever is more. So one fault is charged once, and a further failure never lowers the cost.
    """
    points, titles = points_of(assignment, cases), PARTS[assignment.task]
    first, *later = points
    failures = [(part_for(case, f, points), case) for case, v in tried for f in v.findings]
    if any(part in ALGORITHM for part, _ in failures) and not any(v.solves_task for _, v in tried):
        why = {first: _NO_ANSWER[assignment.task]}
        return [Score(p, titles[p][0], points[p], 0, why.get(p, _HIDDEN)) for p in points]
    doubts = {part_for(c, None, points): f"“{c.name}”: {v.doubt}" for c, v in tried if v.doubt}
    failed = {part: f"It fails the case “{case.name}”." for part, case in reversed(failures)}
    remarks = doubts | failed
    # A wrong answer may hide a fault in these parts, so they count as failed with the first.
    unmet = {*remarks, *(_PART_FOR.values() if first in remarks else ())}
    cost = {part: points[part] if part in unmet else 0 for part in points}

    made_for = {part for part, case in failures if not (case.is_general or case.is_large)}
    general = [part for part in ("text-end", "full-size") if part in cost and part not in made_for]
    _cover(cost, general, sum(cost[part] for part in later if part in _REFINEMENTS))
    _cover(cost, later, cost[first])

    scores = []
    for part, worth in points.items():
        remark = remarks.get(part, _HIDDEN if cost[part] else "")
        remark += _CHARGED_ONCE if part in remarks and cost[part] < worth else ""
        is_withheld = part in doubts and part not in failed and cost[part] > 0
        earned = round(worth - cost[part], 2)
        scores.append(Score(part, titles[part][0], worth, earned, remark, is_withheld))
    return scores


def _cover(cost: dict[str, float], parts: Sequence[str], paid: float) -> None:
    """Take the points that are `paid` already off the cost of these parts, in turn."""
    for part in parts:
        covered = min(cost[part], paid)
        cost[part], paid = round(cost[part] - covered, 2), paid - covered


def scores_of_output(
    assignment: Assignment, verdicts: Sequence[Verdict], crashed: bool
) -> list[Score]:
    """Each part earns the share of the pairs, words or passages that meet it, rounded down.

    A pair with no valid ladder pays in the first part, and cannot show the others. It keeps its
    share of those if another pair meets them in its place, but never more than it has paid.
    """
    scores, points = [], points_of(assignment)
    paid = next(iter(points.values()))
    for part, worth in points.items():
        met = sum(each.shares.get(part, 0) for each in verdicts)
        hidden = sum(bool(each.shares) and part not in each.shares for each in verdicts)
        kept = min(worth, paid) if hidden else 0
        paid -= kept
        total = 0 if crashed and part == "output" else met * worth + min(met, hidden) * kept
        earned = math.floor(total / len(verdicts) * 100 + 1e-6) / 100
        scores.append(Score(part, PARTS[assignment.task][part][0], worth, earned))
    return scores

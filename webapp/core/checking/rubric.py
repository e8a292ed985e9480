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
        "ladders": ("Finds a valid ladder whenever there is one", 7),
        "shortest": ("Its ladder is a shortest one", 7),
        "all-shortest": ("Gives all the shortest ladders, each once", 5),
        "no-ladder": ("Says so when there is no ladder", 2),
        "bad-pairs": ("Refuses a pair that cannot be asked", 2),
        "output": (_OUTPUT, 1),
        "reading": (_READING, 1),
        "full-size": (_FULL_SIZE, 2),
    },
    "morphs": {
        "neighbours": ("Lists every neighbour of every word", 7),
        "nothing-else": ("Lists no word that is not a neighbour", 7),
        "output": (_OUTPUT, 2),
        "reading": (_READING, 1),
        "full-size": (_FULL_SIZE, 3),
    },
    "writer": {
        "passages": ("Every N tokens in a row are in the text", 8),
        "odds": ("Chooses each token with the right odds", 4),
        "length": ("Writes the length that is asked for", 2),
        "text-end": ("Copes with the end of the text", 2),
        "output": (_OUTPUT, 1),
        "reading": (_READING, 1),
        "full-size": (_FULL_SIZE, 2),
    },
}
# These faults have a part of their own, whichever of the algorithm's cases shows them.
_PART_FOR = {
    Fault.TOO_LONG: "shortest",
    Fault.INCOMPLETE: "all-shortest",
    Fault.SURPLUS: "all-shortest",
    Fault.MISSING: "neighbours",
    Fault.EXTRA: "nothing-else",
    Fault.ODDS: "odds",
    Fault.LENGTH: "length",
    Fault.FORM: "output",
}
_SLIP_PARTS = {_PART_FOR[fault] for fault in SLIPS}
ALGORITHM = {"ladders", "passages", *_PART_FOR.values()} - _SLIP_PARTS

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
    if not cases and "ladders" in weights:  # in output, a true "no ladder" counts as a ladder
        weights["ladders"] += known["no-ladder"][1]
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
    own = case.part if case.part in parts else next(iter(parts))
    if finding and (finding.fault in SLIPS or own in ALGORITHM):
        return _PART_FOR.get(finding.fault, own)
    return own


def scores_of_cases(
    assignment: Assignment, cases: Sequence[Case], tried: Sequence[Tried]
) -> list[Score]:
    """A part is earned whole if none of its cases fails.

    Failures that may follow from a fault in the algorithm cost only as much as their part is
    worth beyond what the algorithm has lost already.
    """
    scores, points = [], points_of(assignment, cases)
    lost, charged = 0.0, list[Finding]()
    working = [verdict for _, verdict in tried if verdict.shows_work]
    for part, worth in points.items():
        own = [(case, verdict) for case, verdict in tried if part_for(case, None, points) == part]
        failures = [(c, f) for c, v in tried for f in v.findings if part_for(c, f, points) == part]
        doubts = {case.name: verdict.doubt for case, verdict in own if verdict.doubt}
        suspects = [case for case, _ in failures] or [c for c, _ in own if c.name in doubts]
        made = [case for case in suspects if not (case.is_general or case.is_large)]
        findings, is_slip = [finding for _, finding in failures], part in _SLIP_PARTS
        earned, remark = worth, ""
        if not any(verdict.shares.get(part) or not is_slip for verdict in working):
            earned, remark, doubts = 0, "There was no right answer to show this.", {}
        elif suspects:
            may_follow = _repeat(findings, charged, own, tried[0][1]) if made else not is_slip
            earned = round(min(worth, lost), 2) if may_follow else 0
            name = (made or suspects)[0].name
            remark = f"It fails the case “{name}”." if failures else f"“{name}”: {doubts[name]}"
            remark += " The fault above may be why, and is charged once." if earned else ""
        if part in ALGORITHM:
            lost, charged = lost + worth - earned, charged + findings
        is_withheld = bool(doubts) and not failures and earned < worth
        scores.append(
            Score(part, PARTS[assignment.task][part][0], worth, earned, remark, is_withheld)
        )
    return scores


def _repeat(
    findings: Sequence[Finding], charged: Sequence[Finding], own: Sequence[Tried], plain: Verdict
) -> bool:
    """Whether a part's findings only repeat those `charged`, and cannot hide a bug of its own.

    Its `own` cases must rule out each bug that they were made for. Otherwise a program with a
    third fault could earn more than one with two.
    """
    symptoms = {finding.symptom for finding in findings}
    if not symptoms or any(finding.fault is Fault.ENDLESS for finding in findings):
        return False  # a hang keeps the part's other cases from being run
    ruled_out = {case.cause for case, verdict in own if verdict.is_sound}
    is_shown = bool(ruled_out) and ruled_out >= {case.cause for case, _ in own if case.cause}
    if any(case.part == "reading" for case, _ in own):
        # Each is the plain case with one difficulty, which did no harm if it changed nothing.
        charged = [finding for finding in plain.findings if finding in charged]
        is_shown = all(verdict.shows_work for _, verdict in own)
    return is_shown and symptoms <= {finding.symptom for finding in charged}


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

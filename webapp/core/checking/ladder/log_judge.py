"""Check ladders: each pair earns a level, and one below the level required is a finding."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise

from webapp.core.checking.crashes import without_crashes
from webapp.core.checking.findings import (
    Cause,
    Finding,
    Level,
    NoOutput,
    NotMarked,
    PairResult,
    Report,
    log_lines,
    unclear_line,
    unreadable,
)
from webapp.core.checking.ladder.causes import Attempt, Diagnosis, why_incomplete, why_long
from webapp.core.checking.ladder.faults import first_fault, grade, is_step
from webapp.core.checking.ladder.log import Answer, Ends, LadderLog, Printed, is_fair
from webapp.core.checking.ladder.log_lines import bad_steps
from webapp.core.checking.ladder.pairs import read_pairs
from webapp.core.checking.other_files import refuse_other_files
from webapp.core.errors import InputError, counted
from webapp.core.ladders.budget import BudgetedGraph, SearchTooLarge
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.search import find_ladders
from webapp.core.words import Pair

__all__ = ["LadderChecker", "read_pairs"]

EXAMPLE = "“cat to dog: cat cot cog dog”, or “cat to dog: no ladder”."


@dataclass(frozen=True)
class _Verdict:
    """`finding` says what keeps the answer from the next level."""

    pair: Pair
    level: Level
    finding: Finding | None = None
    attempt: Attempt | None = None


@dataclass(frozen=True)
class _Doubt:
    line: int
    why: str


class LadderChecker:
    """Remembers its searches, so that a class's pairs are each solved once."""

    def __init__(self, graph: Graph, required: Level, pairs: Sequence[Pair] = ()) -> None:
        self._graph = graph
        self._required = required
        self._named = {frozenset(pair): pair for pair in pairs if is_fair(pair, graph)}
        self._unfair = [pair for pair in dict.fromkeys(pairs) if not is_fair(pair, graph)]
        if pairs and not self._named:
            raise InputError(
                "None of the pairs can be asked. Each must be two different words of one length, "
                "and both must be in the dictionary.",
                "pairs",
            )
        self._solve = lru_cache(maxsize=1000)(partial(find_ladders, graph))
        self._diagnosis = Diagnosis(graph)

    def __call__(self, output: str) -> Report:
        """The log's report. Raises NotMarked unless it is known to be right or to be wrong."""
        refuse_other_files(output)
        if isinstance(self._graph, BudgetedGraph):
            self._graph.renew()  # one student's log must not use up the searches of the next
        try:
            return self._check(output)
        except SearchTooLarge:
            raise NotMarked(
                "This output has more pairs than one page can search. Leave out any trace, name "
                "the pairs that count, or use the command wordwalk check ladders."
            ) from None

    def _check(self, output: str) -> Report:
        printed = log_lines(output)
        lines, crashes = without_crashes(printed)
        if self._is_the_dictionary(lines):
            raise NoOutput("This is the dictionary. Hand in what the program prints.")
        log = LadderLog(lines, self._graph, self._named)
        answers = [each for each in log.answers if self._is_about_dictionary(each)]
        answers = _without_trace(answers, self._named)
        has_answer = any(not each.is_open or each.strays for each in answers)
        if not (has_answer or log.unclear or (crashes and answers)):
            raise unreadable(output, "ladder of this dictionary's words", EXAMPLE)
        doubts = [_Doubt(line, "It may hold a ladder, in an unknown form") for line in log.unclear]
        doubts += _wrapped(answers, self._named)
        outcomes = list(self._outcomes(answers, log, crashes))
        doubts += [each for each in outcomes if isinstance(each, _Doubt)]
        worst: dict[Ends, _Verdict] = {}
        for verdict in (each for each in outcomes if isinstance(each, _Verdict)):
            ends = frozenset(verdict.pair)
            worst[ends] = min(worst.get(ends, verdict), verdict, key=lambda each: each.level)
        if doubts:
            doubt = min(doubts, key=lambda each: each.line)
            raise unclear_line(printed, doubt.line, doubt.why, EXAMPLE)
        if not worst:
            raise unreadable(output, "answer for two words of this dictionary", EXAMPLE)
        report = self._report(list(worst.values()))
        told = {finding.line for finding in report.findings}
        findings = [*report.findings, *[each for each in crashes if each.line not in told][:1]]
        return replace(report, findings=findings, notes=self._notes(answers))

    def _is_the_dictionary(self, lines: list[str]) -> bool:
        words = [line.strip().lower() for line in lines if line.strip()]
        is_whole = len(set(words)) == len(words) == len(self._graph)
        return is_whole and all(word in self._graph for word in words) and bool(bad_steps(words))

    def _is_about_dictionary(self, answer: Answer) -> bool:
        if answer.pair is None or is_fair(answer.pair, self._graph):
            return True
        return any(len(set(ladder)) > 1 for _, ladder in answer.ladders) and any(
            word in self._graph for word in answer.pair
        )

    def _outcomes(
        self, answers: list[Answer], log: LadderLog, crashes: list[Finding]
    ) -> Iterator[_Verdict | _Doubt]:
        """What became of each pair that counts."""
        seen = {frozenset(each.pair or ()) for each in answers}
        waiting = [pair for ends, pair in self._named.items() if ends not in seen]
        waiting.sort(key=lambda pair: bool(self._solve(*pair)))
        crash_lines = {crash.line: crash for crash in crashes}
        stops = [each.line for each in answers[1:]] + [
            max(filter(None, crash_lines), default=0) + 1
        ]
        for answer, stop in zip(answers, stops, strict=False):
            # A "no ladder" that names no words goes first to a pair for which it is true.
            pair = answer.pair or (waiting.pop(0) if waiting else None)
            crash = next(filter(None, map(crash_lines.get, range(answer.line, stop))), None)
            if pair is None:
                why = "It says that there is no ladder, but not for which words"
                yield _Doubt(answer.line, why)
            elif self._named and frozenset(pair) not in self._named:
                continue
            elif crash and answer.is_open:
                what = f"{pair[0]} to {pair[1]}: {crash.what[0].lower()}{crash.what[1:]}"
                yield _Verdict(pair, Level.FAIL, replace(crash, what=what))
            else:
                yield self._judge(pair, answer)
        for pair in waiting:
            # A remark that was not understood may be this pair's "no ladder".
            may_be_denied = log.remarks and not self._solve(*pair)
            if (may_be_denied or log.other_words.issuperset(pair)) and not crashes:
                yield _Doubt(max(log.remarks, default=1), _no_answer(pair))
            else:
                what = f"{pair[0]} to {pair[1]}: this pair is missing."
                yield _Verdict(pair, Level.FAIL, Finding(what))

    def _judge(self, pair: Pair, answer: Answer) -> _Verdict | _Doubt:
        right = self._solve(*pair) if is_fair(pair, self._graph) else None
        printed = answer.ladders
        if answer.is_open and not (right and (printed := _only_attempt(pair, answer))):
            return _Doubt(answer.line, _no_answer(pair))
        if printed and answer.says_none:
            return _Doubt(printed[0][0], "The log also says that this pair has no ladder")
        for line, ladder in printed:
            if len(printed) > 1 and len(bad_steps(ladder)) > 1:
                return _Doubt(line, "It may be a broken ladder, or a trace")
            if finding := first_fault(ladder, pair, self._graph):
                better = [right.ladder(0)] if right else []
                return _Verdict(pair, Level.FAIL, replace(finding, line=line, better=better))
        if right is None:
            return _Doubt(answer.line, "This ladder ends where it began")
        given = [ladder if ladder[0] == pair[0] else ladder[::-1] for _, ladder in printed]
        level, finding = grade(right, given)
        if finding:
            finding = replace(finding, line=printed[0][0] if printed else answer.line)
        return _Verdict(pair, level, finding, Attempt(right, given))

    def _report(self, verdicts: list[_Verdict]) -> Report:
        attempts = [each.attempt for each in verdicts if each.attempt]
        short = [each for each in verdicts if each.level < self._required]
        lost_steps = self._diagnosis.lost_steps(attempts) if short else None
        incomplete = why_incomplete(attempts) if short else None
        findings = []
        for verdict in short:
            assert verdict.finding
            cause: Cause | None = verdict.finding.cause
            if verdict.attempt and verdict.level is Level.FAIL:
                cause = lost_steps
            elif verdict.attempt and verdict.level is Level.PASS:
                cause = lost_steps or why_long(verdict.attempt)
            elif verdict.attempt and not verdict.finding.ladder:
                cause = lost_steps or incomplete
            findings.append(replace(verdict.finding, cause=cause))
        findings.sort(key=lambda finding: (not finding.cause, len(finding.ladder)))
        reached = len(verdicts) - len(short)
        return Report(
            f"{reached:,} of {counted(len(verdicts), 'pair')} at level {self._required} or above.",
            findings,
            sum(min(1, each.level / self._required) for each in verdicts) / len(verdicts),
            level=min(each.level for each in verdicts),
            pairs=[PairResult(*each.pair, each.level) for each in verdicts],
        )

    def _notes(self, answers: list[Answer]) -> list[str]:
        notes = [
            f"{start} to {end} was not judged: a program may refuse words that are unknown, "
            "equal or of different lengths."
            for start, end in self._unfair[:20]
        ]
        others = {frozenset(each.pair) for each in answers if each.pair} - self._named.keys()
        if self._named and others:
            notes.append(f"Only the named pairs were judged, not {counted(len(others), 'other')}.")
        return notes


def _no_answer(pair: Pair) -> str:
    return f"No answer could be read for {pair[0]} to {pair[1]}"


def _only_attempt(pair: Pair, answer: Answer) -> list[Printed]:
    """The one chain printed for a pair, if it sets out from either word or from beside it."""
    if len(answer.strays) != 1:
        return []
    _, chain = answer.strays[0]
    is_near = any(a == b or is_step(a, b) for a in pair for b in (chain[0], chain[-1]))
    return answer.strays if is_near and len(bad_steps(chain)) < 2 else []


def _without_trace(answers: list[Answer], named: dict[Ends, Pair]) -> list[Answer]:
    """Leave out the unfinished ladders of a search that prints each one as it grows."""
    chains = {tuple(each.ladders[0][1]) for each in answers if each.ladders and not each.was_asked}
    if sum(chain[:-1] in chains for chain in chains) < 2:
        return answers
    return [
        answer
        for answer, following in pairwise([*answers, Answer(None, 0)])
        if answer.was_asked
        or frozenset(answer.pair or ()) in named
        or bad_steps(answer.ladders[0][1])
        or answer.ladders[0][1][0] not in (following.pair or ())
    ]


def _wrapped(answers: list[Answer], named: dict[Ends, Pair]) -> Iterator[_Doubt]:
    """Chains that lead on from the line above may be one ladder, or several."""
    for first, second in pairwise(answers):
        if not (first.was_asked or second.was_asked or frozenset(first.pair or ()) in named):
            (above, before), (line, chain) = first.ladders[-1], second.ladders[0]
            is_shared = before[-1] == chain[0] and len(before) == len(chain) == 2
            is_next = line == above + 1 and set(before) != set(chain)
            if is_next and (is_shared or is_step(before[-1], chain[0])):
                yield _Doubt(line, "It may carry on the ladder of the line above")

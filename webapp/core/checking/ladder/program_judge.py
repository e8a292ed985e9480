"""Judge what a ladder program printed for a case, against what it printed for the first cases."""

from dataclasses import replace

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases.case import FAULT_AT, Case, Fault
from webapp.core.checking.cases.dictionaries import NO_LADDER, PLAIN, graph_of
from webapp.core.checking.findings import Cause, Finding, Level
from webapp.core.checking.ladder.faults import first_fault, grade
from webapp.core.checking.ladder.printout import Printout, ladders_in
from webapp.core.checking.verdicts import Verdict
from webapp.core.ladders.ladders import Ladder, Ladders
from webapp.core.ladders.search import find_ladders
from webapp.core.words import Pair, Word

_RIGHT = Verdict(level=Level.EXCELLENT)


class LadderJudge:
    """It learns how the program shows a ladder, and how it says "none", in whatever language."""

    def __init__(self, assignment: Assignment) -> None:
        self._required = assignment.level
        self._needs_ends = "ends" not in assignment.ignore
        self._prose: set[Word] = set()
        self._plain: Printout | None = None  # for a ladder with one word between its ends
        self._none: Printout | None = None
        self._leaves_ends_off = False

    def __call__(self, case: Case, output: str) -> Verdict:
        verdicts = [self._judge(case, pair, output) for pair in case.pairs]
        return next((each for each in verdicts if each.finding or each.doubt), verdicts[0])

    @property
    def _traces(self) -> bool:
        return self._plain is None or len(self._plain.inner) > 1

    def _judge(self, case: Case, pair: Pair, output: str) -> Verdict:
        right, is_real = find_ladders(graph_of(case.content), *pair), case.group == "full size"
        printout = Printout(output, right, self._prose if is_real else ())
        if not is_real:
            self._prose |= printout.said
        if case.name == PLAIN.name:
            self._plain = printout
        if not right:
            verdict = self._judge_none(right, printout)
            if case.name == NO_LADDER.name and verdict is _RIGHT:
                self._none = printout
            return verdict
        ladders = list(ladders_in(printout.words, printout.ends, self._traces))
        if right.steps == 1:
            return self._judge_one_step(right, ladders, printout)
        if not (ladders or self._needs_ends):
            ladders = list(printout.without_ends())
        if ladders:
            return replace(
                self._judge_ladders(right, ladders, printout, is_real), used_case_file=True
            )
        return self._judge_other_words(right, printout, is_real)

    def _judge_ladders(
        self, right: Ladders, ladders: list[Ladder], printout: Printout, is_real: bool
    ) -> Verdict:
        last = printout.last_listing()
        if printout is self._plain and not self._traces and self._needs_ends:
            if end := printout.doubled_end(printout.inner[0]):
                return _broken(right, sorted([*ladders[0], end], key=ladders[0].index))
            if len(last) == 2:
                return _doubt("It printed one end apart from the rest of its ladder")
        # At the highest level, a longer ladder or a repeat is a fault, unless it is in a trace.
        if self._required is Level.EXCELLENT and printout.is_only(ladders):
            verdict = self._graded(right, ladders)
            return (
                verdict if len(ladders) < right.count else replace(verdict, fault=Fault.BAD_ANSWER)
            )
        shortest = [ladder for ladder in ladders if len(ladder) - 1 == right.steps]
        verdict = self._graded(
            right, list(map(list, dict.fromkeys(map(tuple, shortest or ladders))))
        )
        if verdict.finding or is_real:
            return verdict
        if self._says_none(printout):
            return _doubt("It printed a ladder, and also its message for no ladder")
        is_shuffled = sorted(last) == sorted(ladders[-1]) and not any(
            ladders_in(last, printout.ends)
        )
        if is_shuffled and len(right.moves.graph) > len(last) + 3:
            return _doubt("After a ladder, it printed the same words in another order")
        return verdict

    def _judge_other_words(self, right: Ladders, printout: Printout, is_real: bool) -> Verdict:
        """There is a ladder, and none could be followed from end to end."""
        attempt, known = printout.attempt(), printout.known
        if self._says_none(printout) or not attempt:
            return self._graded(right, [])
        if inner := next(printout.without_ends(), None):
            self._leaves_ends_off |= len(printout.words) < len(inner)
            if self._leaves_ends_off:
                what = f"{right.start} to {right.end}: the ladder is printed without both its ends."
                finding = Finding(what, Cause.END_LEFT_OFF, better=[inner])
                return Verdict(finding, Fault.BAD_ANSWER, level=Level.FAIL, used_case_file=True)
        is_one_list = len(set(attempt)) == len(attempt) < len(right.moves.graph) and not is_real
        if inner or (not is_one_list and all(not known.isdisjoint(x) for x in right.layers)):
            verdict = _doubt("It printed a ladder's words, but not one after another")
            return replace(verdict, used_case_file=not is_real)
        if set(printout.ends) <= set(attempt):
            return _broken(right, attempt)
        return self._graded(right, [])

    def _judge_none(self, right: Ladders, printout: Printout) -> Verdict:
        """There is no ladder. Any words will do for that, unless they are those for a ladder."""
        plain, attempt = self._plain, printout.attempt()
        if plain is None or not printout.said.difference(attempt) <= plain.said:
            return _RIGHT
        if attempt and not self._traces:
            return _broken(right, attempt)
        if self._traces:
            is_alike = printout.said == plain.said and bool(attempt)
        else:
            is_alike = self._needs_ends and printout.ends_named >= plain.ends_named > 1
        if is_alike and any(ladders_in(plain.words, plain.ends, self._traces)):
            return _doubt("It answered a pair with no ladder just as it answers one that has one")
        return _RIGHT

    def _judge_one_step(self, right: Ladders, ladders: list[Ladder], printout: Printout) -> Verdict:
        """The pair echoed looks like its ladder, so what is said beside it decides."""
        plain = self._plain or printout
        new_words = printout.said - plain.said - (self._none.said if self._none else set())
        is_denied = self._says_none(printout)
        if not is_denied:
            # The two ends side by side may be an echo, so a longer ladder is taken as the answer.
            if (longer := [ladder for ladder in ladders if len(ladder) > 2]) and not self._traces:
                return self._graded(right, longer)
            is_as_usual = self._traces or printout.ends_named >= plain.ends_named
            if not self._needs_ends or (ladders and is_as_usual):
                return _RIGHT
        is_only_echo = not ladders or (self._none and printout.ends_named <= self._none.ends_named)
        if new_words or not (is_denied or is_only_echo):
            return _doubt("It answered two neighbours in a way of its own")
        return self._graded(right, [])

    def _says_none(self, printout: Printout) -> bool:
        """Whether it printed the words that it uses only when a pair has no ladder."""
        telling = self._none.said - self._plain.said if self._none and self._plain else set()
        return bool(telling) and telling <= printout.said

    def _graded(self, right: Ladders, ladders: list[Ladder]) -> Verdict:
        level, finding = grade(right, ladders)
        if level >= self._required:
            return Verdict(level=level)
        return Verdict(finding, FAULT_AT[level], level=level)


def _doubt(fact: str) -> Verdict:
    return Verdict(
        doubt=f"{fact}. Have it print each ladder whole on one line, or mark it by hand."
    )


def _broken(right: Ladders, attempt: Ladder) -> Verdict:
    finding = first_fault(attempt, (right.start, right.end), right.moves.graph)
    if finding is None:
        return _doubt("It printed a ladder in the words of its own prompts")
    better = [right.ladder(0)] if right else []
    return Verdict(replace(finding, better=better), Fault.BAD_ANSWER, level=Level.FAIL)

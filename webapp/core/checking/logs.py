"""Mark what a program printed: find the output among a student's files, read it, and report."""

import math
import re
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from webapp.core.checking.assignment import Assignment, TaskName
from webapp.core.checking.cases.dictionaries import graph_of
from webapp.core.checking.causes import lost_steps
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.crashes import without_crashes
from webapp.core.checking.findings import (
    LONGEST_LOG,
    Fault,
    Finding,
    NoOutput,
    NotMarked,
    Verdict,
    log_lines,
)
from webapp.core.checking.kits import kit_cases
from webapp.core.checking.ladder.log import LadderLogs
from webapp.core.checking.morphs.log import MorphsLogs, kept_return
from webapp.core.checking.other_files import CASE_FILE, output_in, refuse_other_files
from webapp.core.checking.report import Report
from webapp.core.checking.rubric import part_of, points_of, scores_of_output
from webapp.core.checking.writer.log import PassageLogs
from webapp.core.checking.writer.printout import index_of
from webapp.core.errors import InputError, counted
from webapp.core.ladders.budget import BudgetedGraph, SearchTooLarge
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.morphs import morph_file_length
from webapp.core.ngrams.index import Index
from webapp.core.reading.verbatim import DocumentReader
from webapp.core.words import Pair, Word

Reader = Callable[[list[str], Sequence[Finding]], list[Verdict]]  # given lines and crashes

# A 1-morphs file may be this many times the right answer, and this many characters more.
TIMES_THE_ANSWER, ROOM_FOR_PROMPTS = 4, 100_000
OUT_OF_TIME = (
    "The page ran out of time before it had checked this. Send fewer files at once, or use the "
    "command wordwalk check, which has no time limit."
)
MOST_LINES_OF_A_KIT = 5_000
_COUNTED = {"ladder": "pair", "morphs": "file", "writer": "passage"}


class Checker:
    """Marks outputs for an assignment. A text may have several `readings`, and the best counts."""

    def __init__(
        self, assignment: Assignment, *readings: Graph | Index, pairs: Sequence[Pair] = ()
    ) -> None:
        points_of(assignment)  # a mistake in the rubric is raised now, and blames no student
        self._assignment, self._data, self._has_pairs = assignment, readings[0], bool(pairs)
        may_tidy = "capitals" in assignment.ignore or "punctuation" in assignment.ignore
        if may_tidy and isinstance(index := self._data, Index):
            text = assignment.tidied(index.separator.join(index.tokens_at(0, len(index))))
            readings = (*readings, Index(text, index.characters)) if text.strip() else readings
        n = assignment.to_n(assignment.n[0]) if assignment.n else 0
        self._readers = [_reader(assignment, data, n, pairs) for data in readings]
        self._longest = LONGEST_LOG
        if assignment.task == "morphs" and isinstance(self._data, Graph):
            self._longest = TIMES_THE_ANSWER * morph_file_length(self._data) + ROOM_FOR_PROMPTS

    def __call__(self, output: str) -> Report:
        """The output's report. Raises NotMarked unless it is known to be right or to be wrong."""
        refuse_other_files(output)
        kept = kept_return(output) if self._assignment.task == "morphs" else None
        output = re.sub(r"\r\n?(?=[:,])|\\r|\r", "", output) if kept else output
        lines, crashes = without_crashes(log_lines(output, self._longest))
        if kept and "line-ends" not in self._assignment.ignore:  # like a crash, it costs "output"
            crashes.insert(0, replace(kept.findings[0], fault=Fault.FORM))
        if not self._has_pairs and (by_case := _lines_by_case(self._assignment.task, lines)):
            return self._kit_report(by_case, lines, crashes)
        if isinstance(self._data, BudgetedGraph):
            self._data.renew()  # one student's log must not use up the searches of the next
        reports, first_doubt = [], None
        for read in self._readers:
            try:
                reports.append(self._report(read(lines, crashes), crashes))
            except SearchTooLarge:
                raise NotMarked(
                    "This output has more pairs than one page can search. Leave out any trace, "
                    "name the pairs that count, or use the command wordwalk check ladders."
                ) from None
            except NotMarked as doubt:
                first_doubt = first_doubt or doubt
        if isinstance(first_doubt, NoOutput) and crashes and not reports:
            raise NoOutput(f"{crashes[0].what} {first_doubt}")
        if first_doubt and all(report.findings for report in reports):
            raise first_doubt
        return max(reports, key=lambda report: (not report.findings, report.earned))

    def _kit_report(
        self, by_case: dict[int, list[int]], lines: list[str], crashes: list[Finding]
    ) -> Report:
        """Each of the kit's small cases is judged against its own dictionary or text."""
        assignment = replace(self._assignment, word_length=0)
        verdicts, cases = [], kit_cases(assignment.task)
        for place, numbers in by_case.items():
            case, own = cases[place], [""] * len(lines)
            for number in numbers:
                own[number - 1] = CASE_FILE.sub("", lines[number - 1])
            data = index_of(case.content, False) if case.n else graph_of(case.content)
            try:
                if case.needs not in assignment.ignore:
                    own_crashes = [crash for crash in crashes if crash.line in numbers]
                    verdicts += _reader(assignment, data, case.n, ())(own, own_crashes)
            except NotMarked as doubt:
                raise NotMarked(f"The kit's case {place + 1} cannot be judged. {doubt}") from None
        made_up = _case_of(assignment.task).keys()
        for line in (f.line for each in verdicts for f in each.findings if f.line):
            if made_up.isdisjoint(re.findall("[a-z]+", lines[line - 1].lower())):
                raise NotMarked(
                    f"Line {line} is not about the kit's cases, and others are. Check the kit's "
                    "cases and your own words separately."
                )
        report = self._report(verdicts, crashes, is_kit=True)
        shown = f"This output shows {len(by_case)} of the kit's {len(cases)} small cases."
        return replace(report, summary=f"{report.summary} {shown}")

    def _report(
        self, verdicts: list[Verdict], crashes: list[Finding], is_kit: bool = False
    ) -> Report:
        if not verdicts:
            raise NotMarked("This output answers nothing that the assignment asks for.")
        findings = [finding for verdict in verdicts for finding in verdict.findings]
        missed = [finding for finding in findings if finding.missed]
        # Some bug would bar any one ladder, so a single pair of a student's choice proves nothing.
        is_enough = len(missed) > 1 or is_kit or self._assignment.task == "morphs"
        one_of_each = {finding.fault: finding for finding in missed if is_enough}
        causes = {fault: lost_steps(finding, verdicts) for fault, finding in one_of_each.items()}
        findings = [replace(each, cause=causes.get(each.fault) or each.cause) for each in findings]
        findings += [each for each in crashes if all(each.line != f.line for f in findings)][:1]
        scores = scores_of_output(self._assignment, verdicts, bool(crashes))
        lost = {score.part: score.lost for score in scores}
        right = sum(not verdict.findings for verdict in verdicts)
        return Report(
            f"{right:,} of {counted(len(verdicts), _COUNTED[self._assignment.task])} right.",
            [replace(each, cost=lost[part_of(each.fault, lost)]) for each in findings],
            scores,
            verdicts,
            min((each.level for each in verdicts if each.level is not None), default=None),
        )

    def mark(self, work: Submission, read: DocumentReader, deadline: float = math.inf) -> Report:
        """Check all of a student's files that hold output, as if they were one.

        No file is begun after the `deadline`, which is by `time.monotonic`.
        """
        alone: dict[str, Report] = {}  # each output counts, even if it is unclear by itself
        report = Report("There is no output here. Hand in what the program prints, as a .txt file.")
        try:
            for file in work.load() if time.monotonic() < deadline else ():
                output = ""
                try:
                    if time.monotonic() < deadline and (output := output_in(file, read)):
                        alone[output] = self(output)
                except InputError as error:
                    report = Report.refusing(error)
                    alone |= {output: report} if output and not isinstance(error, NoOutput) else {}
            if time.monotonic() > deadline:
                raise NotMarked(OUT_OF_TIME)
            whole = "\n\n".join(alone)
            report = self(whole) if len(alone) > 1 else alone.get(whole, report)
        except InputError as error:
            report = Report.refusing(error)
        except MemoryError:
            report = Report("There is not enough memory to check this. Hand in a smaller output.")
        return replace(report, student=work.student)


def _reader(assignment: Assignment, data: Graph | Index, n: int, pairs: Sequence[Pair]) -> Reader:
    if isinstance(data, Index):
        return PassageLogs(data, n, assignment)
    if assignment.task == "ladder":
        return LadderLogs(data, assignment, pairs)
    return MorphsLogs(data, assignment.word_length)


def _lines_by_case(task: TaskName, lines: list[str]) -> dict[int, list[int]]:
    """The numbers of the lines for each of the kit's cases, known by its name or made-up words.

    Any lines before the first case go with it, so that no answer in them is passed over.
    """
    case_of, starts = _case_of(task), {}
    for number, line in enumerate(lines if len(lines) < MOST_LINES_OF_A_KIT else (), 1):
        words = re.findall("[a-z]+", line.lower())
        if (name := CASE_FILE.search(line)) and int(name[1]) - 1 in case_of.values():
            starts[number] = int(name[1]) - 1
        elif not case_of.keys().isdisjoint(words):
            starts[number] = next(case_of[word] for word in words if word in case_of)
    numbers, place = defaultdict(list), next(iter(starts.values()), 0)
    for number in range(1, len(lines) + 1) if starts else ():
        numbers[place := starts.get(number, place)].append(number)
    return numbers


@cache
def _case_of(task: TaskName) -> dict[Word, int]:
    """Each made-up word, with the place of its case in the kit."""
    cases = enumerate(kit_cases(task))
    return {word: at for at, case in cases for word in re.findall("[a-z]+", case.content.lower())}

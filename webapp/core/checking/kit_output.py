"""Mark what a program printed for the kit's small cases, known by their made-up words."""

from collections import defaultdict
from dataclasses import replace
from functools import cache

from webapp.core.checking.assignment import Assignment, TaskName
from webapp.core.checking.cases.case import Case, Fault
from webapp.core.checking.cases.dictionaries import graph_of
from webapp.core.checking.crashes import without_crashes
from webapp.core.checking.examination import MOST_WITH_A_WRONG_ALGORITHM, judge_for
from webapp.core.checking.findings import (
    LONGEST_LOG,
    CaseResult,
    Finding,
    Level,
    NotMarked,
    Outcome,
    Report,
    log_lines,
    without_terminal_codes,
)
from webapp.core.checking.kits import kit_cases
from webapp.core.checking.ladder.faults import without_letter_marks
from webapp.core.checking.ladder.log_judge import EXAMPLE, LadderChecker
from webapp.core.checking.ladder.log_lines import bad_steps, read_line, words_in
from webapp.core.checking.other_files import CASE_FILE, refuse_other_files
from webapp.core.checking.outputs import Checker
from webapp.core.checking.verdicts import Verdict
from webapp.core.checking.writer.log import between_marks, length_typed
from webapp.core.words import Word

MOST_WORDS_OF_PROMPTS = 300  # different words


def with_kit_cases(task: TaskName, level: Level, check: Checker) -> Checker:
    """A checker for one student's own work, which may be for the small cases."""
    return lambda output: check_kit_output(task, level, output) or check(output)


def check_kit_output(task: TaskName, level: Level, output: str) -> Report | None:
    """The report on the small cases in this output, or None if it has none of their words."""
    if len(output) > LONGEST_LOG or _case_of(task).keys().isdisjoint(_words(output)):
        return None
    refuse_other_files(output)
    lines, crashes = without_crashes(log_lines(output))
    _refuse_other_data(task, lines)
    cases, crash_at = kit_cases(task), {crash.line: crash for crash in crashes}
    results: list[CaseResult] = []
    findings: list[Finding] = []
    levels: list[Level] = []
    for place, numbers in sorted(_lines_by_case(task, lines).items()):
        case, own = cases[place], [CASE_FILE.sub("", lines[number - 1]) for number in numbers]
        if crash := next(filter(None, map(crash_at.get, numbers)), None):
            verdict = Verdict(crash, Fault.CRASH, level=Level.FAIL if task == "ladder" else None)
        else:
            verdict = _judge(Assignment(task, level), case, own)
        if verdict.doubt:
            what = f"Case {place + 1}, “{case.name}”, from line {numbers[0]}, could not be judged."
            raise NotMarked(f"{what} {verdict.doubt}")
        if finding := verdict.finding:
            # A case's bug is known only if the cases before it have ruled out the others.
            is_first = len(results) == place and not findings and verdict.fault in case.symptoms
            cause = (case.cause if is_first else None) or finding.cause
            line = crash.line if crash else numbers[0]
            what = f"Case {place + 1}: {finding.what}"
            findings.append(replace(finding, what=what, cause=cause, line=line))
        remark = finding.what if finding else ""
        results.append(CaseResult(case.name, case.weight, verdict.outcome, remark))
        levels += [] if verdict.level is None else [verdict.level]
    return _report(results, findings, min(levels, default=None), len(cases)) if results else None


def _report(
    results: list[CaseResult], findings: list[Finding], level: Level | None, in_kit: int
) -> Report:
    right = [each for each in results if each.outcome is Outcome.RIGHT]
    share = sum(each.weight for each in right) / sum(each.weight for each in results)
    if any(each.weight > 1 and each.outcome is Outcome.WRONG for each in results):
        share *= MOST_WITH_A_WRONG_ALGORITHM
    note = f"This output shows {len(results)} of the kit's {in_kit} small cases."
    summary = f"{len(right)} of {len(results)} cases passed."
    return Report(summary, findings, share, [note], level, cases=results)


def _words(text: str) -> list[Word]:
    return words_in(without_letter_marks(without_terminal_codes(text)))


@cache
def _case_of(task: TaskName) -> dict[Word, int]:
    """Each made-up word, with the place of its case in the kit."""
    cases = enumerate(kit_cases(task))
    return {word: place for place, case in cases for word in words_in(case.content)}


def _refuse_other_data(task: TaskName, lines: list[str]) -> None:
    others = [line for line in lines if _case_of(task).keys().isdisjoint(_words(line))]
    chains = (chain for line in others for chain in read_line(line).chains)
    has_ladder = task == "ladder" and any(len(c) - len(bad_steps(c)) > 2 for c in chains)
    has_passage = task == "writer" and any(len(each.tokens) > 5 for each in between_marks(others))
    if has_ladder or has_passage or len(set(_words("\n".join(others)))) > MOST_WORDS_OF_PROMPTS:
        raise NotMarked(
            "This holds output for the kit's small cases and for other data. Check each by itself."
        )


def _lines_by_case(task: TaskName, lines: list[str]) -> dict[int, list[int]]:
    """The numbers of each case's lines, which run from its file name or its first word."""
    case_of, numbers, place = _case_of(task), defaultdict(list), None
    for number, line in enumerate(lines, 1):
        if (name := CASE_FILE.search(line)) and int(name[1]) - 1 in case_of.values():
            place = int(name[1]) - 1
        place = next((case_of[word] for word in _words(line) if word in case_of), place)
        if place is not None:
            numbers[place].append(number)
    return numbers


def _judge(assignment: Assignment, case: Case, lines: list[str]) -> Verdict:
    # A judge learns a layout from whole runs. Pasted lines are not that, so each gets a new judge.
    judge, output = judge_for(assignment), "\n".join(lines)
    if assignment.task == "writer":
        typed = next(filter(None, map(length_typed, lines)), case.length)
        runs = [(" ".join(each.tokens), each.wanted or typed) for each in between_marks(lines)]
        verdicts = [judge(replace(case, length=n), text) for text, n in runs or [(output, typed)]]
        return next((each for each in verdicts if each.finding or each.doubt), verdicts[0])
    verdict = judge(case, output)
    if assignment.task == "morphs" or verdict.used_case_file or verdict.fault is Fault.BAD_ANSWER:
        return verdict
    # With no ladder to show, only the log's wording tells an echo or a "none" from an answer.
    pairs = [(start.lower(), end.lower()) for start, end in case.pairs]
    try:
        report = LadderChecker(graph_of(case.content), assignment.level, pairs)(output)
    except NotMarked:
        return Verdict(doubt=f"No answer could be read. Print it like this: {EXAMPLE}")
    return Verdict(next(iter(report.findings), None), verdict.fault, level=report.level)

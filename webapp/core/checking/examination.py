"""Put a program through its cases, and mark it only if the evidence is clear."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from webapp.core.checking.assignment import KIT_INPUT, Assignment
from webapp.core.checking.cases.case import Case, Fault
from webapp.core.checking.findings import (
    CaseResult,
    Finding,
    Level,
    NotMarked,
    Outcome,
    Report,
    first_line,
)
from webapp.core.checking.ladder.program_judge import LadderJudge
from webapp.core.checking.morphs.program_judge import judge_morphs
from webapp.core.checking.runs import Run
from webapp.core.checking.verdicts import Judge, Verdict
from webapp.core.checking.writer.program_judge import WriterJudge
from webapp.core.errors import shorten

# Runs a case. Given True, it ends the input of a program that waits for more, and lets it go on.
Runner = Callable[[Case, bool], Run]

CHANCES_TO_USE_CASE_FILE = 2
MOST_STOPS = 2
MOST_WITH_A_WRONG_ALGORITHM = 0.7
_TROUBLE = (Fault.CRASH, Fault.ENDLESS)


@dataclass(frozen=True)
class JudgedRun:
    case: Case
    run: Run
    verdict: Verdict


def examine(assignment: Assignment, cases: Sequence[Case], run_case: Runner) -> Report:
    """The program's report. Raises NotMarked unless it is known to be right or to be wrong."""
    trials = list(_trials(assignment, cases, run_case))
    if not any(trial.verdict.used_case_file for trial in trials):
        raise NotMarked(
            _explain_unused_case_file(assignment, trials[0]), repeat=trials[0].run.repeat
        )
    results = [_result(trial) for trial in trials]
    if _stops(trials) >= MOST_STOPS:
        why = "It was not run, because the program had to be stopped twice."
        rest = cases[cases.index(trials[-1].case) + 1 :]
        results += [CaseResult(c.name, c.weight, Outcome.NOT_MARKED, why) for c in rest]
    wrong = [trial for trial in trials if trial.verdict.finding]
    is_algorithm_wrong = any(trial.case.group != "reading" for trial in wrong)
    if (doubted := next((t for t in trials if t.verdict.doubt), None)) and not is_algorithm_wrong:
        reason = f"The case “{doubted.case.name}” could not be judged. {doubted.verdict.doubt}"
        raise NotMarked(reason, results, doubted.run.repeat)
    right = [each for each in results if each.outcome is Outcome.RIGHT]
    earned = sum(each.weight for each in right)
    share = earned / (earned + sum(trial.case.weight for trial in wrong))
    return Report(
        f"{len(right)} of {len(results)} cases passed.",
        list(_findings(wrong)),
        share * MOST_WITH_A_WRONG_ALGORITHM if is_algorithm_wrong else share,
        level=min((t.verdict.level for t in trials if t.verdict.level is not None), default=None),
        notes=sorted({trial.verdict.note for trial in trials} - {""}),
        cases=results,
    )


def judge_for(assignment: Assignment) -> Judge:
    if assignment.task == "ladder":
        return LadderJudge(assignment)
    return WriterJudge(assignment) if assignment.task == "writer" else judge_morphs


def _trials(assignment: Assignment, cases: Sequence[Case], run_case: Runner) -> Iterator[JudgedRun]:
    judge, trials = judge_for(assignment), list[JudgedRun]()
    first = run_case(cases[0], False)
    # Some programs answer only when their input ends.
    end_input = first.asked_for_more and not judge(cases[0], first.output).used_case_file
    takes_more_pairs = first.typed > first.script.needed and not (
        first.asked_for_more or first.crashed
    )
    for case in cases:
        if len(case.pairs) > 1 and not takes_more_pairs:
            continue
        run = first if case is cases[0] and not end_input else run_case(case, end_input)
        if len(case.pairs) > 1 and run.typed < run.script.needed and not run.crashed:
            continue  # it answers one pair and ends
        verdict = _verdict(assignment, case, run, judge(case, run.output), end_input)
        trials.append(JudgedRun(case, run, verdict))
        yield trials[-1]
        has_used_a_file = any(trial.verdict.used_case_file for trial in trials)
        has_had_its_chances = len(trials) >= CHANCES_TO_USE_CASE_FILE or run.stopped
        is_hopeless = has_had_its_chances and not has_used_a_file
        # If the plainest answer cannot be judged, no other can be trusted.
        if is_hopeless or trials[0].verdict.doubt or _stops(trials) >= MOST_STOPS:
            return


def _stops(trials: Sequence[JudgedRun]) -> int:
    return sum(bool(trial.run.stopped) and not trial.run.asked_for_more for trial in trials)


def _verdict(
    assignment: Assignment, case: Case, run: Run, answer: Verdict, end_input: bool
) -> Verdict:
    """The verdict on the answer, unless the program crashed or had to be stopped."""
    is_answered = answer.outcome is Outcome.RIGHT and answer.used_case_file
    # What a program does when its input runs out is no part of the task.
    is_excused = run.asked_for_more and (is_answered or run.ran_out_of_input or not end_input)
    if is_excused or not (run.stopped or run.crashed):
        return answer
    trouble = run.stopped or run.crash
    if advice := _advice_if_blameless(assignment, case, run):
        is_wrong_anyway = answer.finding and answer.used_case_file
        return (
            answer
            if is_wrong_anyway
            else replace(answer, finding=None, doubt=f"{trouble} {advice}")
        )
    if is_answered:
        trouble = f"Its answer was right, but then it went wrong. {trouble}"
    level = Level.FAIL if assignment.task == "ladder" else None
    fault = Fault.ENDLESS if run.stopped else Fault.CRASH
    return Verdict(
        Finding(trouble),
        fault,
        level=level,
        used_case_file=answer.used_case_file and not run.stopped,
    )


def _advice_if_blameless(assignment: Assignment, case: Case, run: Run) -> str:
    """What to change, if the assignment's settings may have caused the crash or the stop."""
    if run.typed > run.script.needed and assignment.input in (None, KIT_INPUT[assignment.task]):
        return (
            "That was after the kit's closing line. Say what ends the program with the key input."
        )
    if run.timed_out and case.group == "full size" and assignment.task != "morphs":
        return 'Allow more time with the key timeout, or set ignore = ["full-size"].'
    return ""


def _result(trial: JudgedRun) -> CaseResult:
    verdict = trial.verdict
    remark = verdict.finding.what if verdict.finding else verdict.doubt
    return CaseResult(trial.case.name, trial.case.weight, verdict.outcome, remark)


def _findings(wrong: Sequence[JudgedRun]) -> Iterator[Finding]:
    """The first wrong answer and the first crash of the algorithm, each with its cause.

    A later failure may come from the same bug, so its case's cause would be a guess. Each case of
    reading has one difficulty alone, so it names its cause whenever the algorithm is sound.
    """
    explained: set[bool] = set()
    shown = set()
    for trial in wrong:
        case, verdict = trial.case, trial.verdict
        is_trouble = verdict.fault in _TROUBLE
        if verdict.finding is None or is_trouble in explained:
            continue
        cause = case.cause_of(verdict.fault) or verdict.finding.cause
        finding = replace(verdict.finding, cause=cause, line=None)
        if case.group != "reading" and (case.needs != "no-ladder" or is_trouble):
            explained.add(is_trouble)
        if (finding.cause or finding.what) not in shown:
            shown.add(finding.cause or finding.what)
            yield replace(finding, repeat=trial.run.repeat)


def _explain_unused_case_file(assignment: Assignment, first: JudgedRun) -> str:
    """What the program did with the first case, and the keys that might describe it."""
    run, is_writer = first.run, assignment.task == "writer"
    facts = [f"The program was not seen to use the case's {'text' if is_writer else 'dictionary'}."]
    if run.stopped or run.crashed:
        facts.append(run.stopped or run.crash)
    elif printed := (run.output + run.errors).strip():
        facts += [first_line(run.output + run.errors), _last_line(printed)]
        facts.append(run.last_error and f"Its last error message was “{run.last_error}”.")
    else:
        facts.append("It printed nothing.")
    if run.asked_for_more:
        facts.append("It waited for more than was typed.")
    elif run.typed < run.script.needed:
        facts.append(f"It took only {run.typed} of the {run.script.needed} lines to be typed.")
    keys = [
        "opens, if it opens a file by a name of its own",
        "input or arguments, if it asks for other things or in another order",
        'unit or ignore = ["length"], if it counts something other than words'
        if is_writer
        else "word_length, if it takes words of one length only",
        "writes, if it writes its answer to a file",
        "files, if it is only a function and needs your driver",
    ]
    advice = "\nIf that is no bug, describe the task in an assignment file, with one of these keys:"
    return " ".join(filter(None, facts)) + "\n  ".join([advice, *keys])


def _last_line(printed: str) -> str:
    _, has_more, last = printed.rpartition("\n")
    return has_more and f"The last reads “{shorten(last.strip(), 120)}”."

"""Put a track's functions through their trials, and judge each stage where that is certain."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, repeat, takewhile

from webapp.core.checking.cases import Case
from webapp.core.checking.findings import (
    CaseResult,
    Cause,
    Finding,
    Level,
    NotMarked,
    Outcome,
    Report,
)
from webapp.core.checking.lab import ladders, maps, neighbors, passages
from webapp.core.checking.lab.stages import Stage, stages_of
from webapp.core.checking.lab.trials import Mistake, Reply, Transcript, Trial
from webapp.core.checking.lab.troubles import defined_twice, explain, not_loaded, not_written

OUT_OF_TIME = (
    "The check ran out of time here, which does not mean that your code is wrong. This computer "
    "may be slow or busy: close other tabs and check again. If that fails, make the code quicker."
)
TOO_SLOW = (
    "It was right on every small case, but it did not finish on a real dictionary in time. "
    "Make it quicker: looking a word up in a set is quick, and going through a list is slow."
)


@dataclass(frozen=True)
class StageResult:
    """Unless a stage is right, `finding` says why not, and `case` is where that showed."""

    stage: Stage
    outcome: Outcome
    finding: Finding | None = None
    case: Case | None = None
    cases: Sequence[CaseResult] = ()
    is_written: bool = True


@lru_cache(maxsize=16)
def trials_up_to(last: Stage, real_words: str) -> list[Trial]:
    """The trials of a stage and of those before it. The slow ones come last, so they spoil none."""
    makers = {
        "neighbors": lambda: neighbors.trials(real_words),
        "shortest_ladder": lambda: ladders.trials("shortest_ladder", real_words),
        "all_shortest_ladders": lambda: ladders.trials("all_shortest_ladders", real_words),
        "build_map": maps.trials,
        "next_word": passages.next_word_trials,
        "write": passages.write_trials,
    }
    stages = stages_of(last.track)[: last.number]
    trials = [trial for stage in stages for trial in makers[stage.function]()]
    return sorted(trials, key=lambda trial: not trial.is_small)


def examine(last: Stage, real_words: str, transcript: Transcript) -> list[StageResult]:
    """A result for each stage up to the `last`, from what came of its `trials_up_to`."""
    trials = trials_up_to(last, real_words)
    answers = list(zip(trials, chain(transcript.replies, repeat(Reply())), strict=False))
    results = []
    for stage in stages_of(last.track)[: last.number]:
        if transcript.trouble:
            results.append(StageResult(stage, Outcome.NOT_MARKED, not_loaded(transcript.trouble)))
        elif stage.function not in transcript.written:
            finding = not_written(stage.function, transcript)
            results.append(StageResult(stage, Outcome.WRONG, finding, is_written=False))
        else:
            own = (each for each in answers if each[0].function == stage.function)
            results.append(_stage_result(stage, own, defined_twice(stage.function, transcript)))
    return results


def to_explain(results: Sequence[StageResult]) -> StageResult:
    """The last stage's result, unless that fails and an earlier fault may be the reason."""
    if results[-1].outcome is Outcome.RIGHT or not results[-1].is_written:
        return results[-1]
    faulty = (each for each in results if each.is_written and each.outcome is Outcome.WRONG)
    return next(faulty, results[-1])


def first_mistake(trial: Trial, reply: Reply) -> Mistake | None:
    """The trial's first wrong value or its trouble, with the call that repeats it."""
    judged = [call.judge(value) for call, value in zip(trial.calls, reply.values, strict=False)]
    if reply.trouble:
        judged.append(explain(reply.trouble))
    for call, mistake in zip(trial.calls, judged, strict=False):
        if mistake:
            given = {"given": trial.given} if trial.is_small else {}
            how = {"case": trial.case.name, **given, "call": call.line}
            finding = replace(
                mistake.finding,
                cause=mistake.finding.cause or trial.case.cause_of(mistake.fault),
                repeat=how | dict(mistake.finding.repeat),
            )
            return replace(mistake, finding=finding)
    return None


def _stage_result(
    stage: Stage, answers: Iterable[tuple[Trial, Reply]], warning: str
) -> StageResult:
    """The first failure sets the outcome and the cause. The smallest like it is shown."""
    cases = []
    failures: dict[tuple[Outcome, Cause | None], list[tuple[Trial, Finding]]] = {}
    for trial, reply in answers:
        outcome, finding = _judged(trial, reply)
        remark = finding.what if finding else ""
        cases.append(CaseResult(trial.case.name, trial.case.weight, outcome, remark))
        if finding:
            failures.setdefault((outcome, finding.cause), []).append((trial, finding))
    if not failures:
        return StageResult(stage, Outcome.RIGHT, cases=cases)
    (outcome, _), alike = next(iter(failures.items()))
    trial, finding = min(alike, key=lambda failure: failure[0].size)
    finding = replace(finding, what=f"{finding.what} {warning}".strip())
    return StageResult(stage, outcome, finding, trial.case, cases)


def _judged(trial: Trial, reply: Reply) -> tuple[Outcome, Finding | None]:
    ending = reply.trouble.kind if reply.trouble else ""
    if mistake := first_mistake(trial, reply):
        if ending == "time":
            return Outcome.NOT_MARKED, Finding(OUT_OF_TIME if trial.is_small else TOO_SLOW)
        if ending in ("button", "crash"):
            return Outcome.NOT_MARKED, replace(mistake.finding, cause=None)
        return Outcome.WRONG, mistake.finding
    if len(reply.values) < len(trial.calls):
        return Outcome.NOT_MARKED, Finding("It was not run, because the code had been stopped.")
    return Outcome.RIGHT, None


def report_of(results: Sequence[StageResult]) -> Report:
    """A whole track's report. Raises NotMarked unless it is known to be right or to be wrong."""
    cases = [
        replace(case, name=f"{result.stage.function}: {case.name}")
        for result in results
        for case in result.cases
    ]
    if not any(result.is_written for result in results):
        names = ", ".join(result.stage.function for result in results)
        raise NotMarked(f"None of these functions is written: {names}. Is it the right track?")
    wrong = [each.finding for each in results if each.outcome is Outcome.WRONG and each.finding]
    doubt = next((each.finding for each in results if each.outcome is Outcome.NOT_MARKED), None)
    if doubt and not any(case.outcome is Outcome.WRONG for case in cases):
        place = f"Line {doubt.line}: " if doubt.line else ""
        raise NotMarked(place + doubt.what, cases, doubt.repeat)
    passed = [result for result in results if result.outcome is Outcome.RIGHT]
    in_a_row = len(list(takewhile(passed.__contains__, results)))
    return Report(
        f"{len(passed)} of {len(results)} stages passed.",
        wrong,
        len(passed) / len(results),
        level=Level(in_a_row) if results[0].stage.track == "ladder" else None,
        cases=cases,
    )

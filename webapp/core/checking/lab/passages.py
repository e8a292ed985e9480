"""Try `next_word(model, prefix)` and `write(model, length)`. Each is given a right map."""

from collections import Counter
from dataclasses import replace
from functools import partial

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import Case
from webapp.core.checking.findings import Cause, Verdict
from webapp.core.checking.lab.maps import Map, Prefix, right_map, small_cases
from webapp.core.checking.lab.trials import Call, Trial, as_words, wrong, wrong_kind
from webapp.core.checking.writer import odds
from webapp.core.checking.writer.judge import Passage, PassageJudge
from webapp.core.errors import quoted, shorten
from webapp.core.ngrams.index import Index

DRAWS = 1200
DRAWS_IN_A_PATTERN = 200
_LONG_LIST = Case("a long list", " ".join(f"z {letter}" for letter in "bcdfghjkpqvwx"), n=2)
# The judge of passages also names bugs in making the map, and these functions make none.
_CAUSES_IN_WRITING = (Cause.WRONG_LENGTH, Cause.OFF_BY_ONE, Cause.REPEATS_DROPPED, Cause.WRONG_ODDS)


def next_word_trials() -> list[Trial]:
    trials = []
    for case in [*small_cases(), _LONG_LIST]:
        model = right_map(case.content.split(), case.n)
        calls = [
            Call(f"next_word(model, {prefix!r})", partial(_judge_word, model, prefix))
            for prefix in model
        ]
        for prefix in (each for each in model if len(set(model[each])) > 1):
            line = f"next_word(model, {prefix!r}) and model"
            calls += [Call(line, partial(_judge_model, model)), draws_call(model, prefix)]
        trials.append(Trial("next_word", case, f"model = {model!r}", calls))
    return trials


def write_trials() -> list[Trial]:
    return [
        Trial(
            "write",
            case,
            f"model = {right_map(case.content.split(), case.n)!r}",
            [write_call(case)],
        )
        for case in small_cases()
    ]


def write_call(case: Case) -> Call:
    return Call(f"write(model, {case.length})", partial(_judge_passage, case))


def draws_call(model: Map, prefix: Prefix) -> Call:
    line = f"[next_word(model, {prefix!r}) for _ in range({DRAWS})]"
    return Call(line, partial(_judge_draws, model, prefix))


def _judge_word(model: Map, prefix: Prefix, value: object) -> Verdict:
    if not isinstance(value, str):
        return wrong_kind(value, "one token")
    if value in model[prefix]:
        return Verdict()
    listed = shorten(repr(model[prefix]), 100)
    return wrong(f"It chose {quoted(value)}, and the list for {prefix!r} is {listed}.")


def _judge_model(model: Map, value: object) -> Verdict:
    what = "It changed the model. Choose from the list without removing or moving anything."
    return Verdict() if value == model else wrong(what)


def _judge_draws(model: Map, prefix: Prefix, value: object) -> Verdict:
    values = value if isinstance(value, list) else [value]
    for stray in (each for each in values if each not in model[prefix]):
        return _judge_word(model, prefix, stray)
    draws = list(map(str, values))
    right, drawn = Counter(model[prefix]), Counter(draws)
    # Draws from one list are a passage with N = 1.
    if cause := odds.suspect(draws, 1, lambda _: right, tries=1):
        fair = {token: DRAWS * count // right.total() for token, count in right.items()}
        least, *_, most = sorted(right, key=lambda token: drawn[token] - fair[token])
        shares = (
            f"{quoted(t)} {drawn[t]:,} times, where about {fair[t]:,} is fair"
            for t in (most, least)
        )
        return wrong(f"In {DRAWS:,} tries it chose {', and '.join(shares)}.", cause)
    if odds.suspect(draws[:DRAWS_IN_A_PATTERN], 2, lambda _: right, tries=1):
        return wrong("Its choices follow a pattern. Each must be a fresh random choice.")
    return Verdict()


def _judge_passage(case: Case, value: object) -> Verdict:
    if not (tokens := as_words(value)):
        return wrong_kind(value, f"a list of {case.length} tokens")
    judge = PassageJudge(Index(case.content), case.n, Assignment("writer"))
    if not (findings := judge(Passage(tokens, wanted=case.length)).findings):
        return Verdict()
    cause = findings[0].cause if findings[0].cause in _CAUSES_IN_WRITING else None
    opening, rest = tokens[: case.n - 1], set(tokens[case.n - 1 :])
    if rest and judge.breaks(tokens) and not any(judge.breaks([*opening, token]) for token in rest):
        cause = Cause.PREFIX_STUCK
    return Verdict([replace(findings[0], cause=cause)])

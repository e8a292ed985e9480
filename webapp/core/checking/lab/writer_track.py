"""The calls that try the writer track's functions, and the judges of what they return."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from webapp.core.checking import cases
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import Case
from webapp.core.checking.findings import Cause, Verdict
from webapp.core.checking.lab.trials import (
    Call,
    Trial,
    alone_and_in_a_row,
    as_words,
    wrong,
    wrong_kind,
)
from webapp.core.checking.writer import odds
from webapp.core.checking.writer.judge import Passage, PassageJudge
from webapp.core.errors import counted, quoted, shorten
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.tokens import Token

Prefix = tuple[Token, ...]
Map = dict[Prefix, list[Token]]

WANTED = "a dict from tuples of tokens to lists of tokens"
# A token of one letter hides the bugs that take a word apart or tidy it.
WHOLE_WORDS = Case("whole words", "We walk, we talk. We run we sing We rest", n=2, length=37)
DRAWS = 1200
DRAWS_IN_A_PATTERN = 200
_LONG_LIST = Case("a long list", " ".join(f"z {letter}" for letter in "bcdfghjkpqvwx"), n=2)
# The judge of passages also names bugs in making the map, and these functions make none.
_CAUSES_IN_WRITING = (Cause.WRONG_LENGTH, Cause.OFF_BY_ONE, Cause.REPEATS_DROPPED, Cause.WRONG_ODDS)


def small_cases() -> list[Case]:
    """The writer's cases without their causes, which apply only to whole programs."""
    planned = cases.small_cases(Assignment("writer", unit="characters", ignore=["spacing"]))
    spaced = [replace(case, content=" ".join(case.content), cause=None) for case in planned]
    return [*spaced, WHOLE_WORDS]


def trials(function: str) -> list[Trial]:
    """`next_word` and `write` are each given a right map."""
    if function != "build_map":
        return _next_word_trials() if function == "next_word" else _write_trials()
    plain, *others = map(map_trial, small_cases())
    alone, _, twice = alone_and_in_a_row(replace(plain, calls=[*plain.calls] * 2))
    return [alone, twice, *others]


def map_trial(case: Case) -> Trial:
    tokens = case.content.split()
    call = Call(f"build_map(tokens, {case.n})", partial(_judge_map, tokens, case.n))
    return Trial("build_map", case, f"tokens = {tokens!r}", [call])


def right_map(tokens: Sequence[Token], n: int, places: int | None = None) -> Map:
    """The map of the text as a ring. With `places`, only that many N-grams go into it."""
    right: Map = {}
    for place in range(len(tokens) if places is None else places):
        *prefix, successor = (tokens[at % len(tokens)] for at in range(place, place + n))
        right.setdefault(tuple(prefix), []).append(successor)
    return right


def as_map(value: object) -> Map | None:
    """The value if it has a map's form, or else None."""
    if not isinstance(value, dict) or not all(isinstance(key, tuple) for key in value):
        return None
    lists = {key: words for key in value if (words := as_words(value[key])) is not None}
    return lists if len(lists) == len(value) else None


def _judge_map(tokens: Sequence[Token], n: int, value: object) -> Verdict:
    if (given := as_map(value)) is None:
        kinds = set(map(type, value.values())) if isinstance(value, dict) else set()
        causes: dict[type, Cause] = {set: Cause.REPEATS_DROPPED, str: Cause.SUCCESSOR_REPLACED}
        return wrong_kind(value, WANTED, causes.get(kinds.pop()) if len(kinds) == 1 else None)
    if (sizes := set(map(len, given))) and n - 1 not in sizes:
        what = f"With n = {n}, a prefix has {counted(n - 1, 'token')}. Yours has {min(sizes)}."
        off_by_one = {n: Cause.N_TOO_LARGE, n - 2: Cause.N_TOO_SMALL}
        return wrong(what, off_by_one.get(min(sizes)))
    right = right_map(tokens, n)
    for prefix in right | given:
        wanted, listed = right.get(prefix), given.get(prefix)
        if Counter(listed) != Counter(wanted) or wanted is None:
            what = f"{_entry('The map', 'should have', prefix, wanted)} "
            what += _entry("Yours", "has", prefix, listed)
            return wrong(what, _why_different(tokens, n, given))
    return Verdict()


def _entry(whose: str, verb: str, prefix: Prefix, successors: list[Token] | None) -> str:
    held = "no entry" if successors is None else shorten(repr(successors), 100)
    return f"{whose} {verb} {held} for {shorten(repr(prefix), 100)}."


def _why_different(tokens: Sequence[Token], n: int, given: Map) -> Cause | None:
    """The bug that would make exactly this map, if there is one."""
    right, unwrapped = right_map(tokens, n), len(tokens) - n + 1
    stopping = range(max(0, unwrapped - 1), len(tokens))
    suspects = [
        (Cause.NO_WRAP, right_map(tokens, n, unwrapped)),
        *((Cause.PLACES_SKIPPED, right_map(tokens, n, places)) for places in stopping),
        (Cause.SUCCESSOR_REPLACED, {prefix: each[-1:] for prefix, each in right.items()}),
        (Cause.REPEATS_DROPPED, {prefix: list(set(each)) for prefix, each in right.items()}),
    ]
    return next((cause for cause, made in suspects if _counts(made) == _counts(given)), None)


def _counts(successors: Mapping[Prefix, list[Token]]) -> dict[Prefix, Counter[Token]]:
    return {prefix: Counter(each) for prefix, each in successors.items()}


def _next_word_trials() -> list[Trial]:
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


def _write_trials() -> list[Trial]:
    models = ((case, right_map(case.content.split(), case.n)) for case in small_cases())
    return [Trial("write", case, f"model = {model}", [write_call(case)]) for case, model in models]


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

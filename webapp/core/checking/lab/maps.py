"""Try `build_map(tokens, n)` on the random writer's cases."""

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
from webapp.core.errors import counted, shorten
from webapp.core.ngrams.tokens import Token

Prefix = tuple[Token, ...]
Map = dict[Prefix, list[Token]]

WANTED = "a dict from tuples of tokens to lists of tokens"
# A token of one letter hides the bugs that take a word apart or tidy it.
WHOLE_WORDS = Case("whole words", "We walk, we talk. We run we sing We rest", n=2, length=37)


def small_cases() -> list[Case]:
    """The writer's cases without their causes, which apply only to whole programs."""
    planned = cases.small_cases(Assignment("writer", unit="characters"))
    spaced = [replace(case, content=" ".join(case.content), cause=None) for case in planned]
    return [*spaced, WHOLE_WORDS]


def trials() -> list[Trial]:
    plain, *others = map(trial_of, small_cases())
    alone, _, twice = alone_and_in_a_row(replace(plain, calls=[*plain.calls] * 2))
    return [alone, twice, *others]


def trial_of(case: Case) -> Trial:
    tokens = case.content.split()
    call = Call(f"build_map(tokens, {case.n})", partial(_judge, tokens, case.n))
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


def _judge(tokens: Sequence[Token], n: int, value: object) -> Verdict:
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

"""The calls to make on a student's functions, and what the harness says came of them."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import factorial
from typing import Any

import msgspec

from webapp.core.checking.cases import Case
from webapp.core.checking.findings import Cause, Finding, Verdict
from webapp.core.checking.lab.harness import MOST_PRINTED, MOST_STEPS
from webapp.core.errors import InputError, shorten
from webapp.core.words import Word

SECONDS_ALLOWED = 20  # for each trial
ROUNDS_FOR_A_TOKEN, STEPS_FOR_A_TOKEN = 100, 30_000


@dataclass(frozen=True)
class Call:
    """A line of Python that calls a function, and the judge of the value that it returns."""

    line: str
    judge: Callable[[object], Verdict]


@dataclass(frozen=True)
class Trial:
    """The calls of one function for one case. `given` is the Python that makes their data."""

    function: str
    case: Case
    given: str
    calls: Sequence[Call]
    is_watched: bool = False

    @property
    def size(self) -> int:
        """How much a student must trace by hand: the data, and any passage that is asked for."""
        return len(self.case.content) + self.case.length * (self.function == "write")

    @property
    def most_rounds(self) -> int:
        """How often a loop may go round: once for each order of the words, or often for a token.

        On real data it is 0, and only the time is limited.
        """
        if self.case.is_large:
            return 0
        words = len(self.case.content.split())
        return ROUNDS_FOR_A_TOKEN * (words + self.case.length) if self.case.n else factorial(words)


@dataclass(frozen=True)
class Trouble:
    """Why a call returned nothing: an exception's `kind`, or a way of being stopped."""

    kind: str
    message: str = ""
    line: int | None = None


@dataclass(frozen=True)
class Reply:
    """What each call of a trial returned, until there was `trouble`."""

    values: Sequence[object] = ()
    trouble: Trouble | None = None


@dataclass
class Transcript:
    """All that the harness sent. `trouble` is what kept the code from loading, if anything."""

    written: Sequence[str] = ()
    trouble: Trouble | None = None
    twice: dict[str, tuple[int, int]] = field(default_factory=dict)  # a function's two lines
    replies: list[Reply] = field(default_factory=list)
    printed: str = ""
    asked: list[Word] = field(default_factory=list)

    @property
    def printed_more(self) -> bool:
        return len(self.printed) >= MOST_PRINTED


class _Message(msgspec.Struct):
    written: list[str] | None = None
    twice: dict[str, tuple[int, int]] = {}
    values: list[Any] | None = None
    trouble: Trouble | None = None
    asked: list[Word] = []
    printed: str = ""


@dataclass(frozen=True, repr=False)
class Other:
    """A value that no task asks for, such as a number, as Python shows it."""

    shown: str

    def __repr__(self) -> str:
        return self.shown


def alone_and_in_a_row(trial: Trial) -> list[Trial]:
    """A trial for each of two calls, and then one for both, which only left-over data can fail."""
    first, second = trial.calls

    def judge_second(value: object) -> Verdict:
        findings = second.judge(value).findings
        return Verdict([replace(each, cause=Cause.LEFT_OVER, missed=()) for each in findings])

    case = replace(trial.case, name=f"just after {first.line}")
    both = replace(trial, case=case, calls=[first, Call(second.line, judge_second)])
    return [replace(trial, calls=[first]), replace(trial, calls=[second]), both]


def job_for(trials: Sequence[Trial], shows_printing: bool = False) -> str:
    """The trials as the harness takes them."""
    listed = [
        {
            "function": trial.function,
            "given": trial.given,
            "calls": [call.line for call in trial.calls],
            "limits": [trial.most_rounds, MOST_STEPS + STEPS_FOR_A_TOKEN * trial.case.length],
            "is_watched": trial.is_watched,
        }
        for trial in trials
    ]
    return json.dumps({"trials": listed, "shows_printing": shows_printing})


def read_transcript(messages: str, ending: str, why: str = "") -> Transcript:
    """The harness's messages, one a line. If it did not finish, `ending` says what stopped it."""
    transcript = Transcript(trouble=Trouble(ending, why))
    try:
        for sent in msgspec.json.Decoder(_Message).decode_lines(messages):
            if sent.written is not None:
                transcript.written, transcript.twice = sent.written, sent.twice
                transcript.trouble = sent.trouble
            elif sent.values is not None:
                transcript.replies.append(Reply([*map(_unpack, sent.values)], sent.trouble))
            transcript.asked += sent.asked
            transcript.printed += sent.printed
    except (msgspec.DecodeError, ValueError, TypeError, LookupError, RecursionError):
        raise InputError("What the code returned could not be read. Try again.") from None
    transcript.replies.append(Reply(trouble=Trouble(ending, why)))
    return transcript


def _unpack(packed: Any) -> object:
    """The opposite of the harness's `pack`."""
    match packed:
        case None | str():
            return packed
        case list():
            return [*map(_unpack, packed)]
        case {"tuple": items}:
            return tuple(map(_unpack, items))
        case {"set": items}:
            return set(map(_hashable, items))
        case {"dict": items}:
            return {_hashable(key): _unpack(value) for key, value in items}
    return Other(str(packed["other"]))


def _hashable(packed: Any) -> object:
    value = _unpack(packed)
    is_plain = isinstance(value, str) or (isinstance(value, tuple) and as_words(value) is not None)
    return value if is_plain else Other(repr(value))


def as_words(value: object) -> list[str] | None:
    """The value's strings in order, or None if it is not a list or a tuple of strings."""
    if isinstance(value, list | tuple) and all(isinstance(each, str) for each in value):
        return list(value)
    return None


def wrong(what: str, cause: Cause | None = None) -> Verdict:
    return Verdict([Finding(what, cause=cause)])


def wrong_kind(value: object, wanted: str, cause: Cause | None = None) -> Verdict:
    """The mistake of returning something other than what is `wanted`."""
    what = f"It returned {shorten(repr(value), 80)}, and the task asks for {wanted}."
    if value is None:
        what += " A function gives None when it ends without a return. Printing is not returning."
    return wrong(what, cause)


def given_words(case: Case) -> str:
    """The line of Python that makes a case's dictionary."""
    return f"words = {{{', '.join(map(repr, case.content.splitlines()))}}}"

"""Call a student's functions, and send back what they return. Nothing is judged here.

This file runs by itself, in the browser's Python or as `python harness.py SOURCE JOB MESSAGES`, so
it imports only the standard library. The server never calls it.
"""

import ast
import io
import json
import os
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from itertools import islice
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

Send = Callable[..., None]

FILE_NAME = "<your code>"
MOST_STEPS = 1_000_000  # lines run in one call on a small case; a right function needs about 10,000
MOST_CHARGED = 500  # of those lines, for each call within it that has returned
MOST_LONG_CALLS = 20
MOST_PRINTED = 10_000
MOST_ASKED = 5_000
MOST_ITEMS = 100_000


class Endless(BaseException):
    """A call has run too many lines. `except Exception` does not catch this."""


class WatchedEnough(BaseException):
    """A search has asked about more words than a picture can show."""


def run(source: str, job_json: str, send_json: Callable[[str], object]) -> None:
    """Send a message with the functions that are written, and then one for each trial."""

    def send(**message: object) -> None:
        # Python allows halves of characters, and pages do not.
        send_json(json.dumps(message, ensure_ascii=False).encode(errors="replace").decode())

    job = json.loads(job_json)
    sys.stdin = io.StringIO()
    with Path(os.devnull).open("w", errors="replace") as nowhere:
        screen = _Screen(send) if job["shows_printing"] else nowhere
        try:
            with _printing_to(screen), _step_limit(MOST_STEPS):
                written = _written_functions(source, _load(source))
        except BaseException as error:
            send(written=[], trouble=_trouble(error))
            return
        send(written=written, twice=_defined_twice(source))
        for trial in job["trials"]:
            values: list[object] = []
            try:
                if trial["function"] in written:
                    with _printing_to(nowhere):
                        values.extend(_returned(source, trial, send, screen))
            except BaseException as error:
                send(values=values, trouble=_trouble(error))
                if isinstance(error, Endless | MemoryError):
                    written.remove(trial["function"])  # its other trials would be as slow
            else:
                send(values=values)


def _load(source: str) -> dict[str, Any]:
    module = sys.modules["student"] = ModuleType("student")  # dataclasses look for it there
    exec(compile(source, FILE_NAME, "exec"), vars(module))
    return vars(module)


def _definitions(source: str) -> list[ast.FunctionDef]:
    return [each for each in ast.parse(source).body if isinstance(each, ast.FunctionDef)]


def _defined_twice(source: str) -> dict[str, tuple[int, int]]:
    """Each function that a later one replaces, with the lines of both."""
    definitions = _definitions(source)
    last = {each.name: each.lineno for each in definitions}
    replaced = (each for each in definitions if each.lineno != last[each.name])
    return {each.name: (each.lineno, last[each.name]) for each in replaced}


def _written_functions(source: str, names: Mapping[str, object]) -> list[str]:
    """The names of the functions, without those whose body is only a docstring, pass or ..."""

    def does_nothing(line: ast.stmt) -> bool:
        is_constant = isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
        return is_constant or isinstance(line, ast.Pass)

    is_stub = {each.name: all(map(does_nothing, each.body)) for each in _definitions(source)}
    return [name for name, value in names.items() if callable(value) and not is_stub.get(name)]


def _returned(source: str, trial: Mapping[str, Any], send: Send, screen: Any) -> Iterator[object]:
    """What each call returns. A trial loads the code afresh, and each call gets its own data."""
    names = _load(source)
    if trial["is_watched"] and "neighbors" in names:
        names["neighbors"] = _watched(names["neighbors"], send)
    given = compile(trial["given"], "<given>", "exec")
    for call in trial["calls"]:
        scope = dict(names)
        exec(given, scope)
        with _printing_to(screen), _step_limit(trial["most_steps"]):
            value = pack(eval(call, scope))
        yield value


def _watched(neighbors: Callable[..., object], send: Send) -> Callable[..., object]:
    turns = iter(range(MOST_ASKED))

    def telling(*arguments: object, **named: object) -> object:
        if next(turns, None) is None:
            raise WatchedEnough
        words = (each for each in (*arguments, *named.values()) if isinstance(each, str))
        send(asked=[next(words, "")])
        return neighbors(*arguments, **named)

    return telling


@contextmanager
def _printing_to(screen: Any) -> Iterator[None]:
    with redirect_stdout(screen), redirect_stderr(screen):
        yield


@contextmanager
def _step_limit(most: int | None) -> Iterator[None]:
    """Raise Endless in the innermost call that outlasts `most` lines, which holds the loop.

    A call that returns was not endless, however slow it was, so its caller pays little for it.
    """
    steps, long_calls = 0, defaultdict[object, int](int)

    def on_call(frame: FrameType, *_: object) -> Any:
        nonlocal steps
        if frame.f_code.co_filename != FILE_NAME:
            return None
        if long_calls[frame.f_code] > MOST_LONG_CALLS:  # counting its lines would slow it tenfold
            steps += MOST_CHARGED
            return None
        began = steps

        def on_line(_frame: FrameType, event: str, _value: object) -> Any:
            nonlocal steps
            steps += 1
            if event == "return" and steps > began + MOST_CHARGED:
                steps = began + MOST_CHARGED
                long_calls[frame.f_code] += 1
            elif most and steps - began > most:
                raise Endless
            return on_line

        return on_line

    sys.settrace(on_call if most else None)
    try:
        yield
    finally:
        sys.settrace(None)


def pack(value: object, depth: int = 4) -> object:
    """A value as JSON that keeps its kind. Any other collection counts as a list."""
    if value is None or isinstance(value, str):
        return value
    if depth and isinstance(value, Mapping):
        return {"dict": [[pack(key, depth - 1), pack(value[key], depth - 1)] for key in value]}
    if depth and isinstance(value, Iterable):
        items = [pack(item, depth - 1) for item in islice(value, MOST_ITEMS)]
        if isinstance(value, tuple | set | frozenset):
            return {"tuple" if isinstance(value, tuple) else "set": items}
        return items
    return {"other": repr(value)[:100]}


def _trouble(error: BaseException) -> dict[str, object]:
    """An error's kind, Python's own message, and the last of the student's lines that it passed."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == FILE_NAME]
    if isinstance(error, SyntaxError) and error.filename == FILE_NAME:
        lines.append(error.lineno or 1)
    if isinstance(error, RecursionError) and lines:
        lines.append(max(lines, key=lines.count))  # the call that repeats
    summary = traceback.TracebackException.from_exception(error, limit=0)
    message = list(summary.format_exception_only())[-1].strip()
    return {"kind": type(error).__name__, "message": message[:500], "line": [None, *lines][-1]}


class _Screen(io.TextIOWrapper):
    """Sends on the first characters that are printed, and drops the rest."""

    def __init__(self, send: Send) -> None:
        super().__init__(io.BytesIO(), "utf-8")
        self._send, self._room = send, MOST_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0 and text:
            self._send(printed=text[: self._room])
            self._room -= len(text)
        return len(text)


if __name__ == "__main__":
    source_file, job_file, messages_file = map(Path, sys.argv[1:])
    with messages_file.open("w", encoding="utf-8") as messages:
        run(
            source_file.read_text("utf-8"),
            job_file.read_text("utf-8"),
            lambda message: print(message, file=messages, flush=True),
        )

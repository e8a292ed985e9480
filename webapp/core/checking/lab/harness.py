"""Call a student's functions, and send back what they return. Nothing is judged here.

This file runs by itself, in the browser's Python or as `python harness.py SOURCE JOB MESSAGES`, so
it imports only the standard library. The server never calls it.
"""

import ast
import io
import json
import os
import re
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from itertools import islice
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

Send = Callable[..., None]

FILE_NAME = "<your code>"
STEPS_TO_SUSPECT, MOST_STEPS = 250_000, 3_000_000  # lines run by a loop, and its function
STEPS_FOR_A_CALL = 10
MOST_PRINTED = 10_000
MOST_ASKED = 5_000
MOST_ITEMS = 100_000
_GROWS = r"(\.(append|extend|insert)\(| \+= (?!\w+(\n|$)))"
_COUNTS = r"(?m)^(\w+) (?:[-+]=|= \1 [-+]) \w+$"
_POPS = r"(?m)^(?:\w+ = )?(\w+)\.pop"


class Endless(BaseException):
    """A loop has gone round too often. `except Exception` does not catch this."""


class TooMuchWork(BaseException):
    """A call may be endless, or only very slow."""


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
            with _printing_to(screen), _loop_limit(source, STEPS_TO_SUSPECT):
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
                if isinstance(error, Endless | TooMuchWork | MemoryError):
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
        with _printing_to(screen), _loop_limit(source, *trial["limits"]):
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


def _must_end(loop: ast.For | ast.While) -> bool:
    """Whether it counts or pops its way to an end, and adds nothing to what it goes through."""
    head = loop.iter if isinstance(loop, ast.For) else loop.test
    body = "\n".join(map(ast.unparse, loop.body))
    tests = [head, *(each for each in ast.walk(loop) if isinstance(each, ast.Compare))]
    tested = set(re.findall(r"\w+", " ".join(map(ast.unparse, tests))))
    if any(re.search(rf"\b{name}{_GROWS}", body) for name in re.findall(r"\w+", ast.unparse(head))):
        return False
    counted = re.findall(_COUNTS, body.partition("continue")[0])
    counted += (
        name for name in re.findall(_POPS, body) if re.findall(r"\w+", body).count(name) < 2
    )
    return isinstance(loop, ast.For) or not tested.isdisjoint(counted)


@cache
def _loops(source: str, function: CodeType) -> dict[int, range]:
    """The lines of each loop to watch, by its first. A while that must end has none."""
    own, loops = {line for *_, line in function.co_lines()}, {}
    for loop in ast.walk(ast.parse(source)):
        if isinstance(loop, ast.For | ast.While) and loop.lineno in own:
            if not _must_end(loop):
                loops[loop.lineno] = range(loop.lineno, (loop.end_lineno or 0) + 1)
            elif isinstance(loop, ast.While):
                loops[loop.lineno] = range(0)
    return loops


@contextmanager
def _loop_limit(source: str, most_rounds: int, most_steps: int = MOST_STEPS) -> Iterator[None]:
    """Raise Endless in a loop that has done much work, and has gone round more than it could need.

    Work alone proves nothing, so far too much of it raises TooMuchWork, which is no fault.
    """
    steps = 0

    def on_call(frame: FrameType, *_: object) -> Any:
        nonlocal steps
        if frame.f_code.co_filename != FILE_NAME:
            return None
        steps = began = steps + STEPS_FOR_A_CALL
        if not (loops := _loops(source, frame.f_code)):
            return None
        rounds, entered, above = dict.fromkeys(loops, 0), dict.fromkeys(loops, steps), 0

        def on_line(frame: FrameType, event: str, _: object) -> Any:
            nonlocal steps, above
            steps, line = steps + 1, frame.f_lineno
            if event == "return":  # it has ended, so its caller does not pay for it
                steps = began
            elif steps - began > most_steps:
                raise TooMuchWork
            elif line in loops:
                if above not in loops[line]:
                    rounds[line], entered[line] = 0, steps
                rounds[line] += 1
                if steps - entered[line] > STEPS_TO_SUSPECT and rounds[line] > most_rounds:
                    raise Endless
            above = line
            return on_line

        return on_line

    sys.settrace(on_call if most_rounds else None)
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

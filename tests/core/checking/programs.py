"""Examine a Python program inside the tests' own process, which is far quicker than starting it."""

import gc
import random
import signal
import traceback
from contextlib import contextmanager
from io import StringIO
from pathlib import Path
from types import SimpleNamespace

from webapp.core.checking.cases import full_size_cases, random_cases, small_cases
from webapp.core.checking.examination import Examination
from webapp.core.checking.runs import Run, script_for

EXAMPLES = Path(__file__).parents[3] / "examples"
SECONDS = 0.4  # of processor time, so a busy machine changes nothing


class Stopped(BaseException):
    pass


@contextmanager
def time_limit():
    def stop(_, frame):
        if frame.f_code.co_filename == "student.py":
            raise Stopped

    before = signal.signal(signal.SIGVTALRM, stop)
    gc.disable()  # one collection of a long test run's objects can take all the time
    # The timer repeats, because an exception is ignored if it lands in a finaliser.
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS, 0.01)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
        gc.enable()


def run(code, content, script, arguments=()):
    """Run a model solution's `main`, with its file, its keyboard and its screen replaced."""
    lines, printed, names = list(script.lines), StringIO(), {"__name__": "student"}

    def typed(prompt):
        printed.write(prompt)
        if not lines:
            raise EOFError
        return lines.pop(0)

    def read_text(name):
        if name != "data" or not content:
            raise OSError
        return content

    ending = {}
    random.seed(content)
    try:
        with time_limit():
            exec(code, names)
            names["input"], names["sys"] = typed, SimpleNamespace(argv=arguments)
            names["print"] = lambda *parts: print(*parts, file=printed)
            names["Path"] = lambda name: SimpleNamespace(read_text=lambda _: read_text(name))
            names["main"]()
    except EOFError:
        ending = {"asked_for_more": True}
    except Stopped:
        ending = {"stopped": "It was stopped.", "timed_out": True}
    except Exception:
        ending = {"status": 1, "errors": traceback.format_exc()}
    return Run(script, printed.getvalue()[:100_000], typed=len(script.lines) - len(lines), **ending)


def examine(source, assignment, arguments=(), full_size=""):
    code = compile(source, "student.py", "exec")
    cases = [*small_cases(assignment), *random_cases(assignment)]
    cases += full_size_cases(assignment, full_size, []) if full_size else []

    def run_case(case, _):
        return run(code, case.content, script_for(assignment, case, [], "data", ""), arguments)

    def how(case):
        return {"case": case.name, "content": case.content}

    return Examination(assignment, run_case, how).report(cases)

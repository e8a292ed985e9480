"""The child process of `conversion`: a job on standard input, its answer on standard output."""

import json
import os
import pickle
import sys
from contextlib import suppress
from dataclasses import asdict

from webapp.core.reading import Unreadable
from webapp.core.reading.refusals import TOO_LARGE
from webapp.library.conversion import convert_here
from webapp.settings import MB, Settings


def main() -> None:
    job, settings = pickle.load(sys.stdin.buffer)
    # Whatever a library prints must not mix with the answer.
    answer_pipe = os.fdopen(os.dup(1), "wb")
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    _hold_back(settings)
    try:
        answer = asdict(convert_here(job, settings))
    except Unreadable as error:
        answer = {"refusal": str(error), "too_large": error.cause == TOO_LARGE}
    with answer_pipe:
        answer_pipe.write(json.dumps(answer, ensure_ascii=False).encode(errors="replace"))


def _hold_back(settings: Settings) -> None:
    if sys.platform == "win32":
        return
    import resource

    os.nice(10)
    # The time limit again, in case the parent is killed and cannot enforce it.
    limits = {
        resource.RLIMIT_CPU: settings.convert_seconds + 5,
        resource.RLIMIT_AS: settings.convert_memory_mb * MB,
    }
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # macOS takes no memory limit
            resource.setrlimit(kind, (most, most))

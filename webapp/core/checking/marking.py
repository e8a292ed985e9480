"""Mark one student's output, so that running out of time or memory costs only that mark."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.marks import Mark
from webapp.core.checking.outputs import Checker, DocumentReader, mark_output

T = TypeVar("T")

OUT_OF_TIME = (
    "The page ran out of time before it had checked this. Send fewer files at once, or use the "
    "command wordwalk check, which has no time limit."
)
OUT_OF_MEMORY = "There is not enough memory to check this. Hand in a smaller output."


class _OutOfTime(Exception):
    """Not an InputError, which would skip one file and mark the student on the rest."""


def mark_student(
    submission: Submission, check: Checker, read: DocumentReader, deadline: float = math.inf
) -> Mark:
    """No file is begun after the `deadline`, which is by `time.monotonic`."""

    def in_time(step: Callable[..., T]) -> Callable[..., T]:
        def timed(*arguments: object) -> T:
            if time.monotonic() > deadline:
                raise _OutOfTime
            return step(*arguments)

        return timed

    try:
        timed = replace(submission, load=in_time(submission.load))
        return mark_output(timed, in_time(check), in_time(read))
    except _OutOfTime:
        return Mark(submission.student, None, OUT_OF_TIME)
    except MemoryError:
        return Mark(submission.student, None, OUT_OF_MEMORY)

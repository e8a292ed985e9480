"""Build and run a class's programs, one on each of the computer's cores."""

import multiprocessing
import os
import signal
import sys
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.marks import Mark
from webapp.core.checking.plans import Plan
from webapp.core.errors import InputError
from webapp.core.reading import SourceFile
from webapp.running.programs.building import build
from webapp.running.programs.confinement import Confinement
from webapp.running.programs.processes import exit_on_signals
from webapp.running.programs.program import join_command
from webapp.running.programs.workspace import Workspace

# A student's number in the class, their name, and their files or why there are none.
Job = tuple[int, str, list[SourceFile] | str]


def mark_class(
    plan: Plan,
    students: Sequence[Submission],
    confinement: Confinement | None,
    on_marked: Callable[[Mark, int, int], None],
) -> list[Mark]:
    """A mark for each student, in order. `on_marked` is told each mark, as number 3 of 30, say."""
    assignment = plan.assignment
    # A mistake in the assignment is raised now, so that no student is blamed for it.
    assignment.fitted_to([assignment.run, *assignment.arguments])
    exit_on_signals()
    marks: dict[int, Mark] = {}
    workers = min(os.cpu_count() or 1, len(students))
    with (
        tempfile.TemporaryDirectory(prefix="wordwalk-class-", ignore_cleanup_errors=True) as top,
        # Processes, not threads: each ends whatever its own student's program leaves behind.
        multiprocessing.get_context("spawn").Pool(workers, _start_worker) as pool,
    ):
        mark_one = partial(_mark, plan, confinement, Path(top))
        for number, mark in pool.imap_unordered(mark_one, _jobs(students)):
            marks[number] = mark
            on_marked(mark, len(marks), len(students))
        pool.close()
        pool.join()  # a worker that is ended as it exits prints a traceback
    return [marks[number] for number in range(len(students))]


def _jobs(students: Sequence[Submission]) -> Iterator[Job]:
    for number, submission in enumerate(students):
        files: list[SourceFile] | str
        try:
            files = submission.load()
        except InputError as error:
            files = str(error)
        yield number, submission.student, files


def _start_worker() -> None:
    exit_on_signals()
    signal.signal(signal.SIGINT, lambda *_: None)  # the main process hears Ctrl+C, and ends us


def _for_a_student(repeat: Mapping[str, str]) -> Mapping[str, str]:
    """How to repeat a case on another computer, which lacks this one's path to Python."""
    if "repeat" not in repeat:
        return repeat
    return {**repeat, "repeat": repeat["repeat"].replace(join_command([sys.executable]), "python3")}


def _mark(plan: Plan, confinement: Confinement | None, top: Path, job: Job) -> tuple[int, Mark]:
    number, student, files = job
    if isinstance(files, str):
        return number, Mark(student, None, files)
    try:
        with Workspace(confinement, top) as workspace:
            return number, build(plan, files, workspace).mark(student).with_repeats(_for_a_student)
    except InputError as error:
        return number, Mark(student, None, str(error))
    except OSError as error:
        return number, Mark(student, None, f"Its files could not be set out: {error.strerror}.")

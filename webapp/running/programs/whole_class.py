"""Build and run a class's programs, one on each of the computer's cores."""

import multiprocessing
import os
import signal
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.findings import Finding
from webapp.core.checking.report import Report
from webapp.core.checking.runs import Plan
from webapp.core.errors import InputError
from webapp.core.reading import SourceFile
from webapp.running.programs.building import DoesNotBuild, build
from webapp.running.programs.confinement import Confinement
from webapp.running.programs.processes import exit_on_signals
from webapp.running.programs.workspace import Workspace

# A student's name, and their files or why there are none.
Job = tuple[str, list[SourceFile] | str]

_NOTHING_RUNS = (
    "No program here could be run, so no_build is not applied. Check the keys build and files, "
    "and that each student's files are in a folder of their own."
)


def mark_class(
    plan: Plan,
    students: Sequence[Submission],
    confinement: Confinement | None,
    on_marked: Callable[[str, int, int], None],
) -> list[Report]:
    """A mark for each student, in order. `on_marked` is told who is done, as 3 of 30, say."""
    assignment = plan.assignment
    # A mistake in the assignment is raised now, so that no student is blamed for it.
    assignment.fitted_to([assignment.run, *assignment.arguments])
    exit_on_signals()
    reports: list[Report] = []
    workers = min(os.cpu_count() or 1, len(students))
    with (
        tempfile.TemporaryDirectory(prefix="wordwalk-class-", ignore_cleanup_errors=True) as top,
        # Processes, not threads: each ends whatever its own student's program leaves behind.
        multiprocessing.get_context("spawn").Pool(workers, _start_worker) as pool,
    ):
        for report in pool.imap(partial(_mark, plan, confinement, Path(top)), map(_job, students)):
            reports.append(report)
            on_marked(report.student, len(reports), len(students))
        pool.close()
        pool.join()  # a worker that is ended as it exits prints a traceback
    if any(report.scores and report.cases for report in reports):
        return [replace(each.if_others_run or each, student=each.student) for each in reports]
    if sum(bool(report.scores) for report in reports) < 2:
        return reports
    return [
        Report(each.remark, advice=_NOTHING_RUNS, student=each.student) if each.scores else each
        for each in reports
    ]


def _job(submission: Submission) -> Job:
    try:
        return submission.student, submission.load()
    except InputError as error:
        return submission.student, str(error)


def _start_worker() -> None:
    exit_on_signals()
    signal.signal(signal.SIGINT, lambda *_: None)  # the main process hears Ctrl+C, and ends us


def _mark(plan: Plan, confinement: Confinement | None, top: Path, job: Job) -> Report:
    student, files = job
    try:
        if isinstance(files, str):
            raise InputError(files)
        with Workspace(confinement, top) as workspace:
            program = build(plan, files, workspace)
            report = program.report(program.how_to_repeat)
    except DoesNotBuild as error:
        report = Report.unbuilt(plan.assignment, Finding(str(error))) or Report.refusing(error)
    except InputError as error:
        report = Report.refusing(error)
    except OSError as error:
        report = Report(f"Its files could not be set out: {error.strerror}.")
    return replace(report, student=student)

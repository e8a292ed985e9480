"""Run the lab's checks on a Python file, in a process of its own."""

import shutil
import sys
from dataclasses import replace

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.findings import LONGEST_LOG, NotMarked, Outcome
from webapp.core.checking.lab import harness
from webapp.core.checking.lab.examination import examine, report_of, trials_up_to
from webapp.core.checking.lab.stages import Stage
from webapp.core.checking.lab.stand_ins import stand_ins
from webapp.core.checking.lab.trials import Transcript, job_for, read_transcript
from webapp.core.checking.languages import source_files
from webapp.core.checking.report import Report
from webapp.core.checking.runs import Script
from webapp.core.errors import InputError
from webapp.core.reading.decoding import decode
from webapp.running.programs.confinement import Confinement
from webapp.running.programs.processes import exit_on_signals
from webapp.running.programs.runner import Surroundings, run
from webapp.running.programs.workspace import Workspace

MOST_MESSAGE_BYTES = 20 * LONGEST_LOG
SECONDS_ALLOWED = 60  # for all of a file's trials


def mark_functions(
    last: Stage,
    assignment: Assignment,
    real_words: str,
    confinement: Confinement | None,
    work: Submission,
) -> Report:
    """Mark a track up to its `last` stage. `real_words` is the dictionary of the largest trials."""

    def tried(source: str, stage: Stage) -> Transcript:
        with Workspace(confinement) as workspace:
            return _run_harness(source, job_for(trials_up_to(stage, real_words)), workspace)

    exit_on_signals()
    try:
        source = _source(work)
        results = examine(last, real_words, transcript := tried(source, last))
        for at, result in enumerate(results):
            if right := stand_ins(result, results[:at], transcript):
                second_try = tried(f"{source}\n{right}", result.stage)
                again = examine(result.stage, real_words, second_try)[-1]
                results[at] = again if again.outcome is Outcome.RIGHT else result
        report = report_of(results, assignment)
    except InputError as error:
        report = Report.refusing(error)
    return replace(report, student=work.student)


def _source(submission: Submission) -> str:
    files = source_files(submission.load())
    if len(files) > 1:
        files = [file for file in files if file.name.lower().endswith(".py")]
    if len(files) != 1:
        raise NotMarked(f"The functions must be in one .py file, and there are {len(files)}.")
    return decode(files[0]).text


def _run_harness(source: str, job: str, workspace: Workspace) -> Transcript:
    folder = workspace.folder
    (folder / "source").write_text(source, "utf-8")
    (folder / "job").write_text(job, "utf-8")
    shutil.copyfile(harness.__file__, folder / "harness")
    command = [sys.executable, "-P", "harness", "source", "job", "messages"]
    same_order = {"PYTHONHASHSEED": "0"}  # so that a set is gone through alike in every run
    where = Surroundings(
        folder, folder / "messages", SECONDS_ALLOWED, MOST_MESSAGE_BYTES, same_order, workspace
    )
    done = run(Script(command, [], 0), where, end_input=True)
    if excess := workspace.excess():
        raise NotMarked(f"The program {excess} and was stopped.")
    ending = "time" if done.timed_out else "crash"
    return read_transcript(done.output.rpartition("\n")[0], ending, done.stopped)

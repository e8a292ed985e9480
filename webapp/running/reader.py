"""Read an upload in a child process, so that a hostile or huge file can only harm itself."""

import base64
import json
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from webapp.core.errors import InputError, TooLarge, counted
from webapp.core.reading import UNKNOWN_LANGUAGE, Choices, FileChoice, Lexicon, SourceFile
from webapp.core.reading.summary import ReadResult, Summary, UploadKind
from webapp.settings import MB, Settings

# -P keeps the current folder off the path, where a stray file could stand in for a module.
_START = (
    "import sys; sys.path.append(sys.argv[1]); import webapp.running.reader_process as c; c.main()"
)
CHILD = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])]
# Only Linux lets a process put a limit on its own memory. Elsewhere the parent has to watch it.
CHILD_LIMITS_ITS_MEMORY = sys.platform == "linux"
# A child may use one job's processor time and this much more, so once it has worked for this
# long it is replaced.
SPARE_SECONDS = 5
# The child calls this, and only if it has to tell a language or screen a list.
LoadLexicons = Callable[[], Mapping[str, Lexicon]]
MOST_FILES_GIVEN_UP = 2  # for time or memory, since each means reading the others again
_CLOCK_TICK = 0.05  # Windows may wake a timer a little early


@dataclass(frozen=True)
class Job:
    """One thing to read: files, something `pasted`, or the `prose` to take a dictionary from."""

    kind: UploadKind
    files: Sequence[SourceFile] = ()
    pasted: str = ""
    prose: str = ""
    choices: Choices = field(default_factory=Choices)
    screened: bool = False
    all_cells: bool = False  # a table is read whole, with no guess at its columns
    lexicons: LoadLexicons = dict
    given_up: Mapping[int, str] = field(default_factory=dict)  # a file's number, and its problem


@dataclass(frozen=True)
class Separate:
    """One of the uploads that "one each" makes, or the `problem` that kept it from being read."""

    name: str
    files: Sequence[SourceFile] = ()
    result: ReadResult | None = None
    problem: str = ""


def run_job(job: Job, settings: Settings, lexicons: LoadLexicons) -> ReadResult:
    """Return the job's text or word list, as a child process reads it. Raises InputError."""
    with Reader(settings, lexicons) as reader:
        return reader.run_job(job)


def run_job_on_each(job: Job, settings: Settings, lexicons: LoadLexicons) -> list[Separate]:
    """Return a separate reading of each of the job's files, or of each folder in its zips."""
    with Reader(settings, lexicons) as reader:
        uploads = reader.ask(job, each=True)["uploads"]
    return [
        Separate(each["name"], problem=each["refusal"])
        if "refusal" in each
        else Separate(
            each["name"],
            [SourceFile(name, base64.b64decode(data)) for name, data in each["originals"]],
            _read_result(each),
        )
        for each in uploads
    ]


def _read_result(answer: dict[str, Any]) -> ReadResult:
    summary = Summary(**answer["summary"])
    return ReadResult(answer["content"], summary, answer["language"], answer["details"])


class Reader:
    """Reads one job after another in the same child process, since starting it is the slow part.

    The child starts when it is first needed, and a new one follows any that a file has stopped.
    """

    def __init__(self, settings: Settings, lexicons: LoadLexicons = dict) -> None:
        self._settings, self._lexicons = settings, lexicons
        self._child: subprocess.Popen[bytes] | None = None
        self._seconds_worked = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()

    def run_job(self, job: Job) -> ReadResult:
        """Return the job's text or word list. Raises InputError."""
        return _read_result(self.ask(job))

    def printed_text(self, file: SourceFile) -> str:
        """Return the text of a document that holds a program's output, never read as a table."""
        choices = Choices(FileChoice(whole_lines=True), language=UNKNOWN_LANGUAGE)
        return self.run_job(Job("text", [file], choices=choices)).content

    def cells(self, file: SourceFile) -> str:
        """Return all that a spreadsheet shows: a line for each row, with tabs between its cells."""
        return str(self.ask(Job("text", [file], all_cells=True))["content"])

    def ask(self, job: Job, each: bool = False) -> dict[str, Any]:
        """Run the job within the limits of time and memory, and return the child's JSON.

        If one file stops the child, the job is run again without that file.
        """
        if self._seconds_worked > SPARE_SECONDS:
            self._stop()
        child = self._child = self._child or _start_child(self._settings)
        assert child.stdin and child.stdout
        seconds, started = self._settings.convert_seconds, time.monotonic()
        in_hand, taken_up = 0, started  # the number of the file that is being read, if any
        timer = threading.Timer(seconds, child.kill)
        timer.start()
        try:
            with suppress(OSError):  # if the child has stopped, the empty answer shows it
                pickle.dump(
                    (replace(job, lexicons=self._lexicons), self._settings, each), child.stdin
                )
                child.stdin.flush()
            while (line := child.stdout.readline()).strip().isdigit():
                in_hand, taken_up = int(line), time.monotonic()
        finally:
            timer.cancel()
        self._seconds_worked += (taken := time.monotonic() - started)
        if not line.endswith(b"\n"):
            timed_out = taken > seconds - _CLOCK_TICK
            is_to_blame = in_hand and (not timed_out or taken_up - started < seconds / 2)
            problem = self._problem(self._stop(), timed_out)
            if not is_to_blame or len(job.given_up) == MOST_FILES_GIVEN_UP:
                raise InputError(f"This upload {problem}", "file")
            return self.ask(replace(job, given_up={**job.given_up, in_hand: problem}), each)
        # JSON, not pickle: the child has just handled a stranger's file.
        answer: dict[str, Any] = json.loads(line)
        if "refusal" in answer:
            raise (TooLarge if answer["too_large"] else InputError)(answer["refusal"], "file")
        return answer

    def _stop(self) -> str:
        """End the child, if there is one, and return what it wrote to standard error."""
        child, self._child, self._seconds_worked = self._child, None, 0
        if not child:
            return ""
        child.kill()
        return child.communicate()[1].decode(errors="replace").strip()

    def _problem(self, errors: str, timed_out: bool) -> str:
        """Return why the child stopped, as words to follow a file's name."""
        if timed_out:
            limit = counted(self._settings.convert_seconds, "second")
            return f"took longer to read than the limit of {limit}. Upload a smaller part of it."
        # The child silences itself before it looks at the file, so this is no fault of the file's.
        if errors:
            reason = errors.splitlines()[-1]
            raise InputError(
                f"Wordwalk could not start its file reader ({reason}). Install it again."
            )
        return (
            "could not be read: it is damaged, or needs more than the "
            f"{self._settings.convert_memory_mb:,} MB of memory allowed. "
            "Upload a smaller part of it."
        )


def _start_child(settings: Settings) -> "subprocess.Popen[bytes]":
    # Each maths thread reserves memory, which would count against the limit.
    environment, pipe = os.environ | {"OPENBLAS_NUM_THREADS": "1"}, subprocess.PIPE
    child = subprocess.Popen(CHILD, stdin=pipe, stdout=pipe, stderr=pipe, env=environment)
    if not CHILD_LIMITS_ITS_MEMORY:
        from webapp.running.memory import MemoryWatcher  # only here, as psutil is slow to import

        MemoryWatcher(child, settings.convert_memory_mb * MB)
    return child

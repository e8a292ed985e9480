"""Run a student's program once, type each line when it waits, and leave no process behind."""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from webapp.core.checking.runs import Run, Script
from webapp.core.errors import InputError, quoted
from webapp.running.memory import WATCH_SECONDS
from webapp.running.programs.processes import Family, State
from webapp.running.programs.workspace import Workspace
from webapp.settings import MB

# Python on Windows would otherwise use a code page for its redirected streams and its files.
_USE_UTF8 = {"PYTHONIOENCODING": "utf-8", "PYTHONUTF8": "1"}


@dataclass(frozen=True)
class Surroundings:
    """Where a program runs, the file that it may write, and the time and output that it may use.

    With no `workspace`, it is the user's own command, and can do all that the user can.
    """

    folder: Path
    written: Path
    seconds: float
    most_bytes: int
    environment: Mapping[str, str]
    workspace: Workspace | None = None


def run(script: Script, where: Surroundings, end_input: bool) -> Run:
    """Run the script. A program that reads past its last line is stopped, unless `end_input`."""
    ours, theirs = _output_channel()
    options = dict(where.workspace.options) if where.workspace else {"env": dict(os.environ)}
    options["env"] = {**options["env"], **_USE_UTF8, **where.environment}
    with (
        # In the workspace, so that the program can open it as /dev/stderr.
        tempfile.TemporaryFile(dir=where.workspace.top if where.workspace else None) as errors,
        open(ours, "rb", buffering=0) as screen,  # noqa: PTH123
    ):
        try:
            family = Family(
                _command(script.command, where.folder),
                shell=isinstance(script.command, str),
                stdin=subprocess.PIPE,
                stdout=theirs,
                stderr=errors,
                cwd=where.folder,
                **options,
            )
        except OSError as error:
            raise InputError(
                f"Unable to run {quoted(script.command[0])}: {error.strerror}. Give the command as "
                "you would type it, such as ./ladder or python3 ladder.py"
            ) from None
        finally:
            os.close(theirs)
        with family:
            console = _Console(family, script, screen.fileno(), where.most_bytes, end_input)
            stopped, timed_out = _watch(console, where, errors.fileno())
            status = family.process.poll()
        console.finish()
        errors.seek(max(0, errors.seek(0, os.SEEK_END) - 200_000))
        complaints = errors.read().decode(errors="replace")
    printed = _written(where) or bytes(console.printed)
    output = printed[: 10_000 if len(printed) > where.most_bytes else None].decode(errors="replace")
    typed, has_asked = console.typed, console.asked_for_more
    return Run(script, output, complaints, status or 0, typed, has_asked, stopped, timed_out)


class _Console:
    """One thread gathers what the program prints, and another types its lines."""

    def __init__(
        self, family: Family, script: Script, screen: int, most_bytes: int, end_input: bool
    ) -> None:
        self.family, self.printed, self.typed = family, bytearray(), 0
        self.asked_for_more = self.is_done = False
        self.has_news = threading.Event()
        self._threads = [
            threading.Thread(target=self._gather, args=[screen, most_bytes], daemon=True),
            threading.Thread(target=self._type, args=[script, end_input], daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    def finish(self) -> None:
        """Wait for both threads: a program can end before its last line has been counted."""
        for thread in self._threads:
            thread.join(1)

    def _gather(self, screen: int, most_bytes: int) -> None:
        with suppress(OSError):  # a terminal ends with an error
            while len(self.printed) <= most_bytes and (more := os.read(screen, 65536)):
                self.printed += more
        self.has_news.set()

    def _type(self, script: Script, end_input: bool) -> None:
        keyboard = self.family.process.stdin
        assert keyboard
        with suppress(OSError), keyboard:
            for line in script.lines:
                if self.family.wait_until_idle() is State.ENDED:
                    return
                keyboard.write(f"{line}\n".encode())
                keyboard.flush()
                self.typed += 1
            state = self.family.wait_until_idle()
            self.asked_for_more = state is not State.ENDED
            if state is State.READING and not end_input:
                self.is_done = True
                self.has_news.set()
                self.family.has_ended.wait()


def _watch(console: _Console, where: Surroundings, errors: int) -> tuple[str, bool]:
    """Wait for the program. Return why it must be stopped, if so, and whether that is the time."""
    family, deadline = console.family, time.monotonic() + where.seconds
    while True:
        if console.has_news.wait(WATCH_SECONDS) and not console.is_done:
            console.has_news.clear()
            with suppress(subprocess.TimeoutExpired):
                family.process.wait(WATCH_SECONDS)
        is_over = console.is_done or family.process.poll() is not None
        written = where.written.stat().st_size if _is_written(where) else 0
        if max(len(console.printed), os.fstat(errors).st_size, written) > where.most_bytes:
            limit = f"{where.most_bytes // MB} MB"
            return f"The program printed more than {limit} and was stopped.", False
        if excess := family.excess(where.workspace):
            return f"The program {excess} and was stopped.", False
        if is_over:
            return "", False
        if time.monotonic() > deadline:
            return f"The program did not finish in {where.seconds:g} s and was stopped.", True


def _output_channel() -> tuple[int, int]:
    """Our end and the program's. A terminal gets each line at once, so a crash loses none."""
    if sys.platform == "win32":
        return os.pipe()
    import tty

    ours, theirs = os.openpty()
    tty.setraw(theirs)
    return ours, theirs


def _command(words: Sequence[str], folder: Path) -> Sequence[str]:
    """The command, with the file that its first word names. By itself, Windows tries only .exe."""
    if sys.platform == "win32" and not isinstance(words, str):
        for place in (str(folder / words[0]), words[0]):
            # Before Python 3.12, `which` adds no ending to a name with a folder in it.
            for ending in (".exe", ".bat", ".cmd", ""):
                if found := shutil.which(place + ending):
                    return [os.path.normpath(found), *words[1:]]  # cmd.exe takes / for a flag
    return words


def _is_written(where: Surroundings) -> bool:
    return (not where.workspace or where.workspace.holds(where.written)) and where.written.is_file()


def _written(where: Surroundings) -> bytes:
    if not _is_written(where):
        return b""
    with where.written.open("rb") as file:
        return file.read(where.most_bytes + 1)

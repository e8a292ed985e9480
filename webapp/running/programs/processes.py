"""A student's program with all the processes that it starts: watch them, and end them."""

import ctypes
import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import Any

from webapp.running.memory import MemoryWatcher, kill_all, total, with_descendants
from webapp.running.programs.workspace import Workspace
from webapp.settings import MB

MOST_MEMORY = 2_000 * MB
_PR_SET_CHILD_SUBREAPER = 36
# Only Linux shows that a program is reading. Any other must use no processor time for a while,
# and since that cannot always be measured, it is not waited for long.
_QUIET_SECONDS, _PATIENCE_SECONDS = (0.6, math.inf) if sys.platform == "linux" else (0.06, 0.6)


class State(Enum):
    ENDED = auto()
    READING = auto()
    QUIET = auto()  # probably reading, but it may be asleep


def exit_on_signals() -> None:
    """Leave by way of every `finally` when the terminal closes, or on a quit or stop signal."""
    names = ["SIGTERM"] if sys.platform == "win32" else ["SIGTERM", "SIGHUP", "SIGQUIT"]
    numbers = [getattr(signal, name) for name in names]

    def leave(caught: int, _: object) -> None:
        for number in numbers:  # a second signal must not cut the cleaning up short
            signal.signal(number, signal.SIG_IGN)
        sys.exit(128 + caught)

    for number in numbers:
        if signal.getsignal(number) == signal.SIG_DFL:  # a signal that nohup ignores stays ignored
            signal.signal(number, leave)


class Family:
    """A process and its descendants. All are ended on leaving a `with` block."""

    def __init__(self, command: Sequence[str] | str, **options: Any) -> None:
        self._others: set[int] = set()
        if sys.platform == "linux":
            # A process that leaves the program's group becomes our child when its parent ends.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
            self._others = set(_children(os.getpid()))
        self.process = subprocess.Popen(command, start_new_session=True, **options)
        self.has_ended = threading.Event()
        self._memory = MemoryWatcher(self.process, MOST_MEMORY)

    def __enter__(self) -> "Family":
        return self

    def __exit__(self, *_: object) -> None:
        if sys.platform == "win32":
            kill_all(with_descendants(self.process))
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.has_ended.set()
        self._memory.stop()
        while sys.platform == "linux" and (orphans := set(_children(os.getpid())) - self._others):
            for pid in orphans:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)

    def excess(self, workspace: Workspace | None) -> str:
        """How it has passed the limit on memory or on its folder, or "" if it has not."""
        if self._memory.has_killed:
            return f"took more than {MOST_MEMORY // MB:,} MB"
        if not workspace:
            return ""
        return workspace.excess(member.pid for member in with_descendants(self.process))

    def wait_until_idle(self) -> State:
        """Wait until the program has ended, or seems to be waiting for input."""
        began = since = time.monotonic()
        used = -1.0
        while not self.has_ended.wait(min(0.02, 0.0003 + (time.monotonic() - began) / 8)):
            waits = self._waits() if sys.platform == "linux" else {"unknown"}
            # A thread that waits for "0" has not yet left the processor.
            if "0" not in waits and any("pipe_read" in wait for wait in waits):
                return State.READING
            if waits and time.monotonic() - since > _QUIET_SECONDS:
                before, used = used, self._processor_seconds()
                since = time.monotonic()
                if used == before or since - began > _PATIENCE_SECONDS:
                    return State.QUIET if self.process.poll() is None else State.ENDED
        return State.ENDED

    def _waits(self) -> set[str]:
        """What its threads wait for, or nothing if one is running or input is still unread."""
        import fcntl
        import termios

        assert self.process.stdin
        if any(fcntl.ioctl(self.process.stdin, termios.FIONREAD, bytes(4))):
            return set()
        with suppress(OSError):  # a thread has just ended
            before = _statuses(self.process.pid)
            # A child that has ended, and was not waited for, is a zombie.
            alive = [thread for thread in before if b"\nState:\tZ" not in before[thread]]
            if all(b"\nState:\tS" in before[thread] for thread in alive):
                waits = {(thread / "wchan").read_text() for thread in alive}
                # Threads are looked at one by one, so one may have woken another in between.
                return waits if _statuses(self.process.pid) == before else set()
        return set()

    def _processor_seconds(self) -> float:
        return total(with_descendants(self.process), lambda member: sum(member.cpu_times()[:2]))


def _threads(pid: int) -> list[Path]:
    return list(Path(f"/proc/{pid}/task").iterdir())


def _children(pid: int) -> list[int]:
    children: list[int] = []
    for thread in _threads(pid):
        with suppress(OSError):  # the thread has just ended
            children += map(int, (thread / "children").read_bytes().split())
    return children


def _statuses(pid: int) -> dict[Path, bytes]:
    """The status of each thread under a process. It changes whenever the thread has run."""
    statuses = {thread: (thread / "status").read_bytes() for thread in _threads(pid)}
    for child in _children(pid):
        statuses |= _statuses(child)
    return statuses

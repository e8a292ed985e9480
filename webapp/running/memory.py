"""Hold a child process, and all that it starts, to a limit on memory."""

import subprocess
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

import psutil

WATCH_SECONDS = 0.05


class MemoryWatcher:
    """A thread that kills a process and its descendants if they use over `most_bytes` together."""

    def __init__(self, process: subprocess.Popen[bytes], most_bytes: int) -> None:
        self.has_killed = False
        self._stopped = threading.Event()
        self._thread = threading.Thread(target=self._watch, args=[process, most_bytes], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()

    def _watch(self, process: subprocess.Popen[bytes], most_bytes: int) -> None:
        while not self._stopped.wait(WATCH_SECONDS) and process.returncode is None:
            members = with_descendants(process)
            if total(members, lambda member: member.memory_info().rss) > most_bytes:
                self.has_killed = True  # first, so that whoever sees the end knows the reason
                kill_all(members)


def with_descendants(process: subprocess.Popen[bytes]) -> list[psutil.Process]:
    """The process, after all that it has started. Once it has ended, the list is empty."""
    with suppress(psutil.Error):
        if process.returncode is None:
            first = psutil.Process(process.pid)
            return [*reversed(first.children(recursive=True)), first]
    return []


def total(members: Iterable[psutil.Process], measure: Callable[[psutil.Process], float]) -> float:
    """The sum of a measure over those processes that are still running."""
    amount = 0.0
    for member in members:
        with suppress(psutil.Error):
            amount += measure(member)
    return amount


def kill_all(members: Iterable[psutil.Process]) -> None:
    for member in members:
        with suppress(psutil.Error):
            member.kill()

"""Let a start of Wordwalk find the one that is already serving its data folder."""

from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

SERVING_LOCK, ADDRESS_STAMP = "serving.lock", "address.stamp"


def is_served(folder: Path) -> bool:
    """Whether a server has this data folder, even one whose workers are still starting."""
    if not (folder / SERVING_LOCK).exists():
        return False
    try:
        with FileLock(folder / SERVING_LOCK, blocking=False, preserve_lock_file=True):
            return False
    except Timeout:
        return True


def address_serving(folder: Path) -> str:
    """The first page of the server that has this data folder, or "" if none is answering."""
    stamp = folder / ADDRESS_STAMP
    return stamp.read_text("utf-8") if is_served(folder) and stamp.exists() else ""


class Instance:
    """One start. Its locks end with its process, so a killed server leaves nothing stale."""

    def __init__(self, folder: Path) -> None:
        self._starting = FileLock(folder / "starting.lock", thread_local=False)
        self._serving = FileLock(folder / SERVING_LOCK, thread_local=False)
        self._address = folder / ADDRESS_STAMP

    def begin(self) -> str:
        """Wait for any other start, and return the running server's address, or "" if none."""
        with suppress(OSError):  # a read-only folder can still be served
            # The port stays free until the workers are up, so a second start must wait for that.
            self._starting.acquire()
            try:
                self._serving.acquire(blocking=False)
            except Timeout:
                return self._address.read_text("utf-8")
        return ""

    def announce(self, address: str) -> None:
        """Note where this server is answering, and let the next start go on."""
        if self._serving.is_locked:
            with suppress(OSError):
                self._address.write_text(address, "utf-8")
        self.give_way()

    def give_way(self) -> None:
        """Let another start that is waiting go on."""
        self._starting.release()

"""A restore puts all of its files in the data folder or none, wherever it is killed.

It unpacks into `restoring/partial`, and one rename to `restoring/whole` decides it. Whoever opens
the folder next throws away a `partial`, or moves what is in a `whole` into place. The data folder
itself is never renamed, because it may be a mounted volume.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from webapp.core.errors import InputError

STAGING = "restoring"
WAIT_SECONDS = 5.0


def settle_restore(folder: Path) -> None:
    """Finish or undo a restore that was cut short, if there was one."""
    if (folder / STAGING).is_dir():
        with _sole_restorer(folder):
            pass


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """An empty folder to fill. Its files move into `folder` if the block ends without an error."""
    with _sole_restorer(folder):
        partial = folder / STAGING / "partial"
        partial.mkdir()
        yield partial
        for file in filter(Path.is_file, partial.rglob("*")):
            flush_to_disk(file)
        partial.rename(partial.with_name("whole"))


def flush_to_disk(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


@contextmanager
def _sole_restorer(folder: Path) -> Iterator[None]:
    staging = folder / STAGING
    lock = FileLock(staging / "lock", WAIT_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise InputError(f"{folder} is in use by a restore. Wait for it to finish.") from None
    try:
        _settle(staging)
        yield
    finally:
        _settle(staging)
        lock.release()
        with suppress(OSError):  # another process has come for the lock, and will tidy up
            (staging / "lock").unlink(missing_ok=True)
            staging.rmdir()


def _settle(staging: Path) -> None:
    if (partial := staging / "partial").exists():
        shutil.rmtree(partial)
    if (whole := staging / "whole").exists():
        for entry in list(whole.iterdir()):
            entry.replace(staging.parent / entry.name)
        whole.rmdir()

"""A folder of its own for one student's program, with a limit on what it may add there."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_ISREG
from typing import Any

from webapp.running.programs.confinement import Confinement
from webapp.settings import MB

MOST_BYTES = 200 * MB
MOST_FILES = 5_000


class Workspace:
    """The program goes in `folder`. Everything is deleted on leaving a `with` block.

    `options` are what `Popen` needs to confine a process to it.
    """

    def __init__(self, confinement: Confinement | None, within: Path | None = None) -> None:
        self.top = Path(tempfile.mkdtemp(prefix="wordwalk-check-", dir=within)).resolve()
        self.folder, self._home = self.top / "work", self.top / "home"
        self.folder.mkdir()
        self._home.mkdir()
        self.options: dict[str, Any] = {"env": dict(os.environ)}
        if confinement:
            # A file may just pass the limit, so that the reason for stopping is seen.
            self.options = confinement.options(self.top, self._home, MOST_BYTES + MB)
        self.keep()

    def __enter__(self) -> "Workspace":
        return self

    def __exit__(self, *_: object) -> None:
        _remove(self.top)

    def keep(self) -> None:
        """Take what is here now as the start: `tidy` leaves it, and it is not counted."""
        self._kept = {entry.path: _size(entry) for entry in _entries(self.top)}
        self._links = {path for path in self._kept if Path(path).is_symlink()}

    def tidy(self) -> None:
        """Delete what a run has added, so that no case is spoiled by the one before."""
        for entry in _entries(self.top):
            if entry.path not in self._kept or (
                entry.is_symlink() and entry.path not in self._links
            ):
                _remove(Path(entry.path))
        self._home.mkdir(exist_ok=True)

    def holds(self, path: Path) -> bool:
        """Whether the path is really in here. A program could leave a link to a private file."""
        return Path(os.path.realpath(path)).is_relative_to(self.top)

    def excess(self, pids: Iterable[int] = ()) -> str:
        """How the limit has been passed, or "". Files that only `pids` still have open count."""
        files, size = -len(self._kept), _deleted_bytes(pids) - sum(self._kept.values())
        try:
            for entry in _entries(self.top):
                files, size = files + 1, size + _size(entry)
                if files > MOST_FILES:
                    return f"made more than {MOST_FILES:,} files"
        except OSError:
            return "made a folder that cannot be measured"
        return f"wrote more than {MOST_BYTES // MB} MB of files" if size > MOST_BYTES else ""


def _entries(top: Path) -> Iterator[os.DirEntry[str]]:
    """All that is under a folder, which may be changing. No link is followed."""
    folders = [str(top)]
    while folders:
        with suppress(FileNotFoundError, NotADirectoryError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                yield entry


def _size(entry: os.DirEntry[str]) -> int:
    with suppress(FileNotFoundError):
        return entry.stat(follow_symlinks=False).st_size
    return 0


def _deleted_bytes(pids: Iterable[int]) -> int:
    """The size of the nameless files, such as temporary ones, that Linux shows to be open."""
    sizes = {}
    for pid in pids:
        with suppress(OSError):
            for opened in Path(f"/proc/{pid}/fd").iterdir():
                about = opened.stat()
                if S_ISREG(about.st_mode) and not about.st_nlink:
                    sizes[about.st_ino] = about.st_size
    return sum(sizes.values())


def _remove(path: Path) -> None:
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    with suppress(RecursionError):
        shutil.rmtree(path, ignore_errors=True)
    if path.exists() and sys.platform != "win32":  # it is locked, or too deep for Python
        subprocess.run(["chmod", "-R", "u+rwx", path], capture_output=True)
        subprocess.run(["rm", "-rf", path], capture_output=True)

"""Keep a program to its own folder and off the network, by Landlock or by Seatbelt."""

import ctypes
import os
import platform
import site
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from webapp.core.errors import InputError
from webapp.resources import ROOT
from webapp.running.programs.tools import COMPILERS, installed, readable_paths
from webapp.settings import MB

_PACKAGE = Path(__file__).resolve().parents[2]
_CAPABILITIES_VERSION = 0x20080522


class CannotConfine(InputError):
    def __init__(self, reason: str) -> None:
        super().__init__(
            f"Students' programs cannot be confined here, so none was run. {reason} You can:\n"
            "  mark on Linux or a Mac, with Python 3.11 to 3.14 (on Windows, inside WSL 2);\n"
            "  let Gradescope or GitHub run them, with wordwalk check bundle;\n"
            "  ask for what each program printed, and mark that on the Check page;\n"
            "  add --unconfined, if you trust every program with all your files."
        )


@dataclass(frozen=True)
class Confinement:
    """What a program may read outside its own folder, and the folders of its PATH."""

    readable: Sequence[Path]
    path: Sequence[str]

    def options(self, own: Path, home: Path, largest_file: int) -> dict[str, Any]:
        """What to give `Popen`, for a program that may write only in `own`."""
        environment = {
            "PATH": os.pathsep.join(self.path),
            "USER": "student",
            "HOME": str(home),
            "TMPDIR": str(home),
            "LANG": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
            "PYTHONPATH": str(_other_packages(own / "packages")),
        }
        return {"env": environment, "preexec_fn": self._restriction(own, largest_file)}

    def _restriction(self, own: Path, largest_file: int) -> Callable[[], None]:
        """What the new process does to itself before it becomes the program.

        A launcher would have to import nono for every case, which takes longer than most cases do.
        """
        assert sys.platform != "win32"
        import resource

        import nono_py as nono

        rights, libc = nono.CapabilitySet(), ctypes.CDLL(None)
        for path in self.readable:
            allow = rights.allow_path if path.is_dir() else rights.allow_file
            allow(str(path), nono.AccessMode.READ)
        rights.allow_path(str(own), nono.AccessMode.READ_WRITE)
        rights.allow_file(os.devnull, nono.AccessMode.READ_WRITE)
        rights.block_network()

        def restrict() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            if sys.platform == "darwin":
                rights.allow_path("/dev/fd", nono.AccessMode.READ_WRITE)
                nono.apply(rights)
                return
            rights.allow_path("/proc/self", nono.AccessMode.READ)
            if os.isatty(1):  # so that it can be opened as /dev/stdout
                rights.allow_file(os.ttyname(1), nono.AccessMode.READ_WRITE)
            nono.apply_seccomp(rights)  # Landlock, and a filter for UDP and for older kernels' TCP
            # Root gives up its powers, or it could raise the limits and make a device for the disk.
            if libc.capset((ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION), (ctypes.c_uint32 * 6)()):
                raise PermissionError

        return restrict


def confine(private: Iterable[Path] = (), commands: Iterable[str] = ()) -> Confinement:
    """A confinement in which Python has been seen to start. Raises CannotConfine otherwise.

    The `commands` can be run in it, as the compilers can. Nothing `private` can be read, nor can
    Wordwalk itself, even where it lies among the system's tools.
    """
    if sys.platform == "win32":
        raise CannotConfine("Windows has neither Landlock nor Seatbelt.")
    if not find_spec("nono_py"):
        raise CannotConfine(f"Python {platform.python_version()} here lacks the library nono-py.")
    import nono_py as nono

    if not nono.is_supported():
        raise CannotConfine("This system has no Landlock, which came with Linux 5.13.")
    hidden = [*private, _PACKAGE, ROOT / "examples", Path(tempfile.gettempdir())]
    tools = installed([*COMPILERS, *commands])
    readable = readable_paths(tools.values(), {path.resolve() for path in hidden})
    usable = {*readable, *(tool.parent for tool in tools), Path(sys.executable).parent}
    path = [*os.get_exec_path(), str(Path(sys.executable).parent), "/usr/bin", "/bin"]
    confinement = Confinement(readable, [each for each in path if Path(each) in usable])
    _try_out(confinement)
    return confinement


def _try_out(confinement: Confinement) -> None:
    with tempfile.TemporaryDirectory(prefix="wordwalk-check-") as folder:
        try:
            options = confinement.options(Path(folder), Path(folder), MB)
            command = [sys.executable, "-c", "import random"]
            subprocess.run(command, cwd=folder, capture_output=True, check=True, **options)
        except (OSError, ValueError, subprocess.SubprocessError) as error:
            raise CannotConfine(f"Python did not start when it was confined ({error}).") from error


def _other_packages(links: Path) -> Path:
    """A folder of links to the packages that are installed beside Wordwalk.

    Their own folder cannot be listed, since Wordwalk is left out of it, and Python needs the list.
    """
    packages = _PACKAGE.parent
    sites = [*site.getsitepackages(), site.getusersitepackages()]
    if packages in (Path(each).resolve() for each in sites):
        links.mkdir()
        for package in set(packages.iterdir()) - {_PACKAGE}:
            (links / package.name).symlink_to(package)
    return links

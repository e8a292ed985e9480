"""What a confined program may read: the system's tools, the compilers and this Python."""

import glob
import os
import shutil
import site
import sys
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

COMPILERS = ("gcc", "g++", "make", "javac", "java")
# The parts of an installation. Its folder may hold anything else too, as /usr and ~/.local do.
_PARTS = ("bin", "lib", "lib64", "libexec", "include", "conf", "*-linux-gnu", "pyvenv.cfg")
_LINUX = (
    *("/etc/ld.so.cache", "/etc/localtime", "/etc/python3*", "/etc/java*", "/etc/crypto-policies"),
    *("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/sys/devices/system/cpu", "/nix/store"),
)
_MACOS = (
    *("/System/Library", "/System/Cryptexes", "/System/Volumes/Preboot", "/Library/Apple"),
    *("/Library/Developer", "/Library/Frameworks", "/Library/Java", "/Applications/Xcode*.app"),
    *("/var/db/dyld", "/var/db/timezone", "/var/db/xcode_select_link", "/var/select"),
    *("/opt/homebrew/Cellar", "/opt/homebrew/opt", "/usr/local/Cellar", "/usr/local/opt"),
)
_SYSTEM = (
    *("/usr/share", "/dev/zero", "/dev/random", "/dev/urandom"),
    *(_MACOS if sys.platform == "darwin" else _LINUX),
)


def installed(commands: Iterable[str]) -> dict[Path, Path]:
    """Each of the commands that is installed: where the PATH finds it, and the real file."""
    named = (each for each in commands if Path(each).is_absolute() or os.sep not in each)
    found = {Path(path): Path(path).resolve() for path in map(shutil.which, named) if path}
    return {path: real for path, real in found.items() if real.parent.name == "bin"}


def readable_paths(tools: Iterable[Path], private: Collection[Path]) -> list[Path]:
    """The folders and files that the system, Python and the `tools` need, less those `private`."""
    prefixes = {"/", "/usr", "/usr/local", sys.prefix, sys.base_prefix}
    prefixes |= {str(tool.parents[1]) for tool in tools}
    wanted = {path for prefix in prefixes for part in _PARTS for path in Path(prefix).glob(part)}
    wanted |= {Path(path) for pattern in _SYSTEM for path in glob.glob(pattern)}  # noqa: PTH207
    wanted |= {Path(site.getusersitepackages())} if site.ENABLE_USER_SITE else set()
    return sorted(part for path in wanted if path.exists() for part in _without(path, private))


def _without(path: Path, private: Collection[Path]) -> Iterator[Path]:
    """The path, or the largest parts of it that hold nothing private.

    Landlock has no rule that forbids, so a folder is left out by allowing all that lies beside it.
    """
    real = path.resolve()
    if not any(each.is_relative_to(real) for each in private):
        yield path
    elif real not in private:
        for child in real.iterdir():
            if not child.is_symlink():
                yield from _without(child, private)

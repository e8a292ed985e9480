"""Install the built wheel in a Windows Python, and run it under Wine."""

import os
import shutil
import subprocess
from pathlib import Path

from tests.coroutines import finish

HERE = Path(__file__).parent
PROJECT = HERE.parents[1]
PYTHON_VERSION = "3.11"  # from 3.12 on, the module `platform` calls a function that Wine 8 lacks
COMPILER = "x86_64-w64-mingw32-gcc"
AWKWARD_NAME = "Zoé and Łukasz"  # Windows' Western code page has é but no Ł


def windows_path(path):
    """Wine shows the whole file system as drive Z."""
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """A Wine prefix with Python in it. A `Path` in a command is given as Windows would name it."""

    def __init__(self, prefix):
        self.prefix = prefix
        self.python_folder = prefix / "drive_c" / "Python"
        self.python_is_ready = self.python_folder / "ready"
        self.temporary_folder = prefix / "drive_c" / AWKWARD_NAME
        # A teacher has none of these, and one such as PYTHONUTF8 would hide a fault.
        ours = ("PYTHON", "WORDWALK", "TMPDIR")
        outside = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        self.environment = outside | {
            "WINEPREFIX": str(prefix),
            "WINEPATH": r"C:\Python;C:\Python\Scripts;C:\Python\Library\bin",
            "WINEDEBUG": "-all",
            # Microsoft's own C library; and no offer to install .NET or a browser, and no menus.
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe=",
            "LC_ALL": "C.UTF-8",
            "DISPLAY": "",
        }

    def start(self, *command, variables=None, **options):
        """Python under Wine needs all three of its standard streams to be pipes."""
        arguments = [windows_path(a) if isinstance(a, Path) else str(a) for a in command]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        environment = self.environment | (variables or {})
        return subprocess.Popen(
            ["wine", *arguments], env=environment, encoding="utf-8", **pipes, **options
        )

    def run(self, *command, **options):
        with self.start(*command, **options) as process:
            try:
                output, errors = process.communicate(timeout=300)
            finally:
                process.kill()
        return subprocess.CompletedProcess(command, process.returncode, output, errors)

    def boot(self):
        """Start Wine and keep it running, so that it holds no command's pipes open."""
        shutil.rmtree(self.temporary_folder, ignore_errors=True)
        self.temporary_folder.mkdir(parents=True)
        self._wine("wineserver", "--persistent")
        self._wine("wine", "winecfg", "-v", "win10")
        # The temporary folder's path holds the user's name.
        path = rf"C:\{AWKWARD_NAME}"
        for name in ("TEMP", "TMP"):
            self._wine("wine", "reg", "add", r"HKCU\Environment", "/f", "/v", name, "/d", path)

    def shut_down(self):
        """End every process of this prefix, and no other."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self.environment, timeout=60)

    def install_python(self):
        if self.python_is_ready.exists():
            return
        import rattler

        async def install():
            wanted = [f"python {PYTHON_VERSION}.*", "pip"]
            packages = await rattler.solve(["conda-forge"], wanted, platforms=["win-64", "noarch"])
            await rattler.install(
                packages, self.python_folder, platform=rattler.Subdir("win-64"), show_progress=False
            )

        finish(install())
        self.python_is_ready.touch()

    def install_stand_in(self):
        stand_in = self.python_folder / "bcryptprimitives.dll"
        _call(COMPILER, "-shared", "-o", stand_in, HERE / "bcryptprimitives.c", "-ladvapi32")

    def install_wordwalk(self, scratch):
        """The locked dependencies, and a fresh wheel. Windows' own pip makes wordwalk.exe."""
        locked = scratch / "requirements.txt"
        _call("uv", "export", "--locked", "--no-default-groups", "--no-emit-project", "-o", locked)
        _call(
            *("uv", "pip", "sync", locked, "--target", self.prefix / "drive_c" / "Packages"),
            *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION),
            *("--only-binary", ":all:"),
        )
        (self.python_folder / "Lib/site-packages/packages.pth").write_text(r"C:\Packages")
        _call("uv", "build", "--wheel", "--out-dir", scratch)
        pip = ["python", "-m", "pip", "--isolated", "install", "--no-index", "--no-deps"]
        done = self.run(*pip, "--force-reinstall", *scratch.glob("*.whl"))
        assert done.returncode == 0, done

    def _wine(self, *command):
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
        subprocess.run(command, env=self.environment, check=True, timeout=300, **quiet)


def _call(*command):
    subprocess.run(command, cwd=PROJECT, check=True, stdout=subprocess.DEVNULL)

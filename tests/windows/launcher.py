"""The .bat file, run by Wine's cmd.exe."""

import subprocess

from tests.hosting.launchers import Launcher
from tests.windows.wine import COMPILER, HERE, windows_path

STAND_INS = {
    "powershell.bat": r"""if "%5"=="exit" goto policy
echo download>>"%SCRATCH%\calls"
if exist "%SCRATCH%\no-scripts" exit /b 1
if exist "%SCRATCH%\no-download" exit /b 1
mkdir "%USERPROFILE%\.local\bin"
copy "%SCRATCH%\uv.exe" "%USERPROFILE%\.local\bin\uv.exe"
exit /b 0
:policy
if exist "%SCRATCH%\no-scripts" exit /b 1
exit /b 0
""",
    "uv.bat": r"""if not exist uv.lock exit /b 1
if exist "%SCRATCH%\no-programs" exit /b 1
if exist "%SCRATCH%\no-%1" exit /b 1
if "%1"=="run" goto run
echo noise
echo uv %UV_LINK_MODE% %* >>"%SCRATCH%\calls"
exit /b 0
:run
python -c "import runpy, sys; del sys.argv[1:6]; runpy.run_module('webapp')" %* 2>&1
exit /b %errorlevel%
""",
    "bin/browser.bat": r"""echo browser %* >>"%SCRATCH%\calls"
""",
}
# Wine sets USERPROFILE itself, so it can be changed only from inside.
DOUBLE_CLICK = r"""set "USERPROFILE=%SCRATCH%"
call "%LAUNCHER%" --port 0
exit %errorlevel%
"""


class BatchLauncher(Launcher):
    def __init__(self, windows, scratch):
        super().__init__(scratch, "Start Wordwalk.bat")
        self.windows = windows
        (scratch / "bin").mkdir()
        for name, script in (STAND_INS | {"click.bat": DOUBLE_CLICK}).items():
            (scratch / name).write_text(f"@echo off\n{script}", newline="\r\n")
        for program in (scratch / "uv.exe", scratch / "bin/powershell.exe"):
            build = [COMPILER, f'-DNAME="{program.stem}"', "-o", program, HERE / "stand_in.c"]
            subprocess.run(build, check=True)

    def start(self):
        paths = {
            "SCRATCH": self.scratch,
            "LAUNCHER": self.file,
            "BROWSER": self.scratch / "bin/browser.bat",
            "WORDWALK_DATA_DIR": self.data,
        }
        variables = {name: windows_path(path) for name, path in paths.items()}
        stand_ins = windows_path(self.scratch / "bin")
        variables["WINEPATH"] = f"{stand_ins};{self.windows.environment['WINEPATH']}"
        return self.windows.start(
            *("cmd", "/c", self.scratch / "click.bat"),
            variables=variables,
            cwd=self.scratch,
            errors="replace",
            start_new_session=True,
        )

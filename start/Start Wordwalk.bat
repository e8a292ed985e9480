@echo off
rem Double-click this on Windows to start Wordwalk for a class. Only the first run needs the internet.
setlocal
pushd "%~dp0.."
set "problem=This file works only inside the whole Wordwalk folder, so right-click the zip and choose Extract All first."
if not exist uv.lock goto fail
rem A log of its own, because Windows lets only one double-click write to a file.
set "log=start\setup-%RANDOM%.log"
set "problem=Wordwalk cannot write to its folder, so move the folder into your own Documents."
copy nul %log% >nul 2>&1
if not exist %log% goto fail
set "PATH=%PATH%;%USERPROFILE%\.local\bin"
set "UV_PROJECT_ENVIRONMENT=start\.venv"
set "UV_SYSTEM_CERTS=1"
rem Hard links fail inside OneDrive.
set "UV_LINK_MODE=copy"

uv --version >nul 2>&1
if not errorlevel 1 goto install
echo Wordwalk needs a free program called uv, and is getting it from astral.sh.
powershell -NoProfile -ExecutionPolicy Bypass -Command "iex (irm https://astral.sh/uv/install.ps1)" >>%log% 2>&1
uv --version >nul 2>&1
if not errorlevel 1 goto install
set "problem=This computer's rules do not let Wordwalk install or run uv, so ask a technician to install it from docs.astral.sh/uv and to allow it."
if exist "%USERPROFILE%\.local\bin\uv.exe" goto fail
rem Group Policy outranks Bypass, and the installer needs scripts and the whole language.
powershell -NoProfile -ExecutionPolicy Bypass -Command "exit [int]((Get-ExecutionPolicy) -in 'Restricted','AllSigned' -or $ExecutionContext.SessionState.LanguageMode -ne 'FullLanguage')" >>%log% 2>&1
if errorlevel 1 goto fail
set "problem=Wordwalk could not get uv, so check the internet and try again, or show the log in the start folder to a technician."
goto fail

:install
echo Getting Wordwalk ready. The first time takes a few minutes.
set "problem=Wordwalk could not be installed, so check the internet and try again, or show the log in the start folder to a technician."
rem Granian has no wheel for Windows on ARM, which can run the x86-64 Python.
uv sync --frozen --no-install-project --python cpython-3.11-windows-x86_64-none >>%log% 2>&1
if errorlevel 1 goto fail
del %log%

uv run --no-sync python -m webapp serve --classroom --reuse %*
rem Status 2 means that Wordwalk has said why it stopped.
if "%errorlevel%"=="0" exit /b 0
if "%errorlevel%"=="2" goto wait
set "problem=Wordwalk has stopped, so double-click to start it again."

:fail
echo %problem%
:wait
pause
exit /b 1

"""Put a student's source in a folder of its own, and build it."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path, PurePosixPath

from webapp.core.checking.assignment import placeholders_in
from webapp.core.checking.findings import NotMarked
from webapp.core.checking.languages import language_of, recipe_for, source_files
from webapp.core.checking.runs import Plan
from webapp.core.reading import SourceFile
from webapp.running.memory import WATCH_SECONDS
from webapp.running.programs.processes import Family
from webapp.running.programs.program import Program, copy_files
from webapp.running.programs.workspace import Workspace

BUILD_SECONDS = 120
LONGEST_MESSAGE = 2_000


class DoesNotBuild(NotMarked):
    """The compiler has refused the source."""


def build(plan: Plan, files: Sequence[SourceFile], workspace: Workspace) -> Program:
    """The program, ready to run. Raises NotMarked, with any message from the compiler."""
    assignment = plan.assignment
    paths = [_saved(file, workspace.folder) for file in source_files(files)]
    sources = [path for path in paths if language_of(path.name)]
    if not (sources or (assignment.run and paths)):
        raise NotMarked(
            "There is no source here in Python, C, C++ or Java.", "Ask for the program."
        )
    roots = [path.parent for path in paths if path in sources or path.name.lower() == "makefile"]
    folder = Path(os.path.commonpath(roots or [path.parent for path in paths]))
    copy_files(plan, folder)
    building: Sequence[str] | str = assignment.build
    tracing: Sequence[str] = ()
    # On Windows a backslash belongs to a path, and escapes nothing.
    command = shlex.split(assignment.run.replace("\\", "/") if os.name == "nt" else assignment.run)
    if not command:
        found = (path for path in folder.rglob("*") if language_of(path.name) and path.is_file())
        code = {p.relative_to(folder).as_posix(): p.read_text("latin-1") for p in found}
        recipe = recipe_for(code, plan.files, sys.executable)
        building, command = building or recipe.build, list(recipe.run)
        tracing = () if assignment.build else recipe.trace
    workspace.keep()
    if building:
        _compile(building, folder, workspace)
        workspace.keep()
    arguments = [] if placeholders_in(command) else assignment.arguments
    builds_traced = cache(partial(_builds_traced, tracing, folder, workspace)) if tracing else None
    return Program(
        plan, [*command, *arguments], folder, workspace=workspace, builds_traced=builds_traced
    )


def _builds_traced(command: Sequence[str], folder: Path, workspace: Workspace) -> bool:
    """Whether the traced build works. Not every compiler has a sanitizer."""
    workspace.tidy()
    # Whole paths tell the student's files from the C library's, in what the sanitizer prints.
    whole = [str(folder / part) if part.startswith("./") else part for part in command]
    try:
        _compile(whole, folder, workspace)
    except NotMarked:
        return False
    workspace.keep()
    return True


def _saved(file: SourceFile, top: Path) -> Path:
    """Write the file inside `top`, whatever its name in the zip."""
    parts = PurePosixPath(file.name.replace("\\", "/").replace(":", "_")).parts
    path = top.joinpath(*(part for part in parts if part.strip("./ ")))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file.data)
    return path


def _compile(command: Sequence[str] | str, folder: Path, workspace: Workspace) -> None:
    """Run a build. A `command` that is one string is the instructor's, and goes to the shell."""
    with tempfile.TemporaryFile(dir=workspace.top) as log:
        options = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log, **workspace.options}
        try:
            with Family(command, shell=isinstance(command, str), cwd=folder, **options) as family:
                _watch(family, workspace)
        except FileNotFoundError:
            raise NotMarked(
                f"This computer has no {command[0]}.", "Install it, and mark again."
            ) from None
        log.seek(0)
        if family.process.returncode:
            raise DoesNotBuild(f"It does not build.\n{_from_first_error(log.read(1_000_000))}")


def _watch(family: Family, workspace: Workspace) -> None:
    """Wait for the build. Raises NotMarked if it passes a limit."""
    deadline = time.monotonic() + BUILD_SECONDS
    while family.process.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            family.process.wait(WATCH_SECONDS)
        if excess := family.excess(workspace):
            raise NotMarked(f"Building it {excess}.")
        if time.monotonic() > deadline:
            raise NotMarked(f"Building it took more than {BUILD_SECONDS} s.")


def _from_first_error(log: bytes) -> str:
    """The compiler's message, without the warnings that come before its first error."""
    lines = log.decode(errors="replace").strip().splitlines()
    first = next((at for at, line in enumerate(lines) if "error" in line), 0)
    return "\n".join(lines[max(0, first - 2) :])[:LONGEST_MESSAGE]

"""Put a student's source in a folder of its own, and build it."""

import os
import shlex
import sys
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path, PurePosixPath

from webapp.core.checking.assignment import placeholders_in
from webapp.core.checking.findings import NotMarked
from webapp.core.checking.languages import language_of, recipe_for, source_files
from webapp.core.checking.runs import Plan, Script
from webapp.core.errors import InputError
from webapp.core.reading import SourceFile
from webapp.running.programs.program import Program, copy_files
from webapp.running.programs.runner import Surroundings, run
from webapp.running.programs.workspace import Workspace
from webapp.settings import MB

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
    return True


def _saved(file: SourceFile, top: Path) -> Path:
    """Write the file inside `top`, whatever its name in the zip."""
    parts = PurePosixPath(file.name.replace("\\", "/").replace(":", "_")).parts
    path = top.joinpath(*(part for part in parts if part.strip("./ ")))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(file.data)
    return path


def _compile(command: Sequence[str] | str, folder: Path, workspace: Workspace) -> None:
    """Run a build, and keep what it makes. A `command` that is one string goes to the shell."""
    where = Surroundings(folder, workspace.top / "none", BUILD_SECONDS, 50 * MB, {}, workspace)
    try:
        done = run(Script(command, [], 0), where, end_input=True)
    except InputError:
        advice = "Install it, and mark again."
        raise NotMarked(f"This computer has no {command[0]}.", advice) from None
    if done.stopped:
        raise NotMarked(done.stopped.replace("The program", "Its build"))
    if done.status:
        lines = f"{done.output}\n{done.errors}".strip().splitlines()
        first = next((at for at, line in enumerate(lines) if "error" in line), 0)
        said = "\n".join(lines[max(0, first - 2) :])  # the warnings before it are left out
        raise DoesNotBuild(f"It does not build.\n{said[:LONGEST_MESSAGE]}")
    workspace.keep()

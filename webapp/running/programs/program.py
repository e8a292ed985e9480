"""Put one program through the cases of an assignment."""

import ctypes
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from webapp.core.checking.assignment import placeholders_in
from webapp.core.checking.cases import Case
from webapp.core.checking.examination import Examination
from webapp.core.checking.findings import LONGEST_LOG, NotMarked
from webapp.core.checking.languages import TRACED
from webapp.core.checking.report import Report
from webapp.core.checking.runs import Plan, Run, Script, script_for
from webapp.running.programs.processes import exit_on_signals
from webapp.running.programs.runner import Surroundings, run
from webapp.running.programs.workspace import Workspace
from webapp.settings import MB

FULL_SIZE_TIMES = 6  # how much longer a full-size case may take
FULL_SIZE_OUTPUT = 50 * MB
_SEARCH_PATHS = {"PYTHONPATH": "python", "CLASSPATH": "java"}  # and the command that reads each
# One short line for each call that led to the crash, whatever its kind, and no other calls.
_SANITIZER = {
    "ASAN_OPTIONS": "stack_trace_format='#%n %s:%l' handle_abort=1 handle_sigill=1 "
    "malloc_context_size=0 detect_leaks=0"
}

join_command = subprocess.list2cmdline if os.name == "nt" else shlex.join


@dataclass(frozen=True)
class Program:
    """A command, and the `folder` that it runs in, where each case's file is put in turn.

    If `runs_from` is set, the command runs there instead, and is given each file's whole path.
    `builds_traced` makes the TRACED program when it is first called, and says whether it could.
    """

    plan: Plan
    command: Sequence[str]
    folder: Path
    runs_from: Path | None = None
    environment: Mapping[str, str] = field(default_factory=dict)
    workspace: Workspace | None = None
    builds_traced: Callable[[], bool] | None = None

    def report(self, how_to_repeat: Callable[[Case], Mapping[str, str]]) -> Report:
        assignment = self.plan.assignment.fitted_to(self.command)
        asks_again = assignment.asks_again(self.command)
        cases = [case for case in self.plan.cases if asks_again or len(case.pairs) < 2]
        return Examination(assignment, self._run, how_to_repeat).report(cases)

    def set_up(self, case: Case) -> tuple[Script, Surroundings]:
        """Write the case's file, and return what to run on it."""
        assignment = self.plan.assignment
        data, written = assignment.opens or case.file_name, assignment.writes or "output.txt"
        if self.workspace:
            self.workspace.tidy()
        for name in (data, written):
            if self.workspace and not self.workspace.holds((self.folder / name).parent):
                raise NotMarked(f"The folder of {name} is a link that leads out of this work.")
            (self.folder / name).unlink(missing_ok=True)
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        if case.content:  # an empty case asks what the program does without its file
            (self.folder / data).write_bytes(case.content.encode())
        # A short name fits the buffer of any C program.
        paths = [str(self.folder / name) if self.runs_from else name for name in (data, written)]
        return script_for(assignment, case, self.command, *paths), Surroundings(
            self.runs_from or self.folder,
            self.folder / written,
            assignment.timeout * (FULL_SIZE_TIMES if case.is_large else 1),
            FULL_SIZE_OUTPUT if case.is_large else LONGEST_LOG,
            self.environment,
            self.workspace,
        )

    def _run(self, case: Case, end_input: bool) -> Run:
        """A crash that names no line is repeated with a sanitizer to find one."""
        done = run(*self.set_up(case), end_input)
        if done.crashed and not done.place and self.builds_traced and self.builds_traced():
            traced = replace(self, command=[TRACED, *self.command[1:]], environment=_SANITIZER)
            return replace(done, trace=run(*traced.set_up(case), end_input).errors)
        return done

    def how_to_repeat(self, case: Case) -> dict[str, str]:
        """How a student can run a case on their own computer, which lacks our path to Python."""
        assignment = self.plan.assignment
        script, _ = self.set_up(case)
        how = {"case": case.name, "file": assignment.opens or case.file_name}
        if not case.is_large:
            how["content"] = case.content
        if script.lines and "content" not in placeholders_in(assignment.input or ()):
            how["input"] = "".join(f"{line}\n" for line in script.lines)
        command = ["python3" if part == sys.executable else part for part in script.command]
        return how | {"repeat": join_command(command)}


def check_program(plan: Plan, command: Sequence[str], in_place: bool) -> Report:
    """Mark the user's own command. Each failed case's files are kept, so that it can be repeated.

    With `in_place` it runs from the current folder, and otherwise from a temporary one.
    """
    exit_on_signals()
    name = " ".join(command)
    top = Path(tempfile.mkdtemp(prefix="wordwalk-check-", dir=_temporary()))
    if not placeholders_in(command):
        command = [*command, *plan.assignment.arguments]
    if in_place:
        program = Program(plan, command, top / "run", Path.cwd())
    else:
        whole = [str(Path(p).absolute()) if _is_own_file(p, plan) else p for p in command]
        search = {path: _with_this_folder(path) for path in _SEARCH_PATHS}
        program = Program(plan, whole, top / "run", None, search)
    try:
        copy_files(plan, program.folder)
        return replace(program.report(partial(_keep, program, top)), student=name)
    finally:
        shutil.rmtree(program.folder, ignore_errors=True)
        if not any(top.iterdir()):
            top.rmdir()


def copy_files(plan: Plan, folder: Path) -> None:
    """Put the instructor's own files in a folder, in place of any that have the same names."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, path in plan.files.items():
        if path.is_dir():
            shutil.copytree(path, folder / name, dirs_exist_ok=True, copy_function=shutil.copyfile)
        else:
            (folder / name).write_bytes(path.read_bytes())


def _keep(program: Program, top: Path, case: Case) -> Mapping[str, str]:
    """Set a case up in a folder that stays, and return how to repeat it there."""
    kept = replace(program, folder=top / f"{len(list(top.iterdir())):02}")
    copy_files(kept.plan, kept.folder)
    how, (script, _) = kept.how_to_repeat(case), kept.set_up(case)
    line, typed = join_command(script.command), "".join(f"{line}\n" for line in script.lines)
    if typed:
        # One more Enter serves a program that asks for both words before it looks at the first.
        (kept.folder / "input.txt").write_bytes(f"{typed}\n".encode())
        line += f" < {join_command([str(kept.folder / 'input.txt')])}"
    for name, path in kept.environment.items():  # the student's own classes or modules are there
        if _SEARCH_PATHS[name] in Path(script.command[0]).name.lower():
            setting = (
                f'set "{name}={path}" &&' if os.name == "nt" else f"{name}={shlex.quote(path)}"
            )
            line = f"{setting} {line}"
    if not kept.runs_from:
        line = f"cd {join_command([str(kept.folder)])} && {line}"
    return how | {"file": str(kept.folder / how["file"]), "repeat": line}


def _is_own_file(part: str, plan: Plan) -> bool:
    is_supplied = part in plan.files or part in (plan.assignment.opens, plan.assignment.writes)
    return bool(part) and not is_supplied and os.path.exists(part)  # noqa: PTH110


def _with_this_folder(variable: str) -> str:
    return os.pathsep.join(filter(None, [str(Path.cwd()), os.environ.get(variable)]))


def _temporary() -> str:
    """On Windows its short name, since a C program cannot open a UTF-8 path such as Users/Zoé."""
    folder = tempfile.gettempdir()
    if sys.platform == "win32":
        short = ctypes.create_unicode_buffer(1024)
        ctypes.windll.kernel32.GetShortPathNameW(folder, short, len(short))
        return short.value or folder
    return folder

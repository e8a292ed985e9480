"""Gradescope shows a student nothing without a results.json, so every outcome leaves one."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any

import click

from webapp.cli.console import describe
from webapp.core.errors import InputError


class GradescopeGroup(click.Group):
    """Writes results before a command starts, in case it is killed, and again if it is refused."""

    def invoke(self, ctx: click.Context) -> Any:
        if not (file := _results_file(ctx.args)):
            return super().invoke(ctx)
        file.parent.mkdir(parents=True, exist_ok=True)
        _write_not_marked(file, "The check was stopped before it had finished.")
        unfinished = file.read_bytes()
        try:
            return super().invoke(ctx)
        except (InputError, click.ClickException, OSError) as error:
            if not file.exists() or file.read_bytes() == unfinished:
                reason = describe(error) if isinstance(error, InputError) else str(error)
                _write_not_marked(file, reason)
            raise


def _results_file(arguments: Sequence[str]) -> Path | None:
    """The file after the flag. If another argument names it too, it may be work, and is spared.

    click gives no values for a command line that it refuses, so this looks for itself.
    """
    words = [w for each in arguments for w in (each.split("=", 1) if each[:2] == "--" else [each])]
    flags = takewhile(lambda word: word != "--", words)
    if not (names := [name for flag, name in pairwise(flags) if flag == "--gradescope" and name]):
        return None
    file = Path(names[-1]).resolve()
    return file if sum(len(w) < 255 and Path(w).resolve() == file for w in words) == 1 else None


def _write_not_marked(file: Path, reason: str) -> None:
    from webapp.core.checking.report import Report
    from webapp.library.checking.result_files import write_gradescope

    write_gradescope(file, Report(f"{reason} This is not a mark. Tell your instructor."), 0)

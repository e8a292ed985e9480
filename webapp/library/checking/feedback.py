"""A page for each student, which opens by itself in any browser."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from webapp.core.checking.marks import Mark
from webapp.core.errors import InputError


def make_feedback_folder(name: str, submissions: str) -> Path:
    """Call this before marking, so that a bad name wastes no time."""
    folder = Path(name)
    if folder.resolve().is_relative_to(Path(submissions).resolve()):
        raise InputError(f"Feedback in {name} would be taken for work. Choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def write_feedback(folder: Path, marks: Sequence[Mark], render: Callable[[Mark], str]) -> None:
    taken: set[str] = set()
    for number, mark in enumerate(marks, 1):
        name = re.sub(r"[^\w() -]", "_", mark.student)[:60].strip()
        if not name or name.casefold() in taken:
            name += f" ({number})"
        taken.add(name.casefold())
        (folder / f"{name}.html").write_text(render(mark), "utf-8", "replace")

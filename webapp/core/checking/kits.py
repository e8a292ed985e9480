"""A kit to hand out: the task sheet, real data, and the cases that expose bugs. No solution."""

import re
from collections.abc import Mapping, Sequence

from webapp.core.checking.assignment import Assignment, TaskName
from webapp.core.checking.cases import Case, small_cases
from webapp.core.checking.findings import Level
from webapp.core.checking.runs import script_for
from webapp.core.zip_files import zip_file


def kit_cases(task: TaskName) -> list[Case]:
    """The small cases of a kit, which are those of every level."""
    return small_cases(Assignment(task, Level.EXCELLENT))


def kit(task: TaskName, written: Mapping[str, str]) -> bytes:
    """A zip of one folder. `written` gives the task sheet and the other files beside the cases."""
    files = dict(written)
    listing = ["Run your program from this folder, once for each case, and type the lines shown."]
    for number, case in enumerate(kit_cases(task), 1):
        stem = f"cases/{number:02}-{re.sub(r'[^a-z0-9]+', '-', case.name.lower())}"
        typed = script_for(Assignment(task), case, [], f"{stem}.txt", "").lines
        files[f"{stem}.txt"] = case.content
        files[f"{stem}.input"] = "".join(f"{line}\n" for line in typed)
        listing.append(_entry(number, case, typed))
    listing.append("To save typing, give a case's .input file to your program after a < sign.")
    files["cases.txt"] = "\n\n".join(listing) + "\n"
    return zip_file({f"{task}-kit/{name}": content for name, content in sorted(files.items())})


def _entry(number: int, case: Case, typed: Sequence[str]) -> str:
    lines = [f"Case {number}: {case.name}", *(f"    {line or '(just Enter)'}" for line in typed)]
    if case.cause:
        lines.append(f"If this is the first case to go wrong, perhaps {case.cause.value}")
    return "\n".join(lines)

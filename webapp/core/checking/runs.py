"""What a program is given for a case, and what it did."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from webapp.core.checking.assignment import PLACEHOLDER, Assignment, placeholders_in
from webapp.core.checking.cases import Case
from webapp.core.checking.crashes import place_of
from webapp.core.errors import shorten
from webapp.core.ngrams.tokens import separator, split

_STACK_TRACE = re.compile(
    r"Traceback \(most recent|Exception in thread|panicked at|Sanitizer|Assertion failed: "
)
_TO_FIND_LINE = " In C or C++, build with -g -fsanitize=address, and run it again to see the line."
_SIGNALS = {
    "SIGSEGV": "a segmentation fault, which is a bad pointer, a bad index or endless recursion",
    "SIGFPE": "an arithmetic fault, such as % 0",
}
# Above these lie a program's own negative statuses, such as that of `return -1`.
_WINDOWS_FAULTS = range(0xC0000000, 0xF0000000)


@dataclass(frozen=True)
class Plan:
    """An assignment with the cases that its programs will be run on."""

    assignment: Assignment
    cases: Sequence[Case]

    @property
    def files(self) -> dict[str, Path]:
        """The instructor's own files, by the names that they get beside a student's."""
        return {Path(path).name: Path(path) for path in self.assignment.files}


@dataclass(frozen=True)
class Script:
    """The command for a case, and the lines to type. The first `needed` hold the case's values."""

    command: Sequence[str]
    lines: Sequence[str]
    needed: int


def script_for(
    assignment: Assignment, case: Case, command: Sequence[str], data: str, output: str
) -> Script:
    """Fill in the placeholders. `data` and `output` are the paths to give to the program."""
    values = {"dictionary": data, "text": data, "content": case.content, "output": output}
    if case.n:
        characters = assignment.unit == "characters"
        opening = split(case.content[:2000], characters)[: case.n - 1]
        values["start"] = separator(characters).join(opening)
        values["n"] = str(case.n - assignment.to_n(0))
        values["words"] = str(case.length)
    else:
        values["letters"] = str(
            len(case.pairs[0][0] if case.pairs else case.content.partition("\n")[0].strip())
        )

    def filled(templates: Sequence[str], pair: Sequence[str] = ()) -> list[str]:
        known = values | dict(zip(("from", "to"), pair, strict=False))
        return [
            PLACEHOLDER.sub(lambda found: known.get(found[1], found[0]), each) for each in templates
        ]

    first, later = case.pairs[0] if case.pairs else (), case.pairs[1:]
    templates = assignment.lines_to_type(command)
    needed = max((at for at, line in enumerate(templates, 1) if placeholders_in([line])), default=0)
    lines = [*filled(templates[:needed], first), *(word for pair in later for word in pair)]
    return Script(filled(command, first), [*lines, *templates[needed:]], len(lines))


@dataclass(frozen=True)
class Run:
    """What a program did with a script.

    It took `typed` of the lines, and `asked_for_more` if it then waited for another. `stopped`
    says why it had to be ended, if it ran past a limit. `trace` is what a build with a sanitizer
    reported for the same script, if that was tried.
    """

    script: Script
    output: str
    errors: str = ""
    status: int = 0
    typed: int = 0
    asked_for_more: bool = False
    stopped: str = ""
    timed_out: bool = False
    trace: str | None = None

    @property
    def crashed(self) -> bool:
        """A status alone is no crash: many programs give 1 for "no ladder"."""
        has_trace = self.status != 0 and _STACK_TRACE.search(self.errors) is not None
        return has_trace or self.status < 0 or self.status in _WINDOWS_FAULTS or self._signal != ""

    @property
    def ran_out_of_input(self) -> bool:
        return "EOFError" in self.errors or "NoSuchElementException" in self.errors

    @property
    def place(self) -> str:
        return place_of(self.errors) or place_of(self.trace or "")

    @property
    def crash(self) -> str:
        """The crash in a sentence, with the program's last error message."""
        how = f" with {_SIGNALS.get(self._signal, self._signal)}" if self._signal else ""
        said = f" Its last error message was “{self.last_error}”." if self.last_error else ""
        if not self.place:
            said += " Its line is not known." + (_TO_FIND_LINE if self.trace is None else "")
        return f"The program crashed{self.place}{how}.{said}"

    @property
    def last_error(self) -> str:
        lines = [line.strip() for line in self.errors.splitlines()]
        messages = [line for line in lines if line and not line.startswith(("at ", "... "))]
        # A sanitizer follows its summary with a map of memory.
        messages = [line for line in messages if line.startswith("SUMMARY: ")] or messages
        return shorten(messages[-1], 200) if messages else ""

    @property
    def _signal(self) -> str:
        # A shell reports its program's signal as 128 more.
        number = self.status - 128 if self.status in (134, 136, 139) else -self.status
        # Windows lists CTRL_C_EVENT among its signals, as number 0.
        return next((each.name for each in signal.Signals if number > 0 and each == number), "")

"""Find the crashes in a console log, and say where each happened."""

import re
from pathlib import PureWindowsPath

from webapp.core.checking.findings import Fault, Finding
from webapp.core.errors import shorten

_CRASH = re.compile(
    r"Traceback \(most recent call|Exception in thread|terminate called|panicked at"
    r"|[Ss]egmentation fault|Floating point exception|\(core dumped\)"
    # The C library, a shell or an IDE. Windows gives a crash a code from 0xC0000000 up.
    r"|\b(free|malloc|realloc|munmap_chunk)\(\): |double free or|stack smashing|Sanitizer: "
    r"|^Aborted$|Abort trap|^(Bus error|Illegal instruction)|Assertion (failed: |.{1,200}' failed)"
    r"|^zsh: (abort|bus error|illegal hardware|trace trap|floating point)|Unhandled exception"
    r"|\bSIG(SEGV|ABRT|BUS|FPE|ILL)\b|\b0x[Cc]0000\w{3}\b|-107374\d{4}\b|\b322122\d{4}\b"
    # A right program may catch and print an exception about a file or a number that was typed.
    r"|\bjava\.(lang|util)\.(?!NumberFormat|InputMismatch|IllegalArgument)\w+(Exception|Error)\b"
)
_ERROR = re.compile(r"[\w.]*(Error|Exception|Interrupt)\b|Aborted|Caused by")
# What a program does when its input runs out, or when it is stopped, is no part of the task.
_NO_FAULT = re.compile(
    "EOFError|KeyboardInterrupt|No line found|Scanner.throwFor|0x[Cc]000013|-1073741510|3221225786"
)
_PYTHON_FRAME = re.compile(r'File "(?!<)(?![^"]*[/\\][Ll]ib(?:64)?[/\\])([^"]{1,300})", line (\d+)')
_JAVA_FRAME = re.compile(r"at (?!java[./x]|jdk\.|sun\.)[\w.$<>/]{1,300}\((\w+\.java):(\d+)\)")
_C_FILE = r"\.(?:c|cc|cpp|cxx|h|hpp)"
# A sanitizer gives a student's file by its whole path or by its bare name.
_C_FRAME = re.compile(rf"(?m)^ *#\d+ (?:0x.*? )?(/.{{1,300}}{_C_FILE}|[\w-]+{_C_FILE}):(\d+)")
_C_ASSERTION = re.compile(rf"(?<!\S)(\S{{1,300}}{_C_FILE})(?::|, line )(\d+)")
_C_LIBRARY = re.compile(r"^/(usr|Library|Applications)/|/include/|sanitizer/|^malloc\.c$")


def place_of(report: str) -> str:
    """The innermost line of the student's own that an error report names, ready for a sentence.

    >>> place_of("at java.util.Stack.pop(Stack.java:84) at Ladder.main(Ladder.java:20)")
    ' in Ladder.java, line 20'
    """
    assertions = "\n".join(line for line in report.splitlines() if "Assertion" in line)
    in_c = _C_ASSERTION.findall(assertions) + _C_FRAME.findall(report)
    frames = _PYTHON_FRAME.findall(report)[::-1] or _JAVA_FRAME.findall(report)
    for path, line in frames or (each for each in in_c if not _C_LIBRARY.search(each[0])):
        return f" in {PureWindowsPath(path).name}, line {line}"
    return ""


def without_crashes(lines: list[str]) -> tuple[list[str], list[Finding]]:
    """The lines with every error report blanked out, and a finding for each crash."""
    kept, crashes, stop = list(lines), [], 0
    for at, line in enumerate(lines):
        if at < stop or not (found := _CRASH.search(line)):
            continue
        stop = at + 1
        while stop < len(lines) and (lines[stop][:1].isspace() or _ERROR.match(lines[stop])):
            stop += 1
        # A prompt or an answer may stand before the report, and so may a shell's own words.
        before = (
            line[: found.start()] if found[0].startswith(("Trace", "Exception", "java")) else ""
        )
        report = [line[len(before) :], *lines[at + 1 : stop]]
        kept[at:stop] = [before] + [""] * (stop - at - 1)
        if not any(map(_NO_FAULT.search, report)):
            said = shorten(report[-1 if found[0].startswith("Trace") else 0].strip(), 200)
            place = place_of("\n".join(report))
            what = f"The program crashed{place}, saying “{said}”."
            crashes.append(Finding(what, Fault.FORM, line=at + 1))
    return kept, crashes

"""An error, or a call that had to be stopped, in words for someone who is new to Python."""

from dataclasses import replace
from difflib import get_close_matches

from webapp.core.checking.findings import Fault, Finding
from webapp.core.checking.lab.harness import MOST_ASKED
from webapp.core.checking.lab.stages import STAGES
from webapp.core.checking.lab.trials import SECONDS_ALLOWED, Transcript, Trouble

# These come from the harness or from outside it, so Python has no message of its own for them.
_STOPS = {
    "Endless": "This loop goes round and round, so it was stopped. What should make it end?",
    "TooMuchWork": "It was stopped after millions of steps. It may be endless, or only very slow.",
    "WatchedEnough": f"The search was stopped after it had asked about {MOST_ASKED:,} words.",
    "time": f"The code had not finished after {SECONDS_ALLOWED} seconds, so it was stopped.",
    "button": "You stopped the code.",
    "crash": "Python itself stopped before the code had finished.",
}
_ERRORS = {
    "SyntaxError": "Python cannot read this line. Look here, and just before, for a missing colon, "
    "bracket or quotation mark.",
    "IndentationError": "The spaces at the start of this line do not fit. Lines in one block must "
    "line up, and a line after a colon goes further in.",
    "TabError": "Tabs and spaces are mixed at the start of this line. Use spaces only.",
    "NameError": "This line uses a name that Python has not met. Check its spelling and capitals, "
    "and that it was given a value or imported first.",
    "UnboundLocalError": "This line uses a variable before the function has given it a value.",
    "TypeError": "This line gives something the wrong kind of value, or the wrong number of them. "
    "Python’s message says which.",
    "AttributeError": "This line asks a value for a method that it does not have. Check the "
    "spelling, and what kind of value it is.",
    "IndexError": "This line asks for a place that is not there. Places count from 0, so the last "
    "is one less than the length.",
    "KeyError": "This line looks for something that is not in the dict or the set.",
    "ValueError": "This line gives a value that cannot be used there. Python’s message says why.",
    "ZeroDivisionError": "This line divides by zero.",
    "RecursionError": "A function called itself so many times that Python gave up.",
    "MemoryError": "The code used up all its memory, so it was stopped. Look for a list or a "
    "string that grows and grows.",
    "EOFError": "input() cannot be used here. Your function is given all that it needs.",
    "FileNotFoundError": "There are no files here. Your function is given all that it needs.",
    "ModuleNotFoundError": "There is no such module here. Only Python’s own can be imported.",
    "SystemExit": "This line ends the whole program. Use return to end a function.",
}
# Where Python's message has these words, more can be said than for the error's kind.
_MESSAGES = {
    **dict.fromkeys(
        ("(U+2018)", "(U+2019)", "(U+201C)", "(U+201D)", "(U+201E)"),
        "This line has a curly quotation mark, as a word processor or a phone makes them. Python "
        "needs straight ones, so delete it and type \" or ' in its place.",
    ),
    "invalid non-printable character": "This line has an invisible character, such as a special "
    "space that came with pasted code. Delete the line, and type it again.",
    "invalid character": "This line has a sign that is not Python’s, such as a long dash. "
    "Python’s message shows it. Delete it, and type the plain sign.",
    "unterminated string": "A string on this line is never closed. End it with the same straight "
    "quotation mark that began it. A curly one does not count.",
    "'NoneType' object": "A value on this line is None. A function gives None when it ends without "
    "a return, and so do methods such as append and sort.",
    "'set' object is not subscriptable": "A set has no order, so [ ] cannot pick from it. Go "
    "through it with a for loop, or ask whether something is in it.",
    "'str' object does not support item assignment": "A string cannot be changed. Join slices of "
    "it into a new one.",
    "unhashable type: 'list'": "A list cannot be a key of a dict or go in a set. A tuple can.",
    "changed size during iteration": "This loop goes through a set or a dict that is changed "
    "inside the loop. Go through a copy of it.",
}
_ENDLESS = ("Endless", "RecursionError", "MemoryError")
_INPUT_AT_THE_TOP = (
    "This input() runs as soon as your code is loaded, and nobody can type here. Delete the code "
    'that stands outside your functions, or put it under if __name__ == "__main__":'
)


def explain(trouble: Trouble) -> Finding:
    kind, repeat = trouble.kind, {}
    closer = next((_MESSAGES[words] for words in _MESSAGES if words in trouble.message), None)
    what = _STOPS.get(kind) or closer or _ERRORS.get(kind, "Python met an error on this line.")
    if kind == "crash":  # the message names any limit that was passed
        what = trouble.message or what
    elif kind not in _STOPS:
        repeat["error"] = trouble.message
    fault = Fault.ENDLESS if kind in _ENDLESS else Fault.CRASH
    return Finding(what, fault, line=trouble.line, repeat=repeat)


def not_loaded(trouble: Trouble) -> Finding:
    """Why the code could not even be loaded."""
    finding = explain(trouble)
    return replace(finding, what=_INPUT_AT_THE_TOP) if trouble.kind == "EOFError" else finding


def is_syntax_error(finding: Finding) -> bool:
    return _error_kind(finding) in ("SyntaxError", "IndentationError", "TabError")


def defined_twice(function: str, transcript: Transcript) -> str:
    """A sentence about a replaced definition of this function or of a helper, if there is one."""
    other_stages = {stage.function for stage in STAGES} - {function}
    for name in sorted(transcript.twice.keys() - other_stages, key=function.__ne__):
        earlier, later = transcript.twice[name]
        return (
            f"The function {name} is defined twice, on lines {earlier} and {later}, and Python "
            "uses only the later one. Delete the one that you do not want."
        )
    return ""


def not_written(function: str, transcript: Transcript) -> Finding:
    """Say that a function is missing, and point to any whose name looks like a slip for it."""
    if function in transcript.twice:
        return Finding(defined_twice(function, transcript), line=transcript.twice[function][1])
    what = f"The function {function} is not written yet."
    own_names = set(map(str, transcript.written)) - {stage.function for stage in STAGES}
    for name in get_close_matches(function, own_names, n=1, cutoff=0.8):
        what += f" You have one called {name}, and the name must be exactly {function}."
    return Finding(what)


def bug_name(finding: Finding) -> str:
    """A few words for the bug, or "" if it has no name. They are never the student's own words."""
    if finding.cause:
        return finding.cause.value.partition(". ")[0]
    if finding.what.startswith(_STOPS["Endless"]):
        return "a loop never ends"
    return f"Python raises {kind}" if (kind := _error_kind(finding)) in _ERRORS else ""


def _error_kind(finding: Finding) -> str:
    return finding.repeat.get("error", "").partition(":")[0]

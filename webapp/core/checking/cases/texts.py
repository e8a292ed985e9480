"""Small texts for the random writer, in words or in characters.

A text is written here with a letter for each token. By characters, that is the text. By words, each
letter becomes a made-up word, and each case has words of its own.
"""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases.case import Case
from webapp.core.checking.findings import Cause, Fault
from webapp.core.errors import InputError

LETTERS = "bcdfgjpqvwz"  # no English word in a prompt is spelt with only these
PLAIN_NAME = "a plain text"
SIZES = (2, 3, 8)
# A text repeats, so it has no dead end, and its odds are the same whether or not it is a ring.
REPEATS = 8
SHORT, LONG = 37, 601  # primes, so that no wrapped line has just that many tokens
LARGEST_NUMBER = 20  # a short passage must go on well past its opening
# Its last letter leads on to its first, so a ring puts no two letters together that are apart.
_LINES = "\n".join([LETTERS[4:], *[LETTERS] * REPEATS, LETTERS[:4]])
LINE_BREAKS = Case("line breaks", _LINES, "reading", needs="spacing", length=SHORT * 3)


def small_cases(assignment: Assignment) -> list[Case]:
    if max(assignment.n, default=0) > LARGEST_NUMBER:
        raise InputError(f"To run programs, the assignment's n must be at most {LARGEST_NUMBER}.")
    endings = ("".join(each) for each in product(("ov", "uk", "ix"), "eiou"))
    by_words = assignment.unit == "words"
    cases = [_in_words(case, next(endings)) if by_words else case for case in _patterns(assignment)]
    if by_words:
        n = _usual_size(assignment)
        plain = Case("", _plain(n), "reading", None, set(Fault) - {Fault.FORM}, n=n, length=SHORT)
        cases += _reading_cases(plain, endings)
    elif 1 < (n := _usual_size(assignment)) <= 8:  # its opening must fit on the first line
        cases.append(replace(LINE_BREAKS, n=n))
    return cases


def ending_cases(assignment: Assignment) -> list[Case]:
    """Texts so short that a passage meets their end again and again.

    In a ring, one N-gram too many then shows in the odds. Without one, a slip in starting again
    shows only for some lengths.
    """
    if assignment.ring:
        n = _sizes(assignment)[0]
        text, lengths = f"{'b' * n}c", {"the join of the ring": 997}
    else:
        n = _usual_size(assignment)
        text = f"{_context(n)}gj"
        lengths = {f"starting again, {k} long": k for k in range(SHORT + 1, SHORT + 13)}
    cases = [
        Case(name, text, "text-end", is_general=True, n=n, length=length)
        for name, length in lengths.items()
    ]
    return [_in_words(case, "ixu") if assignment.unit == "words" else case for case in cases]


def _sizes(assignment: Assignment) -> list[int]:
    return sorted(map(assignment.to_n, assignment.n)) or list(SIZES)


def _usual_size(assignment: Assignment) -> int:
    return min(_sizes(assignment), key=lambda n: abs(n - 3))


def _context(n: int) -> str:
    return ("bcdf" * n)[: n - 1]


def _plain(n: int) -> str:
    """One short line that ends as it begins, so it has no dead end even if it is no ring."""
    return f"{_context(n)}gjpqv{_context(n)}g"


def _loop(n: int) -> str:
    return f"{_context(n)}gjpq{_context(n)}vwz" * REPEATS


def _patterns(assignment: Assignment) -> Iterator[Case]:
    n, (smallest, *_), largest = _usual_size(assignment), _sizes(assignment), _sizes(assignment)[-1]
    context = _context(n)
    yield Case(PLAIN_NAME, _plain(n), n=n, length=SHORT)
    if assignment.unit == "words":
        yield Case("several lines", _loop(n), "", Cause.SPACING, [Fault.LENGTH], n=n, length=SHORT)
    # The context has two successors whatever came before it, and its tail alone has a third.
    forks = f"g{context}jp{context}qv{context[1:]}wz"
    # Even a longer context leaves a choice at the end, which tells too large an N from a copy.
    yield Case("exactly N-1 tokens decide", f"{forks}{forks}z" * (REPEATS // 2), n=n, length=LONG)
    uneven = (f"{_context(smallest)}g" * 5 + f"{_context(smallest)}z") * REPEATS
    yield Case("a repeated successor", uneven, "odds", needs="odds", n=smallest, length=LONG)
    if largest > n:
        crash = [Fault.CRASH, Fault.ENDLESS]
        yield Case("a large N", _loop(largest), "", Cause.LARGE_N, crash, n=largest, length=SHORT)
    cause = Cause.NO_WRAP if assignment.ring else Cause.DEAD_END
    yield Case("the end of the text", f"g{context}jpqvwz", "text-end", cause, n=n, length=SHORT)
    # With no repeats, a writer that never draws the first or the last successor cannot hide it.
    short, ending = _context(smallest), f"{('pqv' * smallest)[: smallest - 2]}z"
    once = f"{ending}{short}gw{short}j{ending}"
    yield Case(
        "the first and the last successor", once, "odds", needs="odds", n=smallest, length=LONG
    )


def _in_words(case: Case, ending: str) -> Case:
    words = " ".join(f"{letter}y{ending}" for letter in case.content)
    return replace(case, content=textwrap.fill(words, 70) + "\n")


def _reading_cases(pattern: Case, endings: Iterator[str]) -> Iterator[Case]:
    """Copies of the plain case, each with one difficulty in its file."""
    for name, cause, needs, old, new in [
        ("capitals", Cause.WORDS_ALTERED, "capitals", r"\bj", "J"),
        ("punctuation", Cause.WORDS_ALTERED, "punctuation", r"\b([jv]\w+)", r"\1,"),
        ("tabs and empty lines", Cause.SPACING, "spacing", r"\b(j\w+)\s(\w+)\s", "\\1\t\\2  \n\n"),
        ("Windows line ends", Cause.CARRIAGE_RETURNS, "line-ends", r"(?<=^.{17}) |\n", "\r\n"),
    ]:
        content = re.sub(old, new, _in_words(pattern, next(endings)).content)
        yield replace(pattern, name=name, content=content, cause=cause, needs=needs)


def full_size_case(assignment: Assignment, text: str) -> Case:
    """The text, without whatever the assignment does not ask a program to cope with."""
    lines = (" ".join(line.split()) for line in assignment.tidied(text).splitlines())
    content = "".join(f"{line}\n" for line in lines if line)
    n = _usual_size(assignment)
    return Case("a full-size text", content, "full-size", is_general=True, n=n, length=211)

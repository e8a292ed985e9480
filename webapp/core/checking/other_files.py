"""Read what a student hands in, and recognise what is no output: a program, or a kit's file."""

import re
from functools import cache
from itertools import chain, pairwise

from webapp.core.checking.assignment import TASKS, Assignment
from webapp.core.checking.cases import small_cases
from webapp.core.checking.course_sites.submissions import is_source_code
from webapp.core.checking.findings import Level, NoOutput
from webapp.core.reading import SourceFile
from webapp.core.reading.verbatim import DocumentReader, text_of

A_PROGRAM = (
    "This is a program, and there is no output here. Hand in what the program prints, or have it "
    "run for you with the command wordwalk check program."
)
CASE_FILE = re.compile(r"\b(\d\d)-[a-z][a-z\d-]{0,60}\.(?:txt|input)\b")
LOOKED_AT = 20_000  # characters
SHORTEST_WORD_LIST = 50
SHORTEST_MIXED_LIST = 10  # words of three lengths or more are no ladder, so fewer will do

_SOURCE_CODE = re.compile(
    r"^(#include ?[<\"]|import [\w.*]+;|from [\w.]+ import [\w*]+(, \w+)*\r?$|def \w+\(|print\("
    r"|\w+ = [\w.]+\(|(public |final )*class [A-Z]\w* ?[:({]|(int|void) main ?\("
    r"| {0,8}public static )",
    re.MULTILINE,
)
_SHEET = re.compile(
    r"^(WHAT IT (READS|PRINTS)|Write a program that|Run your program from this folder|task = \")"
    r"|^ {0,8}wordwalk check program|cases\.txt lists",
    re.MULTILINE,
)
_LICENCE = re.compile(r"licences/|(scowl\.txt|nltk-gutenberg\.xml)$")


def output_in(file: SourceFile, read_document: DocumentReader) -> str:
    """The file's text, unless its name shows that it is no output."""
    if is_source_code(file):
        raise NoOutput(A_PROGRAM)
    return "" if _LICENCE.search(file.name) else text_of(file, read_document)


def refuse_other_files(text: str) -> None:
    """Raise NoOutput if the text is a program, a task sheet, a word list or a small case."""
    opening = text[:LOOKED_AT]
    if _SOURCE_CODE.search(opening):
        raise NoOutput(A_PROGRAM)
    words = CASE_FILE.sub("", opening).removeprefix("cases/").split()
    is_case = tuple(words) in _case_files() and bool(opening.strip())
    if is_case or _SHEET.search(opening):
        raise NoOutput("This is a file of the task. Hand in what the program prints.")
    if _is_word_list(opening):
        raise NoOutput("This is a word list. Hand in what the program prints.")


def _is_word_list(text: str) -> bool:
    """Many words, one on each line, nearly all in alphabetical order."""
    words = text.lower().split()
    fewest = SHORTEST_MIXED_LIST if len(set(map(len, words))) > 2 else SHORTEST_WORD_LIST
    is_column = fewest <= len(words) <= len(text.splitlines())
    is_plain = is_column and not re.search(r"[:,\d]", text)
    return is_plain and sum(a < b for a, b in pairwise(words)) > 0.95 * (len(words) - 1)


@cache
def _case_files() -> set[tuple[str, ...]]:
    """The words of each small case's file, and of what is typed for it."""
    files: set[tuple[str, ...]] = set()
    for case in chain(*(small_cases(Assignment(task, Level.EXCELLENT)) for task in TASKS)):
        typed = (case.n, case.length, 0) if case.n else chain(*case.pairs)
        files |= {tuple(case.content.split()), tuple(map(str, typed))}
    return files

"""Read the pairs that a teacher names, typed or from a spreadsheet."""

import re
from collections.abc import Sequence

from webapp.core.errors import InputError, quoted
from webapp.core.reading.model import SourceFile
from webapp.core.reading.verbatim import DocumentReader, text_of
from webapp.core.words import Pair, Word, has_letters, normalize

SPREADSHEETS = (".xlsx", ".ods", ".csv", ".tsv")
_START = re.compile(r"(from|start(ing)?|first|source|begin)( word)?|word ?#?[1a]")
_END = re.compile(r"(to|end(ing)?|last|second|target|goal|final|finish)( word)?|word ?#?[2b]")


def pair_lines(file: SourceFile, read_document: DocumentReader, read_cells: DocumentReader) -> str:
    """The file as lines for `read_pairs`. A spreadsheet's rows keep their numbers."""
    if not file.name.lower().endswith(SPREADSHEETS):
        return text_of(file, read_document)
    rows = words_by_line(text_of(file, read_cells))
    return "\n".join(" ".join(rows.get(at + 1, ())) for at in range(max(rows, default=0)))


def read_pairs(typed: str) -> list[Pair]:
    """Two words a line. Numbers are left out, and so are a heading row and a title above it.

    >>> read_pairs("Week 3\\nNo.;From;To\\n1;Cat;dog")
    [('cat', 'dog')]
    """
    found = words_by_line(typed)
    if stray := next((number for number, words in found.items() if not _is_pair(words)), 0):
        raise InputError(
            f"Line {stray} of the pairs reads {quoted(typed.splitlines()[stray - 1])}. "
            "Give two words a line, as in: cat dog",
            "pairs",
        )
    return [(start, end) for start, end in found.values()]


def words_by_line(typed: str) -> dict[int, list[Word]]:
    """The words of each line that is meant as a pair, however many it has, by the line's number.

    A lone word keeps what stands in its partner's place, so that a message can name it.

    >>> words_by_line("1. cat dog 3\\n2. cat 123")
    {1: ['cat', 'dog'], 2: ['cat', '123']}
    """
    lines = typed.splitlines()
    rows = [[normalize(cell).strip('" :') for cell in re.split("[\t,;|]", line)] for line in lines]
    is_table = any(sum(map(bool, cells)) > 1 for cells in rows)
    found: dict[int, list[Word]] = {}
    columns, has_begun = list[int](), False  # what stands above the first pair may be a title
    for number, (line, cells) in enumerate(zip(lines, rows, strict=True), 1):
        heading = _heading(cells if len(cells) > 1 else _words(cells[0]))
        if heading and not (has_begun and _is_alike(_words(" ".join(cells)))):
            columns, found = heading if len(cells) > 1 else [], found if has_begun else {}
            continue
        chosen = [cells[at] for at in columns if at < len(cells)]
        text = " ".join(chosen if len(cells) > max(columns, default=len(cells)) else cells)
        words = _words(text)
        has_begun |= _is_alike(words)
        is_title = not has_begun and is_table and sum(map(bool, cells)) == 1
        if words and not (is_title or line.startswith("#")):
            found[number] = words if words[1:] else words + text.partition(words[0])[2].split()[-1:]
    return found


def _heading(cells: list[str]) -> list[int]:
    """The columns of the start and of the end, if these cells are their headings."""
    starts, ends = ([at for at, c in enumerate(cells) if p.fullmatch(c)] for p in (_START, _END))
    return [starts[0], ends[0]] if starts and ends else []


def _words(text: str) -> list[Word]:
    words = [word.strip("-:") for word in re.sub('[=>→"]', " ", text).split()]
    words = [word for word in words if has_letters(word)]
    return words[::2] if len(words) == 3 and words[1] == "to" else words


def _is_pair(words: Sequence[Word]) -> bool:
    return len(words) == 2 and has_letters(words[1])


def _is_alike(words: Sequence[Word]) -> bool:
    return len(words) == 2 and len(words[0]) == len(words[1])

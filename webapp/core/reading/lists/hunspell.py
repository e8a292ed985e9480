"""Spelling dictionaries (.dic): a count, then a line a word, with grammar codes after a slash."""

import re

from webapp.core.reading.lists.collector import COMMENT, Collector
from webapp.core.reading.lists.lines import split_lazily
from webapp.core.reading.model import Document

FORMAT = "Hunspell dictionary"

_COUNT = re.compile(r"\s*+\d{1,9}[ \t]*+(?:#[^\n]*)?\n")
_CODED_WORD = re.compile(r"^[^\s/,;]++/\S", re.MULTILINE)
_CODES = re.compile(r"(?<!\\)/|\t| [a-z]{2}:| #")
_AFFIX_RULE = re.compile(r"^[SP]FX \S+ [YN] \d+", re.MULTILINE)
_NOTE = (
    "A spelling dictionary lists base forms, so forms such as plurals and past tenses "
    "are mostly missing."
)


def is_dictionary(document: Document) -> bool:
    start = document.text[:20_000]
    has_count, has_codes = bool(_COUNT.match(start)), bool(_CODED_WORD.search(start))
    return has_count + has_codes + document.name.lower().endswith(".dic") >= 2


def is_affix_file(document: Document) -> bool:
    """Whether this is the file of grammar rules that comes with a dictionary."""
    return bool(_AFFIX_RULE.search(document.text[:100_000]))


def collect(document: Document, collector: Collector) -> tuple[str, ...]:
    count = _COUNT.match(document.text)
    for line in split_lazily(document.text[count.end() if count else 0 :], "\n"):
        if line.startswith(("#", "\t", "/")) and line.strip():
            collector.skip(COMMENT, line)
        else:
            collector.add(_CODES.split(line, maxsplit=1)[0])
    return (_NOTE,)

"""Lists without columns: a word a line, or words divided by spaces, commas, semicolons or tabs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from webapp.core.errors import quoted
from webapp.core.reading.lists.collector import HEADING, Collector, bare, is_word
from webapp.core.reading.lists.headings import names_words
from webapp.core.reading.model import Document

_ENTRY = re.compile(r"[^,;:\t|、，；•]+")
_SPACED_ENTRY = re.compile(r"[^,;:|、，；•\s]+")
_SENTENCE_END = re.compile(r"\w \w+[.!?](?:\s|$)")
_LABEL_AND_WORDS = re.compile(r":[ \t]*[^\W_]")


def collect(
    document: Document, lines: Iterable[str], sample: Sequence[str], collector: Collector
) -> tuple[str, ...]:
    """Add every entry of the lines, of which `sample` is the start, and return any notes."""
    lines = iter(lines)
    notes: list[str] = []
    from_spreadsheet = document.is_sheet or document.name.lower().endswith((".csv", ".tsv"))
    title_count = _count_titles(sample, from_spreadsheet)
    for title in islice(lines, title_count):
        collector.skip(HEADING, title)
        notes.append(f"The line {quoted(title.strip())} was taken as a heading, not as a word.")
    sample = sample[title_count:]
    if not any(map(_LABEL_AND_WORDS.search, sample)):
        lines = _without_labels(lines, collector)
    spaced = not document.is_sheet and _is_divided_by_spaces(sample)
    collector.add_all(_entries(lines, _SPACED_ENTRY if spaced else _ENTRY))
    return (*notes, *_doubts(sample, spaced))


def _entries(lines: Iterable[str], pattern: re.Pattern[str]) -> Iterator[str]:
    for line in lines:
        if line.isalpha():
            yield line
        else:
            yield from (entry[0] for entry in pattern.finditer(line))


def _count_titles(sample: Sequence[str], from_spreadsheet: bool) -> int:
    """How many lines come before the list. A bare "word" in a typed list is one of its words."""
    for number, line in enumerate(sample[: min(5, len(sample) - 1)]):
        title, below = line.strip(' \t,;"'), sample[number + 1 : number + 6]
        stands_out = title[:1].isupper() and all(each.islower() for each in below)
        if names_words(title) and (from_spreadsheet or stands_out or not is_word(title)):
            return number + 1
        if all(map(is_word, _ENTRY.findall(title))):
            break
    return 0


def _without_labels(lines: Iterable[str], collector: Collector) -> Iterator[str]:
    """Lines such as 'Animals:' and 'Name: ____' head the parts of a list."""
    for line in lines:
        if ":" in line and line.rstrip(" \t_").endswith(":"):
            collector.skip(HEADING, line)
        else:
            yield line


def _is_divided_by_spaces(sample: Sequence[str]) -> bool:
    """Among single words, 'ice cream' is one entry. Among lines like it, it is two."""
    sizes = [size for entry in _entries(sample, _ENTRY) if (size := len(bare(entry).split()))]
    several = [size for size in sizes if size > 1]
    return 2 * len(several) >= len(sizes) or (len(several) > 1 and sum(several) > 3 * len(sizes))


def _doubts(sample: Sequence[str], spaced: bool) -> Iterator[str]:
    """Notes on each choice that could have gone the other way."""
    if names_words(first := next(_entries(sample, _SPACED_ENTRY if spaced else _ENTRY), "")):
        yield (
            f"The first entry, {quoted(first.strip())}, was kept as a word. "
            "If it is a heading, delete it or put # before it."
        )
    if spaced and len(_SENTENCE_END.findall("\n".join(sample))) > 1:
        yield "This looks like sentences, not a list, so every word in them was taken."
    elif spaced and len(sample) > 1:
        yield "Spaces were taken to divide words, so an entry like “ice cream” became two words."
    elif len(sample) > 1 and all(len(_ENTRY.findall(line)) > 1 for line in sample[:-1]):
        yield "Every column was read. To use only one, put the heading “Word” above it."

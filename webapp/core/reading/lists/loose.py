"""Lists without columns: a word a line, or words divided by spaces, commas, semicolons or tabs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from webapp.core.errors import quoted
from webapp.core.reading.lists.collector import HEADING, Collector, bare, is_word
from webapp.core.reading.lists.headings import names_words

_ENTRY = re.compile(r"[^,;:\t|、，；•]+")
_SPACED_ENTRY = re.compile(r"[^,;:|、，；•\s]+")
_SENTENCE_END = re.compile(r"\w \w+[.!?](?:\s|$)")
_PROSE = "This looks like sentences, not a list, so every word in them was taken."


def collect(
    lines: Iterable[str], sample: Sequence[str], collector: Collector, from_spreadsheet: bool
) -> tuple[str, ...]:
    """Add every entry of the lines, of which `sample` is the start, and return any notes."""
    lines = iter(lines)
    notes: list[str] = []
    title_count = _count_titles(sample, from_spreadsheet)
    for title in islice(lines, title_count):
        collector.skip(HEADING, title)
        notes.append(f"The line {quoted(title.strip())} was taken as a heading, not as a word.")
    sample = sample[title_count:]
    if len(sample) > 1 and names_words(first := next(_entries(sample, _ENTRY), "")):
        notes.append(
            f"The first entry, {quoted(first.strip())}, was kept as a word. "
            "If it is a heading, delete it or put # before it."
        )
    spaced = _is_divided_by_spaces(sample, from_spreadsheet)
    if spaced and len(_SENTENCE_END.findall("\n".join(sample))) > 1:
        notes.append(_PROSE)
    collector.add_all(_entries(lines, _SPACED_ENTRY if spaced else _ENTRY))
    return tuple(notes)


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
        if title.endswith(":") and not any(":" in each for each in sample[number + 1 :]):
            return number + 1
        if names_words(title) and (from_spreadsheet or stands_out or not is_word(title)):
            return number + 1
        if all(map(is_word, _ENTRY.findall(title))):
            break
    return 0


def _is_divided_by_spaces(sample: Sequence[str], from_spreadsheet: bool) -> bool:
    """Among single words, 'ice cream' is one entry. Among lines like it, it is two."""
    sizes = [size for entry in _entries(sample, _ENTRY) if (size := len(bare(entry).split()))]
    several = [size for size in sizes if size > 1]
    if from_spreadsheet:
        return len(several) == len(sizes)
    return 2 * len(several) >= len(sizes) or (len(several) > 1 and sum(several) > 3 * len(sizes))

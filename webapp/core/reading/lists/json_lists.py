"""Lists in JSON: an array of words or of records, or an object keyed by words or by topics."""

import json
import re
from typing import Any

from webapp.core.errors import quoted
from webapp.core.reading.cleaning import clean, one_line
from webapp.core.reading.lists.collector import NO_WORD_CELL, Collector
from webapp.core.reading.lists.headings import names_words
from webapp.core.reading.lists.tables import understand
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import cut_off, damaged, refusal

FORMAT = "JSON"

_START = re.compile(
    r'(?:\s*+//[^\n]*+)*+\s*+(?=\[[\s\[]*+(?:["{]|\d+\s*,|null|\]\s*+$)|\{\s*+["}])'
)
_SPACE = re.compile(r"[\s,]*+")
_SAMPLE_ROWS = 200


def is_json(document: Document) -> bool:
    return bool(_START.match(document.text))


def collect(document: Document, collector: Collector) -> tuple[str, ...]:
    try:
        values = _values(document.text)
        return _collect(values[0] if len(values) == 1 else values, collector)
    except RecursionError:
        raise damaged(document.name) from None
    except json.JSONDecodeError as error:
        if not document.text.rstrip().endswith(("]", "}")):
            raise cut_off(document.name) from None
        raise refusal(
            document.name,
            "damaged",
            f"looks like JSON, but has a mistake on line {error.lineno:,}. "
            "Check the commas and quotation marks there, or save it with one word on each line.",
        ) from None


def _values(text: str) -> list[Any]:
    """The one value in a JSON file, or the several in a file with a record on each line."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    start = _START.match(text)
    position = start.end() if start else 0
    values = []
    while position < len(text):
        value, position = decoder.raw_decode(text, position)
        values.append(value)
        space = _SPACE.match(text, position)
        position = space.end() if space else position
    return values


def _collect(value: Any, collector: Collector) -> tuple[str, ...]:
    if isinstance(value, dict):
        return _collect_object(value, collector)
    if value and all(isinstance(item, dict) for item in value):
        return _collect_records(value, collector)
    if value and all(isinstance(item, list) for item in value):
        rows = [[_cell(cell) for cell in item] for item in value]
        if table := understand(rows[:_SAMPLE_ROWS]):
            return table.collect(rows, collector)
    notes: dict[str, None] = {}
    for item in value:
        if isinstance(item, list | dict):
            notes |= dict.fromkeys(_collect(item, collector))
        elif item is None:
            collector.skip("an empty value", "null")
        else:
            collector.add(_cell(item))
    return tuple(notes)


def _collect_object(value: dict[str, Any], collector: Collector) -> tuple[str, ...]:
    for key, inner in value.items():
        is_record = isinstance(inner, str) and len(value) < 10 and not inner.isdecimal()
        if names_words(key) and (is_record or (isinstance(inner, list | dict) and len(value) < 10)):
            note = f"The words were taken from {quoted(one_line(key))}."
            return (note, *_collect([inner] if is_record else inner, collector))
    arrays = [inner for inner in value.values() if isinstance(inner, list)]
    if arrays:
        notes = [note for array in arrays for note in _collect(array, collector)]
        return ("The words were taken from the arrays, not from their names.", *notes)
    if len(value) == 1 and isinstance(inner := next(iter(value.values())), dict):
        return _collect_object(inner, collector)
    by_number = all(key.isdecimal() for key in value)
    collector.add_all(map(_cell, value.values() if by_number else value))
    return () if by_number else ("The words were taken from the keys, not from their values.",)


def _collect_records(records: list[dict[str, Any]], collector: Collector) -> tuple[str, ...]:
    sample = records[:_SAMPLE_ROWS]
    keys = list(dict.fromkeys(key for record in sample for key in record))[:100]
    keys.sort(key=lambda key: not names_words(key))
    if keys and names_words(keys[0]):
        key = keys[0]
    else:
        # The counter makes a table of even one column of words.
        rows = [[*(_cell(record.get(key)) for key in keys), "0"] for record in sample * 2]
        if not (table := understand(rows)):
            return tuple(note for record in records for note in _collect(record, collector))
        key = keys[table.columns[0]]
    for record in records:
        if isinstance(inner := record.get(key), list):
            _collect(inner, collector)
        elif word := _cell(inner):
            collector.add(word)
        else:
            collector.skip(NO_WORD_CELL, " ".join(map(_cell, record.values())))
    return (f"The words were taken from each record's {quoted(one_line(key))}.",)


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isascii() and value.isalpha() else clean(value).strip()
    return str(value) if isinstance(value, bool) else ""

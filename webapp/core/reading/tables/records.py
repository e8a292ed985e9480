"""JSON as tables: each array in the file is one, and so is an object that maps words to values."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from webapp.core.reading.cleaning import clean
from webapp.core.reading.entries import holds_words
from webapp.core.reading.model import Document, Table
from webapp.core.reading.refusals import cut_off, damaged, refusal
from webapp.core.reading.tables.headings import names_text, names_words
from webapp.core.reading.tables.layouts import mostly

FORMAT = "JSON"

# A tweet archive is JSON with "window.YTD.tweets.part0 =" in front.
_START = re.compile(
    r"(?:\s*+//[^\n]*+)*+\s*+(?:window\.[\w.]+ = )?"
    r'(?=\[[\s\[]*+(?:["{]|\d+\s*,|null|\]\s*+$)|\{\s*+["}])'
)
_SPACE = re.compile(r"[\s,;]*+")
_MOST_FIELDS = 200
_MOST_KEYS_OF_A_RECORD = 50

Arrays = defaultdict[str, list[Any]]  # by the path to them


def is_json(document: Document) -> bool:
    return bool(_START.match(document.text))


def tables(document: Document) -> list[Table]:
    try:
        values = _values(document.text)
        arrays: Arrays = defaultdict(list)
        _gather(values[0] if len(values) == 1 else values, "", arrays)
        return [_table(path, items) for path, items in arrays.items() if items]
    except RecursionError:
        raise damaged(document.name) from None
    except json.JSONDecodeError as error:
        if not document.text.rstrip().endswith(("]", "}")):
            raise cut_off(document.name) from None
        raise refusal(
            document.name,
            f"looks like JSON, but has a mistake on line {error.lineno:,}. "
            "Check the commas and quotation marks there, or save it as plain text.",
        ) from None


def _values(text: str) -> list[Any]:
    """Return the one value in a JSON file, or the several in a file with a record on each line."""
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


def _gather(value: Any, path: str, arrays: Arrays) -> None:
    """Find the arrays in a value. Those at the same path in different records are joined."""
    if isinstance(value, list):
        arrays[path] += value
        for record in value:
            for key, inner in _fields(record) if isinstance(record, dict) else ():
                if isinstance(inner, list) and inner and all(isinstance(v, dict) for v in inner):
                    _gather(inner, _joined(path, key), arrays)
    elif not isinstance(value, dict):
        return
    elif _is_record(value):
        _gather([value], path, arrays)
    elif _is_mapping(value):
        arrays[path] += _pairs(value)
    else:
        for key, inner in value.items():
            is_part = isinstance(inner, dict) and (len(value) == 1 or _holds_array(inner))
            if isinstance(inner, list) or is_part or names_words(key):
                _gather(inner, _joined(path, key), arrays)


def _is_record(value: dict[str, Any]) -> bool:
    """Return whether an object is one thing with a field called "word" or "text"."""
    texts = (
        key for key, inner in value.items() if isinstance(inner, str) and not inner.isdecimal()
    )
    return len(value) < 10 and any(names_words(key) or names_text(key) for key in texts)


def _is_mapping(value: dict[str, Any]) -> bool:
    """Return whether an object's keys are data, such as words or topics, and not field names."""
    if len(value) > _MOST_KEYS_OF_A_RECORD:
        return True
    inners = list(value.values())
    if any(names_words(key) and isinstance(value[key], list | dict) for key in value):
        return False
    if all(isinstance(inner, list) for inner in inners):
        return not any(isinstance(item, list | dict) for inner in inners for item in inner)
    if all(isinstance(inner, dict) for inner in inners):
        return len(inners) > 1 and inners[0].keys() == inners[1].keys()
    return not _holds_array(value)


def _holds_array(value: dict[str, Any]) -> bool:
    return any(isinstance(inner, list) for _, inner in _fields(value))


def _pairs(mapping: dict[str, Any]) -> list[dict[str, Any]]:
    """Return a record for each key of a mapping."""
    lists = [_cell(inner) for inner in mapping.values() if isinstance(inner, list)]
    name = "words" if lists and mostly(holds_words, lists) else "value"
    return [
        {"key": key, **(inner if isinstance(inner, dict) else {name: inner})}
        for key, inner in mapping.items()
    ]


def _table(path: str, items: list[Any]) -> Table:
    """Return an array as a table, with a row for each item and a column for each field."""
    name = _cell(path)
    if not any(isinstance(item, dict) for item in items):
        rows = [
            list(map(_cell, item)) if isinstance(item, list) else [_cell(item)] for item in items
        ]
        is_column = not any(isinstance(item, list) for item in items)
        return Table(dict(enumerate(rows, 1)), name, [name or "value"] if is_column else [])
    first = next(item for item in items if isinstance(item, dict))
    # A bare value among records stands for a record of which only the main field is filled in.
    main = next(filter(names_words, first), next(iter(first), "value"))
    records = [dict(_fields(item)) if isinstance(item, dict) else {main: item} for item in items]
    keys = list(dict.fromkeys(key for record in records for key in record))[:_MOST_FIELDS]
    rows = [[_cell(record.get(key)) for key in keys] for record in records]
    return Table(dict(enumerate(rows, 1)), name, list(map(_cell, keys)) or ["value"])


def _fields(record: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield a record's fields, with those of an inner record named like "author.name"."""
    for key, inner in record.items():
        if isinstance(inner, dict):
            yield from _fields(inner, _joined(path, key))
        else:
            yield _joined(path, key), inner


def _joined(path: str, key: str) -> str:
    return f"{path}.{key}" if path else key


def _cell(value: Any) -> str:
    """Return a JSON value as the text of a cell."""
    if isinstance(value, str):
        return value if value.isascii() and value.isalpha() else clean(value).strip()
    if not isinstance(value, list):
        return str(value) if isinstance(value, bool) else ""
    if any(isinstance(piece, dict) for piece in value):
        # Telegram writes a message with links or bold words as a run of pieces.
        pieces = (piece.get("text") if isinstance(piece, dict) else piece for piece in value)
        return _cell("".join(piece for piece in pieces if isinstance(piece, str)))
    return "\n".join(filter(None, map(_cell, value)))

"""The job that reads a stored upload again, with one of its owner's choices changed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import msgspec

from webapp.core.errors import InputError, counted
from webapp.core.reading import Choices
from webapp.core.reading.summary import UploadKind
from webapp.running.reader import Job
from webapp.storage.items import Item
from webapp.storage.store import Store

Json = Mapping[str, Any]


def job_to_reread(store: Store, item: Item, file: int, changes: Json, language: str) -> Job:
    """The `changes` are to the FileChoice of one `file`, counting from 1, or with 0 to all."""
    files, pasted = store.originals(item.id), store.detail(item.id, "pasted")
    if not (files or pasted) or item.summary is None:
        raise InputError("This was not read from a file, so it cannot be read again.", "file")
    # An upload from before choices were kept has only its summary to go by.
    encoding = None if " files: " in item.summary.format else item.summary.encoding
    earlier = {"screened": item.summary.screened, "usual": {"encoding": encoding}}
    stored: Json = store.detail(item.id, "choices") or earlier
    listed = store.detail(item.id, "files") or []
    choices = _changed(msgspec.convert(stored, Choices, str_keys=True), listed, file, changes)
    choices = replace(choices, language=language or choices.language)
    kind: UploadKind = "text" if item.kind == "text" else "dictionary"
    return Job(kind, files, pasted or "", choices=choices, screened=stored["screened"])


def _changed(choices: Choices, listed: Sequence[Json], file: int, changes: Json) -> Choices:
    """An upload from before its files were `listed` may hold several, so a change is for all."""
    if file > (count := max(1, len(listed))):
        raise InputError(f"This upload has only {counted(count, 'file')}.", "file")
    if listed and (file or count == 1):
        number = file or 1
        choice = replace(choices.by_file.get(number, choices.usual), **changes)
        return replace(choices, by_file={**choices.by_file, number: choice})
    if changes.get("encoding") and len(guessed_encodings(listed)) > 1:
        raise InputError(
            "These files are in different encodings, so one choice would garble some of them. "
            "Choose a file from the list first.",
            "encoding",
        )
    return replace(choices, usual=replace(choices.usual, **changes))


def guessed_encodings(listed: Sequence[Json]) -> set[str]:
    """The encodings of an upload's files that are not Unicode, and so cannot be known for sure."""
    used = (file["encoding"] for file in listed)
    return {encoding for encoding in used if encoding and not encoding.startswith("utf")}

"""What is kept of reading an upload: its content, and what its page says about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from webapp.core.errors import counted
from webapp.core.ngrams.tokens import lacks_spaces

UploadKind = Literal["text", "dictionary"]


@dataclass(frozen=True)
class Summary:
    """What was read from an upload. Stored as JSON, so a new field needs a default."""

    words: int
    preview: str
    format: str = ""
    encoding: str | None = None
    notes: list[str] = field(default_factory=list)
    skipped: list[tuple[str, int, list[str]]] = field(default_factory=list)
    screened: bool = False
    characters: int = 0
    meanings: int = 0

    @property
    def size(self) -> str:
        words = counted(self.words, "word")
        return (
            f"{counted(self.characters, 'character')}, with few spaces"
            if self.lacks_spaces
            else words
        )

    @property
    def lacks_spaces(self) -> bool:
        return lacks_spaces(self.characters / self.words)


@dataclass(frozen=True)
class ReadResult:
    """The result of reading an upload: a text, or a dictionary with a word on each line.

    `details` are the parts that few pages need, each stored as JSON under its name: the `files`
    with their tables, every `skipped` entry, the `choices`, a list's `meanings` and what was
    `pasted`. They may hold names and marks, so all but the meanings and the files' names are for
    the owner alone.
    """

    content: str
    summary: Summary
    language: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)

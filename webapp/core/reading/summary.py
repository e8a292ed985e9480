"""What is kept of reading an upload: its content, and what its page says about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from webapp.core.errors import counted, shorten
from webapp.core.names import tidy_name
from webapp.core.ngrams.tokens import lacks_spaces

UploadKind = Literal["text", "dictionary"]
PREVIEW_LINES, PREVIEW_WORDS = 8, 40


@dataclass(frozen=True)
class Summary:
    """What was read from an upload. Stored as JSON, so a new field needs a default."""

    words: int = 0
    preview: str = ""
    format: str = ""
    encoding: str | None = None
    notes: list[str] = field(default_factory=list)
    skipped: list[tuple[str, int, list[str]]] = field(default_factory=list)
    screened: bool = False
    characters: int = 0
    meanings: int = 0

    def of_text(self, text: str) -> "Summary":
        """Return the summary with this text's size and first lines."""
        lines = [line for line in text.splitlines() if line.strip()]
        words = characters = 0
        for tokens in map(str.split, lines):
            words, characters = words + len(tokens), characters + sum(map(len, tokens))
        preview = "\n".join(shorten(line.strip(), 200) for line in lines[:PREVIEW_LINES])
        return replace(self, words=words, preview=preview, characters=characters)

    def of_list(self, words: Sequence[str], meanings: Mapping[str, str]) -> "Summary":
        """Return the summary with this list's size and first words."""
        preview = ", ".join(words[:PREVIEW_WORDS])
        return replace(self, words=len(words), preview=preview, meanings=len(meanings))

    @property
    def opening(self) -> str:
        """The upload's first words, which are its title if it has no other."""
        return shorten(tidy_name(self.preview[:200]), 40) or "Untitled"

    @property
    def size(self) -> str:
        if self.lacks_spaces:
            return f"{counted(self.characters, 'character')}, with few spaces"
        return counted(self.words, "word")

    @property
    def lacks_spaces(self) -> bool:
        return lacks_spaces(self.characters / self.words)


@dataclass(frozen=True)
class ReadResult:
    """The result of reading an upload: a text, or a dictionary with a word on each line.

    `details` are the parts that few pages need, each stored as JSON under its name: the `files`
    with their tables, every `skipped` entry, the `choices`, a list's `meanings` and what was
    `pasted`. An upload with `corrections` also keeps what it was `as_read`. One that was
    `made_from` a text has that text's id, and a part has its `speaker`. Details may hold names and
    marks, so all but the meanings are for the owner alone.
    """

    content: str
    summary: Summary
    language: str = ""
    details: Mapping[str, Any] = field(default_factory=dict)

"""What the library knows about one of its items, short of its contents."""

from dataclasses import dataclass
from typing import Literal

from webapp.core.reading.summary import Summary

Kind = Literal["text", "dictionary", "sheet", "lesson"]


@dataclass(frozen=True)
class Item:
    """An entry of the library. `owner` is a hash of a secret, or "" if it is bundled.

    An upload has a `summary` of what was read, and a document has a `caption`.
    """

    id: str
    kind: Kind
    name: str
    credit: str = ""
    owner: str = ""
    created: str = ""
    revision: int = 0
    content_bytes: int = 0
    summary: Summary | None = None
    language: str = ""
    downloadable: bool = False
    caption: str = ""

    @property
    def opens_with(self) -> dict[str, object]:
        """The query parameters that open a page on this item."""
        return {self.kind: self.id, "characters": bool(self.summary and self.summary.lacks_spaces)}

    def belongs_to(self, owner: str) -> bool:
        return not self.is_bundled and self.owner == owner

    @property
    def is_bundled(self) -> bool:
        return not self.owner

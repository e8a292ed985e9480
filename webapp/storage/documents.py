"""What a teacher makes and saves: sheets and lessons. Each is stored as JSON."""

import secrets
from contextlib import suppress
from datetime import UTC, datetime
from typing import Generic, Protocol, TypeVar

import msgspec

from webapp.core.errors import Deleted, Missing, NotAllowed
from webapp.core.names import tidy_name
from webapp.storage.items import Item, Kind
from webapp.storage.owners import owner_of, random_code
from webapp.storage.store import BYTES_PER_ITEM, SECOND_CLICK, Store, stored_time

_CODE_LENGTH = 8  # short enough to copy from the board


class Document(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def caption(self) -> str:
        """A few words that stand under the title in the library."""


T = TypeVar("T", bound=Document)


class Documents(Generic[T]):
    """The stored documents of one kind. They share the uploads' quota, links and owners."""

    def __init__(self, store: Store, kind: Kind, shape: type[T]) -> None:
        self._store, self._kind, self._shape = store, kind, shape

    def add(self, document: T, owner: str, ticket: str = "") -> Item:
        """Store a document. A `ticket` names its draft, which is only ever stored as one document.

        Without one, the very same document within a minute is taken for a double click.
        """
        item_id = owner_of(owner + ticket)[:24] if ticket else secrets.token_hex(12)
        now, utf8 = datetime.now(UTC), _encoded(document)
        try:
            self.change(item_id, document, owner)
            return self.find(item_id)
        except (Deleted, NotAllowed):
            item_id = secrets.token_hex(12)
        except Missing:
            pass
        with self._store.database.writing() as db:
            if duplicate := db.execute(
                "SELECT id FROM items JOIN contents ON item = id "
                "WHERE (kind, owner) = (?, ?) AND created > ? AND utf8 = ?",
                (self._kind, owner, stored_time(now - SECOND_CLICK), utf8),
            ).fetchone():
                return self.find(duplicate[0])
            self._store.check_room(db, len(utf8) + BYTES_PER_ITEM, owner)
            db.execute(
                "INSERT INTO items (id, kind, owner, created, content_bytes, name, caption, "
                "revision, original_bytes, summary) VALUES (?, ?, ?, ?, ?, ?, ?, 1, 0, '')",
                (item_id, self._kind, owner, stored_time(now), len(utf8), *_heading(document)),
            )
            db.execute("INSERT INTO contents VALUES (?, ?)", (item_id, utf8))
        return self.find(item_id)

    def change(self, item_id: str, document: T, owner: str) -> None:
        item, utf8 = self.own(item_id, owner), _encoded(document)
        with self._store.database.writing() as db:
            self._store.check_room(db, len(utf8) - item.content_bytes, owner)
            db.execute("UPDATE contents SET utf8 = ? WHERE item = ?", (utf8, item_id))
            db.execute(
                "UPDATE items SET revision = revision + 1, content_bytes = ?, name = ?, "
                "caption = ? WHERE id = ?",
                (len(utf8), *_heading(document), item_id),
            )

    def delete(self, item_id: str, owner: str) -> None:
        with suppress(Deleted):  # by the first half of a double click
            self._store.delete(self.own(item_id, owner).id)

    def find(self, item_id: str) -> Item:
        try:
            if (item := self._store.get(item_id)).kind == self._kind:
                return item
        except Deleted:
            raise Deleted(f"That {self._kind} has been deleted.", self._kind) from None
        except Missing:
            pass
        message = f"There is no such {self._kind} here. Check that the link is complete."
        raise Missing(message, self._kind)

    def own(self, item_id: str, owner: str) -> Item:
        if not (item := self.find(item_id)).belongs_to(owner):
            raise NotAllowed(f"Only the teacher who saved this {self._kind} can do that.")
        return item

    def read(self, item: Item) -> T:
        return msgspec.json.decode(self._store.content(item.id), type=self._shape)

    def code_of(self, item: Item) -> str:
        """The code in the students' link, made when it is first asked for."""
        query = "SELECT code FROM sheet_codes WHERE item = ?"
        with self._store.database.writing() as db:
            while not (row := db.execute(query, (item.id,)).fetchone()):
                code = random_code(_CODE_LENGTH)
                db.execute("INSERT OR IGNORE INTO sheet_codes VALUES (?, ?)", (code, item.id))
        return str(row[0])

    def with_code(self, code: str) -> Item:
        query = "SELECT item FROM sheet_codes WHERE code = ?"
        with self._store.database.reading() as db:
            row = db.execute(query, (code.strip().lower(),)).fetchone()
        return self.find(row[0] if row else "")


def _encoded(document: Document) -> bytes:
    return msgspec.json.encode(document, order="deterministic")


def _heading(document: Document) -> tuple[str, str]:
    return tidy_name(document.title) or "Untitled", document.caption

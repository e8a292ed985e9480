"""The library as pages see it: find an item, and get the index built from it."""

import threading
from collections.abc import Callable, Hashable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from webapp.core import NGramIndex, WordGraph
from webapp.core.errors import InputError, quoted
from webapp.core.ladders.graph import borrow_commonness
from webapp.library import bundled
from webapp.library.cache import Cache
from webapp.library.items import Item, Kind, Missing
from webapp.library.store import Store
from webapp.settings import MB, Settings

T = TypeVar("T")

LARGE_ITEM = 5 * MB


def graph_of_list(content: str) -> WordGraph:
    """The graph of an uploaded list, a word a line."""
    words = content.split("\n")
    return WordGraph(words, borrow_commonness(words, bundled.commonness()))


class Library:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings.data_dir, settings.storage_mb * MB)
        self.cache = Cache(settings.cache_mb * MB)
        self._large_build = threading.Lock()

    def find(self, kind: Kind, item_id: str) -> Item:
        try:
            item = bundled.items().get(item_id) or self.store.get(item_id)
        except Missing as error:
            error.field = kind
            raise
        if item.kind != kind:
            raise Missing(
                f"{quoted(item.name)} is a {item.kind}, and this page needs a {kind}.", kind
            )
        return item

    def choices(self, owner: str, opened: Sequence[str]) -> list[Item]:
        """What one browser may pick from: its uploads, the links it opened, and the bundled."""
        uploads = self.store.owned_or_among(owner, opened) if owner or opened else []
        return [*uploads, *bundled.items().values()]

    def content(self, item: Item) -> str:
        if not item.is_bundled:
            return self.store.content(item.id)
        if item.kind == "text":
            return bundled.read_text(item.id)
        return "\n".join(bundled.read_words(item.id))

    def graph(self, item: Item) -> WordGraph:
        def build() -> WordGraph:
            if item.is_bundled:
                return bundled.build_dictionary(item.id)
            with self._turn_to_build(item):
                return graph_of_list(self.content(item))

        return self.remember(item, "graph", build, lambda graph: graph.nbytes)

    def index(self, item: Item, characters: bool = False) -> NGramIndex:
        if characters and item.content_bytes > self.settings.character_text_mb * MB:
            raise InputError(
                f"Characters work on texts of up to {self.settings.character_text_mb} MB, and "
                f"{quoted(item.name)} is larger. Use words, or upload a part of it.",
                "characters",
            )

        def build() -> NGramIndex:
            with self._turn_to_build(item):
                return NGramIndex.from_text(self.content(item), characters=characters)

        return self.remember(item, ("index", characters), build, lambda index: index.nbytes)

    def build_bundled(self) -> None:
        _ = self.graph(bundled.items()[bundled.DEFAULT_DICTIONARY]).resize_links
        for item in bundled.items().values():
            self.build(item)

    def build(self, item: Item) -> None:
        """Make an item's index now, so that no page has to wait for it."""
        if item.kind == "text":
            self.index(item)
        else:
            self.graph(item)

    def remember(
        self, item: Item, what: Hashable, build: Callable[[], T], size_of: Callable[[T], int]
    ) -> T:
        """Work out something about an item once, for everyone who asks."""
        return self.cache.get((item.id, item.revision, what), build, size_of)

    def _turn_to_build(self, item: Item) -> AbstractContextManager[object]:
        """A build takes ten times its input's size, so large ones go one at a time."""
        return self._large_build if item.content_bytes > LARGE_ITEM else nullcontext()

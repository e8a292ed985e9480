"""The library as pages see it: find an item, and get the index built from it."""

import threading
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TypeVar

from webapp.core.errors import InputError, Missing, quoted
from webapp.core.ladders.graph import Graph
from webapp.core.ngrams.explanations.comparison import LARGEST_COMPARED, Sample, compare
from webapp.core.ngrams.explanations.held_out import Perplexities, perplexity_by_n
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.scoring import count_different_tokens
from webapp.core.ngrams.suiting import Suited, suited_to
from webapp.core.ngrams.voice.contrast import Contrast, contrast
from webapp.core.ngrams.voice.habits import Habits, habits_of
from webapp.core.ngrams.voice.running_words import RunningWords
from webapp.core.ngrams.voice.typical import MOST_LISTED, TypicalPhrases, typical_phrases
from webapp.core.reading import UNKNOWN_LANGUAGE, first_lines
from webapp.core.reading.plays import parts_of
from webapp.core.words import Word
from webapp.library import bundled
from webapp.library.cache import Cache
from webapp.settings import MB, Settings
from webapp.storage.items import Item, Kind
from webapp.storage.store import Store

T = TypeVar("T")

LARGE_ITEM = 5 * MB


def graph_of_list(content: str, language: str) -> Graph:
    """The graph of an uploaded list, a word a line."""
    words = content.split("\n")
    sizes = borrow_commonness(words, bundled.commonness(language))
    return Graph(words, sizes, bundled.language(language))


def borrow_commonness(words: Sequence[Word], sizes: Mapping[Word, int]) -> Mapping[Word, int]:
    """A bundled dictionary's sizes for a list that looks like its language, and otherwise none.

    A Scrabble list shares some 40% of its words with the English one, a Spanish list under 5%.
    """
    if len(words) > 4 * len(sizes):
        return {}
    shared = sum(map(sizes.__contains__, words))
    return sizes if 4 * shared >= len(words) else {}


class Library:
    """The bundled and uploaded items, with a cache of the graphs and indexes built from them."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings.data_dir, settings.storage_mb * MB)
        self.cache = Cache(settings.cache_mb * MB)
        self._large_build = threading.Lock()
        self._migrate_lists_without_a_language()

    def find(self, kind: Kind, item_id: str) -> Item:
        """The item with this id, or a `Missing` error if there is none of this kind."""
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

    def content(self, item: Item) -> str:
        if not item.is_bundled:
            return self.store.content(item.id)
        if item.kind == "text":
            return bundled.read_text(item.id)
        return "\n".join(bundled.read_words(item.id))

    def meanings(self, item: Item) -> Mapping[Word, str]:
        """The meanings that an uploaded list gave for its own words."""
        if not (item.summary and item.summary.meanings):
            return {}

        def size_of(meanings: Mapping[Word, str]) -> int:
            return sum(150 + len(meaning) for meaning in meanings.values())

        def load() -> Mapping[Word, str]:
            return dict(self.store.detail(item.id, "meanings") or {})

        return self.remember(item, "meanings", load, size_of)

    def phrases(self, item: Item) -> Mapping[str, str]:
        """An uploaded list's entries of several words, each with its meaning or with ""."""
        return dict(self.store.detail(item.id, "phrases") or {})

    def graph(self, item: Item) -> Graph:
        def build() -> Graph:
            if item.is_bundled:
                return bundled.build_dictionary(item.id)
            with self._turn_to_build(item):
                return graph_of_list(self.content(item), item.language)

        return self.remember(item, "graph", build, lambda graph: graph.nbytes)

    def index(self, item: Item, characters: bool = False) -> Index:
        if characters and item.content_bytes > self.settings.character_text_mb * MB:
            raise InputError(
                f"Characters work on texts of up to {self.settings.character_text_mb} MB, and "
                f"{quoted(item.name)} is larger. Use words, or upload a part of it.",
                "characters",
            )

        def build() -> Index:
            with self._turn_to_build(item):
                return Index(self.content(item), characters, bundled.language(item.language))

        return self.remember(item, ("index", characters), build, lambda index: index.nbytes)

    def files_in(self, text: Item) -> Sequence[tuple[int, str]]:
        """The first line and the name of each file in an upload of several."""

        def find() -> Sequence[tuple[int, str]]:
            listed = self.store.detail(text.id, "files") or []
            read = [(each["name"], each["words"]) for each in listed if not each["problem"]]
            read = self.store.detail(text.id, "words_left") or read  # after corrections
            return first_lines(self.content(text), read) if len(read) > 1 else ()

        if text.is_bundled:
            return ()
        return self.remember(text, "files", find, lambda files: 200 * len(files))

    def suited(self, text: Item, characters: bool = False) -> Suited:
        index = self.index(text, characters)
        return self.remember(text, ("suited", characters), lambda: suited_to(index), lambda _: 200)

    def is_play(self, text: Item) -> bool:
        """Whether it still has its speakers' labels."""
        return self.remember(text, "play", lambda: bool(parts_of(self.content(text))), lambda _: 50)

    def habits(self, text: Item) -> Habits:
        return self.remember(text, "habits", lambda: habits_of(self.index(text)), lambda _: 1000)

    def contrast(self, text: Item, other: Item) -> Contrast:
        def find() -> Contrast:
            own, theirs = self.words_of(text), self.words_of(other)
            with self._turn_to_build(text, other):
                return contrast(own, theirs, text.language)

        return self.remember(text, ("contrast", other.id, other.revision), find, lambda _: 5000)

    def words_of(self, text: Item) -> RunningWords:
        return self.remember(
            text, "words", lambda: RunningWords(self.index(text)), lambda words: words.nbytes
        )

    def typical_phrases(self, text: Item, others: Sequence[Item]) -> TypicalPhrases:
        def find() -> TypicalPhrases:
            own, *rest = map(self.words_of, [text, *others])
            with self._turn_to_build(text, *others):
                return typical_phrases(own, rest)

        versions = tuple((other.id, other.revision) for other in others)
        return self.remember(text, ("phrases", versions), find, lambda _: 600 * MOST_LISTED)

    def different_tokens(self, texts: Sequence[Item], characters: bool) -> int:
        """The size of the vocabulary that these texts have between them."""
        return self.cache.get(
            ("different tokens", characters, *((text.id, text.revision) for text in texts)),
            lambda: count_different_tokens(self.index(text, characters) for text in texts),
            lambda _: 200 * len(texts),
        )

    def samples(self, text: Item, characters: bool, seed: int) -> list[Sample]:
        """A passage at each N that is compared. A whole class may ask for the same ones."""
        return self.remember(
            text,
            ("samples", characters, seed),
            lambda: compare(self.index(text, characters), seed),
            lambda samples: sum(2000 + len(repr(each)) for each in samples),
        )

    def perplexities(self, text: Item, characters: bool = False) -> list[Perplexities]:
        """How well the text's model predicts it at each N that is compared."""
        return self.remember(
            text,
            ("perplexities", characters),
            lambda: perplexity_by_n(self.index(text, characters), LARGEST_COMPARED),
            lambda rows: 500 * len(rows),
        )

    def build_bundled(self) -> None:
        """Build the bundled English items now. Other languages wait until someone uses them."""
        _ = self.graph(bundled.items()[bundled.DEFAULT_DICTIONARY]).table.resize_links
        for item in bundled.items().values():
            if item.language == bundled.DEFAULT_LANGUAGE:
                self.build(item)
        for author in bundled.AUTHORS:
            self.perplexities(bundled.items()[author])

    def build(self, item: Item) -> None:
        """Make an item's index now, so that no page has to wait for it."""
        if item.kind == "text":
            self.index(item)
            self.is_play(item)
        else:
            self.graph(item)

    def remember(
        self,
        item: Item,
        what: str | tuple[str, *tuple[Hashable, ...]],
        build: Callable[[], T],
        size_of: Callable[[T], int],
    ) -> T:
        """The cached result of `build`, made once for each revision of the item and each `what`."""
        kind = what if isinstance(what, str) else what[0]
        return self.cache.get((item.id, item.revision, what), build, size_of, kind)

    def _migrate_lists_without_a_language(self) -> None:
        """The first release took a list for English if it looked so. Its ladders stay in order."""
        for item in self.store.lists_without_a_language():
            is_english = borrow_commonness(self.content(item).split("\n"), bundled.commonness())
            self.store.set_language(item.id, "en" if is_english else UNKNOWN_LANGUAGE)

    def _turn_to_build(self, *items: Item) -> AbstractContextManager[object]:
        """A lock if an item is large. A build takes ten times its size, so those take turns."""
        is_large = any(item.content_bytes > LARGE_ITEM for item in items)
        return self._large_build if is_large else nullcontext()

"""The steps that the rules allow between one pair of words."""

from __future__ import annotations

from collections.abc import Set
from itertools import chain
from typing import TYPE_CHECKING

from webapp.core.errors import InputError
from webapp.core.ladders.changes import change_between
from webapp.core.ladders.rules import Rules
from webapp.core.words import Word, letter_count

if TYPE_CHECKING:
    from webapp.core.ladders.graph import WordGraph


class SearchTooLarge(InputError):
    """A search used up the effort that it was allowed."""


class Effort:
    """How many more words a search may look at. With no limit, it may look at any number."""

    def __init__(self, limit: int | None = None) -> None:
        self._limit = limit
        self._spent = 0

    def spend(self, words: int) -> None:
        self._spent += words
        if self._limit is not None and self._spent > self._limit:
            raise SearchTooLarge(
                f"This would look at more than {self._limit:,} words, the most for one page. "
                "Try closer words or a smaller dictionary."
            )


class Moves:
    """The graph as one search sees it. Every move can also be made backwards."""

    def __init__(
        self, graph: WordGraph, ends: tuple[Word, Word], rules: Rules, effort: Effort | None = None
    ) -> None:
        self.graph = graph
        self._ends = frozenset(ends)
        self._rules = rules
        self._effort = effort or Effort()
        self._length = None if rules.add_remove else letter_count(ends[0])
        lengths = graph.by_length if self._length is None else [self._length]
        self._effort_per_word = max(map(graph.effort_per_word, lengths), default=1)
        self._outsiders = {end: self._links_of_outsider(end) for end in ends if end not in graph}

    def around(self, words: Set[Word]) -> set[Word]:
        """Every word that one allowed step reaches from any of these."""
        self._effort.spend(len(words) * self._effort_per_word)
        reached = self.graph.around(words, self._length)
        if self._rules.add_remove:
            resized = map(self.graph.resize_links.get, words)
            reached.update(chain.from_iterable(filter(None, resized)))
        for outsider, links in self._outsiders.items():
            if outsider in words:
                reached |= links
            if not links.isdisjoint(words):
                reached.add(outsider)
        if self._rules.everyday:
            reached = (reached & self.graph.everyday_words) | (reached & self._ends)
        reached -= self._rules.avoid
        return reached

    def _links_of_outsider(self, word: Word) -> set[Word]:
        """The links of an end word that the dictionary lacks, perhaps to the other end."""
        links = set(self.graph.neighbors(word))
        if self._rules.add_remove:
            links |= self.graph.resized(word)
        for end in self._ends:
            change = change_between(word, end)
            if change and (change.kind == "changed" or self._rules.add_remove):
                links.add(end)
        return links

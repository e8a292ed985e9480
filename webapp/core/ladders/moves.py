"""The steps that the rules allow between one pair of words."""

from collections.abc import Callable, Iterator, Sequence, Set
from dataclasses import replace
from itertools import chain

from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import EVERYDAY_SIZE, Graph
from webapp.core.ladders.rules import CLASSIC, Rules, check_pair
from webapp.core.words import Word, letter_count

WORDS_AT_ONCE = 100


class Moves:
    """The graph as one search sees it under its rules. Every move can also be made backwards."""

    def __init__(self, graph: Graph, ends: tuple[Word, Word], rules: Rules = CLASSIC) -> None:
        self.graph = graph
        self.rules = rules
        self.ends = ends
        self._is_classic = rules == CLASSIC
        self._length = None if rules.add_remove else letter_count(ends[0])
        self._unlisted_ends = {
            end: self._links_of_unlisted_end(end) for end in ends if end not in graph.table
        }

    def around(self, words: Set[Word]) -> set[Word]:
        """Every word that one allowed step reaches from any of these."""
        reached = self.graph.around(words, self._length)
        return reached if self._is_classic else self._apply_rules(words, reached)

    def neighbors(self, word: Word) -> Sequence[Word]:
        """The words that one allowed step reaches from this one, in alphabetical order."""
        (linked,) = self.graph.neighbors_of_each([word], self._length or letter_count(word))
        return linked if self._is_classic else sorted(self._apply_rules({word}, set(linked)))

    def lookup(self) -> Callable[[Word], Sequence[Word] | None]:
        """A quicker `neighbors`, which may give None for a word that has none."""
        return (
            self.graph.lookup(self._length) if self._is_classic and self._length else self.neighbors
        )

    def each_with_neighbors(self, words: list[Word]) -> Iterator[tuple[Word, Sequence[Word]]]:
        """Each word of a list with its neighbours, which are looked up in batches for speed.

        The list may grow while it is read, so it can be a search's queue.
        """
        done = 0
        while batch := words[done : done + WORDS_AT_ONCE]:
            if self._is_classic and self._length:
                neighbors = self.graph.neighbors_of_each(batch, self._length)
                yield from zip(batch, neighbors, strict=True)
            else:
                yield from zip(batch, map(self.neighbors, batch), strict=True)
            done += len(batch)

    def leading_to(self, word: Word, layer: set[Word]) -> list[Word]:
        """The neighbours of `word` that are in `layer`, in alphabetical order."""
        if self._is_classic:
            return sorted(layer.intersection(self.graph.table.neighbors(word)))
        return sorted(self.around({word}) & layer)

    def _apply_rules(self, words: Set[Word], reached: set[Word]) -> set[Word]:
        """The classic neighbours `reached` from `words`, with what the rules add or forbid."""
        if self.rules.add_remove:
            resized = map(self.graph.table.resize_links.get, words)
            reached.update(chain.from_iterable(filter(None, resized)))
        for end, links in self._unlisted_ends.items():
            if end in words:
                reached |= links
            if not links.isdisjoint(words):
                reached.add(end)
        if self.rules.everyday:
            everyday = {word for word in reached if self.graph.commonness(word) <= EVERYDAY_SIZE}
            reached = everyday | reached.intersection(self.ends)
        reached -= self.rules.avoid
        return reached

    def _links_of_unlisted_end(self, word: Word) -> set[Word]:
        """The neighbours of an end word that the dictionary lacks, perhaps with the other end."""
        links = set(self.graph.neighbors(word))
        if self.rules.add_remove:
            links |= self.graph.table.resized(word)
        for end in self.ends:
            change = change_between(word, end)
            if change and (change.kind == "changed" or self.rules.add_remove):
                links.add(end)
        return links


def moves_for(graph: Graph, first: str, second: str, rules: Rules) -> Moves:
    """The moves between two typed words, or an `InputError` that says what is wrong."""
    if rules.avoid:
        rules = replace(rules, avoid=frozenset(map(graph.spell, rules.avoid)))
    return Moves(graph, check_pair(graph, first, second, rules), rules)

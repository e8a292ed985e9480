"""The steps that the rules allow between one pair of words."""

from collections.abc import Set
from itertools import chain

from webapp.core.ladders.changes import change_between
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.rules import CLASSIC, Rules
from webapp.core.words import Word, letter_count


class Moves:
    """The graph as one search sees it. Every move can also be made backwards."""

    def __init__(self, graph: Graph, ends: tuple[Word, Word], rules: Rules = CLASSIC) -> None:
        self.graph = graph
        self.rules = rules
        self._ends = frozenset(ends)
        self._length = None if rules.add_remove else letter_count(ends[0])
        self._outsiders = {end: self._links_of_outsider(end) for end in ends if end not in graph}

    def around(self, words: Set[Word]) -> set[Word]:
        """Every word that one allowed step reaches from any of these."""
        reached = self.graph.around(words, self._length)
        if self.rules.add_remove:
            resized = map(self.graph.table.resize_links.get, words)
            reached.update(chain.from_iterable(filter(None, resized)))
        for outsider, links in self._outsiders.items():
            if outsider in words:
                reached |= links
            if not links.isdisjoint(words):
                reached.add(outsider)
        if self.rules.everyday:
            reached = (reached & self.graph.everyday_words()) | (reached & self._ends)
        reached -= self.rules.avoid
        return reached

    def _links_of_outsider(self, word: Word) -> set[Word]:
        """The links of an end word that the dictionary lacks, perhaps to the other end."""
        links = set(self.graph.neighbors(word))
        if self.rules.add_remove:
            links |= self.graph.table.resized(word)
        for end in self._ends:
            change = change_between(word, end)
            if change and (change.kind == "changed" or self.rules.add_remove):
                links.add(end)
        return links

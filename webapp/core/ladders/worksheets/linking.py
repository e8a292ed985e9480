"""Join a list of words into ladders that pass through as many of them as possible."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder, Layer
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.search import layers_from
from webapp.core.words import Word

# Lengths in steps. Links of up to NEAR are tried first; a word left over may use one of up to FAR.
NEAR, FAR = 3, 5
LONGEST_LADDER = 9
LONE_LADDER, SHORTEST_LONE_LADDER = 3, 2


@dataclass(frozen=True)
class Linked:
    """The ladders through a list of words.

    A `lone` word reaches no other of the list, so it ends a short ladder of its own. An `unused`
    word has too few neighbours even for that.
    """

    ladders: list[Ladder]
    lone: list[Word]
    unused: list[Word]


class LinkFinder:
    """Finds links: short ladders between two listed words, through other words of one graph.

    `adjacent` gives, for each word of the list, the others that are one step from it.
    """

    def __init__(self, graph: Graph, rules: Rules, adjacent: Mapping[Word, list[Word]]) -> None:
        self._graph, self._adjacent = graph, adjacent
        crude = frozenset(filter(graph.table.__contains__, graph.language.crude))
        rules = replace(rules, avoid=rules.avoid | crude | set(adjacent))
        self._moves = {word: Moves(graph, (word, word), rules) for word in adjacent}
        self._neighbors = {word: moves.around({word}) for word, moves in self._moves.items()}

    def links(self, word: Word, most_steps: int) -> Iterator[Ladder]:
        """A shortest ladder from the word to each listed word within reach, the nearest first."""
        yield from ([word, other] for other in self._adjacent[word])
        reached = {word, *self._adjacent[word]}
        others = [other for other, near in self._neighbors.items() if near and other not in reached]
        moves, layers = self._moves[word], list[Layer]()
        for layer in islice(layers_from(word, moves), most_steps):
            layers.append(layer)
            for other in list(others):
                if last := layer & self._neighbors[other]:
                    others.remove(other)
                    yield [*self._path_to(last, layers, moves), other]

    def ladder_ending_on(self, word: Word) -> Ladder:
        """A ladder of up to `LONE_LADDER` steps that ends on this word and has no other listed."""
        moves = self._moves[word]
        layers = list(islice(layers_from(word, moves), LONE_LADDER + 1))
        return self._path_to(layers[-1], layers, moves)[::-1]

    def is_listed(self, word: Word) -> bool:
        return word in self._adjacent

    def word_above(self, ladder: Ladder) -> Word | None:
        """A common word that is not listed and could go on top of the ladder, if there is one."""
        free = self._neighbors[ladder[0]].difference(ladder)
        return self._commonest(free) if free else None

    def _path_to(self, last: Layer, layers: list[Layer], moves: Moves) -> Ladder:
        """A path from the first layer to one of the `last` words, preferring common words."""
        way = [self._commonest(last)] if len(layers) > 1 else []
        for layer in reversed(layers[1:-1]):
            way.append(self._commonest(moves.around({way[-1]}) & layer))
        return [*layers[0], *reversed(way)]

    def _commonest(self, words: Layer) -> Word:
        return min(words, key=lambda word: (self._graph.commonness(word), word))


def link_words(whole: Graph, words: Sequence[Word], rules: Rules, source: Graph) -> Linked:
    """Ladders through as many of the words as possible, joined greedily, shortest links first.

    The words in between come from `source`, which is a part of the `whole` dictionary.
    """
    steps = Rules(add_remove=rules.add_remove)
    adjacent = {
        word: [near for near in Moves(whole, (word, word), steps).neighbors(word) if near in words]
        for word in words
    }
    finder = LinkFinder(source, rules, adjacent)
    ladders = [[word] for word in words]
    # The shortest links go first, so that few rungs are spent on words from outside the list.
    for link in sorted((link for word in words for link in finder.links(word, NEAR)), key=len):
        _join(ladders, link)
    for word in words:
        if [word] in ladders:
            _attach(ladders, word, finder)
    lone, unused = [], []
    for word in [word for word in words if [word] in ladders]:
        ladders.remove([word])
        own = finder.ladder_ending_on(word)
        if len(own) > SHORTEST_LONE_LADDER:
            ladders.append(own)
            lone.append(word)
        else:
            unused.append(word)
    return Linked([_with_unlisted_top(ladder, finder) for ladder in ladders], lone, unused)


def _with_unlisted_top(ladder: Ladder, finder: LinkFinder) -> Ladder:
    """The ladder with an unlisted word on top if one fits, since a sheet gives the top word."""
    if not finder.is_listed(ladder[0]):
        return ladder
    for way_up in (ladder, ladder[::-1]):
        if top := finder.word_above(way_up):
            return [top, *way_up]
    return ladder


def _attach(ladders: list[Ladder], word: Word, finder: LinkFinder) -> None:
    """Join a word to the end of a ladder, or else give it one from the nearest listed word."""
    nearest = None
    for link in finder.links(word, FAR):
        if _join(ladders, link):
            return
        nearest = nearest or link
    if nearest:
        ladders[ladders.index([word])] = nearest[::-1]


def _join(ladders: list[Ladder], link: Ladder) -> bool:
    """Merge the two ladders that end on the link's two ends, and return whether that was done.

    It is not done if the result would be too long, or would repeat a word.
    """
    first = next((each for each in ladders if link[0] in (each[0], each[-1])), None)
    second = next((each for each in ladders if link[-1] in (each[0], each[-1])), None)
    if first is None or second is None or first is second:
        return False
    head = first if first[-1] == link[0] else first[::-1]
    tail = second if second[0] == link[-1] else second[::-1]
    joined = head + link[1:-1] + tail
    if len(joined) > LONGEST_LADDER + 1 or len(set(joined)) < len(joined):
        return False
    ladders[ladders.index(first)] = joined
    ladders.remove(second)
    return True

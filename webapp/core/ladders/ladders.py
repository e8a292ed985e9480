"""All the shortest ladders of one pair: counted and numbered, never listed in advance.

Layer k holds the words that stand k steps along some shortest ladder. The number of ways to finish
from a word is the sum of the ways from the words it leads to, so one pass counts them all, and the
same sums steer straight to ladder number k.
"""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from webapp.core.ladders.moves import Moves
from webapp.core.words import Word

Ladder = list[Word]
Layer = set[Word]
# Ladders are ordered by rarity, so ways are counted apart for each total: {rarity: ways}.
Tally = dict[int, int]


class Ladders:
    """The shortest ladders of a pair: `count` of them, each of `steps` steps.

    Iterating yields them one at a time. The ladder with the fewest of the rarest words comes first,
    and ties are alphabetical. `onward` gives each word's neighbours in the next layer.
    """

    def __init__(self, start: Word, end: Word, layers: list[Layer], moves: Moves) -> None:
        self.start, self.end = start, end
        self.layers = layers
        self.moves = moves
        self.rules = moves.rules
        self.steps = len(layers) - 1 if layers else None
        self.onward: dict[Word, list[Word]] = {
            word: moves.leading_to(word, following)
            for layer, following in pairwise(layers)
            for word in layer
        }
        self._rarity = self._rarity_weights()
        self._tallies = self._count_from_the_end()
        self._ways_by_rarity = sorted(self._tallies.get(start, {}).items())
        self.count = sum(ways for _, ways in self._ways_by_rarity)

    def __bool__(self) -> bool:
        return self.count > 0

    def __iter__(self) -> Iterator[Ladder]:
        return map(self.ladder, range(self.count))

    def __repr__(self) -> str:
        return f"<Ladders {self.start} to {self.end}: steps={self.steps}, count={self.count}>"

    def page(self, first: int, size: int) -> list[Ladder]:
        """Up to `size` ladders from number `first` on. A late page costs no more than the first."""
        return [self.ladder(number) for number in range(first, min(first + size, self.count))]

    def ladder(self, number: int) -> Ladder:
        """Ladder `number`, counting from 0."""
        for rarity, ways in self._ways_by_rarity:
            if 0 <= number < ways:
                return self._ladder_of_rarity(rarity, number)
            number -= ways
        raise IndexError("there are not that many ladders")

    @cached_property
    def through(self) -> dict[Word, int]:
        """How many ladders pass through each word: the ways in times the ways out."""
        ways_in = dict.fromkeys(self._tallies, 0) | {self.start: 1}
        for word, onward in self.onward.items():
            for following in onward:
                ways_in[following] += ways_in[word]
        return {word: ways_in[word] * sum(tally.values()) for word, tally in self._tallies.items()}

    def _rarity_weights(self) -> dict[Word, int]:
        """A weight for each word. A ladder's rarity is the sum of its words' weights.

        Weights are powers of the ladder's length, so that one rarer word outweighs a whole ladder
        of commoner ones.
        """
        sizes = {word: self.moves.graph.commonness(word) for layer in self.layers for word in layer}
        ranked = sorted(set(sizes.values()))
        weights = {size: len(self.layers) ** rank for rank, size in enumerate(ranked)}
        return {word: weights[size] for word, size in sizes.items()}

    def _count_from_the_end(self) -> dict[Word, Tally]:
        """For each word, the number of ways from it to the end, tallied by their rarity."""
        tallies: dict[Word, Tally] = {self.end: {0: 1}} if self.layers else {}
        for word, onward in reversed(self.onward.items()):
            tally = tallies[word] = {}
            for following in onward:
                for rarity, ways in tallies[following].items():
                    total = rarity + self._rarity[following]
                    tally[total] = tally.get(total, 0) + ways
        return tallies

    def _ladder_of_rarity(self, rarity: int, number: int) -> Ladder:
        """Ladder `number` of those with this rarity, found by skipping whole branches."""
        ladder = [self.start]
        while ladder[-1] != self.end:
            for word in self.onward[ladder[-1]]:
                ways = self._tallies[word].get(rarity - self._rarity[word], 0)
                if number < ways:
                    break
                number -= ways
            rarity -= self._rarity[word]
            ladder.append(word)
        return ladder

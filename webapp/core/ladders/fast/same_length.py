"""The words of one length. A classic ladder never leaves them, so each length stands alone."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import repeat

from webapp.core.ladders.fast.links import find_families, neighbor_lists
from webapp.core.words import Word, has_joined_letters, letters


class SameLength:
    """The words of one length, and their links.

    The links are found at once as arrays of numbers, and become lists of words on first use. If
    there are more than `most_links`, none are kept, and neighbours are found by trying letters.
    """

    def __init__(self, length: int, words: Sequence[Word], most_links: int) -> None:
        self.length = length
        self.words = words
        families = find_families(words)
        self.link_count = families.link_count
        self._families = families if self.link_count <= most_links else None
        self.links_kept = self.link_count if self._families else 0

    @cached_property
    def known(self) -> frozenset[Word]:
        return frozenset(self.words)

    def neighbors(self, word: Word) -> Sequence[Word]:
        if self._families and word in self.known:
            return self._links.get(word, ())
        return self._try_every_letter(word)

    def neighbors_of_each(self, words: Iterable[Word]) -> Iterator[Sequence[Word]]:
        if self._families:
            return map(self._links.get, words, repeat(()))
        return map(self._try_every_letter, words)

    def lookup(self) -> Callable[[Word], Sequence[Word] | None]:
        return self._links.get if self._families else self._try_every_letter

    def around(self, words: Iterable[Word]) -> set[Word]:
        """The neighbours of all these words, as one set."""
        reached: set[Word] = set()
        reached.update(*filter(None, map(self.lookup(), words)))
        return reached

    def with_a_letter_added(self, shorter: Word) -> frozenset[Word]:
        """The words of this length that are `shorter` with one letter inserted."""
        spelling = letters(shorter)
        return self.known.intersection(
            "".join((*spelling[:position], letter, *spelling[position:]))
            for position, alphabet in enumerate(self.alphabets)
            for letter in alphabet
        )

    @cached_property
    def cost_per_word(self) -> int:
        """About how many words are looked at to list the neighbours of one word."""
        if self._families:
            return 2 + 2 * self.link_count // len(self.words)
        return 4 * sum(map(len, self.alphabets))

    @cached_property
    def _links(self) -> dict[Word, tuple[Word, ...]]:
        return neighbor_lists(self.words, self._families) if self._families else {}

    @cached_property
    def alphabets(self) -> list[list[str]]:
        """The letters that these words have at each position."""
        text = "".join(self.words)
        spelled = [x for w in self.words for x in letters(w)] if has_joined_letters(text) else text
        return [list(set(spelled[at :: self.length])) for at in range(self.length)]

    def _try_every_letter(self, word: Word) -> tuple[Word, ...]:
        """A word's neighbours, found the textbook way: try each letter in each position."""
        spelling = letters(word)
        found: set[Word] = set()
        for position, alphabet in enumerate(self.alphabets):
            before, after = "".join(spelling[:position]), "".join(spelling[position + 1 :])
            found |= self.known.intersection([before + letter + after for letter in alphabet])
        return tuple(sorted(found - {word}))

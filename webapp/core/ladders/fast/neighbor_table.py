"""Every word's neighbours, worked out once so that a search only looks them up."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby

from webapp.core.ladders.fast.links import candidate_removals, without_letter
from webapp.core.ladders.fast.same_length import SameLength
from webapp.core.ladders.fast.sorting import sort_by_length
from webapp.core.words import Word, has_joined_letters, letter_count, without_accents

# In a list such as "every string of five letters" the links would fill the memory. Past this
# many, neighbours are looked up when they are wanted.
MOST_STORED_LINKS = 5_000_000


class NeighborTable:
    """The adjacency lists of a text with a word on each line, in one part for each length."""

    def __init__(self, text: str) -> None:
        self.length_of = letter_count if has_joined_letters(text) else len
        self.by_length = sort_by_length(text)
        self.parts: dict[int, SameLength] = {}
        room = MOST_STORED_LINKS
        for length, words in self.by_length.items():
            self.parts[length] = SameLength(length, words, room)
            room -= self.parts[length].links_kept
        self.size = sum(map(len, self.by_length.values()))
        # A word costs its string and a place in each table, those built on first use included.
        self.nbytes = 260 * self.size + 2 * len(text) + 16 * (MOST_STORED_LINKS - room)

    def __contains__(self, word: Word) -> bool:
        part = self.parts.get(self.length_of(word))
        return part is not None and word in part.known

    def neighbors(self, word: Word) -> Sequence[Word]:
        part = self.parts.get(len(word) if word.isascii() else letter_count(word))
        return part.neighbors(word) if part else ()

    def around(self, words: Iterable[Word], length: int | None) -> set[Word]:
        """The neighbours of all these words. `length` is theirs, or None if it varies."""
        if length is not None:
            return self.parts[length].around(words) if length in self.parts else set()
        groups = groupby(sorted(words, key=self.length_of), key=self.length_of)
        return set[Word]().union(*(self.around(group, length) for length, group in groups))

    def cost_per_word(self, length: int | None) -> int:
        """About how many words are looked at to list one word's neighbours. None is any length."""
        if length is None:
            return max(map(self.cost_per_word, self.parts), default=1)
        return self.parts[length].cost_per_word if length in self.parts else 1

    @cached_property
    def resize_links(self) -> Mapping[Word, Sequence[Word]]:
        """For each word, the words made by adding or removing one letter."""
        links = defaultdict(list)
        for length, words in self.by_length.items():
            if length - 1 in self.by_length:
                known = self.parts[length - 1].known
                for longer, shorter in candidate_removals(words, self.by_length[length - 1]):
                    if shorter in known:
                        links[longer].append(shorter)
                        links[shorter].append(longer)
        return dict(links)

    @cached_property
    def accented(self) -> Mapping[Word, Sequence[Word]]:
        """The words that have accents, by their spelling without them."""
        spellings = defaultdict(list)
        for word in chain(*self.by_length.values()):
            if not word.isascii():
                spellings[without_accents(word)].append(word)
        return dict(spellings)

    def resized(self, word: Word) -> set[Word]:
        """The words made by adding or removing a letter. `word` need not be in the dictionary."""
        length = letter_count(word)
        found = set(filter(self.__contains__, (without_letter(word, at) for at in range(length))))
        if longer := self.parts.get(length + 1):
            found |= longer.with_a_letter_added(word)
        return found

"""A dictionary as a graph: the words are its nodes, and a link joins words one letter apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby

from webapp.core.errors import InputError
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.links import removals, without_letter
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.same_length import SameLength
from webapp.core.ladders.search import find_ladders
from webapp.core.ladders.sorting import sort_by_length
from webapp.core.words import Word, has_joined_letters, letter_count, normalize

# Commonness is a word's SCOWL size: 10 for "the", 35 for "ladder", 70 for "cade".
EVERYDAY_SIZE = 35
UNLISTED_SIZE = 80

# In a list such as "every string of five letters" the links would fill the memory. Past this
# many, neighbours are looked up when they are wanted.
MOST_STORED_LINKS = 5_000_000


class WordGraph:
    """The words of a dictionary and the links between them.

    >>> graph = WordGraph(["cat", "cot", "cog", "dot", "dog"])
    >>> graph.neighbors("cot")
    ('cat', 'cog', 'dot')
    >>> found = graph.shortest_ladders("cat", "dog")
    >>> found.steps, found.count, next(iter(found))
    (3, 2, ['cat', 'cot', 'cog', 'dog'])
    """

    def __init__(self, words: Iterable[str], commonness: Mapping[Word, int] | None = None) -> None:
        text = normalize("\n".join(map(str.strip, _several(words, "words"))))
        self._commonness = _with_normal_keys(commonness or {})
        self._length_of = letter_count if has_joined_letters(text) else len
        self.by_length = sort_by_length(text)
        self._parts: dict[int, SameLength] = {}
        room = MOST_STORED_LINKS
        for length, same_length in self.by_length.items():
            self._parts[length] = SameLength(length, same_length, room)
            room -= self._parts[length].links_kept
        self.link_counts = {length: part.link_count for length, part in self._parts.items()}
        # A word costs its string and a place in each table, those built on first use included.
        self.nbytes = 260 * len(self) + 2 * len(text) + 16 * (MOST_STORED_LINKS - room)

    def __contains__(self, word: object) -> bool:
        if not isinstance(word, str):
            return False
        part = self._parts.get(self._length_of(word))
        return part is not None and word in part.known

    def __iter__(self) -> Iterator[Word]:
        return iter(sorted(chain(*self.by_length.values())))

    def __len__(self) -> int:
        return sum(map(len, self.by_length.values()))

    def neighbors(self, word: str) -> Sequence[Word]:
        """The dictionary's words one letter away from `word`, in alphabetical order."""
        word = normalize(word)
        part = self._parts.get(letter_count(word))
        return part.neighbors(word) if part else ()

    def shortest_ladders(
        self,
        start: str,
        end: str,
        *,
        avoid: Iterable[str] = (),
        add_remove: bool = False,
        any_ends: bool = False,
        everyday: bool = False,
    ) -> Ladders:
        """Every shortest ladder from `start` to `end`, those of commoner words first.

        A pair that cannot be asked, such as one with an unknown word, raises `InputError`. A fair
        pair with no ladder gives `steps` None and `count` 0.
        """
        rules = Rules(
            frozenset(map(normalize, _several(avoid, "avoid"))), add_remove, any_ends, everyday
        )
        return find_ladders(self, start, end, rules)

    def morphs(self) -> Iterator[tuple[Word, Sequence[Word]]]:
        """Every word with its neighbours, in alphabetical order."""
        # Each length is in alphabetical order too, so a word's neighbours are next in its queue.
        queues = {length: self.all_neighbors(length) for length in self._parts}
        return ((word, next(queues[self._length_of(word)])) for word in self)

    def all_neighbors(self, length: int) -> Iterator[Sequence[Word]]:
        """The neighbours of each word of `by_length[length]` in turn."""
        return self._parts[length].all_neighbors()

    def around(self, words: Iterable[Word], length: int | None = None) -> set[Word]:
        """Every word one letter away from any of these, found sooner if all are of one `length`."""
        if length is not None:
            return self._parts[length].around(words) if length in self._parts else set()
        groups = groupby(sorted(words, key=self._length_of), key=self._length_of)
        return set[Word]().union(*(self.around(group, length) for length, group in groups))

    def effort_per_word(self, length: int) -> int:
        """About how many words are looked at to list the neighbours of one word."""
        return self._parts[length].effort_per_word if length in self._parts else 1

    def commonness(self, word: Word) -> int:
        """The word's SCOWL size: the smaller, the commoner."""
        return self._commonness.get(word, UNLISTED_SIZE)

    @property
    def knows_commonness(self) -> bool:
        return bool(self._commonness)

    def is_rare(self, word: Word) -> bool:
        return self.knows_commonness and self.commonness(word) > EVERYDAY_SIZE and word in self

    @cached_property
    def everyday_words(self) -> frozenset[Word]:
        sizes = self._commonness.items()
        return frozenset(word for word, size in sizes if size <= EVERYDAY_SIZE and word in self)

    @cached_property
    def resize_links(self) -> Mapping[Word, Sequence[Word]]:
        """For each word, the words made by adding or removing one letter."""
        links = defaultdict(list)
        for length, words in self.by_length.items():
            if length - 1 in self.by_length:
                known = self._parts[length - 1].known
                for longer, shorter in removals(words, self.by_length[length - 1]):
                    if shorter in known:
                        links[longer].append(shorter)
                        links[shorter].append(longer)
        return dict(links)

    def resized(self, word: Word) -> set[Word]:
        """The dictionary's words one letter longer or shorter than any word at all."""
        length = letter_count(word)
        found = set(filter(self.__contains__, (without_letter(word, at) for at in range(length))))
        if longer := self._parts.get(length + 1):
            found |= longer.with_a_letter_added(word)
        return found


def _several(words: Iterable[str], name: str) -> Iterable[str]:
    if isinstance(words, str):
        raise InputError(f"{name} must be a list of words, not one string.", name)
    return words


def _with_normal_keys(sizes: Mapping[str, int]) -> Mapping[Word, int]:
    keys = "\n".join(sizes)
    return sizes if normalize(keys) == keys else {normalize(w): size for w, size in sizes.items()}


def borrow_commonness(words: Sequence[Word], english: Mapping[Word, int]) -> Mapping[Word, int]:
    """The English sizes for a list that looks English, and none for any other list.

    A Scrabble list shares some 40% of its words with the bundled one, a Spanish list under 5%.
    """
    if len(words) > 4 * len(english):
        return {}
    shared = sum(map(english.__contains__, words))
    return english if 4 * shared >= len(words) else {}

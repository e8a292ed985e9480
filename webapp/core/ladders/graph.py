"""A dictionary as a graph: the words are its nodes, and a link joins words one letter apart."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, groupby

from webapp.core.errors import InputError
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.links import find_families, neighbor_lists, removals, without_letter
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.search import find_ladders
from webapp.core.words import Word, has_joined_letters, letters, normalize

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
        text = normalize("\n".join(_several(words, "words")))
        ordered = sorted(filter(None, map(str.strip, text.split("\n"))))
        self._links: dict[Word, tuple[Word, ...] | None] = dict.fromkeys(ordered, ())
        self._commonness = _with_normal_keys(commonness or {})
        self._alphabets: dict[int, list[list[str]]] = {}
        self.by_length = _group_by_length(self._links, has_joined_letters(text))
        self.link_counts: dict[int, int] = {}
        room = MOST_STORED_LINKS
        for length, same_length in self.by_length.items():
            families = find_families(same_length)
            self.link_counts[length] = families.link_count
            if families.link_count <= room:
                room -= families.link_count
                self._links.update(neighbor_lists(same_length, families))
            else:
                self._links.update(dict.fromkeys(same_length))
        self._all_stored = sum(self.link_counts.values()) <= MOST_STORED_LINKS
        # A word costs its string and a place in each table, those built on first use included.
        self.nbytes = 260 * len(self) + 2 * len(text) + 16 * (MOST_STORED_LINKS - room)

    def __contains__(self, word: object) -> bool:
        return word in self._links

    def __iter__(self) -> Iterator[Word]:
        return iter(self._links)

    def __len__(self) -> int:
        return len(self._links)

    def neighbors(self, word: str) -> Sequence[Word]:
        """The dictionary's words one letter away from `word`, in alphabetical order."""
        stored = self._links.get(word)
        if stored is None:
            word = normalize(word)
            stored = self._links.get(word)
        return self._try_every_letter(word) if stored is None else stored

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
        for word, stored in self._links.items():
            yield word, self._try_every_letter(word) if stored is None else stored

    def around(self, words: Iterable[Word]) -> set[Word]:
        """Every word one letter away from any of these dictionary words."""
        look_up = self._links.get if self._all_stored else self.neighbors
        reached: set[Word] = set()
        reached.update(*filter(None, map(look_up, words)))
        return reached

    def effort_per_word(self, length: int) -> int:
        """About how many words are looked at to list the neighbours of one word."""
        words = self.by_length.get(length)
        if not words:
            return 1
        if self._links[words[0]] is None:
            return 4 * sum(map(len, self._alphabet(length)))
        return 2 + 2 * self.link_counts[length] // len(words)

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
                for longer, shorter in removals(words, self.by_length[length - 1]):
                    if shorter in self._links:
                        links[longer].append(shorter)
                        links[shorter].append(longer)
        return dict(links)

    def resized(self, word: Word) -> set[Word]:
        """The dictionary's words one letter longer or shorter than any word at all."""
        spelling = letters(word)
        longer = (
            "".join((*spelling[:position], letter, *spelling[position:]))
            for position, alphabet in enumerate(self._alphabet(len(spelling) + 1))
            for letter in alphabet
        )
        shorter = (without_letter(word, at) for at in range(len(spelling)))
        return self._links.keys() & chain(longer, shorter)

    def _try_every_letter(self, word: Word) -> tuple[Word, ...]:
        """The textbook way to find neighbours, which needs no stored links."""
        spelling = letters(word)
        found: set[Word] = set()
        for position, alphabet in enumerate(self._alphabet(len(spelling))):
            before, after = "".join(spelling[:position]), "".join(spelling[position + 1 :])
            found |= self._links.keys() & [before + letter + after for letter in alphabet]
        return tuple(sorted(found - {word}))

    def _alphabet(self, length: int) -> list[list[str]]:
        """The letters that words of this length have at each position."""
        if length not in self.by_length:
            return []
        if length not in self._alphabets:
            words = self.by_length[length]
            text = "".join(words)
            spelled = [x for w in words for x in letters(w)] if has_joined_letters(text) else text
            self._alphabets[length] = [list(set(spelled[at::length])) for at in range(length)]
        return self._alphabets[length]


def _several(words: Iterable[str], name: str) -> Iterable[str]:
    if isinstance(words, str):
        raise InputError(f"{name} must be a list of words, not one string.", name)
    return words


def _with_normal_keys(sizes: Mapping[str, int]) -> Mapping[Word, int]:
    keys = "\n".join(sizes)
    return sizes if normalize(keys) == keys else {normalize(w): size for w, size in sizes.items()}


def _group_by_length(words: Iterable[Word], joined_letters: bool) -> dict[int, list[Word]]:
    length_of = (lambda word: len(letters(word))) if joined_letters else len
    groups = groupby(sorted(words, key=length_of), key=length_of)
    return {length: list(group) for length, group in groups}


def borrow_commonness(words: Sequence[Word], english: Mapping[Word, int]) -> Mapping[Word, int]:
    """The English sizes for a list that looks English, and none for any other list.

    A Scrabble list shares some 40% of its words with the bundled one, a Spanish list under 5%.
    """
    shared = sum(map(english.__contains__, words))
    return english if 4 * shared >= len(words) else {}

"""A dictionary as a graph: the words are its nodes, and a link joins words one letter apart."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat

from webapp.core.ladders.fast.neighbor_table import NeighborTable
from webapp.core.language import NO_LANGUAGE, Language
from webapp.core.words import Word, normalize

# A word's commonness is the size of the smallest SCOWL word list that has it, so smaller is
# commoner: 10 for "the", 35 for "ladder", 70 for "cade".
# Spanish and French add a size below them all, for the words of a first-year learner.
BEGINNER_SIZE = 5
FAMILIAR_SIZE = 20
EVERYDAY_SIZE = 35
UNLISTED_SIZE = 80
# In these languages a word may be typed without its accents.
ACCENTS_OPTIONAL = ("es", "fr")


class Graph:
    """The words, their links, and how common each word is. Searching is done in `search.py`."""

    def __init__(
        self,
        words: Iterable[str],
        commonness: Mapping[Word, int],
        language: Language = NO_LANGUAGE,
    ) -> None:
        self.language = language
        self.table = NeighborTable(normalize("\n".join(map(str.strip, words)), language.code))
        self.by_length = self.table.by_length
        self.link_counts = {length: part.link_count for length, part in self.table.parts.items()}
        self.nbytes = self.table.nbytes
        if language.code in ACCENTS_OPTIONAL:
            self.nbytes += 80 * self.table.size  # for `table.accented`, which is built on first use
        self.knows_commonness = bool(commonness)
        self._commonness = commonness

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and normalize(word, self.language.code) in self.table

    def __iter__(self) -> Iterator[Word]:
        return iter(sorted(chain(*self.by_length.values())))

    def __len__(self) -> int:
        return self.table.size

    def spell(self, typed: str) -> Word:
        """A typed word in normal form, with missing accents restored if only one word fits."""
        word = normalize(typed, self.language.code)
        fits = self.with_accents(word)
        return fits[0] if len(fits) == 1 and word not in self.table else word

    def with_accents(self, word: Word) -> Sequence[Word]:
        """The words that differ from this one only by the accents that it lacks."""
        if self.language.code not in ACCENTS_OPTIONAL:
            return ()
        return self.table.accented.get(word, ())

    def neighbors(self, word: str) -> Sequence[Word]:
        """The dictionary's words one letter away from `word`, in alphabetical order."""
        return self.table.neighbors(normalize(word, self.language.code))

    def neighbors_of_each(self, words: Sequence[Word], length: int) -> Iterator[Sequence[Word]]:
        """The neighbours of each word in turn. All must be dictionary words of this `length`."""
        part = self.table.parts.get(length)
        return part.neighbors_of_each(words) if part else repeat((), len(words))

    def lookup(self, length: int) -> Callable[[Word], Sequence[Word] | None]:
        """A quick function from a dictionary word of this `length` to its neighbours, if any."""
        return self.table.parts[length].lookup()

    def around(self, words: Collection[Word], length: int | None = None) -> set[Word]:
        """Every word one letter away from any of these, found sooner if all are of one `length`."""
        return self.table.around(words, length)

    def all_neighbors(self, length: int) -> Iterator[Sequence[Word]]:
        """The neighbours of each word of `by_length[length]` in turn."""
        return self.table.parts[length].neighbors_of_each(self.by_length[length])

    def spend(self, words: int) -> None:
        """Do nothing. A `BudgetedGraph` counts these words, which a caller looked at by itself."""

    def morphs(self) -> Iterator[tuple[Word, Sequence[Word]]]:
        """Every word with its neighbours, in alphabetical order."""
        # Each length is in alphabetical order too, so a word's neighbours are next in its queue.
        queues = {length: self.all_neighbors(length) for length in self.by_length}
        length_of = self.table.length_of
        return ((word, next(queues[length_of(word)])) for word in self)

    def commonness(self, word: Word) -> int:
        """The word's SCOWL size: the smaller, the commoner."""
        return self._commonness.get(word, UNLISTED_SIZE)

    def is_rare(self, word: Word) -> bool:
        """Whether this is a dictionary word that is known not to be an everyday one."""
        return (
            self.knows_commonness and self.commonness(word) > EVERYDAY_SIZE and word in self.table
        )

"""Stop a search that is too large for one page. No algorithm needs to know about this."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager

from webapp.core.errors import InputError
from webapp.core.ladders.graph import Graph
from webapp.core.words import Word

# Asking about one word at a time costs several times what asking about a whole layer does.
SINGLE_WORD_COST = 4


class SearchTooLarge(InputError):
    """The searches on a graph have used up its budget."""


class BudgetedGraph(Graph):
    """A view of a graph that raises `SearchTooLarge` once it has looked at `budget` words."""

    def __init__(self, graph: Graph, budget: int) -> None:
        vars(self).update(vars(graph))  # shares the tables, and copies none
        self._budget = self._limit = budget
        self._spent = 0

    def renew(self) -> None:
        """Start again with the whole budget."""
        self._spent = 0

    @contextmanager
    def share(self, fraction: float) -> Iterator[None]:
        """Allow only this fraction of what is left of the budget, until the block ends."""
        whole = self._limit
        self._limit = self._spent + int(fraction * (whole - self._spent))
        try:
            yield
        finally:
            # Work that was refused was never done, so it is not taken from the rest.
            self._spent, self._limit = min(self._spent, self._limit), whole

    def neighbors_of_each(self, words: Sequence[Word], length: int) -> Iterator[Sequence[Word]]:
        self._charge(SINGLE_WORD_COST * len(words), length)
        return super().neighbors_of_each(words, length)

    def lookup(self, length: int) -> Callable[[Word], Sequence[Word] | None]:
        look_up = super().lookup(length)

        def charged(word: Word) -> Sequence[Word] | None:
            self._charge(SINGLE_WORD_COST, length)
            return look_up(word)

        return charged

    def around(self, words: Collection[Word], length: int | None = None) -> set[Word]:
        self._charge(len(words), length)
        return super().around(words, length)

    def all_neighbors(self, length: int) -> Iterator[Sequence[Word]]:
        self._charge(len(self.by_length[length]), length)
        return super().all_neighbors(length)

    def _charge(self, words: int, length: int | None) -> None:
        self.spend(words * self.table.cost_per_word(length))

    def spend(self, words: int) -> None:
        self._spent += words
        if self._spent > self._limit:
            raise SearchTooLarge(
                f"This would look at more than {self._budget:,} words, the most for one page. "
                "Try closer words or a smaller dictionary."
            )

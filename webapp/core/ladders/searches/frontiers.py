"""A frontier holds the words that wait to be expanded. Which it gives next makes the search."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial

from rapidfuzz.distance import Hamming, Levenshtein

from webapp.core.ladders.moves import Moves
from webapp.core.words import Word, has_joined_letters, letters


def estimate_for(moves: Moves) -> Callable[[Word], int]:
    """A guess at the steps from a word to the end word, which is never too high.

    It counts the letters that differ. If letters may be added or removed, that would overshoot
    ("rain" is one step from "train"), so it is the edit distance. One step changes either count
    by at most 1, and so A* never has to expand a word twice.
    """
    distance = Levenshtein.distance if moves.rules.add_remove else Hamming.distance
    if moves.graph.table.length_of is len and not has_joined_letters(" ".join(moves.ends)):
        return partial(distance, moves.ends[1])  # each letter is one character, as is usual
    goal = letters(moves.ends[1])
    return lambda word: distance(letters(word), goal)


class Frontier(ABC):
    def __init__(self, moves: Moves) -> None:
        self.moves = moves

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def add(self, words: list[Word], parent: Word | None) -> None:
        """Let in these words, which were reached from `parent`."""

    @abstractmethod
    def take_each(self) -> Iterator[tuple[Word, Sequence[Word]]]:
        """Take out the next word until none is left, giving each with its neighbours."""

    def wanted(self, word: Word, neighbors: Sequence[Word], reached: Container[Word]) -> list[Word]:
        """The neighbours of `word` to add: as a rule, those that were not reached before."""
        fresh = []
        for near in neighbors:  # on lists this short, a loop is quicker than a comprehension
            if near not in reached:
                fresh.append(near)
        return fresh

    def priority(self, word: Word) -> tuple[int, ...]:
        """The numbers whose sum ranks a waiting word, if this frontier ranks them."""
        return ()


class Queue(Frontier):
    """Breadth-first search takes the word that has waited longest."""

    def __init__(self, moves: Moves) -> None:
        super().__init__(moves)
        self._words: list[Word] = []
        self._front = 0

    def __len__(self) -> int:
        return len(self._words) - self._front

    def add(self, words: list[Word], parent: Word | None) -> None:
        self._words += words

    def take_each(self) -> Iterator[tuple[Word, Sequence[Word]]]:
        # A queue knows which words come next, so it can look up many of them at once.
        for taken in self.moves.each_with_neighbors(self._words):
            self._front += 1
            yield taken


class Stack(Frontier):
    """Depth-first search takes the newest word. A word met again moves to the top."""

    def __init__(self, moves: Moves) -> None:
        super().__init__(moves)
        self._words: dict[Word, None] = {}  # a dict keeps its order, and can give up any word

    def __len__(self) -> int:
        return len(self._words)

    def wanted(self, word: Word, neighbors: Sequence[Word], reached: Container[Word]) -> list[Word]:
        return [near for near in neighbors if near not in reached or near in self._words]

    def add(self, words: list[Word], parent: Word | None) -> None:
        for word in reversed(words):  # so that the first in the alphabet is on top
            self._words.pop(word, None)
            self._words[word] = None

    def take_each(self) -> Iterator[tuple[Word, Sequence[Word]]]:
        neighbors = self.moves.lookup()
        while self._words:
            word, _ = self._words.popitem()
            yield word, neighbors(word) or ()


class PriorityQueue(Frontier):
    """Takes the word with the lowest rank, then the lowest estimate, then by the alphabet."""

    def __init__(self, moves: Moves) -> None:
        super().__init__(moves)
        self._estimate = estimate_for(moves)
        self._heap: list[tuple[int, int, Word]] = []
        self._waiting: dict[Word, tuple[int, int, Word]] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    def _push(self, words: list[Word], cost: int) -> None:
        """Rank each word by `cost` plus its estimate."""
        for word in words:
            estimate = self._estimate(word)
            self._waiting[word] = entry = cost + estimate, estimate, word
            heapq.heappush(self._heap, entry)

    def take_each(self) -> Iterator[tuple[Word, Sequence[Word]]]:
        neighbors = self.moves.lookup()
        while self._waiting:
            _, _, word = heapq.heappop(self._heap)
            if self._waiting.pop(word, None):  # if not, it was taken by a better entry
                yield word, neighbors(word) or ()


class Greedy(PriorityQueue):
    """Greedy search ranks a word by its estimate alone."""

    def add(self, words: list[Word], parent: Word | None) -> None:
        self._push(words, 0)

    def priority(self, word: Word) -> tuple[int, ...]:
        return (self._estimate(word),)


class AStar(PriorityQueue):
    """A* ranks a word by the steps so far plus its estimate."""

    def __init__(self, moves: Moves) -> None:
        super().__init__(moves)
        self._steps: dict[Word, int] = {}

    def wanted(self, word: Word, neighbors: Sequence[Word], reached: Container[Word]) -> list[Word]:
        """The new neighbours, and those to which this is a shorter way."""
        steps, so_far = self._steps, self._steps[word] + 1
        better = []
        for near in neighbors:
            if near not in steps or so_far < steps[near]:
                better.append(near)
        return better

    def add(self, words: list[Word], parent: Word | None) -> None:
        so_far = self._steps[parent] + 1 if parent else 0
        for word in words:
            self._steps[word] = so_far
        self._push(words, so_far)

    def priority(self, word: Word) -> tuple[int, ...]:
        return self._steps[word], self._estimate(word)

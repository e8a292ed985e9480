"""Chance that repeats: one seed gives the same rolls on every machine and every Python."""

import random
import secrets
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import TypeVar

from webapp.core.numbers import whole_number

T = TypeVar("T")

LARGEST_SEED = 2**64 - 1


def fresh_seed() -> int:
    """A seed short enough to copy from the board."""
    return 1 + secrets.randbelow(999_999)


def read_seed(typed: str | int) -> int:
    return whole_number(typed, "The seed", 0, LARGEST_SEED, "seed")


class Dice:
    """Everything rests on `Random.random`, the one method whose sequence Python never changes."""

    def __init__(self, seed: int) -> None:
        self.roll = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self.roll() * limit)

    def pick(self, choices: Sequence[T]) -> T:
        return choices[self.below(len(choices))]

    def weighted(self, running_totals: Sequence[float]) -> int:
        """A place in a list, each as likely as its own share of the total."""
        return bisect_right(running_totals, self.roll() * running_totals[-1])

    def deal(self, choices: Sequence[T]) -> Iterator[T]:
        """The choices in a random order, shuffled only as far as they are taken."""
        deck = list(choices)
        while deck:
            place = self.below(len(deck))
            deck[place], deck[-1] = deck[-1], deck[place]
            yield deck.pop()

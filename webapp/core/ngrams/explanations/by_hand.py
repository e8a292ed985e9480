"""A passage built one choice at a time, by someone playing the model."""

from collections.abc import Iterable

from webapp.core.dice import LARGEST_SEED, Dice
from webapp.core.errors import InputError
from webapp.core.ngrams.model import Context, Model
from webapp.core.ngrams.openings import choose_opening
from webapp.core.ngrams.tokens import Token
from webapp.core.numbers import whole_number

MOST_PICKS = 300
OPENINGS_TRIED, ENOUGH_CHOICES = 200, 4


class HandWriter:
    """A passage in progress. Each pick indexes `Model.choices`, so the picks can replay it."""

    def __init__(self, model: Model, seed: int, start: str, picks: Iterable[str | int]) -> None:
        self.model = model
        self.opening = choose_opening(model, Dice(seed), start)
        self.tokens = list(self.opening.tokens)
        self.picks: list[int] = []
        for pick in picks:
            self.pick(pick)

    @property
    def context(self) -> Context:
        return self.opening.context(self.tokens, len(self.tokens), self.model.n)

    @property
    def shown(self) -> list[Token]:
        return self.opening.as_typed(self.tokens)

    @property
    def is_full(self) -> bool:
        return len(self.picks) >= MOST_PICKS

    def pick(self, typed: str | int) -> None:
        """Add the next token, by its index among the choices."""
        if self.is_full:
            raise InputError(f"A passage built by hand takes {MOST_PICKS} picks at most.")
        tokens = self.model.choices(self.context).tokens
        self.picks.append(whole_number(typed, "That pick", 0, len(tokens) - 1))
        self.tokens.append(tokens[self.picks[-1]])

    def roll(self, dice: Dice) -> None:
        """Add a next token at random, as the writer would."""
        self.pick(self.model.choices(self.context).roll(dice))


def seed_with_a_choice(model: Model, first: int) -> int:
    """A seed from `first` on whose opening has a real choice, or else the most that was seen."""
    choices = {}
    for seed in (each % (LARGEST_SEED + 1) for each in range(first, first + OPENINGS_TRIED)):
        choices[seed] = len(model.choices(HandWriter(model, seed, "", []).context).tokens)
        if choices[seed] >= ENOUGH_CHOICES:
            break
    return max(choices, key=choices.__getitem__)

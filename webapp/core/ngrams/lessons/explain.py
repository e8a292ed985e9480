"""Look at one choice: what could have come next, how likely it was, and where the text says so."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.core.ngrams.model import Context, Model, Source
from webapp.core.ngrams.tokens import Token
from webapp.core.ngrams.writer import Passage

SURROUNDINGS = {"word": 6, "character": 24}


@dataclass(frozen=True)
class Candidate:
    """`number` is its place among all the choices; `natural` is its chance at temperature 1."""

    number: int
    token: Token
    count: int
    probability: float
    natural: float


@dataclass(frozen=True)
class Odds:
    """The likeliest candidates, and how many others there are."""

    context: Context
    candidates: list[Candidate]
    occurrences: int
    others: int
    others_probability: float


@dataclass(frozen=True)
class Occurrence:
    """One place in a text where a context is followed by a token."""

    source: Source
    line: int
    before: list[Token]
    token: Token
    after: list[Token]


@dataclass(frozen=True)
class Explanation:
    """`odds` is None for a token of the opening, which no context chose."""

    token: Token
    odds: Odds | None
    examples: list[Occurrence]


def odds_after(model: Model, context: Context, most: int, include: Token | None = None) -> Odds:
    choices = model.choices(context)
    numbers = heapq.nlargest(most, range(len(choices.tokens)), key=choices.natural.__getitem__)
    if include is not None and (number := choices.tokens.index(include)) not in numbers:
        numbers.append(number)
    total, natural_total = sum(choices.weights), sum(choices.natural)
    candidates = [
        Candidate(
            number,
            choices.tokens[number],
            choices.counts[number],
            choices.weights[number] / total,
            choices.natural[number] / natural_total,
        )
        for number in numbers
    ]
    rest = max(0.0, 1 - sum(candidate.probability for candidate in candidates))
    return Odds(context, candidates, sum(choices.counts), len(choices.tokens) - len(numbers), rest)


def explain(model: Model, passage: Passage, at: int, most: int = 8) -> Explanation:
    token = passage.tokens[at]
    if at < len(passage.opening.tokens):
        return Explanation(token, None, [])
    context = passage.opening.context(passage.tokens, at, model.n)
    odds = odds_after(model, context, most, include=token)
    seen = examples(model, context, token, 3)
    for candidate in odds.candidates:
        if candidate.token != token:
            seen += examples(model, context, candidate.token, 1)
    return Explanation(token, odds, seen)


def examples(model: Model, context: Sequence[Token], token: Token, most: int) -> list[Occurrence]:
    """Up to `most` places in each text."""
    found = []
    margin = SURROUNDINGS[model.unit]
    for source in model.sources:
        index = source.index
        for place in sorted(
            int(index.suffix_array[row]) for row in index.rows([*context, token])[:most]
        ):
            at = (place + len(context)) % len(index)
            lead = min(margin, place)
            before = index.tokens_at(place - lead, lead)
            after = index.tokens_at(at + 1, min(margin, len(index) - at - 1))
            found.append(Occurrence(source, index.line_of(at), before, token, after))
    return found

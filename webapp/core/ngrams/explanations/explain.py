"""Look at one choice: what could have come next, how likely it was, and where the text says so."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.core.ngrams.explanations.origins import Run
from webapp.core.ngrams.model import Context, Model, Source
from webapp.core.ngrams.tokens import Token
from webapp.core.ngrams.writer import Passage

SURROUNDINGS = {"word": 6, "character": 24}
LINES_AROUND = 3
CANDIDATES_SHOWN = 8


@dataclass(frozen=True)
class Candidate:
    """A possible next token, by its `number` in `NextTokens`.

    `natural` is the probability that it would have at temperature 1.
    """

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

    @property
    def highest(self) -> float:
        """The best chance among the candidates, at this temperature or at 1."""
        return max((max(each.probability, each.natural) for each in self.candidates), default=0)


@dataclass(frozen=True)
class Occurrence:
    """One place in a text where `token` stands, after `context`.

    If the text ends within the context and starts again, `join` counts the tokens before that.
    """

    source: Source
    place: int
    before: list[Token]
    context: Sequence[Token]
    token: Token
    after: list[Token]
    join: int | None

    @property
    def line(self) -> int:
        return self.source.index.line_of(self.place)

    def lines_around(self) -> list[tuple[int, str]]:
        """The line and a few on each side, by number. A very long line is cut."""
        index = self.source.index
        reach = SURROUNDINGS[index.unit] * 12
        places = range(max(0, self.place - reach), min(len(index), self.place + reach))
        starts = index.line_starts
        lines = []
        for line in range(max(1, self.line - LINES_AROUND), self.line + LINES_AROUND + 1):
            bounds = [*starts[line - 1 : line + 1].tolist(), len(index), len(index)]
            first, stop = max(bounds[0], places.start), min(bounds[1], places.stop)
            if first < stop:
                lines.append((line, index.separator.join(index.tokens_at(first, stop - first))))
        return lines


@dataclass(frozen=True)
class Explanation:
    """Why a token came: the odds, and examples from the text. An opening's token has no `odds`."""

    token: Token
    odds: Odds | None
    examples: list[Occurrence]


def odds_after(
    model: Model, context: Context, most: int, include: Token | None = None, skip: int = 0
) -> Odds:
    """The odds of the `most` likeliest next tokens after the first `skip`, and of `include`."""
    choices = model.choices(context)
    everyone = range(len(choices.tokens))
    numbers = heapq.nlargest(skip + most, everyone, key=choices.natural.__getitem__)[skip:]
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


def explain(model: Model, passage: Passage, runs: Sequence[Run], at: int) -> Explanation:
    """The explanation of token `at`. Its first example is where its run was copied from."""
    token = passage.model_tokens[at]
    is_chosen = at >= len(passage.opening.tokens)
    context = passage.opening.context(passage.model_tokens, at, model.n) if is_chosen else ()
    run = next(run for run in runs if at < run.stop)
    examples = []
    if run.source is not None:
        source, place = model.sources[run.source], run.place + at - run.start
        is_after_context = source.index.tokens_at(place - len(context), len(context)) == [*context]
        examples.append(_occurrence(source, place, context if is_after_context else ()))
    if not is_chosen:
        return Explanation(passage.tokens[at], None, examples)
    odds = odds_after(model, context, CANDIDATES_SHOWN, include=token)
    examples += [seen for seen in occurrences(model, context, token, 3) if seen not in examples]
    for candidate in odds.candidates:
        if candidate.token != token:
            examples += occurrences(model, context, candidate.token, 1)
    return Explanation(token, odds, examples)


def places_of_candidates(model: Model, odds: Odds) -> list[Occurrence]:
    """For each candidate, one place where a text has it after the context."""
    return [occurrences(model, odds.context, each.token, 1)[0] for each in odds.candidates]


def occurrences(model: Model, context: Context, token: Token, most: int) -> list[Occurrence]:
    """Up to `most` places in each text where the token follows the context."""
    found = []
    for source in model.sources:
        rows = source.index.rows([*context, token])[:most]
        for start in sorted(source.index.suffix_array[rows].tolist()):
            found.append(_occurrence(source, (start + len(context)) % len(source.index), context))
    return found


def _occurrence(source: Source, place: int, context: Context) -> Occurrence:
    index, margin = source.index, SURROUNDINGS[source.index.unit]
    start = (place - len(context)) % len(index)
    lead = min(margin, start)
    token, *after = index.tokens_at(place, min(1 + margin, len(index) - place))
    join = len(context) - place if place < len(context) else None
    return Occurrence(
        source, place, index.tokens_at(start - lead, lead), context, token, after, join
    )

"""A model as a booklet to look words up in, with the rolls of one die that choose each."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import gcd

from webapp.core.errors import InputError, counted, quoted
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.tokens import Token

SIDES = 6
MOST_TOKENS, LARGEST_N = 1_000, 5


class TooLongToPrint(InputError):
    """The text's booklet would be too thick, but its opening's would not."""


@dataclass(frozen=True)
class Line:
    """The `rolls` that choose a token, and the entry to go on to. With no token, roll again."""

    rolls: str
    token: Token | None = None
    next_entry: int = 0


@dataclass(frozen=True)
class Entry:
    number: int
    prefix: tuple[Token, ...]
    throws: int
    lines: list[Line]


def model_to_print(source: Source, n: int, opening: bool) -> Model:
    """The model of a short text or, with `opening`, of the beginning of a long one."""
    index = source.index
    if len(index) > MOST_TOKENS:
        if not opening:
            raise TooLongToPrint(
                f"{quoted(source.name)} has {counted(len(index), index.unit)}, and a booklet has "
                f"room for {MOST_TOKENS:,}.",
                "opening",
            )
        text = index.separator.join(index.tokens_at(0, MOST_TOKENS))
        index = Index(text, index.characters, index.language)
    return Model([Source(index, name=source.name)], n)


def entries(model: Model) -> list[Entry]:
    """An entry for each prefix, in alphabetical order and numbered from 1."""
    index, size = model.sources[0].index, model.n - 1
    places = index.suffix_array[index.prefixes(size).starts[:-1]].tolist()
    number_of = {tuple(index.tokens_at(place, size)): at for at, place in enumerate(places, 1)}
    listed = []
    for prefix, number in number_of.items():
        counts = index.continuations(prefix)
        throws, (*ranges, spare) = dice_ranges(list(counts.values()))
        lines = [
            Line(rolls, token, number_of[(*prefix, token)[1:]])
            for rolls, token in zip(ranges, counts, strict=True)
        ]
        listed.append(Entry(number, prefix, throws, [*lines, Line(spare)] if spare else lines))
    return listed


def dice_ranges(counts: list[int]) -> tuple[int, list[str]]:
    """How many throws are needed, and each count's outcomes. The last range means roll again.

    Throwing again after an outcome that is left over keeps the odds exact.

    >>> dice_ranges([2, 1]), dice_ranges([3, 1, 1]), dice_ranges([6, 1])
    ((1, ['1–4', '5–6', '']), (1, ['1–3', '4', '5', '6']), (2, ['11–56', '61–65', '66']))
    """
    divisor = gcd(*counts)
    total = sum(counts) // divisor
    throws = next(throws for throws in range(total) if SIDES**throws >= total)
    widths = [count // divisor * (SIDES**throws // total) for count in counts]
    return throws, list(_ranges([*widths, SIDES**throws % total], throws))


def _ranges(widths: list[int], throws: int) -> Iterator[str]:
    first = 0
    for width in widths:
        ends = dict.fromkeys(_faces(outcome, throws) for outcome in (first, first + width - 1))
        yield "–".join(ends) if width else ""
        first += width


def _faces(outcome: int, throws: int) -> str:
    """An outcome, counting from 0, as the faces that are thrown in turn."""
    return "".join(str(outcome // SIDES**k % SIDES + 1) for k in reversed(range(throws)))

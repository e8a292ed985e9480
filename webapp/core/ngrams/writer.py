"""The random writer. An N-gram is N tokens in a row, so the last N - 1 choose the next one."""

from dataclasses import dataclass, field
from itertools import chain

from webapp.core.dice import Dice, read_seed
from webapp.core.errors import InputError, counted
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.openings import Opening, choose_opening
from webapp.core.ngrams.sentences import LOOK, ends_after
from webapp.core.ngrams.tokens import Token
from webapp.core.numbers import whole_number

# How far past the count a passage may run in search of a sentence's end.
OVERRUN = {"word": 120, "character": 600}


@dataclass(frozen=True)
class Request:
    length: int
    start: str = ""
    sentences: bool = False
    line_breaks: bool = False


@dataclass(frozen=True)
class Passage:
    """`notes` tell the reader about anything that did not go as asked."""

    tokens: list[Token]
    seed: int
    notes: list[str]
    gaps: list[str] = field(repr=False)  # the white space before each token
    opening: Opening = field(repr=False)
    whole_sentences: bool = field(repr=False)

    @property
    def text(self) -> str:
        pieces = chain.from_iterable(zip(self.gaps, self.tokens, strict=True))
        return "".join(pieces).replace(" \n", "\n")

    @property
    def framed(self) -> str:
        """The text between the marks that show it starts and stops in the middle."""
        return self.text if self.whole_sentences else f"... {self.text} ..."


def walk(model: Model, opening: Opening, length: int, dice: Dice) -> list[Token]:
    """Carry an opening on to `length` tokens. The text is a ring, so there is always a next one."""
    tokens = list(opening.tokens)
    while len(tokens) < length:
        context = opening.context(tokens, len(tokens), model.n)  # the last N - 1 tokens
        if model.is_classic and len(context) == model.n - 1:
            # A shortcut that gives the same tokens as the rest of this loop.
            return tokens + model.sources[0].index.random_walk(context, length - len(tokens), dice)
        choices = model.choices(context)
        tokens.append(choices.tokens[choices.roll(dice)])
    return tokens


def write(model: Model, request: Request, seed: int) -> Passage:
    if request.length < model.n:
        raise InputError(f"Ask for at least {counted(model.n, model.unit)}, as many as N.", "words")
    seed = read_seed(seed)
    dice = Dice(seed)
    opening = choose_opening(model, dice, request.start, request.sentences)
    if len(opening.tokens) > request.length:
        raise InputError(
            f"The start phrase has {counted(len(opening.tokens), model.unit)}, and the passage "
            f"only {request.length:,}. Shorten the phrase, or ask for more.",
            "start",
        )
    notes = [opening.note] if opening.note else []
    spare = OVERRUN[model.unit] + LOOK if request.sentences else 0
    tokens = walk(model, opening, request.length + spare, dice)
    end = None
    if request.sentences:
        end = _first_sentence_end(model, tokens, request.length)
        del tokens[end or request.length :]
        if end is None:
            notes.append(
                f"No sentence ended within {OVERRUN[model.unit]} {model.unit}s of the count, so "
                "the passage stops at the count. The text may have few full stops, or none."
            )
    _check_printable(tokens)
    gaps = [model.separator] * len(tokens)
    if request.line_breaks:
        gaps = [_gap_before(model, tokens, at, dice) for at in range(len(tokens))]
    gaps[0] = ""
    return Passage(tokens, seed, notes, gaps, opening, end is not None)


def read_length(typed: str | int, model: Model, most: int) -> int:
    return whole_number(typed, f"The number of {model.unit}s", model.n, most, "words")


def _first_sentence_end(model: Model, tokens: list[Token], length: int) -> int | None:
    in_reach = range(length, length + OVERRUN[model.unit] + 1)
    return next((end for end in in_reach if ends_after(tokens, end, model.separator)), None)


def _check_printable(tokens: list[Token]) -> None:
    """A text that is one enormous token would otherwise give a passage of gigabytes."""
    if sum(map(len, tokens)) > 100_000 + 100 * len(tokens):
        raise InputError(
            "This text has so few spaces that its “words” are too long to show. "
            "Try characters in place of words.",
            "characters",
        )


def _gap_before(model: Model, tokens: list[Token], at: int, dice: Dice) -> str:
    """The white space that stands before this token at a place where its N-gram does."""
    # An opening is shorter than N, so it is looked up whole, to give it one place's line breaks.
    end = max(at + 1, model.n - 1)
    for first in range(max(0, end - model.n), at + 1):
        phrase = tokens[first:end]
        found = [(s.index, rows) for s in model.sources if (rows := s.index.rows(phrase))]
        if found:
            index, rows = dice.pick(found)
            place = (int(index.suffix_array[dice.pick(rows)]) + at - first) % len(index)
            breaks = index.line_of(place) - index.line_of(place - 1)
            return "\n" * min(breaks, 2) or model.separator
    return model.separator

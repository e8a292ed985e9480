"""The random writer. An N-gram is N tokens in a row, so the last N - 1 choose the next one."""

from dataclasses import dataclass, field, replace
from itertools import chain

from webapp.core.dice import Dice, read_seed
from webapp.core.errors import InputError, counted
from webapp.core.ngrams.containing import lead_up_to
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.openings import Opening, choose_opening
from webapp.core.ngrams.quotes import balance_quotes, quotes_with_single_marks
from webapp.core.ngrams.sentences import LOOK, MARKS, UNSPACED_MARKS, ends_after
from webapp.core.ngrams.tokens import Token
from webapp.core.numbers import whole_number

# How far past the count a passage may run in search of a sentence's end.
OVERRUN = {"word": 120, "character": 600}
LONGEST_PROMPT = 2000


@dataclass(frozen=True)
class Request:
    """What to write: `length` tokens that begin with `start` or hold `containing`, and how."""

    length: int
    start: str = ""
    sentences: bool = False
    line_breaks: bool = False
    tidy_quotes: bool = False
    containing: str = ""
    blank_lines: bool = True  # among the line breaks


@dataclass(frozen=True)
class Passage:
    """What the writer wrote, with `notes` on anything that did not go as asked."""

    tokens: list[Token]
    seed: int
    notes: list[str]
    gaps: list[str] = field(repr=False)  # the white space before each token
    model_tokens: list[Token] = field(repr=False)  # as the text spells them
    opening: Opening = field(repr=False)
    whole_sentences: bool = field(repr=False)
    marked: range = field(default=range(0), repr=False)  # the phrase that it had to contain

    @property
    def text(self) -> str:
        pieces = chain.from_iterable(zip(self.gaps, self.tokens, strict=True))
        return "".join(pieces).replace(" \n", "\n")

    @property
    def around_mark(self) -> tuple[str, str, str]:
        """The framed text in three parts: before the marked phrase, that phrase, and after it."""
        if not self.marked:
            return self.framed, "", ""
        pieces = [*chain.from_iterable(zip(self.gaps, self.tokens, strict=True))]
        start, stop = 2 * self.marked.start + 1, 2 * self.marked.stop
        parts = ["... ", *pieces[:start]], pieces[start:stop], [*pieces[stop:], " ..."]
        before, phrase, after = ("".join(part).replace(" \n", "\n") for part in parts)
        return before, phrase, after

    @property
    def framed(self) -> str:
        """The text, between ellipses unless it is in whole sentences."""
        return self.text if self.whole_sentences else f"... {self.text} ..."


def walk(model: Model, opening: Opening, length: int, dice: Dice) -> list[Token]:
    """The opening, continued at random to `length` tokens. On a ring there is always a next one."""
    tokens = list(opening.tokens)
    while len(tokens) < length:
        context = opening.context(tokens, len(tokens), model.n)  # the last N - 1 tokens
        choices = model.choices(context)
        tokens.append(choices.tokens[choices.roll(dice)])
    return tokens


def quick_walk(model: Model, opening: Opening, length: int, dice: Dice) -> list[Token]:
    """The same tokens as `walk` gives. For the textbook model the index finds them far sooner."""
    if not model.is_classic:
        return walk(model, opening, length, dice)
    # The index needs a whole context of N - 1 tokens, which a short opening does not have yet.
    tokens = walk(model, opening, min(length, opening.known_from + model.n - 1), dice)
    if len(tokens) >= length:
        return tokens
    context = opening.context(tokens, len(tokens), model.n)
    return tokens + model.sources[0].index.random_walk(context, length - len(tokens), dice)


def write(model: Model, request: Request, seed: int) -> Passage:
    """A random passage. The same model, request and seed always give the same one."""
    if request.length < model.n:
        raise InputError(f"Ask for at least {counted(model.n, model.unit)}, as many as N.", "words")
    seed = read_seed(seed)
    dice = Dice(seed)
    if request.containing.strip():
        _check_combination(model, request)
        lead, marked = lead_up_to(model, request.containing, request.length, dice)
        tokens = quick_walk(model, Opening(lead), request.length, dice)
        passage = _finished(model, request, tokens, Opening(tokens[: model.n - 1]), dice, seed)
        return replace(passage, marked=marked)
    opening = choose_opening(model, dice, request.start, request.sentences)
    offer = f" Did you mean: {', '.join(opening.suggestions)}?" if opening.suggestions else ""
    notes = [opening.note + offer] if opening.note else []
    length = request.length
    if len(opening.typed) > max(length, LONGEST_PROMPT):
        raise InputError(f"Shorten the start to {counted(LONGEST_PROMPT, model.unit)}.", "start")
    if len(opening.typed) > length:
        length += len(opening.typed)
        notes.append(
            f"Your start is longer than the {counted(request.length, model.unit)} that you asked "
            "for, so the writer added that many to it."
        )
    spare = OVERRUN[model.unit] + LOOK if request.sentences else 0
    tokens = quick_walk(model, opening, length + spare, dice)
    end = None
    if request.sentences:
        end = _first_sentence_end(model, tokens, length)
        notes += _notes_on_the_ending(model, tokens, length, end)
    passage = _finished(model, request, tokens[: end or length], opening, dice, seed)
    return replace(passage, notes=notes, whole_sentences=end is not None)


def read_length(typed: str | int, model: Model, most: int) -> int:
    return whole_number(typed, f"The number of {model.unit}s", model.n, most, "words")


def _finished(
    model: Model, request: Request, tokens: list[Token], opening: Opening, dice: Dice, seed: int
) -> Passage:
    """The tokens as a passage, with the line breaks and quotation marks that were asked for."""
    _check_printable(tokens)
    gaps = [model.separator] * len(tokens)
    if request.line_breaks:
        gaps = [_gap_before(model, tokens, at, dice) for at in range(len(tokens))]
    if not request.blank_lines:
        gaps = [gap[:1] for gap in gaps]
    gaps[0] = ""
    shown = opening.as_typed(tokens)
    if request.tidy_quotes:
        singles = any(quotes_with_single_marks(s.index.vocabulary) for s in model.sources)
        shown = balance_quotes(shown, model.separator, singles)
    return Passage(shown, seed, [], gaps, tokens, opening, whole_sentences=False)


def _check_combination(model: Model, request: Request) -> None:
    """Refuse the controls that work only forwards from a passage's beginning."""
    clashes = {
        "a start": request.start.strip(),
        "whole sentences": request.sentences,
        "a temperature": model.temperature != 1,
        "a mix of texts": len(model.sources) > 1,
    }
    if used := [name for name, is_used in clashes.items() if is_used]:
        raise InputError(
            f"A passage that must contain something cannot also have {' or '.join(used)}, because "
            "it is written outwards from the middle. Take one of them away.",
            "containing",
        )


def _first_sentence_end(model: Model, tokens: list[Token], length: int) -> int | None:
    """The least token count from `length` on that ends a sentence, or None within `OVERRUN`."""
    in_reach = range(length, length + OVERRUN[model.unit] + 1)
    return next((end for end in in_reach if ends_after(tokens, end, model.separator)), None)


def _notes_on_the_ending(
    model: Model, walked: list[Token], length: int, end: int | None
) -> list[str]:
    """A note if finishing the sentence took many more tokens, or if no sentence ended."""
    unit, overrun = model.unit, OVERRUN[model.unit]
    if end is not None:
        note = f"To finish its sentence, this passage has {end:,} {unit}s in place of {length:,}."
        return [note] if end - length > overrun // 10 else []
    last = walked[-overrun:]
    different_runs = {tuple(last[at : at + model.n]) for at in range(overrun - model.n)}
    if model.temperature < 1 and len(different_runs) < overrun // 2:
        cause = "At so low a temperature the writer went round in a loop. Try a higher one."
    elif _marks_per_token(model) * overrun < 1:
        cause = "The text has few full stops, or none."
    else:
        cause = "That can happen by chance. Try again."
    return [
        f"No sentence ended within {overrun} {unit}s of the count, so the passage stops at the "
        f"count. {cause}"
    ]


def _marks_per_token(model: Model) -> float:
    """The share of the texts' tokens that hold a full stop or another mark that ends sentences."""
    marks = set(MARKS + UNSPACED_MARKS)
    indexes = [source.index for source in model.sources]
    marked = sum(len(i.rows([t])) for i in indexes for t in i.vocabulary if marks.intersection(t))
    return marked / sum(map(len, indexes))


def _check_printable(tokens: list[Token]) -> None:
    """Refuse tokens too long to show. A text with no spaces could give a passage of gigabytes."""
    if sum(map(len, tokens)) > 100_000 + 100 * len(tokens):
        raise InputError(
            "This text has so few spaces that its “words” are too long to show. "
            "Try characters in place of words.",
            "characters",
        )


def _gap_before(model: Model, tokens: list[Token], at: int, dice: Dice) -> str:
    """The space or line break before token `at`, copied from a random occurrence of its N-gram."""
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

"""How a passage begins: anywhere, at a sentence's start, or with the user's own phrase."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.core.dice import Dice
from webapp.core.errors import InputError, quoted
from webapp.core.ngrams.model import LARGEST_N, Context, Model
from webapp.core.ngrams.sentences import pick_sentence_start
from webapp.core.ngrams.tokens import Token, loosely
from webapp.core.spelling import closest
from webapp.core.words import letters

SPELLINGS_FOLLOWED = 50


@dataclass(frozen=True)
class Opening:
    """The first tokens. Those before `known_from` are the user's own, and never guide a choice."""

    tokens: list[Token]
    known_from: int = 0
    note: str = ""

    def context(self, tokens: Sequence[Token], at: int, n: int) -> Context:
        """The tokens that choose the one at place `at` of a passage that opened this way."""
        return tuple(tokens[max(self.known_from, at - n + 1) : at])


def choose_opening(model: Model, dice: Dice, phrase: str = "", sentence: bool = False) -> Opening:
    if typed := tokens_of_phrase(model, phrase):
        return _open_with(model, typed)
    index = model.pick_source(dice).index
    if sentence:
        return Opening(index.tokens_at(pick_sentence_start(index, dice), max(1, model.n - 1)))
    prefixes = index.prefixes(model.n - 1)
    row = prefixes.starts[dice.below(len(prefixes))]
    return Opening(index.tokens_at(int(index.suffix_array[row]), model.n - 1))


def tokens_of_phrase(model: Model, phrase: str) -> list[Token]:
    """A space at either end counts, where characters do."""
    composed = unicodedata.normalize("NFC", phrase)
    return list(letters(re.sub(r"\s+", " ", composed)) if model.characters else composed.split())


def suggest_for_last_token(model: Model, tokens: Sequence[Token]) -> list[str]:
    """The phrase again, with known tokens in place of its last: near ones, or else common ones."""
    vocabularies = [list(source.index.spellings) for source in model.sources]
    near = closest(loosely(tokens[-1]), vocabularies, lambda word: (-model.count([word]),))
    if model.characters or not near:
        counts = model.sources[0].index.continuations(())
        common = sorted(counts, key=counts.__getitem__, reverse=True)[:6]
        near = [token for token in common if token.strip() and len(token) < 40]
    return [model.separator.join([*tokens[:-1], word]) for word in dict.fromkeys(near)]


def _open_with(model: Model, typed: list[Token]) -> Opening:
    ending = _longest_known_ending(model, typed)
    if not ending:
        raise InputError(
            f"The text never uses {quoted(typed[-1])}, so it has nothing to put next. "
            f"End your phrase with a {model.unit} from the text.",
            "start",
            suggest_for_last_token(model, typed),
        )
    known_from = len(typed) - len(ending)
    note = ""
    if len(ending) < min(len(typed), LARGEST_N):
        note = (
            f"The text never says {quoted(model.separator.join(typed))}, so the writer went on "
            f"from the longest ending it knows: {quoted(model.separator.join(ending))}."
        )
    return Opening([*typed[:known_from], *ending], known_from, note)


def _longest_known_ending(model: Model, typed: Sequence[Token]) -> Context:
    """Grow the ending leftwards while some spelling of it is in the text.

    The spelling nearest to what was typed wins, and then the most frequent.
    """

    def merit(ending: Context) -> tuple[int, int]:
        return sum(map(str.__eq__, reversed(ending), reversed(typed))), model.count(ending)

    endings: list[Context] = [()]
    for token in reversed(typed[-LARGEST_N:]):
        spellings = dict.fromkeys(
            spelling
            for source in model.sources
            for spelling in source.index.spellings.get(loosely(token), ())
        )
        longer = [(spelling, *ending) for ending in endings for spelling in spellings]
        known = sorted(filter(model.count, longer), key=merit, reverse=True)
        if not known:
            break
        endings = known[:SPELLINGS_FOLLOWED]
    return endings[0]

"""How a passage begins: anywhere, at a sentence's start, or with the user's own phrase."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.core.dice import Dice
from webapp.core.errors import InputError, quoted
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import LARGEST_N, Context, Model
from webapp.core.ngrams.phrases import WORD, fold
from webapp.core.ngrams.sentences import ends_after, is_finished, pick_sentence_start
from webapp.core.ngrams.tokens import Token, bare_word
from webapp.core.spelling import MOST_EDITS, closest
from webapp.core.words import compose, letters

SPELLINGS_FOLLOWED = 50
MATCHES_COUNTED = 200
PAUSES = ".,;:!?…—"
NEW_SENTENCE = (
    "Your start ends a sentence, so the writer went on from the opening of one in the text."
)


@dataclass(frozen=True)
class Opening:
    """A passage's first tokens, as the text spells them.

    Those before `known_from` were dropped in backing off, so they are never part of a context.
    `typed` has the user's own tokens as they spelled them, and any after those were drawn from the
    text. `suggestions` are other phrases to try.
    """

    tokens: list[Token]
    known_from: int = 0
    typed: Sequence[Token] = ()
    note: str = ""
    suggestions: Sequence[str] = ()

    def as_typed(self, tokens: Sequence[Token]) -> list[Token]:
        """A passage that opened this way, with the user's own spelling put back."""
        return [*self.typed, *tokens[len(self.typed) :]]

    def context(self, tokens: Sequence[Token], at: int, n: int) -> Context:
        """The tokens that choose the one at place `at` of a passage that opened this way."""
        return tuple(tokens[max(self.known_from, at - n + 1) : at])


def choose_opening(model: Model, dice: Dice, phrase: str = "", sentence: bool = False) -> Opening:
    """The opening for a typed `phrase`, or else a random `sentence` start or a random prefix."""
    if typed := tokens_of_phrase(model, phrase):
        opening = open_with(model, typed)
        if not _opens_mid_sentence(model, typed, opening, dice):
            return opening
        drawn = choose_opening(model, dice, sentence=True).tokens
        return Opening([*typed, *drawn], len(typed), typed, NEW_SENTENCE)
    index = model.pick_source(dice).index
    if sentence:
        return Opening(index.tokens_at(pick_sentence_start(index, dice), max(1, model.n - 1)))
    prefixes = index.prefixes(model.n - 1)
    row = prefixes.starts[dice.below(len(prefixes))]
    return Opening(index.tokens_at(int(index.suffix_array[row]), model.n - 1))


def tokens_of_phrase(model: Model, phrase: str) -> list[Token]:
    """A typed phrase's tokens. In a model of characters, a space at either end is one too."""
    composed = compose(phrase)
    return list(letters(re.sub(r"\s+", " ", composed)) if model.characters else composed.split())


def suggest_for_last_token(model: Model, tokens: Sequence[Token]) -> list[str]:
    """Corrections of the phrase, each with a similar word of the text in place of its last."""
    indexes = [source.index for source in model.sources]
    word = bare_word(tokens[-1])
    near = closest(
        word,
        [_whole_words(index) for index in indexes if not model.characters],
        preference=lambda known: (-model.count([known]),),
        unwanted=lambda known: any(index.language.is_crude(known) for index in indexes),
        most_edits=min(MOST_EDITS, (len(word) + 1) // 3),
    )
    return [model.separator.join([*tokens[:-1], word]) for word in dict.fromkeys(near)]


def _whole_words(index: Index) -> list[str]:
    """The text's words, with those that only stand inside a token, as in `Yorick!—I`."""
    alone = set(map(fold, index.spellings))
    return [*index.spellings, *(word for word in index.phrases.known_words if word not in alone)]


def refuse_unknown_words(model: Model, phrase: Sequence[Token], field: str) -> None:
    """Raise an `InputError` with near spellings if the first text lacks a word of the phrase."""
    finder = model.sources[0].index.phrases
    for at, token in enumerate(phrase):
        if any(word not in finder.known_words for word in finder.words_in(token)):
            near = suggest_for_last_token(model, phrase[: at + 1])
            whole = [model.separator.join([start, *phrase[at + 1 :]]) for start in near]
            raise InputError(f"The text never uses {quoted(token)}.", field, whole)


def open_with(model: Model, typed: list[Token]) -> Opening:
    """The opening for typed tokens, backed off to the longest ending that the text has, if any."""
    ending = _longest_known_ending(model, typed)
    known = len(ending)
    for length in range(known + 1, min(len(typed), LARGEST_N) + 1):
        if found := _find_inside_tokens(model, typed[-length:]):
            ending, known = found[-len(typed) :], length
        elif WORD.search("".join(typed[-length:])):
            break
    known_from = len(typed) - len(ending)
    shown = [*typed[:-1], _finish_token(typed[-1], ending[-1])] if ending else typed
    note, suggestions = "", []
    if not ending:
        alone = "" if WORD.search(typed[-1]) or model.characters else " on its own"
        note = (
            f"The text never uses {quoted(typed[-1])}{alone}, so the model could see none of your "
            f"{model.unit}s. It picked the next one from the whole text."
        )
        suggestions = suggest_for_last_token(model, typed)
    elif known < min(len(typed), LARGEST_N) and model.n > 1:
        note = (
            f"The text never says {quoted(model.separator.join(typed))}, so the writer went on "
            f"from the longest ending it knows: {quoted(model.separator.join(typed[-known:]))}."
        )
    return Opening([*typed[:known_from], *ending], known_from, shown, note, suggestions)


def _opens_mid_sentence(model: Model, typed: Sequence[Token], opening: Opening, dice: Dice) -> bool:
    """Whether the typed words finish a sentence, but the opening would carry on in mid-sentence.

    A model of characters sees the full stop for itself, and at N = 1 a model sees nothing.
    """
    if model.characters or model.n == 1 or not is_finished(" ".join(typed)):
        return False
    if not (context := opening.context(opening.tokens, len(typed), model.n)):
        return True
    if opening.typed[-1] != typed[-1] or fold(context[-1]) == fold(typed[-1]):
        return fold(typed[-1]) not in fold(context[-1])  # the text may have the very same mark
    choices = model.choices(context)
    following = choices.tokens[choices.roll(dice.copy())]
    return not ends_after([*context, following], len(context), model.separator)


def _find_inside_tokens(model: Model, phrase: Sequence[Token]) -> Context:
    """The commonest run of tokens that holds the phrase's words, such as `poor Yorick!—I`."""
    matches: Counter[Context] = Counter()
    for index in (source.index for source in model.sources):
        firsts, lasts = (places[:MATCHES_COUNTED].tolist() for places in index.phrases.find(phrase))
        for first, last in zip(firsts, lasts, strict=True):
            matches[tuple(index.tokens_at(first, (last - first) % len(index) + 1))] += 1
    return max(matches, key=matches.__getitem__, default=())


def _finish_token(typed: Token, token: Token) -> Token:
    """The typed word, completed with the rest of the text's token that it matched.

    >>> _finish_token("yorick", "Yorick!—I"), _finish_token("men", "“Men,”")
    ('yorick!—I', 'men,')
    """
    typed_words = list(WORD.finditer(typed))
    for word in reversed(list(WORD.finditer(token)) if typed_words else []):
        if fold(word[0]) == fold(typed_words[-1][0]):
            rest, typed_rest = token[word.end() :], typed[typed_words[-1].end() :]
            if WORD.search(rest):
                return typed + rest.removeprefix(typed_rest)
            return typed if typed_rest else typed + "".join(filter(PAUSES.__contains__, rest))
    return typed


def _longest_known_ending(model: Model, typed: Sequence[Token]) -> Context:
    """The longest ending of the typed tokens that the text has, in the text's own spelling.

    The ending grows leftwards a token at a time. The spelling nearest to what was typed wins, and
    then the most frequent.
    """

    def preference(ending: Context) -> tuple[int, int]:
        return sum(map(str.__eq__, reversed(ending), reversed(typed))), model.count(ending)

    endings: list[Context] = [()]
    for token in reversed(typed[-LARGEST_N:]):
        spellings = dict.fromkeys(
            spelling
            for source in model.sources
            for spelling in source.index.spellings.get(bare_word(token), ())
        )
        longer = [(spelling, *ending) for ending in endings for spelling in spellings]
        known = sorted(filter(model.count, longer), key=preference, reverse=True)
        if not known:
            break
        endings = known[:SPELLINGS_FOLLOWED]
    return endings[0]

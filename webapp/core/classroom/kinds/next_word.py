"""Guess the next word: the class against the model. Capitals and punctuation do not count."""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from webapp.core.classroom.answers import Answer, votes
from webapp.core.classroom.excerpts import MOST_CHARACTERS, is_fit_to_show, sentence_start
from webapp.core.dice import Dice
from webapp.core.errors import InputError, quoted
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import LARGEST_N, Model
from webapp.core.ngrams.openings import open_with, tokens_of_phrase
from webapp.core.ngrams.tokens import Token, bare_word, split

BARS = 5
CONTEXT_LENGTHS = range(7, 15)
LONGEST_WORD = 40
MOST_TRIES = 25
ENOUGH_OCCURRENCES = 8


@dataclass(frozen=True)
class NextWord:
    """A round that asks which word follows `tokens`.

    The model sees the last `seen` of them, and `chances` are its likeliest words. `author` is the
    token that follows the last `matched` of them in the text, or is empty if none does.
    """

    kind: ClassVar[str] = "word"
    title: ClassVar[str] = "Guess the next word"

    text: str
    text_name: str
    characters: bool
    n: int
    tokens: list[Token]
    seen: int
    chances: dict[str, float]
    author: Token
    matched: int

    @property
    def separator(self) -> str:
        return "" if self.characters else " "

    @property
    def unit(self) -> str:
        return "character" if self.characters else "word"

    @property
    def prompt(self) -> str:
        return self.separator.join(self.tokens)

    @property
    def in_view(self) -> list[Token]:
        """As much of the end of a long passage as the board has room for."""
        tokens = self.tokens[-LARGEST_N:]
        while len(self.separator.join(tokens)) > MOST_CHARACTERS and len(tokens) > 1:
            del tokens[0]
        return tokens

    @property
    def right(self) -> str:
        """The right answer: the author's word without case or punctuation, or "" if none."""
        return bare_word(self.author) if self.author else ""

    @property
    def models_word(self) -> str:
        return next(iter(self.chances), "")

    def winner(self, answers: Sequence[Answer]) -> str:
        """The class's commonest guess, or "" if there is none."""
        return next((word for word, _ in votes(answers).most_common(1)), "")

    def word_to_add(self, answers: Sequence[Answer]) -> str:
        """The class's winner or, if there is none, the author's word or the model's."""
        return self.winner(answers) or self.right or self.models_word

    def class_bars(self, answers: Sequence[Answer]) -> dict[str, int]:
        """The commonest guesses. The author's word takes the last bar if anyone guessed it."""
        counts = votes(answers)
        return {word: counts[word] for word in _charted_words(counts, self.right)}

    def describe(self, answer: Answer) -> tuple[str, str]:
        result = "right" if answer.shown == self.right else "wrong"
        return answer.shown or f"(another {self.unit})", result if self.author else ""

    def score(self, answers: Sequence[Answer]) -> list[int]:
        """The class's points and the model's: one each for choosing the author's word."""
        if not (answers and self.author):
            return []
        return [int(self.winner(answers) == self.right), int(self.models_word == self.right)]


def make_next_word(model: Model, text: str, start: str, dice: Dice) -> NextWord:
    """A round that asks what follows `start` or, if that is empty, a random piece of the text."""
    index = model.sources[0].index
    if not start.strip():
        return _round_for(model, text, _random_context(model, dice), dice)
    opening = open_with(model, tokens_of_phrase(model, start.strip()))
    if not is_fit_to_show(index, opening.tokens):
        raise InputError(
            f"The start must have {MOST_CHARACTERS} characters at most, and no word that is kept "
            "off the board. Change it, or leave it empty.",
            "start",
        )
    if opening.known_from == len(opening.tokens):
        raise InputError(
            f"The text never uses {quoted(opening.tokens[-1])}, so nothing follows it. "
            f"End on another {model.unit}.",
            "start",
            opening.suggestions,
        )
    return _round_for(model, text, opening.tokens, dice)


def go_on(model: Model, last: NextWord, answers: Sequence[Answer], dice: Dice) -> NextWord:
    """The next round, whose passage is the last one's with its `word_to_add` on the end."""
    index = model.sources[0].index
    word = last.word_to_add(answers)

    def preference(token: Token) -> tuple[bool, int, int]:
        return token == last.author, model.count([last.tokens[-1], token]), model.count([token])

    token = max(index.spellings.get(word, [word]), key=preference)
    return _round_for(model, last.text, [*last.tokens, token], dice)


def guess(index: Index, typed: str) -> tuple[Answer, str]:
    """A typed guess as an answer, and a message if it cannot go on the board.

    Such a guess gives an empty answer, so that its word is never stored.
    """
    tokens = split(typed, index.characters)
    if len(tokens) != 1:
        raise InputError(f"Type just one {index.unit}.", "word")
    word = bare_word(tokens[0])
    if word not in index.spellings:
        reason = f"The text never uses {quoted(tokens[0])}"
    elif not _is_word_fit_to_show(index, word):
        reason = f"That {index.unit} is kept off the board"
    else:
        return Answer(word, word), ""
    return Answer("", "", final=False), f"{reason}, so it counts among “others”. Try another."


def _is_word_fit_to_show(index: Index, token: Token) -> bool:
    return len(token) <= LONGEST_WORD and not index.language.is_crude(token)


def _random_context(model: Model, dice: Dice) -> list[Token]:
    """The opening of a random sentence, if possible cut where the model has a real choice."""
    index, fallback = model.sources[0].index, None
    for _ in range(MOST_TRIES):
        place = sentence_start(index, dice, CONTEXT_LENGTHS.stop)
        for length in dice.deal(CONTEXT_LENGTHS):
            *context, following = index.tokens_at(place, min(length, len(index) - 1) + 1)
            if not context or not is_fit_to_show(index, [*context, following]):
                continue
            fallback, seen = context, tuple(_last(context, model.n - 1))
            is_plain = context[-1].isalpha() and bare_word(following).isalpha()
            if is_plain and model.count(seen) >= ENOUGH_OCCURRENCES and model.has_choice(seen):
                return context
    if not fallback:
        raise InputError("No piece of this text turned up that suits the board.", "text")
    return fallback


def _round_for(model: Model, text: str, tokens: list[Token], dice: Dice) -> NextWord:
    """The round that asks what follows these tokens, backing off to an ending that the text has."""
    source = model.sources[0]
    index, known = source.index, 0
    while known < min(len(tokens), LARGEST_N - 1) and index.rows(_last(tokens, known + 1)):
        known += 1
    author, matched = _authors_word(index, _last(tokens, known), dice)
    seen = min(known, model.n - 1)
    chances = _chances(index, _last(tokens, seen), bare_word(author) if author else "")
    return NextWord(
        text, source.name, index.characters, model.n, tokens, seen, chances, author, matched
    )


def _authors_word(index: Index, ending: list[Token], dice: Dice) -> tuple[Token, int]:
    """A token that follows as much of the ending as possible in the text, and how much that is."""
    for length in range(len(ending), 0, -1):
        rows = index.rows(_last(ending, length))
        # A few rows are each tried once, so that chance cannot miss the only one that will do.
        few = len(rows) <= MOST_TRIES
        for row in dice.deal(rows) if few else (dice.pick(rows) for _ in range(MOST_TRIES)):
            token = index.token_after(row, length)
            if index.suffix_array[row] + length < len(index) and _is_word_fit_to_show(index, token):
                return token, length
    return "", 0


def _chances(index: Index, context: list[Token], right: str) -> dict[str, float]:
    """The model's likeliest words, each with the chances of all its spellings added up."""
    counts = index.continuations(context)
    likely = heapq.nlargest(10 * BARS, counts, key=counts.__getitem__)
    words = [bare_word(token) for token in likely if _is_word_fit_to_show(index, token)]
    totals = {
        word: total
        for word in [*words, right]
        if (total := sum(counts.get(token, 0) for token in index.spellings.get(word, ())))
    }
    return {word: totals[word] / sum(counts.values()) for word in _charted_words(totals, right)}


def _charted_words(counts: dict[str, int], right: str) -> list[str]:
    """The `BARS` commonest words. If `right` is counted but not among them, it comes last."""
    words = heapq.nlargest(BARS, counts, key=counts.__getitem__)
    return [*words[:-1], right] if right in counts and right not in words else words


def _last(tokens: list[Token], count: int) -> list[Token]:
    return tokens[max(0, len(tokens) - count) :]

"""Guess the next word: the class against the model. Capitals and punctuation do not count."""

import heapq
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from webapp.core.classroom.answers import Answer, Mark
from webapp.core.classroom.excerpts import MOST_CHARACTERS, is_fit_to_show, sentence_start
from webapp.core.classroom.task import Offer, Sent, Task
from webapp.core.dice import Dice
from webapp.core.errors import InputError, quoted, shorten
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
class Guess:
    """A guess that cannot go on the board has an empty `word`, so that it is never stored."""

    word: str


Guesses = Sequence[Answer[Guess]]


@dataclass(frozen=True)
class NextWord(Task[Guess]):
    """A round that asks which word follows `tokens`.

    The model sees the last `seen` of them, and `chances` are its likeliest words. `author` is the
    token that follows the last `matched` of them in the text, or is empty if none does.
    """

    kind, title, place_in_menu, given_type = "word", "Guess the next word", 2, Guess
    set_by, implied_by = ("text", "n", "start"), ("text",)
    given_away_by = "writer"
    is_guesswork = True

    text: str
    text_name: str
    characters: bool
    n: int
    tokens: list[Token]
    seen: int
    chances: dict[str, float]
    author: Token
    matched: int

    @classmethod
    def make(cls, sent: Sent) -> "NextWord":
        (text, model), dice = sent.model(), Dice(sent.seed)
        if not sent.is_on("go_on"):
            return make_next_word(model, text, sent["start"], dice)
        last, answers = sent.finished_round()
        if not isinstance(last, NextWord):
            raise InputError("There is no passage to go on with. Start a new one.")
        if not last.word_to_add(answers):
            raise InputError("There is no word to add. Start a new passage.")
        return go_on(model, last, answers, dice)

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
    def right_answer(self) -> str:
        """The author's word without case or punctuation, or "" if none."""
        return bare_word(self.author) if self.author else ""

    @property
    def models_word(self) -> str:
        return next(iter(self.chances), "")

    def winner(self, answers: Guesses) -> str:
        """The class's commonest guess, or "" if there is none."""
        return next((word for word, _ in _votes(answers).most_common(1)), "")

    def word_to_add(self, answers: Guesses) -> str:
        """The class's winner or, if there is none, the author's word or the model's."""
        return self.winner(answers) or self.right_answer or self.models_word

    def class_bars(self, answers: Guesses) -> dict[str, int]:
        """The commonest guesses. The author's word takes the last bar if anyone guessed it."""
        counts = _votes(answers)
        return {word: counts[word] for word in _charted_words(counts, self.right_answer)}

    @property
    def item(self) -> Mapping[str, str]:
        return {"text": self.text}

    @property
    def settings(self) -> Mapping[str, object]:
        return {**super().settings, "n": self.n}

    def read(self, sent: Sent) -> Answer[Guess]:
        return guess(sent.index(self.text, self.characters), sent["word"])

    def mark(self, answer: Answer[Guess]) -> Mark:
        text = answer.given.word or f"(another {self.unit})"
        if not self.author:
            return Mark(text)
        is_right = answer.given.word == self.right_answer
        return Mark(text, "right" if is_right else "wrong", is_right)

    def offers(self, number: int, answers: Guesses) -> list[Offer]:
        elsewhere = Offer("Another place", self.settings, is_main=False)
        if not (word := self.word_to_add(answers)):
            return [elsewhere]
        label, going_on = f"Add “{shorten(word, 14)}” and go on", {"round": number, "go_on": 1}
        return [Offer(label, {**self.settings, **going_on}, suits_a_lesson=True), elsewhere]

    def tally(self, answers: Guesses) -> list[int]:
        """The class's points and the model's: one each for choosing the author's word."""
        if not (answers and self.author):
            return []
        return [int(word == self.right_answer) for word in (self.winner(answers), self.models_word)]


KIND = NextWord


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


def go_on(model: Model, last: NextWord, answers: Guesses, dice: Dice) -> NextWord:
    """The next round, whose passage is the last one's with its `word_to_add` on the end."""
    index = model.sources[0].index
    word = last.word_to_add(answers)

    def preference(token: Token) -> tuple[bool, int, int]:
        return token == last.author, model.count([last.tokens[-1], token]), model.count([token])

    token = max(index.spellings.get(word, [word]), key=preference)
    return _round_for(model, last.text, [*last.tokens, token], dice)


def guess(index: Index, typed: str) -> Answer[Guess]:
    """A typed guess as an answer. If it cannot go on the board, the student may try again."""
    tokens = split(typed, index.characters)
    if len(tokens) != 1:
        raise InputError(f"Type just one {index.unit}.", "word")
    word = bare_word(tokens[0])
    if word not in index.spellings:
        reason = f"The text never uses {quoted(tokens[0])}"
    elif not _is_word_fit_to_show(index, word):
        reason = f"That {index.unit} is kept off the board"
    else:
        return Answer(Guess(word))
    advice = f"{reason}, so it counts among “others”. Try another."
    return Answer(Guess(""), final=False, advice=advice)


def _votes(answers: Guesses) -> Counter[str]:
    """How many guessed each word. In a tie, the one sent first leads."""
    return Counter(answer.given.word for answer in answers if answer.given.word)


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

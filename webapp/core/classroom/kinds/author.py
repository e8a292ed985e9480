"""Author or machine? The class tells a real excerpt from a generated one.

Both start a sentence, are equally long and are tidied alike, so that only the words differ.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from webapp.core.classroom.answers import CHOICE_LETTERS, Answer, Choice, Mark, choose
from webapp.core.classroom.excerpts import is_fit_to_show, sentence_start
from webapp.core.classroom.task import Offer, Sent, Task
from webapp.core.dice import Dice
from webapp.core.errors import InputError
from webapp.core.ngrams.explanations.origins import is_quotation
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.openings import Opening
from webapp.core.ngrams.quotes import balance_quotes, quotes_with_single_marks
from webapp.core.ngrams.tokens import Token
from webapp.core.ngrams.writer import quick_walk

LENGTH = {"word": 28, "character": 60}
MOST_TRIES = 60


@dataclass(frozen=True)
class AuthorOrMachine(Task[Choice]):
    """A round with two excerpts as its `choices`. `right` is the letter of the author's."""

    kind, title, place_in_menu, given_type = "author", "Author or machine?", 3, Choice
    set_by = ("text", "n")
    given_away_by = "writer"
    is_guesswork = outlasts_its_item = True

    text: str
    text_name: str
    n: int
    choices: list[str]
    right: str

    @classmethod
    def make(cls, sent: Sent) -> "AuthorOrMachine":
        text, model = sent.model()
        return make_author_or_machine(model, text, Dice(sent.seed))

    @property
    def prompt(self) -> str:
        return f"{self.text_name}, N = {self.n}. A: {self.choices[0]} B: {self.choices[1]}"

    @property
    def right_answer(self) -> str:
        return self.right

    @property
    def item(self) -> Mapping[str, str]:
        return {"text": self.text}

    @property
    def settings(self) -> Mapping[str, object]:
        return {**super().settings, "n": self.n}

    def read(self, sent: Sent) -> Answer[Choice]:
        return choose(sent["choice"], len(self.choices))

    def mark(self, answer: Answer[Choice]) -> Mark:
        is_right = answer.given.letter == self.right
        return Mark(answer.given.letter, "right" if is_right else "fooled", is_right)

    def offers(self, number: int, answers: Sequence[Answer[Choice]]) -> list[Offer]:
        return [
            Offer(f"Try N = {self.n + 1}", {**self.settings, "n": self.n + 1}),
            Offer(f"N = {self.n} again", self.settings, is_main=False),
        ]

    def tally(self, answers: Sequence[Answer[Choice]]) -> list[int]:
        """The round's N, how many were fooled, and how many answered."""
        fooled = sum(answer.given.letter != self.right for answer in answers)
        return [self.n, fooled, len(answers)] if answers else []

    @staticmethod
    def fooled_by_n(tallies: Iterable[Sequence[int]]) -> list[tuple[int, int, int]]:
        """For each N in order: how many were fooled, and how many answered, over its rounds."""
        fooled: Counter[int] = Counter()
        answered: Counter[int] = Counter()
        for n, wrong, total in tallies:
            fooled[n] += wrong
            answered[n] += total
        return [(n, fooled[n], answered[n]) for n in sorted(answered)]


KIND = AuthorOrMachine


def make_author_or_machine(model: Model, text: str, dice: Dice) -> AuthorOrMachine:
    """A round with a real excerpt and a generated one that is no quotation, in random order."""
    source = model.sources[0]
    index = source.index
    length = max(1, min(LENGTH[index.unit], len(index) // 2))
    singles = quotes_with_single_marks(index.vocabulary)

    def excerpt(count: int) -> list[Token]:
        return index.tokens_at(sentence_start(index, dice, length), count)

    def tidy(tokens: list[Token]) -> str:
        # Underscores mark italics in pairs, which a machine would leave unpaired.
        text = index.separator.join(balance_quotes(tokens, index.separator, singles))
        return " ".join(text.replace("_", "").split()) + "\N{NO-BREAK SPACE}…"

    real = (excerpt(length) for _ in range(MOST_TRIES))
    author = next((tokens for tokens in real if is_fit_to_show(index, tokens)), None)
    if not author:
        raise InputError("No piece of this text turned up that suits the board.", "text")
    for _ in range(MOST_TRIES):
        machine = quick_walk(model, Opening(excerpt(max(1, model.n - 1))), length, dice)[:length]
        if is_fit_to_show(index, machine) and not is_quotation(model, machine):
            place = dice.below(2)
            choices = [tidy(machine)]
            choices.insert(place, tidy(author))
            return AuthorOrMachine(text, source.name, model.n, choices, CHOICE_LETTERS[place])
    raise InputError(
        f"At N = {model.n} the machine kept quoting this text, so both excerpts would be the "
        "author's. Try a smaller N or a longer text.",
        "n",
    )

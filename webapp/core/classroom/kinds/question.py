"""A question with two to four choices. With no right answer, it is a vote."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from webapp.core.classroom.answers import CHOICE_LETTERS, Answer
from webapp.core.errors import InputError

LONGEST_QUESTION, LONGEST_CHOICE = 160, 70


@dataclass(frozen=True)
class Question:
    """A multiple-choice round. `right` is the right choice's letter, or is empty for a vote."""

    kind: ClassVar[str] = "question"
    title: ClassVar[str] = "A question"

    prompt: str
    choices: list[str]
    right: str = ""
    explanation: str = ""

    @property
    def right_choice(self) -> str:
        return self.right and self.choices[CHOICE_LETTERS.index(self.right)]

    def describe(self, answer: Answer) -> tuple[str, str]:
        result = "right" if answer.shown == self.right else "wrong"
        return self.choices[CHOICE_LETTERS.index(answer.shown)], result if self.right else ""

    def score(self, answers: Sequence[Answer]) -> list[int]:
        return []


def read_prompt(typed: str) -> str:
    if not 0 < len(prompt := " ".join(typed.split())) <= LONGEST_QUESTION:
        raise InputError(f"Type a question of up to {LONGEST_QUESTION} characters.", "question")
    return prompt


def make_question(prompt: str, typed: Sequence[str], right: str, why: str = "") -> Question:
    """A question from a form, with a choice `typed` for each letter. Empty ones are left out."""
    prompt, why = read_prompt(prompt), " ".join(why.split())
    if len(why) > LONGEST_QUESTION:
        raise InputError(f"Shorten the reason to {LONGEST_QUESTION} characters.", "why")
    lettered = zip(CHOICE_LETTERS, typed, strict=True)
    choices = {letter: " ".join(choice.split()) for letter, choice in lettered if choice.strip()}
    for letter, choice in choices.items():
        if len(choice) > LONGEST_CHOICE:
            raise InputError(
                f"Shorten choice {letter} to {LONGEST_CHOICE} characters.", letter.lower()
            )
    if len(choices) < 2:
        raise InputError("Type at least two choices.", "b" if "A" in choices else "a")
    if right and right not in choices:
        raise InputError("The right letter must be a choice that you have filled in.", "right")
    moved_up = dict(zip(choices, CHOICE_LETTERS, strict=False))
    return Question(prompt, list(choices.values()), moved_up.get(right, ""), why)

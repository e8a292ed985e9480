"""A question with two to four choices. With no right answer, it is a vote."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.core.classroom.answers import CHOICE_LETTERS, Answer, Choice, Mark, choose
from webapp.core.classroom.task import Sent, Task
from webapp.core.errors import InputError

LONGEST_QUESTION, LONGEST_CHOICE = 160, 70


@dataclass(frozen=True)
class Question(Task[Choice]):
    """A multiple-choice round. `right` is the right choice's letter, or is empty for a vote."""

    kind, title, place_in_menu, given_type = "question", "A question", 4, Choice
    set_by = ("question", *CHOICE_LETTERS.lower(), "right", "why")
    is_shown_as_typed = True

    question: str
    choices: list[str]
    right: str = ""
    explanation: str = ""

    @classmethod
    def make(cls, sent: Sent) -> "Question":
        choices = [sent[letter] for letter in CHOICE_LETTERS.lower()]
        return make_question(sent["question"], choices, sent["right"].strip().upper(), sent["why"])

    @property
    def prompt(self) -> str:
        return self.question

    @property
    def right_answer(self) -> str:
        return self.right and self.choices[CHOICE_LETTERS.index(self.right)]

    def read(self, sent: Sent) -> Answer[Choice]:
        return choose(sent["choice"], len(self.choices))

    def mark(self, answer: Answer[Choice]) -> Mark:
        chosen = self.choices[CHOICE_LETTERS.index(answer.given.letter)]
        if not self.right:
            return Mark(chosen)
        is_right = answer.given.letter == self.right
        return Mark(chosen, "right" if is_right else "wrong", is_right)


KIND = Question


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

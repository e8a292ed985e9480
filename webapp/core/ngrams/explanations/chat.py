"""A chatbot that is only an N-gram model, trained on lines of the form `Q: question A: answer`.

It carries on from the question just as the random writer carries on from any start.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import NamedTuple

import regex

from webapp.core.dice import Dice
from webapp.core.errors import InputError, quoted
from webapp.core.ngrams.explanations.origins import copied_runs
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Context, Model, Source
from webapp.core.ngrams.phrases import WORD, fold
from webapp.core.ngrams.tokens import Token

MOST_LINES, LONGEST_LINE = 300, 300
# A question's words are marked, so that the model cannot take them for words of an answer.
ASKED, QUESTION, ANSWER, END = "\x02", "\x01Q:", "\x01A:", "\x01end"

_LINE = re.compile(r"(?:q\s*:)?(.+?)(?:\ba\s*:|[\t|]|(?<=\?)(?!.*\ba\s*:))(.+)", re.IGNORECASE)
_LINE_NUMBER = re.compile(r"(?m)^ *\d{1,4}\.(?: +|\r?$)")
# A question's punctuation is ignored, but not its signs: 2+2 is not 2-2, and 2.5 is not 2 5.
_WORD_OR_SIGN = regex.compile(
    rf"{WORD.pattern}|[\p{{Sm}}\p{{Sc}}*/^%#]|(?<!\p{{L}})[-–](?= ?\d)|(?<=\d)[.,:](?=\d)"
)


class Diff(NamedTuple):
    """Changes to the training lines, short enough for an address. Lines count from 1.

    The first lines `added` go to the numbers in `places`, and any others go at the end.
    """

    dropped: list[int]
    added: list[str]
    places: list[int]


@dataclass(frozen=True)
class Splice:
    """A piece of a reply, and the training line that has it."""

    text: str
    line_number: int
    line: str


@dataclass(frozen=True)
class Reply:
    """An answer, in pieces copied from the training lines.

    `seen` are the question's words that the model could use, `guessed` are those that it added to
    finish the question, and `unknown` are those that no training question has.
    """

    splices: list[Splice]
    seen: list[str]
    guessed: list[str]
    unknown: list[str]

    @property
    def text(self) -> str:
        return " ".join(splice.text for splice in self.splices)


class Chatbot:
    """An N-gram model of training lines, which answers a question by continuing it."""

    def __init__(self, lines: Sequence[str], n: int) -> None:
        if not 0 < len(lines) <= MOST_LINES:
            raise InputError(f"Give from 1 to {MOST_LINES} training lines.", "lines")
        self.lines = lines
        numbered = enumerate(lines, 1)
        self._index = Index("\n".join(" ".join(_tokens_of_line(*line)) for line in numbered))
        self._model = Model([Source(self._index)], n)

    def reply(self, question: str, seed: int) -> Reply:
        asked = _question_tokens(question[-LONGEST_LINE:])
        if not question.strip():
            raise InputError("Type a question first.", "ask")
        seen = self._starting_context([QUESTION, *asked, ANSWER])
        tokens = self._generate(seen, Dice(seed))
        answer_from = tokens.index(ANSWER) + 1 if ANSWER in tokens else 0
        splices = []
        for run in copied_runs(self._model, tokens):
            if words := _words(tokens[max(run.start, answer_from) : run.stop]):
                number = self._index.line_of(run.place + len(run) - 1)
                splices.append(Splice(" ".join(words), number, self.lines[number - 1]))
        unknown = [token for token in dict.fromkeys(asked) if token not in self._index]
        return Reply(
            splices, _words(seen), _words(tokens[len(seen) : answer_from]), _words(unknown)
        )

    def _starting_context(self, prompt: Sequence[Token]) -> Context:
        """The part of the prompt to continue from, of N - 1 tokens at most.

        That is its longest ending that the training lines have or, failing that, the longest and
        rarest such phrase anywhere in it.
        """
        window = self._model.n - 1
        phrases = [
            tuple(prompt[start:stop])
            for stop in range(len(prompt), 0, -1)
            for start in range(max(0, stop - window), stop)
        ]
        known = [phrase for phrase in phrases if _words(phrase) and self._model.count(phrase)]
        endings = [phrase for phrase in known if phrase[-1] == ANSWER]
        return max(
            endings or known,
            key=lambda phrase: (len(_words(phrase)), -self._model.count(phrase)),
            default=(ANSWER,),
        )

    def _generate(self, seen: Context, dice: Dice) -> list[Token]:
        """The context, continued at random to the end of an answer."""
        tokens, window = list(seen), self._model.n - 1
        while tokens[-1] != END and len(tokens) < LONGEST_LINE:
            choices = self._model.choices(tuple(tokens[-window:]))
            tokens.append(choices.tokens[choices.roll(dice)])
        return tokens


def training_lines(text: str) -> list[str]:
    """The text's lines that are not blank, with each `A:` line joined to the question above it."""
    joined = "\n".join(line.strip() for line in text.splitlines() if line.strip())
    return re.sub(r"\n(?=[Aa] ?:)", " ", joined).splitlines()


def with_numbers(lines: Sequence[str]) -> str:
    """The lines as a text to edit, each after the number by which a reply names it."""
    return "".join(f"{number}. {line}\n" for number, line in enumerate(lines, 1))


def without_numbers(text: str) -> str:
    return _LINE_NUMBER.sub("", text)


def diff_lines(original: Sequence[str], edited: Sequence[str]) -> Diff:
    """The changes that turn the original lines into the edited ones."""
    diff = Diff([], [], [])
    changes = SequenceMatcher(None, original, edited, autojunk=False).get_opcodes()
    for change, old_start, old_stop, start, stop in changes:
        if change != "equal":
            diff.dropped.extend(range(old_start + 1, old_stop + 1))
            diff.added.extend(edited[start:stop])
            # Lines added at the end need no place, which keeps an address short.
            diff.places.extend(range(start + 1, stop + 1) if stop < len(edited) else ())
    return diff


def apply_diff(original: Sequence[str], diff: Diff) -> list[str]:
    """The training lines after the changes."""
    lines = [line for number, line in enumerate(original, 1) if number not in diff.dropped]
    added = training_lines("\n".join(diff.added))
    for place, line in zip(diff.places, added, strict=False):
        lines.insert(place - 1, line)
    return lines + added[len(diff.places) :]


def _tokens_of_line(number: int, line: str) -> list[Token]:
    """A training line as tokens: its question and answer, between the three markers."""
    parts = _LINE.fullmatch(line) if len(line) <= LONGEST_LINE else None
    asked = _question_tokens(parts[1]) if parts else []
    answer = re.sub("[\x01\x02]", "", parts[2]).split() if parts else []
    if not asked or not answer:
        raise InputError(
            f"Training line {number}, {quoted(line)}, needs a question and an answer, in "
            f"{LONGEST_LINE} characters at most. Write it like this: Q: Can pigs fly? A: No.",
            "lines",
        )
    return [QUESTION, *asked, ANSWER, *answer, END]


def _question_tokens(question: str) -> list[Token]:
    words = _WORD_OR_SIGN.findall(question.replace("−", "-"))
    return [ASKED + fold(word).replace("–", "-") for word in words]


def _words(tokens: Sequence[Token]) -> list[str]:
    """The tokens as they are shown, without the markers."""
    return [token.removeprefix(ASKED) for token in tokens if token not in (QUESTION, ANSWER, END)]

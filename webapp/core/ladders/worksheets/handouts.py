"""A sheet as students get it: its wording, its clues, and the marking of their answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, pairwise
from typing import NamedTuple, TypeVar

from webapp.core.errors import shorten
from webapp.core.ladders.changes import change_between, with_changes
from webapp.core.ladders.graph import ACCENTS_OPTIONAL, Graph
from webapp.core.ladders.rules import Rules
from webapp.core.ladders.worksheets.clues import Clues, fit_clue
from webapp.core.ladders.worksheets.exercises import Exercise
from webapp.core.words import Word, letters, normalize, without_accents, without_excess_accents

LONGEST_TITLE = 80
LONGEST_INSTRUCTIONS = 600

Phrases = Mapping[str, str]


class Rung(NamedTuple):
    """One word of a ladder. `kind` is the step that leads to it: changed, added, removed, other."""

    word: Word
    is_given: bool
    clue: str
    kind: str


class Gap(NamedTuple):
    """A word to spell from its clue. `shown` has each of its letters, or "" for a missing one."""

    word: Word
    shown: list[str]
    clue: str


Clued = TypeVar("Clued", Rung, Gap)


@dataclass(frozen=True)
class Handout:
    """A finished sheet. It is saved as JSON, so a new field needs a default.

    `ways` holds each ladder's `Exercise.answer_count`.
    """

    title: str
    instructions: str
    ladders: list[list[Rung]]
    ways: list[int]
    dictionary: str
    language: str
    rules: Rules
    shows_steps: bool
    gaps: list[Gap] = field(default_factory=list)

    @property
    def rung_clues(self) -> dict[Word, str]:
        return {rung.word: rung.clue for ladder in self.ladders for rung in ladder if rung.clue}

    @property
    def clues(self) -> dict[Word, str]:
        return self.rung_clues | {gap.word: gap.clue for gap in self.gaps}

    @property
    def is_empty(self) -> bool:
        return not self.ladders and not self.gaps

    def edited(self, title: str, instructions: str, clues: Mapping[Word, str]) -> "Handout":
        """A copy with the teacher's title, instructions and clues. An empty one changes nothing."""

        def reworded(part: Clued) -> Clued:
            typed = clues.get(part.word) if part.clue else ""
            return part._replace(clue=fit_clue(part.word, typed) or part.clue) if typed else part

        return replace(
            self,
            title=shorten(" ".join(title.split()), LONGEST_TITLE) or self.title,
            instructions=shorten(" ".join(instructions.split()), LONGEST_INSTRUCTIONS)
            or self.instructions,
            ladders=[list(map(reworded, ladder)) for ladder in self.ladders],
            gaps=list(map(reworded, self.gaps)),
        )

    @property
    def caption(self) -> str:
        tops = [ladder[0].word for ladder in self.ladders]
        return ", ".join([*tops, *(gap.word for gap in self.gaps)])


def rungs_of(exercise: Exercise, clues: Clues | None, phrases: Phrases) -> list[Rung]:
    """An exercise's rungs. With `clues`, each rung that is not given has a clue.

    The top word is always given. So is the bottom one for a pair, or on a sheet without clues.
    """
    last = len(exercise.answer) - 1
    given = (0, last) if exercise.is_pair or clues is None else (0,)
    rungs = []
    for place, (word, change) in enumerate(with_changes(exercise.answer)):
        kind, clue = change.kind if change else "other", ""
        if clues and place not in given:
            at, letter = (change.position, change.letter) if change else (0, letters(word)[0])
            spelled_out = phrases[f"{kind}_letter"].format(place=at + 1, letter=letter)
            clue = clues.clue(word) or spelled_out
        rungs.append(Rung(word, place in given, clue, kind))
    return rungs


def gap_for(word: Word, clue: str, phrases: Phrases) -> Gap:
    """A word with every second letter missing. Without a clue, it names the missing letters.

    >>> gap_for("Monday", "", {"gap_letters": "Use {letters}"})
    Gap(word='Monday', shown=['M', '', 'n', '', 'a', ''], clue='Use d, o, y')
    """
    spelled = letters(word)
    is_shown = cycle([len(spelled) > 1, False])
    shown = [letter if letter in " -" or next(is_shown) else "" for letter in spelled]
    missing = sorted(letter for letter, seen in zip(spelled, shown, strict=True) if not seen)
    return Gap(word, shown, clue or phrases["gap_letters"].format(letters=", ".join(missing)))


def instructions_for(
    exercises: Sequence[Exercise], rules: Rules, clued: bool, phrases: Phrases
) -> str:
    """The sheet's instructions, which state the rule for a step only if every step keeps to it."""
    if not exercises:
        return phrases["with_gaps"]
    steps = [change_between(*step) for each in exercises for step in pairwise(each.answer)]
    opening = phrases["with_clues" if clued else "without_clues"]
    if not all(steps):
        return opening
    resizes = rules.add_remove or any(step and step.kind != "changed" for step in steps)
    return f"{opening} {phrases['resize' if resizes else 'change']}"


def mark(
    handout: Handout, ladder: Sequence[Rung], typed: Sequence[str], graph: Graph | None
) -> list[bool | None]:
    """Whether each rung is right, with None for one that is given or still empty.

    A rung with a clue has one answer. Without clues, any ladder of real words will do.
    """
    words = [
        rung.word
        if rung.is_given
        else _with_accents_restored(each, rung.word, handout.language, graph)
        for rung, each in zip(ladder, typed, strict=True)
    ]
    resizes = handout.rules.add_remove or any(rung.kind in ("added", "removed") for rung in ladder)

    def is_step_from_above(place: int) -> bool:
        pair = words[place - 1], words[place]
        as_in_key = pair == (ladder[place - 1].word, ladder[place].word)
        change = change_between(*pair)
        return as_in_key or (change is not None and (resizes or change.kind == "changed"))

    def is_right(place: int) -> bool:
        word, rung = words[place], ladder[place]
        if rung.clue or graph is None or not words[place - 1]:
            return word == rung.word
        is_allowed = word == rung.word or _is_allowed(word, graph, handout.rules)
        fits_below = not ladder[place + 1].is_given or is_step_from_above(place + 1)
        return is_allowed and word not in words[:place] and is_step_from_above(place) and fits_below

    return [
        is_right(at) if words[at] and not rung.is_given else None for at, rung in enumerate(ladder)
    ]


def mark_gap(handout: Handout, gap: Gap, typed: str, graph: Graph | None) -> bool | None:
    """Whether the whole word was typed, with or without its capital. None if nothing was."""
    answer = normalize(gap.word, handout.language)
    word = _with_accents_restored(" ".join(typed.split()), answer, handout.language, graph)
    return word == answer if word else None


def _with_accents_restored(typed: str, answer: Word, language: str, graph: Graph | None) -> Word:
    """The typed word in normal form, with missing accents restored unless it is a word as typed."""
    word = normalize(without_excess_accents(typed), language)
    is_other_word = graph is not None and word in graph
    if language in ACCENTS_OPTIONAL and word == without_accents(answer) and not is_other_word:
        return answer
    return graph.spell(word) if graph else word


def _is_allowed(word: Word, graph: Graph, rules: Rules) -> bool:
    if word in map(graph.spell, rules.avoid) or (rules.everyday and graph.is_rare(word)):
        return False
    return word in graph

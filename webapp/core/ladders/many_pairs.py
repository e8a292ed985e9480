"""Answer many pairs at once. A pair that cannot be asked gets its reason, and stops no other."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.core.csv_files import csv_file
from webapp.core.errors import InputError, counted, quoted
from webapp.core.ladders.budget import BudgetedGraph, SearchTooLarge
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladder
from webapp.core.ladders.rules import Rules, not_in_dictionary
from webapp.core.ladders.search import find_ladders
from webapp.core.words import Word, has_letters

COLUMNS = ("from", "to", "steps", "count", "ladder", "problem")
# One pair may take this much of the budget that is left, so that a vast search starves no other.
ONE_PAIRS_SHARE = 1 / 3


@dataclass(frozen=True)
class Answer:
    """A pair's `count` of shortest ladders and the first of them, or else its `problem`."""

    start: Word
    end: Word
    steps: int | None = None
    count: int | None = None
    ladder: Ladder | None = None
    problem: str | None = None

    @property
    def pair(self) -> str:
        return f"{self.start} {self.end}".strip()

    def as_row(self) -> dict[str, object]:
        return dict(zip(COLUMNS, vars(self).values(), strict=True))


def answer_pairs(
    graph: BudgetedGraph, lines: Sequence[Sequence[Word]], rules: Rules
) -> list[Answer]:
    """An answer for the words of each line, which should be two."""
    if not lines:
        raise InputError("There are no pairs. Give two words a line, as in: cat dog", "pairs")
    answers = []
    for start, *others in lines:
        try:
            with graph.share(ONE_PAIRS_SHARE):
                answers.append(_answer(graph, [start, *others], rules))
        except InputError as error:
            if error.field == "everyday":  # the fault is no pair's own
                raise
            too_large = "This search is too large to share a page. Ask for this pair alone."
            problem = too_large if isinstance(error, SearchTooLarge) else str(error)
            answers.append(Answer(start, " ".join(others), problem=problem))
    return answers


def answers_as_csv(answers: Sequence[Answer]) -> bytes:
    rows = (each.as_row() | {"ladder": " ".join(each.ladder or [])} for each in answers)
    return csv_file([COLUMNS, *(row.values() for row in rows)])


def _answer(graph: Graph, words: Sequence[Word], rules: Rules) -> Answer:
    if stray := next((word for word in words if not has_letters(word)), None):
        raise InputError(f"A pair is two words, and {quoted(stray)} is not one: it has no letters.")
    if len(words) != 2:
        raise InputError(f"A pair is two words, and this line has {counted(len(words), 'word')}.")
    # `find_ladders` would also look for near spellings, which takes far longer than a search.
    if not rules.any_ends and (unknown := [w for w in map(graph.spell, words) if w not in graph]):
        raise InputError(" ".join(map(not_in_dictionary, dict.fromkeys(unknown))))
    found = find_ladders(graph, words[0], words[1], rules)
    return Answer(found.start, found.end, found.steps, found.count, next(iter(found), None))

"""What the board offers after a round: the likeliest next rounds, each one press away."""

from collections.abc import Sequence
from typing import NamedTuple

from webapp.core.checking.lab.stages import stages_of
from webapp.core.classroom.answers import Answer
from webapp.core.classroom.kinds.author import AuthorOrMachine
from webapp.core.classroom.kinds.coding import Coding
from webapp.core.classroom.kinds.next_word import NextWord
from webapp.core.classroom.kinds.race import Race
from webapp.core.classroom.results import AnyRound
from webapp.core.errors import shorten
from webapp.web.form import link


class Offer(NamedTuple):
    """A button, and the fields that it posts to start its round."""

    label: str
    fields: dict[str, object]
    is_main: bool = True


def next_rounds(task: AnyRound, number: int, answers: Sequence[Answer]) -> list[Offer]:
    same = _same_source(task)
    if isinstance(task, Race):
        like_this_one = {
            "difficulty": "easy" if task.par < 4 else "medium" if task.par < 6 else "hard",
            "add_remove": task.rules.add_remove,
            "everyday": task.rules.everyday,
            "avoid": ",".join(task.rules.avoid),
        }
        return [Offer("Another pair", same | like_this_one)]
    if isinstance(task, NextWord):
        elsewhere = Offer("Another place", same, is_main=False)
        if not (word := task.word_to_add(answers)):
            return [elsewhere]
        going_on = same | {"round": number, "go_on": 1}
        return [Offer(f"Add “{shorten(word, 14)}” and go on", going_on), elsewhere]
    if isinstance(task, AuthorOrMachine):
        return [
            Offer(f"Try N = {task.n + 1}", same | {"n": task.n + 1}),
            Offer(f"N = {task.n} again", same, is_main=False),
        ]
    if isinstance(task, Coding) and task.number < len(stages_of(task.track)):
        return [Offer(f"Stage {task.number + 1}", same | {"stage": task.number + 1})]
    return []


def choosing_address(task: AnyRound) -> str:
    """The form for a new round, filled in like this one."""
    return link("class_board.board", **_same_source(task))


def _same_source(task: AnyRound) -> dict[str, object]:
    if isinstance(task, Race):
        return {"kind": task.kind, "dictionary": task.dictionary}
    if isinstance(task, NextWord | AuthorOrMachine):
        return {"kind": task.kind, "text": task.text, "n": task.n}
    if isinstance(task, Coding):
        return {"kind": task.kind, "track": task.track}
    return {"kind": task.kind}

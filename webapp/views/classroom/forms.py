"""A form that sets or answers a round, with the library behind it."""

import hashlib
from collections.abc import Sequence
from typing import Any

from webapp.core.classroom.answers import Answer
from webapp.core.classroom.catalogue import SETTABLE
from webapp.core.classroom.records import Activity
from webapp.core.dice import fresh_seed
from webapp.core.errors import InputError
from webapp.core.ladders.budget import BudgetedGraph
from webapp.core.ladders.game.play import Game
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.rules import Rules
from webapp.core.language import Language
from webapp.core.ngrams.index import Index
from webapp.core.ngrams.model import Model, Source, read_n
from webapp.core.words import Word
from webapp.library.bundled import DEFAULT_DICTIONARY, DEFAULT_TEXT
from webapp.services import services
from webapp.storage.classes.rounds import MOST_ROUNDS
from webapp.views.ladders.forms import chosen_rules, typed_word
from webapp.web.form import Form

DEFAULT_N = "2"
GAME_BYTES_A_WORD = 600


class SentForm:
    """The `Sent` that a task reads. It never adds the teacher's upload to a student's choices."""

    def __init__(self, form: Form, activity: Activity | None = None, seed: int = 0) -> None:
        self._form, self._activity, self._library = form, activity, services().library
        self.seed = seed or fresh_seed()

    def __getitem__(self, field: str) -> str:
        return self._form[field]

    def is_on(self, field: str) -> bool:
        return self._form.is_on(field)

    def word(self, field: str) -> str:
        return typed_word(self._form, field)

    def rules(self) -> Rules:
        return chosen_rules(self._form)

    def dictionary(self) -> tuple[str, Graph]:
        item = self._library.find("dictionary", self["dictionary"] or DEFAULT_DICTIONARY)
        return item.id, BudgetedGraph(self._library.graph(item), services().settings.search_effort)

    def model(self) -> tuple[str, Model]:
        """A text that is written without spaces is played by characters."""
        item = self._library.find("text", self["text"] or DEFAULT_TEXT)
        index = self._library.index(item, bool(item.summary and item.summary.lacks_spaces))
        return item.id, Model([Source(index, name=item.name)], read_n(self["n"] or DEFAULT_N))

    def index(self, text: str, characters: bool) -> Index:
        return self._library.index(self._library.find("text", text), characters)

    def game(self, dictionary: str, start: Word, end: Word, rules: Rules) -> Game:
        item = self._library.find("dictionary", dictionary)
        graph = self._library.graph(item)
        return self._library.remember(
            item,
            ("race", start, end, rules),
            lambda: Game(graph, start, end, (), rules),
            lambda game: GAME_BYTES_A_WORD * len(game.shortest.onward),
        )

    def language(self, dictionary: str) -> Language:
        return self._library.graph(self._library.find("dictionary", dictionary)).language

    def finished_round(self) -> tuple[object, Sequence[Answer[Any]]]:
        activity, rounds = self._activity, services().rounds
        played = rounds.numbered(activity, round_number(self._form)) if activity else None
        if not (activity and played and played.revealed):
            return None, []
        return played.task, rounds.answers(activity, played)


def chosen_kind(form: Form) -> str:
    """The kind of round that a form sets, if it sets any."""
    if form["kind"] and form["kind"] not in SETTABLE:
        raise InputError(f"The kind of round must be one of: {', '.join(SETTABLE)}.")
    implied = (kind for kind, task in SETTABLE.items() if form.was_sent(*task.implied_by))
    return form["kind"] or next(implied, "")


def round_number(form: Form) -> int:
    return form.number("round", "The round", 0, MOST_ROUNDS)


def ticket_of(form: Form) -> str:
    """A name for all that a form says, by which a second press of its button is known."""
    return hashlib.sha256(ascii(form.fields()).encode()).hexdigest()

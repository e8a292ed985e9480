"""Watch the search, and play a puzzle."""

from datetime import date

from flask import Blueprint, redirect

from webapp.core.dice import fresh_seed, read_seed
from webapp.core.errors import InputError
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.lessons.drawing import draw_graph
from webapp.core.ladders.lessons.game import Game
from webapp.core.ladders.lessons.keyboard import keyboard
from webapp.core.ladders.lessons.puzzles import puzzle_of_the_day, read_day
from webapp.core.ladders.lessons.trace import Trace
from webapp.views.forms.ladders import (
    RULE_FIELDS,
    chosen_graph,
    chosen_pair,
    chosen_puzzles,
    chosen_rules,
    typed_word,
)
from webapp.views.support.form import Form, link
from webapp.views.support.rendering import Page, Result, show, show_error

blueprint = Blueprint("ladder_lessons", __name__)

EXAMPLE = ("cat", "dog")
MOST_HINTS = 999


@blueprint.get("/ladder/search")
def search() -> Page:
    form = Form()
    if not form.was_sent("from", "to", "dictionary"):
        form["dictionary"] = "dozen"

    def work() -> Result:
        graph = chosen_graph(form)
        trace = Trace(graph, *chosen_pair(form, graph, EXAMPLE), chosen_rules(form))
        step = form.nearest("step", 0, trace.last_step)
        return {
            "graph": graph,
            "trace": trace,
            "drawing": draw_graph(trace.moves),
            "step": step,
            "frame": trace.frame(step),
            "outcomes": trace.compare() if step == trace.last_step else None,
        }

    return show("ladders/lessons/search", form, work)


@blueprint.get("/ladder/play")
def play() -> Page:
    form, today = Form(), date.today().isoformat()

    def work() -> Result:
        graph = chosen_graph(form)
        if not form.was_sent("from", "to"):
            if form.was_sent("length", "difficulty", "seed"):
                return redirect(_new_puzzle(form, graph))
            form["day"] = form["day"] or today
            puzzle = puzzle_of_the_day(graph, read_day(form["day"]), EXAMPLE)
            form["from"], form["to"] = puzzle.start, puzzle.end
        ends = typed_word(form, "from"), typed_word(form, "to")
        game = Game(graph, *ends, form["moves"].split(), chosen_rules(form))
        # `hints` counts those of earlier rungs, and `hint` those of this one.
        level = form.nearest("hint", 0, 2)
        hints = form.nearest("hints", 0, MOST_HINTS) + level
        keys = keyboard(graph, game.next_lengths)
        page = {"graph": graph, "game": game, "hints": hints, "keys": keys}
        if form.was_sent("word"):
            try:
                game.move(form["word"])
            except InputError as refusal:
                return show_error("ladders/lessons/play", form, refusal, today=today, **page)
            moves = " ".join(game.moves)
            return redirect(form.address(moves=moves, word=None, hint=None, hints=hints or None))
        return page | {"hint": game.hint() if level else None}

    return show("ladders/lessons/play", form, work, today=today)


def _new_puzzle(form: Form, graph: Graph) -> str:
    (puzzle,) = chosen_puzzles(form, graph, read_seed(form["seed"] or fresh_seed()), 1)
    kept = form.only("dictionary", "length", "difficulty", *RULE_FIELDS)
    return link(".play", **{"from": puzzle.start, "to": puzzle.end}, **kept)

"""Watch the search, play a puzzle, print a worksheet."""

from datetime import date

from flask import Blueprint, redirect

from webapp.core.dice import fresh_seed, read_seed
from webapp.core.errors import InputError
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.ladders import Ladders
from webapp.core.ladders.lessons.drawing import draw_graph
from webapp.core.ladders.lessons.game import Game
from webapp.core.ladders.lessons.puzzles import make_puzzles, puzzle_of_the_day, read_day
from webapp.core.ladders.lessons.trace import Trace
from webapp.core.ladders.lessons.worksheets import MOST_PAIRS, make_worksheet, worksheet_of_puzzles
from webapp.views.forms.ladders import (
    RULE_FIELDS,
    chosen_graph,
    chosen_pair,
    chosen_rules,
    typed_word,
)
from webapp.views.support.form import Form, link
from webapp.views.support.rendering import Page, Result, show, show_error
from webapp.views.support.visitor import server

blueprint = Blueprint("ladder_lessons", __name__)

EXAMPLE = ("cat", "dog")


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
        if form.was_sent("word"):
            try:
                game.move(form["word"])
            except InputError as refusal:
                page = {"graph": graph, "game": game, "today": today}
                return show_error("ladders/lessons/play", form, refusal, **page)
            return redirect(form.address(moves=" ".join(game.moves), word=None, hint=None))
        hint = game.hint() if form.nearest("hint", 0, 2) else None
        return {"graph": graph, "game": game, "hint": hint}

    return show("ladders/lessons/play", form, work, today=today)


@blueprint.get("/ladder/worksheet")
def worksheet() -> Page:
    form = Form()
    listed = form.was_sent("pairs")
    if not listed and not form["seed"]:
        if form.was_sent("count", "length", "difficulty"):
            return redirect(form.address(seed=fresh_seed()))
        form["seed"] = 1

    def work() -> Result:
        graph = chosen_graph(form)
        if listed:
            return {"graph": graph, "sheet": make_worksheet(graph, form["pairs"].splitlines())}
        form["count"] = form["count"] or 8
        wanted = form.number("count", "The number of puzzles", 1, MOST_PAIRS)
        puzzles = _puzzles(form, graph, read_seed(form["seed"]), wanted)
        return {"graph": graph, "sheet": worksheet_of_puzzles(puzzles), "wanted": wanted}

    return show("ladders/lessons/worksheet", form, work, listed=listed, most_pairs=MOST_PAIRS)


def _new_puzzle(form: Form, graph: Graph) -> str:
    (puzzle,) = _puzzles(form, graph, read_seed(form["seed"] or fresh_seed()), 1)
    kept = form.only("dictionary", "length", "difficulty", *RULE_FIELDS)
    return link(".play", **{"from": puzzle.start, "to": puzzle.end}, **kept)


def _puzzles(form: Form, graph: Graph, seed: int, count: int) -> list[Ladders]:
    form["length"] = form["length"] or 4
    form["difficulty"] = form["difficulty"] or "medium"
    length = form.number("length", "The number of letters", 2, server().settings.word_letters)
    return make_puzzles(graph, length, form["difficulty"], seed, count)

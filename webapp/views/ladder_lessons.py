"""Watch the search, play a puzzle, print a worksheet."""

from datetime import date

from flask import Blueprint, redirect

from webapp.core import WordGraph
from webapp.core.dice import fresh_seed, read_seed
from webapp.core.errors import InputError
from webapp.core.ladders.game import Game
from webapp.core.ladders.puzzles import Pair, make_puzzles, puzzle_of_the_day
from webapp.core.ladders.trace import Trace
from webapp.core.ladders.worksheets import MOST_PAIRS, make_worksheet
from webapp.views.forms import Form, link
from webapp.views.ladder_form import chosen_graph, chosen_pair, typed_word
from webapp.views.rendering import Page, Result, show, show_error
from webapp.views.visitor import effort, server

blueprint = Blueprint("ladder_lessons", __name__)

SHORTEST_SHOWN = 3


@blueprint.get("/ladder/search")
def search() -> Page:
    form = Form()
    if not form.was_sent("from", "to", "dictionary"):
        form["dictionary"] = "dozen"

    def work() -> Result:
        graph = chosen_graph(form)
        trace = Trace(graph, *chosen_pair(form, graph, ("cat", "dog")), effort())
        step = form.number("step", "The step", 0, trace.last_step)
        return {
            "graph": graph,
            "trace": trace,
            "step": step,
            "frame": trace.frame(step),
            "outcomes": trace.compare() if step == trace.last_step else None,
        }

    return show("ladder_lessons/search", work)


@blueprint.get("/ladder/play")
def play() -> Page:
    form = Form()

    def work() -> Result:
        graph = chosen_graph(form)
        if form.was_sent("length", "difficulty", "seed") and not form.was_sent("from", "to"):
            seed = read_seed(form["seed"]) if form["seed"] else fresh_seed()
            start, end = _puzzles(form, graph, seed, 1)[0]
            kept = form.only("dictionary", "length", "difficulty")
            return redirect(link(".play", **{"from": start, "to": end}, **kept))
        if not form.was_sent("from", "to"):
            form["day"] = form["day"] or date.today().isoformat()
            form["from"], form["to"] = puzzle_of_the_day(graph, _day(form), effort())
        moves = form["moves"].split()
        game = Game(graph, typed_word(form, "from"), typed_word(form, "to"), moves, effort())
        if form.was_sent("word"):
            try:
                game.move(form["word"])
            except InputError as refusal:
                return show_error("ladder_lessons/play", refusal, graph=graph, game=game)
            return redirect(form.address(moves=" ".join(game.moves), word=None, hint=None))
        wants_hint = form.number("hint", "The hint", 0, 2) and not game.won
        return {
            "graph": graph,
            "game": game,
            "hint": game.hint() if wants_hint else None,
            "shortest": game.shortest.page(0, SHORTEST_SHOWN) if game.won else [],
        }

    return show("ladder_lessons/play", work)


@blueprint.get("/ladder/worksheet")
def worksheet() -> Page:
    form = Form()
    listed = form.was_sent("pairs")
    if not listed and not form["seed"]:
        if form.was_sent("count", "length", "difficulty"):
            return redirect(form.address(seed=fresh_seed()))
        form["seed"] = 1

    def work() -> Result:
        graph, wanted = chosen_graph(form), 0
        if listed:
            lines = form["pairs"].splitlines()
            if not form["pairs"].strip():
                raise InputError("Type a pair on each line, such as “cold warm”.", "pairs")
        else:
            form["count"] = form["count"] or 8
            wanted = form.number("count", "The number of puzzles", 1, MOST_PAIRS)
            lines = list(map(" ".join, _puzzles(form, graph, read_seed(form["seed"]), wanted)))
        return {"graph": graph, "sheet": make_worksheet(graph, lines, effort()), "wanted": wanted}

    return show("ladder_lessons/worksheet", work, listed=listed, most_pairs=MOST_PAIRS)


def _puzzles(form: Form, graph: WordGraph, seed: int, count: int) -> list[Pair]:
    form["length"] = form["length"] or 4
    form["difficulty"] = form["difficulty"] or "medium"
    length = form.number("length", "The number of letters", 2, server().settings.word_letters)
    return make_puzzles(graph, length, form["difficulty"], seed, count, effort())


def _day(form: Form) -> date:
    try:
        return date.fromisoformat(form["day"])
    except ValueError:
        raise InputError("Write the day as year-month-day, such as 2027-01-31.") from None

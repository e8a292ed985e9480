"""Play a puzzle."""

from urllib.parse import parse_qsl, urlencode
from zlib import crc32

from flask import Blueprint, redirect, request

from webapp.core.dice import fresh_seed, read_seed
from webapp.core.errors import InputError
from webapp.core.ladders.game.keyboard import keyboard
from webapp.core.ladders.game.play import Game
from webapp.core.ladders.game.puzzles import playable_rules, puzzle_of_the_day, read_day
from webapp.core.ladders.graph import Graph
from webapp.core.words import Word
from webapp.views.ladders.forms import (
    RULE_FIELDS,
    chosen_graph,
    chosen_puzzles,
    chosen_rules,
    typed_word,
)
from webapp.views.ladders.today import students_day
from webapp.web.form import Form, link
from webapp.web.rendering import Page, Result, show, show_error
from webapp.web.visitor import set_cookie

blueprint = Blueprint("ladder_game", __name__)

EXAMPLE = ("cat", "dog")
MOST_HINTS = 999
GAME_COOKIE, PROGRESS = "wordwalk_game", ("moves", "hint", "hints")


@blueprint.get("/ladder/play")
def play() -> Page:
    form, today = Form(), students_day().isoformat()

    def work() -> Result:
        graph, needed = chosen_graph(form), []
        if not form.was_sent("from", "to"):
            if form.was_sent("length", "difficulty", "seed"):
                return redirect(_new_puzzle(form, graph))
            form["day"] = form["day"] or today
            needed = _set_daily_puzzle(form, graph)
            _resume(form)
        ends = typed_word(form, "from"), typed_word(form, "to")
        game = Game(graph, *ends, form["moves"].split(), chosen_rules(form))
        # `hints` counts those of earlier rungs, and `hint` those of this one.
        level = form.nearest("hint", 0, 2)
        hints = form.nearest("hints", 0, MOST_HINTS) + level
        refusal = None
        if form["word"].strip():
            try:
                game.move(form["word"])
            except InputError as error:
                refusal = error
            else:
                moves = " ".join(game.moves)
                return redirect(
                    form.address(moves=moves, word=None, hint=None, hints=hints or None)
                )
        if form["day"] == today:
            progress = {name: form[name] for name in PROGRESS if form[name]}
            set_cookie(GAME_COOKIE, urlencode({"puzzle": _puzzle_name(form), **progress}))
        page = {
            "graph": graph,
            "game": game,
            "keys": keyboard(graph, game.next_lengths, (game.start, game.end)),
            "hint": game.hint() if level else None,
            "hint_level": level,
            "hints": hints,
            "needed": needed,
        }
        if refusal:
            return show_error("ladders/game/play", form, refusal, today=today, **page)
        return page

    return show("ladders/game/play", form, work, today=today)


def _set_daily_puzzle(form: Form, graph: Graph) -> list[Word]:
    """Put the day's pair in the form, and return the words that can no longer be avoided."""
    puzzle, asked = puzzle_of_the_day(graph, read_day(form["day"]), EXAMPLE), chosen_rules(form)
    form["from"], form["to"] = puzzle.start, puzzle.end
    avoid = playable_rules(puzzle, asked).avoid
    if needed := sorted(asked.avoid - avoid):
        form["avoid"] = ",".join(sorted(avoid))
    return needed


def _resume(form: Form) -> None:
    """Go on from where this browser left today's puzzle, with the hints that it took."""
    left = dict(parse_qsl(request.cookies.get(GAME_COOKIE, "")))
    if left.get("puzzle") == _puzzle_name(form) and not form.was_sent(*PROGRESS):
        for name in PROGRESS:
            form[name] = left.get(name)


def _puzzle_name(form: Form) -> str:
    fields = form.fields_among("day", "from", "to", "dictionary", *RULE_FIELDS)
    return f"{crc32(repr(fields).encode()):x}"


def _new_puzzle(form: Form, graph: Graph) -> str:
    """The address of the seed's puzzle or, if the rules rule that out, of its next that fits."""
    seed, rules = read_seed(form["seed"] or fresh_seed()), chosen_rules(form)
    (puzzle,) = chosen_puzzles(form, graph, seed, 1)
    if playable_rules(puzzle, rules) != rules:
        (puzzle,) = chosen_puzzles(form, graph, seed, 1, rules)
    kept = form.only("dictionary", "length", "difficulty", *RULE_FIELDS)
    return link(".play", **{"from": puzzle.start, "to": puzzle.end}, **kept)

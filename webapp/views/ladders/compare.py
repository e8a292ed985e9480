"""The five searches side by side, for one pair or for many."""

from contextlib import suppress
from dataclasses import dataclass

from flask import Blueprint, redirect, render_template

from webapp.core.dice import fresh_seed, read_seed
from webapp.core.errors import InputError
from webapp.core.ladders.budget import BudgetedGraph, SearchTooLarge
from webapp.core.ladders.moves import Moves, moves_for
from webapp.core.ladders.searches.chart import lay_out_chart
from webapp.core.ladders.searches.comparison import (
    Comparison,
    as_csv,
    compare,
    moves_for_each,
    rows,
)
from webapp.core.ladders.searches.recording import record
from webapp.core.ladders.searches.sampling import USUAL_COUNT, draw_pairs, usual_length
from webapp.core.reading.pairs import read_pairs
from webapp.library import bundled
from webapp.services import services
from webapp.views.ladders.forms import chosen_dictionary, chosen_graph, chosen_pair, chosen_rules
from webapp.views.ladders.ripples import Showing
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, download, show

blueprint = Blueprint("ladder_compare", __name__)

MOST_PAIRS = 100
BUDGETS_FOR_MANY = 6  # enough for the most pairs in English
SEARCHES_SHARE = 0.8  # of one pair's budget; the rest is for its pictures


@dataclass(frozen=True)
class Study:
    """The pairs that an address asks for, compared. The `seed` is None unless they were drawn."""

    moves: Moves  # of the first pair
    comparisons: list[Comparison]
    seed: int | None


@blueprint.get("/ladder/compare")
def side_by_side() -> Page:
    form = Form()
    if not _asks_for_many(form):
        return show("ladders/searches/one_pair", form, lambda: _one_pair(form))
    if form.was_sent("seed") and not form["seed"].strip() and not form["pairs"].strip():
        return redirect(form.address(seed=fresh_seed()))
    return show("ladders/searches/many_pairs", form, lambda: _charted(form))


@blueprint.get("/ladder/compare.csv")
def table_file() -> Page:
    form = Form()
    study, item = _study(form), chosen_dictionary(form)
    name = item.id if item.id in bundled.dictionaries() else item.name
    table = list(rows(study.comparisons, name, study.moves.rules, study.seed))
    return download(as_csv(table), "searches.csv", "text/csv")


@blueprint.get("/ladder/compare.svg")
def chart_file() -> Page:
    charted = _charted(Form())
    if not charted["chart"]:
        raise InputError("There is no chart, because no shortest ladder was found for any pair.")
    svg = render_template("ladders/searches/chart.svg", **charted)
    return download(svg, "searches.svg", "image/svg+xml")


def _asks_for_many(form: Form) -> bool:
    return form.was_sent("pairs", "count", "seed", "length") and not form.was_sent("from", "to")


def _one_pair(form: Form) -> Result:
    study = _study(form)
    (pair,) = study.comparisons
    finished = [effort.algorithm for effort in pair.efforts if not effort.ran_out]
    showing = None
    with suppress(SearchTooLarge):  # the figures are worth having without their pictures
        recordings = [record(algorithm, study.moves) for algorithm in finished]
        showing = Showing(recordings) if recordings else None
    return {"study": study, "pair": pair, "showing": showing}


def _charted(form: Form) -> dict[str, object]:
    study = _study(form)
    chart = lay_out_chart(study.comparisons)
    return {"study": study, "chart": chart, "item": chosen_dictionary(form)}


def _study(form: Form) -> Study:
    is_many = _asks_for_many(form)
    graph, rules = chosen_graph(form, BUDGETS_FOR_MANY if is_many else 1), chosen_rules(form)
    if not is_many:
        moves = moves_for(graph, *chosen_pair(form, graph), rules)
        with graph.share(SEARCHES_SHARE):
            return Study(moves, compare(graph, [moves]), None)
    form["count"] = form["count"] or USUAL_COUNT
    form["length"] = form["length"] or usual_length(graph)
    pairs, seed = (_named(form), None) if form["pairs"].strip() else _drawn(form, graph)
    each = moves_for_each(graph, pairs, rules)
    return Study(each[0], compare(graph, each), seed)


def _named(form: Form) -> list[tuple[str, str]]:
    pairs = read_pairs(form["pairs"])
    if len(pairs) > MOST_PAIRS:
        raise InputError(
            f"These are {len(pairs):,} pairs, and a page takes {MOST_PAIRS}. "
            "Compare them in parts, or use the command wordwalk compare.",
            "pairs",
        )
    return pairs


def _drawn(form: Form, graph: BudgetedGraph) -> tuple[list[tuple[str, str]], int]:
    form["seed"] = form["seed"].strip() or 1
    count = form.number("count", "The number of pairs", 1, MOST_PAIRS)
    length = form.number("length", "The number of letters", 1, services().settings.word_letters)
    seed = read_seed(form["seed"])
    return draw_pairs(graph, count, length, seed, chosen_rules(form).avoid), seed

"""Find: every shortest ladder of one pair."""

from functools import partial

from flask import Blueprint, redirect, render_template

from webapp.core.csv_files import csv_file
from webapp.core.errors import InputError
from webapp.core.ladders.search import find_ladders
from webapp.core.ladders.solution import ladder_layout
from webapp.core.ladders.solution.summary import Solution, describe
from webapp.library import bundled
from webapp.views.ladders.forms import (
    RULE_FIELDS,
    address_under,
    chosen_graph,
    chosen_pair,
    chosen_rules,
)
from webapp.views.ladders.tabs import ladder_subject, ladder_tabs
from webapp.web.form import Form
from webapp.web.licences import licence_notice
from webapp.web.rendering import Page, Result, download, paging, show

blueprint = Blueprint("ladders", __name__)
blueprint.add_app_template_global(ladder_tabs)
blueprint.add_app_template_global(ladder_subject)
blueprint.add_app_template_global(licence_notice)
blueprint.record(lambda state: state.app.jinja_env.globals.update(rule_fields=RULE_FIELDS))

MOST_IN_A_FILE = 5_000


@blueprint.get("/ladder")
def solve() -> Page:
    form = Form()
    if form.is_on("swap"):
        return redirect(form.address(swap=None, **{"from": form["to"], "to": form["from"]}))

    def work() -> Result:
        graph = chosen_graph(form)
        found = find_ladders(graph, *chosen_pair(form, graph), chosen_rules(form))
        solution = describe(found)
        result = {"graph": graph, "found": found, "rules": found.rules, **vars(solution)}
        if isinstance(solution, Solution):
            page = paging(form, found.count, solution.page_size)
            result |= {"page": page, "ladders": found.page(page.first_row, page.size)}
            result["has_file"] = found.count <= MOST_IN_A_FILE
        return result

    entry = bundled.dictionaries().get(form["dictionary"] or bundled.DEFAULT_DICTIONARY)
    examples = entry.examples if entry else ()
    return show("ladders/solve", form, work, examples=examples, under=partial(address_under, form))


@blueprint.get("/ladder.csv")
def ladders_file() -> Page:
    form = Form()
    graph = chosen_graph(form)
    found = find_ladders(graph, *chosen_pair(form, graph), chosen_rules(form))
    if not 0 < found.count <= MOST_IN_A_FILE:
        raise InputError(
            f"A file takes from 1 to {MOST_IN_A_FILE:,} ladders, and this pair has {found.count:,}."
        )
    rows = csv_file(found.page(0, found.count))
    return download(rows, f"{found.start}-{found.end}.csv", "text/csv")


@blueprint.get("/ladder/picture.svg")
def picture_file() -> Page:
    form = Form()
    graph = chosen_graph(form)
    found = find_ladders(graph, *chosen_pair(form, graph), chosen_rules(form))
    drawn = ladder_layout.lay_out_ladders(found)
    if drawn is None:
        raise InputError("This pair has no picture: it has no ladder, or too many words to draw.")
    svg = render_template("ladders/picture.svg", picture=drawn, found=found, graph=graph)
    return download(svg, f"{found.start}-{found.end}.svg", "image/svg+xml")

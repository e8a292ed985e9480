"""Ladders, 1-morphs and the shape of a dictionary."""

from dataclasses import replace

from flask import Blueprint, redirect, render_template

from webapp.core.errors import InputError
from webapp.core.ladders import advice, picture
from webapp.core.ladders.examples import example_pair
from webapp.core.ladders.morphs import morph_file_length, morph_lines, morphs_by_position
from webapp.core.ladders.moves import Effort
from webapp.core.ladders.rules import check_word
from webapp.core.ladders.search import find_ladders
from webapp.core.ladders.survey import survey
from webapp.settings import MB
from webapp.views.forms import Form
from webapp.views.ladder_form import (
    address_under,
    chosen_dictionary,
    chosen_graph,
    chosen_pair,
    chosen_rules,
    typed_word,
)
from webapp.views.rendering import Page, Result, download, paging, show
from webapp.views.visitor import effort, server

blueprint = Blueprint("ladders", __name__)

EXAMPLE = ("code", "data")
LADDERS_A_PAGE = 50
RUNGS_A_PAGE = 1000
# A survey is made once for everyone, so it may cost more than a search.
SURVEY_EFFORT = 3


@blueprint.get("/ladder")
def solve() -> Page:
    form = Form()
    if form.is_on("swap"):
        return redirect(form.address(swap=None, **{"from": form["to"], "to": form["from"]}))

    def work() -> Result:
        graph, rules, allowance = chosen_graph(form), chosen_rules(form), effort()
        found = find_ladders(graph, *chosen_pair(form, graph, EXAMPLE), rules, allowance)
        shared = {"graph": graph, "found": found, "rules": rules}
        if found.steps is None:
            reaches = {end: advice.reach(found, end) for end in (found.start, found.end)}
            looser = advice.rule_that_would_connect(found, rules, allowance)
            return shared | {
                "reaches": reaches,
                "looser": looser,
                "looser_address": looser and address_under(form, looser),
            }
        size = max(1, min(LADDERS_A_PAGE, RUNGS_A_PAGE // found.steps))
        page, drawn = paging(form, found.count, size), picture.draw(found)
        return shared | {
            "page": page,
            "ladders": found.page(page.first_row, page.size),
            "picture": drawn,
            "summary": None if drawn else picture.summarize(found),
            "everyday": advice.everyday_alternative(found, rules, allowance),
            "avoiding": lambda word: address_under(
                form, replace(rules, avoid=rules.avoid | {word})
            ),
            "allowing": lambda word: address_under(
                form, replace(rules, avoid=rules.avoid - {word})
            ),
        }

    return show("ladders/solve", work)


@blueprint.get("/ladder/picture.svg")
def picture_file() -> Page:
    form = Form()
    graph = chosen_graph(form)
    found = find_ladders(graph, *chosen_pair(form, graph, EXAMPLE), chosen_rules(form), effort())
    drawn = picture.draw(found)
    if drawn is None:
        raise InputError("This pair has no picture: it has no ladder, or too many words to draw.")
    svg = render_template("ladders/picture.svg", picture=drawn, found=found, graph=graph)
    return download(svg, f"{found.start}-{found.end}.svg", "image/svg+xml")


@blueprint.get("/morphs")
def morphs() -> Page:
    form = Form()

    def work() -> Result:
        graph = chosen_graph(form)
        if not form.was_sent("word"):
            form["word"] = "times" if "times" in graph else example_pair(graph, EXAMPLE)[0]
        word = check_word(graph, typed_word(form, "word"))
        return {"graph": graph, "word": word, "groups": morphs_by_position(graph, word)}

    return show("ladders/morphs", work)


@blueprint.get("/morphs.txt")
def morphs_file() -> Page:
    item, library, most = chosen_dictionary(Form()), server().library, server().settings.download_mb
    graph = library.graph(item)
    if morph_file_length(graph) > most * MB:
        raise InputError(
            f"This file would be over the limit of {most} MB for a download. "
            "Make it with the command: wordwalk morphs --dictionary FILE"
        )
    body = library.remember(item, "morphs", lambda: "".join(morph_lines(graph)).encode(), len)
    return download(body, "morphs.txt", "text/plain")


@blueprint.get("/ladder/graph")
def shape() -> Page:
    form = Form()

    def work() -> Result:
        item, library = chosen_dictionary(form), server().library
        allowance = Effort(SURVEY_EFFORT * server().settings.search_effort)
        rows = library.remember(
            item, "survey", lambda: survey(library.graph(item), allowance), lambda r: 2000 * len(r)
        )
        return {"item": item, "rows": rows}

    return show("ladders/shape", work)

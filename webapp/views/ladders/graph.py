"""The dictionary as a graph: one word's neighbourhood to walk through, and the whole's figures."""

from functools import partial

from flask import Blueprint

from webapp.core.errors import InputError
from webapp.core.ladders.budget import BudgetedGraph
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.neighborhood import lay_out_neighborhood, walk_to
from webapp.core.ladders.survey import combine, survey
from webapp.services import services
from webapp.storage.items import Item
from webapp.views.ladders.forms import chosen_dictionary, chosen_word
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, show, show_error

blueprint = Blueprint("ladder_graph", __name__)

# A survey is made once for everyone, so it may cost more than a search.
SURVEY_BUDGETS = 3
ROWS_PRESENTED = 12


@blueprint.get("/ladder/graph")
def shape() -> Page:
    form = Form()

    def work() -> Result:
        item = chosen_dictionary(form)
        graph = services().library.graph(item)
        # Either half of the page is worth showing when the other is refused.
        page: dict[str, object] = {"item": item, "graph": graph}
        refusals = []
        for half in (partial(_drawing, form, graph), partial(_figures, item, graph)):
            try:
                page |= half()
            except InputError as refusal:
                refusals.append(refusal)
        return show_error("ladders/shape", form, refusals[0], **page) if refusals else page

    return show("ladders/shape", form, work)


def _drawing(form: Form, graph: Graph) -> dict[str, object]:
    if not form.was_sent("word") and form["from"] in graph:
        form["word"] = form["from"]
    elif not form.was_sent("word") and not any(graph.link_counts.values()):
        form["word"] = next(iter(graph), "")
    word = chosen_word(form, graph)
    walk = walk_to(graph, word, form["walk"].split())
    came_from = walk[-2] if len(walk) > 1 else ""
    drawing = lay_out_neighborhood(graph, word, came_from)
    return {"drawing": drawing, "walk": walk, "came_from": came_from}


def _figures(item: Item, graph: Graph) -> dict[str, object]:
    budgeted = BudgetedGraph(graph, SURVEY_BUDGETS * services().settings.search_effort)
    rows = services().library.remember(
        item, "survey", lambda: survey(budgeted), lambda rows: 2000 * len(rows)
    )
    rest = combine(rows[ROWS_PRESENTED:]) if len(rows) > ROWS_PRESENTED else None
    return {"rows": rows, "rest": rest, "rows_presented": ROWS_PRESENTED}

"""Watch the search, step by step."""

from flask import Blueprint

from webapp.core.ladders.moves import moves_for
from webapp.core.ladders.searches.algorithms import ALGORITHMS, BFS, read_algorithm
from webapp.core.ladders.searches.graph_layout import lay_out_graph
from webapp.core.ladders.searches.trace import Trace
from webapp.views.ladders.forms import (
    chosen_graph,
    chosen_pair,
    chosen_rules,
)
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, show

blueprint = Blueprint("ladder_search", __name__)

EXAMPLE = ("cat", "dog")
MOST_STEPS = 10**9
CHOICES = [(key, algorithm.name) for key, algorithm in ALGORITHMS.items()]


@blueprint.get("/ladder/search")
def search() -> Page:
    form = Form()
    if not form.was_sent("from", "to", "dictionary"):
        form["dictionary"] = "dozen"

    def work() -> Result:
        graph = chosen_graph(form)
        moves = moves_for(graph, *chosen_pair(form, graph, EXAMPLE), chosen_rules(form))
        algorithm = read_algorithm(form["algorithm"])
        trace = Trace(moves, algorithm, form.nearest("step", 0, MOST_STEPS))
        is_compared = algorithm is BFS and trace.step == trace.last_step
        return {
            "graph": graph,
            "trace": trace,
            "graph_layout": lay_out_graph(trace.moves),
            "step": trace.step,
            "frame": trace.frame,
            "outcomes": trace.compare() if is_compared else None,
        }

    return show("ladders/searches/search", form, work, algorithms=CHOICES)

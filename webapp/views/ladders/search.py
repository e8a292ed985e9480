"""Watch a search spread as a ripple, or two race."""

from flask import Blueprint

from webapp.core.ladders.moves import moves_for
from webapp.core.ladders.searches.algorithms import ALGORITHMS, read_algorithm
from webapp.core.ladders.searches.recording import record
from webapp.views.ladders.forms import chosen_graph, chosen_pair, chosen_rules
from webapp.views.ladders.ripples import LAST_STEP, Showing
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, show

blueprint = Blueprint("ladder_search", __name__)

EXAMPLES = {"dozen": ("cat", "dog")}
CHOICES = [(key, algorithm.name) for key, algorithm in ALGORITHMS.items()]


@blueprint.get("/ladder/search")
def search() -> Page:
    form = Form()

    def work() -> Result:
        graph = chosen_graph(form)
        pair = chosen_pair(form, graph, EXAMPLES.get(form["dictionary"], ()))
        moves = moves_for(graph, *pair, chosen_rules(form))
        fields = ["algorithm", "race"] if form["race"].strip() else ["algorithm"]
        recordings = [record(read_algorithm(form[name], name), moves) for name in fields]
        return {"showing": Showing(recordings, form.nearest("step", 0, LAST_STEP))}

    return show("ladders/searches/search", form, work, algorithms=CHOICES)

"""The tabs of the ladder pages, and what each takes over from the page in view."""

from flask import g, request

from webapp.library.bundled import DEFAULT_DICTIONARY
from webapp.views.ladders.forms import RULE_FIELDS
from webapp.web.form import Form
from webapp.web.navigation import Tab, tab


def ladder_tabs(form: Form, is_playing: bool) -> list[Tab]:
    """The tabs. Each keeps the rules, and most keep the pair too unless it was refused."""
    # Watch opens on a dozen words, which would be a poor default for the other pages.
    opens_on = "dozen" if request.endpoint == "ladder_search.search" else DEFAULT_DICTIONARY
    dictionary = [] if form["dictionary"] == opens_on else ["dictionary"]
    rules = pair = form.only(*dictionary, *RULE_FIELDS)
    if form.was_sent("from") and (is_playing or "error" not in g):
        pair = form.only("from", "to", "dictionary", *RULE_FIELDS)
    watch = tab("Watch", "ladder_search.search", pair)
    return [
        tab("Find", "ladders.solve", pair),
        tab("1-morphs", "ladders.morphs", pair),
        watch._replace(is_current=request.blueprint in ("ladder_search", "ladder_compare")),
        tab("Play", "ladder_game.play", rules),
        tab("Worksheet", "ladder_sheets.worksheet", rules),
        tab("Graph", "ladder_graph.shape", pair),
    ]

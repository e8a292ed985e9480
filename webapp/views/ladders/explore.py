"""Explore a dictionary: one word's 1-morphs and neighbourhood, and the shape of each length."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from flask import Blueprint, request

from webapp.core.csv_files import csv_file
from webapp.core.errors import InputError
from webapp.core.ladders.budget import BudgetedGraph, SearchTooLarge
from webapp.core.ladders.distances import farthest_from, hardest_pairs, usual_distance
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.morphs import morph_file_length, morph_lines, morphs_by_position
from webapp.core.ladders.neighborhood import lay_out_neighborhood, walk_to
from webapp.core.ladders.searches.sampling import usual_length
from webapp.core.ladders.survey import Survey, check_length, survey
from webapp.core.words import letter_count
from webapp.library import meanings
from webapp.services import services
from webapp.settings import MB
from webapp.storage.items import Item
from webapp.views.ladders.forms import chosen_dictionary, chosen_graph, chosen_word
from webapp.web.form import Form
from webapp.web.licences import licence_notice, licensed_download
from webapp.web.navigation import has_travelled
from webapp.web.rendering import Page, Result, show, show_error

T = TypeVar("T")

blueprint = Blueprint("ladder_explore", __name__)

# What is worked out once for everyone may cost more than a page's search.
SHARED_BUDGETS = 3
MOST_HARDEST_LISTED = 500


@blueprint.get("/ladder/explore")
@blueprint.get("/morphs", endpoint="morphs")
@blueprint.get("/ladder/graph", endpoint="walk")
def explore() -> Page:
    """One page at three addresses. At the last, where a walk goes on, the drawing comes first."""
    form = Form()

    def work() -> Result:
        item = chosen_dictionary(form)
        graph = services().library.graph(item)
        has_notice = bool(licence_notice(form["dictionary"]))
        page: dict[str, object] = {
            "item": item,
            "graph": graph,
            "leads_with_drawing": request.endpoint == "ladder_explore.walk",
            "download_fields": {**form.only("dictionary"), "zip": has_notice},
        }
        # Either half of the page is worth showing when the other is refused.
        refusals = []
        for half in (_about_the_word, _about_the_length):
            try:
                page |= half(form, item, graph)
            except InputError as refusal:
                if has_travelled(form, refusal.field):
                    raise
                refusals.append(refusal)
        return show_error("ladders/explore/page", form, refusals[0], **page) if refusals else page

    return show("ladders/explore/page", form, work)


@blueprint.get("/morphs.txt")
def morphs_file() -> Page:
    item, library = chosen_dictionary(Form()), services().library
    graph, most = library.graph(item), services().settings.download_mb
    if morph_file_length(graph) > most * MB:
        raise InputError(
            f"This file would be over the limit of {most} MB for a download. "
            "The command wordwalk morphs can make it."
        )
    body = library.remember(item, "morphs", lambda: "".join(morph_lines(graph)).encode(), len)
    return licensed_download(item, body, "morphs.txt", "text/plain")


@blueprint.get("/ladder/islands.csv")
def islands_file() -> Page:
    form = Form()
    item = chosen_dictionary(form)
    length = _chosen_length(form, services().library.graph(item))
    if not (shape := _survey(item, length)):
        raise InputError("This dictionary has too many words of that length to sort into islands.")

    def write() -> bytes:
        islands = enumerate([*shape.joined, *([word] for word in shape.lonely)], 1)
        rows = ((word, number, len(island)) for number, island in islands for word in island)
        return csv_file([("word", "island", "island_size"), *rows])

    body = services().library.remember(item, ("islands", length), write, len)
    return licensed_download(item, body, f"islands-{length}.csv", "text/csv")


def _about_the_word(form: Form, item: Item, graph: Graph) -> dict[str, object]:
    if not form.was_sent("word"):
        form["word"] = _word_to_open_on(form, item, graph)
    word = chosen_word(form, chosen_graph(form))
    walk = walk_to(graph, word, form["walk"].split())
    came_from = walk[-2] if len(walk) > 1 else ""
    return {
        "word": word,
        "groups": morphs_by_position(graph, word),
        "meaning": meanings.clues_for(services().library, item).meaning(word),
        "drawing": lay_out_neighborhood(graph, word, came_from),
        "walk": walk,
        "came_from": came_from,
        "farthest": _shared(item, "farthest", word, partial(farthest_from, word=word)),
    }


def _word_to_open_on(form: Form, item: Item, graph: Graph) -> str:
    """The pair's first word, or a word of the chosen length, or "" for the usual example."""
    if form["from"] in graph:
        return form["from"]
    length = form.nearest("length", 0, services().settings.word_letters)
    if length in graph.by_length:
        shape = _survey(item, length)
        best = shape.best_connected if shape else []
        return best[0][0] if best else graph.by_length[length][0]
    return "" if any(graph.link_counts.values()) else next(iter(graph), "")


def _about_the_length(form: Form, item: Item, graph: Graph) -> dict[str, object]:
    length = _chosen_length(form, graph)
    hardest = partial(hardest_pairs, length=length, most_listed=MOST_HARDEST_LISTED)
    return {
        "length": length,
        "shape": _survey(item, length),
        "hardest": _shared(item, "hardest", length, hardest),
        "usual": _shared(item, "usual", length, partial(usual_distance, length=length)),
        "surveys": _shared(item, "surveys", None, _survey_every_length),
    }


def _chosen_length(form: Form, graph: Graph) -> int:
    if form["length"].strip():
        longest = services().settings.word_letters
        return check_length(graph, form.number("length", "The number of letters", 1, longest))
    if form["word"] in graph:
        return letter_count(graph.spell(form["word"]))
    return check_length(graph, usual_length(graph))


def _survey(item: Item, length: int) -> Survey | None:
    return _shared(item, "survey", length, partial(survey, length=length))


def _survey_every_length(graph: Graph) -> list[Survey]:
    return [survey(graph, length) for length in graph.by_length]


def _shared(item: Item, name: str, key: Hashable, work: Callable[[Graph], T]) -> T | None:
    """What `work` gives, or None if it is over the budget. Either is found once for everyone."""
    library = services().library

    def build() -> T | None:
        budget = SHARED_BUDGETS * services().settings.search_effort
        try:
            return work(BudgetedGraph(library.graph(item), budget))
        except SearchTooLarge:
            return None

    # The words belong to the graph, so a result takes about as much room as its printed form.
    return library.remember(item, (name, key), build, lambda result: 500 + len(repr(result)))

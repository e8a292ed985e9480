"""The front page and the manual for students."""

from flask import Blueprint

from webapp.core.ladders.picture import draw
from webapp.core.ladders.search import find_ladders, ripples
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.prefix_map import PrefixMap
from webapp.library import bundled
from webapp.views.rendering import Page, show
from webapp.views.visitor import server

blueprint = Blueprint("home", __name__)


@blueprint.get("/")
def home() -> Page:
    # The smallest bundled items, so that the first page waits for no large index.
    library, items = server().library, bundled.items()
    ladder = find_ladders(library.graph(items["dozen"]), "cat", "dog").ladder(0)
    passage = library.index(items["blake"]).generate(2, 24, seed=5)
    return show("home/home", ladder=ladder, passage=passage)


@blueprint.get("/how-it-works")
def how_it_works() -> Page:
    library, items = server().library, bundled.items()
    graph, index = library.graph(items["dozen"]), library.index(items["tiny"])
    found = find_ladders(graph, "cat", "dog")
    return show(
        "home/how_it_works",
        words=list(graph),
        found=found,
        rings=[sorted(layer) for layer in ripples("cat", found.moves)],
        picture=draw(found),
        text=library.content(items["tiny"]),
        entries=PrefixMap(Model([Source(index)], 3), order="choice").page(0, 4),
        rows=[index.tokens_at(int(index.places[row]), 4) for row in index.rows(["the"])],
        passage=index.generate(3, 16, seed=2),
    )

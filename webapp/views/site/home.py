"""The front page and the manual for students."""

from datetime import date
from functools import lru_cache

from flask import Blueprint, redirect, request

from webapp.core.ladders.game.puzzles import DAILY_LENGTH, puzzle_of_the_day
from webapp.core.ladders.moves import Moves
from webapp.core.ladders.search import find_ladders, layers_from
from webapp.core.ladders.searches.algorithms import BFS
from webapp.core.ladders.searches.recording import record
from webapp.core.ladders.solution.ladder_layout import lay_out_ladders
from webapp.core.ngrams.explanations.by_hand import HandWriter
from webapp.core.ngrams.explanations.prefix_map import PrefixMap
from webapp.core.ngrams.model import Model, Source
from webapp.core.ngrams.writer import Request, write
from webapp.core.words import Word
from webapp.library import bundled
from webapp.services import services
from webapp.views.ladders.ripples import Showing
from webapp.views.ladders.today import students_day
from webapp.views.writer.steps import next_choice, picks_in
from webapp.web.form import Form, link
from webapp.web.rendering import Page, show
from webapp.web.visitor import become_owner

blueprint = Blueprint("home", __name__)

EXAMPLE_PAIR = {"from": "cold", "to": "warm"}


@blueprint.get("/")
def home() -> Page:
    if (form := Form()).was_sent(*EXAMPLE_PAIR):
        # The boxes only show the example, since typing would be added to words that they held.
        pair = {name: form[name].strip() or word for name, word in EXAMPLE_PAIR.items()}
        return redirect(link("ladders.solve", **pair))
    become_owner()  # joining a class needs the cookie
    # The smallest bundled items, so that the first page waits for no large index.
    library, items = services().library, bundled.items()
    ladder = find_ladders(library.graph(items["dozen"]), "cat", "dog").ladder(0)
    passage = write(Model([Source(library.index(items["blake"]))], 2), Request(24), seed=5)
    today = students_day()
    shown = {"ladder": ladder, "passage": passage, "today": today, "daily": _daily(today)}
    return show("site/home", Form.blank(), example=EXAMPLE_PAIR, **shown)


@lru_cache(maxsize=4)
def _daily(day: date) -> tuple[Word, Word, int | None]:
    puzzle = puzzle_of_the_day(
        bundled.words_of_length(bundled.DEFAULT_DICTIONARY, DAILY_LENGTH), day
    )
    return puzzle.start, puzzle.end, puzzle.steps


@blueprint.get("/how-it-works")
def how_it_works() -> Page:
    """The page, or only its little writer when a word has been picked or rolled there."""
    form, library, items = Form(), services().library, bundled.items()
    model = Model([Source(index := library.index(items["tiny"]))], 3)
    choosing = next_choice(form, HandWriter(model, 1, "we walk to the", picks_in(form)))
    if isinstance(choosing, Page):
        return choosing
    if request.headers.get("HX-Target") == "little-writer":
        return show("site/little_writer", form, **choosing)
    graph, english = library.graph(items["dozen"]), library.graph(items["english"])
    found = find_ladders(graph, "cat", "dog")
    return show(
        "site/how_it_works",
        form,
        words=list(graph),
        found=found,
        rings=[sorted(layer) for layer in layers_from("cat", found.moves)],
        picture=lay_out_ladders(found),
        small_ripple=Showing([record(BFS, found.moves)], step=0),
        real_ripple=Showing([record(BFS, Moves(english, ("cold", "warm")))]),
        text=library.content(items["tiny"]),
        entries=PrefixMap(model, order="choice").page(0, 4),
        rows=[index.tokens_at(int(index.suffix_array[row]), 4) for row in index.rows(["the"])],
        passage=write(model, Request(16), seed=2),
        **choosing,
    )

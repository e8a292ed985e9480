"""Be the model, read its map, and compare values of N."""

import threading

from flask import Blueprint, redirect

from webapp.core.dice import Dice, fresh_seed, read_seed
from webapp.core.errors import InputError
from webapp.core.ngrams.explanations import comparison
from webapp.core.ngrams.explanations.by_hand import HandWriter
from webapp.core.ngrams.explanations.diagram import draw_chain
from webapp.core.ngrams.explanations.explain import odds_after
from webapp.core.ngrams.explanations.prefix_map import ORDERS, PrefixMap
from webapp.services import services
from webapp.settings import MB
from webapp.views.writer.forms import chosen_model, first_source, settle_seed, writer_form
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, download, paging, show
from webapp.web.visitor import open_item

blueprint = Blueprint("writer_lessons", __name__)

EXAMPLE_SEED = 504  # opens Alice on “it would”, which has a clear favourite and a few rivals
BARS, MORE_BARS = 8, 200
PREFIXES_A_PAGE = 40
# A class that downloads one map shares one copy. Different maps wait their turn.
_ONE_MAP_AT_A_TIME = threading.Lock()


@blueprint.get("/writer/steps")
def steps() -> Page:
    form = writer_form(n="3")

    def work() -> Result:
        model = chosen_model(form)
        picks = filter(None, form["picks"].split("."))
        writer = HandWriter(model, read_seed(form["seed"]), form["start"], picks)
        if form.is_on("roll"):
            writer.roll(Dice(fresh_seed()))
            return redirect(form.address(picks=".".join(map(str, writer.picks)), roll=None))
        choices = len(model.choices(writer.context).tokens)
        page = paging(form, choices, MORE_BARS if form.is_on("more") else BARS)
        odds = odds_after(model, writer.context, page.size, skip=page.first_row)
        return {"model": model, "writer": writer, "odds": odds, "page": page}

    return settle_seed(form, EXAMPLE_SEED) or show("writer/explanations/steps", form, work)


@blueprint.get("/writer/map")
def prefix_map() -> Page:
    form = _map_form()

    def work() -> Result:
        model = chosen_model(form, one_text=True)
        listed = PrefixMap(model, form["search"], form["order"])
        page = paging(form, len(listed), PREFIXES_A_PAGE)
        return {
            "model": model,
            "listed": listed,
            "page": page,
            "entries": listed.page(page.first_row, page.size),
            "diagram": draw_chain(model),
        }

    return show("writer/explanations/map", form, work, orders=ORDERS)


@blueprint.get("/writer/map.csv")
def prefix_map_file() -> Page:
    form, most = _map_form(), services().settings.download_mb
    if len(form.all("text")) > 1:
        raise InputError("A map shows one text at a time. Leave one text in the address.")
    model = chosen_model(form)

    def write_file() -> bytes:
        with _ONE_MAP_AT_A_TIME:
            listed = PrefixMap(model, form["search"], form["order"])
            if listed.csv_length() > most * MB:
                raise InputError(
                    f"This map would be over the limit of {most} MB for a download. "
                    "Lower N, or search for a word first."
                )
            return b"".join(chunk.encode(errors="replace") for chunk in listed.csv_chunks())

    what = ("map", model.n, model.characters, form["search"], form["order"])
    body = services().library.remember(open_item("text", form["text"]), what, write_file, len)
    return download(body, f"map-n{model.n}.csv", "text/csv")


@blueprint.get("/writer/compare")
def compare() -> Page:
    form = writer_form()

    def work() -> Result:
        source, seed = first_source(form), read_seed(form["seed"])
        item = open_item("text", form["text"])
        library, characters = services().library, source.index.characters
        samples = library.samples(item, characters, seed)
        return {
            "source": source,
            "samples": samples,
            "curve": library.perplexities(item, characters),
        }

    return settle_seed(form) or show(
        "writer/explanations/compare",
        form,
        work,
        measured=comparison.SAMPLE,
        long_run=comparison.LONG_RUN,
    )


def _map_form() -> Form:
    return writer_form(text="tiny", n="3", order="common")

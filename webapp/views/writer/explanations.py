"""Read a model's map, and compare values of N."""

import threading

from flask import Blueprint

from webapp.core.dice import read_seed
from webapp.core.errors import InputError
from webapp.core.ngrams.explanations import comparison
from webapp.core.ngrams.explanations.diagram import draw_chain
from webapp.core.ngrams.explanations.prefix_map import ORDERS, PrefixMap
from webapp.services import services
from webapp.settings import MB
from webapp.views.writer.forms import chosen_model, first_source, settle_seed, writer_form
from webapp.views.writer.steps import steps
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, download, paging, show
from webapp.web.visitor import open_item

blueprint = Blueprint("writer_lessons", __name__)

PREFIXES_A_PAGE = 40
# A class that downloads one map shares one copy. Different maps wait their turn.
_ONE_MAP_AT_A_TIME = threading.Lock()


blueprint.add_url_rule("/writer/steps", view_func=steps)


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

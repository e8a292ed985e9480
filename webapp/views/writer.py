"""The random writer, and where its passages came from."""

from flask import Blueprint

from webapp.core.dice import LARGEST_SEED, read_seed
from webapp.core.errors import InputError
from webapp.core.ngrams.lessons.explain import explain
from webapp.core.ngrams.lessons.origins import is_quotation, trace_origins
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.writer import Passage, Request, read_length, write
from webapp.views.forms.writer import chosen_model, settle_seed, writer_form
from webapp.views.support.form import Form
from webapp.views.support.rendering import Page, Result, download, show
from webapp.views.support.visitor import server

blueprint = Blueprint("writer", __name__)

DEFAULTS = {"n": "3", "words": "80"}


@blueprint.get("/writer")
def passages() -> Page:
    form = writer_form(**DEFAULTS)

    def work() -> Result:
        model = chosen_model(form)
        written = _write(form, model)
        result = {
            "model": model,
            "passages": written,
            "quotations": [is_quotation(model, passage.tokens) for passage in written],
        }
        if form.is_on("marks"):
            result["origins"] = [trace_origins(model, passage) for passage in written]
        if form.is_on("marks") and form["at"]:
            number = form.number("of", "The passage", 0, len(written) - 1)
            at = form.number("at", f"The {model.unit}", 0, len(written[number].tokens) - 1)
            result |= {"chosen": (number, at), "explanation": explain(model, written[number], at)}
        return result

    return settle_seed(form) or show("writer/passages", form, work)


@blueprint.get("/writer.txt")
def passages_file() -> Page:
    form = writer_form(**DEFAULTS)
    if new_seed := settle_seed(form):
        return new_seed
    written = _write(form, chosen_model(form))
    body = "\n\n".join(passage.framed for passage in written) + "\n"
    return download(body, f"passage-{written[0].seed}.txt", "text/plain")


def _write(form: Form, model: Model) -> list[Passage]:
    """Passage k has the seed plus k, so each can be had alone, here or by command."""
    settings = server().settings
    length = read_length(form["words"], model, settings.passage_words)
    count = form.number("passages", "The number of passages", 1, settings.passages)
    request = Request(length, form["start"], form.is_on("sentences"), form.is_on("line_breaks"))
    if not model.is_classic or request.line_breaks or form.is_on("marks"):
        most = settings.page_words // len(model.sources)
        if length * count > most:
            raise InputError(
                f"With these controls or marks on, a page takes {most:,} {model.unit}s in all. "
                f"Ask for fewer {model.unit}s or passages.",
                "words",
            )
    seed = read_seed(form["seed"])
    return [write(model, request, (seed + k) % (LARGEST_SEED + 1)) for k in range(count)]

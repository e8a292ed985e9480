"""The random writer, and where its passages came from."""

from contextlib import suppress

from flask import Blueprint, redirect, request
from werkzeug.datastructures import MultiDict

from webapp.core.dice import LARGEST_SEED, read_seed
from webapp.core.errors import InputError
from webapp.core.ngrams.explanations.comparison import compare
from webapp.core.ngrams.explanations.explain import explain
from webapp.core.ngrams.explanations.marks import marked_words
from webapp.core.ngrams.explanations.origins import (
    is_lopsided,
    main_quotation,
    text_shares,
    trace_origins,
)
from webapp.core.ngrams.model import Model
from webapp.core.ngrams.writer import Passage, Request, read_length, write
from webapp.services import services
from webapp.storage.items import Item
from webapp.views.writer.forms import (
    chosen_model,
    first_source,
    settle_seed,
    writer_controls,
    writer_form,
)
from webapp.views.writer.suiting import SINGLE_SPACED, suit, suited_fields, suited_to_texts
from webapp.views.writer.tabs import writer_tabs
from webapp.web.form import Form, link
from webapp.web.rendering import Page, Result, download, show
from webapp.web.visitor import open_item, owner

blueprint = Blueprint("writer", __name__)
blueprint.add_app_template_global(writer_tabs)
blueprint.add_app_template_global(writer_controls)

DEFAULTS = {"n": "3", "words": "80"}
PAGE_ONLY_FIELDS = ["marks", "at", "of"]


@blueprint.get("/writer")
def passages() -> Page:
    form, needs_new_address = writer_form(**DEFAULTS), False
    with suppress(InputError):  # the page says what is wrong, beside its field
        needs_new_address = suit(form) and _is_a_browser() and not form.has_emptied_field

    def work() -> Result:
        model = chosen_model(form)
        written, suited = _write(form, model), suited_to_texts(form)
        result = {
            "model": model,
            "passages": written,
            "quotations": [main_quotation(model, passage.model_tokens) for passage in written],
            "suited": suited_fields(suited),
            "has_choices": suited.has_choices,
            "own_text": _own_text(form),
            "file_address": form.address_of(".passages_file", **dict.fromkeys(PAGE_ONLY_FIELDS)),
            "round_address": _round_address(form, model, written[0]),
        }
        if len(model.sources) > 1:
            shares = text_shares(model, written)
            result |= {"shares": shares, "lopsided": is_lopsided(model, shares)}
        if form.is_on("marks"):
            result |= _marks(form, model, written)
        return result

    if new_seed := settle_seed(form):
        return new_seed
    return redirect(form.address()) if needs_new_address else show("writer/passages", form, work)


@blueprint.get("/writer.txt")
def passages_file() -> Page:
    suit(form := writer_form(**DEFAULTS))
    if new_seed := settle_seed(form):
        return new_seed
    written = _write(form, chosen_model(form))
    body = "\n\n".join(passage.framed for passage in written) + "\n"
    return download(body, f"passage-{written[0].seed}.txt", "text/plain")


def passages_at(page: str, fields: MultiDict[str, str]) -> list[str]:
    """The passages that a page shows for these fields. With no seed, they are its example's."""
    form = writer_form(fields, **DEFAULTS, seed="1")
    if page == "/writer":
        suit(form)
        return [passage.framed for passage in _write(form, chosen_model(form))]
    if page != "/writer/compare":
        return []
    index = first_source(form).index
    return [
        f"N = {each.n}: ... {index.separator.join(text for text, _ in each.pieces)} ..."
        for each in compare(index, read_seed(form["seed"]))
    ]


def _write(form: Form, model: Model) -> list[Passage]:
    """The page's passages. Number k has the seed plus k, so each can be had alone."""
    settings = services().settings
    length = read_length(form["words"], model, settings.passage_words)
    count = form.number("passages", "The number of passages", 1, settings.passages)
    sentences, line_breaks, tidy_quotes = map(
        form.is_on, ("sentences", "line_breaks", "tidy_quotes")
    )
    blank_lines = form["line_breaks"] != SINGLE_SPACED
    wanted = Request(
        length, form["start"], sentences, line_breaks, tidy_quotes, form["containing"], blank_lines
    )
    is_slow = not model.is_classic or line_breaks or wanted.containing
    if is_slow and length * count > _most_words(model):
        raise InputError(
            "With a temperature, a mix, line breaks or a word to contain, a page takes "
            f"{_most_words(model):,} {model.unit}s in all. Ask for fewer, or for fewer passages.",
            "words",
        )
    seed = read_seed(form["seed"])
    return [write(model, wanted, (seed + k) % (LARGEST_SEED + 1)) for k in range(count)]


def _is_a_browser() -> bool:
    """Whether a browser is asking. A program gets its passage without a redirect."""
    return "text/html" in request.accept_mimetypes.values() or "HX-Request" in request.headers


def _own_text(form: Form) -> Item | None:
    """The page's one text, if this visitor may correct it."""
    text = open_item("text", form["text"])
    return text if text.belongs_to(owner()) and len(form.all("text")) == 1 else None


def _round_address(form: Form, model: Model, passage: Passage) -> str:
    """The form for a class round that goes on from the passage's first words."""
    fields: dict[str, object] = {"kind": "word", "text": form["text"]}
    if not model.characters:
        fields |= {"n": model.n, "start": " ".join(passage.model_tokens[:10])}
    return link("class_board.board", **fields)


def _marks(form: Form, model: Model, written: list[Passage]) -> dict[str, object]:
    if read_length(form["words"], model, 10**9) * len(written) > _most_words(model):
        return {"most_marked": _most_words(model)}
    origins = [trace_origins(model, passage) for passage in written]
    marks: dict[str, object] = {"origins": origins, "marked_words": marked_words}
    if form["at"]:
        number = form.nearest("of", 0, len(written) - 1)
        at = form.nearest("at", 0, len(written[number].tokens) - 1)
        explanation = explain(model, written[number], origins[number].runs, at)
        marks |= {"chosen": (number, at), "explanation": explanation}
    return marks


def _most_words(model: Model) -> int:
    return services().settings.page_words // len(model.sources)

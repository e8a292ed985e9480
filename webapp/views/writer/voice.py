"""A text's typical phrases, its voice beside another, and its model as a booklet."""

from flask import Blueprint, redirect

from webapp.core.errors import InputError, quoted
from webapp.core.ngrams.explanations.booklet import LARGEST_N, MOST_TOKENS, entries, model_to_print
from webapp.core.ngrams.voice.typical import MOST_LISTED
from webapp.library import bundled
from webapp.services import services
from webapp.storage.items import Item
from webapp.views.writer.forms import first_source, source_of, writer_form
from webapp.views.writer.two_voices import voices
from webapp.web.form import Form, link
from webapp.web.navigation import has_travelled
from webapp.web.rendering import Page, Result, download, paging, show
from webapp.web.visitor import open_item

blueprint = Blueprint("writer_voice", __name__)

PHRASES_A_PAGE, OCCURRENCES_A_PAGE = 20, 30

blueprint.add_url_rule("/writer/voices", view_func=voices)


@blueprint.get("/writer/phrases")
def phrases() -> Page:
    form = writer_form()

    def lists() -> Result:
        text = open_item("text", form["text"])
        typical = services().library.typical_phrases(text, [])
        page = paging(form, len(typical.commonest), PHRASES_A_PAGE)
        return {"item": text, "typical": typical, "page": page}

    if form["phrase"].strip():
        return show("writer/occurrences", form, lambda: _occurrences(form))
    if form["against"]:
        return redirect(link(".voices", text=[form["text"], form["against"]]))
    return show("writer/phrases", form, lists, most_listed=MOST_LISTED)


@blueprint.get("/writer/phrases.csv")
def phrases_file() -> Page:
    form = writer_form()
    text = open_item("text", form["text"])
    typical = services().library.typical_phrases(text, _others(form, text))
    return download(typical.as_csv(), "phrases.csv", "text/csv")


@blueprint.get("/writer/booklet")
def booklet() -> Page:
    form = writer_form(text="tiny", n="2")
    if has_travelled(form, "text"):
        form["opening"] = True

    def work() -> Result:
        source, n = first_source(form), form.number("n", "For a booklet, N", 1, LARGEST_N)
        model = model_to_print(source, n, form.is_on("opening"))
        return {
            "model": model,
            "entries": entries(model),
            "is_cut": len(source.index) > MOST_TOKENS,
        }

    return show("writer/explanations/booklet", form, work, most_tokens=MOST_TOKENS)


def _others(form: Form, text: Item) -> list[Item]:
    if form["against"] == text.id:
        raise InputError("A text cannot be compared with itself. Choose another.", "against")
    if form["against"]:
        return [open_item("text", form["against"])]
    return [bundled.items()[name] for name in bundled.AUTHORS if name != text.id]


def _occurrences(form: Form) -> Result:
    words = services().library.words_of(text := open_item("text", form["text"]))
    found = words.occurrences(form["phrase"])
    if not len(found.firsts):
        raise InputError(f"The text never says {quoted(form['phrase'])}.", "phrase")
    page = paging(form, len(found.firsts), OCCURRENCES_A_PAGE)
    shown = slice(page.first_row, page.first_row + page.size)
    return {
        "source": source_of(text),
        "spelt": words.usual_spelling(found.firsts, found.lasts),
        "count": len(found.firsts),
        "broken": found.broken,
        "page": page,
        "seen": list(map(words.in_context, found.firsts[shown], found.lasts[shown])),
    }

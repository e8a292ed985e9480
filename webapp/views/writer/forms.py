"""The fields that the writer pages share."""

from itertools import zip_longest
from urllib.parse import quote_plus

from flask import redirect
from werkzeug.datastructures import MultiDict

from webapp.core.dice import fresh_seed
from webapp.core.ngrams.model import (
    Model,
    Source,
    check_mix_size,
    read_n,
    read_temperature,
    read_weight,
)
from webapp.library.bundled import DEFAULT_TEXT
from webapp.services import services
from webapp.storage.items import Item
from webapp.web.form import Form
from webapp.web.long_forms import LONGEST_ADDRESS
from webapp.web.masking import shown
from webapp.web.rendering import Page
from webapp.web.visitor import open_item, owner

CONTROLS = [
    *("n", "characters", "words", "passages", "start", "containing", "temperature"),
    *("sentences", "line_breaks", "tidy_quotes", "marks", "order", "passage", "smoothing"),
]


def writer_form(sent: MultiDict[str, str] | None = None, /, **defaults: str) -> Form:
    """The form, with the empty rows of a mix taken out."""
    form = Form({"text": DEFAULT_TEXT} | defaults, sent)
    rows = zip_longest(form.all("text"), form.all("weight"), fillvalue="")
    mix = [(text, weight.strip() or "1") for text, weight in rows if text]
    form["text"] = [text for text, _ in mix] or DEFAULT_TEXT
    form["weight"] = [weight for _, weight in mix] if len(mix) > 1 else None
    if form["temperature"] == "1":
        form["temperature"] = None
    return form


def settle_seed(form: Form, example: int = 1) -> Page | None:
    """Send a request for a new passage on to a new seed. An example has a seed of its own.

    The form sends the seed that it `had` too, so a seed that has just been typed is used, once.
    """
    is_typed = form.was_sent("had") and form["seed"].strip() not in ("", form["had"])
    is_blank = not form["seed"].strip() and form.was_sent("seed", "n", "words")
    if (is_blank or form.is_on("again")) and not form.has_emptied_field:
        seed = form["seed"].strip() if is_typed else fresh_seed()
        return redirect(form.address(seed=seed, again=None, had=None))
    form["seed"], form["had"], form["again"] = form["seed"].strip() or example, None, None
    return None


def first_source(form: Form) -> Source:
    """The text of a page that shows only one. The rest of a mix waits in the address."""
    return _source(form, form["text"], "1")


def chosen_sources(form: Form) -> list[Source]:
    check_mix_size(len(form.all("text")))
    mix = zip_longest(form.all("text"), form.all("weight"), fillvalue="1")
    return [_source(form, text_id, weight) for text_id, weight in mix]


def chosen_model(form: Form, one_text: bool = False) -> Model:
    sources = [first_source(form)] if one_text else chosen_sources(form)
    if not form.was_sent("n"):
        # A link to a very short text must still open on something that works.
        form["n"] = min(read_n(form["n"]), *(len(source.index) for source in sources))
    n, temperature = read_n(form["n"]), read_temperature(form["temperature"] or 1)
    return Model(sources, n, temperature)


def source_of(text: Item, characters: bool = False, weight: float = 1) -> Source:
    library = services().library
    files = library.files_in(text) if text.owner == owner() else ()  # often students' names
    return Source(library.index(shown(text), characters), weight, text.name, files)


def _source(form: Form, text_id: str, weight: str) -> Source:
    return source_of(open_item("text", text_id), form.is_on("characters"), read_weight(weight))


def writer_controls(form: Form) -> dict[str, list[str]]:
    """How the writer's page was set, to last while a text is uploaded from there."""
    controls = form.only(*CONTROLS)
    if form.is_on("carried"):  # the start is then a passage of the last text
        controls.pop("start", None)
    if len(quote_plus(form["passage"])) > LONGEST_ADDRESS / 2:
        del controls["passage"]
    return controls

"""How well a text predicts a passage: Surprise, and Guess the author."""

from flask import Blueprint

from webapp.core.errors import InputError
from webapp.core.ngrams.authors import guess_author, need_letters
from webapp.core.ngrams.explanations.surprise import evidence, surprises
from webapp.core.ngrams.model import Source, read_n
from webapp.core.ngrams.scoring import DEFAULT_N, SMOOTHINGS, score, trim
from webapp.library import bundled
from webapp.services import services
from webapp.settings import MB
from webapp.storage.items import Item
from webapp.views.writer.forms import first_source, writer_form
from webapp.web.form import Form
from webapp.web.long_forms import fits_in_address, sent_values, to_its_address
from webapp.web.masking import shown
from webapp.web.navigation import has_travelled
from webapp.web.rendering import Page, Result, show
from webapp.web.visitor import choices, open_item

blueprint = Blueprint("writer_scoring", __name__)

MOST_SURPRISES, MOST_RANKED_TEXTS = 300, 100
MOST_RANKED_WORDS, MOST_RANKED_LETTERS = 1000, 3000
SENTENCE = "Alice was beginning to get very tired of pizza"
PASSAGE = (
    "She had been persuaded that the Admiral's opinion could be of very little consequence to "
    "her family; and yet it was impossible not to feel some agitation when the carriage stopped."
)


@blueprint.route("/writer/surprise", methods=["GET", "POST"])
def surprise() -> Page:
    form = writer_form(sent_values(), n=str(DEFAULT_N), smoothing="kneser-ney", passage=SENTENCE)

    def work() -> Result:
        source, n = first_source(form), read_n(form["n"])
        passage, was_cut = trim(form["passage"], source.index.characters, MOST_SURPRISES)
        scored = score(source.index, passage, n, form["smoothing"])
        rows = surprises(source.index, scored, n)
        return {"source": source, "n": n, "score": scored, "rows": rows, "was_cut": was_cut}

    page = {"smoothings": SMOOTHINGS, "shareable": fits_in_address(form)}
    return to_its_address(form) or show("writer/explanations/surprise", form, work, **page)


@blueprint.route("/writer/author", methods=["GET", "POST"])
def author() -> Page:
    form = Form({"n": str(DEFAULT_N), "passage": PASSAGE}, sent_values())
    uploads = [text.id for text in choices("text") if not text.is_bundled]
    in_address = [each for each in form.all("text") if each not in bundled.items()]
    usual = _usual_candidates(list(dict.fromkeys(in_address + uploads)))
    if not form.was_sent("among", "chosen"):
        form["among"] = usual
    elif has_travelled(form, "text"):  # a text that has just been uploaded is a candidate too
        is_as_it_opened = set(bundled.AUTHORS) <= set(form.all("among"))
        ticked = list(dict.fromkeys(form.all("text") + form.all("among")))
        form["among"] = usual if is_as_it_opened and in_address else ticked[:MOST_RANKED_TEXTS]
    # The example imitates a bundled author, so it would say nothing about uploads.
    is_waiting = not form.was_sent("passage") and set(bundled.AUTHORS).isdisjoint(form.all("among"))
    if is_waiting:
        form["passage"] = None

    def work() -> Result:
        items = {each: shown(open_item("text", each)) for each in form.all("among")}
        if not 2 <= len(items) <= MOST_RANKED_TEXTS:
            raise InputError(f"Tick from 2 to {MOST_RANKED_TEXTS} texts to choose among.", "among")
        left_out = set(uploads) - set(items)
        candidates: dict[str, object] = {
            "candidates": list(items.values()),
            "left_out": [text for text in choices("text") if text.id in left_out],
        }
        return candidates if is_waiting else candidates | _guess(form, items)

    shareable = fits_in_address(form)
    return to_its_address(form) or show(
        "writer/explanations/author", form, work, shareable=shareable
    )


def _guess(form: Form, items: dict[str, Item]) -> dict[str, object]:
    library, texts = services().library, list(items.values())
    by_letters = form.is_on("characters") or (
        sum(text.content_bytes for text in texts) <= library.settings.character_text_mb * MB
        and need_letters(map(library.index, texts))
    )
    indexes = {key: library.index(item, by_letters) for key, item in items.items()}
    most = MOST_RANKED_LETTERS if by_letters else MOST_RANKED_WORDS
    passage, was_cut = trim(form["passage"], by_letters, most)
    different_tokens = library.different_tokens(texts, by_letters)
    guess = guess_author(indexes, passage, read_n(form["n"]), different_tokens)
    (_, best), (_, second) = guess.ranking[:2]
    return {
        "guess": guess,
        "ranking": [(items[key], scored, len(indexes[key])) for key, scored in guess.ranking],
        "by_letters": by_letters,
        "sides": [evidence(best, second), evidence(second, best)],
        "was_cut": was_cut,
        "sources": list(map(Source, indexes.values())),
    }


def _usual_candidates(uploads: list[str]) -> list[str]:
    """The uploads alone if there are two, since the bundled books would win by their length."""
    return uploads[:MOST_RANKED_TEXTS] if len(uploads) > 1 else [*uploads, *bundled.AUTHORS]

"""Be the model: the writer, word by word."""

from flask import redirect

from webapp.core.dice import Dice, fresh_seed, read_seed
from webapp.core.ngrams.explanations.by_hand import HandWriter, seed_with_a_choice
from webapp.core.ngrams.explanations.explain import odds_after, places_of_candidates
from webapp.core.ngrams.model import Model, read_n
from webapp.views.writer.forms import chosen_model, writer_form
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, paging, show

EXAMPLE_SEED = 504  # opens Alice on “it would”, which has a clear favourite and a few rivals
BARS, MORE_BARS = 6, 200


def steps() -> Page:
    form = writer_form(n="3")

    def work() -> Result:
        model = chosen_model(form)
        if not form["seed"].strip():
            is_new = form.was_sent("seed")
            form["seed"] = seed_with_a_choice(model, fresh_seed() if is_new else EXAMPLE_SEED)
            if is_new:
                return redirect(form.address())
        if form.was_sent("built_at"):
            return redirect(_address_at_this_n(form, model))
        return next_choice(form, _writer(form, model))

    return show("writer/explanations/steps", form, work)


def next_choice(form: Form, writer: HandWriter) -> Result:
    """The candidates for the writer's next word or, after a roll, the way to the page with it."""
    if form.is_on("roll"):
        writer.roll(Dice(fresh_seed()))
        return redirect(form.address(picks=".".join(map(str, writer.picks)), roll=None))
    model = writer.model
    choices = len(model.choices(writer.context).tokens)
    page = paging(form, choices, MORE_BARS if form.is_on("more") else BARS)
    odds = odds_after(model, writer.context, page.size, skip=page.first_row)
    choosing = {"odds": odds, "places": places_of_candidates(model, odds), "page": page}
    return {"model": model, "writer": writer, "undone": _undone(form, writer), **choosing}


def picks_in(form: Form) -> list[str]:
    return [pick for pick in form["picks"].split(".") if pick]


def _writer(form: Form, model: Model) -> HandWriter:
    return HandWriter(model, read_seed(form["seed"]), form["start"], picks_in(form))


def _undone(form: Form, writer: HandWriter) -> str | None:
    """The address of the passage less its last word, if it has one to take back."""
    if writer.picks:
        return form.address(picks=".".join(map(str, writer.picks[:-1])), more=None, page=None)
    if form.is_on("carried") and len(writer.shown) >= max(2, writer.model.n):
        shorter = writer.model.separator.join(writer.shown[:-1])
        return form.address(start=shorter, more=None, page=None)
    return None


def _address_at_this_n(form: Form, model: Model) -> str:
    """Picks mean nothing at another N, so there the passage so far becomes the start."""
    built_at, form["built_at"] = read_n(form["built_at"]), None
    if built_at == model.n:
        return form.address()
    so_far = _writer(form, Model(model.sources, built_at)).shown
    return form.address(start=model.separator.join(so_far), carried=True, picks=None, page=None)

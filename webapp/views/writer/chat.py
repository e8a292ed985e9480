"""Chat with an N-gram model. A student's own training lines live in the address alone."""

from flask import Blueprint

from webapp.core.dice import fresh_seed, read_seed
from webapp.core.ngrams.explanations.chat import (
    Chatbot,
    Diff,
    apply_diff,
    diff_lines,
    training_lines,
    with_numbers,
    without_numbers,
)
from webapp.core.ngrams.model import LARGEST_N
from webapp.core.numbers import whole_number
from webapp.library import bundled
from webapp.web.form import Form
from webapp.web.long_forms import fits_in_address, sent_values, to_its_address
from webapp.web.rendering import Page, Result, show

blueprint = Blueprint("writer_chat", __name__)

DEFAULTS = {"ask": "Where is the Eiffel Tower?", "chat_n": "5", "seed": "1"}


@blueprint.route("/writer/chat", methods=["GET", "POST"])
def chat() -> Page:
    form = Form(DEFAULTS, sent_values())
    original = training_lines(bundled.read_text(bundled.CHAT_TEXT))
    if form.was_sent("lines"):
        edited = training_lines(without_numbers(form["lines"]))
        form["drop"], form["add"], form["add_at"] = diff_lines(original, edited)
        form["lines"] = None
    form["ask"], form["example"] = form["example"] or form["ask"], None
    form["seed"] = form["seed"] or fresh_seed()
    diff = Diff(_line_numbers(form, "drop"), form.all("add"), _line_numbers(form, "add_at"))
    lines = apply_diff(original, diff)

    def work() -> Result:
        chatbot = Chatbot(lines, whole_number(form["chat_n"], "N", 2, LARGEST_N, "chat_n"))
        return {"reply": chatbot.reply(form["ask"], read_seed(form["seed"]))}

    return to_its_address(form) or show(
        "writer/explanations/chat",
        form,
        work,
        lines=lines,
        numbered=with_numbers(lines),
        is_own=lines != original,
        shareable=fits_in_address(form),
    )


def _line_numbers(form: Form, name: str) -> list[int]:
    return [int(each) for each in form.all(name) if each.isdecimal() and len(each) < 9]

"""Find's page for many pairs at once, pasted or from a file."""

from flask import Blueprint, request

from webapp.core.errors import InputError
from webapp.core.ladders.budget import BudgetedGraph
from webapp.core.ladders.many_pairs import ONE_PAIRS_SHARE, Answer, answer_pairs, answers_as_csv
from webapp.core.reading import SourceFile
from webapp.core.reading.pairs import pair_lines, words_by_line
from webapp.library import bundled
from webapp.running.reader import Reader
from webapp.services import services
from webapp.views.ladders.forms import chosen_dictionary, chosen_graph, chosen_pair, chosen_rules
from webapp.web.form import Form
from webapp.web.long_forms import fits_in_address, sent_values, to_its_address
from webapp.web.rendering import Page, Result, download, show
from webapp.web.roles import upload_limit

blueprint = Blueprint("ladder_pairs", __name__)

MOST_PAIRS = 1000
MOST_CHARACTERS = 200_000


@blueprint.route("/ladder/pairs", methods=["GET", "POST"])
def table() -> Page:
    form = Form(sent=sent_values())

    def work() -> Result:
        if file := request.files.get("file"):
            form["pairs"] = _lines_of(SourceFile(file.filename or "", file.read()))
        if form["pairs"].strip() and (moved := to_its_address(form)):
            return moved
        answers, rules = _answers(form), chosen_rules(form)
        return {"answers": answers, "rules": rules, "has_address": fits_in_address(form)}

    return show("ladders/pairs", form, work)


@blueprint.route("/ladder/pairs.csv", methods=["GET", "POST"])
def table_file() -> Page:
    return download(answers_as_csv(_answers(Form(sent=sent_values()))), "ladders.csv", "text/csv")


def _lines_of(file: SourceFile) -> str:
    upload_limit().admit()
    try:
        with Reader(services().settings) as reader:
            return _not_too_long(pair_lines(file, reader.printed_text, reader.cells))
    except InputError as error:
        error.field = "file"
        raise


def _not_too_long(typed: str) -> str:
    if len(typed) > MOST_CHARACTERS:
        raise InputError(f"This is too long. A page takes {MOST_PAIRS:,} pairs at once.", "pairs")
    return typed


def _answers(form: Form) -> list[Answer]:
    item = chosen_dictionary(form)
    if not (form.was_sent("pairs") or form["pairs"]):
        entry = bundled.dictionaries().get(item.id)
        examples = (entry and entry.examples) or [chosen_pair(Form.blank(), chosen_graph(form))]
        form["pairs"] = "\n".join(map(" ".join, examples))
    lines = list(words_by_line(_not_too_long(form["pairs"])).values())
    if len(lines) > MOST_PAIRS:
        raise InputError(
            f"These are {len(lines):,} pairs, and a page takes {MOST_PAIRS:,}. Ask in parts.",
            "pairs",
        )
    # The first pair may search as far as it could on a page of its own.
    budget = int(services().settings.search_effort / ONE_PAIRS_SHARE)
    graph = BudgetedGraph(services().library.graph(item), budget)
    return answer_pairs(graph, lines, chosen_rules(form))

"""Make, print, save and share a worksheet, and fill one in."""

from contextlib import suppress
from dataclasses import replace

from flask import Blueprint, redirect, request

from webapp.core.dice import fresh_seed
from webapp.core.errors import InputError, Missing
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.worksheets.clues import unbroken
from webapp.core.ladders.worksheets.exercises import MOST_PAIRS
from webapp.core.ladders.worksheets.handouts import Handout, mark, mark_gap
from webapp.library import bundled
from webapp.services import services
from webapp.storage.items import Item
from webapp.views.ladders import worksheet_forms as fields
from webapp.web import masking
from webapp.web.form import Form, link
from webapp.web.long_forms import sent_values, to_its_address
from webapp.web.rendering import Page, Result, show, show_error
from webapp.web.roles import require_teacher, upload_limit
from webapp.web.visitor import become_owner, open_item, owner

blueprint = Blueprint("ladder_sheets", __name__)
blueprint.add_app_template_global(bundled.phrases, "sheet_phrases")
blueprint.add_app_template_filter(unbroken)

TEMPLATE = "ladders/worksheets/teacher"
# The buttons that change one field. They send the edit form, so that what was typed is kept.
SWITCHES = {
    "hide_key": ("key", 0),
    "show_key": ("key", None),
    "add_clues": ("clues", 1),
    "resize": ("add_remove", 1),
}


@blueprint.route("/ladder/worksheet", methods=["GET", "POST"])
def worksheet() -> Page:
    form, is_post = Form(sent=sent_values()), request.method == "POST"
    action, form["do"], form["ticket"] = form["do"] if is_post else "", None, None
    if is_post and form["make"]:
        fields.keep_chosen_source(form)
        fields.drop_wording_of_another_sheet(form)
        if form.fields_among("words", "list", "pairs", "seed") and (
            address := to_its_address(form)
        ):
            return address
    if not form.was_sent("words", "list", "pairs", "sheet") and not form["seed"]:
        if form.was_sent("count", "length", "difficulty"):
            return redirect(form.address(seed=fresh_seed()))
        form["seed"] = 1
    page = {
        "most_pairs": MOST_PAIRS,
        "wording": fields.wording_fields(form),
        "subject": fields.subject(form),
    }

    def work(action: str) -> Result:
        if action == "delete" and form.was_sent("sheet"):
            return _delete(form["sheet"])
        saved = _saved(form["sheet"]) if form.was_sent("sheet") else None
        if saved:
            handout = services().sheets.read(saved)
            result = {"saved": saved, "graph": _graph_if_kept(handout)}
        else:
            draft = fields.draft(form)
            handout, result = draft.handout, vars(draft)
        fields.drop_unchanged_wording(form, handout)
        handout = fields.with_wording(form, handout)
        _spare_bundled_ladders(handout)
        shown = {**result, "handout": handout}
        if action in SWITCHES:
            name, value = SWITCHES[action]
            form[name] = value
            if not saved:
                return to_its_address(form) or work("")
        if action and not handout.is_empty:
            try:
                return _after(action, form, handout, saved) or shown
            except InputError as refusal:  # the sheet stays on the page, with its edits
                return show_error(TEMPLATE, form, refusal, **page, **shown)
        return shown

    return show(TEMPLATE, form, lambda: work(action), **page)


@blueprint.route("/sheet", methods=["GET", "POST"])
def for_students() -> Page:
    form = Form(sent=request.form)
    sheets = services().sheets
    handout = sheets.read(sheets.with_code(request.args.get("id", "")))
    graph = _graph_if_kept(handout) if request.method == "POST" else None
    marks = [
        mark(handout, ladder, [form[f"r{number}-{at}"] for at in range(len(ladder))], graph)
        for number, ladder in enumerate(handout.ladders, 1)
    ]
    gap_marks = [
        mark_gap(handout, gap, form[f"g{number}"], graph)
        for number, gap in enumerate(handout.gaps, 1)
    ]
    masking.shown(replace(masking.OTHER_WORDS, language=handout.language))
    _spare_bundled_ladders(handout)
    rungs = sum(not rung.is_given for ladder in handout.ladders for rung in ladder)
    return show(
        "ladders/worksheets/student",
        form,
        handout=handout,
        marks=marks,
        gap_marks=gap_marks,
        right=sum(each.count(True) for each in [*marks, gap_marks]),
        blanks=rungs + len(handout.gaps),
    )


def _spare_bundled_ladders(handout: Handout) -> None:
    """A sheet may be masked for its list's words, but a bundled dictionary's ladders never are."""
    if handout.dictionary in bundled.dictionaries():
        masking.spare(rung.word for ladder in handout.ladders for rung in ladder)


def _saved(sheet_id: str) -> Item:
    return open_item("sheet", services().sheets.find(sheet_id).id)


def _delete(sheet_id: str) -> Page:
    require_teacher()
    services().sheets.delete(sheet_id, owner())
    return redirect(link("library.shelves", deleted=True), 303)


def _after(action: str, form: Form, handout: Handout, saved: Item | None) -> Page | None:
    """Do what one of the edit form's buttons asks: update, save or share."""
    sheets = services().sheets
    if saved is None and action == "update":
        return to_its_address(form)
    require_teacher()
    if saved is None:
        upload_limit().admit()
        saved = sheets.add(handout, become_owner(), request.form.get("ticket", ""))
    elif handout != sheets.read(saved):
        sheets.change(saved.id, handout, owner())
    if action == "share":
        students = link(".for_students", id=sheets.code_of(saved))
        return redirect(link("sharing.share", to=students), 303)
    return redirect(link(".worksheet", sheet=saved.id, key=form["key"]), 303)


def _graph_if_kept(handout: Handout) -> Graph | None:
    """The graph of the sheet's dictionary, or None if that has been deleted.

    It does not use `open_item`, which would put the teacher's list in the student's library.
    """
    library = services().library
    with suppress(Missing):
        return library.graph(library.find("dictionary", handout.dictionary))
    return None

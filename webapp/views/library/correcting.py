"""The one place where an upload's owner reads it whole, and corrects it by hand."""

from collections.abc import Sequence

from flask import Blueprint, redirect, request

from webapp.core.errors import InputError
from webapp.core.numbers import whole_number
from webapp.core.reading.cleaning import one_line
from webapp.core.reading.corrections.finding import AsRead, few_enough
from webapp.core.reading.corrections.lists import ListCorrection
from webapp.core.reading.corrections.texts import (
    StruckLines,
    TextCorrection,
    keep_speeches,
    strike_lines,
    strike_words,
)
from webapp.library.corrections import MOST_CORRECTIONS, Corrections
from webapp.storage.items import Item
from webapp.storage.store import changed_meanwhile
from webapp.views.library.forms import addressed_item
from webapp.web.form import Form, link
from webapp.web.rendering import Page, Result, paging, show
from webapp.web.roles import upload_limit, uploads
from webapp.web.visitor import owner

blueprint = Blueprint("library_correcting", __name__)

MOST_LINES_A_PAGE, CHARACTERS_A_PAGE, ENTRIES_A_PAGE = 200, 30_000, 50


@blueprint.route("/library/correct", methods=["GET", "POST"])
def correct() -> Page:
    item, form, typed = addressed_item(), Form(), Form(sent=request.form)
    corrections = uploads().corrections(item, owner())
    is_saved, form["saved"] = form.is_on("saved"), None

    def work() -> Result:
        if request.method != "POST":
            return {}
        with upload_limit().turn():
            return _change(item, corrections, typed) or redirect(form.address(saved=True), 303)

    shown = _lines(form, corrections) if item.kind == "text" else _entries(form, corrections, typed)
    page = {"item": item, "made": corrections.made, "typed": typed, "is_saved": is_saved}
    return show(f"library/correcting/{item.kind}", form, work, **page, **shown)


def _change(item: Item, corrections: Corrections, typed: Form) -> Page | None:
    """Do what the pressed button says. Only making new texts leads to another page."""
    if typed["revision"] not in ("", str(item.revision)):
        raise changed_meanwhile()
    if typed.was_sent("undo"):
        number = typed.number("undo", "The correction's number", 0, MOST_CORRECTIONS)
        uploads().undo(item, owner(), number)
    elif item.kind == "dictionary":
        uploads().correct(item, owner(), _list_correction(corrections, typed))
    elif typed["do"] == "parts":
        speakers = keep_speeches(corrections.text().as_read, typed.all("speaker")).speakers
        ids = uploads().add_parts(item, owner(), speakers)
        pages = {1: link("writer.passages", text=ids), 2: link("writer_voice.voices", text=ids)}
        return redirect(pages.get(len(ids), link("library.shelves")), 303)
    else:
        uploads().correct(item, owner(), _text_correction(corrections.text().as_read, typed))
    return None


def _text_correction(text: AsRead, typed: Form) -> TextCorrection:
    def line(number: str, field: str) -> int:
        return whole_number(number, "A line's number", 1, text.line_count, field)

    match typed["do"]:
        case "words":
            return strike_words(text, typed["strike"], typed.is_on("capitals"))
        case "speeches":
            return keep_speeches(text, [])
        case "speakers" if not typed.was_sent("speaker"):
            raise InputError("Tick a speaker first.", "speaker")
        case "speakers":
            return keep_speeches(text, typed.all("speaker"))
        case "range":
            first, last = sorted(line(typed[field], field) for field in ("first", "last"))
            return StruckLines([(first, last)])
    if not (ticked := [line(each, "line") for each in typed.all("line")]):
        raise InputError("Tick a line first.", "line")
    if typed["do"] not in ("start", "end"):
        return strike_lines(ticked)
    first, last = (
        (1, min(ticked) - 1) if typed["do"] == "start" else (max(ticked) + 1, text.line_count)
    )
    if first > last:
        raise InputError(f"That line is at the {typed['do']} already.", "line")
    return StruckLines([(first, last)])


def _list_correction(corrections: Corrections, typed: Form) -> ListCorrection:
    rules, (_, meanings) = corrections.rules(), corrections.entries()
    changes = [
        rules.change(old, "" if is_removed else word, "" if is_removed else meaning, "word")
        for old, word, meaning, is_removed in _typed_rows(typed)
        if is_removed or (word, one_line(meaning)) != (old, meanings.get(old, ""))
    ]
    if not (changes := changes + rules.additions(typed["add"])):
        raise InputError("Nothing has changed. Correct a word, tick one, or add some.", "word")
    return ListCorrection(changes)


def _typed_rows(typed: Form) -> list[tuple[str, str, str, bool]]:
    rows = zip(typed.all("old"), typed.all("word"), typed.all("meaning"), strict=False)
    removed = set(typed.all("remove"))
    return [(old, word, meaning, old in removed) for old, word, meaning in rows]


def _lines(form: Form, corrections: Corrections) -> dict[str, object]:
    text = corrections.text()
    as_read = text.as_read
    numbers: Sequence[int] = range(1, as_read.line_count + 1)
    if form["find"].strip():
        spans = few_enough(as_read.uses(one_line(form["find"])), "find")
        numbers = sorted({as_read.line_of(at) for start, end in spans for at in (start, end - 1)})
    lines_that_fit = CHARACTERS_A_PAGE * as_read.line_count // len(as_read.text)
    page = paging(form, len(numbers), max(1, min(MOST_LINES_A_PAGE, lines_that_fit)))
    lines = [(at, text.pieces(at)) for at in numbers[page.rows]]
    return {"text": text, "lines": lines, "found": len(numbers), "page": page}


def _entries(form: Form, corrections: Corrections, typed: Form) -> dict[str, object]:
    entries, meanings = corrections.entries()
    if wanted := one_line(form["find"]).lower():
        entries = [entry for entry in entries if wanted in entry]
    page = paging(form, len(entries), ENTRIES_A_PAGE)
    shown = entries[page.rows]
    as_typed = {row[0]: row for row in _typed_rows(typed)}  # after a refusal, so that none is lost
    rows = [as_typed.get(entry, (entry, entry, meanings.get(entry, ""), False)) for entry in shown]
    return {"rows": rows, "found": len(entries), "page": page}

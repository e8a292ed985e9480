"""See what was read from an upload, choose how to read it, and look after it."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from typing import Any

from flask import Blueprint, redirect, request

from webapp.core.errors import Deleted
from webapp.core.reading import LANGUAGES
from webapp.library import bundled
from webapp.services import services
from webapp.storage.items import Item
from webapp.views.classroom.following import announce_loss
from webapp.views.library import uploading
from webapp.views.library.forms import addressed_item, changed_choice
from webapp.views.writer.forms import writer_controls
from webapp.web.form import Form, link
from webapp.web.licences import licensed_download
from webapp.web.rendering import Page, Result, paging, show
from webapp.web.roles import is_teacher, upload_limit, uploads
from webapp.web.share_links import share_of
from webapp.web.visitor import become_owner, owner

blueprint = Blueprint("library", __name__)
blueprint.add_app_template_global(lambda: LANGUAGES, "language_names")

SKIPPED_A_PAGE = 200
_MOST_FILES_IN_A_ZIP = 5_000


@blueprint.app_template_global()
def has_screen(language: str) -> bool:
    """Whether a language has a list of offensive words."""
    entry = bundled.dictionary_for(language)
    return bool(entry and entry.screen)


@blueprint.app_template_global()
def screened_languages() -> list[str]:
    return [name for code, name in LANGUAGES.items() if has_screen(code)]


@blueprint.app_template_global()
def is_play(item: Item) -> bool:
    return item.kind == "text" and services().library.is_play(item)


@blueprint.app_template_filter()
def local_time(stored: str) -> str:
    """A stored time, written in the server's time zone. A script puts it into the reader's."""
    moment = datetime.fromisoformat(stored).astimezone()
    return f"{moment.day} {moment:%b %Y, %H:%M}"


@blueprint.get("/library")
def shelves() -> Page:
    # Given before any upload, so that two uploads begun together have one owner.
    become_owner()
    from_students = len(services().library.store.in_students_room()) if is_teacher() else 0
    return show("library/shelves", Form(), from_students=from_students)


@blueprint.route("/texts", methods=["GET", "POST"])
def add_text() -> Page:
    return uploading.page("text")


@blueprint.route("/dictionaries", methods=["GET", "POST"])
def add_dictionary() -> Page:
    return uploading.page("dictionary")


@blueprint.get("/library/item")
def item() -> Page:
    return _item_page(Form(), addressed_item())


@blueprint.get("/library/batch")
def batch() -> Page:
    try:
        found = addressed_item()
    except Deleted:
        deleted_id = request.args.get("dictionary") or request.args["text"]
        if not (heir := uploads().batch_heir(deleted_id, owner())):
            return redirect(link(".shelves"), 303)
        found = heir
    if not (lines := uploads().batch(found, owner())):
        return redirect(link(".item", **{found.kind: found.id}), 303)
    controls = writer_controls(Form())
    page = show("library/batch", Form(), kind=found.kind, lines=lines, controls=controls)
    page.headers["Cache-Control"] = "no-store"  # or Back would show it as it was before a change
    return page


@blueprint.get("/library/skipped")
def skipped() -> Page:
    form, found = Form(), addressed_item()
    entries = uploads().detail(found, owner(), "skipped") or []
    page = paging(form, len(entries), SKIPPED_A_PAGE)
    return show(
        "library/skipped",
        form,
        item=found,
        page=page,
        listed=len(entries),
        entries=entries[page.rows],
        several=len(uploads().detail(found, owner(), "files") or []) > 1,
    )


@blueprint.get("/library/download")
def original() -> Page:
    file = uploads().download(item := addressed_item(), owner())
    return licensed_download(item, file.data, file.name, "application/octet-stream")


@blueprint.post("/library/rename")
def rename() -> Page:
    form, found = Form(sent=request.form), addressed_item()
    return _item_page(form, found, lambda: uploads().rename(found, owner(), form["name"]))


@blueprint.post("/library/reread")
def reread() -> Page:
    form, found = Form(sent=request.form), addressed_item()

    def change() -> None:
        with upload_limit().turn():
            uploads().reread(found, owner(), _file_number(), changed_choice(form))

    return _item_page(form, found, change)


@blueprint.post("/library/language")
def language() -> Page:
    form, found = Form(sent=request.form), addressed_item()

    def change() -> None:
        with upload_limit().turn():
            uploads().set_language(found, owner(), form["language"])

    return _item_page(form, found, change)


@blueprint.post("/library/downloads")
def downloads() -> Page:
    form, found = Form(sent=request.form), addressed_item()
    allowed = form.is_on("allowed")
    return _item_page(form, found, lambda: uploads().allow_download(found, owner(), allowed))


@blueprint.post("/library/delete")
def delete() -> Page:
    with suppress(Deleted):  # by the first half of a double click
        uploads().delete(addressed_item(), owner())
    announce_loss()
    return redirect(link(".shelves", deleted=True), 303)


def _file_number() -> int:
    """Which of an upload's files the address is about, from 1. 0 is none in particular."""
    return Form().number("file", "The file's number", 0, _MOST_FILES_IN_A_ZIP)


def _item_page(form: Form, found: Item, change: Callable[[], None] | None = None) -> Page:
    """The item's page or, after a change that worked, a redirect to it."""
    addressed, number = Form(), _file_number()
    key = {found.kind: found.id, **writer_controls(addressed)}

    def work() -> Result:
        if change is None:
            return {}
        change()
        return redirect(link("library.item", **key, file=number or None, saved=True), 303)

    is_mine = found.belongs_to(owner())
    files: list[Any] = (is_mine and uploads().detail(found, owner(), "files")) or []
    opens_with = {name: value for name, value in found.opens_with.items() if value}
    endpoint = "writer.passages" if found.kind == "text" else "ladders.solve"
    use = link(endpoint, **(writer_controls(addressed) | opens_with))
    return show(
        "library/item",
        form,
        work,
        item=found,
        key=key,
        is_mine=is_mine,
        files=files,
        corrections=len(uploads().corrections(found, owner()).made) if is_mine else 0,
        number=number if 0 < number <= len(files) else int(len(files) == 1),
        use=use,
        share=share_of(use),
    )

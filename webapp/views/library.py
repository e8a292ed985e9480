"""Upload a text or a word list, see what was read, and look after it."""

from collections.abc import Callable

from flask import Blueprint, redirect, request
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.core.reading import SourceFile
from webapp.library.conversion import Job, TooLarge
from webapp.library.items import Item, Kind
from webapp.library.uploads import file_name
from webapp.settings import MB
from webapp.views.sharing import share_of
from webapp.views.support.form import Form, link
from webapp.views.support.rendering import Page, Result, download, show, show_error
from webapp.views.support.visitor import become_owner, open_item, owner, server

blueprint = Blueprint("library", __name__)

MOST_FILES = 500


@blueprint.get("/library")
def shelves() -> Page:
    # Given before any upload, so that two uploads begun together have one owner.
    become_owner()
    return show("library/shelves", Form())


@blueprint.route("/texts", methods=["GET", "POST"])
def add_text() -> Page:
    return _upload_page("text")


@blueprint.route("/dictionaries", methods=["GET", "POST"])
def add_dictionary() -> Page:
    return _upload_page("dictionary")


@blueprint.get("/library/item")
def item() -> Page:
    return _item_page(Form(), _addressed_item())


@blueprint.get("/library/download")
def original() -> Page:
    file = server().uploads.download(_addressed_item(), owner())
    return download(file.data, file.name, "application/octet-stream")


@blueprint.post("/library/rename")
def rename() -> Page:
    form, found = Form(sent=request.form), _addressed_item()
    return _item_page(form, found, lambda: server().uploads.rename(found, owner(), form["name"]))


@blueprint.post("/library/reread")
def reread() -> Page:
    form, found, uploads = Form(sent=request.form), _addressed_item(), server().uploads

    def change() -> None:
        uploads.admit(request.remote_addr or "")
        uploads.reread(found, owner(), form["encoding"] or None)

    return _item_page(form, found, change)


@blueprint.post("/library/delete")
def delete() -> Page:
    server().uploads.delete(_addressed_item(), owner())
    return redirect(link(".shelves", deleted=True), 303)


def _upload_page(kind: Kind) -> Page:
    try:
        form = _sent_form()
    except TooLarge as error:
        return show_error("library/upload", Form.blank(), error, kind=kind)

    def upload() -> Result:
        if request.method != "POST":
            return {}
        uploads = server().uploads
        uploads.admit(request.remote_addr or "")
        added = uploads.add(_job(kind, form), form["name"], become_owner())
        return redirect(_item_address(added), 303)

    return show("library/upload", form, upload, kind=kind)


def _sent_form() -> Form:
    try:
        return Form(sent=request.form)
    except RequestEntityTooLarge:
        most = server().settings.file_mb
        if (request.content_length or 0) > most * MB:
            message = f"This upload is over the limit of {most} MB. Split it, or save it as .txt."
        else:
            message = f"An upload takes {MOST_FILES} files at most. Put them in one .zip."
        raise TooLarge(message, "file") from None


def _job(kind: Kind, form: Form) -> Job:
    sent = [SourceFile(file.filename or "", file.read()) for file in request.files.getlist("file")]
    # A file field left empty still arrives, with no name and no bytes.
    files = [SourceFile(file_name(file.name), file.data) for file in sent if file.name or file.data]
    prose = ""
    if kind == "dictionary" and form["text"]:
        prose = server().library.content(open_item("text", form["text"]))
    return Job(kind, files, form["pasted"], prose, form["encoding"] or None, form.is_on("screen"))


def _addressed_item() -> Item:
    kind: Kind = "dictionary" if "dictionary" in request.args else "text"
    return open_item(kind, request.args.get(kind, ""))


def _item_address(found: Item, saved: bool = False) -> str:
    return link("library.item", **{found.kind: found.id}, saved=saved)


def _item_page(form: Form, found: Item, change: Callable[[], None] | None = None) -> Page:
    """The item's page or, after a change that worked, a redirect to it."""

    def work() -> Result:
        if change is None:
            return {}
        change()
        return redirect(_item_address(found, saved=True), 303)

    use = link("writer.passages" if found.kind == "text" else "ladders.solve", **found.opens_with)
    return show("library/item", form, work, item=found, use=use, share=share_of(use))

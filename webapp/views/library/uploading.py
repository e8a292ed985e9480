"""The upload form's page: take in a text or a word list."""

from dataclasses import replace

from flask import redirect, request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge

from webapp.core.errors import InputError, TooLarge, TryLater
from webapp.core.names import file_name
from webapp.core.reading import SourceFile
from webapp.core.reading.archives import is_system_file
from webapp.core.reading.summary import UploadKind
from webapp.running.reader import Job
from webapp.services import services
from webapp.settings import MB
from webapp.storage.database import disk_full, is_disk_full
from webapp.storage.items import Item
from webapp.views.library.forms import chosen_reading
from webapp.views.writer.forms import writer_controls
from webapp.views.writer.suiting import suited_fields
from webapp.views.writer.tabs import PAGES_ABOUT_A_TEXT
from webapp.web.form import Form, link
from webapp.web.rendering import Page, Result, show, show_error
from webapp.web.roles import upload_limit, uploads
from webapp.web.visitor import become_owner, open_item

MOST_FILES = 500


def page(kind: UploadKind) -> Page:
    me = become_owner()
    try:
        form = _sent_form()
    except InputError as error:
        return show_error("library/upload", Form.blank(), error, kind=kind)

    def upload() -> Result:
        if request.method != "POST":
            return {}
        controls = writer_controls(form)
        with upload_limit().turn():
            job = _job(kind, form)
            if job.files and form["several"] == "each":
                first, *_ = uploads().add_each(job, form["name"], me)
                return redirect(link("library.batch", **{kind: first}, **controls), 303)
            item = uploads().add(job, form["name"], me, made_from=form["text"] if job.prose else "")
        if form.is_on("then_write") and not uploads().needs_checking(item):
            return redirect(_first_result(form["then_write"], item, controls), 303)
        return redirect(link("library.item", **{kind: item.id}, **controls), 303)

    return show("library/upload", form, upload, kind=kind)


def _first_result(endpoint: str, text: Item, controls: dict[str, list[str]]) -> str:
    """The address of the page that the text was given on. One that uses no text leads to Write."""
    if endpoint in PAGES_ABOUT_A_TEXT:
        is_booklet = endpoint == "writer_voice.booklet"  # which takes only a long text's opening
        return link(endpoint, **{**controls, **text.opens_with}, opening=is_booklet)
    suited = services().library.suited(text, bool(text.opens_with["characters"]))
    unless_chosen = {} if "n" in controls else suited_fields(suited)
    return link("writer.passages", **{**unless_chosen, **controls, **text.opens_with}, seed=1)


def _sent_form() -> Form:
    try:
        return Form(sent=request.form)
    except RequestEntityTooLarge:
        most = uploads().settings.file_mb
        if (request.content_length or 0) > most * MB:
            message = f"This upload is over the limit of {most} MB. Upload a smaller part of it."
        else:
            message = f"An upload takes {MOST_FILES} files at most. Put them in one .zip."
        raise TooLarge(message, "file") from None
    except (OSError, ClientDisconnected) as error:
        # A large upload waits in a temporary file. Werkzeug blames the client if that fails.
        cause = error if isinstance(error, OSError) else error.__context__
        if not isinstance(cause, OSError) or isinstance(cause, ConnectionError):
            raise
        if is_disk_full(cause):
            raise disk_full() from error
        raise TryLater(
            f"The server could not hold this upload in its temporary folder ({cause.strerror}). "
            "Ask whoever runs Wordwalk to check that folder."
        ) from error


def _job(kind: UploadKind, form: Form) -> Job:
    sent = [SourceFile(file.filename or "", file.read()) for file in request.files.getlist("file")]
    # A file field left empty still arrives, with no name and no bytes.
    sent = [file for file in sent if file.name or file.data]
    wanted = [file for file in sent if not is_system_file(file.name)] or sent
    files = [SourceFile(file_name(file.name), file.data) for file in wanted]
    prose, choices = "", chosen_reading(form)
    if kind == "dictionary" and form["text"]:
        text = open_item("text", form["text"])
        prose = services().library.content(text)
        choices = replace(choices, language=choices.language or text.language)
    return Job(kind, files, form["pasted"], prose, choices, form.is_on("screen"))

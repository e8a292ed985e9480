"""A backup of everything, and restoring one, for the teacher whose computer this is."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, redirect, request
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.core.errors import InputError, NotAllowed, TooLarge, quoted
from webapp.services import services
from webapp.settings import MB
from webapp.storage.backups import filling, saving
from webapp.web.form import Form, link
from webapp.web.rendering import Page, Result, download, show
from webapp.web.roles import is_teacher, require_teacher
from webapp.web.visitor import become_owner, owner, returning_owner

blueprint = Blueprint("library_backups", __name__)


@blueprint.get("/library/backup")
def backup() -> Page:
    _require_this_computers_teacher()
    scratch = TemporaryDirectory(prefix="wordwalk-")
    saving.back_up(services().settings.data_dir, file := Path(scratch.name, "backup.zip"))

    def pieces() -> Iterator[bytes]:
        with scratch, file.open("rb") as packed:
            yield from iter(lambda: packed.read(MB), b"")

    response = download(b"", f"wordwalk-backup-{date.today()}.zip", "application/zip")
    response.response, response.content_length = pieces(), file.stat().st_size
    response.cache_control.no_store = True
    return response


@blueprint.route("/library/restore", methods=["GET", "POST"])
def restore() -> Page:
    _require_this_computers_teacher()

    def work() -> Result:
        if request.method != "POST":
            become_owner()
            return {}
        is_theirs = _restore_sent_file(returning_owner("a library"))
        return redirect(link(".restore", restored="yours" if is_theirs else "others"), 303)

    is_empty = filling.is_empty(services().library.store, services().classes)
    return show("library/backups", Form(), work, is_empty=is_empty)


@blueprint.app_template_global()
def is_this_computers_teacher() -> bool:
    """A backup has everyone's work, so a school's password is not enough to get one."""
    settings, own = services().settings, services().access.own_library()
    is_alone = settings.is_private and not settings.teacher_password
    return is_alone or (is_teacher() and bool(own) and own == owner())


def _require_this_computers_teacher() -> None:
    require_teacher()
    if not is_this_computers_teacher():
        raise NotAllowed(
            "A backup holds every teacher's work, so it is only for whoever runs this Wordwalk. "
            "They sign in by the link that it opens when it starts."
        )


def _restore_sent_file(teacher: str) -> bool:
    app = services()
    try:
        sent = request.files.get("file")
    except RequestEntityTooLarge:
        raise TooLarge(
            f"This page restores a backup of up to {app.settings.file_mb} MB. The manual's page on "
            "backups says how to restore a larger one.",
            "file",
        ) from None
    if not sent:
        raise InputError("Choose a backup first.", "file")
    with TemporaryDirectory(prefix="wordwalk-", ignore_cleanup_errors=True) as scratch:
        sent.save(file := Path(scratch, "backup"))
        stores = (app.library.store, app.classes, app.access)
        try:
            return filling.fill(file, app.settings, *stores, teacher)
        except InputError as error:  # which names the server's own copy
            message = str(error).replace(str(file), quoted(sent.filename or "that file"))
            raise type(error)(message, "file") from None

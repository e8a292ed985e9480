"""Downloads of a bundled dictionary's words, with the notice that their licence asks for."""

from pathlib import PurePath

from webapp.core.zip_files import zip_file
from webapp.library import bundled
from webapp.storage.items import Item
from webapp.web.form import Form, link
from webapp.web.rendering import Page, download


def licensed_download(item: Item, body: bytes, name: str, mimetype: str) -> Page:
    """A file made from an item. With `zip` in the address, its licence is packed beside it.

    The notice cannot go in the file itself, where a student's program would read it as words.
    """
    if not (licences := bundled.licence_files(item.id)):
        return download(body, name, mimetype)
    if not Form().is_on("zip"):
        response = download(body, name, mimetype)
        response.headers["Link"] = f'<{link("library.item", dictionary=item.id)}>; rel="license"'
        return response
    return download(
        zip_file({name: body, **licences}), f"{PurePath(name).stem}.zip", "application/zip"
    )


def licence_notice(item_id: str) -> str:
    """The notice that goes with an item's words, or "" if it needs none."""
    entry = bundled.dictionaries().get(item_id)
    return entry.notice if entry else ""

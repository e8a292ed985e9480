"""Files, or pasted characters -> one text."""

from collections.abc import Sequence

from webapp.core.reading.budget import too_much_text, utf8_size
from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.documents import finished, open_upload
from webapp.core.reading.model import Document, ReadingLimits, SourceFile, TextReading
from webapp.core.reading.refusals import Unreadable


def read_text(
    files: Sequence[SourceFile], limits: ReadingLimits, encoding: str | None = None
) -> TextReading:
    """The files as one text, with a blank line between them. Raises Unreadable.

    >>> read_text([SourceFile("page", b"<p>To be, <i>or</i> not</p>")], ReadingLimits()).text
    'To be, or not'
    """
    upload = open_upload(files, limits, encoding)
    *earlier, last = (document.text for document in upload.documents)
    text = "\n\n".join([*(each.rstrip("\n") for each in earlier), last])
    return TextReading(text, upload.format, upload.encoding, upload.notes)


def read_pasted(text: str, limits: ReadingLimits) -> TextReading:
    """Characters typed or pasted into a page, taken as plain text. Raises Unreadable."""
    if utf8_size(text) > limits.text_bytes:
        raise too_much_text("The pasted text", limits)
    document = finished(Document("", text, "Pasted text"))
    if is_blank(document.text):
        raise Unreadable("The pasted text is empty. Type or paste some words first.", "empty")
    return TextReading(document.text, document.format, None, document.notes)

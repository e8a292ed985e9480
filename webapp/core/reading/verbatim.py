"""A file's text just as it was saved, for the callers that must see every character."""

from collections.abc import Callable

from webapp.core.reading.archives import is_zip
from webapp.core.reading.decoding import decode
from webapp.core.reading.formats.pdf import is_pdf
from webapp.core.reading.model import SourceFile

DocumentReader = Callable[[SourceFile], str]

_DOCUMENTS = (".docx", ".odt", ".pdf", ".rtf", ".html", ".htm")


def text_of(file: SourceFile, read_document: DocumentReader) -> str:
    """Return a file's text. Plain text is not cleaned: a stray carriage return may be the bug."""
    is_document = file.name.lower().endswith(_DOCUMENTS) or is_zip(file.data) or is_pdf(file.data)
    return read_document(file) if is_document else decode(file).text

"""Refuse the kinds of file that hold no text Wordwalk can reach, each with its own advice."""

import re

from webapp.core.reading.model import SourceFile
from webapp.core.reading.refusals import Unreadable, password, refusal

# A pattern of MIME types, and the message that follows the name of such a file.
_REFUSED_TYPES = {
    "image/": "is a picture, not a text. Type its words into a document, "
    "or run it through text recognition (OCR) first.",
    "audio/|video/": "is a sound or video file, not a text. "
    "Upload its subtitles (.srt or .vtt) instead.",
    "application/.*(gzip|bzip2|xz|7z|rar|tar|zstd)": "is a kind of archive that Wordwalk can't "
    "open. Unpack it and upload the files, or make a .zip of them.",
    "application/vnd.google-apps": "is only a shortcut to a Google document. "
    "Open it, choose File, then Download, and upload the downloaded file.",
}
# A drawing (.svg) and a Google Drive shortcut (.gdoc) are plain text to chardet, but a teacher who
# uploads one would get a "text" of its markup.
_TYPES_WRITTEN_AS_TEXT = {
    rb"(?:<\?xml[^>]*>\s*)?(?:<![^>]*>\s*)*<svg\b[^>]*(?:xmlns|>\s*<|$)": "image/svg+xml",
    rb'\{.{0,300}"doc_id"\s*:.{0,300}"(?:email|resource_key)"': "application/vnd.google-apps",
}
# chardet names no type for a .doc, an .xls or a .docx with a password. They begin alike and need
# different advice, so the names of the streams inside tell them apart.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_OLD_OFFICE_STREAMS = {
    "WordDocument": "is an old Word file (.doc). Open it and save it as .docx.",
    "Workbook": "is an old Excel file (.xls). Open it and save it as .xlsx.",
    "PowerPoint Document": "is an old slide show. Open it and save it as .pptx.",
}


def refuse_unless_text(file: SourceFile, mime_type: str) -> None:
    """Raise Unreadable for a picture, an archive or the like, given the type that chardet found."""
    if file.data.startswith(_OLD_OFFICE):
        raise _old_office_refusal(file)
    for start, true_type in _TYPES_WRITTEN_AS_TEXT.items():
        if re.match(start, file.data[:1000], re.DOTALL):
            mime_type = true_type
    for pattern, problem in _REFUSED_TYPES.items():
        if re.match(pattern, mime_type):
            raise refusal(file.name, problem)


def _old_office_refusal(file: SourceFile) -> Unreadable:
    def holds(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in file.data

    if holds("EncryptedPackage"):
        return password(file.name)
    for stream, problem in _OLD_OFFICE_STREAMS.items():
        if holds(stream):
            return refusal(file.name, problem)
    return refusal(
        file.name,
        "is an old Office file, such as a .doc or .xls. Open it and save it as .docx or .xlsx.",
    )

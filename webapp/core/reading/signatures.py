"""Recognise, by their first bytes, the files that hold no text Wordwalk can reach."""

import re

from webapp.core.reading.model import SourceFile
from webapp.core.reading.refusals import Unreadable, password, refusal

_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"

# Each row is a signature, a cause and the rest of the message.
_OTHER_KINDS = [
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.{0,20}\0|II\*\0|MM\0\*|BM....\0\0\0\0|RIFF....WEBPVP8"
        rb"|\0...ftyp(?:hei[cx]|mif1|avif)"
        rb"|(?:<\?xml[^>]*>\s*)?(?:<![^>]*>\s*)*<svg\b[^>]*(?:xmlns|>\s*<|$)",
        "picture",
        "is a picture, not a text. Type its words into a document, "
        "or run it through text recognition (OCR) first.",
    ),
    (
        rb"ID3[\2-\4]|OggS\0|fLaC[\0\x80]|RIFF....(?:WAVE|AVI ).{0,20}\0|\0...ftyp|\x1aE\xdf\xa3",
        "media",
        "is a sound or video file, not a text. Upload its subtitles (.srt or .vtt) instead.",
    ),
    (
        rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b\x08|BZh\d1AY&SY|\xfd7zXZ|.{257}ustar[\0 ][0 ]",
        "archive",
        "is a kind of archive that Wordwalk can't open. "
        "Unpack it and upload the files, or make a .zip of them.",
    ),
    (
        rb"(?=.{0,59}\0).{60}BOOKMOBI",
        "unsupported",
        "is a Kindle book, which Wordwalk can't open. Upload the EPUB version instead.",
    ),
    (
        rb'\{.{0,300}"doc_id"\s*:.{0,300}"(?:email|resource_key)"',
        "shortcut",
        "is only a shortcut to a Google document. "
        "Open it, choose File, then Download, and upload the downloaded file.",
    ),
]

# An old Office file is a small file system, and the names inside it say what it holds.
_OLD_OFFICE_KINDS = {
    "WordDocument": ("old-word", "is an old Word file (.doc). Open it and save it as .docx."),
    "Workbook": ("old-excel", "is an old Excel file (.xls). Open it and save it as .xlsx."),
    "PowerPoint Document": ("unsupported", "is a slide show. Save it as a PDF, and upload that."),
}


def refuse_other_kinds(file: SourceFile) -> None:
    """Raise the refusal that fits a picture, an old Office file and the like."""
    if file.data.startswith(_OLD_OFFICE):
        raise _old_office_refusal(file)
    for signature, cause, problem in _OTHER_KINDS:
        if re.match(signature, file.data[:1000], re.DOTALL):
            raise refusal(file.name, cause, problem)


def _old_office_refusal(file: SourceFile) -> Unreadable:
    def holds(stream: str) -> bool:
        return f"{stream}\0".encode("utf-16-le") in file.data

    if holds("EncryptedPackage"):  # how Office stores a .docx or .xlsx that has a password
        return password(file.name)
    for stream, (cause, problem) in _OLD_OFFICE_KINDS.items():
        if holds(stream):
            return refusal(file.name, cause, problem)
    return refusal(
        file.name,
        "old-office",
        "is an old Office file, such as a .doc or .xls. Open it and save it as .docx or .xlsx.",
    )

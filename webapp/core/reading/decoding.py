"""Turn bytes into text, in the encoding that the user chose or else the one that chardet finds."""

import codecs
from dataclasses import dataclass

from webapp.core.reading.charsets import DETECTABLE, ENCODINGS, encoding_named
from webapp.core.reading.model import SourceFile
from webapp.core.reading.refusals import refusal
from webapp.core.reading.signatures import refuse_unless_text

_CUT_OFF = "The file seems to be cut off in the middle of a character, so its end may be missing."
_NOT_TEXT = (
    "is not a kind of file that Wordwalk can read as text. Open it in the program that made it, "
    "and save it as .txt, .docx or .pdf. If it is plain text already, choose its encoding."
)


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    notes: tuple[str, ...] = ()


def decode(file: SourceFile, chosen: str | None = None, *, unless_unicode: bool = False) -> Decoded:
    r"""Return the file's text, with a note if its encoding is a guess. Raises Unreadable.

    With `unless_unicode`, the `chosen` encoding is not applied to a file that is in Unicode.

    >>> decode(SourceFile("menu", b"Un caf\xe9, s'il vous pla\xeet.")).text
    "Un café, s'il vous plaît."
    """
    import chardet

    found = chardet.detect(
        file.data, max_bytes=len(file.data) + 1, include_encodings=DETECTABLE, compat_names=False
    )
    refuse_unless_text(file, found["mime_type"] or "")
    detected = "utf-8" if found["encoding"] == "ascii" else found["encoding"]
    is_unicode = (detected or "").startswith("utf")
    if unless_unicode and is_unicode:
        chosen = None
    # chardet names no encoding for a text with many control codes, such as a terminal's colours.
    encoding = encoding_named(chosen or detected or "utf-8")
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        text = decoder.decode(file.data).removeprefix("\ufeff")
    except UnicodeError:
        if not (chosen or detected):
            raise refusal(file.name, _NOT_TEXT) from None
        problem = f"can't be read as {ENCODINGS[encoding]}. Choose another encoding."
        raise refusal(file.name, problem) from None
    notes = []
    if not (chosen or is_unicode):
        notes.append(
            f"The encoding is a guess: {ENCODINGS[encoding]}. "
            "If some letters look wrong, choose another."
        )
    if decoder.getstate()[0]:
        notes.append(_CUT_OFF)
    return Decoded(text, encoding, tuple(notes))

"""Bytes -> characters. The surest evidence is tried first, and a guess is always reported."""

import codecs
import re
from dataclasses import dataclass

import regex

from webapp.core.errors import counted
from webapp.core.reading.charsets import ENCODINGS, known_encoding
from webapp.core.reading.guessing import likely_encodings
from webapp.core.reading.model import SourceFile
from webapp.core.reading.refusals import damaged, refusal

_SAMPLE_BYTES = 32_000
# UTF-32 LE comes first because its mark begins with UTF-16 LE's.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_DECLARATION = re.compile(
    rb"<(?:meta|\?xml)[^<>]{0,200}?(?:charset|encoding)\s*=\s*[\"']?([\w-]{1,40})", re.IGNORECASE
)
_ALPHABETIC = re.compile(r"[\t\n\r\x20-\u0e7f]")
_SPACE_OR_STOP = re.compile(r"[\n -~、。，]")
_NEVER_IN_TEXT = regex.compile(r"[\p{Cn}\p{Co}\ufffd\x00-\x08\x0e-\x19]")
_STRAY_BYTE = re.compile(r"[\udc80-\udcff]")
_CUT_OFF = "The file seems to be cut off in the middle of a character, so its end may be missing."


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    notes: tuple[str, ...] = ()


def decode(file: SourceFile, chosen: str | None = None) -> Decoded:
    """The file's characters, in the chosen encoding or else the one that the bytes point to."""
    if encoding := chosen or _marked_encoding(file.data) or _unmarked_utf16(file.data):
        decoded = _decode_as(file.data, encoding)
        if decoded is None and chosen:
            raise refusal(
                file.name,
                "encoding",
                f"can't be read as {ENCODINGS[chosen]}. Choose another encoding.",
            )
        if decoded is None:
            raise damaged(file.name)
        return decoded
    if _is_binary(file.data):
        raise refusal(
            file.name,
            "not-text",
            "is not a kind of file that Wordwalk can read as text. "
            "Open it in the program that made it, and save it as .txt, .docx or .pdf.",
        )
    return _iso_2022_jp(file.data) or _utf8(file.data) or _legacy(file)


def is_unicode(data: bytes) -> bool:
    """Whether the bytes leave no doubt about their encoding."""
    return bool(_marked_encoding(data) or _unmarked_utf16(data) or _is_utf8(data))


def _decode_as(data: bytes, encoding: str) -> Decoded | None:
    """Decode strictly, except that the very last character may be incomplete."""
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        text = decoder.decode(data)
    except UnicodeError:
        return None
    left_over, _ = decoder.getstate()
    return Decoded(text, encoding, (_CUT_OFF,) if left_over else ())


def _marked_encoding(data: bytes) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)


def _unmarked_utf16(data: bytes) -> str | None:
    """UTF-16 shows itself by control bytes that pair up into letters, spaces and stops."""
    sample = data[:_SAMPLE_BYTES]
    control_share = len(_CONTROL_BYTE.findall(sample)) / max(len(sample), 1)
    if not control_share:
        return None
    scores = {}
    for encoding in ("utf-16-le", "utf-16-be"):
        text = codecs.getincrementaldecoder(encoding)("replace").decode(sample).rstrip("\0")
        if not text or len(_NEVER_IN_TEXT.findall(text)) > len(text) / 100:
            continue
        alphabetic = len(_ALPHABETIC.findall(text)) / len(text)
        stops = len(_SPACE_OR_STOP.findall(text)) / len(text)
        is_east_asian = stops > 0.03 and not _is_utf8(sample)
        if is_east_asian or (alphabetic > 0.6 and control_share > 0.04):
            scores[encoding] = alphabetic + stops
    return max(scores, key=scores.__getitem__, default=None)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True


def _is_binary(data: bytes) -> bool:
    """Random bytes are one tenth control codes. A text may hold a few, or be padded with zeros."""
    sample = data[:_SAMPLE_BYTES].rstrip(b"\0")
    return len(_CONTROL_BYTE.findall(sample)) > max(3, len(sample) / 40)


def _iso_2022_jp(data: bytes) -> Decoded | None:
    """This encoding is valid UTF-8 too, so only its escape code gives it away."""
    return _decode_as(data, "iso2022_jp") if b"\x1b$B" in data else None


def _utf8(data: bytes) -> Decoded | None:
    """UTF-8, even if it is cut off or a little of a Windows text was pasted into it."""
    if decoded := _decode_as(data, "utf-8"):
        is_legacy_last_letter = decoded.notes and decoded.text.isascii()
        return None if is_legacy_last_letter else decoded
    valid = data.decode(errors="ignore")
    stray_bytes = len(data) - len(valid.encode())
    valid_letters = len(valid) - len(valid.encode("ascii", errors="ignore"))
    # Legacy text forms valid UTF-8 only by chance, for far fewer of its bytes than this.
    if valid_letters < 2 * stray_bytes and not data.startswith(codecs.BOM_UTF8):
        return None
    note = (
        f"The file mixes encodings. It was read as UTF-8, apart from {counted(stray_bytes, 'byte')}"
        f" read as {ENCODINGS['cp1252']}. Check its accents and quotation marks."
    )
    text = _STRAY_BYTE.sub(_as_western, data.decode(errors="surrogateescape"))
    return Decoded(text, "utf-8", (note,))


def _as_western(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", errors="replace")


def _legacy(file: SourceFile) -> Decoded:
    """The encoding that a web page declares, or else the likeliest one that fits every byte."""
    if declaration := _DECLARATION.search(file.data[:4000]):
        declared = known_encoding(declaration[1].decode()) or "utf-8"
        if not declared.startswith("utf") and (decoded := _decode_as(file.data, declared)):
            return decoded
    for encoding in likely_encodings(file.data):
        if decoded := _decode_as(file.data, encoding):
            note = (
                f"The encoding is a guess: {ENCODINGS[encoding]}. "
                "If some letters look wrong, choose another."
            )
            return Decoded(decoded.text, encoding, (note, *decoded.notes))
    raise refusal(
        file.name,
        "encoding",
        "is in an encoding that Wordwalk doesn't know. Save it as UTF-8, and try again.",
    )

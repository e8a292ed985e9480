"""Which legacy encoding a file is likely to be in."""

import re

import regex

from webapp.core.reading.charsets import ENCODINGS, known_encoding

_SAMPLE_BYTES = 20_000
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_CANDIDATES = [name for name in ENCODINGS if not name.startswith(("utf", "iso2022"))]
_CHARDET_NAMES = {"euc_jp": "euc_jis_2004", "cp950": "big5hkscs"}

# Most legacy files are from Windows, and most of those are Western, so close calls go their way.
_FAVOUR = {"cp1252": 1.15, "cp1251": 1.01}

_OTHER_ALPHABET = r"[\p{Cyrillic}\p{Greek}\p{Hebrew}\p{Arabic}\p{Thai}]"
_ACCENTED = r"[\p{Latin}--\p{ASCII}]"
# What a wrong encoding tends to make, and real writing does not.
_ODDITIES = (
    r"[\x80-\x9f\ufffd\p{Co}\p{Block=BoxDrawing}\p{Block=BlockElements}]",
    rf"(?<=[a-zA-Z]){_OTHER_ALPHABET}|{_OTHER_ALPHABET}(?=[a-zA-Z])",  # two alphabets in a word
    rf"(?<=^|[a-zA-Z]\W{{1,2}}){_OTHER_ALPHABET}(?=\W{{1,2}}[a-zA-Z]|$)",  # one stray letter
    r"(?<=[a-z])[\p{Han}\p{Hangul}\p{Katakana}](?=[a-z])",
    r"(?<=\p{Ll})[\p{Lu}--\p{ASCII}]",  # a capital inside a word
    r"(?<=\p{L})[[\p{S}\p{No}§¶†‡‰¿¡‚„]--[\p{ASCII}´]](?=\p{L})",  # a symbol inside a word
    rf"(?<={_ACCENTED}{{3}}){_ACCENTED}",  # nothing but accents
)
_ODD = regex.compile("|".join(_ODDITIES), regex.VERSION1)


def likely_encodings(data: bytes) -> list[str]:
    """Keys of ENCODINGS, likeliest first, by how much each makes the bytes look like a language."""
    sample = data if len(data) <= _SAMPLE_BYTES else _telling_lines(data)
    scores = {
        encoding: confidence * _FAVOUR.get(encoding, 1) * _normal_share(sample, encoding) ** 3
        for encoding, confidence in _confidences(sample).items()
    }
    return sorted(scores, key=scores.__getitem__, reverse=True)


def _confidences(sample: bytes) -> dict[str, float]:
    """How well each encoding's letter pairs match those of some language."""
    import chardet

    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        compat_names=False,
        include_encodings=[_CHARDET_NAMES.get(name, name) for name in _CANDIDATES],
    )
    confidences = {"cp1252": 0.0}
    for guess in guesses:
        if encoding := known_encoding(guess["encoding"] or ""):
            confidences[encoding] = max(confidences.get(encoding, 0), guess["confidence"])
    if "big5hkscs" in confidences:  # chardet has one name for both kinds of Big5
        confidences["cp950"] = confidences["big5hkscs"] * 1.01
    return confidences


def _normal_share(sample: bytes, encoding: str) -> float:
    """The share of the characters outside ASCII that are not odd where they stand."""
    text = sample.decode(encoding, errors="replace")
    unusual = len(text) - len(text.encode("ascii", errors="ignore"))
    return 1 - len(_ODD.findall(text)) / (unusual + 0.5)


def _telling_lines(data: bytes) -> bytes:
    """The first lines that are not plain ASCII, which reads the same in every candidate."""
    sample = bytearray()
    position = 0
    while len(sample) < _SAMPLE_BYTES and (found := _HIGH_BYTE.search(data, position)):
        earliest = max(position, found.start() - 200)
        start = max(earliest, data.rfind(b"\n", earliest, found.start()) + 1)
        position = data.find(b"\n", found.start(), start + _SAMPLE_BYTES) + 1
        position = position or start + _SAMPLE_BYTES
        sample += data[start:position]
    return bytes(sample)

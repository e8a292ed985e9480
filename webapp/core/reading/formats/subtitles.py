"""Subtitles (.srt, .vtt and .sbv), through webvtt-py: only what is said."""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, pairwise

from webapp.core.errors import counted
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import refusal

_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[,.:]\d{1,3})?"
_TIMES = rf"{_TIME}[ \t]*--?>[ \t]*{_TIME}"
_FIRST_CUE = re.compile(
    rf"\s*+(?:WEBVTT\b(?s:.*?)\n[ \t]*{_TIMES}|\d+[ \t]*\n\s*+{_TIMES}|{_TIMES}[ \t]*\n)"
)
_FIRST_SBV_CUE = re.compile(r"\s*+\d:\d\d:\d\d\.\d{3},\d:\d\d:\d\d\.\d{3}\n")
_SUBSTATION = re.compile(r"\s*+\[Script Info\]\n")
_TIMES_AND_WORDS = re.compile(rf"^[ \t]*{_TIMES}.*+(?!\s*+(?:\d++\s++)?(?:{_TIMES}|\Z))", re.M)
_WORD_TIMING = re.compile(rf"<{_TIME}>")
_STYLING = re.compile(r"<rt>[^<]{0,100}|</?\w[^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_SOUND = re.compile(
    r"\[[^\[\]]{0,200}\]|\([A-Z\s,'-]{3,200}\)|^[- ]{0,3}\([^()]{0,200}\)|[♪♫]", re.M
)
_SPEAKER = re.compile(r"^(?:[-–—]|>>+)?\s*(?:[A-Z][A-Z .'\d]{1,30}:(?:\s|$))?")
_NOTE = "Only the speech was kept: times, speakers' names and sound effects were left out."
_REPAIR = "Open the file in a subtitle editor, and save it again."


def is_subtitles(plain: Document) -> bool:
    return any(
        each.match(plain.text[:20_000]) for each in (_FIRST_CUE, _FIRST_SBV_CUE, _SUBSTATION)
    )


def read(plain: Document) -> Document:
    """Return the speech, with a line for each line of a caption."""
    captions = _captions(plain)
    spoken = [lines for caption in captions if (lines := list(_speech(caption)))]
    lines = [line for caption in spoken for line in caption]
    if _WORD_TIMING.search(plain.text) or _are_rolling(spoken):
        lines = [line for line, _ in groupby(lines)]
    notes = (*plain.notes, _NOTE)
    if (unread := len(_TIMES_AND_WORDS.findall(plain.text)) - len(captions)) > 0:
        notes += (f"Wordwalk left out {counted(unread, 'caption')} with faulty times. {_REPAIR}",)
    return replace(plain, text="\n".join(lines), format="Subtitles", notes=notes)


def _captions(plain: Document) -> list[str]:
    """Return the text of each caption whose number and times are written as the format requires."""
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    if _SUBSTATION.match(plain.text):
        raise refusal(
            plain.name,
            "has SubStation subtitles. Open it in a subtitle editor, and save it as .srt.",
        )
    kind, lines = "vtt", plain.text.lstrip().split("\n")
    if not lines[0].startswith("WEBVTT"):
        kind = "sbv" if _FIRST_SBV_CUE.match(plain.text) else "srt"
        lines = [line.strip() for line in lines]  # only WebVTT gives spaces a meaning
    with suppress(MalformedCaptionError, MalformedFileError):
        if captions := webvtt.from_buffer(lines, format=kind).captions:
            return [caption.raw_text for caption in captions]
    raise refusal(plain.name, f"has subtitles with faulty numbers or times. {_REPAIR}")


def _are_rolling(captions: list[list[str]]) -> bool:
    """Return whether most captions repeat the last line before them, as automatic ones do."""
    carried = sum(before[-1] == after[0] for before, after in pairwise(captions))
    return 2 * carried >= len(captions) and any(len(caption) > 1 for caption in captions)


def _speech(caption: str) -> Iterator[str]:
    """Yield a caption's lines without styling, sound effects or speakers' names."""
    shown = re.sub(r"&#?\w{1,8};", lambda code: html.unescape(code[0]), _STYLING.sub("", caption))
    for line in _SOUND.sub("", shown).split("\n"):
        if spoken := _SPEAKER.sub("", " ".join(line.split())):
            yield spoken

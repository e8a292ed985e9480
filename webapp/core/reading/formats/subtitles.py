"""SubRip (.srt) and WebVTT (.vtt) subtitles: only what is said."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from webapp.core.reading.model import Document

_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[,.:]\d{1,3})?"
_TIMING = re.compile(rf"{_TIME}[ \t]*--?>")
_FIRST_CUE = re.compile(rf"\s*+(?:WEBVTT\b|(?:\d+\s++)?{_TIME}[ \t]*--?>[ \t]*{_TIME})")
_VTT_ASIDE = re.compile(r"(?:NOTE|STYLE|REGION)\b")
_WORD_TIMING = re.compile(rf"<{_TIME}>")
_STYLING = re.compile(r"<rt>[^<]{0,100}|</?\w[^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_SOUND = re.compile(
    r"\[[^\[\]]{0,200}\]|\([A-Z\s,'-]{3,200}\)|^[- ]{0,3}\([^()]{0,200}\)|[♪♫]", re.M
)
_SPEAKER = re.compile(r"^(?:[-–—]|>>+)?\s*(?:[A-Z][A-Z .'\d]{1,30}:(?:\s|$))?")
_NOTE = "Only the speech was kept: times, speakers' names and sound effects were left out."


def is_subtitles(plain: Document) -> bool:
    return bool(_FIRST_CUE.match(plain.text[:1000]))


def read(plain: Document) -> Document:
    lines = [line for cue in _cues(plain.text) for line in _speech(cue)]
    if _WORD_TIMING.search(plain.text):
        # Automatic captions scroll, so they give each line again in the next cue.
        lines = [line for line, _ in groupby(lines)]
    return replace(plain, text="\n".join(lines), format="Subtitles", notes=(*plain.notes, _NOTE))


def _cues(text: str) -> Iterator[str]:
    """The lines that follow each timing, without the number or name of the next cue."""
    is_vtt = text.lstrip().startswith("WEBVTT")
    cue: list[str] = []
    in_cue = after_blank = False
    for line, following in pairwise([*map(str.strip, text.split("\n")), ""]):
        is_label = _TIMING.match(following) and (line.isdecimal() or (is_vtt and after_blank))
        if _TIMING.match(line):
            yield "\n".join(cue)
            cue, in_cue = [], True
        elif is_vtt and after_blank and _VTT_ASIDE.match(line):
            in_cue = False
        elif in_cue and line and not is_label:
            cue.append(line)
        after_blank = not line
    yield "\n".join(cue)


def _speech(cue: str) -> Iterator[str]:
    shown = re.sub(r"&#?\w{1,8};", lambda code: html.unescape(code[0]), _STYLING.sub("", cue))
    for line in _SOUND.sub("", shown).split("\n"):
        if spoken := _SPEAKER.sub("", " ".join(line.split())):
            yield spoken

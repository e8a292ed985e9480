"""SubRip (.srt) and WebVTT (.vtt) subtitles, through webvtt-py: only what is said."""

import html
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from webapp.core.reading.model import Document

_TIME = r"(?:\d{1,3}:)?\d{1,2}:\d{1,2}(?:[,.:]\d{1,3})?"
_TIMES = rf"{_TIME}[ \t]*--?>[ \t]*{_TIME}"
_FIRST_CUE = re.compile(
    rf"\s*+(?:WEBVTT\b(?s:.*?)\n[ \t]*{_TIMES}|\d+[ \t]*\n\s*+{_TIMES}|{_TIMES}[ \t]*\n)"
)
_TIMING = rf"{_TIME}[ \t]*--?(?:>|&gt;).*\n?"
# Automatic captions leave a blank line between a timing and its words.
_VTT_TIMING = re.compile(rf"^{_TIMING}(?:\n(?!NOTE\b|(?:.+\n)?{_TIMING}))?", re.M)
_SRT_TIMING = re.compile(rf"^(?:\d++\n|(?<!.\n)\d++\n++)?{_TIMING}", re.M)
_WORD_TIMING = re.compile(rf"<{_TIME}>")
_STYLING = re.compile(r"<rt>[^<]{0,100}|</?\w[^<>]{0,200}>|\{\\[^{}]{0,200}\}")
_SOUND = re.compile(
    r"\[[^\[\]]{0,200}\]|\([A-Z\s,'-]{3,200}\)|^[- ]{0,3}\([^()]{0,200}\)|[♪♫]", re.M
)
_SPEAKER = re.compile(r"^(?:[-–—]|>>+)?\s*(?:[A-Z][A-Z .'\d]{1,30}:(?:\s|$))?")
_NOTE = "Only the speech was kept: times, speakers' names and sound effects were left out."


def is_subtitles(plain: Document) -> bool:
    return bool(_FIRST_CUE.match(plain.text[:20_000]))


def read(plain: Document) -> Document:
    cues = [lines for cue in _cues(plain.text) if (lines := list(_speech(cue)))]
    lines = [line for cue in cues for line in cue]
    if _WORD_TIMING.search(plain.text) or _are_rolling(cues):
        lines = [line for line, _ in groupby(lines)]
    return replace(plain, text="\n".join(lines), format="Subtitles", notes=(*plain.notes, _NOTE))


def _are_rolling(cues: list[list[str]]) -> bool:
    """Automatic captions scroll, so most cues begin with the line that ended the one before."""
    carried = sum(before[-1] == after[0] for before, after in pairwise(cues))
    return 2 * carried >= len(cues) and any(len(cue) > 1 for cue in cues)


def _cues(text: str) -> list[str]:
    """What each cue shows. webvtt-py silently drops a cue that is loosely written."""
    import webvtt

    text = "\n".join(map(str.strip, text.strip().split("\n"))).replace("-->", "--&gt;")
    if text.startswith("WEBVTT"):
        text = _VTT_TIMING.sub("00:00.000 --> 00:00.000\n", text)
        return [cue.raw_text for cue in webvtt.from_string(text).captions]
    text = _SRT_TIMING.sub("\n0\n00:00:00,000 --> 00:00:00,000\n", text).lstrip()
    subtitles = webvtt.from_buffer(io.StringIO(text + "\n\n"), format="srt")
    return [cue.raw_text for cue in subtitles.captions]


def _speech(cue: str) -> Iterator[str]:
    shown = re.sub(r"&#?\w{1,8};", lambda code: html.unescape(code[0]), _STYLING.sub("", cue))
    for line in _SOUND.sub("", shown).split("\n"):
        if spoken := _SPEAKER.sub("", " ".join(line.split())):
            yield spoken

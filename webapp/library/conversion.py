"""Read an upload in a child process, so that a hostile or huge file can only harm itself."""

import codecs
import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from webapp.core import reading
from webapp.core.errors import InputError, counted, shorten
from webapp.core.reading import ReadingLimits, SourceFile
from webapp.library import bundled
from webapp.library.items import Kind, Report
from webapp.settings import MB, Settings

# -P keeps the current folder off the path, where a stray file could stand in for a module.
_START = "import sys; sys.path.append(sys.argv[1]); import webapp.library.converter as c; c.main()"
CHILD = [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[2])]
PREVIEW_LINES, PREVIEW_WORDS = 8, 40


class TooLarge(InputError):
    """An upload is past one of the size limits."""


@dataclass(frozen=True)
class Job:
    """One thing to read: files, something `pasted`, or the `prose` to take a dictionary from."""

    kind: Kind
    files: Sequence[SourceFile] = ()
    pasted: str = ""
    prose: str = ""
    encoding: str | None = None
    screened: bool = False


@dataclass(frozen=True)
class Converted:
    """A dictionary's content is a word a line."""

    content: str
    report: Report


def convert(job: Job, settings: Settings) -> Converted:
    job = replace(job, encoding=job.encoding and _known_encoding(job.encoding))
    try:
        child = subprocess.run(
            CHILD,
            input=pickle.dumps((job, settings)),
            capture_output=True,
            timeout=settings.convert_seconds,
            # Each maths thread reserves memory, which would count against the limit.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
    except subprocess.TimeoutExpired:
        raise InputError(
            f"Reading this file passed the limit of {counted(settings.convert_seconds, 'second')}. "
            "Split it, or save it as plain text (.txt).",
            "file",
        ) from None
    # The child silences itself before it looks at the file, so this is no fault of the file's.
    if child.returncode != 0 and child.stderr.strip():
        reason = child.stderr.decode(errors="replace").strip().splitlines()[-1]
        raise InputError(f"Wordwalk could not start its file reader ({reason}). Install it again.")
    if child.returncode != 0:
        raise InputError(
            "This file could not be read: it is damaged, or needs more than the "
            f"{settings.convert_memory_mb:,} MB of memory allowed. Save it as plain text (.txt).",
            "file",
        )
    # JSON, not pickle: the child has just handled a stranger's file.
    answer = json.loads(child.stdout)
    if "refusal" in answer:
        raise (TooLarge if answer["too_large"] else InputError)(answer["refusal"], "file")
    return Converted(answer["content"], Report(**answer["report"]))


def convert_here(job: Job, settings: Settings) -> Converted:
    """The work itself, which `convert` has the child do."""
    limits = ReadingLimits(
        settings.file_mb * MB, settings.text_mb * MB, settings.list_words, settings.word_letters
    )
    return _read_text(job, limits) if job.kind == "text" else _read_word_list(job, limits)


def _known_encoding(typed: str) -> str:
    """Our own name for an encoding that has several, such as UTF8 or windows-1251."""
    known = {codecs.lookup(name).name: name for name in reading.ENCODINGS}
    known.setdefault("iso8859-1", "cp1252")  # as browsers do
    try:
        return known[codecs.lookup(typed).name]
    except (LookupError, ValueError):
        names = ", ".join(reading.ENCODINGS)
        raise InputError(f"Choose one of these encodings: {names}.", "file") from None


def _read_text(job: Job, limits: ReadingLimits) -> Converted:
    if job.files:
        read = reading.read_text(job.files, limits, job.encoding)
    else:
        read = reading.read_pasted(job.pasted, limits)
    lines = [line for line in read.text.splitlines() if line.strip()]
    words = sum(len(line.split()) for line in lines)
    preview = "\n".join(shorten(line.strip(), 200) for line in lines[:PREVIEW_LINES])
    characters = sum(len("".join(line.split())) for line in lines)
    report = Report(
        words, preview, read.format, read.encoding, [*read.notes], characters=characters
    )
    return Converted(read.text, report)


def _read_word_list(job: Job, limits: ReadingLimits) -> Converted:
    screen = bundled.screen() if job.screened else frozenset()
    if job.files:
        read = reading.read_word_list(job.files, limits, job.encoding, screen)
    elif job.prose:
        read = reading.words_of_text(job.prose, limits, screen)
    else:
        pasted = SourceFile("The pasted list", job.pasted.encode(errors="replace"))
        read = replace(reading.read_word_list([pasted], limits, "utf-8", screen), encoding=None)
    report = Report(
        len(read.words),
        ", ".join(read.words[:PREVIEW_WORDS]),
        read.format,
        read.encoding,
        [*read.notes],
        [(each.reason, each.count, [*each.examples]) for each in read.skipped],
        job.screened,
    )
    return Converted("\n".join(read.words), report)

"""Read an upload in a child process, so that a hostile or huge file can only harm itself."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass

from webapp.core import reading
from webapp.core.errors import InputError, shorten
from webapp.core.reading import ReadingLimits, SourceFile
from webapp.library import bundled
from webapp.library.items import Kind, Report
from webapp.settings import MB, Settings

# -P keeps the current folder off the path, where a stray file could stand in for a module.
CHILD = [sys.executable, "-P", "-m", "webapp.library.converter"]
PREVIEW_LINES, PREVIEW_WORDS = 8, 40


class TooLarge(InputError):
    """An upload is past one of the size limits."""


@dataclass(frozen=True)
class Job:
    """Files to read, or else `text` that is already decoded."""

    kind: Kind
    files: Sequence[SourceFile] = ()
    text: str = ""
    encoding: str | None = None
    screened: bool = False


@dataclass(frozen=True)
class Converted:
    """A dictionary's content is a word a line."""

    content: str
    report: Report


def convert(job: Job, settings: Settings) -> Converted:
    if job.encoding is not None and job.encoding not in reading.ENCODINGS:
        raise InputError(f"Choose one of these encodings: {', '.join(reading.ENCODINGS)}.", "file")
    try:
        child = subprocess.run(
            CHILD,
            input=pickle.dumps((job, settings)),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=settings.convert_seconds,
            # Each maths thread reserves memory, which would count against the limit.
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
    except subprocess.TimeoutExpired:
        raise InputError(
            f"Reading this file took longer than the limit of {settings.convert_seconds} seconds. "
            "Split it, or save it as plain text (.txt).",
            "file",
        ) from None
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


def _read_text(job: Job, limits: ReadingLimits) -> Converted:
    if job.files:
        read = reading.read_text(job.files, limits, job.encoding)
    else:
        read = reading.read_pasted(job.text, limits)
    lines = [line for line in read.text.splitlines() if line.strip()]
    words = sum(len(line.split()) for line in lines)
    preview = "\n".join(shorten(line.strip(), 200) for line in lines[:PREVIEW_LINES])
    return Converted(read.text, Report(words, preview, read.format, read.encoding, [*read.notes]))


def _read_word_list(job: Job, limits: ReadingLimits) -> Converted:
    screen = bundled.screen() if job.screened else frozenset()
    if job.files:
        read = reading.read_word_list(job.files, limits, job.encoding, screen)
    else:
        read = reading.words_of_text(job.text, limits, screen)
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

"""The child process of `reader`: jobs on standard input, and a line of JSON for each.

Before that line come lines with the number of the file in hand, in case it stops the process.
"""

import base64
import json
import os
import pickle
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import IO, Any

from webapp.core import reading
from webapp.core.reading import ReadingLimits, SourceFile, Unreadable
from webapp.core.reading.documents import open_upload
from webapp.core.reading.model import UNPACKING_FACTOR, Reading
from webapp.core.reading.refusals import OverLimit, refusal
from webapp.core.reading.summary import Summary
from webapp.running.reader import CHILD_LIMITS_ITS_MEMORY, SPARE_SECONDS, Job
from webapp.settings import MB, Settings

MOST_SEPARATE_UPLOADS = 200

Answer = dict[str, Any]


def main() -> None:
    job, settings, each = pickle.load(sys.stdin.buffer)
    # Whatever a library prints must not mix with the answer.
    answer_pipe = os.fdopen(os.dup(1), "wb")
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    _limit_this_process(settings)
    limits = ReadingLimits(
        settings.file_mb * MB,
        settings.text_mb * MB,
        settings.list_words,
        settings.word_letters,
        UNPACKING_FACTOR * max(settings.file_mb, settings.text_mb) * MB,
    )
    with answer_pipe, suppress(EOFError):
        while True:
            watched = replace(limits, watch=_Progress(job, answer_pipe).reading)
            answer = json.dumps(_answer(job, watched, each), ensure_ascii=False, default=asdict)
            answer_pipe.writelines([answer.encode(errors="replace"), b"\n"])
            answer_pipe.flush()
            job, _, each = pickle.load(sys.stdin.buffer)


class _Progress:
    """Tells the parent which file is in hand, and refuses those that it has given up on."""

    def __init__(self, job: Job, pipe: IO[bytes]) -> None:
        self._given_up, self._pipe = job.given_up, pipe
        self._files_begun = 0

    @contextmanager
    def reading(self, name: str) -> Iterator[None]:
        self._files_begun += 1
        if problem := self._given_up.get(self._files_begun):
            raise refusal(name, problem)
        self._tell(self._files_begun)
        try:
            yield
        finally:
            self._tell(0)

    def _tell(self, number: int) -> None:
        self._pipe.write(b"%d\n" % number)
        self._pipe.flush()


def _answer(job: Job, limits: ReadingLimits, each: bool = False) -> Answer:
    try:
        if each:
            return _read_each(job, limits)
        if job.all_cells:
            return _read_cells(job, limits)
        return _read_text(job, limits) if job.kind == "text" else _read_word_list(job, limits)
    except Unreadable as error:
        return {"refusal": str(error), "too_large": isinstance(error, OverLimit)}


def _read_each(job: Job, limits: ReadingLimits) -> Answer:
    groups = reading.one_each(job.files, limits)
    if len(groups) > MOST_SEPARATE_UPLOADS:
        raise OverLimit(
            f"This would make {len(groups):,} uploads, and the limit is {MOST_SEPARATE_UPLOADS} "
            "at once. Join the files into one, or send fewer."
        )
    uploads = []
    for name, files in groups:
        originals = [(file.name, base64.b64encode(file.data).decode()) for file in files]
        answer = _answer(replace(job, files=files), limits)
        uploads.append({"name": name, "originals": originals, **answer})
    return {"uploads": uploads}


def _read_cells(job: Job, limits: ReadingLimits) -> Answer:
    document, *_ = open_upload(job.files, limits, job.choices, lambda whole, _: whole).documents
    rows = ("\t".join(row) for table in document.tables for row in table.rows.values())
    return {"content": "\n".join(rows) or document.text}


def _read_text(job: Job, limits: ReadingLimits) -> Answer:
    # Loading the lexicons is slow, and a text needs them only to guess its language.
    lexicons = {} if job.choices.language else job.lexicons()
    if job.files:
        read = reading.read_text(job.files, limits, job.choices, lexicons)
    else:
        read = reading.read_pasted(job.pasted, limits, job.choices.language, lexicons)
    return _described(job, read, read.text, Summary().of_text(read.text))


def _read_word_list(job: Job, limits: ReadingLimits) -> Answer:
    if job.prose:
        language = job.choices.language
        read = reading.words_of_text(job.prose, limits, language, job.lexicons(), job.screened)
    elif job.files:
        read = reading.read_word_list(job.files, limits, job.choices, job.lexicons(), job.screened)
    else:
        pasted = SourceFile("The pasted list", job.pasted.encode("utf-8-sig", errors="replace"))
        choices = replace(job.choices, usual=replace(job.choices.usual, encoding=None))
        read = reading.read_word_list([pasted], limits, choices, job.lexicons(), job.screened)
        read = replace(read, encoding=None, files=[replace(read.files[0], encoding=None)])
    summary = Summary(screened=read.screened).of_list(read.words, read.meanings)
    answer = _described(job, read, "\n".join(read.words), summary)
    answer["details"] |= {"meanings": read.meanings, "phrases": read.phrases, "pasted": job.pasted}
    return answer


def _described(job: Job, read: Reading, content: str, summary: Summary) -> Answer:
    """Return the answer for one reading: its content, and all that its page shows about it."""
    summary = replace(
        summary,
        format=read.format,
        encoding=read.encoding,
        notes=[*read.notes],
        skipped=[(each.reason, each.count, [*each.examples]) for each in read.skipped],
    )
    details = {
        "files": read.files,
        "skipped": read.skipped_entries,
        "choices": {**asdict(job.choices), "screened": job.screened},
    }
    return {"content": content, "summary": summary, "language": read.language, "details": details}


def _limit_this_process(settings: Settings) -> None:
    """Lower this process's priority, and limit its time and memory, where the system allows."""
    if sys.platform == "win32":
        return
    import resource

    os.nice(10)
    # The time limit again, in case the parent is killed and cannot enforce it.
    limits = {resource.RLIMIT_CPU: settings.convert_seconds + SPARE_SECONDS}
    if CHILD_LIMITS_ITS_MEMORY:
        limits[resource.RLIMIT_AS] = settings.convert_memory_mb * MB
    for kind, most in limits.items():
        with suppress(ValueError, OSError):  # a lower limit may be in force already
            resource.setrlimit(kind, (most, most))

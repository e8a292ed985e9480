"""The files that come with a check. The server keeps none, so the page carries small ones back."""

import base64
import io
from contextlib import suppress
from functools import partial
from typing import IO, Self

from flask import request

from webapp.core.checking.course_sites.submissions import is_archive
from webapp.core.errors import InputError, TooLarge, quoted
from webapp.core.names import file_name
from webapp.core.reading import SourceFile
from webapp.core.reading.archives import StoredFile, files_in_zip
from webapp.core.reading.summary import ReadResult
from webapp.library import bundled
from webapp.running.reader import Job, Reader
from webapp.services import services
from webapp.settings import MB
from webapp.web.form import Form
from webapp.web.roles import upload_limit

OWN_FILE = "file:"  # stands before the name of a dictionary or text that is not in the library
CARRIED_SHARE = 1 / 8  # of the largest upload

Sent = tuple[str, IO[bytes]]  # a file's name and content


class SentFiles:
    """Reads a check's documents with one child process, and counts them as one upload."""

    def __init__(self, form: Form) -> None:
        self._form, settings = form, services().settings
        self._most_carried = int(settings.file_mb * MB * CARRIED_SHARE)
        self._reader, self._is_admitted = Reader(settings, bundled.lexicons), False
        self._admit = upload_limit().admit
        self._work = _chosen("file") or self._brought_back("kept_file")
        self.notes: list[str] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._reader.__exit__(*error)

    def may_be_a_class(self) -> bool:
        """Whether there are several files, or a zip."""
        starts = (SourceFile(name, _read(stream, 4)) for name, stream in self._work)
        return len(self._work) > 1 or any(map(is_archive, starts))

    def work(self) -> list[StoredFile]:
        """The students' files, unread. A lone zip stands for the files in it."""
        if len(self._work) == 1 and self.may_be_a_class():
            if not (files := files_in_zip(*self._work[0])):
                raise InputError("There are no files in this zip.", "file")
            return files
        return [StoredFile(name, _size(data), partial(_read, data)) for name, data in self._work]

    def chosen_in(self, field: str) -> list[SourceFile]:
        """The teacher's own files in a field, such as the assignment and its dictionary."""
        return [self._whole(sent, field) for sent in _chosen(field)]

    def named(self, path: str) -> SourceFile | None:
        """The file that an assignment names, if it was sent now or with the last check."""
        return next((self._whole(sent, "assignment") for sent in self._called(path)), None)

    def carried(self) -> dict[str, list[tuple[str, str]]]:
        """The names and contents for each hidden field. With scripts, the browser keeps the zip."""
        is_small = sum(_size(stream) for _, stream in self._work) <= self._most_carried
        is_needed = self._form["who"] == "class" and not request.headers.get("HX-Request")
        work = self._work if is_small and is_needed else []
        paths = (self._form[kind].removeprefix(OWN_FILE) for kind in ("dictionary", "text"))
        data = [
            s for path in paths for s in self._called(path) if _size(s[1]) <= self._most_carried
        ]
        return {
            field: [(name, as_base64(_read(stream))) for name, stream in files]
            for field, files in (("kept_file", work), ("kept_data", data[:1]))
        }

    def printed_text(self, file: SourceFile) -> str:
        return self._admitted().printed_text(file)

    def cells(self, file: SourceFile) -> str:
        return self._admitted().cells(file)

    def run_job(self, job: Job) -> ReadResult:
        return self._admitted().run_job(job)

    def _admitted(self) -> Reader:
        if not self._is_admitted:
            self._admit()
            self._is_admitted = True
        return self._reader

    def _called(self, path: str) -> list[Sent]:
        sent = [*_chosen("assignment"), *self._brought_back("kept_data")]
        return [each for each in sent if file_name(each[0]).lower() == file_name(path).lower()]

    def _brought_back(self, field: str) -> list[Sent]:
        with suppress(ValueError):
            kept = (value.rpartition(":") for value in self._form.all(field))
            return [(name, io.BytesIO(base64.b64decode(data))) for name, _, data in kept]
        return []

    def _whole(self, sent: Sent, field: str) -> SourceFile:
        name, stream = sent
        if _size(stream) > self._most_carried:
            raise TooLarge(
                f"{quoted(name)} is over the limit of {self._most_carried / MB:g} MB here. "
                "Upload a large dictionary or text to the Library, and choose it from the list.",
                field,
            )
        return SourceFile(name, _read(stream))


def as_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _chosen(field: str) -> list[Sent]:
    sent = [(file.filename or "", file.stream) for file in request.files.getlist(field)]
    return [(name, stream) for name, stream in sent if name or _size(stream)]


def _size(stream: IO[bytes]) -> int:
    return stream.seek(0, io.SEEK_END)


def _read(stream: IO[bytes], most_bytes: int = -1) -> bytes:
    stream.seek(0)
    return stream.read(most_bytes)

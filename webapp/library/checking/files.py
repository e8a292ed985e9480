"""Open the files that `wordwalk check` is given."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from webapp.core.checking.course_sites.submissions import (
    Submission,
    is_archive,
    one_submission,
    students_work,
    submissions_among,
)
from webapp.core.errors import InputError
from webapp.core.reading import ReadingLimits, SourceFile
from webapp.core.reading.archives import StoredFile, files_in_zip
from webapp.core.reading.pairs import pair_lines
from webapp.core.reading.verbatim import text_of
from webapp.running.reader import Reader
from webapp.settings import MB, Settings

STUDENT_LIMITS = ReadingLimits(file_bytes=500 * MB, unpacked_bytes=500 * MB)


def load(name: str, most_bytes: int = -1) -> SourceFile:
    try:
        if name == "-":
            return SourceFile(name, sys.stdin.buffer.read(most_bytes))
        with Path(name).open("rb") as file:
            return SourceFile(name, file.read(most_bytes))
    except OSError as error:
        raise InputError(f"Unable to open {name}: {error.strerror}.") from error


def is_class(name: str) -> bool:
    return Path(name).is_dir() or (Path(name).is_file() and is_archive(load(name, 4)))


def load_student(name: str) -> Submission:
    """One file of output. It may be a pipe, which has no size and can be read only once."""
    path, data = Path(name), load(name, STUDENT_LIMITS.file_bytes + 1).data
    file = StoredFile(path.name, len(data), lambda: data)
    return one_submission(path.stem, [file], STUDENT_LIMITS)


@contextmanager
def open_class(name: str, leaving_out: set[Path], as_one: bool) -> Iterator[list[Submission]]:
    """The students in a folder or a zip. `leaving_out` are the files that results go to.

    With `as_one`, it is all one student's, unless a course site's names say otherwise.
    """
    top = Path(name)
    if not is_class(name):
        raise InputError(f"{name} is not a zip or a folder. Put the class's work in one.")
    with ExitStack() as opened:
        if top.is_dir():
            found = (p for p in top.rglob("*") if p.is_file() and p.resolve() not in leaving_out)
            title, files = top.resolve().name, [_stored(path, top) for path in sorted(found)]
        else:
            title, files = top.stem, files_in_zip(name, opened.enter_context(top.open("rb")))
        if not (students := submissions_among(title, files, STUDENT_LIMITS, top.is_file())):
            raise InputError(f"There are no files in {name}.")
        if as_one and sum(bool(each.site) for each in students) < 2:
            students = [one_submission(title, students_work(files), STUDENT_LIMITS)]
        yield students


def _stored(path: Path, top: Path) -> StoredFile:
    about = path.stat()
    saved = str(datetime.fromtimestamp(max(0, int(about.st_mtime)), UTC))
    name = path.relative_to(top).as_posix()
    return StoredFile(name, about.st_size, lambda: load(str(path)).data, saved)


def read_plain(name: str) -> str:
    with Reader(Settings.from_environment()) as reader:
        return text_of(load(name), reader.printed_text)


def read_pair_lines(name: str) -> str:
    with Reader(Settings.from_environment()) as reader:
        return pair_lines(load(name), reader.printed_text, reader.cells)


def read_table(name: str) -> str:
    """A CSV file as it is, or a spreadsheet's cells with tabs between them."""
    with Reader(Settings.from_environment()) as reader:
        return text_of(load(name), reader.cells)

"""Sort a course site's export into students, by the way that such sites name their files."""

import io
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from webapp.core.errors import InputError, quoted
from webapp.core.reading import SourceFile

MOST_FILES = 5_000
_SITE_NAMES = re.compile(
    r"(?P<moodle>.+?)_\d+_assignsubmission_.*"
    r"|.+_(?P<blackboard>[^_]+)_attempt_\d{4}-.*"
    r"|(?P<canvas>[^_]+?)_(?:LATE_|late_)?\d{3,}_\d{3,}_.+"
    r"|\d+-\d+ - (?P<brightspace>.+?) - .+"
)
_SYSTEM_FILE = re.compile(
    r"(^|/)(__MACOSX/|__pycache__/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$|submission_metadata\.yml$)"
)
_SOURCE_CODE = re.compile(r"\.(py|c|cc|cpp|h|hpp|java|class|jar|o|exe|js|rs|go)$", re.IGNORECASE)
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def is_archive(file: SourceFile) -> bool:
    """Word and OpenDocument files are zips too, but each is one document."""
    return file.data.startswith(b"PK") and not file.name.lower().endswith((".docx", ".odt"))


def is_source_code(file: SourceFile) -> bool:
    return _SOURCE_CODE.search(file.name) is not None


def is_system_file(path: str) -> bool:
    return _SYSTEM_FILE.search(path) is not None


class Unpacker:
    """Opens zips until it has given out `room` bytes or `MOST_FILES` files in all."""

    def __init__(self, room: int) -> None:
        self._limit = f"{room // 1_000_000:,} MB or {MOST_FILES:,} files"
        self._room, self._files = room, MOST_FILES

    def unpack(self, file: SourceFile) -> list[SourceFile]:
        try:
            with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
                return list(self._members(archive))
        except InputError:
            raise
        except _ZIP_FAULTS:
            raise InputError(
                f"{quoted(file.name)} cannot be opened: the zip is damaged, has a password or is "
                "packed in an unusual way. Unpack it, and check the files.",
                "file",
            ) from None

    def _members(self, archive: zipfile.ZipFile) -> Iterator[SourceFile]:
        for member in archive.infolist():
            path = member.filename.replace("\\", "/")
            if path.endswith("/") or is_system_file(path):
                continue
            self._room -= member.file_size
            self._files -= 1
            if self._room < 0 or self._files < 0:
                raise InputError(
                    f"Unpacked, this is over the limit of {self._limit}. Unpack it, and give "
                    "the folder to the command wordwalk check.",
                    "file",
                )
            # Only these two methods can be unpacked a bounded piece at a time.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            with archive.open(member) as stream:
                yield SourceFile(path, stream.read(member.file_size))


def by_name(files: Iterable[SourceFile]) -> dict[str, SourceFile]:
    """Number any files that share a name, so that no student's work is lost."""
    named: dict[str, SourceFile] = {}
    for number, file in enumerate(files, 1):
        path = PurePosixPath(file.name.strip("./") or "unnamed")
        named[str(path.with_stem(f"{path.stem} ({number})") if str(path) in named else path)] = file
    return named


def by_student(paths: Iterable[str]) -> dict[str, list[str]]:
    """Each student's paths. A student is a file or a folder, under any folders that hold all."""
    parts = {path: PurePosixPath(path).parts for path in paths}
    depth = 0
    while len(tops := {each[depth] for each in parts.values()}) == 1:
        if _SITE_NAMES.fullmatch(tops.pop()) or any(
            len(each) == depth + 1 for each in parts.values()
        ):
            break
        depth += 1
    students: dict[tuple[str, str], list[str]] = defaultdict(list)
    for path, each in sorted(parts.items()):
        students[_student(each[depth], is_file=len(each) == depth + 1)].append(path)
    names = [name for name, _ in students]
    return {
        f"{name} ({number})" if names.count(name) > 1 and number else name: students[name, number]
        for name, number in sorted(students, key=lambda key: _natural_order(key[0]))
    }


def _student(entry: str, is_file: bool) -> tuple[str, str]:
    """The student's name, and the site's number for them, which tells namesakes apart."""
    if found := _SITE_NAMES.fullmatch(entry):
        name = found[found.lastgroup or 0]
        number = None if found.lastgroup == "blackboard" else re.search(r"(?:^|_)(\d+)[_-]", entry)
        return name, number[1] if number else ""
    return PurePosixPath(entry).stem if is_file else entry, ""


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())

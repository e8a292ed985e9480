"""A zip file, unpacked within the budget. Word, Excel, OpenDocument and EPUB files are zips too."""

import io
import re
import struct
import warnings
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from xml.parsers import expat

from webapp.core.reading.budget import Budget
from webapp.core.reading.model import SourceFile
from webapp.core.reading.refusals import TOO_LARGE, Unreadable, cut_off, damaged, password, refusal

_CHUNK_BYTES = 1 << 16
_ENCRYPTED = 0x1
_END_RECORD = b"PK\x05\x06"
# The other methods can't be unpacked a bounded piece at a time.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)
_SYSTEM_FILE = re.compile(r"(?i)(?:^|/)(?:__MACOSX/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _END_RECORD))


def is_system_file(path: str) -> bool:
    """Whether the computer, or an office program, put this file in a folder for itself."""
    return bool(_SYSTEM_FILE.search(path))


def zip_of(parts: Iterable[tuple[str, bytes]]) -> io.BytesIO:
    """A zip for a library to open. It is not compressed, so it holds no more than was counted."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in parts:
            archive.writestr(path, content)
    buffer.seek(0)
    return buffer


class Package:
    def __init__(self, file: SourceFile, budget: Budget) -> None:
        self.name = file.name
        self.budget = budget
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(file.data))
        except _DAMAGE:
            has_end = _END_RECORD in file.data[-_CHUNK_BYTES:-18]
            raise (damaged if has_end else cut_off)(file.name) from None
        self._members = {
            member.filename.replace("\\", "/"): member for member in self._zip.infolist()
        }
        # zipfile opens the inner zip of an archive that is cut off soon after one.
        if self._members and min(member.header_offset for member in self._members.values()) > 0:
            raise cut_off(file.name)

    def __contains__(self, path: str) -> bool:
        return path in self._members

    @property
    def paths(self) -> list[str]:
        return [path for path in self._members if not path.endswith("/")]

    def visible_paths(self) -> list[str]:
        """The files that a person put in, in the order a folder shows them: 2 before 10."""
        visible = [path for path in self.paths if not is_system_file(path)]
        return sorted(visible, key=_natural_order)

    def file(self, path: str) -> SourceFile:
        self.budget.check_packed_file(self.name, self._member(path).file_size)
        return SourceFile(path, b"".join(self._chunks(path)))

    def xml(self, path: str, tags_a_second: int) -> bytes:
        """An XML part, for a reader that gets through no more than `tags_a_second`.

        No office program defines entities, and they can grow without end.
        """
        from defusedxml.ElementTree import iterparse

        content = b"".join(self._chunks(path))
        self.budget.spend_seconds(self.name, content.count(b"<") / tags_a_second)
        with self.guard():
            next(iterparse(io.BytesIO(content), ["start"]))
        return content

    def elements(self, path: str, tag: str) -> list[dict[str, str]]:
        """The attributes of each element with this tag. Books often leave a prefix undeclared."""
        found = []

        def start(name: str, attributes: dict[str, str]) -> None:
            if name.rpartition(":")[2] == tag:
                found.append(attributes)

        def refuse_entity(*_declaration: object) -> None:
            raise damaged(self.name)

        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        parser.EntityDeclHandler = refuse_entity
        with self.guard():
            parser.Parse(b"".join(self._chunks(path)), True)
        return found

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Turn a library's failure into a refusal. On a damaged file it may raise anything."""
        try:
            with warnings.catch_warnings(action="ignore"):
                yield
        except Unreadable:
            raise
        except Exception as error:
            # lxml reports a lack of memory as a syntax error, with code 2.
            is_lxml = type(error).__name__ == "XMLSyntaxError"
            if isinstance(error, MemoryError) or (is_lxml and getattr(error, "code", 0) == 2):
                raise refusal(
                    self.name,
                    TOO_LARGE,
                    "needs too much memory to open. Save it as plain text or CSV, and upload that.",
                ) from None
            raise damaged(self.name) from None

    def _chunks(self, path: str) -> Iterator[bytes]:
        """A member's bytes. zipfile stops at the declared size, so a bomb can't hide its own."""
        member = self._member(path)
        self.budget.spend_unpacked(self.name, member.file_size)
        try:
            with self._zip.open(member) as stream:
                while chunk := stream.read(_CHUNK_BYTES):
                    yield chunk
        except _DAMAGE:
            raise damaged(self.name) from None

    def _member(self, path: str) -> zipfile.ZipInfo:
        member = self._members.get(path)
        if member is None:
            raise damaged(self.name)
        if member.flag_bits & _ENCRYPTED:
            raise password(self.name)
        if member.compress_type not in _METHODS:
            raise refusal(
                self.name,
                "archive",
                "is packed in a way that Wordwalk can't open. Unpack it and upload the files.",
            )
        return member


def _natural_order(path: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.casefold())

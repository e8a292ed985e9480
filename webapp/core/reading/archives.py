"""Unpack a zip within the size limits. Word, Excel, OpenDocument and EPUB files are zips too."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import IO
from xml.parsers import expat

from webapp.core.reading.budget import Budget
from webapp.core.reading.model import SourceFile
from webapp.core.reading.refusals import (
    Unreadable,
    cut_off,
    damaged,
    failures_refused,
    password,
    refusal,
)

_ENCRYPTED_FLAG = 0x1
_END_RECORD = b"PK\x05\x06"
# zipfile cannot stop the other methods at a given size.
_SAFE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_SYSTEM_FILE = re.compile(r"(?i)(?:^|/)(?:__MACOSX/|\.[^./]|~\$|Thumbs\.db$|desktop\.ini$)")


def is_zip(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", _END_RECORD))


def is_system_file(path: str) -> bool:
    """Return whether the computer or an office program put this file in a folder for itself."""
    return bool(_SYSTEM_FILE.search(path))


def natural_order(name: str) -> str:
    """Return a sort key that puts names in the order a folder shows them, with 2 before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name.casefold())


@dataclass(frozen=True)
class StoredFile:
    """A file in a zip or a folder, not yet read. One with a greater `saved` was saved later."""

    path: str
    size: int
    read: Callable[[], bytes]
    saved: str = ""


def files_in_zip(name: str, stream: IO[bytes]) -> list[StoredFile]:
    """List a zip's files, and unpack none. The stream must stay open while they are used."""
    with failures_refused(name):
        if not zipfile.is_zipfile(stream):
            raise cut_off(name)
    opened = _open(name, stream)
    return [
        StoredFile(
            _path(member),
            member.file_size,
            partial(_unpack, _path(member), opened, member),
            "{:04}-{:02}-{:02} {:02}:{:02}:{:02}".format(*member.date_time),
        )
        for member in opened.infolist()
        if not _path(member).endswith("/")
    ]


class Archive:
    """An open zip. Whatever is unpacked from it is charged to the `budget`."""

    def __init__(self, file: SourceFile, budget: Budget) -> None:
        self.name, self.data, self.budget = file.name, file.data, budget
        if _END_RECORD not in file.data[:-18]:
            raise cut_off(file.name)
        self._zip = _open(file.name, io.BytesIO(file.data))
        members = self._zip.infolist()
        self._members = [member for member in members if not _path(member).endswith("/")]
        self._by_path = {_path(member): member for member in self._members}
        self._charged: set[zipfile.ZipInfo] = set()
        self.paths = self._by_path.keys()

    def files(self) -> list[SourceFile]:
        """Return the files that a person put in, in natural order. A bad one spoils no other."""
        members = [member for member in self._members if not is_system_file(_path(member))]
        self.budget.spend_files(self.name, len(members))
        files = []
        for member in sorted(members, key=lambda member: natural_order(_path(member))):
            subject = _path(member) if len(members) > 1 else self.name
            try:
                self.budget.check_file(subject, member.file_size)
                self.budget.spend_unpacked(subject, member.file_size)
                files.append(SourceFile(_path(member), _unpack(subject, self._zip, member)))
            except Unreadable as refused:
                files.append(SourceFile(_path(member), b"", refused))
        return files

    def read(self, path: str) -> bytes:
        """Return a part that a document must have."""
        if path not in self._by_path:
            raise damaged(self.name)
        self._charge(member := self._by_path[path])
        return _unpack(self.name, self._zip, member)

    def xml(self, path: str) -> bytes:
        """Return an XML part. No office program defines entities, which can grow without end."""
        if b"<!ENTITY" in (content := self.read(path)):
            raise damaged(self.name)
        return content

    def attributes(self, path: str, tag: str) -> list[dict[str, str]]:
        """Return the attributes of each element with this tag, in any namespace or none."""
        found = []

        def start(name: str, attributes: dict[str, str]) -> None:
            if name.rpartition(":")[2] == tag:
                found.append(attributes)

        parser = expat.ParserCreate()
        parser.StartElementHandler = start
        with failures_refused(self.name):
            parser.Parse(self.xml(path), True)
        return found

    def linked_paths(self, part: str) -> dict[str, str]:
        """Return the paths that a part of an Office file links to, by each link's id."""
        folder, name = posixpath.split(part)
        listing = f"{folder}/_rels/{name}.rels"
        links = self.attributes(listing, "Relationship") if listing in self.paths else []
        return {
            link["Id"]: posixpath.normpath(posixpath.join("/", folder, link["Target"])).lstrip("/")
            for link in links
        }

    def charge_all(self) -> None:
        """Charge for every part, before a library unpacks the archive by itself."""
        for member in self._members:
            _check_packing(self.name, member)
            self._charge(member)

    def _charge(self, member: zipfile.ZipInfo) -> None:
        if member not in self._charged:
            self._charged.add(member)
            self.budget.spend_unpacked(self.name, member.file_size)


def _open(name: str, stream: IO[bytes]) -> zipfile.ZipFile:
    with failures_refused(name):
        opened = zipfile.ZipFile(stream)
    # If an archive is cut off soon after an inner zip, zipfile opens that one in its place.
    if min((member.header_offset for member in opened.infolist()), default=0) > 0:
        raise cut_off(name)
    return opened


def _check_packing(name: str, member: zipfile.ZipInfo) -> None:
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise password(name)
    if member.compress_type not in _SAFE_METHODS:
        problem = "is packed in a way that Wordwalk can't open. Unpack it and use the files."
        raise refusal(name, problem)


def _unpack(name: str, opened: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    _check_packing(name, member)
    # Unpacking stops just past the declared size, so a zip bomb gains nothing by lying.
    with failures_refused(name), opened.open(member) as stream:
        return stream.read(member.file_size + 1)


def _path(member: zipfile.ZipInfo) -> str:
    return member.filename.replace("\\", "/")

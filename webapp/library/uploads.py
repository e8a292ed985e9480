"""Adding to the library, and what an uploader may do afterwards."""

import hashlib
import io
import re
import unicodedata
import zipfile
from pathlib import PurePosixPath

from webapp.core.errors import InputError, shorten
from webapp.core.reading import SourceFile
from webapp.library.conversion import Job, convert
from webapp.library.items import Item, NotAllowed
from webapp.library.limits import ConcurrencyLimit, UploadRate
from webapp.library.shelves import Library

LONGEST_NAME = 80
# Control characters, and the marks that would make a name read backwards.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def owner_of(secret: str) -> str:
    """Only a hash is stored, so a backup lets nobody act as an uploader."""
    return hashlib.sha256(secret.encode()).hexdigest() if secret else ""


def tidy_name(typed: str) -> str:
    printable = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", typed))
    return shorten(" ".join(printable.split()), LONGEST_NAME)


def file_name(sent: str) -> str:
    """A name that is safe to save under: no folders, and the ending kept."""
    last = PurePosixPath(re.split(r"[/\\]", sent)[-1])
    return (tidy_name(last.stem) + tidy_name(last.suffix)).lstrip(".") or "file"


class Uploads:
    def __init__(self, library: Library) -> None:
        self._library, self._store, self._settings = library, library.store, library.settings
        self._rate = UploadRate(self._settings.uploads_per_minute)
        self._concurrency_limit = ConcurrencyLimit(
            self._settings.converters, self._settings.waiting_uploads, "uploads"
        )

    def admit(self, address: str) -> None:
        """The checks that need no look at the file."""
        if not self._settings.uploads:
            raise NotAllowed("Uploads are turned off on this server. Use what is in the library.")
        self._rate.count(address)

    def add(self, job: Job, name: str, owner: str) -> Item:
        sources = sum(map(bool, (job.files, job.pasted.strip(), job.prose)))
        if sources == 0:
            raise InputError("Choose a file, or paste something in.", "file")
        if sources > 1:
            raise InputError("Send a file or something pasted, one at a time.", "file")
        with self._concurrency_limit.turn():
            converted = convert(job, self._settings)
            name = tidy_name(name) or _default_name(job)
            item_id = self._store.add(
                job.kind, name, owner, converted.content, converted.report, job.files
            )
            item = self._store.get(item_id)
            # Built now, the index is ready by the time that the class has scanned the link.
            self._library.build(item)
        return item

    def reread(self, item: Item, owner: str, encoding: str | None) -> None:
        """Read the same files again in another encoding. The link stays the same."""
        _check_owner(item, owner)
        files = self._store.originals(item.id)
        if not files or item.report is None:
            raise InputError("This was not read from a file, so it has no encoding.", "encoding")
        job = Job(item.kind, files, encoding=encoding, screened=item.report.screened)
        with self._concurrency_limit.turn():
            converted = convert(job, self._settings)
        self._store.replace_content(item, converted.content, converted.report)

    def rename(self, item: Item, owner: str, typed: str) -> None:
        _check_owner(item, owner)
        if not (name := tidy_name(typed)):
            raise InputError("Type a name first.", "name")
        self._store.rename(item.id, name)

    def delete(self, item: Item, owner: str) -> None:
        _check_owner(item, owner)
        self._store.delete(item.id)

    def download(self, item: Item, owner: str) -> SourceFile:
        """The file as it was uploaded; several as one zip; anything else as plain text."""
        _check_owner(item, owner)
        files = self._store.originals(item.id)
        if len(files) == 1:
            return files[0]
        stem = item.name.replace("/", "-").replace("\\", "-")
        if not files:
            return SourceFile(file_name(f"{stem}.txt"), self._store.content(item.id).encode())
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for number, file in enumerate(files, 1):
                archive.writestr(f"{number:03} {file.name}", file.data)
        return SourceFile(file_name(f"{stem}.zip"), packed.getvalue())


def _check_owner(item: Item, owner: str) -> None:
    if item.is_bundled or item.owner != owner:
        raise NotAllowed("Only the browser that uploaded this can rename, download or delete it.")


def _default_name(job: Job) -> str:
    if not job.files:
        return shorten(tidy_name((job.prose or job.pasted).lstrip()[:200]), 40) or "Untitled"
    more = f" and {len(job.files) - 1} more" if len(job.files) > 1 else ""
    return job.files[0].name + more

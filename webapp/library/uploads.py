"""Adding to the library, and what an uploader may do afterwards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from webapp.core.errors import InputError, NoRoom, NotAllowed, counted
from webapp.core.names import file_name, tidy_name
from webapp.core.reading import SourceFile, gutenberg
from webapp.core.reading.languages import language_code
from webapp.core.reading.summary import ReadResult, UploadKind
from webapp.core.zip_files import zip_file
from webapp.library import bundled
from webapp.library.corrections import Correction, Corrections, part_of
from webapp.library.rereading import guessed_encodings, job_to_reread
from webapp.library.revising import revise
from webapp.library.shelves import Library
from webapp.running.reader import Job, Separate, run_job, run_job_on_each
from webapp.storage.items import Item

STUDENTS_FILE_MB, STUDENTS_TEXT_MB = 10, 5
MOST_PARTS = 12


class Uploads:
    """Adds and changes uploads, checking who owns each. Students' uploads have smaller limits."""

    def __init__(self, library: Library, for_students: bool = False) -> None:
        self._library, self._store, self._for_students = library, library.store, for_students
        self.settings = limits = library.settings
        if for_students:
            file_mb = min(limits.file_mb, STUDENTS_FILE_MB)
            text_mb = min(limits.text_mb, STUDENTS_TEXT_MB)
            self.settings = replace(limits, file_mb=file_mb, text_mb=text_mb)

    def add(self, job: Job, name: str, owner: str, made_from: str = "") -> Item:
        """Read and store one upload, and build its index. A list may be `made_from` a text."""
        _check_one_source(job)
        result = run_job(job, self.settings, bundled.lexicons)
        name = tidy_name(name) or _default_name(job, result)
        result = _noting_source(result, made_from)
        item_id = self._store.add(job.kind, name, owner, result, job.files, self._for_students)
        item = self._store.get(item_id)
        # Built now, the index is ready by the time that the class has scanned the link.
        self._library.build(item)
        return item

    def add_each(self, job: Job, name: str, owner: str) -> list[str]:
        """Make an upload of each file or folder, and return their ids.

        The first one's `batch` detail lists what became of them all.
        """
        _check_one_source(job)
        separate = run_job_on_each(job, self.settings, bundled.lexicons)
        if not any(each.result for each in separate):
            raise InputError(" ".join(each.problem for each in separate[:5]), "file")
        prefix = f"{name}: " if name.strip() else ""
        batch = [self._add_separate(job.kind, prefix, owner, each) for each in separate]
        if not (ids := [line["id"] for line in batch if line["id"]]):
            raise NoRoom(batch[-1]["problem"])
        self._store.add_detail(ids[0], "batch", batch)
        return ids

    def reread(
        self, item: Item, owner: str, file: int, changes: Mapping[str, Any], language: str = ""
    ) -> None:
        """Read the upload again, with `changes` to one file's FileChoice or, with 0, to all."""
        _check_owner(item, owner)
        job = job_to_reread(self._store, item, file, changes, language)
        read = run_job(job, self.settings, bundled.lexicons)
        revise(self._library, item, self.corrections(item, owner).carried_to(read))

    def corrections(self, item: Item, owner: str) -> Corrections:
        _check_owner(item, owner)
        return Corrections(self._library, item)

    def correct(self, item: Item, owner: str, correction: Correction) -> None:
        revise(self._library, item, self.corrections(item, owner).adding(correction), correction)

    def undo(self, item: Item, owner: str, number: int) -> None:
        revise(self._library, item, self.corrections(item, owner).undoing(number))

    def add_parts(self, play: Item, owner: str, speakers: Sequence[str]) -> list[str]:
        """Make a text of each of these speakers' parts, and return their ids."""
        if not 0 < len(speakers) <= MOST_PARTS:
            raise InputError(f"Tick from 1 to {MOST_PARTS} speakers first.", "speaker")
        text = self.corrections(play, owner).text()
        parts = {
            tidy_name(f"{speaker} ({play.name})"): part_of(text, speaker, play.language)
            for speaker in speakers
        }
        return [
            self._store.add(
                "text", name, owner, _noting_source(part, play.id), [], self._for_students
            )
            for name, part in parts.items()
        ]

    def set_language(self, item: Item, owner: str, typed: str) -> None:
        """Change the language. A list is read again, as its capitals and screening depend on it."""
        _check_owner(item, owner)
        language = language_code(typed)
        if item.kind == "dictionary" and (
            self._store.detail(item.id, "pasted") or self._store.originals(item.id)
        ):
            self.reread(item, owner, 0, {}, language)
            return
        if item.summary and item.summary.screened and language != item.language:
            raise InputError(
                "This list was screened in its present language, and cannot be read again. "
                "Make a new list in the other language.",
                "language",
            )
        self._store.set_language(item.id, language)
        stored = self._store.detail(item.id, "choices") or {"screened": False}
        self._store.add_detail(item.id, "choices", stored | {"language": language})

    def needs_checking(self, item: Item) -> bool:
        """Whether reading it took a guess or met a fault, which its owner should see first."""
        notes = item.summary.notes if item.summary else []
        files = self._store.detail(item.id, "files") or []
        return (
            any(not note.startswith(gutenberg.LEFT_OUT) for note in notes)
            or any(file["problem"] or file["table"] for file in files)
            or bool(guessed_encodings(files))
        )

    def detail(self, item: Item, owner: str, name: str) -> Any:
        """One of the upload's `ReadResult.details`, which are for its owner alone."""
        _check_owner(item, owner)
        return self._store.detail(item.id, name)

    def batch(self, first: Item, owner: str) -> list[dict[str, Any]]:
        """The lines of the batch that began with this upload, with each upload as it is now."""
        now = {item.id: item for item in self._store.owned_or_among(owner, [])}
        lines = self.detail(first, owner, "batch") or []
        return [line | {"item": now.get(line["id"])} for line in lines]

    def batch_heir(self, deleted_id: str, owner: str) -> Item | None:
        """The upload that now holds the batch of a deleted one, or None if none is left."""
        for item in self._store.owned_or_among(owner, []):
            if any(line["id"] == deleted_id for line in self._store.detail(item.id, "batch") or []):
                return item
        return None

    def rename(self, item: Item, owner: str, typed: str) -> None:
        _check_owner(item, owner)
        if not (name := tidy_name(typed)):
            raise InputError("Type a name first.", "name")
        self._store.rename(item.id, name)

    def allow_download(self, item: Item, owner: str, allowed: bool) -> None:
        _check_owner(item, owner)
        self._store.set_downloadable(item.id, allowed)

    def delete(self, item: Item, owner: str) -> None:
        """Erase an upload. If it holds a batch's lines, they pass to the next one of the batch."""
        lines = self.detail(item, owner, "batch") or []
        self._store.delete(item.id)
        kept = {each.id for each in self._store.owned_or_among(owner, [])}
        if heir := next((line["id"] for line in lines if line["id"] in kept), None):
            self._store.add_detail(heir, "batch", lines)

    def download(self, item: Item, owner: str) -> SourceFile:
        """The file to download: the original (or a zip) for its owner, and else the text read."""
        is_owner = item.belongs_to(owner)
        if not (is_owner or item.is_bundled or item.downloadable):
            raise NotAllowed("Whoever uploaded this has not allowed others to download it.")
        files = self._store.originals(item.id) if is_owner else []
        if len(files) == 1:
            return files[0]
        stem = item.name.replace("/", "-").replace("\\", "-").removesuffix(".txt")
        if not files:
            return SourceFile(file_name(f"{stem}.txt"), self._library.content(item).encode())
        numbered = {f"{number:03} {file.name}": file.data for number, file in enumerate(files, 1)}
        return SourceFile(file_name(f"{stem}.zip"), zip_file(numbered))

    def _add_separate(
        self, kind: UploadKind, prefix: str, owner: str, each: Separate
    ) -> dict[str, Any]:
        """Store one upload of a batch, and return its line of the batch's report."""
        line = {"name": tidy_name(prefix + each.name), "id": "", "problem": each.problem}
        if each.result:
            files = [SourceFile(file_name(file.name), file.data) for file in each.files]
            try:
                line["id"] = self._store.add(
                    kind, line["name"], owner, each.result, files, self._for_students
                )
            except NoRoom as error:
                return line | {"problem": str(error)}
            left_out = [file["problem"] for file in each.result.details["files"]]
            line["problem"] = " ".join(left_out).strip()
        return line


def _check_owner(item: Item, owner: str) -> None:
    if not item.belongs_to(owner):
        raise NotAllowed("Only the browser that uploaded this can change it, or see its rows.")


def _noting_source(read: ReadResult, text_id: str) -> ReadResult:
    return replace(read, details={**read.details, "made_from": text_id}) if text_id else read


def _check_one_source(job: Job) -> None:
    sources = sum(map(bool, (job.files, job.pasted.strip(), job.prose)))
    if sources == 0:
        raise InputError("Choose a file, or paste something in.", "file")
    if sources > 1:
        raise InputError("Send a file or something pasted, one at a time.", "file")


def _default_name(job: Job, result: ReadResult) -> str:
    if not job.files:
        return result.summary.opening
    if len(job.files) == 1:
        return job.files[0].name
    read = sum(not file["problem"] for file in result.details["files"])
    return f"{'Text' if job.kind == 'text' else 'Words'} from {counted(read, 'file')}"

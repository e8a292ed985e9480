"""Tell each file's format by its content, and hand it to that format's reader."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from webapp.core.errors import counted
from webapp.core.reading import gutenberg
from webapp.core.reading.archives import Archive, is_system_file, is_zip
from webapp.core.reading.budget import Budget
from webapp.core.reading.cleaning import clean, damage_notes, is_blank, without_covered_cells
from webapp.core.reading.decoding import Decoded, decode
from webapp.core.reading.formats import (
    docx,
    epub,
    lyrics,
    markdown,
    opendocument,
    pdf,
    pptx,
    rtf,
    saved_pages,
    subtitles,
    webpage,
    xlsx,
)
from webapp.core.reading.model import (
    Choices,
    Document,
    FileChoice,
    FileReading,
    ReadingLimits,
    SourceFile,
)
from webapp.core.reading.refusals import Unreadable, empty, failures_refused, quoted_name, refusal

_MOST_NOTES, _MOST_CAUSES = 20, 5


@dataclass(frozen=True)
class LeftOut:
    name: str
    refusal: Unreadable


@dataclass(frozen=True)
class Upload:
    """What became of each file, in order. A zip stands for the files inside it."""

    parts: Sequence[Document | LeftOut]

    @property
    def documents(self) -> list[Document]:
        return [part for part in self.parts if isinstance(part, Document)]

    @property
    def left_out(self) -> list[Unreadable]:
        return [part.refusal for part in self.parts if isinstance(part, LeftOut)]

    def files(self, word_counts: Iterable[int]) -> list[FileReading]:
        """Return a summary of each file, given the number of words in each document."""
        counts = iter(word_counts)
        return [
            FileReading(part.name, next(counts), part.encoding, part.view)
            if isinstance(part, Document)
            else FileReading(part.name, problem=str(part.refusal))
            for part in self.parts
        ]

    @property
    def format(self) -> str:
        formats = ", ".join(dict.fromkeys(document.format for document in self.documents))
        count = len(self.documents)
        return formats if count == 1 else f"{count:,} files: {formats}"

    @property
    def encoding(self) -> str | None:
        """Return the encoding most worth checking: one that is not Unicode, if any file has one."""
        used = [document.encoding for document in self.documents if document.encoding]
        return min(used, key=lambda encoding: encoding.startswith("utf"), default=None)

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [f"One file was left out. {refused}" for refused in self.left_out]
        several = len(self.parts) > 1
        for document in self.documents:
            prefix = f"{quoted_name(document.name)}: " if several else ""
            notes += [prefix + note for note in document.notes]
        notes = list(dict.fromkeys(notes))
        if len(notes) <= _MOST_NOTES:
            return tuple(notes)
        rest = counted(len(notes) - _MOST_NOTES, "more note")
        total = counted(len(self.left_out), "file")
        return (*notes[:_MOST_NOTES], f"And {rest} like these, with {total} left out in all.")


def open_upload(
    files: Sequence[SourceFile],
    limits: ReadingLimits,
    choices: Choices,
    finish: Callable[[Document, FileChoice], Document],
    *,
    as_list: bool = False,
) -> Upload:
    """Return each file as a Document, passed through `finish`, or the reason it was left out.

    With `as_list`, Markdown is not rendered, since its marks are those of a typed list, and the
    text keeps each `DITTO`. Raises Unreadable if no file can be read, or if there are too many.
    """
    budget = Budget(limits)
    files = _without_system_files(files, budget)
    reader = _Reader(budget, choices, finish, as_list)
    reader.read_each(files, zip_depth=0, alone=len(files) == 1)
    upload = Upload(reader.parts)
    if not upload.documents:
        causes = " ".join(map(str, upload.left_out[:_MOST_CAUSES]))
        raise type(upload.left_out[0])(causes)
    return upload


def one_each(
    files: Sequence[SourceFile], limits: ReadingLimits
) -> list[tuple[str, list[SourceFile]]]:
    """Return a name and the files for each separate upload. A zip gives one per folder or file."""
    budget = Budget(limits)
    uploads = []
    for file in _without_system_files(files, budget):
        try:
            uploads += _folders(file, budget) or [(file.name, [file])]
        except Unreadable:
            uploads.append((file.name, [file]))  # reading it will give the reason again
    return uploads


def _folders(file: SourceFile, budget: Budget) -> list[tuple[str, list[SourceFile]]]:
    """Return a zip's files grouped by their top folder, or nothing for any other file."""
    if not is_zip(file.data) or _document_reader(archive := Archive(file, budget)):
        return []
    files = archive.files()
    # Zipping a folder puts everything inside that one folder, which divides nothing.
    levels = zip(*(each.name.split("/")[:-1] for each in files), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    folders: dict[str, list[SourceFile]] = {}
    for each in files:
        steps = each.name.split("/")[shared:]
        folders.setdefault(steps[0], []).append(replace(each, name=steps[-1]))
    return list(folders.items())


def _without_system_files(files: Sequence[SourceFile], budget: Budget) -> Sequence[SourceFile]:
    """Return the files without Thumbs.db and the like, after counting them."""
    if not files:
        raise Unreadable("No file was chosen. Choose a file, and try again.")
    wanted = [file for file in files if not is_system_file(file.name)]
    if not wanted and not files[0].name.startswith("."):
        raise refusal(
            files[0].name,
            "is a file that the computer keeps for itself. Choose your own document instead.",
        )
    for file in wanted or files:
        budget.spend_files(file.name, 1)
    return wanted or files


def cleaned(document: Document) -> Document:
    """Return the document with its text cleaned, and without Project Gutenberg's boilerplate."""
    text, notes = gutenberg.without_boilerplate(clean(document.text))
    return replace(document, text=text, notes=document.notes + notes + damage_notes(text))


class _Reader:
    """Reads files in turn into `parts`, going into each zip that it meets."""

    def __init__(
        self,
        budget: Budget,
        choices: Choices,
        finish: Callable[[Document, FileChoice], Document],
        as_list: bool,
    ) -> None:
        self._budget = budget
        self._choices = choices
        self._finish = finish
        self._as_list = as_list
        self.parts: list[Document | LeftOut] = []

    def read_each(self, files: Iterable[SourceFile], zip_depth: int, alone: bool) -> None:
        for file in files:
            try:
                with self._budget.limits.watch(file.name), failures_refused(file.name):
                    self._read(file, zip_depth, alone)
            except Unreadable as refused:
                # A choice that does not suit its file must not drop that file from the upload.
                if self._own_choice():
                    raise
                self.parts.append(LeftOut(file.name, refused))

    def _own_choice(self) -> FileChoice | None:
        """Return the choice made for the file that is being read, if it has one of its own."""
        return self._choices.by_file.get(len(self.parts) + 1)

    def _read(self, file: SourceFile, zip_depth: int, alone: bool) -> None:
        choice = self._own_choice() or self._choices.usual
        if file.refusal:
            raise file.refusal
        self._budget.check_file(file.name, len(file.data))
        if is_zip(file.data):
            archive = Archive(file, self._budget)
            if (read_packed := _document_reader(archive)) is None:
                self._read_archive(archive, zip_depth + 1, alone)
                return
            document = read_packed(archive)
        elif pdf.is_pdf(file.data):
            document = pdf.read(file, self._budget)
        elif rtf.is_rtf(file.data):
            document = rtf.read(file)
        else:
            # An encoding chosen for several files is meant for those that had to be guessed.
            is_shared = not (alone or self._own_choice())
            page = saved_pages.main_page(file) if saved_pages.is_saved_page(file.data) else file
            decoded = decode(page, choice.encoding, unless_unicode=is_shared)
            document = self._read_characters(file.name, decoded)
        if not self._as_list:
            document = replace(document, text=without_covered_cells(document.text))
        if is_blank(document.text) and not document.tables:
            raise empty(file.name)
        document = self._finish(document, choice)
        self._budget.spend_text(file.name, document.text)
        self.parts.append(document)

    def _read_archive(self, archive: Archive, zip_depth: int, alone: bool) -> None:
        self._budget.check_zip_depth(archive.name, zip_depth)
        files = archive.files()
        if not files:
            raise empty(archive.name)
        self.read_each(files, zip_depth, alone and len(files) == 1)

    def _read_characters(self, name: str, decoded: Decoded) -> Document:
        """Return a text file as subtitles, lyrics, Markdown or a web page if it is one."""
        plain = Document(name, clean(decoded.text), "Plain text", decoded.encoding, decoded.notes)
        if subtitles.is_subtitles(plain):
            return subtitles.read(plain)
        if lyrics.is_lyrics(plain):
            return lyrics.read(plain, self._budget)
        if not self._as_list and markdown.is_markdown(plain):
            self._budget.check_characters(name, len(plain.text))
            return markdown.read(plain, self._budget)
        if webpage.is_markup(plain):
            return webpage.read(plain, self._budget)
        return plain


def _document_reader(archive: Archive) -> Callable[[Archive], Document] | None:
    """Return the reader for a zip that is one document, or None for an ordinary zip of files."""
    if "META-INF/container.xml" in archive.paths:
        return epub.read
    if "content.xml" in archive.paths and archive.paths & {"mimetype", "META-INF/manifest.xml"}:
        return opendocument.read
    if "xl/workbook.xml" in archive.paths:
        return xlsx.read
    if pptx.MAIN_PART in archive.paths:
        return pptx.read
    if main_part := docx.main_part(archive):
        return partial(docx.read, path=main_part)
    if "[Content_Types].xml" in archive.paths or any(
        path.endswith(".iwa") for path in archive.paths
    ):
        raise refusal(
            archive.name,
            "is a Pages, Numbers or Keynote file, or another kind that Wordwalk can't open. "
            "Export it as .docx, .xlsx, .pptx or PDF, and upload that.",
        )
    return None

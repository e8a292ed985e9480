"""Tell each file's format by its content, and hand it to that format's reader."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from webapp.core.errors import counted, quoted
from webapp.core.reading import gutenberg
from webapp.core.reading.budget import Budget
from webapp.core.reading.charsets import known_encoding
from webapp.core.reading.cleaning import clean, doubts, is_blank, one_line
from webapp.core.reading.decoding import decode, is_unicode
from webapp.core.reading.formats import (
    docx,
    epub,
    markdown,
    opendocument,
    pdf,
    rtf,
    subtitles,
    webpage,
    xlsx,
)
from webapp.core.reading.formats.package import Package, is_zip
from webapp.core.reading.model import Document, ReadingLimits, SourceFile
from webapp.core.reading.refusals import TOO_LARGE, Unreadable, empty, named, refusal
from webapp.core.reading.signatures import refuse_other_kinds

_MOST_NOTES = 20


@dataclass(frozen=True)
class Upload:
    """The documents in some files, and the refusals of those that were left out."""

    documents: Sequence[Document]
    left_out: Sequence[Unreadable]

    @property
    def file_count(self) -> int:
        return len({document.name for document in self.documents})

    @property
    def format(self) -> str:
        formats = ", ".join(dict.fromkeys(document.format for document in self.documents))
        return formats if self.file_count == 1 else f"{self.file_count:,} files: {formats}"

    @property
    def encoding(self) -> str | None:
        """The encoding most worth checking: a legacy one, if any file has one."""
        used = [document.encoding for document in self.documents if document.encoding]
        return min(used, key=lambda encoding: encoding.startswith("utf"), default=None)

    @property
    def notes(self) -> tuple[str, ...]:
        notes = [f"One file was left out. {refused}" for refused in self.left_out]
        several = self.file_count + len(self.left_out) > 1
        for document in self.documents:
            prefix = f"{named(document.name)}: " if several else ""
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
    encoding: str | None,
    *,
    render_markdown: bool = True,
) -> Upload:
    """Read all that can be read. One bad file among good ones is left out, not refused."""
    if not files:
        raise Unreadable("No file was chosen. Choose a file, and try again.", "empty")
    chosen = known_encoding(encoding) if encoding else None
    if encoding and not chosen:
        raise Unreadable(
            f"Wordwalk doesn't know an encoding called {quoted(one_line(encoding))}. "
            "Choose one from the list.",
            "encoding",
        )
    budget = Budget(limits)
    for file in files:
        budget.check_upload(file)
        budget.spend_files(file.name, 1)
    reader = _Reader(budget, chosen, render_markdown)
    documents = list(reader.read_each(files, zip_depth=0, alone=len(files) == 1))
    if not documents:
        raise reader.left_out[0]
    return Upload(documents, reader.left_out)


def finished(document: Document) -> Document:
    """The document cleaned and without boilerplate, whatever its format was."""
    text, notes = gutenberg.without_boilerplate(clean(document.text))
    return replace(document, text=text, notes=document.notes + notes + doubts(text))


class _Reader:
    def __init__(self, budget: Budget, encoding: str | None, render_markdown: bool) -> None:
        self._budget = budget
        self._encoding = encoding
        self._render_markdown = render_markdown
        self.left_out: list[Unreadable] = []

    def read_each(
        self, files: Iterable[SourceFile], zip_depth: int, alone: bool
    ) -> Iterator[Document]:
        for file in files:
            try:
                yield from self._read(file, zip_depth, alone)
            except Unreadable as refused:
                if refused.cause == TOO_LARGE:
                    raise
                self.left_out.append(refused)

    def _read(self, file: SourceFile, zip_depth: int, alone: bool) -> list[Document]:
        if is_zip(file.data):
            package = Package(file, self._budget)
            converted = _read_packed_document(package)
            if converted is None:
                return self._read_archive(package, zip_depth + 1)
        elif pdf.is_pdf(file.data):
            converted = [pdf.read(file, self._budget)]
        elif rtf.is_rtf(file.data):
            converted = [rtf.read(file)]
        else:
            refuse_other_kinds(file)
            converted = [self._read_characters(file, alone)]
        documents = [each for each in map(finished, converted) if not is_blank(each.text)]
        if not documents:
            raise empty(file.name)
        for document in documents:
            self._budget.spend_text(file.name, document.text)
        return documents

    def _read_archive(self, package: Package, zip_depth: int) -> list[Document]:
        self._budget.check_zip_depth(package.name, zip_depth)
        paths = package.visible_paths()
        if not paths:
            raise empty(package.name)
        self._budget.spend_files(package.name, len(paths))
        files = map(package.file, paths)
        return list(self.read_each(files, zip_depth, alone=len(paths) == 1))

    def _read_characters(self, file: SourceFile, alone: bool) -> Document:
        """Read the formats that are text files underneath."""
        # Among several files, a chosen encoding is meant for those that had to be guessed.
        use_choice = self._encoding and (alone or not is_unicode(file.data))
        decoded = decode(file, self._encoding if use_choice else None)
        plain = Document(file.name, clean(decoded.text), "Plain text", decoded.encoding)
        plain = replace(plain, notes=decoded.notes)
        if subtitles.is_subtitles(plain):
            return subtitles.read(plain)
        if self._render_markdown and markdown.is_markdown(plain):
            self._budget.check_characters(file.name, len(plain.text))
            return markdown.read(plain, self._budget)
        if webpage.is_markup(plain):
            return webpage.read(plain, self._budget)
        return plain


def _read_packed_document(package: Package) -> list[Document] | None:
    """Read a zip that is one document. None means an ordinary archive of files."""
    if "META-INF/container.xml" in package:
        return [epub.read(package)]
    if "content.xml" in package and ("mimetype" in package or "META-INF/manifest.xml" in package):
        return opendocument.read(package)
    if "xl/workbook.xml" in package:
        return xlsx.read(package)
    if main_part := docx.main_part(package):
        return [docx.read(package, main_part)]
    if "[Content_Types].xml" in package or any(path.endswith(".iwa") for path in package.paths):
        raise refusal(
            package.name,
            "unsupported",
            "is a slide show, a Pages or Numbers file, or another kind that Wordwalk can't open. "
            "Export it as .docx, .xlsx or PDF, and upload that.",
        )
    return None

"""EPUB books: the chapters in the reading order that the book's spine gives.

EbookLib, the usual library, is under the AGPL, which does not suit this project's licence.
"""

import posixpath
from urllib.parse import unquote

from webapp.core.errors import counted
from webapp.core.reading.archives import Archive
from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.decoding import decode
from webapp.core.reading.formats.builder import TextBuilder
from webapp.core.reading.formats.webpage import write_markup
from webapp.core.reading.model import Document, SourceFile
from webapp.core.reading.refusals import damaged, only_pictures, refusal

_ENCRYPTION = "META-INF/encryption.xml"


def read(archive: Archive) -> Document:
    chapters, extra_count = _reading_order(archive)
    if _locked_paths(archive).intersection(chapters):
        raise refusal(
            archive.name,
            "is copy-protected (DRM), so only its own reading app can open it. "
            "Use a book without protection, such as one from Project Gutenberg.",
        )
    builder = TextBuilder(archive.name, archive.budget)
    notes: list[str] = []
    for path in chapters:
        chapter = decode(SourceFile(path, archive.read(path)))
        notes += chapter.notes
        builder.break_paragraph()
        write_markup(chapter.text, builder)
    text = builder.text()
    if is_blank(text) and any(path.endswith((".jpg", ".jpeg", ".png")) for path in archive.paths):
        raise only_pictures(archive.name, "book")
    if extra_count:
        notes.append(
            f"Wordwalk left out {counted(extra_count, 'page')} outside the reading order, "
            "such as a cover, contents or notes."
        )
    return builder.document("EPUB book", tuple(notes))


def _reading_order(archive: Archive) -> tuple[list[str], int]:
    """Return the chapters' paths, and how many pages the book marks as extras."""
    roots = archive.attributes("META-INF/container.xml", "rootfile")
    if not roots:
        raise damaged(archive.name)
    root = roots[0].get("full-path", "")
    links = {item.get("id"): item.get("href", "") for item in archive.attributes(root, "item")}
    spine = archive.attributes(root, "itemref")
    linear = [links.get(page.get("idref"), "") for page in spine if page.get("linear") != "no"]
    paths = (posixpath.join(posixpath.dirname(root), unquote(link)) for link in linear)
    return list(dict.fromkeys(map(posixpath.normpath, paths))), len(spine) - len(linear)


def _locked_paths(archive: Archive) -> set[str]:
    """Return the paths of the encrypted files. Many free books encrypt only their fonts."""
    if _ENCRYPTION not in archive.paths:
        return set()
    references = archive.attributes(_ENCRYPTION, "CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}

"""Word documents, through mammoth: the body with its tables and text boxes, changes accepted."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.formats.builder import TextBuilder
from webapp.core.reading.formats.package import Package, zip_of
from webapp.core.reading.formats.webpage import write_markup
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import damaged, only_pictures, refusal

if TYPE_CHECKING:
    from lxml.etree import _Element

_NOTES = {
    "footnoteReference": "Footnotes were left out.",
    "endnoteReference": "Endnotes were left out.",
    "commentReference": "Comments were left out.",
    "del": "Tracked changes were read as if they were all accepted.",
    "altChunk": "A part in another format was left out. Save the file again in Word to include it.",
}
_CONTENT = {"body", "p", "t", "br", "tab", "sym", "noBreakHyphen", "tbl", "tr", "tc"}
_DELETIONS = {"del", "pPr", "rPr", "trPr"}  # a deleted row or paragraph mark is one of its settings
_OFF = ("0", "false", "off")
_SYNONYMS = {"cr": "br", "ptab": "tab"}
# Moved text, reading aids, second copies of text boxes, and settings that resemble content.
_UNWANTED = ("moveFrom", "rt", "Fallback", "tabs", "rPrChange", "pPrChange", "sdtPr")
_NEXT_RUN = re.compile(rb"</(\w+:|)t><\1t>")
_BATCH_BLOCKS = 500


def main_part(package: Package) -> str | None:
    """The body's path, which Word for the web numbers."""
    paths = (path for path in package.paths if re.fullmatch(r"word/document\d*\.xml", path))
    return min(paths, default=None)


def read(package: Package, path: str) -> Document:
    import mammoth

    builder = TextBuilder(package.name, package.budget)
    with package.guard():
        body, tags_seen = _plain_body(package, path)
        for batch in _batches(body):
            page = mammoth.convert_to_html(zip_of([("word/document.xml", batch)])).value
            write_markup("<pre>" + page.replace("\u2011", "-"), builder)
    text = builder.text()
    if is_blank(text) and "altChunk" in tags_seen:
        raise refusal(
            package.name,
            "unsupported",
            "keeps its text in an unusual way. Open it in Word, save it again, and upload that.",
        )
    if is_blank(text) and tags_seen & {"blip", "imagedata"}:
        raise only_pictures(package.name, "document")
    notes = tuple(note for tag, note in _NOTES.items() if tag in tags_seen)
    return Document(package.name, text, "Word document", notes=notes)


def _plain_body(package: Package, path: str) -> tuple["_Element", set[str]]:
    """The body with only the tags that mammoth reads rightly, and the names of all that it had.

    mammoth shows hidden text, and drops whatever is inside a tag that it doesn't know, such as a
    simple field or a word with a reading aid. It also needs far less time without the formatting.
    """
    from lxml import etree

    root = etree.fromstring(package.xml(path), etree.XMLParser(huge_tree=True))
    word = root.tag.removesuffix("document")
    if (body := root.find(word + "body")) is None:
        raise damaged(package.name)
    etree.strip_elements(root, *(f"{{*}}{name}" for name in _UNWANTED))
    names = {tag: tag.rpartition("}")[2] for tag in {each.tag for each in root.iter("{*}*")}}
    _drop_hidden_runs_and_formatting(root, word)
    for element in root.iter("{*}t", "{*}br", *(word + name for name in _SYNONYMS)):
        element.tag = word + _SYNONYMS.get(names[element.tag], names[element.tag])
        element.attrib.clear()  # mammoth would join the words around a page break
    kept = {word + name for name in _CONTENT | _DELETIONS}
    etree.strip_tags(root, *(names.keys() - kept))
    length = sum(len(each.text or "") for each in root.iter(word + "t"))
    package.budget.check_characters(package.name, length)
    return body, set(names.values())


def _batches(body: "_Element") -> Iterator[bytes]:
    """The body as several small documents, since mammoth is slow and greedy on a large one."""
    from lxml import etree

    word = body.tag.removesuffix("body")
    while blocks := list(islice(body, _BATCH_BLOCKS)):
        document = etree.Element(word + "document", nsmap={"w": word.strip("{}")})
        # The empty paragraph takes the words of a last one whose mark is deleted.
        etree.SubElement(document, word + "body").extend([*blocks, etree.Element(word + "p")])
        yield _NEXT_RUN.sub(b"", etree.tostring(document, encoding="utf-8"))


def _drop_hidden_runs_and_formatting(root: "_Element", word: str) -> None:
    from lxml import etree

    for run in root.iterfind(f".//{word}r/{word}rPr/{word}vanish/../.."):
        if all(mark.get(word + "val") not in _OFF for mark in run.iter(word + "vanish")):
            run.tag = "unwanted"
    for settings in root.iter(word + "pPr", word + "rPr"):
        if next(settings.iter(word + "del"), None) is None:
            settings.tag = "unwanted"
    etree.strip_elements(root, "unwanted")

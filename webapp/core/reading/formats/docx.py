"""Word documents: the body, with its tables and text boxes, as if all changes were accepted."""

import re

from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.formats.builder import TextBuilder
from webapp.core.reading.formats.package import Package
from webapp.core.reading.formats.xml_events import attribute, events
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import only_pictures, refusal

# Paragraph settings, deleted and moved text, reading aids, and second copies of text boxes.
_SKIPPED = {"pPr", "rPrChange", "del", "moveFrom", "rt", "Fallback"}
_NOTES = {
    "footnoteReference": "Footnotes were left out.",
    "endnoteReference": "Endnotes were left out.",
    "commentReference": "Comments were left out.",
    "del": "Tracked changes were read as if they were all accepted.",
    "altChunk": "A part in another format was left out. Save the file again in Word to include it.",
}


def main_part(package: Package) -> str | None:
    """The body's path, which Word for the web numbers."""
    paths = (path for path in package.paths if re.fullmatch(r"word/document\d*\.xml", path))
    return min(paths, default=None)


def read(package: Package, path: str) -> Document:
    builder = TextBuilder(package.name, package.budget)
    tags_seen = set()
    in_text = hidden = False
    for kind, value, attributes in events(package, path, _SKIPPED):
        match kind, value:
            case "text", _ if in_text and not hidden:
                builder.write(value)
            case "start" | "end", "t":
                in_text = kind == "start"
            case "start", "r":
                hidden = False
            case "start" | "end", "p":
                builder.break_paragraph()
            case "start", "vanish":
                hidden = attribute(attributes, "val") not in ("0", "false", "off")
            case "start", "br" | "cr":
                builder.break_line()
            case "start", "tab" | "ptab":
                builder.write("\t")
            case "start", "noBreakHyphen":
                builder.write("-")
            case "start", "tbl":
                builder.begin_table()
            case "start", "tr":
                builder.begin_row()
            case "start", "tc":
                builder.begin_cell()
            case "end", "tbl":
                builder.end_table()
            case "start", _:
                tags_seen.add(value)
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

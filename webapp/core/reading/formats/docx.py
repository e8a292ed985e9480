"""Word documents: the body with its tables and text boxes, and tracked changes accepted.

The body is read as a stream of tags, so a long document needs no memory for its formatting.

No library reads ordinary documents rightly. python-docx, docx2python and mammoth all show a
worksheet's hidden answers. python-docx also drops tracked insertions, and both it and mammoth
split the first word of the test case dropcap.docx.
"""

import re
from xml.parsers import expat

from webapp.core.reading.archives import Archive
from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.formats.builder import TextBuilder, span_of
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import damaged, failures_refused, only_pictures, refusal

_NOTES = {
    "footnoteReference": "Footnotes were left out.",
    "endnoteReference": "Endnotes were left out.",
    "commentReference": "Comments were left out.",
    "del": "Tracked changes were read as if they were all accepted.",
    "sym": "Some characters in a symbol font were left out.",
    "altChunk": "A part in another format was left out. Save the file again in Word to include it.",
}
# Moved text, reading aids, second copies of text boxes, and settings that resemble content.
_UNWANTED = {"moveFrom", "rt", "Fallback", "tabs", "rPrChange", "pPrChange", "sdtPr"}
_UNWANTED |= {"trPrChange", "tcPrChange"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off", "none")


def main_part(archive: Archive) -> str | None:
    """Return the path of the body, or None. Word for the web calls it document2.xml."""
    paths = (path for path in archive.paths if re.fullmatch(r"word/document\d*\.xml", path))
    return min(paths, default=None)


def read(archive: Archive, path: str) -> Document:
    body = _Body(TextBuilder(archive.name, archive.budget))
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = body.start, body.end
    parser.CharacterDataHandler = body.characters
    with failures_refused(archive.name):
        parser.Parse(archive.xml(path), True)
    text, tags_seen = body.builder.text(), set(body.local_names.values())
    if "body" not in tags_seen:
        raise damaged(archive.name)
    if is_blank(text) and "altChunk" in tags_seen:
        raise refusal(
            archive.name,
            "keeps its text in an unusual way. Open it in Word, save it again, and upload that.",
        )
    if is_blank(text) and tags_seen & {"blip", "imagedata"}:
        raise only_pictures(archive.name, "document")
    notes = tuple(note for tag, note in _NOTES.items() if tag in tags_seen)
    return body.builder.document("Word document", notes)


class _Body:
    """Handles the parser's events, and writes what Word would show to the `builder`."""

    def __init__(self, builder: TextBuilder) -> None:
        self.builder = builder
        self.local_names: dict[str, str] = {}
        self._open = [""]  # the tags around the present place
        self._unwanted_depth = 0  # the depth of the element that is being passed over, if any
        self._joins_next = False
        self._is_heading_row = False

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = self.local_names.get(name) or self.local_names.setdefault(name, _local(name))
        self._open.append(tag)
        if self._unwanted_depth or tag in ("r", "t"):
            return
        if tag == "p":
            if not self._joins_next:
                self.builder.break_paragraph()
            self._joins_next = False
        elif tag in _UNWANTED or tag in ("del", "vanish", "framePr"):
            self._leave_out(tag, _settings(attributes))
        elif tag in _CHARACTERS:
            self.builder.write(_CHARACTERS[tag])
        elif tag in ("br", "cr"):
            self.builder.break_line()
        elif tag == "tbl":
            self.builder.begin_table()
        elif tag == "tr":
            self.builder.begin_row()
            self._is_heading_row = False
        elif tag == "tblHeader":
            self._is_heading_row = _settings(attributes).get("val") not in _OFF
        elif tag == "tc":
            self.builder.begin_cell(self._is_heading_row)
        elif tag == "gridSpan":
            self.builder.merge_cell(span_of(_settings(attributes).get("val")))
        elif tag == "vMerge" and _settings(attributes).get("val") != "restart":
            self.builder.continue_cell_above()
        elif tag == "gridBefore" and (count := _settings(attributes).get("val")) != "0":
            self.builder.skip_columns(span_of(count))

    def end(self, _name: str) -> None:
        if self._unwanted_depth == len(self._open):
            self._unwanted_depth = 0
        tag = self._open.pop()
        if self._unwanted_depth:
            return
        if tag == "p" and not self._joins_next:
            self.builder.break_paragraph()
        elif tag == "tbl":
            self.builder.end_table()

    def characters(self, text: str) -> None:
        if self._open[-1] == "t" and not self._unwanted_depth:
            self.builder.write(text.replace("\u2011", "-"))

    def _leave_out(self, tag: str, settings: dict[str, str]) -> None:
        """Start to skip what Word does not show: this element, or the run or row that it marks."""
        owner, depth = self._open[-3:-1], len(self._open)
        if tag == "framePr":  # a drop cap is a paragraph of one letter
            self._joins_next |= settings.get("dropCap", "none") not in _OFF
        elif tag == "vanish":
            if owner == ["r", "rPr"] and settings.get("val") not in _OFF:
                self._unwanted_depth = depth - 2
        elif tag == "del" and owner == ["pPr", "rPr"]:
            self._joins_next = True
        else:
            self._unwanted_depth = depth - 2 if owner == ["tr", "trPr"] else depth


def _settings(attributes: dict[str, str]) -> dict[str, str]:
    return {_local(key): value for key, value in attributes.items()}


def _local(name: str) -> str:
    return name.rpartition(":")[2]

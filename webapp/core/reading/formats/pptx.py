"""PowerPoint: the slides that an audience sees, in order, with their tables and diagrams.

python-pptx gives no text for a SmartArt diagram, and would add lxml and Pillow to every install.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, fromstring

from webapp.core.errors import counted
from webapp.core.reading.archives import Archive
from webapp.core.reading.cleaning import is_blank
from webapp.core.reading.entries import entries_in, holds_words, is_word
from webapp.core.reading.formats.builder import TextBuilder, span_of
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import failures_refused, only_pictures

MAIN_PART = "ppt/presentation.xml"

_TITLES = ("title", "ctrTitle")
_MARGINS = ("sldNum", "dt", "ftr", "hdr")
_ON = ("1", "true")


@dataclass(frozen=True)
class _Slide:
    """`parts` are its tables, and the lines of each of its other shapes."""

    title: str
    parts: list[Element | list[str]]

    @property
    def lines(self) -> list[str]:
        return [line for part in self.parts if isinstance(part, list) for line in part]

    @property
    def has_table(self) -> bool:
        return any(isinstance(part, Element) for part in self.parts)

    @property
    def is_card(self) -> bool:
        """Whether it is one word, with one line that explains it."""
        if self.has_table or len(self.lines) != 1 or not is_word(self.title):
            return False
        return len(entries_in(self.lines[0])) == 1 or not holds_words(self.lines[0])

    @property
    def is_list(self) -> bool:
        """Whether its title stands over a table or several words, and so is not one of them."""
        words = sum(len(entries_in(line)) for line in self.lines if holds_words(line))
        return self.has_table or words > max(1, len(self.lines) / 2)


def read(archive: Archive) -> Document:
    builder = TextBuilder(archive.name, archive.budget)
    with failures_refused(archive.name):
        links = archive.linked_paths(MAIN_PART)
        paths = [
            links[_link(each, "id")] for each in _xml(archive, MAIN_PART).iterfind("*/{*}sldId")
        ]
        roots = ((path, _xml(archive, path)) for path in dict.fromkeys(paths))
        slides = [
            _slide(archive, path, root) for path, root in roots if root.get("show", "1") in _ON
        ]
        are_cards = sum(slide.is_card for slide in slides) > 1
        for slide in slides:
            _write(builder, slide, are_cards)
        notes = ["Speaker's notes were left out."] if _has_notes(archive) else []
    if is_blank(builder.text()) and any(path.startswith("ppt/media/") for path in archive.paths):
        raise only_pictures(archive.name, "slide show")
    if hidden := len(set(paths)) - len(slides):
        notes.append(f"Wordwalk left out {counted(hidden, 'hidden slide')}.")
    return builder.document("PowerPoint slides", tuple(notes))


def _slide(archive: Archive, path: str, root: Element) -> _Slide:
    title = ""
    parts: list[Element | list[str]] = []
    for shape in _shapes(root):
        role = _role(shape)
        if (table := shape.find(".//{*}tbl")) is not None:
            parts.append(table)
        elif (diagram := shape.find(".//{*}relIds")) is not None:
            parts.append(_lines(_xml(archive, archive.linked_paths(path)[_link(diagram, "dm")])))
        elif role in _TITLES and not title:
            title = " ".join(_lines(shape))
        elif role not in _MARGINS:
            parts.append(_lines(shape))
    return _Slide(title, parts)


def _write(builder: TextBuilder, slide: _Slide, are_cards: bool) -> None:
    builder.break_paragraph()
    if are_cards and slide.is_card:
        builder.write(f"{slide.title}\t{slide.lines[0]}")
        return
    is_cover = are_cards and not is_word(slide.title)
    (builder.write_title if slide.is_list or is_cover else builder.write)(slide.title)
    for part in slide.parts:
        builder.break_paragraph()
        if isinstance(part, list):
            builder.write("\n".join(part))
        else:
            _write_table(builder, part)


def _write_table(builder: TextBuilder, table: Element) -> None:
    builder.begin_table()
    for row in table.iterfind("{*}tr"):
        builder.begin_row()
        for cell in row.iterfind("{*}tc"):
            if cell.get("hMerge") not in _ON and cell.get("vMerge") not in _ON:
                builder.begin_cell()
                builder.merge_cell(span_of(cell.get("gridSpan")), span_of(cell.get("rowSpan")))
                builder.write("\n".join(_lines(cell)))
    builder.end_table()


def _shapes(element: Element) -> Iterator[Element]:
    """Yield the shapes that are shown, inside groups too. A fallback is a shape's second copy."""
    for child in element:
        tag = child.tag.rpartition("}")[2]
        if tag == "Fallback" or child.find("*/{*}cNvPr[@hidden='1']") is not None:
            continue
        yield from [child] if tag in ("sp", "graphicFrame") else _shapes(child)


def _role(shape: Element) -> str:
    placeholder = shape.find(".//{*}ph")
    return "" if placeholder is None else placeholder.get("type", "")


def _lines(element: Element) -> list[str]:
    paragraphs = (
        "".join("\n" if run.tag.endswith("}br") else run.findtext("{*}t", "") for run in paragraph)
        for paragraph in element.iterfind(".//{*}p")
    )
    return [line.strip() for each in paragraphs for line in each.split("\n") if line.strip()]


def _has_notes(archive: Archive) -> bool:
    pages = (path for path in archive.paths if path.startswith("ppt/notesSlides/notes"))
    shapes = (shape for path in pages for shape in _shapes(_xml(archive, path)))
    return any(_role(shape) == "body" and _lines(shape) for shape in shapes)


def _link(element: Element, name: str) -> str:
    """Return the id of a link, which stands in an attribute with a namespace."""
    return next(value for key, value in element.items() if key.endswith("}" + name))


def _xml(archive: Archive, path: str) -> Element:
    return fromstring(archive.xml(path))

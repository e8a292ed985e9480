"""Web pages and XML, through html.parser: the words that a browser would show.

inscriptis and html-text keep a page's menus and hidden parts, and the page numbers in a book from
Project Gutenberg. test_web_pages has a case of each.
"""

import re
from dataclasses import replace
from html.parser import HTMLParser

from webapp.core.reading.budget import Budget
from webapp.core.reading.formats.builder import TextBuilder, span_of
from webapp.core.reading.model import Document
from webapp.core.reading.refusals import failures_refused

_PARAGRAPHS = {
    *("p", "h1", "h2", "h3", "h4", "h5", "h6", "pre", "blockquote", "hr", "ul", "ol", "dl"),
    *("article", "section", "aside", "main", "header", "footer", "address", "figure", "center"),
}
_LINES = {"div", "li", "dt", "dd", "caption", "figcaption", "summary", "legend", "button", "label"}
_NOT_SHOWN = {
    *("title", "script", "style", "template", "noscript", "iframe", "svg", "select", "nav"),
    *("rt", "rp", "xml", "comment"),
}
# Only elements that must be closed can be hidden: an unclosed one would hide the rest of the page.
_CAN_BE_HIDDEN = {"div", "span", "section", "aside", "a", "ul", "table", "sup"}
# A book's page numbers, and a wiki's edit links, menus and requests such as "citation needed".
_APPARATUS_CLASSES = {
    *("pagenum", "pageno", "mw-editsection", "editsection", "Inline-Template", "mw-jump-link"),
    *("mw-cite-backlink", "navbox", "catlinks", "printfooter"),
}

_PROLOGUE = r"\s*+(?:(?:<\?.*?>|<!--.*?-->)\s*+)*+"
_PAGE = re.compile(rf"{_PROLOGUE}<(?:!doctype\s+html|html|head|body|meta|title)[\s>]", re.I | re.S)
_PAGE_STRUCTURE = re.compile(r"<!doctype|</(?:html|head|body)>|>\s*+<[a-z!]", re.I)
_FRAGMENT = re.compile(rf"{_PROLOGUE}<[a-z][\w:]*[\s>]", re.I | re.S)
_BLOCK = re.compile(rf"{_PROLOGUE}<(?:{'|'.join(sorted(_PARAGRAPHS))}|div|table)[\s>]", re.I | re.S)
_COMMON_TAG = re.compile(r"</(?:p|div|h[1-6]|li|[uo]l|td|span|a|pre)>|<(?:br|p|li)\s?/?>", re.I)
_XML = re.compile(r"\s*<\?xml\s[^<>]*\?>|\s*<(?!html)[\w:.]+\s[^<>]*\bxmlns[:=]")
_XML_LINES = {"l", "lb", "p", "br", "line", "speaker", "stage", "head", "item"}
_XML_HEADERS = {"teiheader", "metadata", "document-info", "binary"}
_CDATA = re.compile(r"<!\[CDATA\[|\]\]>")
_LINK = r"""<a\s(?=[^<>]{0,300}href=["'][^"'<>]{0,200}#)[^<>]{0,500}>"""
_MARK = r"\[?(?:\d{1,4}|[ivx]{1,5}|[*†‡])\]?"
_SUP = r"<sup\b[^<>]{0,300}>"
# A raised number that links to a note would otherwise become part of the word beside it.
_NOTE_MARK = re.compile(
    rf"{_SUP}{_LINK}{_MARK}</a></sup>|{_LINK}{_SUP}{_MARK}</sup></a>"
    rf"|<a\s(?=[^<>]{{0,300}}(?:noteref|notesym|fnanchor))[^<>]{{0,500}}>{_MARK}</a>"
)


def is_markup(plain: Document) -> bool:
    return _is_html(plain) or _is_xml(plain)


def read(plain: Document, budget: Budget) -> Document:
    builder = TextBuilder(plain.name, budget)
    is_html = _is_html(plain)
    write_markup(plain.text, builder, is_html)
    notes = plain.notes
    if re.search(r"(?i)<html[\s>]", plain.text[:4000]) and not re.search(
        r"(?i)</(?:html|body)", plain.text
    ):
        notes += ("The page has no closing tag, so it may be cut off. Check how it ends.",)
    if not is_html and re.search(rf"(?i)<(?:{'|'.join(_XML_HEADERS)})[\s>]", plain.text):
        notes += ("The file's header, which describes the text, was left out.",)
    return replace(
        builder.document("Web page" if is_html else "XML", notes), encoding=plain.encoding
    )


def write_markup(markup: str, builder: TextBuilder, is_html: bool = True) -> None:
    """Write the words of an HTML or XML text to the `builder`."""
    parser = _PageParser(builder) if is_html else _XmlParser(builder)
    with failures_refused(builder.name):
        parser.feed(_NOTE_MARK.sub("", _CDATA.sub("", markup)))
        parser.close()


def _is_xml(plain: Document) -> bool:
    is_named = plain.name.lower().endswith(".xml") and _FRAGMENT.match(plain.text[:8000])
    return bool(is_named or _XML.match(plain.text[:8000]))


def _is_html(plain: Document) -> bool:
    start = plain.text[:8000]
    name = plain.name.lower()
    if name.endswith((".html", ".htm", ".xhtml")):
        return bool(_PAGE.match(start) or _COMMON_TAG.search(start))
    if _PAGE.match(start) and _PAGE_STRUCTURE.search(start):
        return True
    if _is_xml(plain):
        return False
    # A text may begin by quoting a tag, so a fragment takes more than its first one.
    fragment = _FRAGMENT.match(start)
    if name.endswith(".txt") and not (_BLOCK.match(start) and plain.text.rstrip().endswith(">")):
        return False
    return bool(fragment and _COMMON_TAG.search(start, fragment.end()))


class _XmlParser(HTMLParser):
    """Writes each element's text on a line of its own, unless it stands within a line of text."""

    def __init__(self, builder: TextBuilder) -> None:
        super().__init__()
        self._builder = builder
        self._has_text = [False]  # for each open element
        self._header = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _XML_HEADERS:
            self._header = self._header or tag
        is_inline = self._has_text[-1] and tag not in _XML_LINES
        if not is_inline:
            self._builder.begin_line()
        self._has_text.append(is_inline)

    def handle_endtag(self, tag: str) -> None:
        if tag == self._header:
            self._header = ""
        if tag in _XML_LINES:
            self._builder.begin_line()
        if len(self._has_text) > 1:
            self._has_text.pop()

    def handle_data(self, data: str) -> None:
        if not self._header:
            self._has_text[-1] |= not data.isspace()
            for number, line in enumerate(data.split("\n") if data.strip() else [data]):
                if number:
                    self._builder.begin_line()
                self._builder.write_flowing(line)


class _PageParser(HTMLParser):
    """Writes what a browser would show of an HTML page."""

    def __init__(self, builder: TextBuilder) -> None:
        super().__init__()
        self._builder = builder
        self._preformatted = False
        self._hiding_tag = ""
        self._hiding_depth = 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._hiding_depth:
            self._hiding_depth += tag == self._hiding_tag
        elif tag in _NOT_SHOWN or (tag in _CAN_BE_HIDDEN and _is_hidden(tag, dict(attrs))):
            self._hiding_tag, self._hiding_depth = tag, 1
        elif tag == "br":
            self._builder.break_line()
        elif tag == "table":
            self._builder.begin_table()
        elif tag == "tr":
            self._builder.begin_row()
        elif tag in ("td", "th"):
            self._builder.begin_cell(is_heading=tag == "th")
            self._builder.merge_cell(*(span_of(dict(attrs).get(s)) for s in ("colspan", "rowspan")))
        else:
            self._preformatted |= tag == "pre"
            self._separate(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag == "ruby" and self._hiding_tag in ("rt", "rp"):
            self._hiding_depth = 0
        elif self._hiding_depth:
            self._hiding_depth -= tag == self._hiding_tag
        elif tag == "table":
            self._builder.end_table()
        else:
            self._preformatted &= tag != "pre"
            self._separate(tag)

    def handle_data(self, data: str) -> None:
        if self._hiding_depth:
            return
        if self._preformatted:
            self._builder.write(data)
        else:
            self._builder.write_flowing(data)

    def _separate(self, tag: str) -> None:
        if tag in _PARAGRAPHS:
            self._builder.break_paragraph()
        elif tag in _LINES:
            self._builder.break_block()


def _is_hidden(tag: str, attributes: dict[str, str | None]) -> bool:
    style = (attributes.get("style") or "").replace(" ", "").lower()
    classes = (attributes.get("class") or "").split()
    return (
        "hidden" in attributes
        or "display:none" in style
        or not _APPARATUS_CLASSES.isdisjoint(classes)
        or (tag == "sup" and "reference" in classes)
    )

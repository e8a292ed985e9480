"""Build a small file of each kind, and read it."""

import io
import zipfile
from xml.sax.saxutils import escape

import pytest

from webapp.core.reading import (
    Choices,
    FileChoice,
    Lexicon,
    ReadingLimits,
    SourceFile,
    Unreadable,
    read_text,
    read_word_list,
)

LIMITS = ReadingLimits()
OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504)
PICTURE = b"\x89PNG\r\n\x1a\n" + bytes(40)
OOXML = "http://schemas.openxmlformats.org"
WORD_NAMESPACES = (
    f'xmlns:w="{OOXML}/wordprocessingml/2006/main" xmlns:a="{OOXML}/drawingml/2006/main" '
    f'xmlns:mc="{OOXML}/markup-compatibility/2006" xmlns:m="{OOXML}/officeDocument/2006/math"'
)
OPEN_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "style", "table", "text")
)


def source(data, name="upload"):
    return SourceFile(name, data.encode() if isinstance(data, str) else data)


def text_of(data, name="upload", limits=LIMITS, **choice):
    return read_text([source(data, name)], limits, Choices(FileChoice(**choice)))


def list_of(data, name="upload", limits=LIMITS, screen=(), language="", **choice):
    choices, lexicons = Choices(FileChoice(**choice), language=language), english(screen)
    return read_word_list([source(data, name)], limits, choices, lexicons, bool(screen))


def english(screen=()):
    return {"en": Lexicon({"cat", "cot", "dog", "it", "pour", "four"}, frozenset(screen))}


def refusal_of(data, read=text_of, **options):
    with pytest.raises(Unreadable) as caught:
        read(data, **options)
    return caught.value


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in members.items():
            archive.writestr(zipfile.ZipInfo(path), content, method)
    return buffer.getvalue()


def paragraph(text):
    return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def docx(body, prologue=""):
    document = f"{prologue}<w:document {WORD_NAMESPACES}><w:body>{body}</w:body></w:document>"
    return zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": document})


def opendocument(body, kind="text", manifest="<manifest/>", styles=""):
    content = (
        f"<office:document-content {OPEN_NAMESPACES}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        f"<office:body><office:{kind}>{body}"
        f"</office:{kind}></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": f"application/vnd.oasis.opendocument.{kind}",
            "META-INF/manifest.xml": manifest,
            "content.xml": content,
        }
    )


def ods(rows):
    def cell(value):
        return f"<table:table-cell><text:p>{value}</text:p></table:table-cell>"

    padding = '<table:table-cell table:number-columns-repeated="16000"/>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell, row))}{padding}</table:table-row>" for row in rows
    )
    return opendocument(f"<table:table>{body}</table:table>", "spreadsheet")


def xlsx(*sheets, hidden=()):
    """Each sheet is rows of strings, numbers, booleans and None."""
    strings = []

    def cell(value, address):
        if isinstance(value, str):
            strings.append(f"<si><t>{escape(value)}</t></si>")
            return f'<c r="{address}" t="s"><v>{len(strings) - 1}</v></c>'
        if isinstance(value, bool):
            return f'<c r="{address}" t="b"><v>{int(value)}</v></c>'
        return "" if value is None else f'<c r="{address}"><v>{value}</v></c>'

    def row(values, number):
        cells = (cell(value, f"{chr(65 + at)}{number}") for at, value in enumerate(values))
        return f"<row>{''.join(cells)}</row>"

    main = f'xmlns="{OOXML}/spreadsheetml/2006/main"'
    relations = f"{OOXML}/officeDocument/2006/relationships"
    members, tabs, links = {}, "", ""
    for index, rows in enumerate(sheets):
        data = "".join(row(values, number) for number, values in enumerate(rows, 1))
        members[f"xl/sheet{index}.xml"] = (
            f'<worksheet {main}><dimension ref="A1"/><sheetData>{data}</sheetData></worksheet>'
        )
        state = "hidden" if index in hidden else "visible"
        tabs += f'<sheet name="s{index}" sheetId="{index + 1}" r:id="s{index}" state="{state}"/>'
        links += (
            f'<Relationship Id="s{index}" Type="{relations}/worksheet" Target="sheet{index}.xml"/>'
        )
    types = "".join(
        f'<Override PartName="/xl/{part}.xml" ContentType='
        f'"application/vnd.openxmlformats-officedocument.spreadsheetml.{kind}+xml"/>'
        for part, kind in [("workbook", "sheet.main"), ("sharedStrings", "sharedStrings")]
    )
    members["[Content_Types].xml"] = f"<Types>{types}</Types>"
    members["_rels/.rels"] = (
        f'<Relationships><Relationship Id="book" Type="{relations}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>'
    )
    members["xl/workbook.xml"] = (
        f'<workbook {main} xmlns:r="{relations}"><sheets>{tabs}</sheets></workbook>'
    )
    members["xl/_rels/workbook.xml.rels"] = f"<Relationships>{links}</Relationships>"
    members["xl/sharedStrings.xml"] = f"<sst {main}>{''.join(strings)}</sst>"
    return zipped(members)


def parts_of(package):
    with zipfile.ZipFile(io.BytesIO(package)) as archive:
        return {path: archive.read(path).decode() for path in archive.namelist()}


def epub(*chapters, extras=(), encrypted=None):
    """The chapters are named and stored backwards, so only the spine gives their order."""
    members, items, spine = {}, "", ""
    for index, body in enumerate(chapters):
        members[f"book/part {9 - index}.xhtml"] = f"<html><head><title/></head>{body}</html>"
        items = f'<item id="c{index}" href="part%20{9 - index}.xhtml"/>' + items
        spine += f'<itemref idref="c{index}" linear="{"no" if index in extras else "yes"}"/>'
    members = dict(reversed(members.items()))
    members["book/a.opf"] = f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
    members["META-INF/container.xml"] = '<container><rootfile full-path="book/a.opf"/></container>'
    if encrypted:
        members["META-INF/encryption.xml"] = f'<e><CipherReference URI="{encrypted}"/></e>'
    return zipped({"mimetype": "application/epub+zip", **members})


def shape(*lines, role=""):
    placeholder = f'<p:nvSpPr><p:nvPr><p:ph type="{role}"/></p:nvPr></p:nvSpPr>' * bool(role)
    body = "".join(f"<a:p><a:r><a:t>{escape(line)}</a:t></a:r></a:p>" for line in lines)
    return f"<p:sp>{placeholder}<p:txBody>{body}</p:txBody></p:sp>"


def pptx(*slides, hidden=(), parts=()):
    """The slides are numbered backwards, so only the presentation's list gives their order."""
    spaces = (
        f'xmlns:p="{OOXML}/presentationml/2006/main" xmlns:a="{OOXML}/drawingml/2006/main" '
        f'xmlns:r="{OOXML}/officeDocument/2006/relationships"'
    )
    members = {path: f"<root {spaces}>{xml}</root>" for path, xml in dict(parts).items()}
    listed = links = ""
    for index, shapes in enumerate(slides):
        members[f"ppt/slides/slide{99 - index}.xml"] = (
            f'<p:sld {spaces} show="{int(index not in hidden)}">'
            f"<p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>"
        )
        listed += f'<p:sldId id="{index}" r:id="s{index}"/>'
        links += f'<Relationship Id="s{index}" Target="slides/slide{99 - index}.xml"/>'
    members["ppt/presentation.xml"] = (
        f"<p:presentation {spaces}><p:sldIdLst>{listed}</p:sldIdLst></p:presentation>"
    )
    members["ppt/_rels/presentation.xml.rels"] = f"<Relationships>{links}</Relationships>"
    return zipped({"[Content_Types].xml": "<Types/>", **members})


SCAN = None  # a page of a PDF that is one picture


def pdf(*pages, locked=False, star_is_emoji=False):
    """Each page is a list of lines, or SCAN."""
    meanings = f"/ToUnicode {3 + 2 * len(pages)} 0 R" * star_is_emoji
    font = f"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding{meanings}>>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"]
    for lines in pages:
        if lines is SCAN:
            drawing = "600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI"
        else:
            shown = "".join(f"<{line.encode('cp1252').hex()}> Tj T* " for line in lines)
            drawing = f"BT /F 12 Tf 14 TL 50 750 Td {shown}ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            f"/Resources<</Font<</F {font}>>>>>>",
            f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        ]
    if star_is_emoji:
        mapping = "1 beginbfchar <2a> <d83dde00> endbfchar"
        objects.append(f"<</Length {len(mapping)}>>\nstream\n{mapping}\nendstream")
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    key = f"<{'ab' * 32}>"
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O{key}/U{key}>>/ID[{key}{key}]" * locked
    size = len(objects) + 1
    trailer = f"trailer\n<</Size {size}/Root 1 0 R{lock}>>\nstartxref\n{len(body)}\n%%EOF\n"
    return f"{body}xref\n0 {size}\n{table}{trailer}".encode()


def rtf(body):
    fonts = r"{\fonttbl{\f0\fcharset0 Arial;}{\f1\fcharset204 Arial;}{\f2\fcharset128 Mincho;}}"
    return (r"{\rtf1\ansi\ansicpg1252\deff0" + fonts + body + "}").encode("latin-1")


def of_each_kind(lines):
    """The same lines, each a paragraph, in every format. The keys are the formats' labels."""
    tagged = "".join(f"<p>{escape(line)}</p>" for line in lines)
    cues = (f"{at}\n00:00:01,000 --> 00:00:02,000\n{line}\n\n" for at, line in enumerate(lines))
    return {
        "Plain text": "\n\n".join(lines).encode(),
        "Word document": docx("".join(map(paragraph, lines))),
        "OpenDocument text": opendocument(tagged.replace("p>", "text:p>")),
        "OpenDocument spreadsheet": ods([[line] for line in lines]),
        "Excel workbook": xlsx([[line] for line in lines]),
        "EPUB book": epub(tagged),
        "PowerPoint slides": pptx(*map(shape, lines)),
        "PDF": pdf(lines),
        "Rich Text": rtf(r"\par ".join(lines)),
        "Web page": f"<!doctype html><html><body>{tagged}</body></html>".encode(),
        "XML": f'<?xml version="1.0"?><l><w>{"</w><w>".join(lines)}</w></l>'.encode(),
        "Subtitles": "".join(cues).encode(),
    }

"""PDF files, through PDFium. PDFium is not thread-safe: read one PDF at a time in a process."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

import regex

from webapp.core.errors import counted
from webapp.core.reading.budget import Budget
from webapp.core.reading.formats.pdf_mending import (
    AFTER_A_DROP_CAP,
    Page,
    join_accents,
    join_broken_words,
    join_drop_caps,
    without_margins,
)
from webapp.core.reading.model import Document, SourceFile
from webapp.core.reading.refusals import cut_off, damaged, empty, only_pictures, password, refusal

_FIRST_LINE = re.compile(rb"%PDF-[\d.]{0,5} {0,5}(?:[\r\n%]|\d+ 0 obj|$)")
_LINE = re.compile(r"(?:[^\r\n]|\r(?!\n))+")
_TWO_UNITS = re.compile(r"[\U00010000-\U0010ffff]")
_NO_LETTER = regex.compile(r"[\x00-\x08\x0e-\x1f\x80-\x9f\ufffd\p{Co}]")
_LONE_CAPITAL = regex.compile(r"(?m)(?<=^[\p{Pi}\"']?\p{Lu})(?: ?\r\n| )(?=\p{L})")
_DROP_CAP_SIZE = 1.8  # times the height of the letter after it, at least
_PARAGRAPH_GAP = 1.3  # times the usual distance between lines
# A scanner's stamp or a page number is not a page's text.
_FEWEST_CHARACTERS = 40
_LONGEST_STAMP = 200
_MARGIN = 0.1  # of the page's height


def is_pdf(data: bytes) -> bool:
    """Return whether the file is a PDF. Junk may precede the signature, and a text may quote it."""
    return bool(_FIRST_LINE.match(data)) or (b"%PDF-" in data[:1024] and b"endobj" in data)


def read(file: SourceFile, budget: Budget) -> Document:
    pages, scanned = _pages(file, budget)
    pages, notes = without_margins(pages)
    printed = join_accents("\n".join(line for page in pages for line in page).strip())
    if AFTER_A_DROP_CAP in printed:
        printed = join_drop_caps(printed)
        notes += ("Large first letters were joined to their words. Check any “A” or “I”.",)
    text = join_broken_words(printed)
    if text != printed:
        notes += ("Words broken at the ends of lines were joined. A few may have lost a hyphen.",)
    if scanned and (len(scanned) == len(pages) or not text):
        raise only_pictures(file.name, "PDF")
    if not text:
        raise empty(file.name)
    unreadable_share = len(_NO_LETTER.findall(text)) / len(text)
    if unreadable_share > 0.2:
        raise refusal(
            file.name,
            "uses fonts that don't say which letters they show, so its text comes out scrambled. "
            "Upload the original document, or run the PDF through text recognition (OCR).",
        )
    if unreadable_share > 0.002:
        notes += ("The PDF's fonts don't name all their symbols, so some letters may be missing.",)
    if scanned:
        numbers = ", ".join(map(str, scanned[:10])) + (", …" if len(scanned) > 10 else "")
        notes += (
            f"The PDF has {counted(len(scanned), 'page')} with a picture and little or no text "
            f"({numbers}). Words in pictures can't be read.",
        )
    return Document(file.name, text, "PDF", notes=notes)


def _pages(file: SourceFile, budget: Budget) -> tuple[list[Page], list[int]]:
    """Return each page's lines, and the numbers of the pages that are only pictures."""
    import pypdfium2 as pdfium

    # PDFium opens many cut-off files without a word, and returns the pages that it finds.
    if b"%%EOF" not in file.data.rstrip(b"\0")[-4096:]:
        raise cut_off(file.name)
    pages, scanned, characters = [], [], 0
    try:
        with closing(pdfium.PdfDocument(file.data)) as document:
            for number, page in enumerate(document, start=1):
                with closing(page), closing(page.get_textpage()) as text_page:
                    characters += text_page.count_chars()
                    budget.check_characters(file.name, characters)
                    pages.append(list(_lines(text_page)))
                    if _has_little_text(page, text_page) and _is_picture(page):
                        scanned.append(number)
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise (password if locked else damaged)(file.name) from None
    return pages, scanned


def _has_little_text(page: Any, text_page: Any) -> bool:
    """Return whether the page has hardly any text, apart from a stamp at its top or bottom."""
    if text_page.count_chars() > _LONGEST_STAMP:
        return False
    _, bottom, _, top = page.get_bbox()
    margin = _MARGIN * (top - bottom)
    body = text_page.get_text_bounded(bottom=bottom + margin, top=top - margin)
    return len(body) < _FEWEST_CHARACTERS


def _is_picture(page: Any) -> bool:
    """Return whether the page has pictures and no text, or pictures that cover most of it."""
    from pypdfium2 import raw

    pictures = [each.get_bounds() for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    has_text = any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))
    return bool(pictures) and (not has_text or area > page.get_width() * page.get_height() / 2)


def _lines(text_page: Any) -> Iterator[str]:
    """Yield a page's lines, with an empty one at each wide gap, since a PDF has no paragraphs."""
    text = text_page.get_text_range()
    # PDFium counts in UTF-16, where a character such as an emoji takes two places.
    wide = [each.start() for each in _TWO_UNITS.finditer(text)]

    def height(index: int) -> float:
        return _baseline(text_page, index + bisect_left(wide, index))

    def mark_drop_cap(gap: regex.Match[str]) -> str:
        around = (at + bisect_left(wide, at) for at in (gap.start() - 1, gap.end()))
        return AFTER_A_DROP_CAP * len(gap[0]) if _is_drop_cap(text_page, *around) else gap[0]

    text = _LONE_CAPITAL.sub(mark_drop_cap, text)
    found = [line for line in _LINE.finditer(text) if line[0].strip()]
    gaps = [
        round(height(above.end() - 1) - height(below.start())) for above, below in pairwise(found)
    ]
    usual = Counter(sorted(gap for gap in gaps if gap > 0)).most_common(1)
    for line, gap_above in zip(found, [0, *gaps], strict=False):
        if usual and gap_above > _PARAGRAPH_GAP * usual[0][0]:
            yield ""
        # PDFium joins a line that ends in a hyphen to the next one, and marks the place.
        yield from " ".join(line[0].split()).replace("\ufffe", "-\n").split("\n")


def _is_drop_cap(text_page: Any, capital: int, following: int) -> bool:
    """Return whether a capital is far taller than the next letter, and stands close beside it."""
    from pypdfium2 import raw

    (_, bottom, right, top), (left, low, _, high) = (
        text_page.get_charbox(raw.FPDFText_GetCharIndexFromTextIndex(text_page, at), loose=True)
        for at in (capital, following)
    )
    is_beside = bottom < (low + high) / 2 < top and abs(left - right) < high - low
    return bool(is_beside and top - bottom >= _DROP_CAP_SIZE * (high - low))


def _baseline(text_page: Any, text_index: int) -> float:
    """Return how far up the page a character stands."""
    from ctypes import c_double

    from pypdfium2 import raw

    x, y = c_double(), c_double()
    index = raw.FPDFText_GetCharIndexFromTextIndex(text_page, text_index)
    raw.FPDFText_GetCharOrigin(text_page, index, x, y)
    return y.value if abs(y.value) < 1e9 else 0.0

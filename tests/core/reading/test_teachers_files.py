"""Worksheets, slides, learners' lists and saved pages, as teachers keep them."""

import plistlib
from pathlib import Path

import pytest

from tests.core.reading.samples import (
    LIMITS,
    PICTURE,
    docx,
    list_of,
    opendocument,
    paragraph,
    parts_of,
    pptx,
    refusal_of,
    rtf,
    shape,
    source,
    text_of,
    word_table,
    xlsx,
    zipped,
)
from webapp.core.reading import one_each, read_text

CASES = Path(__file__).parent / "cases"


def case(name):
    return (CASES / name).read_bytes(), name


@pytest.mark.parametrize(
    ("name", "words", "meaning"),
    [
        ("rowspan.html", "chien cheval lapin fromage pomme lait", "horse"),
        ("look-say-cover.docx", "badge edge bridge dodge fudge", None),
        ("pos-list.txt", "acorn bake bark brave calm candle dance eager fence gather", None),
        ("article-after.csv", "boulanger plage hôtel lent fenêtre nager jardin", "beach"),
    ],
)
def test_an_ordinary_list_gives_its_own_words(name, words, meaning):
    read = list_of(*case(name))
    assert read.words == tuple(words.split()) and read.notes
    assert read.meanings.get(read.words[1]) == meaning
    assert bool(read.meanings) == bool(meaning)


def test_an_article_may_stand_beyond_a_no_break_space():
    assert list_of("plage\xa0la\nle\xa0jardin\nlent").words == ("plage", "jardin", "lent")


# Each cell is its text, and how many columns and rows it spans. None is a place that is covered.
MERGED = [
    [("Word", 1, 1), ("Topic", 1, 1), ("Note", 1, 1), ("Meaning", 1, 1)],
    [("Animals", 4, 1), None, None, None],
    [("chien", 1, 1), ("pets", 1, 2), ("easy", 1, 1), ("dog", 1, 1)],
    [("chat", 1, 1), "below", ("hard", 1, 1), ("cat", 1, 1)],
    [("lapin", 1, 1), ("farm, or pet", 2, 1), None, ("rabbit", 1, 1)],
]


def merged_table(row, cell, covered="", below=None):
    def written(each):
        if isinstance(each, tuple):
            return cell.format(*each)
        return below if each and below else covered

    return "".join(row.format("".join(map(written, cells))) for cells in MERGED)


def merged_rtf():
    def row(cells):
        kept = [(at, each if each != "below" else ("", 1)) for at, each in enumerate(cells) if each]
        edges = "".join(
            r"\clvmrg" * (cells[at] == "below") + rf"\cellx{1000 * (at + each[1])}"
            for at, each in kept
        )
        return rf"\trowd{edges} " + "".join(rf"{each[0]}\cell " for _, each in kept) + r"\row "

    return rtf("".join(map(row, MERGED)))


def merged_xlsx():
    parts = parts_of(xlsx([[c[0] if isinstance(c, tuple) else None for c in r] for r in MERGED]))
    merges = "".join(f'<mergeCell ref="{ref}"/>' for ref in ("A2:D2", "B3:B4", "B5:C5"))
    sheet = parts["xl/sheet0.xml"].replace("</sheetData>", f"</sheetData><mergeCells>{merges}")
    return zipped(parts | {"xl/sheet0.xml": sheet.replace("</works", "</mergeCells></works")})


OPEN_TABLE = "<table:table>{}</table:table>".format(
    merged_table(
        "<table:table-row>{}</table:table-row>",
        '<table:table-cell table:number-columns-spanned="{1}" table:number-rows-spanned="{2}">'
        "<text:p>{0}</text:p></table:table-cell>",
        "<table:covered-table-cell/>",
    )
)
WORD_ROWS = merged_table(
    "<w:tr>{}</w:tr>",
    '<w:tc><w:tcPr><w:gridSpan w:val="{1}"/></w:tcPr>' + paragraph("{0}") + "</w:tc>",
    below="<w:tc><w:tcPr><w:vMerge/></w:tcPr><w:p/></w:tc>",
)
SLIDE_ROWS = merged_table(
    "<a:tr>{}</a:tr>",
    '<a:tc gridSpan="{1}" rowSpan="{2}"><a:p><a:r><a:t>{0}</a:t></a:r></a:p></a:tc>',
    '<a:tc hMerge="1"/>',
    '<a:tc vMerge="1"/>',
)
MERGED_FILES = {
    "html": "<!doctype html><table>{}</table>".format(
        merged_table("<tr>{}", "<td colspan={1} rowspan={2}>{0}")
    ),
    "docx": docx(f"<w:tbl>{WORD_ROWS}</w:tbl>"),
    "odt": opendocument(OPEN_TABLE),
    "ods": opendocument(OPEN_TABLE, "spreadsheet"),
    "pptx": pptx(f"<p:graphicFrame><a:tbl>{SLIDE_ROWS}</a:tbl></p:graphicFrame>"),
    "rtf": merged_rtf(),
    "xlsx": merged_xlsx(),
}


@pytest.mark.parametrize("data", MERGED_FILES.values(), ids=MERGED_FILES)
def test_merged_cells_move_no_other_and_a_merged_row_is_a_title(data):
    read = list_of(data)
    assert read.meanings == {"chien": "dog", "chat": "cat", "lapin": "rabbit"}
    assert read.words == ("chien", "chat", "lapin")
    assert "Animals" in [entry.text.strip() for entry in read.skipped_entries]


@pytest.mark.parametrize("data", MERGED_FILES.values(), ids=MERGED_FILES)
def test_a_meaning_that_is_merged_down_goes_to_each_of_its_words(data):
    meanings = list_of(data, meanings=2).meanings
    assert meanings == {"chien": "pets", "chat": "pets", "lapin": "farm, or pet"}
    assert text_of(data, columns=["2"] if data == MERGED_FILES["xlsx"] else []).text.isascii()


def test_a_glossary_with_no_headings_shares_only_its_merged_meanings():
    page = (
        "<!doctype html><table><tr><td>big<td rowspan=3>of great size<tr><td>large<tr><td>huge"
        "<tr><td>odd<td><tr><td>tiny<td>very small</table>"
    )
    read, size = list_of(page), "of great size"
    assert read.words == ("big", "large", "huge", "odd", "tiny")
    assert read.meanings == {"big": size, "large": size, "huge": size, "tiny": "very small"}
    assert text_of(page).text == f"big\t{size}\nlarge\nhuge\nodd\ntiny\tvery small"


def test_a_merged_row_of_several_words_is_no_title():
    page = "<table><tr><td colspan=2>cat, cot, dog<tr><td>pig<td>hen<tr><td>fox<td>owl</table>"
    assert {"cat", "cot", "dog"} < set(list_of(f"<!doctype html>{page}").words)


MARKED = word_table([["Beast", "Noise"], ["Dog", "Woof"], ["Cat", "Miaow"]]).replace(
    "<w:tr>", "<w:tr><w:trPr><w:tblHeader/></w:trPr>", 1
)
HEADED = {
    "marked in Word": docx(MARKED),
    "marked in HTML": "<table><tr><th>Beast<th>Noise<tr><td>Dog<td>Woof<tr><td>Cat<td>Miaow</td>",
    "marked, one column": "<table><tr><th>Beasts<tr><td>Dog<tr><td>Cat</td></table>",
    "tries": docx(word_table([["Copy", "1st try", "2nd try"], ["Dog", "", ""], ["Cat", "", ""]])),
    "numbered": docx(word_table([["", "Look", "Write"], ["1", "dog", ""], ["2", "cat", ""]])),
    "a sheet": xlsx([["Look", "Say", "Cover"], ["dog"], ["cat"]]),
    "CSV": "Look,Say,Cover\ndog,,\ncat,,\n",
}


@pytest.mark.parametrize("data", HEADED.values(), ids=HEADED)
def test_a_heading_row_gives_no_words(data):
    words = list_of(data).words
    assert {"dog", "cat"} <= set(words) <= {"dog", "cat", "woof", "miaow"}


def test_a_heading_row_can_be_taken_back():
    assert "look" in list_of(*case("look-say-cover.docx"), heading_row=0).words


LABELLED = {
    "several levels": "bark n. A2, v. B1\ncan1 modal v. A1\nsix number A1\ncalm adj./adv.B1",
    "wrapped": "bark (of a dog) n.,\nv. B1\ncan n. A1\nsix det./number A1\ncalm adj. B1",
    "brackets": "bark (n, v) [B1]\ncan (v) [A1]\nsix (A1)\ncalm (adj) [B1]",
    "no-break spaces": "bark\xa0n.,\xa0v.\xa0B1\ncan\xa0v. A1\nsix num. A1\ncalm adj. B2",
    "levels alone": "1. bark B1\n2. can A1\n3. six A1\n4. calm B2",
    "side by side": "bark n., v. B1     can v. A1\nsix num. A1     calm adj. B1",
    "columns": "bark,n.,B1\ncan,v.,A1\nsix,num.,A2\ncalm,adj.,B2",
    "after a dash": "bark - B1\ncan - A1\nsix - A2\ncalm - B2",
    "cells": xlsx([["bark n., v. B1"], ["can v. A1"], ["six number A1"], ["calm adj."]]),
}


@pytest.mark.parametrize("data", LABELLED.values(), ids=LABELLED)
def test_parts_of_speech_and_levels_are_neither_words_nor_meanings(data):
    read = list_of(data)
    assert (read.words, read.meanings) == (("bark", "can", "six", "calm"), {})


@pytest.mark.parametrize(
    "text",
    [
        "bark n., v. B1 a dog's cry, or a tree's skin\ncalm adj. A2 not worried",
        '"bark n., v. B1";"a dog\'s cry, or a tree\'s skin"\n"calm adj. A2";"not worried"',
        "bark n., v.\ta dog's cry, or a tree's skin\ncalm adj.\tnot worried",
    ],
)
def test_a_meaning_after_the_labels_is_kept(text):
    assert list_of(text).meanings == {
        "bark": "a dog's cry, or a tree's skin",
        "calm": "not worried",
    }


def test_a_list_without_labels_keeps_what_looks_like_one():
    read = list_of("noun\nverb\nproper noun\nadjective\nnumber\narticle")
    assert read.words == ("noun", "verb", "adjective", "number", "article")
    assert read.phrases == {"proper noun": ""}


def test_letters_that_do_not_belong_are_named():
    for read in (list_of, text_of):
        (note,) = read(*case("calibri-ligature.pdf")).notes
        assert note.count("“") == 5 and "bridge" not in note
    assert "“cаt”" in list_of("dog\ncаt\ncafé", language="en").notes[0]  # its а is Cyrillic
    assert "“soō”" in list_of("dog\nsoŌ", language="en").notes[0]


@pytest.mark.parametrize(
    "words", ["café naïve cœur", "người đường", "țară șarpe", "żółć łąka", "кот ёж", "猫 ねこ"]
)
def test_a_languages_own_letters_get_no_note(words):
    assert list_of(words.replace(" ", "\n")).notes == ()


def test_a_page_saved_as_one_file():
    data, name = case("story.mhtml")
    story = (
        "The ferry left before dawn, and nobody at the café waved. "
        "Mara counted the gulls on the rail and didn’t mind being late at all."
    )
    assert text_of(data, name).text == story
    assert "cut off" in str(refusal_of(data[:-300]))
    page = {"WebMainResource": {"WebResourceData": f"<html><p>{story}</p></html>".encode()}}
    assert text_of(plistlib.dumps(page, fmt=plistlib.FMT_BINARY)).text == story


def test_an_encyclopaedias_edit_links_are_left_out():
    assert text_of(*case("wiki-edit.html")).text == (
        "Otters live by rivers. They sleep in holts.\n\nDiet\n\nThey eat fish and crabs."
    )


def test_slides_are_read_as_an_audience_sees_them():
    diagram = '<p:graphicFrame><a:relIds r:dm="d"/></p:graphicFrame>'
    parts = {
        "ppt/notesSlides/notesSlide1.xml": shape("Ask Amara to read", role="body"),
        "ppt/slides/_rels/slide97.xml.rels": '<Relationship Id="d" Target="../diagrams/data.xml"/>',
        "ppt/diagrams/data.xml": shape("egg", "chick"),
    }
    first = shape("Owls hoot", "at night") + shape("Birds", role="title")
    last = f"<p:grpSp>{diagram}</p:grpSp>" + shape("3", role="sldNum")
    read = text_of(pptx(first, shape("The answers"), last, hidden=[1], parts=parts))
    assert read.text == "Birds\n\nOwls hoot\nat night\n\negg\nchick"
    assert read.notes == ("Speaker's notes were left out.", "Wordwalk left out 1 hidden slide.")


def test_a_slides_title_is_a_word_only_on_a_flashcard():
    def slide(title, *lines):
        return shape(title, role="title") + shape(*lines)

    lists = pptx(slide("Pets", "cat", "dog"), slide("Farm", "pig, hen"))
    assert list_of(lists).words == ("cat", "dog", "pig", "hen")
    cards = pptx(slide("Week 3 words"), slide("cat", "a soft pet"), slide("dog", "a loud pet"))
    assert list_of(cards).meanings == {"cat": "a soft pet", "dog": "a loud pet"}
    assert list_of(pptx(slide("cat"), slide("dog"))).words == ("cat", "dog")


def test_a_damaged_file_in_a_zip_spoils_no_other():
    packed = zipped({"a.txt": "owls hoot", "b.txt": "bees hum", "c.txt": "cats nap"}, method=0)
    files = [source(packed.replace(b"bees", b"BEES"), "class.zip")]
    read = read_text(files, LIMITS)
    assert read.text == "owls hoot\n\ncats nap" and "“b.txt” is damaged" in read.notes[0]
    assert [name for name, _ in one_each(files, LIMITS)] == ["a.txt", "b.txt", "c.txt"]


def test_every_file_gets_its_cause_when_none_can_be_read():
    refused = str(refusal_of(zipped({"a.png": PICTURE, "b.txt": ""})))
    assert "“a.png” is a picture" in refused and "“b.txt” is empty" in refused

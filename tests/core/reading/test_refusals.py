import gzip
import pickle
import zipfile

import pytest

from tests.core.reading.samples import (
    LIMITS,
    OLD_OFFICE,
    PICTURE,
    SCAN,
    docx,
    epub,
    list_of,
    opendocument,
    paragraph,
    pdf,
    refusal_of,
    rtf,
    source,
    text_of,
    xlsx,
    zipped,
)
from webapp.core.reading import ReadingLimits, read_pasted, read_text, words_of_text
from webapp.core.reading.refusals import OverLimit


def old_office(stream):
    return OLD_OFFICE + f"{stream}\0".encode("utf-16-le")


def with_directory_bytes(archive, offset, new):
    at = archive.index(b"PK\1\2") + offset
    return archive[:at] + new + archive[at + len(new) :]


def nested(depth):
    return zipped({"inner": nested(depth - 1)}) if depth else b"words"


ESSAY = docx(paragraph("An essay"))
REFUSALS = {
    "no bytes": (b"", "is empty"),
    "only space": (b"\xef\xbb\xbf \r\n", "is empty"),
    "blank docx": (docx("<w:p/>"), "is empty"),
    "blank pdf": (pdf([]), "is empty"),
    "empty zip": (zipped({}), "is empty"),
    "scanned pdf": (pdf(SCAN, SCAN), "is a scanned PDF"),
    "scanned docx": (docx("<w:p><a:blip/></w:p>"), "OCR"),
    "locked pdf": (pdf(["a"], locked=True), "password"),
    "locked docx": (old_office("EncryptedPackage"), "password"),
    "locked odt": (opendocument("", manifest="<encryption-data/>"), "password"),
    "locked zip": (with_directory_bytes(zipped({"a": "b"}), 8, b"\1"), "password"),
    "drm": (epub("a", encrypted="book/part%209.xhtml"), "DRM"),
    "doc": (old_office("WordDocument"), "old Word file (.doc). Open it and save it as .docx"),
    "xls": (old_office("Workbook"), "save it as .xlsx"),
    "cut doc": (OLD_OFFICE, "old Office file"),
    "png": (PICTURE, "is a picture"),
    "jpeg": (b"\xff\xd8\xff\xe0\0\x10JFIF", "is a picture"),
    "heic": (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "is a picture"),
    "svg": (b'<?xml version="1.0"?>\n<svg></svg>', "is a picture"),
    "video": (b"\0\0\0\x18ftypmp42\0\0\0\0isommp42", "subtitles"),
    "gzip": (gzip.compress(str([*range(100)]).encode(), mtime=0), "Unpack"),
    "bzip2 zip": (zipped({"a": "b"}, zipfile.ZIP_BZIP2), "Unpack"),
    "slides": (zipped({"[Content_Types].xml": "", "ppt/a.xml": ""}), "Export"),
    "gdoc": (b'{"doc_id": "1a", "email": ""}', "Download"),
    "program": (bytes(range(256)) * 8, "save it as"),
    "cut docx": (ESSAY[:-30], "cut off"),
    "cut pdf": (pdf(["a"])[:-30], "cut off"),
    "cut rtf": (rtf("a")[:-1], "cut off"),
    "cut zip": (zipped({"a": ESSAY, "b": "b"}, zipfile.ZIP_STORED)[:-90], "cut off"),
    "bad xml": (docx("<w:p>"), "damaged"),
    "bad pdf": (b"%PDF-1.4\n%%EOF", "damaged"),
    "entities": (docx("&a;", '<!DOCTYPE d [<!ENTITY a "b">]>'), "damaged"),
    "false size": (with_directory_bytes(zipped({"a": "b" * 999}), 24, b"\1\0"), "damaged"),
    "deep zip": (nested(4), "3 levels"),
}


@pytest.mark.parametrize("read", [text_of, list_of])
@pytest.mark.parametrize(("data", "words"), REFUSALS.values(), ids=REFUSALS)
def test_a_refusal_names_the_file_the_cause_and_the_way_out(read, data, words):
    refused = refusal_of(data, read, name="inner")
    assert refused.field == "file"
    assert str(refused).startswith("“inner” ")
    assert words in str(refused)


def test_a_refusal_survives_the_trip_from_a_child_process():
    refused = refusal_of(PICTURE)
    copy = pickle.loads(pickle.dumps(refused))
    assert (type(copy), str(copy), copy.field) == (type(refused), str(refused), "file")


def test_an_odd_name_is_made_fit_to_show():
    message = str(refusal_of(b"", name="a\n\0\udc80" + "b" * 999))
    assert message.startswith("“a bbb")
    assert len(message) < 200


SMALL = ReadingLimits(file_bytes=5000, text_bytes=2000, list_words=3, unpacked_bytes=15_000)
TOO_LARGE = {
    "file": ("a" * 5001, "5,000 bytes a file"),
    "text": ("é" * 1001, "2,000 bytes of text"),
    "document": (docx(paragraph("a" * 2001)), "2,000 bytes of text"),
    "bomb": (zipped({"a": "a" * 1_000_000}), "5,000 bytes a file"),
    "markup": (docx("<w:p/>" * 100_000), "15,000 bytes in all"),
    "workbook": (xlsx([[1]] * 1000), "15,000 bytes in all"),
}


@pytest.mark.parametrize(("data", "limit"), TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_size_refusal_states_its_limit(data, limit):
    refused = refusal_of(data, limits=SMALL)
    assert isinstance(refused, OverLimit)
    assert limit in str(refused)


@pytest.mark.parametrize(("data", "limit"), TOO_LARGE.values(), ids=TOO_LARGE)
def test_a_file_past_a_limit_spoils_no_other(data, limit):
    read = read_text([source("owls"), source(data, "large"), source("hoot")], SMALL)
    assert read.text == "owls\n\nhoot" and limit in read.files[1].problem


def test_the_files_of_a_zip_share_its_limits():
    read = text_of(zipped({"a": "a" * 1500, "b": "b" * 1500, "c": "c" * 9000}), limits=SMALL)
    assert read.text == "a" * 1500
    assert "2,000 bytes of text" in read.notes[0] and "“c” is too large" in read.notes[1]
    assert "15,000 bytes" in str(
        refusal_of(zipped(dict.fromkeys("abcd", " " * 4000)), limits=SMALL)
    )


def test_exactly_the_limit_is_allowed():
    assert len(text_of("é" * 1000, limits=SMALL).text) == 1000
    assert list_of("a\nb\nc\na", limits=SMALL).words == ("a", "b", "c")
    assert text_of(nested(3)).text == "words"


def test_the_default_limit_is_stated_in_megabytes():
    assert "64 MB" in str(refusal_of(bytes(64_000_001)))


def test_too_many_files():
    assert "5,000 at once" in str(refusal_of([source("a")] * 5001, read_text, limits=LIMITS))


def test_too_many_words():
    for read in (list_of, words_of_text):
        refused = refusal_of("a b c d", read, limits=SMALL)
        assert isinstance(refused, OverLimit)
        assert "3 words a list" in str(refused)


@pytest.mark.parametrize(("text", "words"), [(" \0\n", "is empty"), ("é" * 1001, "too long")])
def test_pasted_refusals(text, words):
    assert words in str(refusal_of(text, read_pasted, limits=SMALL))


def test_no_files():
    assert "No file was chosen" in str(refusal_of([], read_text, limits=LIMITS))

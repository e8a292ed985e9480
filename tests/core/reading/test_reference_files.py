"""Other people's files, against other programs' readings of them."""

import html
import re
import zipfile
from collections import Counter

import pytest

from tests.core.reading.samples import list_of, refusal_of, text_of
from webapp.core.words import normalize

REFUSED = {
    "pypdf-libreoffice-writer-password.pdf": "password",
    "python-docx-doc-word-default-blank.docx": "empty",
    "textract-raw_text.doc": "old Word",
}
FORMATS = {
    ".docx": "Word document",
    ".epub": "EPUB book",
    ".html": "Web page",
    ".odt": "OpenDocument text",
    ".pdf": "PDF",
    ".rtf": "Rich Text",
    ".srt": "Subtitles",
}


def files(folder, pattern="*"):
    found = sorted(folder.glob(pattern))
    assert found
    return found


def read(path):
    return text_of(path.read_bytes()).text


def words(text):
    return re.findall(r"[^\W_]+", text)


def test_each_document_is_recognised_or_refused_for_its_cause(reference):
    for path in files(reference / "formats"):
        if path.name in REFUSED:
            assert REFUSED[path.name] in str(refusal_of(path.read_bytes()))
        elif path.suffix != ".txt":
            assert text_of(path.read_bytes()).format == FORMATS[path.suffix]


def test_documents_match_another_extractor(reference):
    for expected in files(reference / "formats", "*.expected.txt"):
        path = expected.with_name(expected.name.removesuffix(".expected.txt"))
        if path.name not in REFUSED:
            ours, theirs = words(read(path)), words(expected.read_text(encoding="utf-8"))
            # Only a hyphen at a line's end is open to judgement.
            assert "".join(ours) == "".join(theirs), path.name
            assert abs(len(ours) - len(theirs)) <= (3 if path.suffix == ".pdf" else 0), path.name


@pytest.mark.parametrize("name", ["alice.html", "alice.pdf"])
def test_one_book_has_the_same_words_in_each_format(reference, name):
    plain = Counter(words(read(reference / "texts/alice.txt").lower()))
    other = Counter(words(read(reference / "formats" / name).lower()))
    assert (plain - other).total() < 0.002 * plain.total()
    assert (other - plain).total() < 0.005 * plain.total()


def test_the_epubs_chapters_are_in_order(reference):
    path = reference / "formats/alice.epub"
    with zipfile.ZipFile(path) as book:
        chapters = [book.read(name) for name in sorted(book.namelist()) if "chapter" in name]
    bodies = (re.sub(r"(?s)<head>.*</head>|<[^>]*>", "", each.decode()) for each in chapters)
    assert "".join(words(read(path))).endswith("".join(words(html.unescape("".join(bodies)))))


def test_two_columns_are_read_without_broken_words(reference):
    text = read(reference / "formats/pypdf-multicolumn.pdf")
    assert not re.search(r"[a-z]-\s*[a-z]", text)


def test_subtitles_agree_and_hold_no_times(reference):
    first, second = map(read, files(reference / "formats", "*.srt"))
    assert first == second
    assert not re.search(r"-->|^\d+$", first, re.MULTILINE)


def test_each_encoding_is_found(reference):
    for path in files(reference / "encodings"):
        true_text = path.read_bytes().decode(path.name.split(".")[1])
        assert read(path) == text_of(true_text).text, path.name


def test_texts_lose_their_boilerplate_and_nothing_else(reference):
    for path in files(reference / "texts"):
        whole = path.read_text(encoding="latin-1" if path.name.startswith("de-") else "utf-8-sig")
        body = re.split(r"\*\*\* START OF.*", whole)[-1]
        body = re.split(r"End of (?:the )?Project Gutenberg", body)[0]
        assert read(path).split() == body.split(), path.name


def test_each_list_keeps_its_words_and_accounts_for_the_rest(reference):
    for path in files(reference / "wordlists"):
        lines = path.read_text(encoding="latin-1" if "latin1" in path.name else "utf-8").split("\n")
        if path.suffix == ".dic":
            lines = [line.split("/")[0] for line in lines[1:]]
        # A line of only dashes, commas, a bullet or a soft hyphen is not an entry.
        entries = [normalize(line) for line in lines if line.strip(' \t\xad•-=_*~+|:,;"')]
        reading = list_of(path.read_bytes())
        assert set(filter(str.isalpha, entries)) <= set(reading.words), path.name
        assert len(set(reading.words) - set(entries)) <= 2, path.name
        skipped = sum(each.count for each in reading.skipped)
        assert len(reading.words) + skipped == len(entries), path.name

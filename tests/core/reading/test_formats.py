import subprocess
import sys

import pytest

from tests.core.reading.samples import (
    OOXML,
    SCAN,
    docx,
    epub,
    list_of,
    of_each_kind,
    opendocument,
    paragraph,
    parts_of,
    pdf,
    refusal_of,
    rtf,
    text_of,
    word_table,
    xlsx,
    zipped,
)

KINDS = list(of_each_kind([]))


@pytest.mark.parametrize("kind", KINDS)
def test_a_format_is_told_by_content_not_by_name(kind):
    data = of_each_kind(["Un café, please.", "Two teas."])[kind]
    reading = text_of(data, name="wrong.jpg")
    assert reading.format == kind
    assert [line for line in reading.text.split("\n") if line] == ["Un café, please.", "Two teas."]


@pytest.mark.parametrize("kind", KINDS)
def test_a_word_list_can_come_in_any_format(kind):
    assert list_of(of_each_kind(["Cat", "café", "dog"])[kind]).words == ("cat", "café", "dog")


@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"Subtitles"}))
def test_gutenbergs_header_and_footer_are_dropped_in_any_format(kind):
    lines = [
        "The Project Gutenberg EBook of Tea",
        "*** START OF THE PROJECT GUTENBERG EBOOK TEA ***",
        "The story.",
        "*** END OF THE PROJECT GUTENBERG EBOOK TEA ***",
        "The licence.",
    ]
    assert text_of(of_each_kind(lines)[kind]).text == "The story.\n"


def test_importing_loads_no_format_library():
    script = "import sys, webapp.core.reading; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "webapp.core.reading" in loaded.split()
    assert not {"chardet", "markdown_it", "pypdfium2"} & set(loaded.split())
    assert not {"python_calamine", "webvtt"} & set(loaded.split())


def test_word_tables_stay_in_their_place():
    body = paragraph("Before") + word_table([["a", "", "c"], ["d", "e", "f"]]) + paragraph("After")
    assert text_of(docx(body)).text == "Before\n\na\t\tc\nd\te\tf\n\nAfter"


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("<w:r><w:t>sp</w:t></w:r><w:r><w:t>lit</w:t></w:r>", "split"),
        ("<w:r><w:t>a</w:t><w:br/><w:t>b</w:t><w:tab/><w:t>c</w:t></w:r>", "a\nb\tc"),
        ("<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>a</w:t></w:r>", "a"),
        ("<w:r><w:t>x</w:t><w:noBreakHyphen/><w:t>ray</w:t></w:r>", "x-ray"),
        ("<w:moveFrom><w:t>old</w:t></w:moveFrom><w:ins><w:t>new</w:t></w:ins>", "new"),
        ("<w:r><w:instrText>PAGE</w:instrText><w:t>one</w:t></w:r>", "one"),
        ("<w:r><w:rPr><w:vanish/></w:rPr><w:t>no</w:t></w:r><w:r><w:t>yes</w:t></w:r>", "yes"),
        ("<mc:Choice><w:t>box</w:t></mc:Choice><mc:Fallback><w:t>box</w:t></mc:Fallback>", "box"),
        ("<w:fldSimple><w:r><w:t>field</w:t></w:r></w:fldSimple>", "field"),
        (
            "<w:ruby><w:rt><w:t>ねこ</w:t></w:rt><w:rubyBase><w:t>猫</w:t></w:rubyBase></w:ruby>",
            "猫",
        ),
        ("<m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath>", "x=1"),
        ('<w:r><w:t>a</w:t><w:br w:type="page"/><w:t>b</w:t><w:cr/><w:t>c</w:t></w:r>', "a\nb\nc"),
        ('<w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>&lt;b&gt;  c</w:t></w:r>', "<b>  c"),
        ("<w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:t>new</w:t>", "new"),
        (
            f"<w:t>a</w:t><w:drawing><w:txbxContent>{paragraph('b')}</w:txbxContent></w:drawing>",
            "a\n\nb",
        ),
    ],
)
def test_word_paragraphs(inside, expected):
    assert text_of(docx(f"<w:p>{inside}</w:p>")).text == expected


def test_footnotes_are_left_out_with_a_note():
    word = docx("<w:p><w:t>Tea</w:t><w:footnoteReference/></w:p>")
    writer = opendocument("<text:p>Te<text:note><text:p>Hot</text:p></text:note>a</text:p>")
    for data in (word, writer, rtf(r"Tea{\footnote Hot}")):
        reading = text_of(data)
        assert (reading.text, reading.notes) == ("Tea", ("Footnotes were left out.",))


def test_opendocument_spacing():
    body = '<text:h>a<text:s text:c="2"/>b<text:line-break/>c</text:h>\n<text:p>d\n e</text:p>'
    assert text_of(opendocument(body)).text == "a  b\nc\n\nd e"


def test_a_workbooks_visible_sheets_are_read_in_order():
    reading = text_of(xlsx([["a", None, 2]], [["secret"]], [[True]], hidden=[1]))
    assert reading.text == "a\n\nTRUE"
    assert "1 hidden sheet" in reading.notes[0]


def test_a_deleted_paragraph_mark_loses_no_words():
    joined = "<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>tea</w:t></w:r></w:p>"
    assert text_of(docx(joined + paragraph("pot") + joined)).text == "teapot\n\ntea"


def test_a_long_word_document_loses_nothing():
    words = [f"w{number}" for number in range(1200)]
    body = "".join(map(paragraph, words)) + word_table([[word, "x"] for word in words])
    rows = "\n".join(f"{word}\tx" for word in words)
    assert text_of(docx(body)).text == "\n\n".join([*words, rows])


def test_opendocument_links_comments_and_hidden_text():
    style = '<style:style style:name="h"><style:text-properties text:display="none"/></style:style>'
    body = (
        '<text:p><text:a>a</text:a> <text:span text:style-name="h">no</text:span>b'
        "<office:annotation><text:p>no</text:p></office:annotation></text:p>"
    )
    assert text_of(opendocument(body, styles=style)).text == "a b"


def test_an_opendocument_spreadsheets_repeats_and_hidden_sheets():
    style = (
        '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    )
    rows = (
        '<table:table-row table:number-rows-repeated="2">'
        '<table:table-cell table:number-columns-repeated="2"><text:p>a</text:p></table:table-cell>'
        '</table:table-row><table:table-row table:number-rows-repeated="1048000">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    )
    body = (
        f'<table:table>{rows}</table:table><table:table table:style-name="h">{rows}</table:table>'
    )
    reading = text_of(opendocument(body, "spreadsheet", styles=style), columns=["1", "2"])
    assert reading.text == "a\ta\na\ta"
    assert "1 hidden sheet" in reading.notes[0]


def test_a_strict_workbook_is_read():
    parts = parts_of(xlsx([["cat"]]))
    for kind in ("spreadsheetml", "officeDocument"):
        usual, strict = f"{OOXML}/{kind}/2006/", f"http://purl.oclc.org/ooxml/{kind}/"
        parts = {path: part.replace(usual, strict) for path, part in parts.items()}
    assert text_of(zipped(parts)).text == "cat"


@pytest.mark.parametrize("fills", ["", "<fills><fill/></fills>"])
def test_a_workbooks_dates_are_shown_even_if_its_styles_are_faulty(fills):
    styles = f'<styleSheet>{fills}<cellXfs><xf numFmtId="14"/></cellXfs></styleSheet>'
    parts = parts_of(xlsx([[45352]])) | {"xl/styles.xml": styles}
    parts["xl/sheet0.xml"] = parts["xl/sheet0.xml"].replace('r="A1"', 'r="A1" s="0"')
    assert text_of(zipped(parts)).text == "2024-03-01"


def test_a_workbook_that_lacks_a_sheet_is_refused():
    parts = parts_of(xlsx([["cat"]], [["dog"]]))
    del parts["xl/sheet1.xml"]
    assert "damaged" in str(refusal_of(zipped(parts)))


def test_a_stray_cell_in_a_sheets_far_corner_is_named_as_the_cause():
    parts = parts_of(xlsx([["cat"], ["dog"]]))
    parts["xl/sheet0.xml"] = parts["xl/sheet0.xml"].replace('"A2"', '"XFD1048576"')
    assert "Ctrl+End" in str(refusal_of(zipped(parts)))


def test_a_librarys_lack_of_memory_is_not_called_damage(monkeypatch):
    def run_out(*_arguments, **_options):
        raise MemoryError

    monkeypatch.setattr("python_calamine.load_workbook", run_out)
    assert "too much memory" in str(refusal_of(xlsx([["a"]])))


def test_an_epub_follows_its_spine():
    book = epub("<p>Cover</p>", "One", "Two", "Three", extras=[0], encrypted="book/font.otf")
    reading = text_of(book)
    assert reading.text == "One\n\nTwo\n\nThree"
    assert "1 page outside the reading order" in reading.notes[0]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p>un<b>break</b>able\n  &amp; <i>safe</i></p>", "unbreakable & safe"),
        ("<p>one<p>two<br>three<ul><li>a<li>b</ul>", "one\n\ntwo\nthree\n\na\nb"),
        ("<head><title>T</title><style>p{}</style><script>a<b</script><body>seen", "seen"),
        ("<nav><a>Home</a></nav><div hidden><div>x</div>y</div><p>seen</p>", "seen"),
        ("<p>a<span class='pagenum'>[3]</span> b<!-- c --></p>", "a b"),
        ('<p>tea<sup id="a"><a href="#n">1</a></sup> x<sup>2</sup></p>', "tea x2"),
        ('<p>tea<a href="notes.html#n"><sup>[1]</sup></a> <a href="#c">2</a></p>', "tea 2"),
        ('<p><a class="sdfootnotesym" href="#n">1</a>Hot<comment>no</comment></p>', "Hot"),
        ("<pre>a\n  b</pre>", "a\n  b"),
        ("<table><tr><td><p>a</p><td><div>b</div><tr><td>c<td>d</table>", "a\tb\nc\td"),
        ("<p><ruby>猫<rt>ねこ</ruby>です</p>", "猫です"),
        ("<p><![if !supportLists]>a<![endif]>b</p>", "ab"),
    ],
)
def test_web_pages(page, expected):
    assert text_of(page).text == expected


def test_a_web_page_without_its_end_gets_a_note():
    assert "cut off" in text_of("<html><body><p>It was a dark and").notes[0]


@pytest.mark.parametrize(
    "text",
    [
        "Use <b> for bold and </p> to end a paragraph.",
        "<Alice> hello\n<Bob> hi",
        "# 1 fan of _italics_, 2 * 3 * 4",
        "A PDF begins with %PDF-1.4 and a zip with PK.",
        "BMW and GIF89a are names.",
        "ID3 tags name a song.",
        "10:30 --> lunch",
        "10:30 --> 11:00 lunch",
        "[Laughs] Ten seconds.",
        "=SUM(A1) +1",
        "# one *two*",
        "<script>alert(1)</script> hello",
        "<svg onload=alert(1)> hello",
        "<p> is a tag",
        "<title> of my essay",
        "<body language> matters",
        "<?xml is how it starts",
        "WEBVTT\nWORD",
        "%PDF-1.4 is a header",
        "{\\rtf is a header",
        "x" * 60 + "BOOKMOBI",
    ],
)
def test_plain_text_that_resembles_a_format_is_left_alone(text):
    reading = text_of(text)
    assert (reading.text, reading.format) == (text, "Plain text")


@pytest.mark.parametrize(
    "text", ["# one\n**two** three", "<img src=x> one <br> two", "<p>one</p> is a paragraph"]
)
def test_a_txt_file_needs_more_signs_of_markup(text):
    assert text_of(text, "a.txt").text == text
    assert text_of("<p>one</p>", "a.txt").text == "one"


def test_markdown_loses_its_marks():
    page = "---\ntitle: x\n---\n# Tea\n\nA **hot**\n[drink](http://a.example).\n\n- one\n- two\n"
    reading = text_of(page)
    assert (reading.text, reading.format) == ("Tea\n\nA hot\ndrink.\n\none\ntwo", "Markdown")


def test_the_name_decides_when_markdown_is_in_doubt():
    assert text_of("*Tea*", "a.md").text == "Tea"
    assert text_of("*Tea*", "a.txt").text == "*Tea*"


def test_srt_keeps_only_speech():
    subtitles = (
        "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}- <i>Who is it?</i>\n- ANN: Me. [door shuts]\n\n"
        "2\n00:00:03,000 --> 00:00:04,000\n(sighs)\n♪\n"
        "3\n00:00:05,000 --> 00:00:06,000\n1984\n\n"
    )
    assert text_of(subtitles).text == "Who is it?\nMe.\n1984"


def test_vtt_keeps_only_speech():
    subtitles = (
        "WEBVTT\nKind: captions\n\nSTYLE\n::cue {}\n\nintro\n00:01.000 --> 00:02.000 align:start\n"
        "<v Ann>Fish<00:01.500> &amp; chips\n\nNOTE not said\n\n"
        "next\n00:02.000 --> 00:03.000\nFish &amp; chips\nplease\n"
    )
    assert text_of(subtitles).text == "Fish & chips\nplease"


@pytest.mark.parametrize(
    ("subtitles", "expected"),
    [
        (
            "\n1\n0:00:05.5 --> 0:00:06.5\nA --> B\n2\n00:00:07,000 --> 00:00:08,000\nIn\n1984",
            "A --> B\nIn\n1984",
        ),
        ("1\n00:00:01,000 --> 00:00:02,000\n\nA & B < C\n\nD\n", "A & B < C\nD"),
        ("1 \n00:00:01,000 --> 00:00:02,000 \nA \n \n", "A"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\n \nA", "A"),
        ("WEBVTT\n\n00:01.000 --> 00:02.000\n\nname\n00:02.000 --> 00:03.000\nA", "A"),
    ],
)
def test_loosely_written_subtitles_lose_no_speech(subtitles, expected):
    assert text_of(subtitles).text == expected


def test_an_empty_caption_is_not_called_faulty():
    times = "00:00:01,000 --> 00:00:02,000"
    reading = text_of(f"1\n{times}\n\n2\n{times}\n1984\n\n3\n{times}\n")
    assert (reading.text, len(reading.notes)) == ("1984", 1)


def test_a_caption_with_faulty_times_is_never_dropped_in_silence():
    reading = text_of("WEBVTT\n\n00:01.000 --> 00:02.000\nA\n\n00:02 --> 00:03\nB")
    assert reading.text == "A"
    assert "1 caption with faulty times" in reading.notes[1]
    for subtitles in ("1\n0:00:05 -> 0:00:06\nA\n", "00:01,5 --> 00:02\nA\n"):
        assert "subtitle editor" in str(refusal_of(subtitles))


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (r"caf\'e9 \{a\}\par b\line c", "café {a}\n\nb\nc"),
        (r"{\f1 \'ea\'ee\'f2} \'e9 {\f2 \'94\'4c}", "кот é 猫"),
        (r"\u1082?\u1086\'3f{\uc0\u1090 } \u-10179?\u-8704?", "кот 😀"),
        (r'{\field{\*\fldinst HYPERLINK "http://a.example"}{\fldrslt link}}', "link"),
        (r"{\header top}{\pict\bin2 }}}{\v no}yes", "yes"),
        (r"a\cell b\cell\row c\cell d\cell\row", "a\tb\nc\td"),
        (r"a{\shp{\*\shpinst{\sp{\sn n}}{\shptxt box\par}}{\shprslt box}}b", "a\n\nbox\n\nb"),
        (r"{\header{\shp{\*\shpinst{\shptxt top}}}}a", "a"),
        (r"a {\deleted old}new", "a new"),
        (r"won\-der\rquote s", "wonder’s"),
    ],
)
def test_rich_text(body, expected):
    assert text_of(rtf(body)).text == expected


def test_a_pdfs_broken_words_are_mended():
    first = ["A tea-party is a won-", "derful tea-", "party for Anglo-", "Saxon gen-"]
    text = text_of(pdf([*first, "1"], ["tlemen.", "2"])).text
    assert text == "A tea-party is a wonderful tea-party for Anglo-Saxon gentlemen."


def test_a_gap_in_a_pdf_is_a_paragraph_break():
    assert text_of(pdf(["One", "two.", "", "Three", "four."])).text == "One\ntwo.\n\nThree\nfour."


def test_a_pdfs_running_heads_are_dropped_with_a_note():
    bodies = ["Once", "upon", "a time"]
    reading = text_of(
        pdf(*(["Tales", body, f"Page {at} of 9"] for at, body in enumerate(bodies, 7)))
    )
    assert reading.text.split("\n") == bodies
    assert "Page numbers" in reading.notes[0]


def test_a_printed_sheets_page_number_is_dropped():
    assert text_of(pdf(["Pets", "Page 1", "cat", "dog"])).text == "Pets\ncat\ndog"


def test_scanned_pages_among_others_get_a_note():
    reading = text_of(pdf(["Typed words"], SCAN))
    assert reading.text == "Typed words"
    assert "1 page with a picture" in reading.notes[0]

"""Ordinary files, each standing for its kind, and the choices that overrule a guess."""

import json
from pathlib import Path

import pytest

from tests.core.reading.samples import (
    LIMITS,
    english,
    list_of,
    ods,
    opendocument,
    parts_of,
    pdf,
    refusal_of,
    source,
    text_of,
    xlsx,
    zipped,
)
from webapp.core.reading import one_each, read_text, read_word_list

LISTS = {
    "anki-deck.txt": "cat cot cog dog",
    "quizlet-spanish.txt": "gato pato casa cama rama rato",
    "vocab-pos.txt": "abate brisk candid deft",
    "heading-expression.csv": "cat cot dog",
    "variants.csv": "color colour gray grey cat dog hen",
    "turkish-caps.txt": "kız kış kuş diş dış düş ilk ip",
    "turkish-lower.txt": "kız kış kuş diş dış düş",
    "numbered.xlsx": "cat cot dog bat cog dot hat log hot",
    "rows.xlsx": "cat cot cog dog bat bit big bag hat hot hog hug",
    "rows3.xlsx": "cat cot cog dog bat bit big bag hat hot hog",
    "animals.xlsx": "cat dog bat",
    "multi.xlsx": "cat cot cog dog",
    "hidden.xlsx": "cat cot",
    "pupils.xlsx": "cat cold cot cord cog card dog ward dot warm",
    "title.xlsx": "cat cot dog bat cog dot hat log",
    "pronouncing.txt": "cat cot dog she",
    "quizlet-semicolon.txt": "cat cot cog dog",
}
TEXTS = {
    "tweets.csv": (
        'Tea & toast for breakfast again\nThe bus was late, so I walked\nI said "no" to the rain'
    ),
    "whatsapp.txt": (
        "are we meeting at the library\nyes we are meeting at four\nbring the blue folder"
    ),
    "discord.json": "see you at the café\nbring the chess board\nand a clock",
    "youtube-auto.srt": (
        "today we look at how rivers\ncarve their valleys over many\n"
        "years and carry the sand\ndown to the sea"
    ),
    "latex-accents.pdf": "Le café est fermé en août. Die Mühle ist alt.",
    "dropcap.docx": "Once the miller had a goat.",
    "dropcap.pdf": (
        "Once the miller had a goat and the goat\nhad a bell that rang all day long in the\n"
        "yard behind the mill by the river, and\nnobody in the village could sleep at all."
    ),
    "song.lrc": "Rain on the roof tonight\nRain on the road\nI carry it home",
    "play-tei.xml": "HEN\nThe sun is up\nThe corn is down",
}


def case(name):
    return (Path(__file__).parent / "cases" / name).read_bytes()


@pytest.mark.parametrize("name", LISTS)
def test_lists(name):
    assert " ".join(list_of(case(name), name).words) == LISTS[name]


@pytest.mark.parametrize("name", TEXTS)
def test_texts(name):
    assert text_of(case(name), name).text == TEXTS[name]


def test_a_stamped_scan_is_a_scan():
    assert "scanned" in str(refusal_of(case("scan-stamp.pdf")))


def test_tweet_archives_and_iphone_chats():
    tweets = [{"tweet": {"id": "1", "full_text": "Tea &amp; cake", "entities": {"urls": []}}}]
    assert text_of("window.YTD.tweets.part0 = " + json.dumps(tweets)).text == "Tea & cake"
    chat = "[14/03/2024, 09:10:01] Ann: one\ntwo\n[14/03/2024, 09:11:00] Bo: \u200eimage omitted"
    assert text_of(chat).text == "one\ntwo"


def test_choices_overrule_the_guess():
    book = case("multi.xlsx")
    assert "“Class”" in list_of(book).notes[0]
    assert list_of(book, sheets=["class"]).words == list_of(book, columns=["Name"]).words
    assert list_of(book, sheets=["2"]).words == ("amir", "bea")
    assert list_of(book, sheets=["1"], heading_row=0).words[0] == "word"
    weeks = list_of(case("numbered.xlsx"), columns=["week 3", "2"])
    assert weeks.words == ("dog", "cat", "dot", "bat", "hot", "hat")


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"columns": ["Verb"]}, "no column “Verb”. Choose “Word”"),
        ({"sheets": ["9"]}, "no sheet “9”"),
        ({"heading_row": 99}, "no rows below row 99"),
    ],
)
def test_a_wrong_choice_is_explained(choice, message):
    assert message in str(refusal_of(case("multi.xlsx"), list_of, **choice))


def test_meanings_are_kept_but_marks_are_not():
    assert list_of(case("anki-deck.txt")).meanings["cat"] == "a small pet"
    assert list_of(case("vocab-pos.txt")).meanings["abate"] == "to grow less"
    assert list_of("Word,Pupil,Mark\ncat,Amir,3\ndog,Bea,4").meanings == {}


def test_skipped_entries_have_their_rows():
    assert ("upload", 3, "secret", "a hidden row") in list_of(case("hidden.xlsx")).skipped_entries
    assert [each.row for each in list_of("cat\n\n# note\n42\ndog").skipped_entries] == [3, 4]


def test_a_formula_with_no_saved_value_is_counted():
    parts = parts_of(xlsx([["cat"], [7]]))
    parts["xl/sheet0.xml"] = parts["xl/sheet0.xml"].replace("<v>7</v>", "<f>A1</f><v/>")
    assert list_of(zipped(parts)).skipped[0].reason == "a formula with no saved value"


def test_a_cell_that_shows_an_error_is_counted():
    parts = parts_of(xlsx([["cat"], [7]]))
    parts["xl/sheet0.xml"] = parts["xl/sheet0.xml"].replace("><v>7</v>", ' t="e"><v>#N/A</v>')
    assert list_of(zipped(parts)).skipped[0].examples == ("#N/A",)


def test_hidden_columns_and_rows_are_left_out_of_both_kinds_of_spreadsheet():
    rows = [["cat", "bat"], ["cot", "bet"], ["dog", "bit"]]
    parts = parts_of(xlsx(rows))
    parts["xl/sheet0.xml"] = (
        parts["xl/sheet0.xml"]
        .replace("<sheetData>", '<cols><col min="2" max="2" hidden="1"/></cols><sheetData>')
        .replace("<row>", '<row hidden="1">', 1)
    )
    assert list_of(zipped(parts)).words == ("cot", "dog")
    parts = parts_of(ods(rows))
    hidden = 'table:visibility="collapse"'
    parts["content.xml"] = parts["content.xml"].replace(
        "<table:table-row>",
        f"<table:table-column/><table:table-column {hidden}/><table:table-row {hidden}>",
        1,
    )
    assert list_of(zipped(parts)).words == ("cot", "dog")


@pytest.mark.parametrize(
    "data", ["brisk\tquick, with energy\ndeft\tneat, with skill\n", "brisk;1,5\ndeft;2,5\n"]
)
def test_a_comma_in_every_row_need_not_be_the_delimiter(data):
    assert list_of(data).words == ("brisk", "deft")


def test_opendocument_comments_strange_namespaces_and_bare_values():
    body = '<text:p>a<!-- x -->b <q:w xmlns:q="urn:q">c</q:w></text:p>'
    assert text_of(opendocument(body)).text == "ab c"
    row = '<table:table-row><table:table-cell office:string-value="cat"/></table:table-row>'
    sheet = opendocument(f"<table:table>{row}</table:table>", "spreadsheet")
    assert list_of(sheet).words == ("cat",)


def test_emoji_do_not_move_a_pdfs_paragraph_breaks():
    page = ["****** smiles all round", "b", "", "c", "d"]
    text = text_of(pdf(page, star_is_emoji=True)).text
    assert text == "😀😀😀😀😀😀 smiles all round\nb\n\nc\nd"


def test_a_short_french_list_is_not_english_and_is_not_called_screened():
    french = [source("soir\njour\npour\nfour")]
    assert read_word_list(french, LIMITS, None, english()).language == "und"
    reading = list_of("soir\njour", screen={"darn"}, language="fr")
    assert not reading.screened and "no word screen for French" in reading.notes[0]


def test_system_files_are_left_out():
    files = [source("x", name) for name in ("Desktop.ini", "~$a.docx", "Thumbs.db")]
    assert read_text([*files, source("words", "a.txt")], LIMITS).text == "words"


def test_one_each_makes_one_of_each_folder():
    archive = zipped({"7B/Ann/1.txt": "a", "7B/Ann/2.txt": "b", "7B/Bo.txt": "c"})
    groups = one_each([source(archive), source("d", "d.txt")], LIMITS)
    assert [(name, len(files)) for name, files in groups] == [
        ("Ann", 2),
        ("Bo.txt", 1),
        ("d.txt", 1),
    ]


@pytest.mark.parametrize(
    ("read", "data", "message"),
    [
        (list_of, "Word,Meaning\n", "no rows below"),
        (text_of, "id,name,text\n", "no rows below"),
        (text_of, "id,name,text\n1,Ann,\n2,Bo,\n", "no text"),
    ],
)
def test_a_table_with_nothing_in_it_is_refused(read, data, message):
    assert message in str(refusal_of(data, read, name="a.csv"))


def test_a_programs_output_can_keep_its_whole_lines():
    output = "cat\tcot bat hat\ncot\tcat dot hot\ndot\tcot dog hot"
    assert text_of(output, whole_lines=True).text == output != text_of(output).text


SPELLINGS = [["Pupil", "Week 1"], ["Ava", "cat"], ["Bo", "cot"], ["Cy", "dog"]]
PLAIN = [["cat"], ["cot"], ["dog"]]


@pytest.mark.parametrize(
    "sheets",
    [
        ([["Pupil", "Score"], ["Noah", 5], ["Priya", 4]], SPELLINGS),
        (SPELLINGS, [["Pupil", "Week 1"], ["Noah", 5], ["Priya", 4]]),
        (PLAIN, [["Noah"], ["Priya"], ["Isla"]]),
        (PLAIN, [["Child", "Score"], ["Noah", 5], ["Priya", 4]]),
    ],
)
def test_a_sheet_that_may_be_pupils_is_left_out_and_asked_about(sheets):
    reading = list_of(xlsx(*sheets))
    assert reading.words == ("cat", "cot", "dog")
    assert "Do you want others too?" in reading.notes[0]
    assert "noah" in list_of(xlsx(*sheets), sheets=["1", "2"]).words


def test_a_sheet_of_remarks_on_pupils_stays_out_of_a_text():
    story = [["Once there was a goat."], ["It had a bell on."]]
    remarks = [["Pupil", "Comment"], ["Noah", "Noah needs to try harder"]]
    assert "Noah" not in text_of(xlsx(story, remarks)).text


def test_each_sheet_keeps_its_own_heading_row_and_order_of_columns():
    as_the_page_asks = {"sheets": ["1", "2"], "columns": ["2"], "heading_row": 3, "meanings": 0}
    words = list_of(case("terms.xlsx"), **as_the_page_asks).words
    assert " ".join(words) == "cold cord card ward warm head heal teal tell tall"
    first = [["Autumn term"], [], ["Easy", "Hard"], *[["cat", "cold"]] * 3]
    for later in (
        [["Hard", "Easy"], ["head", "pig"], ["heal", "big"]],
        [["Short", "Long"], ["pig", "head"], ["big", "heal"], ["bag", "heal"]],
    ):
        assert list_of(xlsx(first, later), **as_the_page_asks).words == ("cold", "head", "heal")


@pytest.mark.parametrize(
    "data",
    [
        "CAT  K AE1 T\nSHE  SH IY1\nABOUT  AH0 B AW1 T",
        "cat /kæt/\nshe /ʃiː/\nabout /əˈbaʊt/",
        "cat [kæt]\nshe [ʃiː]\nabout [əˈbaʊt]",
        "cat\t/kæt/\nshe\t/ʃiː/\nabout\t/əˈbaʊt/",
    ],
)
def test_a_pronunciation_is_neither_a_word_nor_a_meaning(data):
    reading = list_of(data)
    assert (reading.words, reading.meanings) == (("cat", "she", "about"), {})


@pytest.mark.parametrize("between", ",\t")
def test_cards_on_one_line_keep_their_meanings(between):
    reading = list_of(f"cat{between}a small, soft pet; it purrs;cot{between}a small bed\n")
    assert reading.meanings == {"cat": "a small, soft pet; it purrs", "cot": "a small bed"}


@pytest.mark.parametrize("data", ["cat,cot;cog,dog", "cat, cot; cog, dog", "cat,cot,cog;dog"])
def test_words_between_commas_and_semicolons_are_all_kept(data):
    assert list_of(data).words == ("cat", "cot", "cog", "dog")


@pytest.mark.parametrize(
    ("data", "text"),
    [
        ("[00:01.00][00:09.00]La la\n[00:05.5]<00:05.50>I <00:06.00>sing", "La la\nI sing\nLa la"),
        ("[12:30] Ann: hi\n[12:31] Bo: hello", "[12:30] Ann: hi\n[12:31] Bo: hello"),
        (
            "0:00:01.000,0:00:02.000\nHello there\n\n0:00:02.000,0:00:03.000\nBye",
            "Hello there\nBye",
        ),
    ],
)
def test_timed_lines(data, text):
    assert text_of(data).text == text


def test_substation_subtitles_are_refused_with_a_way_out():
    assert "save it as .srt" in str(refusal_of("[Script Info]\nTitle: Rain\n\n[Events]\n"))


def test_a_large_letter_that_heads_a_section_is_not_a_drop_cap():
    above = case("dropcap.pdf").replace(b"72 672 Td", b"72 730 Td")
    assert text_of(above).text.split()[:2] == ["O", "nce"]

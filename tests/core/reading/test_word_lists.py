from itertools import product

import pytest

from tests.core.reading.samples import (
    LIMITS,
    docx,
    english,
    list_of,
    ods,
    paragraph,
    refusal_of,
    source,
    word_table,
    xlsx,
    zipped,
)
from webapp.core.reading import ReadingLimits, read_word_list, words_of_text
from webapp.core.reading.model import SkipCount

WORDS = ("cat", "dog", "café")
LAYOUTS = {
    "lines": "cat\ndog\ncafé\n",
    "old Mac line ends, capitals, NFD": "CAT\r Dog \r\rcafe\u0301",
    "spaces": "cat dog  café",
    "wrapped spaces": "cat dog\ncafé",
    "commas": "cat, dog,\ncafé",
    "semicolons": "cat;dog;café",
    "tabs": "cat\tdog\tcafé",
    "quotes": '"cat", “dog”, ‘café’',
    "Python": "['cat', 'dog', 'café']",
    "numbered": "1. cat\n2) dog\n(3) café",
    "numbered tightly": "1.cat\n2.dog\n3.café",
    "numbered on one line": "1. cat 2. dog 3. café",
    "numbered with tabs": "1.\tcat\n2.\tdog\n3.\tcafé",
    "numbered without stops": "1 cat\n2 dog\n3 café",
    "numbered side by side": "1,cat,2,dog\n3,café,4,cat",
    "lettered": "a. cat\nb) dog\niii. café",
    "bullets": "• cat\n- dog\n* café",
    "tight bullets": "-cat\n-dog\n-café",
    "comments": "# pets\ncat # soft\n// more\ndog\n; last one\ncafé",
    "Markdown": "# Pets\n\n- **cat**\n- [x] `dog`\n---\n- café",
    "fenced": "```text\ncat\ndog\ncafé\n```",
    "remarks": "cat (n.)\ndog (an animal)\ncafé",
    "invisible marks": "\u200ecat\ndog\u200b\n\xa0café",
    "title": "Week 3 spelling test\n\ncat\ndog\ncafé",
    "title with a colon": "Pets:\ncat\ndog\ncafé",
    "sections": "Name: ____\nPets:\ncat\ndog\nPlaces:\ncafé",
    "capitalised heading": "Words\ncat\ndog\ncafé",
    "definitions": "cat - a pet, often soft\ndog - a pet, often loud\ncafé - a place",
    "definitions after colons": "cat: a soft pet\ndog: a loud pet\ncafé: a place",
    "counts": "cat 30\ndog 1,200\ncafé 5",
    "counts with a header": "word count\ncat 30\ndog 12\ncafé 5",
    "counts first": "     30 cat\n     12 dog\n      5 café",
    "CSV": "word,count\ncat,3\ndog,2\ncafé,1",
    "CSV without a header": "cat,n/a\ndog,2\ncafé,1",
    "CSV with unknown headings": "Tier,Wie oft\ncat,3\ndog,2\ncafé,1",
    "CSV with a title": "Pets,,\n,,\nRank,Word,Type\n1,cat,noun\n2,dog,noun\n3,café,noun",
    "CSV titled Vocabulary": "Vocabulary,\nword,meaning\ncat,pet\ndog,hound\ncafé,place",
    "CSV with a total": "word;count\ncat;1,5\ndog;2\ncafé;1\nTotal;4,5",
    "CSV from Excel": 'sep=;\n"Word";"Note"\n"cat";"a;\nb"\n"dog";\n"café";"say ""hi"""',
    "CSV with a # column": "#,Word\n1,cat\n2,dog\n3,café",
    "CSV with an index": ",word\n0,cat\n1,dog\n2,café",
    "CSV with labels first": "noun,cat,1\nnoun,dog,2\nnoun,café,3",
    "CSV with a sparse column": "word,seen\ncat,yes\ndog,\ncafé,",
    "CSV with a repeated remark": "word,state\ncat,seen\ndog,seen\ncafé,seen",
    "soft hyphens": "c\xadat\xad\ndog\ncafé",
    "CSV of translations": "English,French\ncat,chat\ndog,chien\ncafé,bistro",
    "CSV of weeks": "Week 1,Week 2\ncat,dog\ncafé,",
    "CSV twice over": "word,count\ncat,3\nword,count\ndog,2\ncafé,1",
    "Markdown table": "| Word | Count |\n|---|---|\n| cat | 3 |\n| dog | 2 |\n| café | 1 |",
    "JSON": '["Cat", "dog", null, 7, "caf\\u00e9"]',
    "JSON rows": '[["cat", 3], ["dog", 2], ["café", 1]]',
    "JSON records": '[{"id": "a", "word": "cat"}, {"word": "dog"}, {"word": "café"}]',
    "JSON records, other keys": '[{"n": 1, "w": "cat"}, {"n": 2, "w": "dog"}, {"w": "café"}]',
    "JSON lines": '{"word": "cat"}\n{"word": "dog"}\n{"word": "café"}',
    "JSON wrapper": '{"tags": ["pets"], "words": ["cat", "dog", "café"]}',
    "JSON topics": '{"pets": ["cat", "dog"], "places": ["café"]}',
    "JSON counts": '{"cat": 3, "dog": 2, "café": 1}',
    "hunspell": "3\n\tA comment\ncat/SM\ndog po:noun\ncafé/S\tst:x",
    "hunspell with rules": zipped(
        {"a.aff": "SFX S Y 1\nSFX S 0 s .", "a.dic": "3\ncat\ndog\ncafé"}
    ),
    "xlsx": xlsx([["Pets"], [], [None, "Word", "Count"], *([None, word, 1] for word in WORDS)]),
    "xlsx column": xlsx([["word"], ["cat"], ["dog"], ["café"]]),
    "xlsx sheets": xlsx([["Made for class 7"]], [["Word"], ["cat"], ["dog"]], [["café"]]),
    "ods": ods([["Word", "Count"], *([word, 1] for word in WORDS)]),
    "Word table": docx(
        paragraph("Learn these by Friday")
        + word_table([["Word", "Meaning"], *([word, "a thing"] for word in WORDS)])
    ),
}


@pytest.mark.parametrize("data", LAYOUTS.values(), ids=LAYOUTS)
def test_layouts(data):
    assert list_of(data).words == WORDS


@pytest.mark.parametrize(
    "data",
    [
        "word\ncord\ncard\ncare",
        "WORD\nCORD\nCARD\nCARE",
        "word cord card care",
        "word,cord,card,care",
        "word,cord\ncard,care",
    ],
)
def test_a_first_word_that_could_be_a_heading_is_kept_with_a_note(data):
    reading = list_of(data, "list.txt")
    assert reading.words == ("word", "cord", "card", "care")
    assert "heading" in reading.notes[0]


@pytest.mark.parametrize("first", ["word", "a", "null", "true", "nan", "WEBVTT"])
@pytest.mark.parametrize("separator", ["\n", " ", ",", "\t"])
def test_a_clean_list_is_used_as_given(first, separator):
    assert list_of(separator.join([first, *WORDS]), "list.txt").words == (first.lower(), *WORDS)


def test_a_list_of_two_letters_is_used_as_given():
    words = tuple(map("".join, product("ab", repeat=14)))
    assert list_of("\n".join(words)).words == words


def test_a_heading_is_never_dropped_in_silence():
    reading = list_of("word\ncord\ncard", "list.csv")
    assert reading.words == ("cord", "card")
    assert reading.skipped == (SkipCount("a title or heading", 1, ("word",)),)
    assert "“word”" in reading.notes[0]


@pytest.mark.parametrize(
    "words",
    [
        ["cat", "term", "count", "word", "total"],
        ["name", "type", "level", "class"],
        ["year", "number", "word", "date", "cat", "dog"],
    ],
)
@pytest.mark.parametrize("a_row", [1, 2, 3])
def test_ordinary_words_that_could_head_columns_are_kept(words, a_row):
    words = ["fish", "bird", "frog", "newt", "toad", "wasp", *words]
    rows = (",".join(words[at : at + a_row]) for at in range(0, len(words), a_row))
    assert list_of("\n".join(rows)).words == tuple(words)


def test_a_column_of_labels_is_not_taken_for_words():
    table = "cat,noun\ndog,noun\nrun,verb\nsit,verb\neat,verb"
    assert list_of(table).words == ("cat", "dog", "run", "sit", "eat")


@pytest.mark.parametrize(
    ("data", "doubt"), [("hot dog\nice cream", "Spaces"), ("cat,chat\ndog,chien", "Every column")]
)
def test_a_layout_with_two_readings_gets_a_note(data, doubt):
    reading = list_of(data)
    assert len(reading.words) == 4
    assert doubt in reading.notes[0]


def test_the_chosen_column_is_named():
    assert "column “Term”" in list_of("Type,Term\nnoun,cat\nverb,run").notes[0]


def test_words_in_any_script_are_kept():
    words = ("don't", "x-ray", "'tis", "кот", "猫", "हिन्दी", "می\u200cروم", "col·lecció", "οδός")
    assert list_of("\n".join(words).replace("n't", "n’t").replace("οδός", "ΟΔΌΣ")).words == words


def test_excel_stores_true_and_false_as_numbers():
    assert list_of(xlsx([["cat"], [True], [False]])).words == ("cat", "true", "false")


def test_each_skipped_entry_is_counted_under_its_reason():
    lines = ["cat", "ice cream", "Cat", "r2d2", "a@b", "42", "# note", "a" * 65, "b" * 64]
    reading = list_of("\n".join(lines))
    assert reading.words == ("cat", "b" * 64)
    assert set(reading.skipped) == {
        SkipCount("more than one word", 1, ("ice cream",)),
        SkipCount("already in the list", 1, ("Cat",)),
        SkipCount("has digits or symbols", 2, ("r2d2", "a@b")),
        SkipCount("a number", 1, ("42",)),
        SkipCount("a comment", 1, ("# note",)),
        SkipCount("longer than 64 letters", 1, ("a" * 39 + "…",)),
    }


def test_a_letter_and_its_marks_count_as_one():
    assert list_of("किकि\nabc", limits=ReadingLimits(word_letters=2)).words == ("किकि",)


def test_screened_words_are_never_shown():
    reading = list_of("cat\nDarn\ndarn\ndarn it\ndog", screen={"darn"})
    assert reading.words == ("cat", "dog")
    assert reading.skipped == (
        SkipCount("removed by the word screen", 2, ()),
        SkipCount("more than one word", 1, ()),
    )


def test_sentences_give_their_words_with_a_note():
    reading = list_of("The cat sat, and purred.\nThe dog ran off!")
    assert reading.words == ("the", "cat", "sat", "and", "purred", "dog", "ran", "off")
    assert "sentences" in reading.notes[0]


def test_several_files_make_one_list():
    files = [source("cat\ndog", "a"), source('["dog", "café"]', "b")]
    assert read_word_list(files, LIMITS).words == WORDS


def test_a_list_longer_than_one_chunk_loses_nothing():
    words = tuple("".join(chr(97 + int(digit)) for digit in f"{n:06}") for n in range(30_000))
    for separator in "\n ,":
        assert list_of(separator.join(words)).words == words


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ("1\n2\n3", "a number: 3"),
        ("[]", "one word on each line"),
        ('["cat", "do', "cut off"),
        ('["cat",\n"dog"\n"cow"]', "line 3"),
        ("[" * 100_000 + '"a"', "damaged"),
    ],
    ids=["numbers", "empty array", "cut JSON", "bad JSON", "deep JSON"],
)
def test_refusals(data, words):
    assert words in str(refusal_of(data, list_of))


def test_a_texts_words():
    text = "“Don’t,” said the _Cat_—the 2nd cat--in a\nrabbit-hole. Darn!"
    reading = words_of_text(text, LIMITS, "en", english({"darn"}), screened=True)
    assert reading.words == ("don't", "said", "the", "cat", "in", "a", "rabbit-hole")
    assert [(each.count, each.examples) for each in reading.skipped] == [(1, ("2nd",)), (1, ())]


def test_a_text_without_spaces_gets_a_note():
    assert "no spaces" in words_of_text("今天早上我们去了学校。", LIMITS).notes[0]

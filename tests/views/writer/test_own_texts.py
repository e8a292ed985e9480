"""A teacher's own short texts: the first passage, two voices, and guessing among them."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.core.reading.samples import docx, paragraph
from tests.poems import CITY, SEA
from tests.views.pages import link_on, passages_on, plain, through_tabs, upload, words_on
from webapp.views.writer import scoring


@pytest.fixture(scope="module")
def poet(app):
    client = app.test_client()
    client.sea = upload(client, SEA, name="Sea")
    client.city = upload(client, CITY, name="City")
    return client


def landing(client, address):
    page = client.get(address, headers={"Accept": "text/html"}, follow_redirects=True)
    return page, {
        name: each[0] for name, each in parse_qs(urlsplit(page.request.url).query).items()
    }


def test_an_address_with_no_n_gets_one_that_suits_and_says_why(poet):
    page, fields = landing(poet, f"/writer?text={poet.sea}")
    assert (fields["n"], fields["line_breaks"]) == ("2", "1")
    assert "N = 2 is the largest that leaves real choices" in words_on(page)
    assert passages_on(page)[0].count("\n") > 8 and "quotation:" not in words_on(page)
    assert passages_on(poet.get(f"/writer?text={poet.sea}")) == passages_on(page)
    assert "line_breaks" not in landing(poet, f"/writer?text={poet.sea}&line_breaks=")[1]


@pytest.mark.parametrize("query", ["text=alice&words=2", "text=sonnets&words=6000&passages=2"])
def test_settings_that_nobody_chose_never_have_a_length_refused(client, query):
    assert client.get(f"/writer.txt?{query}&seed=1").status_code == 200


def test_an_address_that_names_its_n_is_left_alone_and_offered_a_smaller_one(poet):
    page = poet.get(f"/writer?text={poet.sea}&n=4&seed=1")
    assert "\n" not in passages_on(page)[0] and "quotation" in words_on(page)
    assert "n=2" in link_on(page, "a smaller N")


@pytest.mark.slow
def test_a_text_with_no_choices_is_not_said_to_have_any(client):
    said = words_on(client.get(f"/writer?text={upload(client, 'owls read at night')}"))
    assert "too few words to leave many choices" in said and "a smaller N (1)" in said


def test_a_passage_that_is_mostly_one_quotation_says_so(poet):
    pages = (poet.get(f"/writer?text={poet.sea}&n=3&words=40&seed={seed}") for seed in range(9))
    lengths = [re.search(r"mostly one quotation, of (\d+) words", words_on(each)) for each in pages]
    assert any(lengths) and all(20 <= int(found[1]) < 40 for found in lengths if found)


@pytest.mark.parametrize(
    ("sent", "wanted"),
    [
        ("text=blake&n=3&suited_n=3", ("2", "1")),
        ("text=blake&n=4&suited_n=3", ("4", "1")),
        ("text=blake&n=2&suited_n=2&suited_line_breaks=1", ("2", None)),
        ("text=alice&n=2&line_breaks=1&suited_n=2&suited_line_breaks=1", ("3", None)),
    ],
)
def test_only_settings_that_nobody_chose_follow_a_change_of_text(client, sent, wanted):
    _, fields = landing(client, f"/writer?{sent}&again=1")
    assert (fields["n"], fields.get("line_breaks")) == wanted and "suited_n" not in fields


@pytest.mark.slow
def test_poems_from_word_are_not_double_spaced(client):
    poems = upload(client, docx("".join(map(paragraph, SEA.splitlines()))), "poems.docx")
    (passage,) = passages_on(landing(client, f"/writer?text={poems}")[0])
    assert passage.count("\n") > 8 and "\n\n" not in passage


def test_two_voices_are_told_apart_on_three_short_poems_each(poet):
    page = poet.get(f"/writer/voices?text={poet.sea}&text={poet.city}")
    said, (sea, city, mix) = words_on(page), (set(each.split()) for each in passages_on(page))
    assert "Words tide 5:0 harbour 4:0" in said and "Words street 4:0" in said
    listed = [plain(each).lower() for each in re.findall(r"<bdi>(.*?)</bdi>", page.text)]
    assert "somebody is counting" in listed and not {"in the", "and then"} & set(listed)
    assert sea <= {*SEA.split(), "..."} and city <= {*CITY.split(), "..."}
    assert mix - set(SEA.split()) - {"..."} and mix - set(CITY.split()) - {"..."}
    # 126 words in 5 sentences and 20 lines, against 70 in 14 and 16, with 7 dashes and 4 questions
    assert "Words a sentence 25.2 5.0 Words a line 6.3 4.4" in said
    assert "Dashes 0.0 10.0" in said and "Question marks 0.0 5.7" in said
    assert "Picture for a slide" in said


def test_two_voices_open_on_the_text_in_use(poet):
    page = poet.get(f"/writer?text={poet.sea}&n=2&seed=1")
    page = through_tabs(poet, page, "Study a style", "Two voices")
    assert "Sea and" in words_on(page) and link_on(page, "Share").count("text%3D") == 2
    assert "The Sonnets and Songs of" in words_on(poet.get("/writer/voices?text=sonnets"))


def test_two_voices_say_when_there_is_too_little(poet):
    said = words_on(poet.get(f"/writer/voices?text=tiny&text={poet.sea}"))
    assert "too little here" in said and "What sets it apart" not in said
    same = poet.get("/writer/voices?text=tiny&text=tiny")
    assert same.status_code == 400 and "with itself" in words_on(same)


@pytest.mark.slow
def test_nothing_sets_a_text_apart_from_its_copy(client):
    one, other = upload(client, SEA, name="One"), upload(client, SEA, name="Other")
    said = words_on(client.get(f"/writer/voices?text={one}&text={other}"))
    assert said.count("Too little to tell") == 2


def test_the_old_comparison_leads_to_two_voices(client):
    page = client.get("/writer/phrases?text=alice&against=blake", follow_redirects=True)
    assert page.request.path == "/writer/voices" and "Words Alice" in words_on(page)


def test_the_author_is_guessed_among_the_uploads_alone(poet):
    assert "to guess among these City Sea" in words_on(poet.get("/writer/author"))
    said = words_on(poet.get("/writer/author?passage=The+tide+was+in+the+harbour+at+dawn"))
    assert "Nearest to Sea" in said and "Among 2 texts" in said and "letter by letter" in said
    assert re.search("Words that point to Sea.* harbour ×", said)
    said = words_on(poet.get(f"/writer/author?passage=tide&among={poet.sea}&among=alice"))
    assert "1 upload of yours is not among them: City." in said


@pytest.mark.slow
def test_no_upload_is_dropped_from_the_candidates_in_silence(client, monkeypatch):
    monkeypatch.setattr(scoring, "MOST_RANKED_TEXTS", 2)
    for name in ("Oldest", "Middle", "Newest"):
        upload(client, f"{name} owls hoot", name=name)
    assert "not among them: Oldest." in words_on(client.get("/writer/author?passage=owls"))

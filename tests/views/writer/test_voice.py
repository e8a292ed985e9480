import io
import json
import re
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.commands import wordwalk
from tests.views.classroom.classes import rows_of
from tests.views.pages import id_of, link_on, passages_on, upload, words_on
from webapp.core.ngrams.explanations.booklet import dice_ranges


def test_a_phrase_leads_to_its_places_and_to_passages(client):
    lists = client.get("/writer/phrases?text=alice")
    assert re.search(r"Its commonest phrases Phrase Uses \w+ \w+ \d+", words_on(lists))
    places = client.get(link_on(lists, "the Gryphon"))
    count = re.search(r"“the Gryphon”, (\d+) times", words_on(places))[1]
    assert f"the Gryphon {count}" in words_on(lists) and places.text.count("<mark") == 30
    started = client.get(link_on(places, "Start a passage"), follow_redirects=True)
    assert passages_on(started)[0].startswith("... the Gryphon")
    around = client.get(link_on(places, "Write one around"), follow_redirects=True)
    assert '<mark class="sought">the Gryphon</mark>' in around.text


def test_a_famous_line_is_found_in_spite_of_its_comma(client):
    said = words_on(client.get("/writer/phrases?text=hamlet&phrase=to+be+or+not+to+be"))
    assert "“To be or not to be”, 1 time" in said and "To be, or not to be" in said


def test_the_csv_compares_with_a_chosen_text(client):
    own, other = upload(client, "Old man. " * 9 + "=b c. =b c"), upload(client, "b c d e f g " * 9)
    rows = rows_of(client.get(f"/writer/phrases.csv?text={own}&against={other}").data)
    assert [[*row.values()][:5] for row in rows] == [
        ["commonest", "Old man", "2", "9", "0"],
        ["commonest", "b c", "2", "2", "9"],
        ["distinctive", "Old man", "2", "9", "0"],
    ]


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("against=alice", "compared with itself"),
        ("phrase=purple+cow", "never says"),
        ("phrase=...", "never says"),
        ("against=english", "needs a text"),
    ],
)
def test_a_bad_choice_gets_a_message(client, query, message):
    page = client.get(f"/writer/phrases?{query}", follow_redirects=True)
    assert 400 <= page.status_code < 500 and message in words_on(page)


@pytest.mark.parametrize("characters", ["", "1"])
def test_a_words_source_names_its_file(client, characters):
    files = [
        ("owls hoot\nat night\n", "a.txt"),
        ("", "empty.txt"),
        ("\nbees hum\nby day\n", "<b>.txt"),
    ]
    sent = [(io.BytesIO(text.encode()), name) for text, name in files]
    text = id_of(client.post("/texts", data={"file": sent}))
    query = (
        f"text={text}&n=2&words=4&seed=1&start=da&marks=1&at=2"
        if characters
        else f"text={text}&n=2&words=4&seed=1&start=by&marks=1&at=1"
    )
    line = re.search(
        r"In the source.*?<b>.txt, line (\d)",
        words_on(client.get(f"/writer?{query}&characters={characters}")),
    )[1]
    assert line == "2"
    assert "a.txt, line 2" in words_on(client.get(f"/writer/phrases?text={text}&phrase=at+night"))


def test_the_page_and_the_command_write_the_same_passage_around_a_word(client):
    page = client.get("/writer?text=hamlet&containing=Yorick&n=3&words=30&seed=4")
    done = wordwalk(
        "write", "hamlet", "--containing", "Yorick", "--words", 30, "--seed", 4, "--json"
    )
    written = json.loads(done.stdout)
    assert passages_on(page) == [f"... {written['text']} ..."]
    assert "Yorick" in written["tokens"][written["marked"][0]]
    assert "http://localhost/writer?text=hamlet" in words_on(page)
    refused = client.get("/writer?text=hamlet&containing=Yorik&n=3&seed=4")
    assert "containing=yorick" in link_on(refused, "yorick")


@given(st.lists(st.integers(1, 60), min_size=1, max_size=8))
def test_the_dice_give_the_true_odds(counts):
    throws, ranges = dice_ranges(counts)
    outcomes = ["".join(faces) for faces in product("123456", repeat=throws)]
    ends = [(each.split("–")[0], each.split("–")[-1]) for each in ranges]
    chosen = [[roll for roll in outcomes if low <= roll <= high] for low, high in ends]
    if throws:
        assert [roll for rolls in chosen for roll in rolls] == outcomes
    kept = sum(map(len, chosen[:-1]))
    assert [Fraction(len(c), kept) for c in chosen[:-1]] == [
        Fraction(n, sum(counts)) for n in counts
    ]


def test_the_booklet_leads_from_entry_to_entry(client):
    said = words_on(client.get("/writer/booklet"))
    assert "8 the 1 roll 1 hills → 3 2–3 river → 4 4–5 sea → 7 6 roll again" in said
    assert "3 hills we → 11" in said


def test_a_long_text_is_refused_with_an_offer_of_its_opening(client):
    refused = client.get("/writer/booklet?text=alice")
    assert refused.status_code == 400 and "room for 1,000" in refused.text
    assert 'name="opening" value="1"' in refused.text
    assert "the first 1,000 words" in words_on(client.get("/writer/booklet?text=alice&opening=1"))


def test_every_page_gives_a_text_the_same_number_of_words(client):
    pages = ["voices?text=alice&text=austen&seed=1", "phrases?text=alice", "author"]
    assert all("26,295" in words_on(client.get(f"/writer/{page}")) for page in pages)

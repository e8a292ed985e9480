import csv

import pytest

from tests.views.pages import link_on, passages_on, upload, words_on


def test_passages_have_exactly_the_words_asked_for(client):
    page = client.get("/writer?text=hamlet&n=3&words=40&seed=1&passages=3")
    passages = [passage.split() for passage in passages_on(page)]
    assert [(p[0], len(p) - 2, p[-1]) for p in passages] == [("...", 40, "...")] * 3
    assert "seed 1" in words_on(page)
    assert client.get(link_on(page, "Download")).text == "\n\n".join(passages_on(page)) + "\n"
    assert (
        passages_on(client.get("/writer?text=hamlet&n=3&words=40&seed=2")) == passages_on(page)[1:2]
    )


def test_a_new_passage_gets_its_seed_in_the_address(client):
    address = client.get("/writer?text=hamlet&n=3&words=40&seed=").location
    assert int(address.partition("seed=")[2].partition("&")[0]) > 0
    assert passages_on(client.get(address)) == passages_on(client.get(address))


def test_default_controls_and_marks_change_nothing(client):
    classic = "/writer?text=alice&n=3&words=50&seed=9"
    for extra in ["&start=&temperature=1.0&weight=3&text=&weight=1&passages=1", "&marks=1&at=7"]:
        assert passages_on(client.get(classic + extra)) == passages_on(client.get(classic))


def test_changing_n_never_reads_the_text_again(app, client, monkeypatch):
    text = upload(client, "one two three four five six")
    monkeypatch.delattr(type(app.extensions["wordwalk"].library.store), "content")
    for n in range(1, 7):
        assert len(passages_on(client.get(f"/writer?text={text}&n={n}&seed=1"))) == 1


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("/writer?n=0", "N must be a whole number from 1 to 50"),
        ("/writer?n=three", "from 1 to 50, not “three”"),
        ("/writer?n=", "from 1 to 50"),
        ("/writer?n=5&words=4", "from 5 to 10,000"),
        ("/writer?words=10001", "from 3 to 10,000"),
        ("/writer?passages=11", "from 1 to 10"),
        ("/writer?text=tiny&n=23", "only 22 words, so N must be from 1 to 22"),
        ("/writer?temperature=-1", "from 0 to 10"),
        ("/writer?text=tiny&text=blake&weight=0&weight=1", "from 0.01 to 100"),
        ("/writer?start=Alicce", "never uses “Alicce”"),
        ("/writer?marks=1&words=6000&passages=2", "10,000 words in all"),
        ("/writer?marks=1&at=80", "from 0 to 79"),
        ("/writer?" + "text=tiny&" * 7, "6 texts at most"),
        ("/writer/steps?picks=999", "That pick must be"),
        ("/writer/map?search=to+the+sea", "a prefix has 2 words"),
        ("/writer/map?search=rivr", "never uses “rivr”"),
        ("/writer/map?text=tiny&text=blake", "one text at a time"),
    ],
)
def test_each_problem_gets_its_own_message(client, address, message):
    page = client.get(f"{address}&seed=1")
    assert page.status_code == 400
    assert message in words_on(page)


def test_a_quotation_is_called_one(client):
    page = client.get("/writer?text=tiny&n=9&words=30&seed=1")
    assert "only a quotation" in words_on(page)
    assert "only a quotation" not in words_on(client.get(link_on(page, "a smaller N")))


@pytest.mark.parametrize(
    "text", ["天地玄黃宇宙洪荒日月盈昃辰宿列張\n" * 9, "xyz" * 99_999], ids=len
)
def test_characters_are_suggested_for_a_text_without_spaces(client, text):
    page = client.get(f"/writer?text={upload(client, text)}")
    (passage,) = passages_on(client.get(link_on(page, "Use characters")))
    assert len(passage) == len("... ") + 80 + len(" ...")


def test_a_mix_marks_each_run_by_its_source(client):
    page = client.get("/writer?text=sonnets&text=alice&n=2&words=80&seed=1&marks=1")
    assert 'title="The Sonnets, line' in page.text and "Wonderland, line" in page.text


def test_the_map_is_paged_searched_and_saved(client):
    page = client.get("/writer/map?text=alice&n=3&search=rabbit")
    assert "the White" not in words_on(page) and "White Rabbit" in words_on(page)
    saved = client.get(link_on(page, "Download CSV")).text
    assert ["the Rabbit", "came", "2"] in [row[:3] for row in csv.reader(saved.splitlines())]
    second = client.get(link_on(page, "Next"))
    assert second.text.count('<th scope="row"') > 0 and 'rel="prev"' in second.text


def test_large_downloads_take_turns(app, client):
    address = "/writer/map.csv?text=austen&n=6"
    begun = [client.get(address) for _ in range(3)]
    assert client.get(address).status_code == 429
    for download in begun:
        download.close()
    with client.get(address) as download:
        assert download.status_code == 200


def test_the_courses_tiny_text_has_fourteen_rows(client, reference):
    text = upload(client, (reference / "texts/cs106b-tiny.txt").read_bytes())
    assert client.get(f"/writer/map?text={text}&n=3").text.count('<th scope="row"') == 14


def test_a_typed_seed_stays_in_the_form_until_again(client):
    address = "/writer?text=tiny&n=2&words=9&seed=7&typed=1"
    assert 'value="7"' in client.get(address).text.partition('id="seed"')[2].partition(">")[0]
    assert "typed" not in client.get(f"{address}&again=1").location


def test_tabs_keep_the_mix_and_n(client):
    page = client.get("/writer?text=alice&text=hamlet&n=5&seed=1")
    assert (
        link_on(page, "Be the model")
        == "/writer/steps?text=alice&text=hamlet&weight=1&weight=1&n=5"
    )
    assert link_on(page, "The map") == "/writer/map?text=alice&n=5"


def test_the_size_of_a_map_counts_its_longest_words(client):
    text = upload(client, "a " * 300_000 + "x" * 1_000_000)
    assert "limit of 40 MB" in words_on(client.get(f"/writer/map.csv?text={text}&n=50"))

import csv
import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.views.pages import link_on, passages_on, plain, upload, words_on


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
        ("/writer?temperature=2&words=6000&passages=2", "10,000 words in all"),
        ("/writer/surprise?passage=+", "no words in it"),
        ("/writer/surprise?smoothing=lots", "smoothing must be"),
        ("/writer/author?among=alice", "Tick from 2 to 100"),
        ("/writer/chat?ask=+", "Type a question"),
        ("/writer/chat?add=pigs", "needs a question and an answer"),
        ("/writer?" + "text=tiny&" * 7, "6 texts at most"),
        ("/writer/steps?picks=999", "That pick must be"),
        ("/writer/map?search=to+the+sea", "a prefix has 2 words"),
        ("/writer/map?search=rivr", "never uses “rivr”"),
        ("/writer/map.csv?text=tiny&text=blake", "one text at a time"),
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


def test_thirty_students_can_download_one_map_at_once(app):
    with ThreadPoolExecutor(30) as pool:
        address = "/writer/map.csv?text=austen&n=6"
        replies = list(pool.map(lambda _: app.test_client().get(address), range(30)))
    assert {(reply.status_code, len(reply.data)) for reply in replies} == {
        (200, len(replies[0].data))
    }
    assert len(replies[0].data) > 2_000_000


def test_the_courses_tiny_text_has_fourteen_rows(client, reference):
    text = upload(client, (reference / "texts/cs106b-tiny.txt").read_bytes())
    assert client.get(f"/writer/map?text={text}&n=3").text.count('<th scope="row"') == 14


def test_a_typed_seed_is_used_once_and_then_again_gives_another(client):
    address = "/writer?text=tiny&n=2&words=9&again=1&seed=7"
    assert client.get(f"{address}&had=3").location.endswith("&seed=7")
    later = {client.get(f"{address}&had=7").location for _ in range(3)}
    assert len(later) > 1 and "had" not in "".join(later)


def test_the_size_of_a_map_counts_its_longest_words(client):
    text = upload(client, "a " * 300_000 + "x" * 1_000_000)
    assert "limit of 40 MB" in words_on(client.get(f"/writer/map.csv?text={text}&n=50"))


@pytest.mark.parametrize(
    ("text", "start"),
    [("hamlet", "Alas, poor Yorick"), ("hamlet", "To be, or not to be"), ("alice", "off with")],
)
@pytest.mark.parametrize("route", ["/writer", "/writer/steps"])
def test_a_start_that_the_text_has_is_shown_as_typed(client, route, text, start):
    page = client.get(route, query_string={"text": text, "start": start, "seed": 1})
    assert passages_on(page)[0].removeprefix("... ").startswith(start)
    assert "The text never" not in words_on(page) and (
        "could see" if route == "/writer" else "the text offers"
    ) in words_on(page)


def test_an_unknown_start_gets_a_passage_and_polite_suggestions(client):
    page = client.get("/writer?text=hamlet&start=the+clocck&seed=1")
    assert passages_on(page)[0].startswith("... the clocck ")
    assert "could see nothing" in words_on(page)
    for start in ["clock", "prack"]:
        for route in ["/writer?start=", "/writer/map?search="]:
            shown = client.get(f"{route}{start}&text=hamlet&seed=1").text
            assert "Did you mean" in shown or "Try:" in shown
            assert ">cock<" not in shown and ">prick<" not in shown


def test_a_mix_shows_its_real_shares(client):
    address = "/writer?text=alice&text=hamlet&words=60&seed=2&n="
    page = client.get(f"{address}5")
    assert "% (weight 1)" in words_on(page) and "far from the weights" in words_on(page)
    assert re.search(r"n=2[^>]*>a smaller N</a> or a longer passage", page.text)
    assert "far from the weights" not in words_on(client.get(f"{address}1&passages=9"))


def test_too_many_words_to_mark_still_gives_the_passages_and_the_switch(client):
    page = client.get("/writer?marks=1&words=2000&passages=6&seed=1")
    assert len(passages_on(page)) == 6 and 'aria-checked="true"' in page.text
    assert "Marks work on up to 10,000 words" in words_on(page)


def test_a_words_tooltip_is_among_the_places_listed(client):
    page = client.get("/writer?text=alice&n=3&words=60&seed=1&marks=1&at=12").text
    line = re.search(r'aria-current="true"\s+title="[^"]*(line [\d,]+)"', page)[1]
    assert f"<small><bdi>{line}</bdi></small>" in page


def test_every_choice_can_be_picked(client):
    page, offered = client.get("/writer/steps?text=alice&n=2&start=the&seed=1&more=1"), set()
    while True:
        offered |= set(re.findall(r'id="pick-\d+" href="[^"]*picks=(\d+)', page.text))
        if 'rel="next"' not in page.text:
            break
        page = client.get(link_on(page, "Next"))
    assert f"offers {len(offered)} choices" in words_on(page) and len(offered) > 600


def test_a_new_sentence_is_not_credited_to_the_start(client):
    address = "/writer?text=alice&n=3&seed=1&start=Alice+opened+the+door.&marks=1&at="
    shown = words_on(client.get(f"{address}4"))
    assert "ends a sentence" in shown and "could see" not in shown and "drawn whole" in shown
    assert "which you chose" in words_on(client.get(f"{address}3"))


@pytest.mark.parametrize("query", ["", "text=hamlet", "text=austen&n=4", "text=tiny&n=3"])
def test_be_the_model_opens_at_a_real_choice(client, query):
    page = client.get(f"/writer/steps?{query}", follow_redirects=True)
    assert int(re.search(r"offers (\d+) choice", words_on(page))[1]) > 1


def test_each_candidate_has_the_place_where_the_text_says_so(client):
    page = words_on(client.get("/writer/steps?text=tiny&n=3&seed=1&start=walk+to+the"))
    assert re.search(r"sea 66.7% ×2 .*to the sea .* hills 33.3% ×1 .*to the hills", page)


@pytest.mark.parametrize(("n", "window"), [(2, "What"), (3, "said")])
def test_another_n_keeps_the_passage_and_moves_the_window(client, n, window):
    built = "/writer/steps?text=alice&seed=7&picks=0.0.0"
    before = client.get(f"{built}&n=2")
    after = client.get(f"{built}&built_at=2&n={n}", follow_redirects=True)
    assert passages_on(after) == passages_on(before)
    seen = plain(re.search(r'<mark class="window">(.*?)</mark>', after.text)[1])
    assert window in seen and len(seen.split()) == n - 1


def test_undo_takes_back_a_word_that_was_picked_at_another_n(client):
    page = client.get(
        "/writer/steps?text=alice&seed=7&picks=0.0.0&built_at=2&n=3", follow_redirects=True
    )
    undo = html.unescape(re.search(r'id="undo"[^>]*href="([^"]*)"', page.text)[1])
    assert passages_on(client.get(undo))[0].split() == passages_on(page)[0].split()[:-1]

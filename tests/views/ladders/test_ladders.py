import itertools
import re
from xml.etree import ElementTree

import pytest

from tests.views.pages import ladders_on, link_on, plain, upload, words_on


def test_every_shortest_ladder_with_its_changes_underlined(client):
    page = client.get("/ladder?from=+CODE&to=Data+")
    assert "4 steps, 3 shortest ladders" in words_on(page)
    assert ladders_on(page)[-1] == ["code", "cade", "cate", "date", "data"]
    last = re.findall(r'<ol class="ladder">(.*?)</ol>', page.text, re.S)[-1]
    assert re.findall("<u>(.)</u>", last) == ["a", "t", "d", "a"]
    assert 'aria-label="cade, letter 2 changed to a, rare word"' in last
    assert "3 steps, 3 shortest ladders" in words_on(client.get("/ladder?from=love&to=hate"))


@pytest.mark.parametrize(
    ("address", "status", "message"),
    [
        ("/ladder?from=&to=data", 400, "Type a word to start from"),
        ("/ladder?from=code", 400, "Type a word to finish on"),
        ("/ladder?from=cat&to=goat", 400, "must be the same length"),
        ("/ladder?from=cat&to=Cat", 400, "must be different"),
        ("/ladder?from=wrod&to=code", 400, "“wrod” is not in the dictionary"),
        ("/ladder?from=code&to=data&page=2", 200, "page 1 of 1, the nearest to “2”"),
        ("/ladder?from=code&to=data&avoid=code", 400, "cannot be avoided"),
        (f"/ladder?from={'a' * 65}&to=b", 400, "limit of 64 letters"),
        ("/ladder?dictionary=nope", 404, "no such text or word list"),
        ("/ladder?dictionary=hamlet", 404, "needs a dictionary"),
        ("/ladder?from=good&to=evil", 200, "evil can reach 0 other words"),
        ("/morphs?word=", 400, "Type a word"),
        ("/morphs?word=evil", 200, "no word is one letter away"),
        ("/ladder/search?dictionary=dozen&step=999", 200, "step 27 of 27"),
        ("/ladder/search?from=evil&to=good&step=3", 200, "No ladder exists"),
        ("/ladder/play?from=good&to=evil", 400, "nobody could win"),
        ("/ladder/play?from=cat&to=dog&word=cxt", 400, "“cxt” is not in the dictionary"),
        ("/ladder/play?length=30", 400, "No medium puzzle with 30 letters"),
        ("/ladder/play?day=soon", 400, "year-month-day"),
        ("/ladder/worksheet?pairs=", 400, "Type a pair"),
        ("/ladder/worksheet?count=31&seed=1", 400, "from 1 to 30"),
        ("/ladder/worksheet?pairs=cat+dog%0Acat+zzz", 200, "cat zzz: “zzz” is not in the"),
        ("/ladder/picture.svg?from=good&to=evil", 400, "no picture"),
    ],
)
def test_each_problem_gets_its_own_message(client, address, status, message):
    page = client.get(address)
    assert page.status_code == status
    assert message in words_on(page)


@pytest.mark.parametrize(
    ("query", "offer", "ladder"),
    [
        ("from=lovx&to=hate", "love", ["love", "lave", "late", "hate"]),
        ("from=car&to=cheat", "Allow adding", ["car", "cat", "chat", "cheat"]),
        ("from=cxt&to=cot", "Allow end words", ["cxt", "cot"]),
        (
            "from=cat&to=cog&avoid=bat,cot,hat&dictionary=dozen",
            "stop avoiding",
            ["cat", "cot", "cog"],
        ),
    ],
)
def test_what_is_offered_works(client, query, offer, ladder):
    page = client.get(f"/ladder?{query}")
    assert ladder in ladders_on(client.get(link_on(page, offer)))


def test_an_everyday_ladder_is_offered_when_all_are_rare(client):
    everyday = client.get(link_on(client.get("/ladder?from=work&to=play"), "In everyday words"))
    assert len(ladders_on(everyday)[0]) == 8
    assert ", rare word" not in everyday.text


def test_swapping(client):
    page = client.get("/ladder?from=cat&to=cot&swap=1", follow_redirects=True)
    assert ladders_on(page) == [["cot", "cat"]]


def test_any_page_of_billions_of_ladders(client):
    words = upload(
        client, "\n".join(map("".join, itertools.product("ab", repeat=14))), kind="dictionary"
    )
    address = f"/ladder?dictionary={words}&from={'a' * 14}&to={'b' * 14}"
    first, last = client.get(address), client.get(f"{address}&page=1743565824")
    assert "14 steps, 87,178,291,200 shortest ladders" in words_on(first)
    assert "Too many words to draw" in words_on(first) and "3,432" in first.text
    assert ladders_on(last)[-1][1] == "b" + "a" * 13
    assert ladders_on(client.get(link_on(first, "Next")))[0] not in ladders_on(first)


def test_a_search_past_the_limit_is_refused(client_with):
    page = client_with(search_effort=50).get("/ladder?from=work&to=play")
    assert page.status_code == 400 and "more than 50 words" in words_on(page)


def test_the_saved_picture_stands_alone(client):
    saved = ElementTree.fromstring(client.get("/ladder/picture.svg?from=love&to=hate").text)
    titles = {title.text for title in saved.iter("{http://www.w3.org/2000/svg}title")}
    assert len(titles) == 6 and "have: on 2 of 3 ladders" in titles


def test_morphs_are_links_and_a_file(client):
    page = client.get("/morphs?word=times")
    assert link_on(page, "limes") == "/morphs?word=limes"
    assert "\ntimes: dimes, limes, mimes, " in client.get("/morphs.txt").text
    assert client.get("/morphs.txt?dictionary=dozen").text.startswith("bag: bat, big, bog\n")


def test_a_download_past_the_limit_is_refused(client_with):
    assert "limit of 1 MB" in words_on(client_with(download_mb=1).get("/morphs.txt"))


@pytest.mark.parametrize(
    "route", ["/ladder", "/morphs", "/ladder/search", "/ladder/play", "/ladder/graph"]
)
def test_an_uploaded_list_opens_on_an_example_of_its_own(client, route):
    words = upload(client, "кот\nкит\nкил\nмир", kind="dictionary")
    page = client.get(f"{route}?dictionary={words}")
    assert page.status_code == 200
    assert "ки" in plain(page.text.partition('id="result"')[2])


def test_a_worksheets_address_reproduces_it(client):
    address = client.get("/ladder/worksheet?count=5&length=5&difficulty=easy").location
    sheet = ladders_on(client.get(address))
    assert [len(answer[0]) for answer in sheet] == [5] * 5
    assert ladders_on(client.get(address)) == sheet
    seeded = client.get("/ladder/worksheet?count=5&length=5&difficulty=easy&seed=1")
    assert [len(answer) for answer in ladders_on(seeded)] == [4] * 5


def test_watching_offers_english_and_takes_a_pair_over(client):
    refused = client.get("/ladder/search?from=love&to=hate&dictionary=dozen")
    assert "love → hate: step 0" in words_on(client.get(link_on(refused, "Search in English")))
    found = client.get("/ladder?from=love&to=hate")
    assert "love → hate: step 0" in words_on(client.get(link_on(found, "Watch")))


def test_single_letters_are_not_the_example(client):
    listed = "\n".join([*"abcdefgh", "cat", "cot", "dot"])
    words = upload(client, listed, kind="dictionary", language="en")
    assert ladders_on(client.get(f"/ladder?dictionary={words}")) == [["cat", "cot", "dot"]]


def test_a_result_names_its_rules(client):
    shown = words_on(client.get("/ladder?from=ebb&to=cat&everyday=1"))
    assert "No ladder of everyday words leads from ebb to cat" in shown
    assert "No ladder exists" not in shown and "separate islands" not in shown
    for route in ["/ladder", "/ladder/search", "/ladder/play"]:
        page = client.get(f"{route}?from=cat&to=dog&avoid=COG&add_remove=1&dictionary=dozen")
        assert (
            "Dictionary: A dozen words. Rules: letters may be added or removed; avoiding cog."
        ) in words_on(page)


def test_tabs_and_examples_keep_the_rules(client):
    page = client.get("/ladder?from=work&to=play&everyday=1")
    assert "everyday=1" in link_on(page, "cold → warm")
    for tab in ["Explore", "Watch", "Play", "Worksheet"]:
        assert "everyday=1" in link_on(client.get(link_on(page, tab)), "Find"), tab


def test_another_days_puzzle_leads_to_todays(client):
    assert link_on(client.get("/ladder/play?day=2020-02-02"), "today’s puzzle") == "/ladder/play"


def test_one_page_has_one_search_budget(client_with):
    pairs = ["work play", "cold warm", "head tail"]
    client = client_with(search_effort=40_000)
    for pair in pairs:
        assert ladders_on(client.get("/ladder/worksheet", query_string={"pairs": pair}))
    sheet = client.get("/ladder/worksheet", query_string={"pairs": "\n".join(pairs * 10)})
    assert "more than 40,000 words" in words_on(sheet)


def test_a_ladder_can_be_played_with_the_class_under_its_rules(client):
    page = client.get("/ladder?from=cold&to=warm&avoid=cord")
    race = client.get(link_on(page, "Play with the class")).text
    assert all(f'value="{word}"' in race for word in ("cold", "warm", "cord"))

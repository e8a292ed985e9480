import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.views.classroom.classes import hidden_fields
from tests.views.pages import link_on, words_on

DAY = "/ladder/play?day=2027-03-04"


def move(client, page, word):
    form = re.search(r'<form id="next".*?</form>', page.text, re.S)[0]
    query = hidden_fields(form) | {"word": word}
    return client.get("/ladder/play", query_string=query, follow_redirects=True)


def pair_on(page):
    return re.search(r"(\w+) → (\w+): par", words_on(page)).groups()


def test_a_hint_outlasts_a_refused_move_and_is_charged_once(client):
    page = client.get(link_on(client.get("/ladder/play?from=cold&to=warm"), "Hint"))
    page = move(client, move(client, page, "cxld"), "cyld")
    for said in ("not in the dictionary", "You are 4 steps away", "0 steps, 1 hint"):
        assert said in words_on(page)
    page = move(client, client.get(link_on(page, "Show the word")), "cxld")
    assert "to make cord" in words_on(page)
    shown = words_on(move(client, page, "cord"))
    assert "1 step, 2 hints" in shown and "steps away" not in shown


def test_the_days_puzzle_lets_back_in_the_avoided_words_that_it_needs(client):
    start, end = pair_on(client.get(DAY))
    page = client.get(f"{DAY}&avoid={end.upper()},zoom")
    assert (page.status_code, pair_on(page)) == (200, (start, end))
    assert "off your words to avoid" in words_on(page) and "avoiding zoom." in words_on(page)
    assert "steps away" in words_on(client.get(link_on(page, "Hint")))
    every_way_in = re.findall(r"/morphs\?word=(\w+)", client.get(f"/morphs?word={end}").text)
    page = client.get(f"{DAY}&avoid={','.join(every_way_in)}")
    assert (page.status_code, pair_on(page)) == (200, (start, end))


def test_a_seed_keeps_its_puzzle_unless_an_end_is_avoided(client):
    def puzzle(avoid):
        query = parse_qs(urlsplit(client.get(f"/ladder/play?seed=7&avoid={avoid}").location).query)
        return query["from"] + query["to"]

    start, end = puzzle("")
    assert puzzle("zoom") == [start, end] and end not in puzzle(end)


@pytest.mark.parametrize("address", ["/", "/ladder/play"])
def test_today_is_the_students_day(app, address):
    client = app.test_client()
    client.set_cookie("wordwalk_day", "2027-03-04")
    assert f'aria-label="{pair_on(client.get(DAY))[1]}"' in client.get(address).text
    client.set_cookie("wordwalk_day", "soon")
    assert client.get(address).status_code == 200

"""What travels between the ladder pages, and what a browser gets back on returning."""

import csv
import io

import pytest

from tests.views.pages import ladders_on, link_on, words_on


@pytest.mark.parametrize("label", ["Find", "Compare five searches", "Play", "Explore"])
def test_watchs_dozen_words_stay_on_watch(client, label):
    stepped = client.get(link_on(client.get("/ladder/search?dictionary=dozen"), "Step"))
    assert "dozen" in stepped.request.url and "dozen" not in link_on(stepped, label)


@pytest.mark.parametrize("path", ["/morphs", "/ladder/graph"])
def test_a_page_that_ignores_the_rules_says_so(client, path):
    assert "Your rules change nothing on this page" in words_on(client.get(f"{path}?everyday=1"))
    assert "They change nothing" not in words_on(client.get(path))


def test_todays_game_and_its_hints_outlast_leaving_the_page(app, client):
    hinted = client.get(link_on(client.get("/ladder/play"), "Hint"))
    word = client.get(link_on(hinted, "Show the word"))
    take = word.text.partition('id="take-hint" href="')[2].partition('"')[0]
    moved = client.get(take.replace("&amp;", "&"), follow_redirects=True)
    client.get("/writer")
    back = client.get("/ladder/play")
    assert ladders_on(back) == ladders_on(moved) and "1 step, 2 hints" in words_on(back)
    assert "0 steps, no hints" in words_on(app.test_client().get("/ladder/play"))
    client.get(link_on(back, "Restart"))
    assert "0 steps, 2 hints" in words_on(client.get("/ladder/play"))


def test_an_empty_move_is_no_error(client):
    assert client.get("/ladder/play?from=cold&to=warm&moves=cord&word=").status_code == 200


def test_every_ladder_downloads_as_csv(client):
    page = client.get("/ladder?from=cold&to=warm")
    rows = list(csv.reader(io.StringIO(client.get(link_on(page, "Every ladder as CSV")).text)))
    assert rows == ladders_on(page) and len(rows) == 6
    assert client.get("/ladder.csv?from=good&to=evil").status_code == 400


def test_the_checker_keeps_its_dictionary_from_tab_to_tab(client):
    page = client.post("/check", data={"task": "ladder", "dictionary": "spanish", "output": "x"})
    for label in ("1-morphs", "A class’s"):
        assert '<option value="spanish" selected' in client.get(link_on(page, label)).text

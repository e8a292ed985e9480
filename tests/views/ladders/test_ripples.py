"""Watch sends the whole search once, with a still picture of the step that was asked for."""

import json
import re
from itertools import accumulate

import pytest

from tests.views.pages import link_on, upload, words_on
from webapp.core.ladders.searches import ripple


def data_on(page):
    return json.loads(re.search("data-ripple='(.*?)'", page.text)[1])


def taken_in(page, pane):
    data = data_on(page)
    words, search = data["words"].split("|"), data["searches"][pane]
    arrived = [words[at] for at in accumulate(map(int, search["arrivals"]["words"].split()))]
    return [arrived[at] for at in accumulate(map(int, search["taken"].split()))]


def test_watch_opens_on_a_real_pair_and_tells_each_stage(client):
    assert len(data_on(client.get("/ladder/search"))["words"].split("|")) > 3000
    search = data_on(client.get("/ladder/search?from=work&to=play"))["searches"][0]
    story = " ".join(text for _, text in sorted((int(s), t) for s, t in search["remarks"].items()))
    assert re.search("842 words are 4 steps.*a first ladder.*too.*end word.*Sweep.*Back at", story)


def test_a_small_list_names_every_word_in_the_still(client):
    page = client.get("/ladder/search?dictionary=dozen&step=2")
    assert page.text.count("<text ") == 12 and "The queue of stacks: 4" in words_on(page)
    assert "step=1&" in link_on(page, "Back") and "step=3&" in link_on(page, "Step")


def test_watch_counts_as_compare_does(client):
    rows = client.get("/ladder/compare.csv?from=cold&to=warm").text.splitlines()[1:]
    for _, _, key, _, expanded, *_ in (row.split(",") for row in rows):
        page = client.get(f"/ladder/search?from=cold&to=warm&algorithm={key}&step=99999")
        assert f" {int(expanded):,} expanded" in words_on(page)


def test_an_uploaded_lists_words_are_masked_in_the_data(client):
    words = upload(client, "ship\nshit\nsuit\nsuet\n", kind="dictionary")
    page = client.get(f"/ladder/search?dictionary={words}&from=ship&to=suet")
    assert data_on(page)["words"] == "ship|••••|suit|suet" and "shit" not in page.text


@pytest.mark.parametrize(("key", "is_live"), [("astar", True), ("bfs", False)])
def test_too_many_words_are_drawn_as_a_summary(client, monkeypatch, key, is_live):
    monkeypatch.setattr(ripple, "MOST_DOTS", 1000)
    monkeypatch.setattr(ripple, "DOTS_IN_A_SUMMARY", 200)
    page = client.get(f"/ladder/search?from=cold&to=warm&algorithm={key}&step=9999")
    assert "This is a summary" in page.text and ("data-ripple" in page.text) == is_live


def test_how_it_works_has_the_ripple(client):
    assert taken_in(client.get("/how-it-works"), 0)[0] == "cold"

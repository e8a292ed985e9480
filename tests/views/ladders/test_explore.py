import re

import pytest

from tests.views.pages import link_on, upload, words_on
from webapp.core.classroom.lessons.pages import read_address
from webapp.views.ladders import explore


def drawn_on(page):
    return {word: int(n) for word, n in re.findall(r'aria-label="(\w+) (\d+) neighbour', page.text)}


def test_a_words_neighbours_and_their_links_are_drawn_above_the_figures(client):
    page = client.get("/ladder/graph?dictionary=dozen&word=CAT")
    assert drawn_on(page) == {"bat": 3, "hat": 3, "cot": 5, "cut": 2}
    assert page.text.count('class="among"') == 2  # bat and hat; cot and cut
    assert page.text.index('class="neighborhood"') < page.text.index("<table")


def test_a_crowd_gives_way_to_the_commonest_but_keeps_the_way_back(client):
    words = upload(client, "\n".join(f"一{chr(0x4E01 + n)}" for n in range(500)), kind="dictionary")
    last = f"一{chr(0x4E01 + 499)}"
    page = client.get(f"/ladder/graph?dictionary={words}&word=一丁&walk={last}")
    assert len(drawn_on(page)) == 20 and drawn_on(page)[last] == 499
    assert "499 words one letter away" in words_on(client.get(link_on(page, "479 not drawn")))


def test_a_list_with_no_links_still_has_a_word_and_figures(client):
    words = upload(client, "owl\nzebra", kind="dictionary")
    page = client.get(f"/ladder/graph?dictionary={words}")
    assert page.status_code == 200
    assert "owl has no neighbour" in words_on(page) and "2 islands" in words_on(page)


def test_either_half_shows_when_the_other_is_refused(client, client_with):
    shown = words_on(client.get("/ladder/graph?word=zzz"))
    assert "“zzz” is not in the dictionary" in shown and "115,170 words" in shown
    shown = words_on(client_with(search_effort=50).get("/ladder/graph?word=cat"))
    assert "cat has 24 neighbours" in shown and "would take too long for a page" in shown


def test_a_walk_keeps_only_real_steps(client):
    page = client.get("/ladder/graph?word=cat&walk=dog+zzz+cog+cot")
    assert "Your walk: cog → cot → cat" in words_on(page)


def test_the_tab_opens_on_the_ladders_first_word(client):
    found = client.get("/ladder?from=love&to=hate")
    assert "love has" in words_on(client.get(link_on(found, "Explore")))


@pytest.mark.parametrize("path", ["/ladder/explore", "/morphs"])
def test_a_words_morphs_and_the_whole_file_lead(client, path):
    page = client.get(f"{path}?dictionary=dozen&word=cat")
    assert page.text.index('class="morphs') < page.text.index('class="neighborhood"')
    assert link_on(page, "The whole 1-morphs file") == "/morphs.txt?dictionary=dozen"
    assert re.search(r'aria-current="page">Explore<', page.text)


def test_a_length_has_its_islands_lonely_words_and_hardest_pairs(client):
    words = upload(client, "cat\ncot\ndot\ndog\nink\nirk\nowl\nemu\nzebra", kind="dictionary")
    page = client.get(f"/ladder/explore?dictionary={words}&length=3&everyday=1")
    shown = words_on(page)
    for fact in ["4 islands", "1 hardest pair: 3 steps", "ink, irk", "emu owl", "every pair was"]:
        assert fact in shown
    assert "Farthest from cot: 2 steps" in shown
    assert "3 steps, 1 shortest ladder" in words_on(client.get(link_on(page, "cat → dog")))
    rows = client.get(link_on(page, "island as CSV")).text.split()
    assert rows[:2] == ["word,island,island_size", "cat,1,4"] and rows[-1] == "owl,4,1"


def test_a_sample_is_named(client):
    assert "256 words, drawn with seed 1" in words_on(client.get("/ladder/explore?length=5"))


@pytest.mark.parametrize(("length", "reason"), [(9, "no word of 9 letters"), ("x", "whole number")])
def test_a_bad_length_keeps_the_word(client, length, reason):
    page = client.get(f"/ladder/explore?dictionary=dozen&word=cat&length={length}")
    assert page.status_code == 400 and reason in words_on(page) and "of cat" in words_on(page)


@pytest.mark.parametrize("effort", [5_000_000, 50])
def test_a_result_or_a_refusal_is_worked_out_once(client_with, monkeypatch, effort):
    client = client_with(search_effort=effort)
    first = client.get("/ladder/explore?word=cat")
    monkeypatch.setattr(explore, "BudgetedGraph", None)
    assert client.get("/ladder/explore?word=cat").text == first.text


@pytest.mark.parametrize("path", ["/ladder/explore", "/morphs", "/ladder/graph", "/ladder/pairs"])
def test_each_address_can_be_a_lessons_step(path):
    assert read_address(path) == (path, {"dictionary": ["english"]})

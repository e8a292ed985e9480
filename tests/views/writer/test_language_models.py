import html
import re

import pytest

from tests.views.pages import passages_on, upload, words_on
from webapp.library import bundled


def test_surprise_shows_each_chance_with_its_counts(client):
    address = "/writer/surprise?text=tiny&n=2&passage=the+sea+walk&smoothing="
    shown = words_on(client.get(f"{address}none"))
    assert "Surprise (perplexity): infinite" in shown and "sea 40%" in shown and "2 of 5" in shown
    assert "gives “walk” no chance" in shown
    # The chances are (5 + 1) / (22 + 12), (2 + 1) / (5 + 12) and (0 + 1) / (2 + 12).
    assert "Surprise (perplexity): 7.7" in words_on(client.get(f"{address}add-one"))


def test_a_pasted_passage_gets_an_address_if_it_fits_and_an_answer_if_not(client):
    short = client.post("/writer/surprise", data={"passage": "the sea", "text": "tiny"})
    assert short.status_code == 303 and "passage=the+sea" in short.location
    novel = {"passage": bundled.read_text("austen")}
    assert "first 300 words" in words_on(client.post("/writer/surprise", data=novel))
    guess = client.post("/writer/author", data=novel)
    assert "Nearest to Persuasion" in words_on(guess) and ">Share<" not in guess.text


def test_an_upload_can_be_the_author(client):
    posts = upload(client, "omg that was so good lol. so tired rn lol. " * 9, name="Posts")
    page = client.get(f"/writer/author?text={posts}&passage=that+was+so+good+lol")
    assert "Nearest to Posts" in words_on(page) and "not evidence" in words_on(page)
    assert "cannot tell" in words_on(client.get("/writer/author?passage=zzz+qqq"))


def test_a_students_lines_change_only_their_own_chat(client):
    ask = {"ask": "Can pigs fly?", "seed": "1"}
    lines = bundled.read_text("chat") + "Can pigs fly? Only on <b>Fridays</b>.\r\n"
    sent = client.post("/writer/chat", data=ask | {"lines": lines})
    assert len(sent.location) < 200
    assert passages_on(client.get(sent.location)) == ["Only on <b>Fridays</b>."]
    assert "Fridays" not in client.get("/writer/chat", query_string=ask).text


def test_compare_says_why_and_charts_perplexity(client):
    shown = words_on(client.get("/writer/compare?text=alice&seed=1"))
    assert "a large N just quotes" in shown and "Held out" in shown
    assert "Held out" not in words_on(client.get("/writer/compare?text=tiny&seed=1"))


def test_an_example_question_keeps_the_lines_in_the_box(client):
    sent = {"ask": "old", "example": "Hi", "lines": "Hi? Yo."}
    assert passages_on(client.post("/writer/chat", data=sent, follow_redirects=True)) == ["Yo."]


def test_characters_are_used_for_an_author_who_uses_no_spaces(client):
    novel = upload(client, "天地玄黃宇宙洪荒日月盈昃辰宿列張\n" * 9, name="Novel")
    page = client.get(f"/writer/author?text={novel}&passage=宇宙洪荒日月")
    assert "Nearest to Novel" in words_on(page) and "by characters" in words_on(page)


def test_an_edited_training_line_keeps_its_place_and_number(client):
    def box(page):
        return html.unescape(re.search(r'name="lines".*?>\n(.*?)</textarea>', page.text, re.S)[1])

    lines = box(client.get("/writer/chat")).splitlines()
    assert lines[1].startswith("2. Q: Hello")
    lines[1] = "2. Q: Hello A: Ahoy!"
    sent = {"ask": "Hello", "lines": "\r\n".join(["Why? Because.", *lines])}
    page = client.post("/writer/chat", data=sent, follow_redirects=True)
    after = box(page).splitlines()
    assert (after[0], after[2]) == ("1. Why? Because.", "3. Q: Hello A: Ahoy!")
    assert len(after) == len(lines) + 1 and "Ahoy! is in line 3" in words_on(page)


@pytest.mark.parametrize("temperature", [0.5, 3])
def test_bars_and_their_lines_at_temperature_1_share_one_scale(client, temperature):
    page = client.get(f"/writer/steps?start=it+would&temperature={temperature}").text
    bars = [float(width) for width in re.findall(r'class="fill" width="([\d.]+)%"', page)]
    lines = [float(place) for place in re.findall(r'<line x1="([\d.]+)%"', page)]
    assert lines[0] / lines[1] == pytest.approx(6, rel=0.01)  # "be" six times, the others once
    assert sum(lines) == pytest.approx(sum(bars), rel=0.01)
    assert max(bars + lines) == 100

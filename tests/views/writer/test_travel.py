"""The texts and N travel between the writer's pages. The browser's tests cover the other fields."""

import html
import re
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.views.pages import link_on, post_file, through_tabs, upload, words_on
from webapp.views.writer.tabs import PAGES_ABOUT_A_TEXT

TOUR = ["Chat", "Look inside", "The map", "Memory (N)", "Study a style", "Surprise", "Write"]
GUTENBERG = "\nowls read\n".join(
    f"*** {end} OF THE PROJECT GUTENBERG EBOOK OWLS ***" for end in ("START", "END")
)


def ticks_on(page):
    return re.findall(r'name="among" value="(\w+)" checked', page.text)


def fields_of(address):
    return parse_qs(urlsplit(address).query)


def test_a_newcomer_sees_four_tabs_and_they_reach_every_page(client):
    def tabs(page):
        rows = re.findall(r'<nav class="tabs.*?</nav>', page.text, re.S)
        return [re.findall(r">([^<]+)</a>", row) for row in rows]

    page = client.get("/writer")
    assert tabs(page) == [["Write", "Chat", "Look inside", "Study a style"]]
    reached = set()
    for group in tabs(page)[0]:
        first = through_tabs(client, page, group)
        labels = tabs(first)[1] if len(tabs(first)) > 1 else [group]
        reached |= {through_tabs(client, first, label).request.path for label in labels}
    pages = [
        "",
        "/phrases",
        "/voices",
        "/booklet",
        "/chat",
        "/steps",
        "/map",
        "/compare",
        "/author",
        "/surprise",
    ]
    assert reached == {f"/writer{page}" for page in pages}


@pytest.mark.parametrize("route", ["map", "compare", "surprise"])
def test_a_page_of_one_text_shows_the_first_of_a_mix_and_its_form_keeps_the_rest(client, route):
    page = client.get(f"/writer/{route}?text=tiny&text=blake&seed=1")
    assert "the first of your mix" in words_on(page)
    assert re.search(
        r'</select>\s*</div>\s*<input type="hidden" name="text" value="blake">', page.text
    )


@pytest.mark.parametrize(
    ("route", "field", "message"),
    [
        ("chat", "ask", "Type a question"),
        ("chat", "chat_n", "N must be"),
        ("surprise", "passage", "no words in it"),
        ("surprise", "n", "N must be"),
        ("author", "passage", "no words in it"),
        ("steps", "n", "N must be"),
        ("", "words", "number of words must be"),
    ],
)
def test_an_emptied_box_stays_empty(client, route, field, message):
    address, sent = f"/writer/{route}".rstrip("/"), {field: "", "seed": ""}
    is_posted = route in ("chat", "surprise", "author")
    page = client.post(address, data=sent) if is_posted else client.get(address, query_string=sent)
    assert page.status_code == 400 and message in words_on(page)
    assert re.search(rf'name="{field}"[^>]*(value=""|>\n</textarea>)', page.text)


def test_an_upload_keeps_the_controls_through_a_change_to_it(client):
    controls = {"start": "owls", "n": "2", "words": "9"}
    page = client.get(post_file(client, "owls read at night", **controls).location)
    rename = html.unescape(re.search(r'action="(/library/rename[^"]*)"', page.text)[1])
    page = client.post(rename, data={"name": "Owls"}, follow_redirects=True)
    use = fields_of(link_on(page, "Write in this voice"))
    assert {name: use[name][0] for name in controls} == controls


def test_a_mix_and_its_n_outlast_every_tab_and_nothing_else_travels(client):
    page = client.get("/writer?text=blake&text=hamlet&weight=2&weight=1&n=2&start=the&seed=7")
    subject = {"text": ["blake", "hamlet"], "weight": ["2", "1"], "n": ["2"]}
    assert fields_of(link_on(page, "Chat")) == subject
    back = fields_of(through_tabs(client, page, *TOUR).request.url)
    assert back.pop("seed") != ["7"] and back == subject | {"words": ["80"]}


def test_a_pages_own_example_does_not_travel(client):
    assert fields_of(link_on(client.get("/writer/map"), "Memory (N)")) == {}


@pytest.mark.parametrize(
    ("left", "address", "reason"),
    [
        ("/writer", "/writer/booklet?n=9", "N must be"),
        ("/writer", "/writer/map?n=50", "has only"),
        ("/ladder", "/ladder/search?from=cold&to=warm&dictionary=dozen", "not in the dictionary"),
        ("/writer/map", "/writer?text=tiny&n=2&seed=1&containing=Alice", "never uses"),
        ("/writer", "/writer/map?text=tiny&search=Alice", "never uses"),
        ("/ladder", "/ladder/explore?word=cold&dictionary=spanish", "not in the dictionary"),
        ("/ladder", "/ladder/compare?seed=1&length=7&dictionary=dozen", "7 letters"),
        ("/morphs", "/ladder?dictionary=gone", "no such text or word list"),
    ],
)
def test_a_setting_that_a_page_cannot_use_is_left_behind(client, left, address, reason):
    carried = client.get(address, headers={"Referer": f"http://localhost{left}"})
    assert carried.status_code == 200 and "was left behind" in words_on(carried)
    assert reason in words_on(carried)
    typed = client.get(address, headers={"Referer": f"http://localhost{address}"})
    assert typed.status_code >= 400


@pytest.mark.parametrize("left", ["/morphs", "/ladder/graph"])
def test_a_word_typed_at_any_of_explores_addresses_stays_in_its_box(client, left):
    page = client.get("/ladder/explore?word=colf", headers={"Referer": f"http://localhost{left}"})
    assert page.status_code == 400 and 'value="colf"' in page.text


def test_a_long_text_opens_the_booklet_on_its_first_words(client):
    page = client.get("/writer/booklet?text=alice", headers={"Referer": "http://localhost/writer"})
    assert page.status_code == 200 and "the first 1,000 words" in words_on(page)


def test_a_new_upload_is_ticked_for_guess_the_author(app, client):
    posts = upload(client, "omg that was so good lol")
    assert posts in ticks_on(client.get("/writer/author"))
    assert posts not in ticks_on(app.test_client().get("/writer/author"))
    address = f"/writer/author?among=tiny&among=blake&text={posts}"
    page = client.get(address, headers={"Referer": "http://localhost/writer"})
    assert set(ticks_on(page)) == {posts, "tiny", "blake"}


@pytest.mark.parametrize(
    ("content", "name", "page"),
    [
        (b"owls read at night", "owls.txt", "/writer"),
        (GUTENBERG, "x.txt", "/writer"),
        ("un café très sucré à côté".encode("cp1252"), "old.txt", "/library/item"),
        (b"name,essay\nAnn,owls read at night\nBo,cats sleep all day", "t.csv", "/library/item"),
    ],
)
def test_a_dropped_file_stops_only_if_there_is_something_to_check(client, content, name, page):
    assert urlsplit(post_file(client, content, name, then_write="1").location).path == page


@pytest.mark.parametrize("endpoint", PAGES_ABOUT_A_TEXT)
@pytest.mark.parametrize("words", [4, 3000])
def test_a_new_text_opens_on_the_page_that_it_was_given_on(client, endpoint, words):
    content = " ".join(f"owl{at % 97}" for at in range(words)).encode()
    address = post_file(client, content, "owls.txt", then_write=endpoint).location
    assert client.application.url_map.bind("").match(urlsplit(address).path)[0] == endpoint
    page = client.get(address, follow_redirects=True)
    assert page.status_code == 200 and "owls.txt" in page.text.partition('id="result"')[2]

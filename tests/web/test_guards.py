import gzip
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.views.pages import passages_on, post_file, upload, words_on

PAGES = [
    "/",
    "/ladder",
    "/morphs",
    "/ladder/search",
    "/ladder/compare",
    "/ladder/play",
    "/ladder/worksheet",
    "/ladder/graph",
    "/ladder/explore",
    "/ladder/pairs",
    "/writer",
    "/writer/steps",
    "/writer/map",
    "/writer/compare",
    "/writer/chat",
    "/writer/surprise",
    "/writer/author",
    "/library",
    "/texts",
    "/dictionaries",
    "/join",
    "/how-it-works",
]
FILES = [
    "/morphs.txt",
    "/ladder/picture.svg",
    "/writer.txt",
    "/writer/map.csv",
    "/share",
    "/library/item",
]
FIELDS = """from to word dictionary page avoid add_remove any_ends everyday swap step moves hint day
length difficulty count pairs seed text n words passages start sentences characters temperature
weight line_breaks marks at of picks roll more search order endpoint self name
passage smoothing among ask add drop lines tidy_quotes"""
VALUES = [
    "",
    " ",
    "0",
    "1",
    "2",
    "3",
    "-1",
    "1e9",
    "nan",
    "9" * 5000,
    "²",
    "\0",
    "cat",
    "dog",
    "the",
]
VALUES += ["tiny", "dozen", "easy", "a.b", "0.0", "\u0301", "'\"><i>", "cat dog", "-", "{{7}}", "%"]


@pytest.mark.parametrize("address", PAGES)
def test_every_page_opens_whole_or_as_a_fragment(client, address):
    page, fragment = client.get(address), client.get(address, headers={"HX-Request": "true"})
    assert page.status_code == fragment.status_code == 200
    assert 'class="message"' not in page.text and "<html" not in fragment.text
    main = re.search(r"<main[^>]*>(.*)</main>", page.text, re.S)[1].strip()
    # Only a script asks for a fragment, so it needs no still picture behind a canvas.
    still = re.compile(r"</canvas>.*?</div>", re.S)
    assert still.sub("", main) in still.sub("", fragment.text)
    assert "HX-Request" in page.headers["Vary"]
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert not re.search(r'(src|href)="(https?:)?//', page.text)


@pytest.mark.slow
@pytest.mark.parametrize("route", PAGES[1:14] + FILES)
@settings(max_examples=40)
@given(
    query=st.lists(st.tuples(st.sampled_from(FIELDS.split()), st.sampled_from(VALUES)), max_size=7)
)
def test_any_address_gives_a_result_or_a_message(app, route, query):
    reply = app.test_client().get(route, query_string=query, follow_redirects=True)
    assert reply.status_code < 500
    assert reply.status_code == 200 or 'class="message"' in reply.text
    assert "><i>" not in reply.text or reply.mimetype != "text/html"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://["}, 403),
        ({"Referer": "http://elsewhere.example/page"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "http://localhost"}, 303),
        ({"Origin": "http://classroom.test:8000", "Host": "classroom.test:8000"}, 303),
    ],
)
def test_cross_site_posts_are_refused(client, headers, status):
    assert post_file(client, "some words", headers=headers).status_code == status


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("elsewhere.example", 400),
        ("localhost.elsewhere.example", 400),
        ("bad host", 400),
        ("words.school.example", 200),
        ("192.0.2.7:8000", 200),
        ("[::1]:8000", 200),
        ("Teachers-Laptop.local", 200),
    ],
)
def test_hosts_are_checked(client_with, host, status):
    client = client_with(allowed_hosts="Words.School.example")
    assert client.get("/join", headers={"Host": host}).status_code == status


def test_a_host_name_with_an_underscore_is_named_in_its_refusal(client):
    assert "“room_12:8000”" in words_on(client.get("/", headers={"Host": "room_12:8000"}))


@pytest.mark.parametrize("target", ["https://elsewhere.example", "//elsewhere.example", "/\t/x"])
def test_only_our_own_pages_can_be_shared(client, target):
    assert client.get("/share", query_string={"to": target}).status_code == 400


def test_names_and_contents_stay_text(client):
    content = 'so <script>alert(1)</script> {{7*7}} "><img/src=x> =cmd'
    text = upload(client, content, '<img src=x>;ж".txt', name="<img src=x>")
    for route in ["/writer", "/writer/steps", "/writer/map", "/writer/compare", "/library/item"]:
        page = client.get(f"{route}?text={text}&marks=1&at=4")
        assert page.status_code == 200
        assert "<img" not in page.text and "<script>" not in page.text
    page = client.get(f"/writer?text={text}&n=3&words=5&seed=1&start=so")
    assert passages_on(page) == [f"... {content} ..."]
    saved = client.get(f"/library/download?text={text}")
    assert saved.mimetype == "application/octet-stream"
    assert re.fullmatch(
        r"attachment; filename=\"[\w.]+\"; filename\*=UTF-8''[\w.%]+",
        saved.headers["Content-Disposition"],
    )


def test_a_fault_of_ours_shows_no_traceback(client, monkeypatch):
    monkeypatch.setattr("webapp.views.ladders.solver.find_ladders", lambda *_: 1 / 0)
    page = client.get("/ladder")
    assert page.status_code == 500
    assert "fault of its own" in words_on(page) and "Traceback" not in page.text


@pytest.mark.parametrize("address", ["/ladder", "/static/vendor/htmx.min.js"])
def test_replies_are_compressed_for_those_who_ask(client, address):
    packed = client.get(address, headers={"Accept-Encoding": "gzip"})
    with client.get(address) as whole:
        assert gzip.decompress(packed.data) == whole.data


@pytest.mark.parametrize(
    "address",
    ["/ladder/play", "/ladder/worksheet", "/check", "/dictionaries", "/writer/chat", "/class"],
)
def test_a_phone_does_not_correct_the_words_that_are_typed(client, address):
    page = client.get(address).text
    boxes = re.findall(r'<textarea[^>]*>|<input[^>]*autocapitalize="none"[^>]*>', page)
    assert boxes and all('autocorrect="off"' in box for box in boxes)

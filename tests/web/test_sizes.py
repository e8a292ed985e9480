"""However much is sent, a page takes memory in proportion, and keeps none of it."""

import gc
import io
import tracemalloc
from contextlib import contextmanager

import pytest
from flask import g, request

from tests.views.pages import words_on
from webapp.app import create_app
from webapp.library import bundled
from webapp.settings import MB, Settings
from webapp.views.ladders.tiles import ladder_rungs
from webapp.web import bodies
from webapp.web.form import Form

pytestmark = pytest.mark.slow

FORM = "application/x-www-form-urlencoded"


@contextmanager
def memory():
    """Gives a list, which afterwards has the bytes still held and the most that were."""
    figures = []
    tracemalloc.start()
    try:
        yield figures
        gc.collect()
        figures += tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()


def test_every_route_refuses_more_than_it_needs_and_says_how_much_it_takes(app, client):
    routes = {
        rule.endpoint: rule.rule for rule in app.url_map.iter_rules() if "POST" in rule.methods
    }
    assert routes.keys() >= bodies.MORE_BYTES.keys() | bodies.TAKE_FILES
    for endpoint in routes:
        reply = client.post(routes[endpoint], data=b"a=" + b"x" * 5 * MB, content_type=FORM)
        assert reply.status_code == 413 and "over the limit of" in words_on(reply), endpoint


@pytest.mark.parametrize("is_declared", [True, False])
def test_a_new_route_has_a_small_limit(tmp_path, is_declared):
    app = create_app(Settings(data_dir=tmp_path))
    app.add_url_rule("/new", "new", lambda: str(len(request.form["a"])), methods=["GET"])

    def send(size):
        sent = {"input_stream": io.BytesIO(b"a=" + b"x" * (size - 2)), "content_type": FORM}
        if not is_declared:
            sent["headers"] = {"Transfer-Encoding": "chunked"}
            sent["environ_overrides"] = {"wsgi.input_terminated": True}
        return app.test_client().get("/new", **sent)

    assert send(64_000).text == "63998"
    assert send(64_001).status_code == 413 and "64 kB" in words_on(send(64_001))


def test_a_dictionary_that_nobody_checked_is_not_kept(app):
    def draw(dictionary, word):
        with app.test_request_context(query_string={"dictionary": dictionary}):
            g.form = Form()
            return ladder_rungs(["cat", word], graph, None)

    graph = bundled.build_dictionary("dozen")
    draw("dozen", "cot")
    with memory() as figures:
        for number in range(10):
            assert "data-meaning" in draw(f"{number}" * 60_000, f"{number}" * 5_000)
    assert figures[0] < 100_000


@pytest.mark.parametrize("route", ["/texts", "/dictionaries", "/check"])
def test_a_long_field_beside_a_file_takes_memory_in_proportion(client, route):
    client.get("/check")
    fields = {"name": "語" * MB, "dictionary": "x" * MB, "pasted": "cat"}
    with memory() as figures:
        client.post(route, data=fields, content_type="multipart/form-data")
    assert figures[1] < 30 * 4 * MB


def test_a_long_address_is_not_repeated_in_hundreds_of_links(client):
    address = "/writer/steps?more=1&seed=1&n=1&passage="
    assert client.get(address + "x" * 10_000).status_code == 200
    reply = client.get(address + "x" * 60_000)
    assert reply.status_code == 400 and "too long for this page" in words_on(reply)

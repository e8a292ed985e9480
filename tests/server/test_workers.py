import os
import socket
from contextlib import ExitStack
from http.client import HTTPConnection

import pytest

from tests.browser.webdrivers import eventually
from tests.running import serving
from webapp.server import workers
from webapp.server.share import ABSENT, Share
from webapp.settings import Settings


@pytest.mark.parametrize(
    ("first", "second", "accepting"),
    [(49, 0, [0]), (50, 0, [1]), (90, 92, [0, 1]), (90, 120, [0]), (900, ABSENT, [0])],
)
def test_who_takes_the_next_connection(first, second, accepting):
    counts = [first, second]
    assert [me for me in (0, 1) if Share(me, counts, 50).takes_more(counts[me])] == accepting


@pytest.mark.parametrize(
    ("first", "second", "shedding"),
    [(50, 0, []), (51, 0, [0]), (100, 90, []), (90, 120, [1]), (600, 0, [0])],
)
def test_who_asks_browsers_to_connect_again(first, second, shedding):
    assert [me for me in (0, 1) if Share(me, [first, second], 50).is_too_large()] == shedding
    assert not Share(0, [first, ABSENT], 50).is_too_large()


@pytest.mark.parametrize("wanted", [True, False])
def test_the_second_process_can_be_turned_off(tmp_path, monkeypatch, wanted):
    started = []
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr(workers, "make_app", lambda _: None)
    monkeypatch.setattr(workers, "make_server", lambda *_: None)
    monkeypatch.setattr(workers, "start_warming_up", lambda _: None)
    monkeypatch.setattr("threading.Thread.start", lambda thread: started.append(thread))
    workers.prepare(None, Settings(data_dir=tmp_path, second_process=wanted))
    assert len(started) == wanted


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="one core gets one process")
def test_a_second_process_serves_and_ends_with_the_first(tmp_path):
    """Each process allows one upload a minute, so a second upload can only be the second's."""
    limits = {"WORDWALK_CONNECTIONS_ALONE": "1", "WORDWALK_UPLOADS_PER_MINUTE": "1"}
    with serving(tmp_path, **limits) as server, ExitStack() as kept_open:

        def upload():
            connection = HTTPConnection("127.0.0.1", server.port, timeout=30)
            kept_open.callback(connection.close)
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            connection.request("POST", "/texts", "pasted=owls+read", form)
            assert connection.getresponse().status == 303

        upload()
        eventually(upload, seconds=60)
    eventually(lambda: socket.create_server(("127.0.0.1", server.port)).close())


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="one core gets one process")
def test_a_crowd_that_came_before_the_second_process_is_shared_out_later(tmp_path):
    with serving(tmp_path) as server, ExitStack() as kept_open:
        crowd = [HTTPConnection("127.0.0.1", server.port, timeout=30) for _ in range(60)]
        for connection in crowd:
            kept_open.callback(connection.close)
            connection.connect()

        def sent_away():
            """How many are told to connect again, when each clicks once."""
            replies = []
            for connection in crowd:
                connection.request("GET", "/static/icon.svg")
                replies.append(connection.getresponse())
                assert replies[-1].read().startswith(b"<svg")
            return sum(reply.will_close for reply in replies)

        def some_are_sent_away():
            assert sent_away()

        eventually(some_are_sent_away, seconds=60)
        assert [sent_away() for _ in range(4)][-1] == 0

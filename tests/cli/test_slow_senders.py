"""Bodies that stall, crawl, break off or are too large, against a real server."""

import socket
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest
from werkzeug.test import encode_multipart

from tests.cli.test_serve import fetch, visitor
from tests.commands import serving, wordwalk

pytestmark = pytest.mark.slow

CHUNKED = {"Transfer-Encoding": "chunked"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = {"WORDWALK_SECOND_PROCESS": "off", "WORDWALK_FILE_MB": "5"}
    with serving(tmp_path_factory.mktemp("data"), **limits) as served:
        yield served


def test_pages_answer_while_four_hundred_uploads_crawl_in(server):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": "9"}
    with ExitStack() as stack:
        uploads = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(400)]
        for upload in uploads:
            stack.enter_context(closing(upload))
            upload.request("POST", "/texts", "past", form)
        assert fetch(visitor(), f"{server.url}/ladder").status == 200
        assert fetch(visitor(), f"{server.url}/healthz").text == "ok\n"
        uploads[0].send(b"ed=a+")
        assert uploads[0].getresponse().status == 303


def test_an_upload_that_is_cut_off_is_not_kept(server):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": "999"}
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as upload:
        upload.request("POST", "/texts", "pasted=only+the+beginning", form)
        upload.sock.shutdown(socket.SHUT_WR)
        upload.sock.recv(1)
    fetch(visitor(), f"{server.url}/texts", pasted="a whole one")
    kept = wordwalk("uploads", "list", "--data-dir", server.data_dir).stdout
    assert "a whole one" in kept and "beginning" not in kept


@pytest.mark.parametrize("route", ["/texts", "/check"])
def test_a_sender_hears_why_its_upload_was_too_large(server, route):
    """A server that hangs up on a body half sent leaves a browser with its own error page."""
    kind, form = encode_multipart({"pasted": "x" * 18_000_000})
    headers = {"Content-Type": f"multipart/form-data; boundary={kind}"}
    for _ in range(40):  # it hung up on about one in twenty
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as post:
            post.request("POST", route, form, headers)
            refusal = post.getresponse()
            assert refusal.status == 413 and b"limit of 5 MB" in refusal.read()


def test_a_body_that_will_be_too_large_is_refused_before_it_is_sent(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=10)) as post:
        post.request("POST", "/class/join", "", {"Content-Length": "3000000"})
        reply = post.getresponse()
        assert reply.status == 413 and b"limit of 64 kB" in reply.read()


def test_a_body_of_undeclared_length_is_taken_whole_or_not_at_all(server):
    form = {"Content-Type": "application/x-www-form-urlencoded"}

    def status_of(route, pieces):
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as post:
            post.request("POST", route, iter(pieces), form)
            return post.getresponse().status

    with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as post:
        post.request("POST", "/texts", b"d\r\npasted=broken\r\n", form | CHUNKED)
        post.sock.shutdown(socket.SHUT_WR)
        post.sock.recv(1)
    assert status_of("/texts", [b"pasted=sent+in", b"+pieces"]) == 303
    assert status_of("/class/join", [b"name=", b"x" * 100_000]) == 413
    kept = wordwalk("uploads", "list", "--data-dir", server.data_dir).stdout
    assert "sent in pieces" in kept and "broken" not in kept


def test_an_address_may_have_accents_that_are_not_encoded(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as raw:
        raw.sendall("GET /morphs?word=café HTTP/1.0\r\nHost: localhost\r\n\r\n".encode())
        with raw.makefile("rb") as reply:
            assert 'value="café"' in reply.read().decode()


def test_paused_downloads_do_not_block_the_next(server):
    address = "/writer/map.csv?text=austen&n=50"
    with ExitStack() as paused:
        for _ in range(3):
            paused.enter_context(visitor().open(server.url + address))
        for _ in range(120):
            if (status := fetch(visitor(), server.url + address).status) != 429:
                break
            time.sleep(0.5)
    assert status == 200


@pytest.mark.skipif(sys.platform == "win32", reason="this is a POSIX signal")
def test_a_stop_signal_lets_a_slow_upload_finish(tmp_path):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": "11"}
    with (
        serving(tmp_path) as server,
        closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as upload,
    ):
        upload.request("GET", "/healthz")
        upload.getresponse().read()
        upload.request("POST", "/texts", "pasted=", form)
        time.sleep(1)
        server.process.terminate()
        time.sleep(7)
        upload.send(b"owls")
        assert upload.getresponse().status == 303 and server.process.wait(60) == 0
    assert "owls" in wordwalk("uploads", "list", "--data-dir", tmp_path).stdout


@pytest.mark.skipif(sys.platform == "win32", reason="this is a POSIX signal")
def test_a_stop_signal_ends_the_server_though_a_phone_left_before_its_page_was_made(tmp_path):
    with serving(tmp_path, WORDWALK_SECOND_PROCESS="off") as server:
        with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as phone:
            phone.request("GET", "/healthz")
            phone.getresponse().read()
            phone.request("GET", "/writer?text=austen&words=100000&seed=1")
            fetch(visitor(), f"{server.url}/healthz")
        server.process.terminate()
        assert server.process.wait(100) == 0

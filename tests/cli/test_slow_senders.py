"""Bodies that stall, crawl, break off or are too large, against a real server."""

import socket
import sys
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from tests.cli.test_serve import fetch, visitor
from tests.running import serving, wordwalk


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = {"WORDWALK_SECOND_PROCESS": "off", "WORDWALK_FILE_MB": "5"}
    with serving(tmp_path_factory.mktemp("data"), **limits) as served:
        yield served


def test_pages_answer_while_sixty_uploads_crawl_in(server):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Content-Length": "9"}
    with ExitStack() as stack:
        uploads = [HTTPConnection("127.0.0.1", server.port, timeout=60) for _ in range(60)]
        for upload in uploads:
            stack.enter_context(closing(upload))
            upload.request("POST", "/texts", "past", form)
        assert fetch(visitor(), f"{server.url}/ladder").status == 200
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
    refusal = fetch(visitor(), server.url + route, pasted="x" * 18_000_000)
    assert refusal.status == 413 and "limit of 5 MB" in refusal.text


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


@pytest.mark.slow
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

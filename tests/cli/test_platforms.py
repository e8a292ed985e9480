"""What differs on Windows and macOS, with those systems imitated, and a disk with no room."""

import errno
import socket
import sys
import tempfile

import pytest

from tests.views.pages import post_file, words_on
from webapp.cli.serve import _free_port
from webapp.core import InputError
from webapp.running import reader


def test_a_port_that_could_be_shared_is_still_in_use(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as first:
        monkeypatch.setattr(socket, "create_server", lambda *_: socket.socket())  # it never refuses
        with pytest.raises(InputError, match="is in use"):
            _free_port("0.0.0.0", first.getsockname()[1])


def test_the_parent_stops_a_greedy_reader(client_with, monkeypatch):
    greedy = "import time; held = b'x' * 150_000_000; time.sleep(99)"
    monkeypatch.setattr(reader, "CHILD", [sys.executable, "-c", greedy])
    monkeypatch.setattr(reader, "CHILD_LIMITS_ITS_MEMORY", False)
    assert "100 MB of memory" in words_on(post_file(client_with(convert_memory_mb=100), "words"))


def test_an_upload_that_cannot_be_buffered_gets_a_message(client, monkeypatch):
    def no_room(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", no_room)
    reply = post_file(client, "word " * 200_000)
    assert reply.status_code == 413 and "disk is full" in words_on(reply)

"""The gateway's deadlines and room, with senders and readers that follow a script."""

import asyncio
import errno
import tempfile

import pytest
from flask import Response

from tests.coroutines import finish
from webapp.app import create_app
from webapp.cli.gateway import FILES_HELD, Gateway, Patience
from webapp.settings import Settings

SILENCE = 3600


@pytest.fixture
def settings(tmp_path):
    return Settings(data_dir=tmp_path, file_mb=1)


@pytest.fixture
def app(settings):
    return create_app(settings)


async def ask(gateway, path, pieces=(), pause=0, then_waits=SILENCE, more=0, reads=None):
    """Send the pieces, of a body that is `more` bytes longer, and later hang up."""
    length, left, reply = sum(map(len, pieces)) + more, list(pieces), {"body": b""}
    form = [(b"content-type", b"application/x-www-form-urlencoded")]
    scope = {
        "type": "http",
        "method": "POST" if pieces else "GET",
        "path": path,
        "query_string": b"",
        "headers": [(b"host", b"localhost"), *form, (b"content-length", b"%d" % length)],
        "client": ("127.0.0.1", 1),
        "server": ("127.0.0.1", 80),
        "http_version": "1.1",
        "scheme": "http",
    }
    left = left or [b""]

    async def receive():
        await asyncio.sleep(pause if left else then_waits)
        if not left:
            return {"type": "http.disconnect"}
        return {"type": "http.request", "body": left.pop(0), "more_body": bool(left or more)}

    async def send(message):
        if reads is not None and len(reply["body"]) >= reads:
            await asyncio.sleep(SILENCE)
        reply.update({"more_body": False} | message, body=reply["body"] + message.get("body", b""))

    await gateway(scope, receive, send)
    return reply


def test_a_body_that_stalls_gets_a_page_that_says_so(app, settings):
    gateway = Gateway(app, settings, Patience(first_seconds=0.1))
    reply = finish(ask(gateway, "/texts", [b"pasted=the+start"], more=50))
    assert reply["status"] == 408 and b"stopped arriving" in reply["body"]
    assert b"the start" not in finish(ask(gateway, "/library"))["body"]


def test_a_body_earns_time_by_arriving_but_not_by_trickling(app, settings):
    gateway = Gateway(app, settings, Patience(first_seconds=0.5, bytes_a_second=1000))
    steady, trickle = ([b"pasted=", *[b"owl+" * words] * 10] for words in (1000, 1))
    assert finish(ask(gateway, "/texts", steady, pause=0.1))["status"] == 303
    assert finish(ask(gateway, "/texts", trickle, pause=0.1))["status"] == 408


def test_a_quick_start_does_not_buy_a_long_silence(app, settings):
    gateway = Gateway(app, settings, Patience(bytes_a_second=1, most_seconds=0.1))
    assert finish(ask(gateway, "/texts", [b"x" * 500_000], more=1))["status"] == 408


def test_stalled_uploads_fill_only_their_room_and_give_it_back(app, settings):
    gateway, upload = Gateway(app, settings), [b"pasted=" + b"owl+" * 50_000]

    async def story():
        stall = [b"x" * 1_000_000]
        stalls = [
            asyncio.create_task(ask(gateway, "/texts", stall, more=1)) for _ in range(FILES_HELD)
        ]
        await asyncio.sleep(0.1)
        replies = [await ask(gateway, "/texts", each) for each in (upload, [b"pasted=small"])]
        for each in stalls:
            each.cancel()
        await asyncio.wait(stalls)
        return [*replies, await ask(gateway, "/texts", upload)]

    refused, small, later = finish(story())
    assert (refused["status"], small["status"], later["status"]) == (429, 303, 303)
    assert b"no room for another upload" in refused["body"]


def test_a_full_disk_is_named(app, settings, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(tempfile.SpooledTemporaryFile, "rollover", no_room)
    reply = finish(ask(Gateway(app, settings), "/texts", [b"x" * 100_000]))
    assert reply["status"] == 429 and b"no room for another upload" in reply["body"]


def test_a_streamed_reply_comes_whole_and_ends_when_nobody_reads_it(app, settings):
    made, closed = [], []

    @app.get("/stream")
    def stream():
        response = Response(made.append(n) or bytes([n]) * 50_000 for n in range(100))
        response.call_on_close(lambda: closed.append(len(made)))
        made.clear()
        return response

    gateway = Gateway(app, settings, Patience(most_seconds=0.2))
    whole = finish(ask(gateway, "/stream"))
    assert whole["body"] == b"".join(bytes([n]) * 50_000 for n in range(100))
    assert not whole["more_body"]
    assert finish(ask(gateway, "/stream", reads=1))["more_body"]
    assert closed == [100, 100]

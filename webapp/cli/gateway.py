"""Stand between the network and the app, so that a slow or silent phone holds up nobody.

A request gets a thread only once its whole body has arrived.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIEnvironment

from a2wsgi import WSGIMiddleware
from flask import Flask
from werkzeug.exceptions import (
    HTTPException,
    RequestEntityTooLarge,
    RequestTimeout,
    TooManyRequests,
)
from werkzeug.wsgi import FileWrapper

from webapp.settings import MB, Settings
from webapp.web import bodies

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

CONNECTIONS_A_WORKER = 2000
PIECE_BYTES = 128_000
# Python runs a crowd of threads more slowly than one after another, so a request waits this long
# at most for the one before it.
HEAD_START_SECONDS = 0.03
# Granian now and then hangs up after a reply that comes before the end of its request's body.
SECONDS_BEFORE_REFUSING = 2
FILES_HELD = 16  # the room for all large bodies together, in uploads of the largest size


@dataclass(frozen=True)
class Patience:
    """How long to wait for a body.

    The deadline starts at `first_seconds`. It moves a second later for each `bytes_a_second` that
    arrive, but is never more than `most_seconds` away.
    """

    first_seconds: float = 20
    bytes_a_second: float = 2000
    most_seconds: float = 60


class HungUp(Exception):
    """The phone left before the end of its body."""


class Arrival:
    """One request's body, as it comes in."""

    def __init__(self, receive: Receive, patience: Patience) -> None:
        self.size, self.has_ended = 0, False
        self._receive, self._patience = receive, patience
        self._clock = asyncio.get_running_loop().time
        self._deadline = self._clock() + patience.first_seconds

    async def next_piece(self) -> bytes:
        try:
            async with asyncio.timeout_at(self._deadline):
                message = await self._receive()
        except TimeoutError:
            self.has_ended = True
            raise RequestTimeout from None
        if message["type"] != "http.request":
            raise HungUp
        piece: bytes = message.get("body", b"")
        self.size, self.has_ended = self.size + len(piece), not message.get("more_body")
        self._deadline = min(
            self._deadline + len(piece) / self._patience.bytes_a_second,
            self._clock() + self._patience.most_seconds,
        )
        return piece

    async def discard_the_rest(self) -> None:
        """A browser sends all of a body before it reads the reply. Hanging up would lose that."""
        with suppress(RequestTimeout, HungUp):
            while not self.has_ended and self.size < bodies.MOST_MB_DISCARDED * MB:
                await self.next_piece()


class Gateway:
    """The Flask app as an ASGI app, with a deadline and a limit for each body."""

    def __init__(self, app: Flask, settings: Settings, patience: Patience | None = None) -> None:
        self._app, self._settings, self._patience = app, settings, patience or Patience()
        # Threads start only as they are needed. With one for each connection, none ever waits.
        self._adapter: Any = WSGIMiddleware(self._wsgi, CONNECTIONS_A_WORKER)  # type: ignore[arg-type]
        self._newest = asyncio.Lock()
        self._routes = app.url_map.bind("")
        self._large_bodies: set[Arrival] = set()
        self._replies: set[asyncio.Task[None]] = set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._start_and_stop(receive, send)
        else:
            await self._serve(scope, receive, send)

    async def _start_and_stop(self, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        # A thread can outlast its connection, and could never end once the event loop has stopped.
        await asyncio.gather(*self._replies, return_exceptions=True)
        await send({"type": "lifespan.shutdown.complete"})

    async def _serve(self, scope: Message, receive: Receive, send: Send) -> None:
        body = Arrival(receive, self._patience)
        with suppress(HungUp, OSError), SpooledTemporaryFile(bodies.USUAL_BYTES) as file:
            try:
                await self._take_in(scope, body, file)
            except (HTTPException, OSError) as reason:  # an OSError is from the temporary file
                self._large_bodies.discard(body)
                refusal = reason if isinstance(reason, HTTPException) else TooManyRequests()
                discarding = asyncio.create_task(body.discard_the_rest())
                await asyncio.wait([discarding], timeout=SECONDS_BEFORE_REFUSING)
                await self._answer(scope, {"wsgi.input": BytesIO(), bodies.REFUSAL: refusal}, send)
                await discarding
            else:
                await self._answer(scope, {"wsgi.input": file}, send)
            finally:
                self._large_bodies.discard(body)

    async def _take_in(self, scope: Message, body: Arrival, file: IO[bytes]) -> None:
        headers, endpoint = dict(scope["headers"]), None
        if b"content-length" not in headers and b"transfer-encoding" not in headers:
            return
        with suppress(HTTPException):
            endpoint, _ = self._routes.match(scope["path"], scope["method"])
        content_type = headers.get(b"content-type", b"").decode("latin-1")
        most = bodies.most_bytes(endpoint, content_type, self._settings)
        while max(body.size, int(headers.get(b"content-length", 0))) <= most:
            if body.has_ended:
                file.seek(0)
                return
            file.write(await body.next_piece())
            # A small body, such as an answer, needs no room, so uploads cannot keep it out.
            if body.size > bodies.USUAL_BYTES:
                self._large_bodies.add(body)
                held = sum(each.size for each in self._large_bodies)
                if held > FILES_HELD * self._settings.file_mb * MB:
                    raise TooManyRequests
        raise RequestEntityTooLarge

    async def _answer(self, scope: Message, environ: WSGIEnvironment, send: Send) -> None:
        is_reading = True

        async def send_in_time(message: Message) -> None:
            nonlocal is_reading
            if is_reading:  # otherwise the rest is dropped, so that the thread comes free
                try:
                    async with asyncio.timeout(self._patience.most_seconds):
                        await send(message)
                except TimeoutError:
                    is_reading = False

        # The adapter takes only ASCII, and curl sends an address as it was typed.
        query = quote(scope["query_string"], safe=punctuation).encode()
        # With an underscore, a header could pass for one that only the proxy may set.
        headers = [(name, value) for name, value in scope["headers"] if b"_" not in name]
        changed = {"query_string": query, "headers": headers, "state": environ}
        async with self._newest:
            reply = asyncio.create_task(self._adapter({**scope, **changed}, None, send_in_time))
            self._replies.add(reply)
            reply.add_done_callback(self._replies.discard)
            await asyncio.wait([reply], timeout=HEAD_START_SECONDS)
        await reply

    def _wsgi(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ |= environ["asgi.scope"]["state"]
        environ["wsgi.input_terminated"] = True
        environ["wsgi.file_wrapper"] = lambda file, _: FileWrapper(file, PIECE_BYTES)
        return self._app(environ, start_response)

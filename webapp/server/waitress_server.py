"""waitress, set up for a room full of phones."""

import ctypes
import logging
import platform
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from webapp.app import create_app
from webapp.server import event_loop
from webapp.server.buffering import ForgivingParser
from webapp.server.share import Share
from webapp.settings import MB, Settings

PAGE_THREADS = 8
# Windows can watch only 512 sockets at once.
CONNECTIONS = 500 if sys.platform == "win32" else 4000


class _PatientChannel(HTTPChannel):
    """Leaves a reply to the thread that is writing it.

    Otherwise waitress's main loop spins over every connection for as long as that thread holds the
    buffer, and takes the interpreter from the very thread that it is waiting for.
    """

    parser_class = ForgivingParser

    def writable(self) -> bool:
        if self.requests and self.total_outbufs_len < self.adj.outbuf_high_watermark:
            return self.will_close
        return bool(self.total_outbufs_len or self.will_close or self.close_when_flushed)


class _NewestFirst(threading.Condition):
    """Wakes the thread that worked last. Taking all in turn finds each one's memory cold."""

    def notify(self, n: int = 1) -> None:
        self._waiters.rotate(1)  # type: ignore[attr-defined]
        super().notify(n)


def make_app(settings: Settings) -> Flask:
    # A busy moment is normal in a class, and no cause for a warning in the teacher's terminal.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    _share_memory_between_threads()
    return create_app(settings)


def make_server(
    app: Flask, listener: socket.socket, settings: Settings, share: Share
) -> Callable[[], None]:
    """Calling the result serves until Ctrl+C."""
    threads = ThreadedTaskDispatcher()
    threads.queue_cv = _NewestFirst(threads.lock)
    # Uploads that wait their turn hold a thread each, and pages must still find one.
    threads.set_thread_count(PAGE_THREADS + settings.converters + settings.waiting_uploads)
    connections: dict[int, Any] = {}
    server = create_server(
        app,
        map=connections,
        sockets=[listener],
        _dispatcher=threads,
        connection_limit=_connections_possible(),
        channel_timeout=60,
        # Keep reading during a request, to notice a browser that has gone.
        channel_request_lookahead=1,
        # A stalled download waits in a temporary file, and holds no thread.
        outbuf_high_watermark=1000 * MB,
        # Above the app's own limit, so that the refusal is ours and says why.
        max_request_body_size=max(1000, 4 * settings.file_mb) * MB,
        clear_untrusted_proxy_headers=not settings.behind_proxy,
    )

    class Channel(_PatientChannel):
        def service(self) -> None:
            if share.is_too_large():
                self.requests[0].headers["CONNECTION"] = "close"  # type: ignore[index]
            super().service()

    server.channel_class = Channel  # type: ignore[union-attr]

    def serve() -> None:
        with suppress(KeyboardInterrupt):
            event_loop.run(connections, share.takes_more)

    return serve


def _share_memory_between_threads() -> None:
    """glibc gives threads pools of their own, and each keeps what its largest build once took."""
    if platform.libc_ver()[0] == "glibc":
        arena_max = -8  # M_ARENA_MAX
        ctypes.CDLL(None).mallopt(arena_max, 1)


def _connections_possible() -> int:
    """Each connection is an open file, and macOS allows only 256 of those unless asked."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return CONNECTIONS if soft < 0 else min(CONNECTIONS, soft // 2)

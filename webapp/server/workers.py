"""A second process, for a year group. Python runs one thread at a time, so one uses one core."""

import multiprocessing
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from webapp.app import start_warming_up
from webapp.server.share import ABSENT, Share
from webapp.server.waitress_server import make_app, make_server
from webapp.settings import Settings

START_DELAY_SECONDS = 0.3  # the first pages go first


def prepare(listener: socket.socket, settings: Settings) -> Callable[[], None]:
    """Open the library and make the server. Calling the result serves until Ctrl+C."""
    app = make_app(settings)
    counts = multiprocessing.RawArray("i", [0, ABSENT])
    serve = make_server(app, listener, settings, Share(0, counts, settings.connections_alone))
    start_warming_up(app)
    if settings.second_process and (os.cpu_count() or 1) > 1:
        arguments = (listener, counts, settings)
        threading.Thread(target=_keep_second, args=arguments, daemon=True).start()
    return serve


def _keep_second(listener: socket.socket, counts: Any, settings: Settings) -> None:
    """If the second process cannot start, or dies, the first carries on alone."""
    time.sleep(START_DELAY_SECONDS)
    spawn = multiprocessing.get_context("spawn")
    with suppress(OSError, EOFError):
        ours, theirs = spawn.Pipe()
        process = spawn.Process(target=_second, args=(theirs, counts, settings), daemon=True)
        process.start()
        theirs.close()
        ours.recv()  # It gets the port only when it is ready, and can tell if we have gone.
        ours.send(listener)
        process.join()
    counts[1] = ABSENT


def _second(first: Connection, counts: Any, settings: Settings) -> None:
    def end_with_the_first() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=end_with_the_first, daemon=True).start()
    with suppress(KeyboardInterrupt, EOFError, ConnectionError):
        app = make_app(settings)
        start_warming_up(app).wait()
        first.send("ready")
        make_server(app, first.recv(), settings, Share(1, counts, settings.connections_alone))()

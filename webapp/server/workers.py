"""A second process, for a year group. Python runs one thread at a time, so one uses one core.

It takes no connection until the first process has a number of them, so one person's work is all
done in one place. After that, each new connection goes to whichever has fewer.
"""

import multiprocessing
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any

from webapp.app import start_warming_up, warm_up
from webapp.server.waitress_server import make_app, make_server
from webapp.settings import Settings

START_DELAY_SECONDS = 1.0  # the first pages go first
# The two read each other's count without a lock, so they must overlap, or neither might accept.
SLACK = 5
ABSENT = 10**9


def prepare(listener: socket.socket, settings: Settings) -> Callable[[], None]:
    """Open the library and make the server. Calling the result serves until Ctrl+C."""
    app = make_app(settings)
    counts = multiprocessing.RawArray("i", [0, ABSENT])
    serve = make_server(app, listener, settings, partial(_takes_more, 0, counts, settings))
    start_warming_up(app)
    if settings.second_process and (os.cpu_count() or 1) > 1:
        arguments = (listener, counts, settings)
        threading.Thread(target=_keep_second, args=arguments, daemon=True).start()
    return serve


def _takes_more(me: int, counts: Any, settings: Settings, connections: int) -> bool:
    counts[me] = connections
    if counts[0] < settings.connections_alone:
        return me == 0
    return bool(connections <= counts[1 - me] + SLACK)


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
        warm_up(app)
        first.send("ready")
        make_server(app, first.recv(), settings, partial(_takes_more, 1, counts, settings))()

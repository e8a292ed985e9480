"""Run the app under Granian, until Ctrl+C or until the terminal is closed."""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress
from functools import partial

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from webapp.app import create_warming_app
from webapp.cli.gateway import CONNECTIONS_A_WORKER, Gateway
from webapp.settings import Settings

LONGEST_HEAD = 100_000  # an address of 65,000 characters, and the cookies
# Marking a class is the longest request. The compose file and the systemd unit wait longer still.
SECONDS_TO_FINISH = 190


def run(host: str, port: int, settings: Settings) -> None:
    # Granian allows only one worker on Windows.
    has_second = settings.second_process and (os.cpu_count() or 1) > 1 and sys.platform != "win32"
    granian = Granian(
        "wordwalk",
        host,
        port,
        interface=Interfaces.ASGI,
        websockets=False,
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(max_buffer_size=LONGEST_HEAD),
        workers=2 if has_second else 1,
        backpressure=CONNECTIONS_A_WORKER,
        respawn_failed_workers=True,
        workers_kill_timeout=SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    )
    if sys.platform == "win32":
        # Granian's handlers never run there, because no signal wakes a thread that waits on a lock.
        # Let Ctrl+C and Ctrl+Break end this process as they usually do. The worker follows.
        for key in (signal.SIGINT, signal.SIGBREAK):
            granian.on_startup(partial(signal.signal, key, signal.SIG_DFL))
    else:
        _allow_open_files(2 * CONNECTIONS_A_WORKER)
        # Ctrl+C stops it at once. SIGTERM is left to Granian, which lets requests finish.
        granian.on_startup(partial(signal.signal, signal.SIGINT, lambda *_: os._exit(0)))
        # Granian takes a closed terminal's signal as an order to restart its workers. Give the
        # signal its usual meaning back: stop, or under nohup carry on.
        granian.on_startup(partial(signal.signal, signal.SIGHUP, signal.getsignal(signal.SIGHUP)))
    # An SQLite connection must not be carried across a fork.
    multiprocessing.set_start_method("spawn")
    granian.serve(target_loader=partial(_start_worker, settings), wrap_loader=False)


def _start_worker(settings: Settings) -> Gateway:
    threading.Thread(target=_end_with_parent, daemon=True).start()
    return Gateway(create_warming_app(settings), settings)


def _end_with_parent() -> None:
    """Stop this worker if the main process is killed, or it would keep the port for good."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def _allow_open_files(wanted: int) -> None:
    """Raise the limit on open files. Each connection is one, and macOS starts at only 256."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))

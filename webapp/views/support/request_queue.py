"""Let requests through one after another, without letting a slow one hold up the queue."""

import threading
import time
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

HEAD_START_SECONDS = 0.05


class RequestQueue:
    """A request starts when the one before has finished, or has had its head start.

    Python runs one thread at a time. Dozens that all want to run spend more on taking turns than
    on their pages, while those waiting here cost nothing.
    """

    def __init__(self, app: WSGIApplication) -> None:
        self._app = app
        self._front_of_queue = threading.Lock()
        self._previous_finished = threading.Event()
        self._next_start = 0.0

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["REQUEST_METHOD"] == "POST":
            return self._app(environ, start_response)  # uploads have a queue of their own
        finished = threading.Event()
        with self._front_of_queue:
            self._previous_finished.wait(self._next_start - time.monotonic())
            self._previous_finished = finished
            self._next_start = time.monotonic() + HEAD_START_SECONDS
        try:
            return self._app(environ, start_response)
        finally:
            finished.set()

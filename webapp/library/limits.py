"""Concurrency and rate limits, which keep one kind of work from taking the whole server."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from webapp.library.items import TryLater


class ConcurrencyLimit:
    """Lets `working` callers run at once and `waiting` more queue. It refuses any others."""

    def __init__(self, working: int, waiting: int, what: str) -> None:
        self._working = threading.Semaphore(working)
        self._inside = threading.Semaphore(working + waiting)
        self._refusal = (
            f"The server is busy with {working + waiting} {what}. Try again in a minute."
        )

    @contextmanager
    def turn(self) -> Iterator[None]:
        if not self._inside.acquire(blocking=False):
            raise TryLater(self._refusal)
        try:
            with self._working:
                yield
        finally:
            self._inside.release()


class RateLimit:
    """Allows each source `per_minute` actions a minute. `what` names them in the refusal."""

    def __init__(
        self, per_minute: int, what: str, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._per_minute = per_minute
        self._refusal = f"The limit is {per_minute} {what}. Wait a minute, then try again."
        self._clock = clock
        self._lock = threading.RLock()
        self._recent: deque[tuple[float, str]] = deque()
        self._counts: Counter[str] = Counter()

    def check(self, source: str) -> None:
        with self._lock:
            while self._recent and self._recent[0][0] <= self._clock() - 60:
                _, oldest = self._recent.popleft()
                self._counts[oldest] -= 1
                if not self._counts[oldest]:
                    del self._counts[oldest]
            if self._counts[source] >= self._per_minute:
                raise TryLater(self._refusal)

    def count(self, source: str) -> None:
        with self._lock:
            self.check(source)
            self._recent.append((self._clock(), source))
            self._counts[source] += 1


class GuessLimit:
    """Limits tries at a secret, without locking out a school that shares one address.

    A browser that tries too often is refused. A guesser can pose as many browsers, so when there
    are too many tries in all, each waits in one slow queue. A right one still gets through it.
    """

    A_BROWSER, IN_ALL, WAITING, SECONDS_EACH = 10, 30, 30, 1.0

    def __init__(self, what: str) -> None:
        self._by_browser = RateLimit(self.A_BROWSER, f"tries at {what} a minute")
        self._in_all = RateLimit(self.IN_ALL, what)
        self._queue = ConcurrencyLimit(1, self.WAITING, f"tries at {what}")

    def admit(self, browser: str) -> None:
        """Call this before looking at the guess, so that a quick reply gives nothing away."""
        self._by_browser.count(browser)
        try:
            self._in_all.count("")
        except TryLater:
            with self._queue.turn():
                time.sleep(self.SECONDS_EACH)


class UploadRate(RateLimit):
    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(per_minute, "uploads a minute from one network", clock)

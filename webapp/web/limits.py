"""Concurrency and rate limits, which keep one kind of work from taking the whole server."""

import threading
import time
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from flask import Flask, current_app, request

from webapp.core.errors import Missing, NotAllowed, TryLater
from webapp.settings import Settings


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


@contextmanager
def guessing(counters: Sequence[tuple[RateLimit, str]]) -> Iterator[None]:
    """Count a try that is refused against each limit, for its source.

    Past a limit the right answer is refused too, or guessing could simply go on.
    """
    for limit, source in counters:
        limit.check(source)
    try:
        yield
    except (Missing, NotAllowed):
        for limit, source in counters:
            limit.count(source)
        raise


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


class UploadLimit:
    """How often uploads may come from one network, and how many are read at once."""

    def __init__(self, settings: Settings) -> None:
        self._are_allowed = settings.uploads
        self._rate = RateLimit(settings.uploads_per_minute, "uploads a minute from one network")
        self._readers = ConcurrencyLimit(settings.converters, settings.waiting_uploads, "uploads")

    def admit(self) -> None:
        """Refuse an upload if uploads are off, or if this network has sent too many."""
        if not self._are_allowed:
            raise NotAllowed("Uploads are turned off on this server. Use what is in the library.")
        self._rate.count(request.remote_addr or "")

    def turn(self) -> AbstractContextManager[None]:
        """Admit an upload, and wait for a reader to be free before its files are loaded."""
        self.admit()
        return self._readers.turn()


class Limits:
    """Every limit of one worker."""

    def __init__(self, settings: Settings) -> None:
        # Students have their own, so that a teacher never waits behind them.
        self.uploads, self.students_uploads = UploadLimit(settings), UploadLimit(settings)
        self.long_pages: dict[str | None, ConcurrencyLimit] = defaultdict(
            lambda: ConcurrencyLimit(1, 199, "long pages")
        )
        # A class can take minutes, and goes on if its teacher leaves, so it has turns of its own.
        self.own_checks = ConcurrencyLimit(2, 40, "checks")
        self.class_checks = ConcurrencyLimit(4, 4, "classes to mark")
        self.password_guesses, self.key_guesses = GuessLimit("passwords"), GuessLimit("keys")
        self.wrong_codes_by_address = RateLimit(
            settings.wrong_codes_per_minute, "wrong codes a minute from one network"
        )
        # Far below that, so that one student cannot lock out a school behind its proxy.
        self.wrong_codes_by_browser = RateLimit(10, "wrong codes a minute")
        # A misspelling is not counted. One guesser meets a narrow limit, and shuts nobody else out.
        self.wrong_words_by_browser = RateLimit(3, "wrong secret words a minute")
        self.wrong_words_by_address = RateLimit(10, "wrong secret words a minute from one network")
        self.wrong_words_by_class = RateLimit(30, "wrong secret words a minute in one class")


def install(app: Flask, settings: Settings) -> None:
    app.extensions["wordwalk.limits"] = Limits(settings)


def limits() -> Limits:
    found: Limits = current_app.extensions["wordwalk.limits"]
    return found

"""Built indexes, kept within a number of bytes and built once however many people ask."""

import sys
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar, cast

T = TypeVar("T")


class Cache:
    """A least-recently-used cache of up to `most_bytes`, which threads may share.

    A value that would take over half of the room is held outside it, until another such of its
    `kind` comes. Otherwise others would push it out, and a class would build it again for each
    page.
    """

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes = most_bytes
        self.bytes_held = 0
        self._lock = threading.Lock()
        self._built: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._large: dict[str, tuple[Hashable, Any]] = {}
        self._building: dict[Hashable, Future[Any]] = {}

    def get(
        self, key: Hashable, build: Callable[[], T], size_of: Callable[[T], int], kind: str = ""
    ) -> T:
        """The value for a key, built if need be. Others who ask meanwhile wait for that build."""
        with self._lock:
            if kind in self._large and self._large[kind][0] == key:
                return cast(T, self._large[kind][1])
            if key in self._built:
                self._built.move_to_end(key)
                return cast(T, self._built[key][0])
            mine: Future[T] = Future()
            future = self._building.setdefault(key, mine)
        if future is mine:
            try:
                value = build()
                # A key may hold whatever was typed, and be far larger than its value.
                self._keep(key, value, size_of(value) + sys.getsizeof(repr(key)), kind)
                mine.set_result(value)
            except BaseException as error:
                mine.set_exception(error)
            with self._lock:
                del self._building[key]
        return cast(T, future.result())

    def _keep(self, key: Hashable, value: object, size: int, kind: str) -> None:
        with self._lock:
            if 2 * size > self.most_bytes:
                self._large[kind] = key, value
                return
            self._built[key] = value, size
            self.bytes_held += size
            while self.bytes_held > self.most_bytes:
                _, (_, freed) = self._built.popitem(last=False)
                self.bytes_held -= freed

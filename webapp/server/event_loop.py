"""A main loop for waitress whose cost does not grow with the number of idle connections.

waitress's own asks every connection what it is waiting for, several times for each request. With
600 phones connected, that took as long as making the pages.
"""

import selectors
import time
from collections.abc import Callable
from typing import Any

from waitress import wasyncore

SWEEP_SECONDS = 1
ASK_AGAIN_SECONDS = 0.1


def run(connections: dict[int, Any], takes_more: Callable[[int], bool]) -> None:
    """Serve waitress's table of sockets until it is empty."""
    selector = selectors.DefaultSelector()
    watched: dict[Any, selectors.SelectorKey] = {}
    changed: set[Any] = set()
    next_sweep = 0.0
    (listener,) = (each for each in connections.values() if each.accepting)
    while connections:
        if time.monotonic() >= next_sweep:  # for connections that have timed out
            changed.update(connections.values())
            next_sweep = time.monotonic() + SWEEP_SECONDS
        # A connection changes when it has an event, or while a thread is answering it.
        being_answered = {each for each in changed if getattr(each, "requests", None)}
        # Closed ones go first, because a new connection may have taken a closed one's number.
        for connection in sorted(changed - {listener}, key=lambda each: each.socket is not None):
            _watch(selector, watched, connection, _events_wanted(connection))
        listens = _events_wanted(listener) * takes_more(len(listener.active_channels))
        _watch(selector, watched, listener, listens)
        changed = being_answered
        for key, events in selector.select(SWEEP_SECONDS if listens else ASK_AGAIN_SECONDS):
            connection = key.data
            changed.add(connection)
            if events & selectors.EVENT_READ:
                wasyncore.read(connection)
            if events & selectors.EVENT_WRITE and connection.socket is not None:
                wasyncore.write(connection)
            if connection is listener:
                changed.add(next(reversed(connections.values())))


def _events_wanted(connection: Any) -> int:
    if connection.socket is None:
        return 0
    reads = selectors.EVENT_READ if connection.readable() else 0
    return reads | (selectors.EVENT_WRITE if connection.writable() else 0)


def _watch(
    selector: selectors.BaseSelector,
    watched: dict[Any, selectors.SelectorKey],
    connection: Any,
    events: int,
) -> None:
    key = watched.get(connection)
    if key and key.events != events:
        selector.unregister(watched.pop(connection).fd)
    if events and connection not in watched:
        watched[connection] = selector.register(connection.socket.fileno(), events, connection)

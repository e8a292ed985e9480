"""Whether another device has reached this server lately. All that is kept is the time."""

import time
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import psutil

FILE_NAME = "reached.stamp"
# A laptop may be carried to another room and another wifi without a restart.
REMEMBERED_SECONDS = 30 * 60
_SECONDS_BETWEEN_STAMPS = 60


class Reach:
    """The time is that of an empty file, so that every worker sees it."""

    def __init__(self, folder: Path) -> None:
        self._stamp = folder / FILE_NAME
        self._next_stamp = 0.0

    def note(self, client: str) -> None:
        if time.time() >= self._next_stamp and is_another_device(client):
            self._next_stamp = time.time() + _SECONDS_BETWEEN_STAMPS
            with suppress(OSError):  # no page should fail for this
                self._stamp.touch()

    def is_recent(self) -> bool:
        with suppress(OSError):
            return self._stamp.stat().st_mtime > time.time() - REMEMBERED_SECONDS
        return False

    def forget(self) -> None:
        with suppress(OSError):
            self._stamp.unlink()


def is_another_device(client: str) -> bool:
    """Whether an IP address is none of this computer's own."""
    try:
        address = ip_address(client.removeprefix("::ffff:"))
    except ValueError:
        return False
    if address.is_loopback:
        return False
    adapters = psutil.net_if_addrs().values()
    # An IPv6 address may end with % and its adapter's name.
    own = {each.address.partition("%")[0] for addresses in adapters for each in addresses}
    return str(address) not in own

"""Answer an upload that waitress has no room to hold, where it would drop the connection."""

import io
from contextlib import suppress
from typing import Any

from waitress.parser import HTTPRequestParser


class _FailedBody(io.RawIOBase):
    def __init__(self, error: OSError) -> None:
        self._error = error

    def readinto(self, buffer: Any) -> int:
        raise self._error


class _ForgivingBuffer:
    """Waitress's buffer for a body. If its disk fails, the rest is taken in and thrown away."""

    def __init__(self, buffer: Any) -> None:
        self._buffer = buffer
        self._length = 0
        self._error: OSError | None = None

    def __len__(self) -> int:
        return self._length

    def append(self, data: bytes) -> None:
        self._length += len(data)
        try:
            if not self._error:
                self._buffer.append(data)
        except OSError as error:
            self._error = error
            self.close()

    def getfile(self) -> Any:
        """Reading a body that was lost raises the disk's error, for the app to explain."""
        return _FailedBody(self._error) if self._error else self._buffer.getfile()

    def close(self) -> None:
        with suppress(OSError):  # closing writes out what is pending, and may fail in the same way
            self._buffer.close()


class ForgivingParser(HTTPRequestParser):
    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        receiver: Any = self.body_rcv
        if receiver is not None:
            receiver.buf = _ForgivingBuffer(receiver.buf)

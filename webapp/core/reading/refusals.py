"""Why a file cannot be read, and what to do about it."""

from collections.abc import Iterator
from contextlib import contextmanager

from webapp.core.errors import InputError, shorten
from webapp.core.reading.cleaning import one_line
from webapp.core.reading.model import MEGABYTE


class Unreadable(InputError):
    """A file that cannot be read."""

    def __init__(self, message: str) -> None:
        super().__init__(message, field="file")


class OverLimit(Unreadable):
    """A file that is not read because it passes a limit."""


def quoted_name(name: str) -> str:
    """Return a file's name in quotation marks, or "The file" if it has none."""
    shown = one_line(name[:500])
    return f"“{shorten(shown, 80)}”" if shown else "The file"


def refusal(name: str, problem: str) -> Unreadable:
    """Return a refusal whose message is the file's name, then the problem and the way out."""
    return Unreadable(f"{quoted_name(name)} {problem}")


def over_limit(name: str, problem: str) -> OverLimit:
    return OverLimit(f"{quoted_name(name)} {problem}")


def size_in_words(byte_count: int) -> str:
    """Return a size such as '64 MB', '1.5 MB' or '2,000 bytes'."""
    if byte_count < MEGABYTE:
        return f"{byte_count:,} bytes"
    return f"{byte_count / MEGABYTE:,g} MB"


def empty(name: str) -> Unreadable:
    return refusal(
        name, "is empty: there is no text in it. Check that you saved it, and try again."
    )


def cut_off(name: str) -> Unreadable:
    return refusal(
        name, "is cut off: its end is missing. Download or save it again, then upload the new copy."
    )


def damaged(name: str) -> Unreadable:
    return refusal(
        name, "is damaged and can't be opened. Download or save it again, then upload the new copy."
    )


def password(name: str) -> Unreadable:
    return refusal(name, "is locked with a password. Save a copy without one, and upload that.")


def only_pictures(name: str, kind: str) -> Unreadable:
    return refusal(
        name,
        f"is a scanned {kind}: it holds pictures of pages, but no text. "
        "Run it through text recognition (OCR) first, or upload the original document.",
    )


@contextmanager
def failures_refused(name: str) -> Iterator[None]:
    """Turn a parser's failure into a refusal, since a damaged file can make it raise anything."""
    try:
        yield
    except Unreadable:
        raise
    except MemoryError:
        problem = "needs too much memory to open. Save it as plain text or CSV, and upload that."
        raise over_limit(name, problem) from None
    except Exception:
        raise damaged(name) from None

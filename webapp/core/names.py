"""Names that people type, made fit to show and to save under."""

import re
import unicodedata
from pathlib import PurePosixPath

from webapp.core.errors import shorten

LONGEST_NAME = 80
# Control characters, and the marks that would make a name read backwards.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def tidy_name(typed: str) -> str:
    """A typed name on one line, without control characters, and cut to `LONGEST_NAME`."""
    printable = _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", typed))
    return shorten(" ".join(printable.split()), LONGEST_NAME)


def file_name(sent: str) -> str:
    """A name that is safe to save under: no folders, and the ending kept."""
    last = PurePosixPath(re.split(r"[/\\]", sent)[-1])
    return (tidy_name(last.stem) + tidy_name(last.suffix)).lstrip(".") or "file"

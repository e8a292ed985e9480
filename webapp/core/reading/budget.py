"""The size limits of one reading, counted across all of its files and archives."""

from webapp.core.reading.model import ReadingLimits
from webapp.core.reading.refusals import OverLimit, over_limit, quoted_name, size_in_words

MOST_FILES = 5_000
DEEPEST_ZIP = 3


class Budget:
    """Counts what one reading has used. What would pass a limit raises OverLimit instead."""

    def __init__(self, limits: ReadingLimits) -> None:
        self.limits = limits
        self._files = 0
        self._unpacked_bytes = 0
        self._text_bytes = 0

    def check_file(self, name: str, byte_count: int) -> None:
        if byte_count > self.limits.file_bytes:
            raise over_limit(
                name,
                f"is too large: the limit is {size_in_words(self.limits.file_bytes)} a file. "
                "Upload a part of it.",
            )

    def check_zip_depth(self, name: str, depth: int) -> None:
        if depth > DEEPEST_ZIP:
            raise over_limit(
                name,
                f"is a zip inside too many other zips: the limit is {DEEPEST_ZIP} levels. "
                "Unpack it, and upload the files themselves.",
            )

    def check_characters(self, name: str, character_count: int) -> None:
        """Refuse a text that is still growing, since each character will take at least one byte."""
        if self._text_bytes + character_count > self.limits.text_bytes:
            raise too_much_text(quoted_name(name), self.limits)

    def spend_files(self, name: str, count: int) -> None:
        if self._files + count > MOST_FILES:
            raise over_limit(
                name, f"makes too many files: the limit is {MOST_FILES:,} at once. Upload fewer."
            )
        self._files += count

    def spend_unpacked(self, name: str, byte_count: int) -> None:
        if self._unpacked_bytes + byte_count > self.limits.unpacked_bytes:
            raise over_limit(
                name,
                f"is over the limit of {size_in_words(self.limits.unpacked_bytes)} in all once it "
                "is unpacked. Use a smaller part of it.",
            )
        self._unpacked_bytes += byte_count

    def spend_text(self, name: str, text: str) -> None:
        self.check_characters(name, size := utf8_size(text))
        self._text_bytes += size


def utf8_size(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode(errors="replace"))


def too_much_text(subject: str, limits: ReadingLimits) -> OverLimit:
    return OverLimit(
        f"{subject} is too long: the limit is {size_in_words(limits.text_bytes)} of text "
        "in one upload. Use a smaller part of it."
    )

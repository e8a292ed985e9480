"""Drop the header and the licence that Project Gutenberg wraps around a book."""

import re

from webapp.core.errors import counted

_GAP = r"\s{1,20}"
_PROJECT = rf"(?:(?:THE|THIS){_GAP})?(?:COPYRIGHTED{_GAP})?PROJECT{_GAP}GUTENBERG"
_EBOOK = rf"{_GAP}E-?(?:BOOK|TEXT)"
_STARS = r"[ \t\xa0*]{0,80}+"
# A PDF may wrap a marker's title over several lines, and Markdown takes its stars for emphasis.
_TITLE = r"(?:[^*]{0,300}+\*{2,}|[^\n]{0,300})"
_MARKER = re.compile(
    rf"^{_STARS}(?:"
    rf"(?P<start>START{_GAP}OF{_GAP}{_PROJECT}{_EBOOK}{_TITLE}"
    r"|END\*\s?THE SMALL PRINT[^\n]{0,200})"
    rf"|END{_GAP}OF{_GAP}{_PROJECT}(?:{_EBOOK}|['’]s\s)"
    r")",
    re.IGNORECASE | re.MULTILINE,
)
_LONGEST_HEADER = 30_000
_LONGEST_FOOTER = 40_000
LEFT_OUT = "Project Gutenberg's header and footer were left out"


def without_boilerplate(text: str) -> tuple[str, tuple[str, ...]]:
    """Return the text between each book's start and end markers, and notes on what was cut."""
    if "Gutenberg" not in text and "GUTENBERG" not in text:
        return text, ()
    markers = list(_MARKER.finditer(text))
    if not markers:
        return text, ()
    starts = [0, *(marker.end() for marker in markers)]
    ends = [*(marker.start() for marker in markers), len(text)]
    kept = []
    for before, start, end, after in zip(
        [None, *markers], starts, ends, [*markers, None], strict=True
    ):
        is_header = after and after["start"] and end - start < _LONGEST_HEADER
        is_footer = before and not before["start"] and end - start < _LONGEST_FOOTER
        # Anything longer than a header or a footer can be is somebody's text.
        if not (is_header or is_footer):
            kept.append(text[start:end].strip("\n"))
    dropped = counted(len(text) - sum(map(len, kept)), "character")
    notes = [f"{LEFT_OUT} ({dropped})."]
    if markers[-1]["start"]:
        notes.append("The book has no end marker, so it may be cut off. Check how it ends.")
    return "\n\n".join(kept).rstrip() + "\n", tuple(notes)

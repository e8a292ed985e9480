"""A web page saved as one file: .mhtml from Chrome, Edge or Word, and .webarchive from Safari."""

import re

from webapp.core.reading.model import SourceFile
from webapp.core.reading.refusals import cut_off, damaged, failures_refused

_MAIL_HEADERS = re.compile(
    rb"(?:\xef\xbb\xbf)?(?:(?:[\w-]++:|[ \t]).*\n)*?content-type:\s*multipart/related", re.I
)


def is_saved_page(data: bytes) -> bool:
    return _is_web_archive(data) or bool(_MAIL_HEADERS.match(data[:8000]))


def main_page(file: SourceFile) -> SourceFile:
    """Return the page's own HTML, without the pictures and styles that were saved with it."""
    import email.policy
    import plistlib
    from email.errors import CloseBoundaryNotFoundDefect

    with failures_refused(file.name):
        if _is_web_archive(file.data):
            page = plistlib.loads(file.data)["WebMainResource"]["WebResourceData"]
            return SourceFile(file.name, bytes(page))
        data = file.data.removeprefix(b"\xef\xbb\xbf")
        message = email.message_from_bytes(data, policy=email.policy.default)
        if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
            raise cut_off(file.name)
        body = message.get_body(("html",))
        if not (body and isinstance(page := body.get_payload(decode=True), bytes)):
            raise damaged(file.name)
        return SourceFile(file.name, page)


def _is_web_archive(data: bytes) -> bool:
    return data.startswith(b"bplist00") and b"WebMainResource" in data

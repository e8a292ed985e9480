"""Links and QR codes that work on other devices."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import request

from webapp.services import services
from webapp.web.guards import host_name
from webapp.web.hosts import is_this_computer

# Past this, the squares are too fine for a phone to read across a room.
LONGEST_QR_LINK = 1000


@dataclass(frozen=True)
class Share:
    path: str
    url: str
    qr_svg: str | None
    only_this_computer: bool


def is_own_path(path: str) -> bool:
    """Whether a link to this path stays inside Wordwalk."""
    inside = path.startswith(f"{request.script_root}/") and not path.startswith(("//", "/\\"))
    return inside and path.isprintable()


def public_address(path: str) -> str:
    """A path's whole link, at the class's address even if the teacher is on localhost."""
    public = services().settings.public_url
    if public and is_this_computer(host_name()):
        return public.rstrip("/") + path.removeprefix(request.script_root)
    return f"{request.scheme}://{request.host}{path}"


def share_of(path: str) -> Share:
    """A path's link and QR code."""
    url = public_address(path)
    qr_svg = _qr_code(url) if len(url.encode()) <= LONGEST_QR_LINK else None
    return Share(path, url, qr_svg, is_this_computer(urlsplit(url).hostname or ""))


@lru_cache(maxsize=64)
def _qr_code(url: str) -> str:
    # `make` may choose Micro QR, which phones do not read.
    code = segno.make_qr(url, encoding="utf-8")
    return str(
        code.svg_inline(omitsize=True, dark="#000", light="#fff", svgclass=None, lineclass=None)
    )

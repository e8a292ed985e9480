"""Make replies small and cacheable, for poor wifi."""

import gzip
import mimetypes
import zlib
from functools import cache

from flask import Flask, Response, request

from webapp.resources import ROOT

WORTH_COMPRESSING = range(1_000, 3_000_000)
_TEXT_TYPES = ("text/", "image/svg+xml", "application/json")


def install(app: Flask) -> None:
    # The Windows registry can call these text/plain, which browsers then refuse to use.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("font/woff2", ".woff2")
    app.add_template_global(static_url)
    app.after_request(_compress)


def static_url(name: str) -> str:
    return f"{request.script_root}/static/{name}?v={_checksum(name)}"


@cache
def _checksum(name: str) -> str:
    return f"{zlib.crc32((ROOT / 'static' / name).read_bytes()):x}"


def _compress(response: Response) -> Response:
    if response.content_encoding or (response.content_length or 0) not in WORTH_COMPRESSING:
        return response
    if not (response.content_type or "").startswith(_TEXT_TYPES):
        return response
    response.vary.add("Accept-Encoding")
    if request.accept_encodings["gzip"] and response.status_code not in (206, 304):
        response.direct_passthrough = False
        response.set_data(gzip.compress(response.get_data(), compresslevel=1, mtime=0))
        response.content_encoding = "gzip"
        if etag := response.get_etag()[0]:
            response.set_etag(etag, weak=True)
    return response

"""Checks on every request, and the headers on every reply."""

from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.wrappers import Response as BaseResponse

from webapp.core.errors import InputError, NotAllowed, quoted
from webapp.services import services
from webapp.web.hosts import is_trusted_host


def content_policy(sources: str = "'self'") -> str:
    """The Content Security Policy of a page whose scripts and styles come from these sources."""
    return (
        f"default-src 'none'; script-src {sources}; style-src {sources}; font-src 'self'; "
        "img-src 'self' blob:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )


HEADERS = {
    "Content-Security-Policy": content_policy(),
    "X-Content-Type-Options": "nosniff",
    # "no-referrer" would turn the Origin of our own posts into "null".
    "Referrer-Policy": "same-origin",
}


def install(app: Flask) -> None:
    app.before_request(_check_host)
    app.before_request(_refuse_cross_site_posts)
    app.after_request(_add_headers)


def allow_the_frame(page: BaseResponse, sources: str = "'self'") -> BaseResponse:
    """Let a page hold the lab's sandbox. Its own scripts and styles come from these sources."""
    page.headers["Content-Security-Policy"] = f"{content_policy(sources)}; frame-src 'self'"
    return page


def host_name() -> str:
    return _split(f"//{request.host}")[1]


def _check_host() -> None:
    if not (name := host_name()):
        raise InputError(
            f"Wordwalk cannot answer to the name {quoted(request.headers.get('Host', ''))}, "
            "because a web address may hold only letters, digits, dots and hyphens. "
            "Use the computer's IP address instead."
        )
    if not is_trusted_host(name, services().settings.host_names):
        raise InputError(
            f"Wordwalk does not answer to the name {quoted(name)}. "
            "Whoever runs it can add the name to WORDWALK_ALLOWED_HOSTS."
        )


def _refuse_cross_site_posts() -> None:
    """Raise NotAllowed for a form that was posted from another site.

    On plain http browsers send no Sec-Fetch-Site, but they do name a post's Origin.
    """
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    source = request.headers.get("Origin") or request.headers.get("Referer")
    elsewhere = source is not None and _split(source)[0] != request.host.lower()
    if elsewhere or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise NotAllowed("That form came from another site. Open Wordwalk and send it from there.")


def _split(address: str) -> tuple[str, str]:
    """The host with its port, and without."""
    try:
        parts = urlsplit(address)
    except ValueError:
        return "", ""
    return parts.netloc.lower(), parts.hostname or ""


def _add_headers(response: Response) -> Response:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response

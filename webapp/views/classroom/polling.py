"""A live page asks for itself again with the revision that it shows. No thread waits for it."""

from flask import Response, redirect, request

from webapp.web.rendering import Page


def unchanged(revision: str) -> Response | None:
    """The empty reply to a poll, if the page that asks is up to date."""
    if request.args.get("revision") != revision:
        return None
    return Response(status=204, headers={"Cache-Control": "no-store"}, content_type="")


def go_to(address: str) -> Page:
    """Load another page whole. A script is told where, since a redirect would not move its page."""
    if "HX-Request" not in request.headers:
        return redirect(address, 303)
    return Response(
        status=204, headers={"Cache-Control": "no-store", "HX-Redirect": address}, content_type=""
    )

"""The frame that a student's code runs in, and the files that the lab's page hands to it.

The page fetches those files, because a browser caches nothing for a frame that has no origin. So
the frame needs no network at all, and is allowed none.
"""

import base64
import hashlib
import inspect
from functools import cache

from flask import Blueprint, Response

from webapp.core.checking.lab import harness
from webapp.resources import ROOT
from webapp.web.delivery import static_url

blueprint = Blueprint("code_sandbox", __name__)

_PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
_FILES = {name: f"vendor/pyodide/{name}.gz" for name in [*_PYODIDE, "pyodide-lock.json"]}


@blueprint.get("/code/sandbox")
def frame() -> Response:
    script = (ROOT / "static/lab/frame.js").read_text("utf-8")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    page = Response(
        f'<!doctype html><html lang="en"><title>Python</title><script>{script}</script>'
    )
    page.headers["Content-Security-Policy"] = (
        f"sandbox allow-scripts; default-src 'none'; script-src 'sha256-{digest}' data: "
        "'wasm-unsafe-eval'; worker-src data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'self'"
    )
    return page


def python_parts() -> dict[str, object]:
    """What the page needs to start Python. Each file has its address and its unpacked size."""
    files = {name: [static_url(path), _unpacked_size(path)] for name, path in _FILES.items()}
    return {"files": files, "worker": static_url("lab/worker.js"), "harness": _harness_source()}


@cache
def _unpacked_size(path: str) -> int:
    """The unpacked size, which a gzip file gives in its last four bytes."""
    return int.from_bytes((ROOT / "static" / path).read_bytes()[-4:], "little")


@cache
def _harness_source() -> str:
    return inspect.getsource(harness)

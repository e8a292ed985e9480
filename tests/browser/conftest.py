import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.commands import serving

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"]
# A classroom is plain http under a name that is not localhost, where browsers are stricter.
FLAGS = [
    "--host-resolver-rules=MAP classroom.test 127.0.0.1, MAP other.test 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
]

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        found = next(filter(None, map(shutil.which, BROWSERS)), playwright.chromium.executable_path)
        if not Path(found).exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(
                "put Chromium or Chrome on PATH, or run: uv run playwright install chromium"
            )
        launched = playwright.chromium.launch(executable_path=found, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data"), WORDWALK_SECOND_PROCESS="off") as server:
        yield f"http://classroom.test:{server.port}"


@pytest.fixture
def new_page(browser, site):
    """Open a browser with cookies of its own. A script error or a policy breach fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        contexts.append(browser.new_context(base_url=site, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(
    params=[True, pytest.param(False, marks=pytest.mark.slow)], ids=["scripts", "no scripts"]
)
def either_page(request, new_page):
    return new_page(java_script_enabled=request.param)

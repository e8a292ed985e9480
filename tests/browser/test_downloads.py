"""On a classroom's plain http, Chrome holds back every kind of file but a few.

Playwright saves a download before Chrome can judge it, so here Chrome is left to save for itself.
"""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import BROWSERS, FLAGS
from tests.browser.test_main_jobs import follow, take_away
from tests.browser.webdrivers import eventually
from tests.commands import wordwalk
from tests.core.checking.lab.solutions import LADDER

pytestmark = pytest.mark.slow


@pytest.fixture
def downloads(tmp_path):
    (tmp_path / "downloads").mkdir()
    return tmp_path / "downloads"


@pytest.fixture
def chrome(browser, site, tmp_path, downloads):
    profile = tmp_path / "profile"
    (profile / "Default").mkdir(parents=True)
    preferences = {"download": {"default_directory": str(downloads)}}
    (profile / "Default/Preferences").write_text(json.dumps(preferences))
    chromium = browser.browser_type
    found = next(filter(None, map(shutil.which, BROWSERS)), chromium.executable_path)
    with chromium.launch_persistent_context(
        profile, executable_path=found, args=FLAGS, base_url=site
    ) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        yield page


def saved(downloads, pattern):
    """The one file in the folder, once it has such a name."""

    def find():
        assert [file.match(pattern) for file in downloads.iterdir()] == [True]
        return next(downloads.iterdir())

    return eventually(find, 20)


def test_this_chrome_does_hold_back_a_zip_and_the_page_says_what_to_do(chrome, downloads):
    chrome.goto("/check")
    chrome.get_by_role("link", name="Ladders kit").click()
    saved(downloads, "Unconfirmed*")
    chrome.wait_for_timeout(2000)
    assert not list(downloads.glob("*.zip"))
    expect(chrome.locator(".kits")).to_contain_text("choose Keep")


@pytest.mark.parametrize(
    ("host", "name"), [("classroom.test", "ladder.txt"), ("127.0.0.1", "ladder.py")]
)
def test_a_student_saves_their_code_and_opens_it_again(chrome, site, downloads, host, name):
    chrome.on("dialog", lambda dialog: dialog.accept())
    chrome.goto(site.replace("classroom.test", host) + "/code")
    chrome.locator(".cm-line").first.click()
    chrome.keyboard.press("Control+A")
    chrome.keyboard.insert_text(f"# Zoé\n{LADDER}")
    chrome.get_by_role("button", name="Download").click()
    file = saved(downloads, name)
    assert wordwalk("check", "functions", "ladder", file).returncode == 0
    chrome.get_by_role("button", name="Start again").click()
    expect(chrome.locator("#editor")).not_to_contain_text("# Zoé")
    chrome.set_input_files("#file", file)
    expect(chrome.locator("#editor")).to_contain_text("# Zoé")


def test_a_browser_that_cannot_run_the_lab_saves_the_task(chrome, downloads):
    chrome.add_init_script("delete window.WebAssembly")
    chrome.goto("/code?track=writer")
    chrome.get_by_role("link", name="Download the task").click()
    assert "check functions writer writer.txt" in saved(downloads, "writer.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("address", "link", "name"),
    [
        ("/morphs?word=cat", "Download the whole 1-morphs file", "morphs.txt"),
        ("/library/item?dictionary=english", "Download as plain text", "English.txt"),
        ("/writer?text=alice&seed=1", "Download as text", "passage-1.txt"),
        ("/writer/map?text=alice", "Download CSV", "map-n3.csv"),
        ("/writer/phrases?text=alice", "Download CSV", "phrases.csv"),
        ("/ladder/compare?from=code&to=data", "Download CSV", "searches.csv"),
    ],
)
def test_a_students_other_downloads_arrive(chrome, downloads, address, link, name):
    chrome.goto(address)
    (follow if "library" in address else take_away)(chrome, link)
    assert saved(downloads, name).stat().st_size

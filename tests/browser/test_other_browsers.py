"""The main journeys in Firefox, and in WebKit, which is Safari's engine."""

import pytest

from tests.browser.webdrivers import ENTER, RIGHT, firefox, webkit
from tests.core.checking.lab.solutions import LADDER

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=[firefox, webkit], ids=["firefox", "webkit"])
def other(request, site, tmp_path_factory):
    address = site.replace("classroom.test", "127.0.0.1")
    with request.param(tmp_path_factory.mktemp("profile"), address) as browser:
        yield browser


def test_finding_ladders(other):
    other.open("/")
    other.fill("#from", "lovx")
    other.fill("#to", f"hate{ENTER}")
    other.expect("#message", "“lovx” is not in the dictionary")
    other.click("#message a[href*='from=love']")
    other.expect("#headline", "love → hate: 3 steps")


def test_stepping_far_past_safaris_limit_on_the_history(other):
    other.open("/ladder/search?from=cold&to=warm")
    other.press(RIGHT, 130)
    other.expect("#headline", "step 130 of")


def test_uploading_a_text_and_writing(other, tmp_path):
    (tmp_path / "owls.txt").write_text("The owl read a book. The owl ate a pear.")
    other.open("/texts")
    other.choose_file("#text-file", tmp_path / "owls.txt")
    other.click("#text-upload")
    other.expect(".preview", "The owl read")
    other.click(".headline a[href^='/writer']")
    other.expect(".passage", "owl")
    other.click("#marks")
    other.expect(".figures", "Longest copied run")


def test_chatting(other):
    other.open("/writer/chat")
    other.fill("#ask", f"what is the capital of japan{ENTER}")
    other.expect(".passage", "Tokyo")


def test_presenting(other):
    other.open("/ladder")
    other.click("#present")
    is_hidden = other.run("return document.querySelector('form summary').offsetParent === null")
    other.click("#present")  # the next test has the same browser
    assert is_hidden


def test_winning_a_game(other):
    other.open("/ladder/play?from=cat&to=cog&moves=cot")
    other.fill("#word", f"cog{ENTER}")
    other.expect(".narration", "That is par")


def test_checking_a_ladder(other):
    other.open("/check")
    other.fill("textarea", "cold cord ward warm")
    other.click(".checking button")
    other.expect("#headline", "1 finding")


def test_passing_a_stage_in_the_lab(other):
    other.open("/code")
    other.run("localStorage.setItem('wordwalk.lab.ladder.code', arguments[0])", LADDER)
    other.open("/code?stage=3")
    other.wait_until("return document.getElementById('loading').hidden")
    other.click("#check")
    other.expect("#outcome h2", "Stage 3 is passed")

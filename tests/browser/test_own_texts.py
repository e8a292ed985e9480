"""An English teacher's own poems, play and list, with real clicks."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import OPEN_THE_FOLDS, faults_on
from tests.browser.test_stage import saved_by
from tests.browser.test_uploads import CASES
from tests.poems import SEA

pytestmark = pytest.mark.slow


def add(page, file, kind="text"):
    page.goto("/texts" if kind == "text" else "/dictionaries")
    page.set_input_files(f"#{kind}-file", file)
    page.click(f"#{kind}-upload")
    expect(page.locator(".preview")).to_be_visible()
    expect(page.get_by_label("Language", exact=True)).to_be_hidden()
    expect(page.get_by_label("Encoding", exact=True)).to_be_hidden()
    page.get_by_role("link", name="Read it all").click()


def test_poems_dropped_after_a_novel_get_their_own_n_and_lines(page):
    page.goto("/writer?text=alice")
    expect(page.locator("#headline")).to_contain_text("N = 3")
    poems = {"name": "sea.txt", "mimeType": "text/plain", "buffer": SEA.encode()}
    page.set_input_files("#text-file", poems)
    expect(page.locator("#why-n")).to_contain_text("N = 2 is the largest")
    assert "n=2" in page.url and page.text_content(".passage").count("\n") > 8
    page.select_option("#text", "austen")
    page.click("#write")
    expect(page.locator("#headline")).to_contain_text("Persuasion N = 3")
    assert "\n" not in page.text_content(".passage")


def test_a_play_is_corrected_and_two_of_its_parts_compared(either_page):
    page = either_page
    add(page, CASES / "play.txt")
    page.get_by_text("I sold it, madam").click()
    page.get_by_role("button", name="Strike out ticked").click()
    expect(page.locator("del")).to_contain_text("I sold it")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("del")).to_have_count(0)
    page.get_by_label("Marta 22 words").check()
    page.get_by_label("Owen 8 words").check()
    page.get_by_role("button", name="Make a text of each").click()
    expect(page.locator("#headline")).to_have_text("Marta (play.txt) and Owen (play.txt)")


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_correcting_works_by_keyboard_and_is_accessible(new_page, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 720})
    add(page, CASES / "calibri-ligature.pdf", "dictionary")
    page.get_by_label("The word staɵon").fill("station")
    page.keyboard.press("Enter")
    expect(page.locator(".made")).to_contain_text("Changed “staɵon” to “station”")
    assert faults_on(page) == []
    add(page, CASES / "play.txt")
    page.get_by_role("button", name="Keep only the speeches").press("Enter")
    expect(page.locator("h1")).to_contain_text("30 words")
    page.evaluate(OPEN_THE_FOLDS)
    assert faults_on(page) == []


def test_two_voices_are_saved_as_one_slide(page):
    page.goto("/writer/voices?text=blake&text=sonnets")
    slide = ElementTree.fromstring(saved_by(page, "Picture for a slide (SVG)"))
    words = " ".join(each.text for each in slide.findall(".//{*}text"))
    assert all(part in words for part in ("The two mixed", "What sets it apart", "Words a line"))

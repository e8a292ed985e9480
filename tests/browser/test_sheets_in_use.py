"""Sheets with real taps and keys, and on paper."""

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.browser.test_access import faults_on
from tests.browser.test_fit import PHONE
from tests.browser.test_main_jobs import press, take_away

pytestmark = pytest.mark.slow


def tap(page, locator):
    """Touch the screen at the element's middle, whatever lies on top of it."""
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_a_student_taps_types_and_clears_for_the_next_child(new_page):
    page = new_page(**PHONE)
    page.goto("/ladder/worksheet?words=cat,dog,Monday")
    take_away(page, "Share with students")
    page.goto(page.locator(".share-link").first.inner_text().strip())
    for entry, answer in [(".entry >> nth=2", "dxt"), (".gap .entry", "Monday")]:
        tap(page, page.locator(entry).locator("b").first)
        page.keyboard.type(answer)
    tap(page, page.locator(".entry >> nth=2").locator("b").nth(1))
    page.keyboard.type("o")
    expect(page.locator("#score")).to_have_text("2 of 5 right")
    assert faults_on(page) == []
    tap(page, page.get_by_text("Start again"))
    with page.expect_navigation():
        tap(page, page.get_by_text("Clear all the answers"))
    page.reload()
    assert [box.input_value() for box in page.locator(".entry input").all()] == [""] * 5


def test_a_tap_on_the_games_tile_picks_its_letter(new_page):
    page = new_page(**PHONE)
    page.goto("/ladder/play?from=cold&to=warm&word=cxrd")
    page.locator("#word").blur()
    tap(page, page.locator(".entry b").nth(1))
    page.keyboard.type("o")
    expect(page.locator("#word")).to_have_value("cord")


def test_print_and_leaving_out_the_key_keep_a_clue_just_typed(page):
    page.goto("/ladder/worksheet?words=cat,dog")
    page.evaluate("() => { window.print = () => (window.printed = pages.innerText) }")
    page.get_by_text("Edit the title").click()
    page.get_by_label("Clue for “dog”").click()
    page.keyboard.type(" at the dog next door")
    press(page, "Print")
    expect(page.locator("#pages")).to_contain_text("at the ___ next door")
    assert "at the ___ next door" in page.evaluate("window.printed")
    page.get_by_label("Title").click()
    page.keyboard.type(" for Monday")
    take_away(page, "Leave out the key")
    expect(page.locator(".answer-key")).to_have_count(0)
    expect(page.locator(".sheet")).to_contain_text("Word ladders for Monday")


@pytest.mark.parametrize("clues", [0, 1])
def test_no_word_wraps_on_paper(page, clues):
    words = "shaking,sharing,spelling,swelling,internationalization,internationalisation,Wednesday"
    page.set_viewport_size({"width": 680, "height": 1000})  # A4 within its margins
    page.goto(f"/ladder/worksheet?words={words},antidisestablishment&clues={clues}")
    page.emulate_media(media="print")
    faults = page.locator(".sheet .word").evaluate_all("""words => words.filter(word =>
        word.firstChild.offsetTop != word.lastChild.offsetTop
        || word.getBoundingClientRect().right
            > (word.closest('.exercise, .gap') ?? document.body).getBoundingClientRect().right + 1
    ).map(word => word.ariaLabel)""")
    assert faults == []


def test_a_french_sheet_prints_no_english_of_the_pages_own(page):
    page.goto("/ladder/worksheet?dictionary=french&words=six,dix,maison&add_remove=1")
    text = " ".join(p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(page.pdf()))
    assert "Corrigé" in text and not any(w in text for w in ("Dictionary", "Rules", "changed"))

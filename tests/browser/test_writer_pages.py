"""The writer's pages, measured on the screen and worked with real taps and keys."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_fit import LOWEST, PHONE
from tests.browser.test_main_jobs import follow, press
from tests.browser.test_uploads import CASES

pytestmark = pytest.mark.slow

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PAGES = [
    "/writer?text=alice&text=blake&n=2&seed=1&start=Alice+sang.&marks=1&at=9",
    "/writer/chat?ask=capital+of+peru",
    "/writer/steps?temperature=2",
    "/writer/map",
    "/writer/compare",
    "/writer/author",
    "/writer/voices",
    "/writer/voices?text=blake&text=sonnets",
    "/writer/surprise?passage=Alice+was+beginning+to+feel+uncomfortable",
]
EACH_SHOWN_TEXT = """(judge) => {
    const found = [], texts = document.createTreeWalker(document.querySelector("main"), 4);
    while (texts.nextNode()) {
        const text = texts.currentNode, box = text.parentElement;
        const isShown = text.data.trim() && box.checkVisibility() && !box.closest(".unseen");
        if (isShown) found.push(...judge(text, box));
    }
    return found;
}"""
UNDER_24_PX = f"""() => ({EACH_SHOWN_TEXT})((text, box) =>
    parseFloat(getComputedStyle(box).fontSize) * (box.getScreenCTM?.().a ?? 1) < 23.99
        ? [text.data] : [])"""
BROKEN_WORDS = f"""() => ({EACH_SHOWN_TEXT})((text) =>
    [...text.data.matchAll(/[A-Za-z]+/g)].filter((word) => {{
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        return new Set([...range.getClientRects()].map((part) => part.top)).size > 1;
    }}).map((word) => word[0]))"""


def tap(page, selector):
    page.locator(selector).scroll_into_view_if_needed()
    box = page.locator(selector).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] - 12, box["y"] + box["height"] / 2)


def test_a_whole_passage_is_in_a_laptops_first_screen(new_page):
    page, too_low = new_page(**LAPTOP), {}
    for query in [
        "",
        "text=austen&n=3&words=80&seed=2",
        "text=inaugural&n=2&words=80&seed=3&temperature=2&start=We",
        "text=alice&text=blake&n=2&words=80&seed=1",
        "text=hamlet&n=3&words=80&seed=1&marks=1",
    ]:
        page.goto(f"/writer?{query}")
        assert len(page.text_content(".passage").split()) == 82
        if (bottom := page.locator(".passage").evaluate_all(LOWEST)) > 720:
            too_low[query] = bottom
    assert too_low == {}


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_nothing_is_under_24_px_in_present(new_page, width, height):
    page, faults = new_page(viewport={"width": width, "height": height}), {}
    page.goto("/writer")
    assert page.evaluate(UNDER_24_PX)
    press(page, "Present")
    for address in PAGES:
        page.goto(address)
        faults[address] = page.evaluate(UNDER_24_PX) + page.evaluate(BROKEN_WORDS)
    assert faults == {address: [] for address in PAGES}


def test_no_word_is_broken_on_a_phone(new_page):
    page, broken = new_page(**PHONE), {}
    for address in PAGES:
        page.goto(address)
        broken[address] = page.evaluate(BROKEN_WORDS)
    assert broken == {address: [] for address in PAGES}


def test_typing_on_the_front_page_is_not_added_to_the_example(new_page):
    page = new_page(**PHONE)
    page.goto("/")
    tap(page, "#from")
    page.keyboard.type("code\n")
    expect(page.locator("#headline")).to_contain_text("code → warm")


@pytest.mark.parametrize(("route", "box"), [("chat", "#ask"), ("surprise", "#passage")])
def test_typing_replaces_a_writers_example(new_page, route, box):
    page = new_page(**PHONE)
    page.goto(f"/writer/{route}")
    tap(page, box)
    page.keyboard.type("Hi")
    expect(page.locator(box)).to_have_value("Hi")


def test_a_page_keeps_what_was_not_yet_sent(page):
    page.goto("/writer/author")
    page.click("#passage")
    page.keyboard.type("my own words")
    page.get_by_text("Texts to choose among").click()
    page.get_by_label("Hamlet").uncheck()
    follow(page, "Surprise")
    follow(page, "Guess the author")
    expect(page.locator("#passage")).to_have_value("my own words")
    expect(page.locator(".ranking")).to_contain_text("Persuasion")
    expect(page.locator(".ranking")).not_to_contain_text("Hamlet")


def test_chat_keeps_training_lines_that_were_not_yet_sent(page):
    page.goto("/writer/chat")
    page.get_by_text("Change its training lines").click()
    page.click("#lines")
    page.keyboard.press("Control+End")
    page.keyboard.type("\nQ: Who is Rex? A: My dog.")
    follow(page, "Look inside")
    expect(page).to_have_url(re.compile("/writer/steps"))
    follow(page, "Chat")
    expect(page.locator("#lines")).to_have_value(re.compile("Who is Rex"))


def test_an_upload_keeps_the_start_n_and_length_just_typed(page):
    page.goto("/writer")
    page.get_by_text("More controls").click()
    for box, typed in {"#n": "2", "#words": "5", "#start": "at"}.items():
        page.locator(box).select_text()
        page.keyboard.type(typed)
    page.get_by_label("Drop or paste your own text").press_sequentially("owls read at night")
    press(page, "Use this text")
    expect(page.locator(".passage")).to_have_text("... at night owls read at ...")
    expect(page.locator("#headline")).to_contain_text("N = 2")


def test_pasting_works_after_a_refused_file(page):
    page.goto("/texts")
    page.set_input_files("#text-file", CASES / "scan-stamp.pdf")
    press(page, "Upload text")
    expect(page.locator("#message")).to_contain_text("scanned")
    page.get_by_label("Or paste a text").press_sequentially("typed out")
    press(page, "Upload text")
    expect(page.locator(".preview")).to_have_text("typed out")


def test_back_shows_a_batch_as_it_is_now_and_a_double_click_deletes(page):
    page.goto("/texts")
    page.set_input_files("#text-file", [CASES / "song.lrc", CASES / "dropcap.pdf"])
    page.get_by_label("One each").check()
    press(page, "Upload text")
    follow(page, "dropcap.pdf")
    page.get_by_text("Delete it").click()
    page.locator("#delete").dblclick()
    expect(page.locator(".note")).to_contain_text("Deleted")
    page.evaluate("history.go(-2)")
    expect(page.locator(".shelf")).to_contain_text("Since deleted")


def test_choosing_a_column_reads_it_from_every_sheet(page):
    page.goto("/dictionaries")
    page.set_input_files("#dictionary-file", CASES / "terms.xlsx")
    press(page, "Upload word list")
    page.get_by_label("Easy").uncheck()
    press(page, "Read these columns")
    expect(page.locator(".preview")).to_have_text(
        "cold, cord, card, ward, warm, head, heal, teal, tell, tall"
    )

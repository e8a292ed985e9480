import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.browser.test_main_jobs import follow, press

pytestmark = pytest.mark.slow


def test_the_picture_lights_routes_and_avoids_a_word(page):
    page.goto("/ladder?from=love&to=hate")
    lit = page.locator(".picture .node.lit > text:not(.count)")
    page.locator(".chain").first.hover()
    expect(lit).to_have_text(["love", "hove", "have", "hate"])
    have = page.get_by_role("link", name="Avoid have: on 2 of 3 ladders")
    have.focus()
    expect(page.locator(".chain.lit")).to_have_count(2)
    expect(page.locator(".edge.lit")).to_have_count(5)
    have.click()
    expect(page.locator("ol.ladder li")).to_have_text(["love", "lave", "late", "hate"])


def test_stepping_a_search(either_page):
    page = either_page
    page.goto("/ladder/search?dictionary=dozen")
    follow(page, "Step")
    expect(page.locator("[aria-current=step]")).to_have_text("take the stack at the front")
    follow(page, "Step")
    expect(page.locator(".queue .new li:last-child")).to_have_text(["bat", "cot", "cut", "hat"])
    follow(page, "Finish")
    expect(page.locator(".narration")).to_contain_text("2 shortest ladders of 3 steps")


def test_stepping_by_keyboard_and_playing(page):
    page.goto("/ladder/search?dictionary=dozen")
    for key, step in [
        ("ArrowRight", 1),
        ("ArrowRight", 2),
        ("ArrowLeft", 1),
        ("Shift+ArrowRight", 2),
    ]:
        page.keyboard.press(key)
        expect(page.locator("#headline")).to_contain_text(f"step {step} of")
    page.goto("/ladder/search?dictionary=dozen&step=24")
    page.keyboard.press("Shift+Space")
    expect(page.locator("#headline")).to_contain_text("step 27 of 27")
    expect(page.locator("[data-play]")).to_have_text("Play")


def test_winning_a_puzzle_with_a_hint(either_page):
    page = either_page

    def move(word):
        page.get_by_label("Your next word").fill(word)
        page.keyboard.press("Enter")

    page.goto("/ladder/play?from=cold&to=warm")
    move("wart")
    expect(page.locator("#message")).to_contain_text("changes 4 letters")
    move("bold")
    expect(page.locator(".board .ladder li")).to_have_count(2)
    follow(page, "Undo")
    expect(page.locator(".board .ladder li")).to_have_count(1)
    follow(page, "Hint")
    follow(page, "Show the word")
    follow(page, "cord")
    for done, word in enumerate(["word", "worm", "warm"], 2):
        expect(page.locator(".board .ladder li")).to_have_count(done)
        move(word)
    expect(page.locator(".narration")).to_contain_text("That is par")
    expect(page.locator("ol.ladder")).to_have_count(4)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_worksheet_prints_with_its_key_on_its_own_page(new_page, paper):
    page = new_page(color_scheme="dark")
    page.goto("/ladder/worksheet")
    page.get_by_text("Your own pairs").click()
    page.get_by_label("A pair on each line").fill("cold warm\ncat zzz\nlove, hate")
    page.get_by_text("Options").click()
    page.get_by_label("Clues", exact=True).uncheck()
    press(page, "Use these pairs")
    expect(page.locator("#headline")).to_contain_text("2 puzzles, with an answer key; 1 left out")

    def printed():
        pdf = pypdfium2.PdfDocument(page.pdf(format=paper))
        return ["".join(sheet.get_textpage().get_text_range().split()) for sheet in pdf]

    sheet, key = printed()
    assert "coldwarm" in sheet and "cord" not in sheet and "zzz" not in sheet
    assert key.startswith("Answerkey") and "coldcord" in key
    page.goto("/ladder/worksheet")
    assert len(printed()) == 2


def test_inspecting_a_word(either_page):
    page = either_page
    page.goto("/writer?text=tiny&n=3&words=12&seed=1&start=walk+to")
    plain = page.text_content(".passage")
    page.get_by_role("switch").click()
    expect(page.locator(".figures")).to_contain_text("Longest copied run")
    expect(page.locator(".passage")).to_have_text(plain)
    page.locator(".passage button").nth(3).click()
    expect(page.locator(".bars tbody tr")).to_have_text(["sea ✓ 2 66.7%", "hills 1 33.3%"])
    expect(page.locator(".examples summary")).to_have_text(["line 1", "line 3", "line 4"])


def test_inspecting_by_keyboard(page):
    page.goto("/writer?text=tiny&n=3&words=12&seed=1&start=walk+to&marks=1")
    page.get_by_role("switch").focus()
    for key in ["Tab", "ArrowRight", "ArrowRight", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#announcer")).to_contain_text("Why “the”?")
    expect(page.locator(".passage button").nth(2)).to_be_focused()


def test_building_a_passage_by_hand(either_page):
    page = either_page
    page.goto("/writer/steps?text=tiny&n=3&seed=1&start=we+walk")
    passage = page.locator(".passage")
    follow(page, "by")
    expect(page.locator(".window")).to_have_text("walk by")
    follow(page, "Roll the dice")
    expect(passage).to_have_text("we walk by the")
    follow(page, "Undo")
    expect(passage).to_have_text("we walk by")
    page.reload()
    expect(passage).to_have_text("we walk by")


def test_auto_play_writes_on_its_own(page):
    page.goto("/writer/steps?text=tiny&n=3&seed=1&start=walk+by")
    press(page, "Auto-play")
    expect(page.locator(".passage")).to_contain_text("walk by the river")
    press(page, "Pause")
    expect(page.locator("#autoplay")).to_have_text("Auto-play")


def test_playing_on_a_phone_keeps_the_word_and_the_field_at_hand(new_page):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.goto("/ladder/play?from=cold&to=warm&moves=cord")
    page.evaluate("scrollTo(0, 150)")
    page.get_by_label("Your next word").fill("word")
    page.get_by_role("button", name="Move").tap()
    expect(page.locator(".board .ladder li").nth(2)).to_be_in_viewport()
    expect(page.get_by_label("Your next word")).to_be_focused()


def test_a_first_tap_lights_a_word_and_a_second_avoids_it(new_page):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    page.goto("/ladder?from=love&to=hate")
    have = page.get_by_role("link", name="Avoid have")
    have.tap()
    expect(page.locator(".chain.lit")).to_have_count(2)
    have.tap()
    expect(page.locator("ol.ladder")).to_have_count(1)


def test_a_result_is_in_sight_on_a_phone_without_scripts(new_page):
    page = new_page(viewport={"width": 360, "height": 640}, java_script_enabled=False)
    page.goto("/writer?text=alice&n=3&words=80&seed=1&marks=1&at=9")
    expect(page.get_by_role("heading", name="Why")).to_be_in_viewport()

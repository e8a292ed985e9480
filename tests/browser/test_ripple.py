"""The ripple in a browser: scrubbing, pointing, playing and taking it away."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_main_jobs import take_away

pytestmark = pytest.mark.slow

WORK = "/ladder/search?from=work&to=play"
TOLD = """() => [...document.querySelectorAll(
    ".narration, .tally, .workings h3, .queue, [aria-current=step]"
)].map(part => part.textContent.replace(/\\s/g, ""))"""
INKED = """() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.reduce((sum, value, at) => sum + (at % 4 === 3 ? value : 0), 0);
}"""
ORANGE = """() => {
    const canvas = document.querySelector("canvas");
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const isOrange = (at) => data[4 * at] > 2 * data[4 * at + 2];
    const pixels = [...Array(data.length / 4).keys()].filter(isOrange);
    const mean = (of) => pixels.reduce((sum, at) => sum + of(at), 0) / pixels.length;
    return {
        middle: [mean(at => at % width), mean(at => at / width)],
        softEdges: mean(at => data[4 * at + 3] < 255),
    };
}"""


def inked_at(page, step):
    page.goto(f"{WORK}&step={step}")
    return page.evaluate(INKED)


def test_a_scrub_asks_the_server_for_nothing_and_keeps_the_address(page):
    page.goto(WORK, wait_until="networkidle")
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    for _ in range(4):
        page.keyboard.press("PageDown")
    expect(page.locator(".narration")).to_contain_text("842 words are 4 steps from work.")
    page.get_by_role("slider").fill("300")
    page.keyboard.press("ArrowLeft")
    assert page.url.endswith("step=299")
    assert [address for address in asked if "icon.svg" not in address] == []  # Chromium's own
    shared = page.locator(".take-away a", has_text="Share").get_attribute("href")
    assert shared.endswith("step%3D299")


@pytest.mark.parametrize("key", ["bfs", "both", "dfs", "greedy", "astar"])
def test_the_browser_tells_a_step_as_the_still_does(new_page, key):
    live, still = new_page(), new_page(java_script_enabled=False)
    live.goto(f"{WORK}&algorithm={key}")
    last = int(live.get_by_role("slider").get_attribute("max"))
    for place in (last, 7, last // 4 * 2):
        live.get_by_role("slider").fill(str(place))
        still.goto(live.url)
        assert "step=" in live.url and live.evaluate(TOLD) == still.evaluate(TOLD)


def test_a_phones_slider_has_room_for_the_sweep_back_and_a_key_moves_one_step(new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto("/how-it-works")
    slider, sentence, told = page.get_by_role("slider"), page.locator(".narration"), []
    slider.scroll_into_view_if_needed()
    box = slider.bounding_box()
    for inward in range(2, 70, 4):
        page.mouse.move(box["x"] + box["width"] - inward, box["y"] + box["height"] / 2)
        if not told:
            page.mouse.down()
        told.append(sentence.inner_text())
    page.mouse.up()
    slider.press("End")
    for _ in range(5):
        assert sentence.inner_text() in told
        before = sentence.inner_text()
        slider.press("ArrowLeft")
        assert sentence.inner_text() != before


@pytest.mark.parametrize("has_scripts", [True, False])
def test_how_it_works_writes_where_it_stands(new_page, has_scripts):
    page = new_page(java_script_enabled=has_scripts)
    page.goto("/how-it-works")
    passage = page.locator("#little-writer .passage")
    word = page.locator("#pick-1").inner_text()
    page.click("#pick-1")
    expect(passage).to_have_text(f"we walk to the {word}")
    page.click("#roll")
    expect(passage).to_have_text(re.compile(rf"^\s*we walk to the {word} \S+\s*$"))
    page.click("#undo")
    expect(passage).to_have_text(f"we walk to the {word}")
    expect(passage).to_be_in_viewport()


def test_going_back_leaves_nothing_of_the_later_steps(page):
    page.goto(f"{WORK}&step=4000")
    page.get_by_role("slider").fill("900")
    assert page.evaluate(INKED) == pytest.approx(inked_at(page, 900), rel=0.02)
    assert inked_at(page, 4000) > 1.1 * inked_at(page, 900)


def test_a_dot_tells_its_word_and_how_it_was_reached(page):
    page.goto(f"{WORK}&step=800")
    page.get_by_label("Find a word’s dot").fill("perk")
    told = "perk is 2 steps from work. Reached by work → pork → perk."
    expect(page.locator(".tip")).to_have_text(told)
    page.locator("canvas").hover()
    expect(page.locator(".tip")).to_have_text("work is the start.")


def test_with_less_motion_play_jumps_from_ring_to_ring(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto(f"{WORK}&step=200")
    page.get_by_role("button", name="Play").click()
    page.wait_for_function("() => document.querySelector('[type=range]').value !== '200'")
    assert int(page.get_by_role("slider").input_value()) >= 772


def test_a_slide_has_the_picture(page):
    page.goto(f"{WORK}&step=772")
    with page.expect_download() as saved:
        take_away(page, "Picture for a slide (SVG)")
    slide = Path(saved.value.path()).read_text("utf-8")
    assert len(slide.partition("data:image/png")[2]) > 50_000 and ">842<" in slide


def test_a_large_frontier_is_coarse_only_while_it_moves(new_page):
    phone = {"width": 360, "height": 640}
    page = new_page(viewport=phone, device_scale_factor=2, color_scheme="dark")
    page.goto("/ladder/search?from=cat&to=horse&add_remove=1&step=8000")
    at_rest = page.evaluate(ORANGE)
    page.get_by_role("slider").dispatch_event("input")
    moving = page.evaluate(ORANGE)
    assert moving["middle"] == pytest.approx(at_rest["middle"], abs=8)
    assert moving["softEdges"] < at_rest["softEdges"] / 2


def test_a_sweep_of_many_ladders_keeps_the_counts_beside_the_end_word(page):
    page.add_init_script("""
        window.written = [];
        CanvasRenderingContext2D.prototype.fillText = (text) => window.written.push(text);
    """)
    page.goto("/ladder/search?from=cares&to=slate&step=999999")
    page.wait_for_function("() => window.written.includes('slats 1')")


def test_a_presented_race_keeps_the_size_of_its_pictures(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto("/ladder/search?from=cold&to=warm&race=dfs")
    page.get_by_role("button", name="Present").click()
    before = page.locator(".tally").first.bounding_box()["height"]
    page.get_by_role("link", name="Finish").click()
    assert page.locator(".tally").first.bounding_box()["height"] == before


def test_under_a_lessons_bar_the_slider_does_not_cover_the_counts(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto("/lesson/preview?lesson=shortest&step=7")
    expect(page.locator("#lesson")).to_be_visible()
    tally, scrubber = (page.locator(part).bounding_box() for part in (".tally", ".scrubber"))
    assert tally["y"] + tally["height"] <= scrubber["y"] + 1

"""What matters is in view on a phone and on a projector."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_main_jobs import press

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LOWEST = "all => Math.max(...all.map(each => each.getBoundingClientRect().bottom + scrollY))"


def test_the_result_starts_in_a_phones_first_screen(new_page):
    page, too_low = new_page(**PHONE), {}
    for address, start in {
        "/ladder": ".ladder .word",
        "/ladder?from=cold&to=warm&everyday=1&dictionary=english": ".ladder .word",
        "/morphs": ".morphs .word",
        "/ladder/search": ".narration",
        "/ladder/compare": ".efforts",
        "/ladder/compare?seed=1": ".work-chart",
        "/ladder/play": "#result .word",
        "/ladder/worksheet": "#headline",
        "/ladder/worksheet?words=rain,train,tail": "#headline",
        "/meaning?word=chine": "#meaning li",
        "/ladder/graph": ".neighborhood",
        "/writer": ".passage",
        "/writer?text=hamlet&start=To+be&temperature=2&sentences=1&seed=1": ".passage",
        "/writer/steps": ".passage",
        "/writer/map": ".map",
        "/writer/compare": ".passage",
        "/writer/chat": ".passage",
        "/writer/surprise": ".surprises",
        "/writer/author": "#headline",
    }.items():
        page.goto(address)
        top = page.locator(start).first.evaluate("it => it.getBoundingClientRect().top + scrollY")
        if top > 610:
            too_low[address] = top
    assert too_low == {}
    expect(page.locator("#present")).to_be_hidden()


def test_the_score_is_in_view_after_a_long_game(new_page):
    page = new_page(**PHONE)
    page.goto(f"/ladder/play?from=cat&to=cog&moves={'bat+cat+' * 12}cot")
    page.locator("#word").fill("cog")
    page.keyboard.press("Enter")
    expect(page.locator(".narration")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1024, 768)])
def test_nothing_that_matters_needs_scrolling_in_present(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    page.goto("/ladder")
    press(page, "Present")
    too_low = {}
    for address, parts in {
        "/ladder/search?from=cold&to=warm&step=2": ".scrubber, .pseudocode",
        "/ladder/search?from=cold&to=warm&step=2784": ".scrubber, .pseudocode",
        "/ladder/search?dictionary=dozen&step=8": ".scrubber, .pseudocode",
        "/ladder/search?from=black&to=white&step=900": ".scrubber, .pseudocode",
        "/ladder/search?algorithm=both&from=cold&to=warm&step=40": ".scrubber, .pseudocode",
        "/ladder/search?dictionary=dozen&algorithm=astar&step=4": ".scrubber, .pseudocode",
        "/ladder?from=stone&to=money": ".ladder",
        "/ladder?from=work&to=play": ".ladder, .picture",
        "/ladder?from=snow&to=cold": ".ladder, .picture",
        "/ladder/worksheet": ".sheet:not(.answer-key) .exercise",
        "/ladder/explore?word=cat": ".morphs",
        "/ladder/compare": ".efforts, .sure",
        "/ladder/compare?seed=1": ".work-chart text:not(.no-present)",
        "/ladder/graph?word=cat": ".neighborhood",
        "/writer/compare": ".samples article",
        "/writer/compare?text=inaugural&seed=2": ".samples article",
        "/writer/steps?n=2&start=the&seed=1": ".bars",
        "/writer/chat": ".passage, .examples",
    }.items():
        page.goto(address)
        expect(page.locator(parts).last).to_be_visible()
        if (bottom := page.locator(parts).evaluate_all(LOWEST)) > height:
            too_low[address] = bottom
    page.goto("/writer/compare")
    for label, chart in {"Choice": "#copying", "Surprise": "#memorising"}.items():
        page.get_by_role("radio", name=label).check()
        expect(page.locator(chart)).to_be_visible()
        if (bottom := page.locator(chart).evaluate_all(LOWEST)) > height:
            too_low[chart] = bottom
    assert too_low == {}


WHOLLY_SEEN = """all => all.flatMap((each, at) => {
    const {top, bottom} = each.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight ? [at] : [];
})"""


@pytest.mark.parametrize(
    ("address", "pieces"),
    [("/ladder?from=wine&to=hate", ".ladder"), ("/ladder/worksheet?count=20&seed=1", ".exercise")],
)
def test_a_clicker_shows_every_piece_of_a_long_result_whole(new_page, address, pieces):
    page = new_page(viewport={"width": 1280, "height": 720})
    page.goto(address)
    press(page, "Present")
    expect(more := page.locator("#more-below")).to_be_visible()
    seen = set(page.locator(pieces).evaluate_all(WHOLLY_SEEN))
    for _ in range(20):
        page.keyboard.press("PageDown")
        seen.update(page.locator(pieces).evaluate_all(WHOLLY_SEEN))
    expect(more).to_be_hidden()
    assert len(seen) == page.locator(pieces).count()


def test_a_phone_shows_both_pictures_of_a_race_above_the_scrubber(new_page):
    page = new_page(**PHONE)
    page.goto("/ladder/search?race=both&step=60")
    assert (
        page.locator("canvas").evaluate_all(LOWEST) <= page.locator(".scrubber").bounding_box()["y"]
    )


def test_marked_characters_read_as_words(page):
    page.goto("/writer?text=tiny&characters=1&n=9&words=20&start=we+walk+by&seed=1&marks=1")
    expect(page.locator(".passage button").nth(1)).to_have_text("walk")
    page.locator(".passage button").nth(1).click()
    page.locator(".letters").get_by_role("link", name="k").click()
    expect(page.get_by_role("heading", name="Why “k”?")).to_be_visible()


def test_an_arabic_context_runs_right_to_left(page):
    page.goto("/texts")
    page.get_by_label("Or paste a text").fill("ذهب الولد إلى المدرسة في الصباح")
    page.click("#text-upload")
    page.wait_for_url("**/library/item*")
    text = page.url.partition("text=")[2]
    page.goto(f"/writer/steps?text={text}&n=3&seed=1&start=ذهب الولد")
    first, second = (word.bounding_box()["x"] for word in page.locator("caption .token").all())
    assert first > second

"""The ladder pages put their result first, and can be read from the back of a room."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import faults_on
from tests.browser.test_fit import PHONE
from tests.browser.test_main_jobs import take_away

pytestmark = pytest.mark.slow

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
SCREENS = pytest.mark.parametrize("screen", [PHONE, PROJECTOR], ids=["phone", "projector"])


@SCREENS
def test_the_whole_first_ladder_and_its_share_address_are_in_view(new_page, site, screen):
    page = new_page(**screen)
    # At 127.0.0.1 the share page also says that the link works on this computer alone.
    for address in [
        "/ladder",
        site.replace("classroom.test", "127.0.0.1") + "/ladder?from=code&to=data",
    ]:
        page.goto(address)
        expect(page.locator(".ladder").first.locator("li")).to_have_count(5)
        expect(page.locator(".chain").first).to_be_in_viewport(ratio=1)
        assert page.evaluate("scrollY") == 0
        take_away(page, "Share")
        for part in (".qr", ".share-link", "[data-copy]"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])
def test_taps_walk_through_the_graph_and_back(new_page, scripts):
    page = new_page(java_script_enabled=scripts, **PHONE)
    page.goto("/ladder/graph?word=cold")
    for word in ("cord", "card", "ward", "card"):
        box = page.locator(f".neighborhood a[aria-label^='{word} '] rect").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(page.locator("#headline")).to_contain_text(f"{word} has")
        page.wait_for_load_state()
    expect(page.locator(".walk")).to_have_text("Your walk: cold → cord → card")


@SCREENS
def test_a_neighbourhood_is_whole_and_no_word_covers_another(new_page, screen):
    page = new_page(**screen)
    for word in ("cat", "mares", "batter", "battering", "internationalization", "evil"):
        page.goto(f"/ladder/graph?word={word}")
        expect(page.locator(".neighborhood")).to_be_in_viewport(ratio=0.99)
        frame = page.locator(".neighborhood").bounding_box()
        boxes = [each.bounding_box() for each in page.locator(".neighborhood rect").all()]
        for box in boxes:
            assert 0 <= box["x"] - frame["x"] <= frame["width"] - box["width"], word
        for a, b in combinations(boxes, 2):
            assert abs(a["x"] - b["x"]) >= a["width"] or abs(a["y"] - b["y"]) >= a["height"], word
    page.goto("/ladder/graph?word=cat&walk=cot")
    assert faults_on(page) == []


def test_a_translator_leaves_the_puzzle_words_of_a_headline_alone(page):
    for address in ("?from=cold&to=warm", "?from=cold&to=evil", "/play?from=cold&to=warm"):
        page.goto(f"/ladder{address}")
        expect(page.locator("#headline [translate=no]").first).to_contain_text("cold")

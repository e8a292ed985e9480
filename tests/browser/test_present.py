"""In Present, a result fills the screen, and every line of it can be read from the back row."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import test_lab
from tests.browser.measures import faults_in_present
from tests.browser.test_main_jobs import press
from tests.core.checking.lab.solutions import RIGHT

pytestmark = pytest.mark.slow

ONE_SCREEN = [
    "/ladder",
    "/ladder?from=black&to=dream",
    "/ladder?from=sleep&to=dream&avoid=bleep",
    "/ladder?from=white&to=black",
    "/ladder?from=amigo&to=radon",
    "/ladder?from=good&to=evil",
    "/ladder/compare?seed=1",
    "/ladder/pairs",
    "/meaning?word=cakes",
    "/ladder/search?dictionary=dozen&step=8",
    "/ladder/search?dictionary=dozen&step=24",
    "/ladder/search?from=cold&to=warm&step=2784",
    "/ladder/play?from=cold&to=warm&moves=cord&hint=1&word=cxrd",
    f"/ladder/play?from=cat&to=cog&moves={'bat+cat+' * 4}cot",
    "/ladder/play?from=cat&to=cog&moves=cot+cog",
    "/writer?seed=1",
    "/writer?words=200&seed=1",
    "/writer?text=alice&text=blake&n=2&seed=2",
    "/writer?n=2&seed=1&marks=1",
    "/writer?seed=1&marks=1&at=9",
    "/writer/chat",
    "/writer/chat?ask=capital+of+peru",
    "/writer/chat?chat_n=2&seed=3",
    "/writer/steps",
    "/writer/map",
    "/writer/map?text=tiny&n=2",
    "/writer/compare",
    "/writer/booklet",
    "/writer/author",
    "/writer/author?passage=zzz",
    "/writer/voices",
    "/writer/surprise",
    "/writer/surprise?passage=purple+Alice+the&smoothing=none",
    f"/writer/surprise?passage={'said+the+Mock+Turtle+' * 8}",
    "/writer/phrases",
    "/share?to=/ladder",
    "/",
    "/check",
    "/check?task=morphs",
    "/check?task=writer",
    *(f"/code?track={track}&stage={stage}" for track in ("ladder", "writer") for stage in "123"),
]
SEVERAL_SCREENS = [
    "/ladder?from=head&to=tail",
    "/morphs",
    "/ladder/graph?word=cat&walk=cot",
    "/ladder/graph?dictionary=dozen&word=cat",
    "/ladder/graph?word=battering",
    "/ladder/worksheet?seed=1",
    "/writer?words=1000&seed=1",
    "/writer/map?text=alice",
    "/writer/phrases?phrase=said+the",
    "/how-it-works",
]


@pytest.fixture
def projector(new_page):
    page = new_page(viewport={"width": 1280, "height": 720})
    page.goto("/writer")  # a typeface that comes late is left out of the first page
    press(page, "Present")
    return page


def faults_at(page, addresses):
    found = {}
    for address in addresses:
        page.goto(address)
        found[address] = faults_in_present(page)
    return {address: faults for address, faults in found.items() if faults}


def test_a_result_fills_one_screen_and_nothing_is_small_cut_or_covered(projector):
    assert faults_at(projector, ONE_SCREEN) == {}


def test_a_longer_result_offers_more_and_the_offer_covers_nothing(projector):
    kinds = {address: set(each) for address, each in faults_at(projector, SEVERAL_SCREENS).items()}
    assert kinds == {address: {"cut", "offers more"} for address in SEVERAL_SCREENS}


@pytest.mark.parametrize("track", ["ladder", "writer"])
def test_the_labs_code_and_its_result_share_one_screen(projector, track):
    projector.goto(f"/code?track={track}&stage=2")
    test_lab.open_file(projector, RIGHT[track]["plain"])
    for button in ("#check", "#run", "#watch"):
        test_lab.press(projector, button)
        assert faults_in_present(projector) == {}, button


def test_a_long_result_in_the_lab_covers_neither_itself_nor_the_buttons(projector):
    projector.goto("/code?track=ladder&stage=2")
    test_lab.open_file(projector, "def shortest_ladder(start, end, words): return [start] * 40")
    test_lab.press(projector, "#run")
    assert set(faults_in_present(projector)) == {"cut", "offers more"}
    button, offer = (projector.locator(each).bounding_box() for each in ("#run", "#more-below"))
    assert button["y"] + button["height"] <= offer["y"]


@pytest.mark.parametrize("address", ["/ladder/compare?seed=1", "/ladder/explore?length=5"])
def test_no_seed_is_shown(projector, address):
    projector.goto(address)
    assert not re.search(r"seed \d", projector.inner_text("main"))


@pytest.mark.parametrize("address", ["/library", "/texts", "/check?who=class"])
def test_a_page_with_nothing_to_present_does_not_offer_it(projector, address):
    projector.goto(address)
    expect(projector.locator("#menu")).to_be_visible()
    expect(projector.locator("#present")).to_be_hidden()


def test_the_map_keeps_its_diagram(projector):
    projector.goto("/writer/map")
    expect(projector.locator(".diagram")).to_be_in_viewport(ratio=1)


def test_a_lesson_that_cannot_start_is_not_presented(page):
    page.goto("/classes")
    page.get_by_label("Its name").fill("9B")
    press(page, "Make the class")
    expect(page.locator("h1")).to_contain_text("9B")
    page.goto("/lesson?lesson=shortest")
    page.click("#start")
    expect(page.locator("#message")).to_contain_text("Choose a class")
    expect(page.locator("#present")).to_have_text("Present")


@pytest.mark.parametrize(
    ("address", "key", "moved"),
    [
        ("/ladder", "PageDown", "scrollY > 0"),
        ("/ladder/search", "ArrowRight", "/step 1 of/.test(document.body.innerText)"),
    ],
)
def test_a_class_can_call_out_a_pair_and_the_clicker_still_works(projector, address, key, moved):
    projector.goto(address)
    for box, word in (("#from", "head"), ("#to", "tail")):
        projector.click(box, click_count=3)
        projector.keyboard.type(word)
    projector.keyboard.press("Enter")
    expect(projector.locator("#headline")).to_contain_text("head → tail")
    expect(projector.locator("#menu")).to_be_hidden()
    expect(projector.locator("#to")).not_to_be_focused()
    projector.keyboard.press(key)
    projector.wait_for_function(f"() => {moved}")

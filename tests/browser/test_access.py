import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_main_jobs import press, send_file
from tests.web.test_guards import PAGES

pytestmark = pytest.mark.slow

STATES = [
    *PAGES,
    "/ladder?from=car&to=cheat&add_remove=1&avoid=char",
    "/ladder?from=cheat&to=car&add_remove=1",
    "/ladder?from=wrod&to=code",
    "/ladder?from=good&to=evil",
    "/ladder?from=charge&to=comedo",
    "/ladder?from=internationalisation&to=internationalization",
    "/ladder?from=sing&to=tribes&add_remove=1",
    "/morphs?word=zzz",
    "/morphs?word=internationalization",
    "/ladder/search?dictionary=dozen&step=6",
    "/ladder/search?dictionary=dozen&step=24",
    "/ladder/search?from=black&to=white&step=900",
    "/ladder/search?from=cat&to=cat",
    "/ladder/search?dictionary=dozen&algorithm=astar&step=4",
    "/ladder/search?algorithm=both&from=cold&to=warm&step=6",
    "/ladder/compare?dictionary=dozen",
    "/ladder/compare?seed=1",
    "/ladder/compare?pairs=cat+zzz",
    "/ladder/play?from=cold&to=warm&moves=cord&hint=2",
    "/ladder/play?from=cold&to=warm&word=warm",
    "/ladder/play?from=cat&to=cog&moves=cot+cog",
    "/ladder/play?from=good&to=evil",
    "/ladder/worksheet?pairs=cat+dog%0Acat+zzz",
    "/ladder/worksheet?count=99&seed=1",
    "/ladder/graph?dictionary=missing",
    "/ladder/graph?word=cat&walk=cog+cot",
    "/ladder/graph?word=evil",
    "/writer?n=99&seed=1",
    "/writer?start=Alicce&seed=1",
    "/writer?text=tiny&n=9&seed=1&passages=2",
    "/writer?text=sonnets&text=blake&n=2&seed=1&marks=1&at=9&temperature=2&line_breaks=1",
    "/writer?characters=1&marks=1&at=9&seed=1",
    "/writer/steps?temperature=0.5&picks=1.0",
    "/writer/steps?start=zzzz&seed=1",
    "/writer/map?text=alice&n=2&page=2",
    "/writer/map?search=zzzz",
    "/writer?containing=Dinah&seed=1&marks=1",
    "/writer/phrases",
    "/writer/voices?text=blake&text=sonnets",
    "/writer/phrases?phrase=said+the",
    "/writer/booklet",
    "/writer/booklet?text=alice",
    "/writer/compare?text=missing",
    "/writer/steps?text=alice&n=2&start=the&more=1&page=4&seed=1",
    "/writer/surprise?passage=purple+Alice+the&smoothing=none",
    "/writer/author?passage=zzz",
    "/writer/chat?ask=capital+of+peru&add=Why%3F+Because.",
    "/writer/chat?add=pigs",
    "/library/item?text=hamlet",
    "/share?to=/ladder",
    "/missing",
]
# Only one menu is ever open, and it covers what is under it.
OPEN_THE_FOLDS = """() => {
    for (const fold of document.querySelectorAll("details:not(.take-away)")) fold.open = true;
}"""
RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def faults_on(page):
    options = {"runOnly": RULES, "resultTypes": ["violations"], "preload": False}
    violations = Axe().run(page, options=options).response["violations"]
    faults = [(each["id"], each["nodes"][0]["html"][:150]) for each in violations]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append("scrolls sideways")
    return faults


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(new_page, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    faults = {}
    for address in STATES:
        page.goto(address)
        page.evaluate(OPEN_THE_FOLDS)
        faults[address] = faults_on(page)
    page.goto("/ladder")
    page.get_by_text("Save or share").click()
    faults["the menu"] = [each for each in faults_on(page) if each[0] != "target-size"]
    page.goto("/dictionaries")
    send_file(page, b"", kind="dictionary")
    expect(page.locator("#message")).to_be_visible()
    faults["a refused upload"] = faults_on(page)
    send_file(page, "café\nice cream\ntea\n".encode("cp1252"), "x" * 99 + ".txt", "dictionary")
    expect(page.locator(".preview")).to_be_visible()
    faults["an upload"] = faults_on(page)
    assert {state: found for state, found in faults.items() if found} == {}


def test_presenting_keeps_the_pair_hides_the_rest_and_enlarges_the_result(page):
    page.goto("/ladder")
    tile = page.locator("ol.ladder u").first
    before = tile.bounding_box()["height"]
    press(page, "Present")
    page.reload()
    expect(page.get_by_label("From", exact=True)).to_be_visible()
    expect(page.locator("form summary").first).to_be_hidden()
    assert tile.bounding_box()["height"] > 1.25 * before
    assert faults_on(page) == []
    page.keyboard.press("Escape")
    expect(page.locator("form summary").first).to_be_visible()


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "sweep")])
def test_reduced_motion_is_respected(new_page, motion, animation):
    page = new_page(reduced_motion=motion)
    page.goto("/")
    page.evaluate("document.body.classList.add('working')")
    assert page.evaluate("getComputedStyle(document.body, '::before').animationName") == animation


@pytest.mark.parametrize("address", ["/ladder/graph", "/writer/map?text=alice"])
def test_tables_fit_a_projector(new_page, address):
    page = new_page(viewport={"width": 1280, "height": 800})
    page.goto(address)
    hidden = page.locator("table").evaluate_all(
        "tables => tables.map(t => t.parentElement.scrollWidth - t.parentElement.clientWidth)"
    )
    assert set(hidden) == {0}

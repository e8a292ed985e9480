import pytest
from playwright.sync_api import expect

from tests.browser.test_access import faults_on
from tests.browser.test_main_jobs import take_away
from tests.core.checking.course_sites.test_submissions import CLASSES

OUTPUTS = {"ann.txt": b"cat cot cog dog", "bo.txt": b"cold cord ward warm", "cy.txt": b"?"}
ASSIGNMENT = b'task = "ladder"\ndictionary = "ours.txt"\npairs = ["cold warm"]'
WORDS = b"cold\ncord\ncard\nward\nwarm\n"


def text_file(name, data):
    return {"name": name, "mimeType": "text/plain", "buffer": data}


CLASS = [text_file(name, data) for name, data in OUTPUTS.items()]


def check(page):
    page.get_by_role("button", name="Check", exact=True).click()


def test_paste_a_log_then_mark_a_class(either_page):
    page = either_page
    page.goto("/check")
    page.get_by_label("Paste what").fill("cold cord ward warm")
    check(page)
    expect(page.locator("#headline")).to_contain_text("0 of 1 pair")
    expect(page.locator(".broken")).to_contain_text("ward")
    expect(page.get_by_label("Paste what")).to_have_value("cold cord ward warm")
    page.get_by_role("link", name="A class’s").click()
    expect(page.get_by_label("Paste what")).to_have_count(0)
    page.locator("#file").set_input_files(CLASS)
    check(page)
    expect(page.locator("#headline")).to_have_text("1 of 3 students right, 1 wrong, 1 not marked")
    with page.expect_download() as saved:
        take_away(page, "Download CSV")
    assert b"ann,right,good,10" in saved.value.path().read_bytes()


def test_a_zip_and_an_assignment_survive_while_settings_change(either_page):
    page = either_page
    page.goto("/check?who=class&task=writer")
    page.locator("#file").set_input_files(CLASSES / "canvas.zip")
    page.get_by_label("Assignment file").set_input_files(text_file("a.toml", ASSIGNMENT))
    check(page)
    expect(page.locator("#message")).to_contain_text("“ours.txt”, which this page does not have")
    page.get_by_label("Assignment file").set_input_files(text_file("ours.txt", WORDS))
    check(page)
    expect(page.locator("#headline")).to_contain_text("3 of 5 students right")
    for points in ("7", "8"):
        page.get_by_label("Points", exact=True).fill(points)
        check(page)
        expect(page.locator("thead")).to_contain_text(f"Out of {points}")
    expect(page.get_by_label("Dictionary")).to_have_value("file:ours.txt")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download for Canvas").click()
    assert b"shortid,42,,,,8" in saved.value.path().read_bytes()


@pytest.mark.slow
def test_a_classs_marks_start_near_the_top_of_a_phone(new_page):
    page = new_page(viewport={"width": 360, "height": 640})
    page.goto("/check?who=class")
    page.locator("#file").set_input_files(CLASSES / "canvas.zip")
    check(page)
    assert page.locator("#result").evaluate("it => it.getBoundingClientRect().top + scrollY") < 280


@pytest.mark.slow
@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_every_state_passes_axe(new_page, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 720})
    for task in ("writer", "morphs", "ladder"):
        page.goto(f"/check?task={task}")
        assert faults_on(page) == []
    check(page)
    expect(page.locator("#message")).to_be_visible()
    assert faults_on(page) == []
    page.get_by_label("Paste what").fill("hello there")
    check(page)
    expect(page.locator("#headline")).to_contain_text("Not marked")
    page.get_by_text("Choose a file, the").click()
    assert faults_on(page) == []
    for task in ("writer", "ladder"):
        page.goto(f"/check?who=class&task={task}")
        assert faults_on(page) == []
    page.locator("#file").set_input_files(CLASSES / "canvas.zip")
    check(page)
    page.locator(".marks summary").first.click()
    assert faults_on(page) == []

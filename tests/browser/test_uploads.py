from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import faults_on

pytestmark = pytest.mark.slow

CASES = Path(__file__).parents[1] / "core/reading/cases"


def test_choosing_a_sheet_and_columns(either_page):
    page = either_page
    page.goto("/dictionaries")
    page.set_input_files("#dictionary-file", CASES / "multi.xlsx")
    page.click("#dictionary-upload")
    expect(page.locator(".preview")).to_have_text("cat, cot, cog, dog")
    page.get_by_label("Words", exact=True).uncheck()
    page.get_by_label("Class", exact=True).check()
    page.click("#choose-sheets")
    expect(page.locator(".preview")).to_have_text("amir, bea")
    page.select_option("#heading_row", "0")
    page.click("#choose-columns")
    expect(page.locator(".preview")).to_have_text("name, amir, bea")


def test_the_new_pages_are_accessible(page):
    page.goto("/dictionaries")
    page.set_input_files("#dictionary-file", [CASES / "multi.xlsx", CASES / "scan-stamp.pdf"])
    page.get_by_label("One each").check()
    page.click("#dictionary-upload")
    for next_link in ("multi.xlsx", "See every skipped entry", "Back to the upload"):
        expect(page.get_by_role("link", name=next_link)).to_be_visible()
        assert not faults_on(page)
        page.get_by_role("link", name=next_link).click()


def test_a_refusal_keeps_the_chosen_file(page):
    page.goto("/texts")
    page.set_input_files("#text-file", CASES / "scan-stamp.pdf")
    page.click("#text-upload")
    expect(page.locator("#message")).to_contain_text("scanned")
    assert page.input_value("#text-file").endswith("scan-stamp.pdf")


def test_a_drop_beside_the_word_list_form_is_a_word_list(page):
    page.goto("/dictionaries")
    page.locator("h1").evaluate("""(heading) => {
        const dataTransfer = new DataTransfer(), { x, y } = heading.getBoundingClientRect();
        dataTransfer.items.add(new File(["cat\\ncot"], "pets.txt"));
        const where = { clientX: x + 5, clientY: y + 5, bubbles: true, cancelable: true };
        heading.dispatchEvent(new DragEvent("drop", { dataTransfer, ...where }));
    }""")
    expect(page.locator(".preview")).to_have_text("cat, cot")

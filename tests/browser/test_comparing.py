"""A student gets from Watch to the files for a report, on a phone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.test_fit import PHONE
from tests.browser.test_main_jobs import take_away

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("has_script", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_from_one_search_to_a_table_and_a_chart(new_page, has_script):
    page = new_page(**PHONE, java_script_enabled=has_script)
    page.goto("/ladder/search?dictionary=dozen")
    page.get_by_role("link", name="Compare five searches").tap()
    page.get_by_role("link", name="Watch it step by step : A*").tap()
    page.get_by_role("link", name="Step", exact=True).tap()
    expect(page.locator(".narration")).to_contain_text("lower than its 0 + 3 = 3")

    page.get_by_role("link", name="Compare five searches").tap()
    page.get_by_role("link", name="Many pairs").tap()
    page.get_by_text("Your own pairs").tap()
    page.locator("#pairs").tap()
    page.keyboard.type("cat dog\nbig hot")
    page.get_by_role("button", name="Compare these").tap()
    expect(page.locator("#headline")).to_have_text("Five searches on 2 pairs")
    for label, words in [("Table as CSV", "big,hot,astar,3"), ("Chart as SVG", "2 pairs, named")]:
        with page.expect_download() as saved:
            take_away(page, label)
        assert words in Path(saved.value.path()).read_text("utf-8")

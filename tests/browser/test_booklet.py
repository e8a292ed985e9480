"""A student runs a finger down the booklet's columns."""

import pytest

from tests.browser.test_fit import PHONE

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("media", ["screen", "print"])
def test_each_entry_has_its_columns_whole_width(new_page, media):
    page = new_page(**PHONE)
    page.emulate_media(media=media)
    page.goto("/writer/booklet")
    widths = page.locator(".booklet h3").evaluate_all("all => all.map(each => each.offsetWidth)")
    assert len(widths) == 11 and max(widths) - min(widths) <= 1


def test_no_entry_runs_on_into_the_next_column(new_page):
    page = new_page()
    page.goto("/writer/booklet?text=alice&opening=1")
    pieces = "all => all.map(each => each.getClientRects().length)"
    assert set(page.locator(".booklet > div").evaluate_all(pieces)) == {1}

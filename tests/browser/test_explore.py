import pytest
from playwright.sync_api import expect

from tests.browser.measures import small_text
from tests.browser.test_access import faults_on
from tests.browser.test_main_jobs import press

pytestmark = pytest.mark.slow


def test_a_length_leads_to_its_hardest_ladder(either_page):
    either_page.goto("/ladder/explore")
    either_page.locator("#length").get_by_role("link", name="4 letters", exact=True).click()
    expect(either_page.get_by_role("heading", name="Words of 4 letters")).to_be_in_viewport()
    either_page.locator("#hardest .far-pairs a").first.click()
    expect(either_page.locator("#headline")).to_contain_text("18 steps")


@pytest.mark.parametrize("count", [2, 600])
def test_pairs_from_a_file_become_a_table_and_a_download(either_page, count):
    page, content = either_page, b"cat zzz\n" + b"cold warm\n" * (count - 1)
    page.goto("/ladder/pairs")
    page.get_by_text("From a file").click()
    page.set_input_files("#file", {"name": "p.txt", "mimeType": "text/plain", "buffer": content})
    page.click("#find")
    expect(page.locator(".answers tbody tr")).to_have_count(count)
    page.get_by_text("Save or share").click()
    with page.expect_download() as saving:
        page.get_by_text("CSV").click()
    assert len(saving.value.path().read_bytes().splitlines()) == count + 1


@pytest.mark.parametrize("address", ["/ladder/explore", "/ladder/pairs?pairs=cat+dog%0Acat+zzz"])
def test_the_page_passes_axe_and_is_large_in_present(page, address):
    page.goto(address)
    assert faults_on(page) == []
    press(page, "Present")
    assert small_text(page) == {}

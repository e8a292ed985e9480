"""A teacher signs in, keeps her key, and sees that a phone has connected."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import faults_on
from tests.browser.test_main_jobs import press, take_away
from tests.commands import serving
from webapp.storage.reach import FILE_NAME

pytestmark = pytest.mark.slow

PASSWORD = "owls at night"


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    settings = {"WORDWALK_SECOND_PROCESS": "off", "WORDWALK_TEACHER_PASSWORD": PASSWORD}
    with serving(tmp_path_factory.mktemp("data"), **settings) as server:
        server.address = f"http://classroom.test:{server.port}"
        yield server


def sign_in(page):
    expect(page.get_by_label("Password", exact=True)).to_be_focused()
    page.keyboard.type(PASSWORD)
    press(page, "Sign in")


def save_a_sheet_and_read_the_key(page, school):
    page.goto(f"{school.address}/ladder/worksheet?words=cat,dot")
    take_away(page, "Sign in as a teacher to save it")
    sign_in(page)
    press(page, "Carry on")
    page.get_by_role("link", name="Get your library’s key").click()
    page.get_by_text("Show my key").click()
    return page.locator(".library-key").inner_text()


def test_a_sheet_is_saved_through_signing_in_and_opened_with_its_key(either_page, new_page, school):
    key, other = save_a_sheet_and_read_the_key(either_page, school), new_page()
    asked = []
    other.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    other.goto(f"http://other.test:{school.port}/library/key#{key}")
    expect(other.get_by_label("Your key")).to_have_value(key)
    assert key not in other.url
    press(other, "Open my library")
    expect(other.get_by_text("Yours · from")).to_be_visible()
    assert not any(key in address for address in asked)


def test_the_join_screen_changes_when_a_device_arrives(page, school):
    page.goto(f"{school.address}/join")
    expect(page.get_by_text("No other device has connected yet.")).to_be_visible()
    (school.data_dir / FILE_NAME).touch()
    expect(page.get_by_text("It is working.")).to_be_visible()
    expect(page.get_by_text("No other device has connected yet.")).to_be_hidden()


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_axe_finds_nothing(new_page, school, scheme, width):
    page = new_page(color_scheme=scheme, viewport={"width": width, "height": 800})
    (school.data_dir / FILE_NAME).unlink(missing_ok=True)
    for address in ("/teacher", "/library/key", "/library", "/check?who=class", "/join"):
        page.goto(school.address + address)
        assert faults_on(page) == [], address
    save_a_sheet_and_read_the_key(page, school)
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
    assert faults_on(page) == []

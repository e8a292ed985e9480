"""After a double-click, the laptop's browser is the teacher and a phone is a student."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_access import faults_on
from tests.browser.test_fortnight import wipe
from tests.browser.test_main_jobs import press
from tests.commands import serving, wordwalk

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def laptop(tmp_path):
    with serving(tmp_path, "--classroom", WORDWALK_SECOND_PROCESS="off") as server:
        server.address = f"http://classroom.test:{server.port}"
        yield server


def sign_in(page, laptop):
    page.goto(wordwalk("sign-in", "--data-dir", laptop.data_dir).stdout.strip())


def join(phone, laptop, code):
    phone.goto(f"{laptop.address}/class")
    phone.get_by_label("The code on the board").tap()
    phone.keyboard.type(f"{code}\n")


def test_a_teacher_clears_a_flood_and_the_students_room(new_page, laptop):
    board, phone, flooder = new_page(), new_page(**PHONE), new_page(**PHONE)
    sign_in(board, laptop)
    board.get_by_role("link", name="Play as a class").click()
    press(board, "Open a class")
    code = board.locator(".class-code").inner_text()
    join(phone, laptop, code)
    for _ in range(3):
        join(flooder, laptop, code)
        expect(flooder.get_by_role("heading", name="You are in")).to_be_visible()
        wipe(flooder)
    expect(board.get_by_text("4 students so far")).to_be_visible()
    press(board, "Close the door")
    expect(board.get_by_text("1 student so far")).to_be_visible()
    join(flooder, laptop, code)
    expect(flooder.get_by_text("Your teacher has closed the door.").first).to_be_visible()

    phone.goto(f"{laptop.address}/lesson/plan?lesson=shortest")
    expect(phone.get_by_text("Only a teacher can do that here.").first).to_be_visible()
    assert faults_on(phone) == []
    phone.goto(f"{laptop.address}/texts")
    phone.get_by_label("Or paste a text").tap()
    phone.keyboard.type("owls read at night")
    phone.get_by_role("button", name="Upload text").tap()
    phone.get_by_role("link", name="Write in this voice").tap()
    expect(phone.locator(".passage")).to_contain_text("owls read at night")

    board = new_page()  # with no cookies
    sign_in(board, laptop)
    expect(board.locator(".class-code")).to_have_text(code)
    board.get_by_role("link", name="Library").click()
    board.get_by_role("link", name="See 1 upload from students").click()
    board.get_by_text("Clear the room").click()
    assert faults_on(board) == []
    press(board, "Delete them all")
    expect(board.get_by_text("Students have 0 uploads here.").first).to_be_visible()

"""The switch for masked words, pressed in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.commands import serving

pytestmark = pytest.mark.slow

PASSWORD = "chalk and talk"


def test_a_teacher_unmasks_a_passage_and_a_student_with_its_link_cannot(
    either_page, new_page, tmp_path
):
    environment = {"WORDWALK_SECOND_PROCESS": "off", "WORDWALK_TEACHER_PASSWORD": PASSWORD}
    with serving(tmp_path, **environment) as server:
        site, teacher, student = f"http://classroom.test:{server.port}", either_page, new_page()
        teacher.goto(f"{site}/teacher")
        teacher.locator("[name=password]").fill(PASSWORD)
        with teacher.expect_navigation():
            teacher.keyboard.press("Enter")
        teacher.goto(f"{site}/writer?text=hamlet&seed=1&start=like+a+whore")
        expect(teacher.locator(".passage")).to_contain_text("like a •••••")

        teacher.get_by_role("button", name="Show them to me").click()
        expect(teacher.locator(".passage")).to_contain_text("like a whore")
        student.goto(teacher.url)
        expect(student.locator(".passage")).to_contain_text("like a •••••")
        expect(student.locator(".mask-switch")).to_have_count(0)

        teacher.get_by_role("button", name="Mask them").click()
        expect(teacher.locator(".passage")).to_contain_text("like a •••••")

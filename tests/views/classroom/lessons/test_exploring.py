"""Each student gets their own copy of an explore step's page."""

import re

import pytest

from tests.views.classroom.lessons.lessons import Giver, Maker
from tests.views.pages import upload, words_on
from webapp.core.classroom.lessons.pages import PAGES

pytestmark = pytest.mark.slow

TEXT = "the owl saw a mouse and a mouse saw the cat and the cat ran " * 9


def exploring(app, address, maker=None):
    """A teacher, and three students who have been sent to this page but have not yet loaded it."""
    maker = maker or Maker(app)
    maker.add("explore", title="Look", address=address)
    teacher = Giver(app, maker.id, maker.client)
    students = teacher.students(3)
    teacher.press()
    return teacher, students


def opened_by(student):
    page = student.client.get("/class/play", follow_redirects=True)
    assert page.status_code == 200 and "Step 1 of 1" in page.text
    return page


@pytest.mark.parametrize("path", sorted(set(PAGES) - {"/sheet", "/code"}))
def test_every_page_names_its_student_and_asks_if_it_is_not_them(app, path):
    maker = Maker(app)
    maker.add("explore", title="Look", address=f"{path}?seed=7&word=cat")
    teacher = Giver(app, maker.id, maker.client)
    (student,) = teacher.students(1)
    name = student.name
    teacher.press()
    assert f"{name}. Not you?" in words_on(opened_by(student))


@pytest.mark.parametrize("order", [1, -1])
def test_a_students_upload_is_offered_to_that_student_alone(app, order):
    _, students = exploring(app, "/writer?seed=7")
    upload(students[0].client, TEXT, "my diary.txt")
    offered = {
        student: "my diary" in opened_by(student).text.lower() for student in students[::order]
    }
    assert [offered[student] for student in students] == [True, False, False]


def test_the_lab_names_each_student(app):
    maker = Maker(app)
    maker.add("code", track="ladder", stage="1")
    teacher = Giver(app, maker.id, maker.client)
    students = teacher.students(2)
    names = [student.name for student in students]
    teacher.press()
    for student, own in zip(students, names, strict=True):
        assert [name for name in names if name in words_on(opened_by(student))] == [own]


def test_every_student_keeps_the_link_to_the_steps_upload(app):
    maker = Maker(app)
    text = upload(maker.client, TEXT, "Owls.txt")
    _, students = exploring(app, f"/writer?text={text}&seed=7", maker)
    for student in students:
        opened_by(student)
        assert text in student.client.get("/writer").text


def test_a_page_with_no_seed_writes_something_else_for_each_student(app):
    _, students = exploring(app, "/writer?text=alice&n=2")
    seeds = {re.search(r"seed=(\d+)", opened_by(student).text)[1] for student in students}
    assert len(seeds) > 1


def test_a_latecomer_sees_a_pause_and_a_new_name(app):
    maker = Maker(app)
    text = upload(maker.client, TEXT, "Owls.txt")
    teacher, students = exploring(app, f"/writer?text={text}&seed=7", maker)
    assert "Paused" not in opened_by(students[0]).text
    teacher.press("pause")
    assert "Paused" in opened_by(students[1]).text
    maker.client.post(f"/library/rename?text={text}", data={"name": "Night birds"})
    assert "Night birds" in opened_by(students[2]).text

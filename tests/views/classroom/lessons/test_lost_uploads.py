"""An upload that is deleted while a lesson is being given."""

import pytest

from tests.views.classroom.classes import hidden_fields
from tests.views.classroom.lessons.lessons import Giver, Maker, poll
from tests.views.pages import upload, words_on

FRAGMENT = {"HX-Request": "true"}
TEXT = "the owl saw a mouse and a mouse saw the cat and the cat ran " * 9
LOST = "Step 1, “Owls”: Its {} has been deleted."


def give(app, kind, **options):
    """The teacher of a lesson whose first step uses an upload, and a function that deletes it."""
    maker = Maker(app)
    field, content = ("dictionary", "pig\npit\nsit\nsat") if kind == "race" else ("text", TEXT)
    item = upload(maker.client, content, kind=field)
    race = {"from": "pig", "to": "sat"}
    maker.add(kind, title="Owls", address=f"/writer?text={item}", **{field: item}, **race)
    maker.add("say", says="Afterwards")
    teacher = Giver(app, maker.id, maker.client, **options)
    return teacher, lambda: maker.client.post(f"/library/delete?{field}={item}")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["show", "explore", "race", "word"])
def test_every_screen_names_the_step_and_the_lesson_goes_on(app, kind):
    teacher, delete = give(app, kind)
    (student,) = teacher.students(1)
    delete()
    lost = LOST.format("word list" if kind == "race" else "text")
    board, phone = teacher.press(), student.page()
    for screen in (board, words_on(teacher.client.get("/class/remote"))):
        assert f"{lost} Press Next to go on." in screen
    assert f"{lost} Wait for the next step." in words_on(phone)
    assert "their page" not in board and "your own screen" not in board
    assert "Look at the board" not in phone.text and 'name="word"' not in phone.text
    assert "answered" not in board and "finished" not in board
    assert "Step 2 of 2" in (after := teacher.press()) and "deleted" not in after
    assert "Afterwards" in poll(student.client, phone).text


@pytest.mark.parametrize("kind", ["race", "word"])
def test_a_student_in_the_middle_of_a_round_is_told_which_step(app, kind):
    teacher, delete = give(app, kind)
    (student,) = teacher.students(1)
    teacher.press()
    move = hidden_fields(student.page().text) | {"word": "pit"}
    delete()
    assert "Step 1, “Owls”: Its" in words_on(student.client.post("/class/play", data=move))


@pytest.mark.parametrize("homework", ["", "1"])
def test_a_student_who_is_exploring_is_told_which_step(app, homework):
    teacher, delete = give(app, "explore", homework=homework)
    (student,) = teacher.students(1)
    if homework:
        student.client.post("/class/homework", data={"step": 1})
    else:
        teacher.press()
    address = student.page().location
    assert 'id="lesson"' not in student.client.get(f"{address}&n=x", headers=FRAGMENT).text
    delete()
    advice = "Press Next to go on." if homework else "Wait for the next step."
    for headers in (FRAGMENT, {}):
        page = student.client.get(address, headers=headers)
        assert f"{LOST.format('text')} {advice}" in words_on(page)


@pytest.mark.parametrize(("kind", "presses"), [("author", 1), ("race", 2), ("word", 2)])
def test_a_round_that_needs_its_upload_no_more_says_nothing_of_it(app, kind, presses):
    teacher, delete = give(app, kind)
    (student,) = teacher.students(1)
    teacher.press(times=presses)
    delete()
    for page in (teacher.screen(), student.page()):
        assert page.status_code == 200 and "Step 1 of 2" in page.text and "deleted" not in page.text


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["show", "explore", "race", "word"])
def test_screens_that_already_show_the_step_are_told_at_once(app, kind):
    teacher, delete = give(app, kind)
    (student,) = teacher.students(1)
    teacher.press()
    screens = [(teacher.client, "/class"), (teacher.client, "/class/remote")]
    screens.append((student.client, "/class/play"))
    pages = [(client, client.get(address, follow_redirects=True)) for client, address in screens]
    delete()
    for client, page in pages:
        assert "Step 1, “Owls”: Its" in words_on(poll(client, page))

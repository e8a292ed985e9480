"""A browser that has a seat gets no answers, even where it could also teach."""

import time

import pytest

from tests.views.classroom.classes import Teacher
from tests.views.classroom.lessons.lessons import Giver, Maker
from tests.views.pages import words_on
from webapp.library.questions import ready_questions


def test_a_seated_browser_cannot_reach_its_own_lessons_answers(app):
    copy = Maker(app, "shortest")
    teacher = Giver(app, copy.id)
    (student,) = teacher.students(1)
    browser = student.client
    browser.post("/class/join", data={"code": Teacher(app).code})

    def statuses(lesson):
        reads = [browser.get(f"/lesson/{page}?lesson={lesson}") for page in ("plan", "export")]
        posts = [browser.post(to, data={"lesson": lesson}) for to in ("/lessons", "/lesson/start")]
        return [reply.status_code for reply in reads + posts]

    assert statuses("shortest") == statuses(copy.id) == [403] * 4
    assert statuses("understand") == [200, 200, 303, 303]
    teacher.client.post("/class/end")
    assert browser.get("/lesson/plan?lesson=shortest").status_code == 200


def test_a_seated_browser_cannot_set_the_open_question_for_itself(app):
    teacher, (name, *_) = Teacher(app), next(iter(ready_questions().values()))
    (student,), ready = teacher.students(1), {"kind": "question", "ready": name}
    teacher.start(**ready)
    assert "is a student in class" in words_on(student.client.post("/class", data=ready))
    teacher.press("Reveal")
    assert student.client.post("/class", data=ready).status_code == 303


def test_a_teacher_who_tries_their_own_lesson_keeps_its_plan(app):
    teacher = Giver(app)
    teacher.client.post("/class/join", data={"code": teacher.code})
    assert teacher.client.get("/lesson/plan?lesson=shortest").status_code == 200


LADDERS = [
    "/ladder?from=cold&to=warm",
    "/ladder/search",
    "/ladder/worksheet",
    "/morphs?word=cold",
    "/ladder/explore",
    "/ladder/pairs",
    "/ladder/pairs.csv",
]
WRITER = ["/writer/map", "/writer/phrases", "/writer?seed=1"]


@pytest.mark.parametrize(
    ("kind", "closed"), [("race", LADDERS), ("word", WRITER), ("author", WRITER), ("code", [])]
)
def test_the_tool_that_gives_a_round_away_is_closed_until_the_reveal(app, kind, closed):
    teacher = Teacher(app)
    (student,) = teacher.students(1)
    teacher.start(kind=kind)

    def refused(browser):
        return [page for page in LADDERS + WRITER if browser.get(page).status_code == 403]

    assert refused(student.client) == closed and refused(teacher.client) == []
    teacher.press("Reveal")
    assert refused(student.client) == []


def test_a_lesson_that_was_left_paused_in_a_race_lets_its_students_go(app, monkeypatch):
    teacher = Giver(app)
    (student,) = teacher.students(1)
    teacher.press("next", 2), teacher.press("pause")
    assert student.client.get("/ladder").status_code == 403
    assert "Paused" in student.client.get("/library").text
    evening = time.time() + 4 * 3600
    monkeypatch.setattr(time, "time", lambda: evening)
    page = student.client.get("/ladder")
    assert page.status_code == 200 and "Paused" not in page.text

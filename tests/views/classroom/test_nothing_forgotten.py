"""A class's work outlasts the clock, and an answer that is refused is not lost."""

import time

import pytest

from tests.views.classroom.classes import Student, Teacher, hidden_fields
from tests.views.classroom.lessons.lessons import Giver, Maker
from tests.views.pages import link_on, words_on
from webapp.storage import database
from webapp.storage.classes import classes, rounds

WRITTEN = {"kind": "written", "question": "Why owls?"}
MINE = "They read <at> night."


def hand_in(student, /, **form):
    data = {"track": "ladder", "source": "owl = 1"} | form
    return student.client.post("/class/hand-in", data=data)


@pytest.mark.parametrize("days", [3, 40, 36_500, -9_000])
def test_no_date_deletes_answers_or_code(client_with, monkeypatch, days):
    monkeypatch.setattr(classes, "SWEEP_SECONDS", 0)
    teacher = Teacher(app := client_with().application)
    (student,) = teacher.students(1)
    teacher.start(**WRITTEN), student.send(answer=MINE)
    teacher.start(kind="code"), hand_in(student)
    teacher.client.post("/class/end")
    homework, then = Giver(app, homework=1), time.time() + days * 86400
    monkeypatch.setattr(time, "time", lambda: then)
    Teacher(app)
    assert [row["answer"] for row in teacher.results()] == [MINE]
    assert "owl = 1" in teacher.client.get("/class/code").text
    assert homework.students(1)[0].joined.status_code == 303


def test_a_homework_links_to_its_code(app):
    homework = Giver(app, "lab", homework=1)
    hand_in(homework.students(1)[0])
    address = link_on(homework.client.get(f"/class/report?code={homework.code}"), "Code handed in")
    assert "owl = 1" in homework.client.get(address).text


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        (lambda teacher, student, form: teacher.press("Reveal"), "That round had closed"),
        (lambda teacher, student, form: teacher.start(kind="code"), "Your teacher had moved on"),
        (lambda teacher, *_: teacher.client.post("/class/end"), "has closed this lesson"),
        (
            lambda teacher, student, form: teacher.client.post("/class/players", data=form),
            "has removed you from this class. What you just sent",
        ),
        (
            lambda teacher, *_: teacher.client.post("/class/end", data={"delete": "1"}),
            "is not in a class",
        ),
        (
            lambda teacher, student, form: (
                student.says("no"),
                Student(teacher.app, teacher.code, student.client),
            ),
            "Someone else has taken a seat in this browser",
        ),
    ],
)
def test_a_refused_answer_keeps_its_text_with_the_true_reason(app, meanwhile, reason):
    teacher = Teacher(app)
    (student,) = teacher.students(1)
    teacher.start(**WRITTEN)
    form = hidden_fields(student.page().text)
    meanwhile(teacher, student, form)
    page = words_on(student.client.post("/class/play", data=form | {"answer": MINE}))
    assert reason in page and f"You wrote: {MINE}" in page


def test_an_answer_that_cannot_be_stored_stays_in_its_box(app, monkeypatch):
    teacher = Teacher(app)
    (student,) = teacher.students(1)
    teacher.start(**WRITTEN)

    def full(*_):
        raise database.disk_full()

    monkeypatch.setattr(rounds.Rounds, "save_answer", full)
    page = student.send(answer=MINE).text
    assert "disk is full" in page and "They read &lt;at&gt; night.</textarea>" in page


def test_a_second_different_answer_is_told_that_the_first_counts(app):
    teacher = Teacher(app)
    (student,) = teacher.students(1)
    teacher.start(kind="question", question="Which?", a="this", b="that")
    form = hidden_fields(student.page().text)
    replies = [student.send(**form, choice=choice) for choice in "112"]
    assert [reply.status_code for reply in replies] == [200, 200, 400]
    assert "first answer is the one that counts" in replies[2].text


def test_homework_says_why_an_answer_or_code_came_too_late(app):
    lesson = Maker(app)
    lesson.add(**WRITTEN), lesson.add("code")
    homework = Giver(app, lesson.id, homework=1)
    (student,) = homework.students(1)
    student.client.post("/class/homework", data={"step": 1})
    form = hidden_fields(student.page().text) | {"answer": MINE}
    student.client.post("/class/homework", data={"step": 3})
    assert "You had moved on" in words_on(student.client.post("/class/play", data=form))
    homework.client.post("/class/end", data={"code": homework.code})
    for reply in (student.client.post("/class/play", data=form), hand_in(student, **form)):
        assert "has closed this homework" in words_on(reply)

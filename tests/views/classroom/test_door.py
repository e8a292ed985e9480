"""Closing the door, which also clears a flood of seats."""

from tests.views.classroom.classes import Student, Teacher, poll_address
from tests.views.classroom.lessons.lessons import Giver
from tests.views.pages import words_on


def test_one_press_clears_a_flood_and_keeps_every_real_student(client_with):
    teacher = Teacher(client_with(class_players=12).application)
    awake, asleep = teacher.students(2)
    names, asking = [awake.name, asleep.name], poll_address(awake.page().text)
    teacher.students(10)
    assert "class is full" in words_on(Student(teacher.app, teacher.code).joined)
    teacher.press("Close the door")
    assert awake.client.get(asking).status_code == 204
    assert "1 student so far" in teacher.board() and "door is closed" in teacher.board()
    assert "closed the door" in words_on(Student(teacher.app, teacher.code).sit().seated)
    assert [awake.name, asleep.name] == names and "2 students" in teacher.board()
    teacher.press("Open the door")
    assert Student(teacher.app, teacher.code).joined.status_code == 303
    assert "3 students" in teacher.board()


def test_a_student_who_has_done_the_homework_and_gone_stays_in_the_report(app):
    homework = Giver(app, homework=1, names=1)
    named, answered, *_ = homework.students(5)
    named.send(name="Zoé")
    answered.client.post("/class/homework", data={"step": 6})
    answered.send(choice="1")
    door = homework.client.post("/class/door", data={"code": homework.code, "closed": "1"})
    assert "Nobody new can join" in homework.client.get(door.location).text
    assert len(homework.report()) == 2

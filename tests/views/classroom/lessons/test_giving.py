import html
import re
import time

from tests.views.classroom.classes import Teacher, hidden_fields
from tests.views.classroom.lessons.lessons import Giver, Maker, poll
from tests.views.pages import words_on
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage.classes import classes


def test_next_reveals_a_round_and_then_moves_on_with_the_code_always_in_view(app):
    teacher = Giver(app)
    (student,) = teacher.students(1)
    screens = [teacher.press() for _ in range(6)]
    assert "Every step must be a real word" in screens[0]
    assert "Par is 4" in screens[1] and "0 finished" in screens[2]
    assert "cat → dog: step 0 of 27" in screens[5] and "Step 4 of 12" in screens[5]
    assert all(teacher.code in screen.replace(" ", "") for screen in screens)
    assert "Look at the board" in words_on(student.page())
    assert not any("solver stays open" in screen for screen in screens)


def test_a_round_added_during_a_step_does_not_borrow_its_title_or_its_lines(app):
    teacher = Giver(app)
    (student,) = teacher.students(1)
    teacher.press()
    teacher.client.post("/class", data={"kind": "written", "question": "Why?", "ticket": "once"})
    for screen in map(words_on, (teacher.screen(), student.page())):
        assert "In your own words" in screen
        assert "Word ladders" not in screen and "must be a real word" not in screen


def test_a_double_press_moves_once(app):
    teacher = Giver(app)
    press = {"do": "next", "revision": hidden_fields(teacher.screen().text)["revision"]}
    for _ in range(2):
        teacher.client.post("/class/step", data=press)
    assert "Step 1 of 12" in words_on(teacher.screen())


def test_back_finds_a_round_as_it_was_and_a_restart_resumes(app, tmp_path):
    teacher = Giver(app)
    (student,) = teacher.students(1)
    teacher.press("skip", 2)
    student.climb("cord card")
    teacher.press("skip")
    assert student.send(round=1, word="ward").status_code == 400
    teacher.press("back")
    teacher.client.application = student.client.application = create_app(
        Settings(is_private=True, data_dir=tmp_path / "school")
    )
    assert "You finished in 4 steps" in words_on(student.climb("ward warm"))
    assert "Step 2 of 12" in words_on(teacher.screen())


def test_a_student_explores_stays_through_a_pause_and_comes_back(app):
    teacher = Giver(app)
    (student,) = teacher.students(1)
    waiting = student.page()
    teacher.press("skip", 10)
    address = poll(student.client, waiting).headers["HX-Redirect"]
    assert address == "/ladder?dictionary=english&from=good&to=evil"
    own = student.client.get("/ladder?from=love&to=hate")
    assert "Try pairs of your own" in own.text and poll(student.client, own).status_code == 204
    teacher.press("pause")
    assert "Paused" in poll(student.client, own).text
    teacher.press()
    assert poll(student.client, own).headers["HX-Redirect"] == "/class/play"
    assert "Paused" not in student.page().text


def test_a_page_that_loads_after_the_teacher_has_moved_on_is_sent_on(app):
    teacher = Giver(app, "understand")
    (student,) = teacher.students(1)
    teacher.press("skip", 9)
    for _ in range(2):  # to another page to explore, and then to a question
        address = student.page().location
        assert poll(student.client, student.client.get(address)).headers.get("HX-Redirect") is None
        teacher.press()
        sent_to = poll(student.client, student.client.get(address)).headers["HX-Redirect"]
        assert sent_to == (student.page().location or "/class/play")
    assert "HX-Redirect" not in poll(student.client, student.client.get("/writer")).headers


def test_a_lab_step_opens_the_lab_and_needs_one_press(app):
    teacher = Giver(app, "lab")
    (student,) = teacher.students(1)
    teacher.press(times=3)
    assert student.page().location == "/code?track=ladder&stage=1"
    assert "Step 4 of 8" in teacher.press()


def test_written_answers_reach_the_board_only_when_picked_and_without_names(app):
    teacher = Giver(app, names=1)
    ann, bo = teacher.students(2)
    ann.send(name=" Ann  Zed ")
    teacher.press("skip", 3)
    assert "Shorten it to 300" in (refused := ann.send(answer="why " * 80)).text
    assert "why why" in refused.text
    ann.send(answer="<b>It tries\neverything</b>")
    bo.send(answer="=1+1")
    assert "tries" not in teacher.screen().text + bo.page().text
    assert "Ann Zed" in words_on(teacher.client.get("/class/remote"))
    pick = {"student": ann.name, "answer": "<b>It tries everything</b>", "shown": 1}
    assert bo.client.post("/class/remote", data=pick).status_code == 403
    teacher.client.post("/class/remote", data=pick)
    board = teacher.screen().text
    assert "&lt;b&gt;It tries everything" in board and "Ann" not in board and ann.name not in board
    ann.send(answer="Something ruder")
    teacher.client.post("/class/remote", data=pick)
    assert "ruder" not in teacher.screen().text and "tries" not in teacher.screen().text
    assert "'=1+1" in teacher.report()[1].values()


def test_the_teachers_phone_is_paired_once_and_steers(app):
    teacher, phone, snoop = Giver(app), app.test_client(), app.test_client()
    (key,) = re.findall(r'data-link="[^"]*key=(\w+)', teacher.client.post("/class/pair").text)
    for browser in (snoop, phone):
        assert browser.get(f"/class/connect?key={key}").status_code == 200
    notes = phone.post("/class/connect", data={"key": key}, follow_redirects=True)
    assert snoop.post("/class/connect", data={"key": key}).status_code == 404
    assert snoop.post("/class/step", data={"do": "next"}).status_code == 403
    press = hidden_fields(notes.text) | {"do": "next"}
    assert "out loud" in phone.post("/class/step", data=press, follow_redirects=True).text
    assert "Step 1 of 12" in words_on(teacher.screen())
    teacher.client.post("/class/pair")
    assert phone.get("/class/remote").status_code == 403


def test_a_lesson_uses_the_class_that_is_open_and_asks_before_ending_another(app):
    first = Teacher(app)
    (student,) = first.students(1)
    first.start(kind="question", ready="best")
    teacher = Giver(app, client=first.client)
    teacher.press()
    assert teacher.code == first.code and "real word" in student.page().text
    refused = teacher.client.post("/lesson/start", data={"lesson": "lab"})
    assert "is at step 1" in words_on(refused) and "End that lesson" in refused.text
    waiting = student.page()
    assert Giver(app, "lab", teacher.client, instead=1).code == teacher.code
    assert "Write the ladder search" in words_on(poll(student.client, waiting))


def test_editing_a_lesson_and_starting_it_again_keeps_the_students_who_are_waiting(app):
    maker = Maker(app)
    maker.add("say", says="First try")
    teacher = Giver(app, maker.id, maker.client, ticket="one page")
    (student,) = teacher.students(1)
    maker.add("say", at=1, says="Second try")
    assert Giver(app, maker.id, maker.client, ticket="one page").code == teacher.code
    assert "1 student" in words_on(teacher.screen())
    teacher.press()
    assert "Second try" in student.page().text


def test_back_reopens_a_question_and_then_goes_back(app):
    teacher = Giver(app)
    early, late = teacher.students(2)
    teacher.press("skip", 5)
    early.send(choice=2)
    assert "Back: reopen" in teacher.press()
    assert "Step 5 of" in (board := teacher.press("back")) and "Back to step 4" in board
    assert "The answer is" not in late.page().text
    assert "Your answer is in" in words_on(late.send(choice=1))
    assert "2 of 2 answered" in words_on(teacher.screen())
    assert "Step 4 of" in teacher.press("back")


def test_homework_goes_at_each_students_pace_beside_a_running_class(app):
    teacher = Giver(app, homework=1, names=1)
    in_class = Giver(app, "lab", teacher.client)
    ann, bo = teacher.students(2)
    assert "Your name or initials" in ann.page().text and "Not begun" in in_class.screen().text

    def go(student, step):
        return student.client.post("/class/homework", data={"step": step}, follow_redirects=True)

    assert "cat → dog: step 0" in words_on(go(ann, 4))
    go(ann, 5), go(bo, 5)
    assert "The answer is B" in words_on(ann.send(choice=1))
    assert "The answer is" not in bo.page().text
    go(ann, 6), go(ann, 5), ann.send(choice=2)
    assert sorted(list(row.values())[6] for row in teacher.report()) == [
        "",
        "The longest ones (wrong)",
    ]
    assert "end of the homework" in go(ann, 13).text


def test_homework_outlasts_a_class_where_a_school_limits_them(client_with, monkeypatch):
    monkeypatch.setattr(classes, "SWEEP_SECONDS", 0)
    app = client_with(class_hours=24).application
    homework = Giver(app, homework=1)
    lesson, now = Giver(app, client=homework.client), time.time()
    for days, statuses in [(27, [200, 403]), (30, [403, 403])]:
        monkeypatch.setattr(time, "time", lambda days=days: now + days * 86400)
        reports = [homework.client.get(f"/class/report?code={x.code}") for x in (homework, lesson)]
        assert [each.status_code for each in reports] == statuses


def test_the_report_names_the_hardest_question(app):
    teacher = Giver(app, names=1)
    students = teacher.students(3)
    students[0].send(name="<i>Zoë")
    teacher.press("skip", 4)
    for choices in ("221", "113"):
        teacher.press("skip")
        for student, choice in zip(students, choices, strict=True):
            student.send(choice=choice)
    page = teacher.client.get("/class/report")
    assert (
        "Most often wrong: 2 of 3 answers. 6. Used words" in words_on(page)
        and "&lt;i&gt;Zoë" in page.text
    )
    rows = teacher.report()
    assert len(rows) == 3 and len(rows[0]) == 2 + 12 + 2 and rows[0]["name"] == "<i>Zoë"


def test_no_link_on_the_board_leads_straight_to_a_name_or_a_written_answer(app):
    teacher = Giver(app, names=1)
    (student,) = teacher.students(1)
    student.send(name="Zebedee")
    teacher.press("skip", 3)
    student.send(answer="My secret")
    for steps in (0, 10):
        teacher.press("skip", steps)
        markup = teacher.screen().text + teacher.client.get("/class/end").text
        for address in set(re.findall(r'href="(/class[^"]*)"', markup)):
            page = teacher.client.get(html.unescape(address)).text
            assert "Zebedee" not in page and "My secret" not in page, address
            assert "The answer is" not in page, address
    assert "Zebedee" in (report := teacher.client.get("/class/report").text) and "secret" in report


def test_the_projector_follows_from_the_page_that_paired_the_phone(app):
    teacher = Giver(app)
    pairing = teacher.client.get("/class/pair")
    teacher.press()
    assert poll(teacher.client, pairing).headers["HX-Redirect"] == "/class"


def test_other_pages_lead_back_to_a_lesson_only_until_it_is_over(app):
    teacher = Giver(app, "lab")
    (student,) = teacher.students(1)
    teacher.press()
    assert 'quiet" href="/class/play">Back to the lesson' in student.client.get("/lessons").text
    assert "lesson-back" in teacher.client.get("/class/report").text
    teacher.press("skip", 8)
    assert "Back to the lesson" not in student.client.get("/lessons").text
    assert "lesson-back" not in teacher.client.get("/class/report").text


def test_starting_again_to_ask_for_names_keeps_the_students_and_asks_them(app):
    teacher = Giver(app)
    (student,) = teacher.students(1)
    assert Giver(app, client=teacher.client, names=1).code == teacher.code
    assert "Your name or initials" in student.page().text


def test_homework_is_listed_by_its_title(app):
    teacher = Giver(app, "lab", homework=1)
    assert "Write the ladder search (homework)" in words_on(teacher.client.get("/classes"))


def test_the_board_is_drawn_afresh_without_its_way_back_when_the_first_student_joins(app):
    teacher = Teacher(app)
    teacher.start(kind="question", ready="best")
    before = teacher.client.get("/class")
    teacher.students(1)
    after = poll(teacher.client, before)
    assert "I am a student" in before.text and "I am a student" not in after.text
    assert len({re.search(r'data-phase="(.*?)"', page.text)[1] for page in (before, after)}) == 2


def test_a_student_who_is_exploring_learns_that_the_lesson_has_ended(app):
    teacher = Giver(app)
    (student,) = teacher.students(1)
    teacher.press("skip", 10)
    page = student.client.get("/class/play", follow_redirects=True)
    teacher.client.post("/class/end")
    sent_to = poll(student.client, page).headers["HX-Redirect"]
    assert "That is all for now" in student.client.get(sent_to).text


def test_in_homework_a_page_meant_for_the_board_has_a_task(app):
    (student,) = Giver(app, homework=1).students(1)
    page = student.client.post("/class/homework", data={"step": 9}, follow_redirects=True)
    assert "Other ways to search: look through this page" in words_on(page)

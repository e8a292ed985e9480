"""This computer's teacher, who signs in by a link. Everyone else is a student."""

import time

import pytest

from tests.views.classroom.classes import (
    Student,
    Teacher,
    hidden_fields,
    paired_phone,
    sign_in_link,
    signed_in,
)
from tests.views.classroom.lessons.lessons import Giver
from tests.views.pages import own_names, upload, words_on
from webapp.app import create_app
from webapp.settings import Settings
from webapp.web.roles import WHO_MAY_POST, Role

TEACHERS_PAGES = [
    "/lesson/plan?lesson=shortest",
    "/lesson/export?lesson=shortest",
    "/lesson/step?lesson=shortest&at=6",
    "/lessons/add?address=/ladder",
    "/class?kind=question",
    "/class/report",
    "/class/report.csv",
    "/class/results.csv",
    "/class/remote",
    "/class/players",
    "/class/code",
    "/class/code.zip",
    "/class/pair",
    "/lesson/preview?lesson=shortest&step=5",
    "/classes",
    "/classes/markbook",
    "/classes/markbook.csv",
    "/classes/work?seat=1",
    "/classes/seats",
    "/classes/seat?seat=1",
    "/classes/cards",
    "/classes/marks",
    "/classes/delete",
    "/library/backup",
    "/library/restore",
    "/library/students",
]


def teaches(client):
    return client.get("/lesson/plan?lesson=shortest").status_code == 200


def test_a_link_is_good_once(laptop):
    first, second, link = laptop.test_client(), laptop.test_client(), sign_in_link(laptop)
    assert first.head(link).status_code == 403
    assert first.get(f"{link}&to=/join").location == "/join" and teaches(first)
    assert "has been used" in words_on(second.get(link)) and not teaches(second)
    assert first.get(link).location == "/"


def test_a_link_that_was_never_opened_runs_out(laptop, monkeypatch):
    link, later = sign_in_link(laptop), time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert laptop.test_client().get(link).status_code == 403


def test_a_link_leads_to_no_other_site(laptop):
    assert laptop.test_client().get(f"{sign_in_link(laptop)}&to=//other.test/").location == "/"


def test_the_first_sign_in_takes_over_what_the_browser_had_and_the_library_stays(laptop, tmp_path):
    first = laptop.test_client()
    upload(first, "owls read", name="Owls")
    teacher = Teacher(laptop, signed_in(laptop, first))
    assert "0 uploads" in words_on(first.get("/library/students"))
    restarted, there = create_app(Settings(data_dir=tmp_path / "laptop")), "http://laptop.local"
    fresh = restarted.test_client()
    fresh.get(sign_in_link(restarted), base_url=there)
    assert own_names(fresh, base_url=there) == own_names(first) == {"Owls"}
    assert teacher.code[:3] in fresh.get("/class", base_url=there).text
    assert (
        "Get your library’s key"
        not in first.get(f"/library/item?text={upload(first, 'bats read')}").text
    )


def test_a_later_sign_in_asks_before_it_takes_what_a_browser_holds(laptop):
    upload(teacher := signed_in(laptop), "owls read", name="Owls")
    upload(shared := laptop.test_client(), "bats read", name="Bats")
    asked = shared.get(sign_in_link(laptop), follow_redirects=True)
    assert "Is this work yours?" in asked.text and own_names(teacher) == {"Owls"}
    assert shared.get(sign_in_link(laptop)).location == "/"
    shared.post("/teacher/sign-out")
    assert own_names(shared) == {"Bats"} and not teaches(shared)
    asked = shared.get(sign_in_link(laptop), follow_redirects=True)
    shared.post("/library/set-aside", data=hidden_fields(asked.text))
    assert own_names(teacher) == {"Owls", "Bats"}
    assert "0 uploads" in words_on(teacher.get("/library/students"))


def test_a_colleagues_key_never_takes_this_teachers_library(laptop):
    upload(teacher := signed_in(laptop), "owls read", name="Owls")
    upload(colleague := laptop.test_client(), "bats read", name="Bats")
    colleague.get("/library/key")
    entered = teacher.post("/library/key", data={"key": colleague.get_cookie("wordwalk_key").value})
    assert entered.location == "/library?opened=1" and own_names(teacher) == {"Bats"}
    teacher.post("/library/key/forget")
    assert own_names(teacher) == set() and own_names(signed_in(laptop)) == {"Owls"}


def test_making_a_first_key_signs_no_other_browser_out_of_the_library(laptop):
    one, other = signed_in(laptop), signed_in(laptop)
    upload(one, "owls read", name="Owls")
    assert "Show my key" in one.get("/library/key").text and own_names(other) == {"Owls"}


def test_a_student_can_post_nothing_of_a_teachers(laptop):
    student = laptop.test_client()
    student.get("/class"), student.post("/teacher", data={"password": ""})
    for endpoint, role in WHO_MAY_POST.items():
        if role in (Role.TEACHER, Role.STEERING):
            reply = student.post(next(laptop.url_map.iter_rules(endpoint)).rule)
            assert reply.status_code == 403 and "Only a teacher" in reply.text, endpoint
    assert "Open a class" not in student.get("/class").text


@pytest.mark.parametrize("password", ["", "owls at night"])
def test_a_student_reads_nothing_of_a_teachers_and_nor_does_one_who_signed_out(tmp_path, password):
    app = create_app(Settings(data_dir=tmp_path, teacher_password=password))
    teacher = app.test_client()
    if password:
        teacher.post("/teacher", data={"password": password})
    giver = Giver(app, client=teacher if password else signed_in(app, teacher))
    (student,), phone = giver.students(1), paired_phone(teacher)
    teacher.post("/teacher/sign-out")
    for browser in (student.client, teacher, phone, app.test_client()):
        assert [page for page in TEACHERS_PAGES if browser.get(page).status_code != 403] == []
    assert "lesson-next" not in teacher.get("/class").text + teacher.get("/ladder").text


def test_no_page_that_a_student_can_open_has_a_note_or_an_answer(laptop):
    steps = signed_in(laptop).get("/lesson/export?lesson=shortest").json["steps"]
    notes = [step["note"] for step in steps if "note" in step]
    reasons = [why for step in steps for why in step.get("fields", {}).get("why", [])]
    routes = [rule.rule for rule in laptop.url_map.iter_rules() if "/lesson" in rule.rule]
    pages = [
        words_on(laptop.test_client().get(f"{route}?lesson=shortest&at=6")) for route in routes
    ]
    assert notes and reasons
    assert [secret for secret in notes + reasons if any(secret in page for page in pages)] == []


def test_what_was_typed_is_kept_while_the_teacher_signs_in_again(laptop):
    browser = laptop.test_client()
    asked = browser.post("/class", data={"kind": "written", "question": "Why owls?"})
    early = browser.post("/teacher", data=hidden_fields(asked.text))
    assert "not signed in yet" in early.text
    signed_in(laptop, browser)
    kept = browser.post("/teacher", data=hidden_fields(early.text))
    board = browser.post("/class", data=hidden_fields(kept.text), follow_redirects=True)
    assert "Why owls?" in board.text


def test_only_wordwalk_serve_can_make_everyone_a_teacher(tmp_path):
    environment = {"WORDWALK_DATA_DIR": str(tmp_path), "WORDWALK_IS_PRIVATE": "on"}
    assert not teaches(create_app(Settings.from_environment(environment)).test_client())


def test_a_students_seat_is_not_carried_into_the_teachers_library(laptop):
    teacher = Teacher(laptop)
    student = Student(laptop, teacher.code)
    name = student.name
    signed_in(laptop, student.client)
    assert student.page().status_code == 404 and name in teacher.board()

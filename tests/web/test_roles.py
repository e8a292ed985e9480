"""The teachers' password."""

import io
import sqlite3
from contextlib import closing
from unicodedata import normalize

import pytest

from tests.views.classroom.classes import Student, code_on, hidden_fields, paired_phone
from tests.views.pages import link_on, passages_on, upload, words_on
from webapp.app import create_app
from webapp.settings import Settings
from webapp.web import limits
from webapp.web.limits import GuessLimit
from webapp.web.roles import WHO_MAY_POST, Role

PASSWORD = "Café owls 9"
SHEET = {"words": "cat,dot"}
# What a teacher may post to each route that depends on it, and then what a student may.
DEPENDING = {
    "ladder_sheets.worksheet": (
        [
            SHEET | {"do": "save"},
            SHEET | {"do": "share"},
            SHEET | {"do": "anything"},
            {"sheet": "a" * 24, "do": "delete"},
        ],
        [SHEET, SHEET | {"do": "update"}, SHEET | {"do": "hide_key"}],
    ),
    "code_check.output": ([{"who": "class"}], [{"who": "me", "output": "cat cot dot dog"}]),
}


def school_in(folder, password=PASSWORD):
    return create_app(Settings(data_dir=folder, teacher_password=password))


def sign_in(client, password=PASSWORD, **fields):
    client.get("/teacher")
    return client.post("/teacher", data={"password": password, **fields})


def teacher_of(school):
    client = school.test_client()
    assert sign_in(client).status_code == 303
    return client


def asks_for_password(reply):
    return reply.status_code == 403 and 'type="password"' in reply.text


def path_of(app, endpoint):
    return next(app.url_map.iter_rules(endpoint)).rule


def stored_in(school):
    rows = []
    for file in sorted(school.extensions["wordwalk"].settings.data_dir.glob("*.sqlite3")):
        with closing(sqlite3.connect(file)) as db:
            rows += db.iterdump()
    return rows


def endpoints_for(*roles):
    return [endpoint for endpoint, role in WHO_MAY_POST.items() if role in roles]


@pytest.fixture(scope="module")
def shared_school(tmp_path_factory):
    return school_in(tmp_path_factory.mktemp("school"))


@pytest.fixture
def school(tmp_path):
    return school_in(tmp_path)


def test_every_route_that_writes_is_in_the_table(app):
    rules = app.url_map.iter_rules()
    writing = {rule.endpoint for rule in rules if rule.methods - {"GET", "HEAD", "OPTIONS"}}
    assert writing == set(WHO_MAY_POST)
    assert set(DEPENDING) == set(endpoints_for(Role.DEPENDS))


def test_a_route_that_is_not_in_the_table_needs_the_password(school):
    school.add_url_rule("/new", "new", lambda: "done", methods=["POST"])
    assert asks_for_password(school.test_client().post("/new"))
    assert teacher_of(school).post("/new").text == "done"


@pytest.mark.parametrize("endpoint", endpoints_for(Role.TEACHER, Role.STEERING, Role.UPLOADING))
def test_a_teachers_route_needs_the_password(shared_school, endpoint):
    path, before = path_of(shared_school, endpoint), stored_in(shared_school)
    assert asks_for_password(shared_school.test_client().post(path, data={"pasted": "a b"}))
    assert stored_in(shared_school) == before
    assert not asks_for_password(teacher_of(shared_school).post(path))


@pytest.mark.parametrize("endpoint", endpoints_for(Role.ANYONE))
def test_a_students_route_needs_nothing_and_saves_nothing_of_its_own(shared_school, endpoint):
    before = stored_in(shared_school)
    reply = shared_school.test_client().post(path_of(shared_school, endpoint))
    assert reply.status_code < 500 and stored_in(shared_school) == before
    assert endpoint == "teacher.sign_in" or not asks_for_password(reply)


@pytest.mark.parametrize("endpoint", DEPENDING)
def test_a_route_that_does_both_tells_them_apart(shared_school, endpoint):
    path, (closed, open_) = path_of(shared_school, endpoint), DEPENDING[endpoint]
    student, before = shared_school.test_client(), stored_in(shared_school)
    for form in closed:
        assert asks_for_password(student.post(path, data=form))
    for form in open_:
        assert student.post(path, data=form, follow_redirects=True).status_code == 200
    assert stored_in(shared_school) == before
    teacher = teacher_of(shared_school)
    assert all(teacher.post(path, data=form).status_code != 403 for form in closed)


def test_a_class_that_does_not_say_so_needs_the_password_too(shared_school):
    files = [(io.BytesIO(b"cat cot dot dog"), f"{name}.txt") for name in ("ann", "bo")]
    assert asks_for_password(shared_school.test_client().post("/check", data={"file": files}))


def test_students_open_links_join_and_play(school):
    teacher, student = teacher_of(school), school.test_client()
    text = upload(teacher, "owls read at night")
    assert "owls" in passages_on(student.get(f"/writer?text={text}&seed=1"))[0]
    teacher.post("/class", data={"kind": "race", "from": "cold", "to": "warm"})
    student = Student(school, code_on(teacher.get("/class").text))
    assert "finished in 4 steps" in words_on(student.climb("cord card ward warm"))


def test_students_hand_in_code(school):
    teacher = teacher_of(school)
    teacher.post("/class", data={"kind": "code", "track": "ladder", "stage": "1"})
    student = Student(school, code_on(teacher.get("/class").text)).client
    handed_in = student.post("/class/hand-in", data={"track": "ladder", "source": "owl = 1"})
    assert "Your teacher has your" in handed_in.text
    assert "owl = 1" in teacher.get("/class/code").text


def test_a_paired_phone_steers_a_lesson_without_the_password_and_does_nothing_more(school):
    teacher = teacher_of(school)
    teacher.post("/lesson/start", data={"lesson": "shortest"})
    phone = paired_phone(teacher)
    before, revision = stored_in(school), hidden_fields(phone.get("/class/remote").text)["revision"]
    assert phone.post("/class/step", data={"do": "next", "revision": revision}).status_code == 303
    assert stored_in(school) != before and asks_for_password(phone.post("/lessons"))


def test_what_was_posted_is_carried_through_signing_in(school):
    client = school.test_client()
    asked = client.post("/ladder/worksheet", data=SHEET | {"do": "save", "title": "Zoé & <b>"})
    wrong = sign_in(client, "my-guess", **hidden_fields(asked.text))
    assert asks_for_password(wrong) and "my-guess" not in wrong.text
    signed_in = sign_in(client, **hidden_fields(wrong.text))
    assert 'action="/ladder/worksheet"' in signed_in.text and PASSWORD not in signed_in.text
    client.post("/ladder/worksheet", data=hidden_fields(signed_in.text))
    assert "Zoé & <b>" in words_on(client.get("/library"))


@pytest.mark.parametrize(
    "address", ["/dictionaries", "/texts", "/writer?seed=1", "/check?who=class", "/lessons"]
)
def test_the_password_is_asked_for_before_files_are_chosen(shared_school, address):
    client = shared_school.test_client()
    before = client.get(address)
    assert 'type="file"' not in before.text
    asking = client.get(link_on(before, "Give the teachers’ password"))
    assert sign_in(client, **hidden_fields(asking.text)).location == address
    after = client.get(address).text
    assert "Give the teachers’ password" not in after and 'type="file"' in after


@pytest.mark.parametrize("to", ["//other.test/", "http://other.test/", "/\\other.test", "/\n"])
def test_signing_in_leads_to_no_other_site(shared_school, to):
    assert sign_in(shared_school.test_client(), to=to, posted="a=b").location == "/teacher"


def test_an_accent_may_be_typed_either_way_but_capitals_count(school):
    assert sign_in(school.test_client(), PASSWORD.lower()).status_code == 403
    assert sign_in(school.test_client(), normalize("NFD", PASSWORD) + " ").status_code == 303


@pytest.mark.parametrize(("password", "status"), [(PASSWORD, 303), ("another", 403), ("", 403)])
def test_a_sign_in_outlasts_a_restart_but_not_its_password(school, tmp_path, password, status):
    later = school_in(tmp_path, password).test_client()
    later.set_cookie("wordwalk_teacher", teacher_of(school).get_cookie("wordwalk_teacher").value)
    assert later.post("/lessons").status_code == status


@pytest.mark.parametrize("between", ["another", ""])
def test_going_back_to_an_old_password_revives_no_sign_in_and_no_phone(school, tmp_path, between):
    teacher = teacher_of(school)
    teacher.post("/lesson/start", data={"lesson": "shortest"})
    phone = paired_phone(teacher)
    school_in(tmp_path, between)
    teacher.application = phone.application = school_in(tmp_path)
    assert asks_for_password(teacher.get("/class/report"))
    assert phone.get("/class/remote").status_code == 403


@pytest.mark.parametrize("path", ["/teacher/sign-out", "/library/key/forget"])
def test_signing_out_ends_a_copy_of_the_cookie_too(school, path):
    teacher, copy = teacher_of(school), school.test_client()
    copy.set_cookie("wordwalk_teacher", teacher.get_cookie("wordwalk_teacher").value)
    teacher.post(path)
    assert asks_for_password(teacher.post("/class")) and asks_for_password(copy.post("/class"))


def test_a_key_opens_a_library_but_makes_nobody_a_teacher(school):
    teacher, other = teacher_of(school), school.test_client()
    text = upload(teacher, "owls read")
    teacher.get("/library/key"), other.get("/library/key")
    other.post("/library/key", data={"key": teacher.get_cookie("wordwalk_key").value})
    assert other.get(f"/library/download?text={text}").status_code == 200
    assert asks_for_password(other.post(f"/library/delete?text={text}"))


def test_a_browser_that_guesses_is_stopped_and_its_neighbour_is_not(school):
    guesser = school.test_client()
    statuses = [sign_in(guesser, f"guess {number}").status_code for number in range(50)]
    assert statuses == [403] * 10 + [429] * 40 and sign_in(guesser).status_code == 429
    assert sign_in(school.test_client()).status_code == 303


def test_guessing_as_many_browsers_is_slowed_and_locks_nobody_out(school, monkeypatch):
    waits = []
    monkeypatch.setattr(limits.time, "sleep", waits.append)
    for password in ["guess"] * (GuessLimit.IN_ALL + 5) + [PASSWORD]:
        reply = sign_in(school.test_client(), password)
    assert reply.status_code == 303 and waits == [GuessLimit.SECONDS_EACH] * 6


def test_sending_no_cookie_does_not_escape_the_limit(school):
    client = school.test_client(use_cookies=False)
    statuses = [sign_in(client, "guess").status_code for _ in range(11)]
    assert statuses == [403] * 10 + [429]


def test_the_password_is_not_stored_or_shown(school, tmp_path):
    token = teacher_of(school).get_cookie("wordwalk_teacher").value
    stored = "".join(stored_in(school)) + repr(school.extensions["wordwalk"].settings)
    assert PASSWORD not in stored and token not in stored


def test_with_no_password_nothing_asks_for_one(client):
    assert "password" not in client.get("/library").text + client.get("/teacher").text

"""Students' uploads, on a server that has no password, and the names inside an upload."""

import io
import re

import pytest

from tests.views.classroom.classes import signed_in
from tests.views.pages import id_of, own_names, passages_on, post_file, upload, words_on
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage import store


def test_a_student_uploads_and_looks_after_a_text_and_a_list(laptop):
    student = laptop.test_client()
    text, words = upload(student, "owls read"), upload(student, "cat\ncot", kind="dictionary")
    assert "owls" in passages_on(student.get(f"/writer?text={text}&seed=1"))[0]
    student.post(f"/library/rename?text={text}", data={"name": "Mine"})
    student.post(f"/library/delete?dictionary={words}")
    assert own_names(student) == {"Mine"}
    assert laptop.test_client().post(f"/library/delete?text={text}").status_code == 403
    assert "Your teacher can see and delete" in student.get("/library").text


def test_students_fill_only_their_own_room_and_the_teacher_clears_it(tmp_path):
    app = create_app(Settings(data_dir=tmp_path, storage_mb=1, uploads_per_minute=4))
    teacher = signed_in(app)
    replies = [post_file(app.test_client(), f"owl{n} " * 4000, name=f"Owl {n}") for n in range(5)]
    assert [reply.status_code for reply in replies] == [303, 303, 413, 413, 429]
    assert "Ask your teacher to clear it" in replies[2].text
    upload(teacher, "bats read " * 48_000, name="Bats")
    assert "See 2 uploads from students" in words_on(teacher.get("/library"))
    assert "Owl 1" in (room := teacher.get("/library/students").text) and "Bats" not in room
    teacher.post("/library/students", data={"item": id_of(replies[0])})
    assert "1 upload here" in teacher.get("/library/students").text
    teacher.post("/library/students", data={"all": "1"})
    assert teacher.get(replies[1].location).status_code == 410 and own_names(teacher) == {"Bats"}


@pytest.mark.slow
def test_one_student_cannot_take_the_whole_room(laptop, monkeypatch):
    monkeypatch.setattr(store, "MB_A_STUDENT", 0.006)
    upload(student := laptop.test_client(), "owls read")
    assert "Delete one of yours" in post_file(student, "bats read").text
    upload(laptop.test_client(), "bats read")


def test_a_students_upload_is_smaller_than_a_teachers(laptop):
    student = laptop.test_client()
    assert "Up to 10 MB" in student.get("/texts").text
    assert "Up to 64 MB" in signed_in(laptop).get("/texts").text
    refusal = post_file(student, "owls read\n" * 510_000)
    assert refusal.status_code == 413 and "5 MB" in refusal.text


@pytest.mark.slow
@pytest.mark.parametrize("route", ["/texts", "/dictionaries"])
def test_only_the_owner_sees_the_names_of_an_uploads_files(laptop, route):
    teacher, student = signed_in(laptop), laptop.test_client()
    essays = {
        "Ann Lee.txt": b"owls\nread\nhere\n42",
        "Bo Yu.txt": b"bats\nread\ntoo",
        "Cy Ng.pdf": b"",
    }
    files = [(io.BytesIO(data), name) for name, data in essays.items()]
    item = teacher.post(route, data={"file": files}).location.partition("?")[2]
    teacher.post(f"/library/downloads?{item}", data={"allowed": "1"})
    assert own_names(teacher) == {f"{'Text' if route == '/texts' else 'Words'} from 2 files"}
    pages = [
        f"{rule.rule}?{item}&n=2&seed=1&words=9&marks=1&at=3&phrase=read&passage=owls+read&file=1"
        for rule in laptop.url_map.iter_rules()
        if re.match("/(writer|library|morphs|ladder)", rule.rule) and "GET" in rule.methods
    ]

    def naming(browser):
        replies = {page: browser.get(page, follow_redirects=True) for page in pages}
        return {
            page.partition("?")[0]
            for page, reply in replies.items()
            if re.search(b"Ann.Lee|Bo.Yu|Cy.Ng", reply.data + str(reply.headers).encode())
        }

    assert ("/writer" if route == "/texts" else "/library/item") in naming(teacher)
    assert naming(student) == set()

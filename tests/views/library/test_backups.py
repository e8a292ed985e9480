"""A backup and a restore from the page."""

import io
import random

import pytest

from tests.test_stored_work import RELEASED, STORES, TERM, browser, opened
from tests.views.classroom.classes import Term, signed_in
from tests.views.library.test_key import enter, key_of
from tests.views.pages import own_names, upload, words_on
from tests.web.test_roles import stored_in
from webapp.app import create_app
from webapp.settings import Settings


@pytest.fixture
def teacher(tmp_path):
    """The teacher of a new laptop."""
    return signed_in(create_app(Settings(data_dir=tmp_path / "new", file_mb=1)))


def restore(client, content):
    data = {"file": (io.BytesIO(content), "mine.zip")}
    return client.post("/library/restore", data=data, follow_redirects=True)


def test_a_backup_comes_back_whole_on_a_new_laptop(laptop, teacher):
    term = Term(laptop, roster="Ann", client=signed_in(laptop))
    upload(term.client, "owls read", name="Owls")
    term.post("/class", kind="question", question="Which?", a="this", b="that", right="A")
    (ann := term.arrival().pick("Ann")).send(choice=1)
    key, marks, backup = key_of(term.client), term.markbook(), term.client.get("/library/backup")
    assert "wordwalk-backup-" in backup.headers["Content-Disposition"]
    assert "Your classes and your library are back" in words_on(restore(teacher, backup.data))
    term.client, ann.client.application = teacher, teacher.application
    assert term.markbook() == marks and own_names(teacher) == {"Owls"}
    assert "Your answer is in" in ann.page().text
    enter(at_home := teacher.application.test_client(), key)
    assert own_names(at_home) == {"Owls"}
    before = stored_in(teacher.application)
    assert "already has uploads" in words_on(restore(teacher, backup.data))
    assert stored_in(teacher.application) == before


def test_a_backup_of_the_first_format_becomes_this_teachers(teacher):
    restore(teacher, (STORES / "backup-1.zip").read_bytes())
    assert own_names(teacher) >= {"Owls", "Pets"}
    assert "cold cord card ward warm,4 steps" in teacher.get("/class/results.csv").text


def test_a_kept_report_is_still_at_its_address(tmp_path, teacher):
    old = browser(opened(tmp_path, TERM, password="", is_private=True), "the-teacher")
    restore(teacher, old.get("/library/backup").data)
    assert "Kept for good." in teacher.get(f"/class/report?report={RELEASED['kept']}").text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ((STORES / "backup-1.zip").read_bytes()[:-200], "“mine.zip” is damaged"),
        (b"", "“mine.zip” is damaged"),
        (random.Random(1).randbytes(2_100_000), "of up to 1 MB"),
    ],
    ids=["cut short", "empty", "too large"],
)
def test_a_file_that_will_not_do_changes_nothing(teacher, content, message):
    before = stored_in(teacher.application)
    assert message in words_on(restore(teacher, content))
    assert stored_in(teacher.application) == before


def test_a_schools_password_is_not_enough(tmp_path):
    school = create_app(Settings(data_dir=tmp_path, teacher_password="owls at night"))
    own, colleague = signed_in(school), school.test_client()
    colleague.post("/teacher", data={"password": "owls at night"})
    assert own.get("/library/backup").status_code == 200
    assert colleague.get("/library/backup").status_code == 403
    assert restore(colleague, (STORES / "backup-1.zip").read_bytes()).status_code == 403
    assert "Back up" not in colleague.get("/library").text

"""Is it working? The other devices here are only names in a test client's request."""

import os
import re
import time
from types import SimpleNamespace

import pytest

from tests.views.classroom.classes import Teacher
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage import reach

LAPTOP, PHONE = "192.0.2.10", "192.0.2.77"


@pytest.fixture
def worker(tmp_path, monkeypatch):
    own = [SimpleNamespace(address=each) for each in (LAPTOP, "fe80::5%en0")]
    monkeypatch.setattr("psutil.net_if_addrs", lambda: {"en0": own})
    return lambda: create_app(Settings(data_dir=tmp_path, public_url=f"http://{LAPTOP}:8000"))


def visit(app, client, path="/"):
    return app.test_client().get(path, environ_base={"REMOTE_ADDR": client})


def shown_on(page):
    return re.findall(r"data-(if|until)-reached>", page.text)


def test_both_screens_advise_until_another_device_reaches_any_worker(worker):
    app = worker()
    teacher = Teacher(app).client
    for client in ("127.0.0.1", "::1", "fe80::5", LAPTOP, f"::ffff:{LAPTOP}", ""):
        visit(app, client)
    visit(app, PHONE, "/healthz")
    board = teacher.get("/class")
    assert shown_on(board) == shown_on(visit(app, LAPTOP, "/join")) == ["until"]
    assert board.text.index("same wifi") < board.text.index("firewall") < board.text.index("VPN")
    assert teacher.get("/join/reached").json == {"reached": False}
    visit(worker(), PHONE)
    assert shown_on(teacher.get("/class")) == shown_on(visit(app, LAPTOP, "/join")) == ["if"]
    assert teacher.get("/join/reached").json == {"reached": True}


def test_an_earlier_lessons_visit_does_not_count(worker, tmp_path):
    visit(app := worker(), PHONE)
    os.utime(tmp_path / reach.FILE_NAME, (time.time() - 3600,) * 2)
    assert shown_on(visit(app, LAPTOP, "/join")) == ["until"]


def test_a_teacher_who_is_not_at_the_server_is_not_told_that_she_is_a_phone(worker):
    assert shown_on(visit(worker(), PHONE, "/join")) == []

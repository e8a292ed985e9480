"""A school's whole data folder, as each format version stored it, opens in this one.

Each sample was written by the code that had that version. Add to them; never regenerate one.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.views.classroom.classes import signed_in
from tests.views.pages import link_on, own_names, words_on
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage import access, store_schema
from webapp.storage.classes import records

STORES = Path(__file__).parent / "stores"
FILES = {"library": store_schema, "classes": records, "access": access}
SCHOOLS = [("library-3", "classes-3", "access-1"), ("library-4", "classes-4", "access-2")]


def opened(folder, samples, password="owls at night"):
    for sample in samples:
        with closing(sqlite3.connect(folder / FILES[sample.split("-")[0]].FILE_NAME)) as db:
            db.executescript((STORES / f"{sample}.sql").read_text("utf-8"))
    return create_app(Settings(data_dir=folder, teacher_password=password))


def browser(app, secret):
    client = app.test_client()
    client.set_cookie("wordwalk_browser", secret)
    return client


def assert_has_everything(teacher):
    assert own_names(teacher) == {"Text from 2 files", "My lesson", "Week 4"}
    classes, library = teacher.get("/class/join"), teacher.get("/library").text
    assert "owl = 1" in teacher.get(link_on(classes, "Code handed in")).text
    kept = re.search(r'href="(/class/report\?report=\w+)', library)[1]
    for report in (link_on(classes, "See the report"), kept):
        assert "They read at night." in teacher.get(report).text
    lesson = re.search(r"/lesson(\?lesson=\w+)", library)[1]
    assert "Why owls?" in teacher.get(f"/lesson/plan{lesson}").text
    assert "Week 4" in teacher.get(re.search(r"/ladder/worksheet\?sheet=\w+", library)[0]).text


def test_every_version_has_a_sample():
    for name in ("classes", "access"):
        versions = range(1, len(FILES[name].MIGRATIONS) + 1)
        assert [each for each in versions if not (STORES / f"{name}-{each}.sql").exists()] == []


@pytest.mark.parametrize("samples", SCHOOLS)
def test_a_school_keeps_its_sign_ins_keys_and_work(tmp_path, samples):
    app = opened(tmp_path, samples)
    teacher, newcomer = browser(app, "the-teacher"), browser(app, "new")
    teacher.set_cookie("wordwalk_teacher", "the-sign-in")
    assert_has_everything(teacher)
    newcomer.post("/library/key", data={"key": "b" * 24})
    assert "Week 4" in own_names(newcomer) & own_names(browser(app, "at-home"))
    assert "They read at night." in words_on(browser(app, "the-player").get("/class/play"))


@pytest.mark.parametrize("samples", SCHOOLS)
def test_a_laptops_work_passes_to_its_teacher_at_the_first_sign_in(tmp_path, samples):
    app = opened(tmp_path, samples, password="")
    signed_in(app, browser(app, "the-teacher"))
    assert_has_everything(signed_in(app))


def test_code_that_was_handed_in_before_there_were_lessons_is_kept(tmp_path):
    app = opened(tmp_path, ["classes-2"])
    page = signed_in(app, browser(app, "the-teacher")).get("/class/code").text
    assert "owl = 1" in page and "Zoé" in page

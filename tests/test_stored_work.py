"""A school's whole data folder, as each format version stored it, opens in this one.

Each sample was written by the code that had that version. Add to them; never regenerate one.
"""

import io
import json
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.views.classroom.classes import hidden_fields, rows_of, signed_in
from tests.views.pages import own_names, words_on
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage import access, store_schema
from webapp.storage.classes import schema

STORES = Path(__file__).parent / "stores"
FILES = {"library": store_schema, "classes": schema, "access": access}
SCHOOLS = [("library-3", "classes-3", "access-1"), ("library-4", "classes-4", "access-2")]


def opened(folder, samples, password="owls at night", **settings):
    for sample in samples:
        with closing(sqlite3.connect(folder / FILES[sample.split("-")[0]].FILE_NAME)) as db:
            db.executescript((STORES / f"{sample}.sql").read_text("utf-8"))
    return create_app(Settings(data_dir=folder, teacher_password=password, **settings))


def browser(app, secret):
    client = app.test_client()
    client.set_cookie("wordwalk_browser", secret)
    return client


def class_codes(teacher):
    return re.findall(r'href="/classes\?class=(\w+)', teacher.get("/classes").text)


def assert_has_everything(teacher):
    assert own_names(teacher) == {"Text from 2 files", "My lesson", "Week 4"}
    library, codes = teacher.get("/library").text, class_codes(teacher)
    answers = [teacher.get(f"/class/report?code={code}").text for code in codes]
    assert sum("They read at night." in page for page in answers) == 2  # a homework, and its copy
    assert any("owl = 1" in teacher.get(f"/class/code?code={code}").text for code in codes)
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


# The last release wrote these, and term-3.json has what its own downloads then said.
TERM = ["library-3-term", "classes-3-term"]
RELEASED = json.loads((STORES / "term-3.json").read_text("utf-8"))


@pytest.fixture
def term(tmp_path):
    return opened(tmp_path, TERM, password="", is_private=True)


@pytest.mark.parametrize("address", RELEASED["downloads"])
def test_each_download_of_the_last_release_has_all_that_it_had(term, address):
    before, now = RELEASED["downloads"][address], browser(term, "the-teacher").get(address).data
    if ".zip" in address:
        packed = ZipFile(io.BytesIO(now))
        assert {name: packed.read(name).decode() for name in packed.namelist()} == before
        return
    rows = [{column: row[column] for column in before[0]} for row in rows_of(now)]
    for row in rows:  # a report did not use to show that code had been handed in
        row |= {column: "" for column, cell in row.items() if cell == "handed in (not marked yet)"}
    assert sorted(map(str, rows)) == sorted(map(str, before))


def test_the_last_releases_classes_have_markbooks(term):
    teacher = browser(term, "the-teacher")

    def totals(code):
        rows = rows_of(teacher.get(f"/classes/markbook.csv?class={code}").data)
        return [(row["total"], row["out of"]) for row in rows]

    kept, *_ = class_codes(teacher)
    assert totals(RELEASED["codes"]["running"]) == [("3", "3"), ("0", "3")]
    assert totals(RELEASED["codes"]["homework"]) == [("1", "3")]
    assert totals(kept) == [("2", "2"), ("0", "2")]
    assert "Kept for good." in teacher.get(f"/class/report?report={RELEASED['kept']}").text
    assert browser(term, "ann").get(f"/class/report?report={RELEASED['kept']}").status_code == 404


def test_the_last_releases_lesson_and_homework_go_on_from_where_they_were(term):
    teacher, bo, dee = (browser(term, secret) for secret in ("the-teacher", "bo", "dee"))
    for student, answer in [(bo, {"choice": 1}), (dee, {"answer": "Because."})]:
        form = hidden_fields(student.get("/class/play").text) | answer
        assert student.post("/class/play", data=form).status_code == 303
    assert "2 of 2 answered" in words_on(teacher.get("/class"))
    assert "Because." in teacher.get(f"/class/report?code={RELEASED['codes']['homework']}").text
    stranger = browser(term, "stranger")
    page = stranger.post("/class/join", data={"code": RELEASED["codes"]["ended"]}).location
    assert "closed the door" in stranger.get(page).text


def test_a_kept_report_moves_once_and_outlasts_a_schools_time_limit(tmp_path, monkeypatch):
    opened(tmp_path, TERM)
    (tmp_path / "again").mkdir()
    (tmp_path / "again" / schema.FILE_NAME).write_bytes((tmp_path / schema.FILE_NAME).read_bytes())
    # As if it had been killed before the library's copy was deleted.
    app = opened(tmp_path / "again", TERM[:1], password="", is_private=True, class_hours=24)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    teacher = browser(app, "the-teacher")
    (code,) = class_codes(teacher)
    assert "Kept for good." in teacher.get(f"/class/report?code={code}").text


@pytest.mark.parametrize("sample", ["classes-5", "classes-6"])
def test_a_class_with_seats_opens(tmp_path, sample):
    app = opened(tmp_path, [sample], password="", is_private=True)
    teacher = browser(app, "the-teacher")
    (code,) = class_codes(teacher)
    (ann, _) = rows_of(teacher.get(f"/classes/markbook.csv?class={code}").data)
    assert (ann["name"], ann["total"], ann["out of"]) == ("Ann Lee", "3", "4")
    assert teacher.get(f"/classes/seats?class={code}").text.count("not taken yet") == 1
    student = browser(app, "ann")
    student.post("/class/who", data={"answer": "yes"})
    assert "owl = 2" in student.get("/code").text

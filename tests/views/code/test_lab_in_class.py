"""A seat's code, the board's counts, and Mark all."""

import json
import re
import subprocess
import sys

import pytest

from tests.core.checking.lab.solutions import CHANGES, LADDER
from tests.views.classroom.classes import Teacher, Term
from tests.views.classroom.lessons.lessons import poll
from tests.views.pages import words_on
from webapp.core.checking.lab import harness

STACK = LADDER.replace("pop(0)", "pop()")
SHORT_ALPHABET = LADDER.replace("xyz", "xy")


@pytest.fixture
def run(tmp_path):
    """Do what a browser's sandbox does, with this Python."""

    def perform(client, source, job, result):
        (tmp_path / "source").write_text(source, "utf-8")
        (tmp_path / "job").write_bytes(client.get(job).data)
        command = [sys.executable, "-P", harness.__file__, "source", "job", "messages"]
        subprocess.run(command, cwd=tmp_path, check=True)
        return client.post(result, data=(tmp_path / "messages").read_bytes())

    return perform


@pytest.fixture
def check(run):
    def perform(student, source, stage):
        query = f"?action=check&stage={stage}"
        return run(student.client, source, f"/code/job{query}", f"/code/result{query}")

    return perform


def setup_of(student):
    page = student.client.get("/code", follow_redirects=True).text
    return json.loads(re.search(r'id="setup"[^>]*>(.*?)</script>', page)[1])


def save(sender, source, writer, edit, over="", **more):
    draft = {"source": source, "passed": "1", "writer": writer, "edit": edit, "over": over}
    seat = {"track": "ladder", "student": setup_of(sender)["seat"]["id"]}
    return sender.client.post("/class/draft", data=seat | draft | more).json


def hand_in(student, source):
    return student.client.post("/class/hand-in", data={"track": "ladder", "source": source})


def test_code_follows_its_seat_and_a_stale_page_overwrites_nothing(app):
    term = Term(app, roster="Ann\nBo")
    school = term.arrival().pick("Ann")
    home = term.arrival().sit(words=school.words)
    assert save(school, "second", "a", 2) == save(school, "first", "a", 1) == {"newer": None}
    assert setup_of(home)["draft"] == {"source": "second", "passed": "1", "writer": "a", "edit": 2}
    assert save(home, "third", "b", 1, over="a.2") == {"newer": None}
    assert save(school, "stale", "a", 3)["newer"]["source"] == "third"
    assert "20,000 characters" in save(home, "#" * 20_001, "b", 2)["refusal"]
    anns_seat = setup_of(school)["seat"]["id"]
    assert school.client.get(f"/class/draft?student={anns_seat}").status_code == 204
    school.says("no")
    bo = term.arrival(school.client).pick("Bo")
    assert "Someone else" in save(bo, "left open", "a", 4, student=anns_seat)["refusal"]
    assert bo.client.get(f"/class/draft?student={anns_seat}").status_code == 409
    assert setup_of(bo)["draft"] is None and setup_of(home)["draft"]["source"] == "third"


def test_each_homework_has_its_own_hand_in_from_each_seat_at_one_device(app):
    term = Term(app, roster="Ann\nBo")
    term.post("/lesson/start", lesson="lab", homework=1)
    ann = term.arrival().pick("Ann")
    hand_in(ann, "anns_first"), ann.says("no")
    hand_in(bo := term.arrival(ann.client).pick("Bo"), "bos_first")
    term.post("/class", kind="code")
    hand_in(bo.open("Rounds"), "bos_second")
    pages = [term.get("/class/code", activity=each).text for each in term.activity_ids()]
    found = [re.findall(r"\w+s_(?:first|second)", page) for page in pages]
    assert found == [["anns_first", "bos_first"], ["bos_second"]]


def test_a_phone_in_the_lab_follows_the_next_round(app):
    teacher = Teacher(app)
    (student,) = teacher.students(1)
    teacher.start(kind="code")
    for following, address in [({"stage": 2}, "/code?track=ladder&stage=2"), ({}, "/class/play")]:
        lab = student.client.get("/code")
        assert poll(student.client, lab).headers.get("HX-Redirect") is None
        teacher.start(kind="code" if following else "race", **following)
        assert poll(student.client, lab).headers["HX-Redirect"] == address


@pytest.mark.slow
def test_the_bug_is_that_of_the_stage_that_was_set_and_earlier_passes_stay(app, check):
    teacher = Teacher(app)
    ann, bo, cy = teacher.students(3)
    teacher.start(kind="code", stage=1)
    check(ann, CHANGES, 1), check(bo, SHORT_ALPHABET, 1), check(cy, STACK, 2)
    assert "stage 1, for 1 student: the alphabet stops short" in teacher.board()
    teacher.start(kind="code", stage=2)
    assert "Neighbours 2" in teacher.board() and "commonest bug" not in teacher.board()
    check(cy, STACK, 2), check(ann, SHORT_ALPHABET, 2), check(bo, SHORT_ALPHABET, 1)
    assert "Neighbours 2" in teacher.board()
    assert "stage 2, for 1 student: the search is depth-first" in teacher.board()
    check(bo, LADDER, 2)
    results = [row["result"] for row in teacher.results() if row["player"] == bo.name]
    assert results == ["passed, by their own report"] * 2


@pytest.mark.slow
def test_mark_all_replaces_the_students_own_reports_for_the_stages_that_were_set(app, run, check):
    term = Term(app, roster="Ann\nBo\nCy\nDee\nEd")
    for stage in (1, 2):
        term.post("/class", kind="code", stage=stage)
    ann, bo, cy, dee = (term.arrival().pick(name) for name in ("Ann", "Bo", "Cy", "Dee"))
    check(bo, LADDER, 2), check(dee, LADDER, 2)
    hand_in(ann, LADDER), hand_in(bo, STACK), hand_in(cy, "def (")

    def points_and_unchecked():
        return [(row[2], row[-2]) for row in term.markbook()]

    def mark_all(meanwhile=lambda: None):
        pieces = term.get("/classes/marks").json["pieces"]
        meanwhile()
        return [run(term.client, **piece).json["outcomes"] for piece in pieces]

    assert points_and_unchecked() == [("0", "2"), ("2", "2"), ("0", "2"), ("2", "2"), ("", "0")]
    assert mark_all() == [["right"] * 2, ["right", "wrong"], ["not marked"] * 2]
    assert points_and_unchecked() == [("2", "0"), ("1", "0"), ("0", "2"), ("0", "0"), ("", "0")]
    assert "not handed in" in words_on(term.get("/classes/work", seat=term.seat("Dee")))
    hand_in(cy, LADDER)
    assert mark_all(meanwhile=lambda: hand_in(cy, "pass")) == [["right"] * 2]
    assert points_and_unchecked()[2] == ("0", "2")

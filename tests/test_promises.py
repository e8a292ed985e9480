"""What a release gave, later ones must give. Add to these files; do not regenerate them."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.commands import wordwalk
from tests.views.pages import ladders_on, own_names, passages_on, words_on
from webapp.storage.store_schema import FILE_NAME, MIGRATIONS

HERE = Path(__file__).parent
GOLDEN = json.loads((HERE / "golden.json").read_text("utf-8"))


@pytest.mark.parametrize("address", GOLDEN)
def test_an_address_keeps_its_result(client, address):
    page = client.get(address)
    assert (passages_on(page) or list(map(" ".join, ladders_on(page)))) == GOLDEN[address]


def test_a_day_keeps_its_puzzle(client):
    assert "much → week: par 5" in words_on(client.get("/ladder/play?day=2027-01-01"))


def test_a_seed_keeps_its_sheet(client):
    ladders = ladders_on(client.get("/ladder/worksheet?length=5&difficulty=hard&seed=5"))
    assert [f"{ladder[0]} {ladder[-1]}" for ladder in ladders] == [
        "smell storm",
        "small sworn",
        "treat blind",
        "trick steel",
        "plate cheek",
        "cramp fresh",
        "think cheap",
        "write smoke",
    ]


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_every_released_store_opens_whole(client_with, tmp_path, version):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((HERE / f"stores/{version}.sql").read_text("utf-8"))
    client, (text, words, deleted) = client_with(), (letter * 24 for letter in "abc")
    client.set_cookie("wordwalk_browser", "the-uploader")

    passage = client.get(f"/writer?text={text}&n=4&words=6&seed=1&start=read")
    assert passages_on(passage) == ["... read. Café owls sleep. Café owls ..."]
    original = client.get(f"/library/download?text={text}").data
    assert original == "Café owls read.\nCafé owls sleep.".encode("cp1252")
    ladder = client.get(f"/ladder?dictionary={words}&from=cat&to=dot")
    assert ladders_on(ladder) == [["cat", "cot", "dot"]]
    assert "ice cream" in words_on(client.get(f"/library/item?dictionary={words}"))
    assert client.get(f"/writer?text={deleted}").status_code == 410


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
def test_every_released_store_takes_a_sheet_and_keeps_its_own(client_with, tmp_path, version):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((HERE / f"stores/{version}.sql").read_text("utf-8"))
    client = client_with()
    sheet = {"dictionary": "b" * 24, "words": "cat,dot", "do": "share"}
    assert "/sheet" in words_on(client.post("/ladder/worksheet", data=sheet, follow_redirects=True))
    if version >= 3:
        assert "Jo’s bed" in words_on(client.get("/sheet?id=bcdf2345"))
        assert ladders_on(client.get(f"/ladder/worksheet?sheet={'e' * 24}")) == [
            ["cat", "cot", "dot"]
        ]


def test_a_class_that_a_release_left_running_goes_on(client_with, tmp_path):
    with closing(sqlite3.connect(tmp_path / "classes.sqlite3")) as db:
        db.executescript((HERE / "stores/classes-1.sql").read_text("utf-8"))
        with db:
            db.execute("UPDATE classes SET used = ?", (time.time(),))
    teacher, student = client_with(), client_with()
    teacher.set_cookie("wordwalk_browser", "the-teacher")
    student.set_cookie("wordwalk_browser", "the-player")

    assert ladders_on(student.get("/class/play")) == [["cat", "cot"]]
    student.post("/class/play", data={"round": 2, "student": 1, "moves": "cot cog", "word": "dog"})
    assert "1 of 1 finished" in words_on(teacher.get("/class"))
    teacher.post("/class", data={"kind": "written", "question": "Why?"})
    assert "Round 3 In your own words" in words_on(student.get("/class/play"))
    results = teacher.get("/class/results.csv").text
    assert "The shortest ones,right" in results and "cat cot cog dog,3 steps" in results


def test_a_backup_of_the_first_format_restores(client_with, tmp_path):
    done = wordwalk("restore", HERE / "stores/backup-1.zip", "--data-dir", tmp_path)
    assert done.returncode == 0, done.stderr
    with closing(sqlite3.connect(tmp_path / "classes.sqlite3")) as db, db:
        db.execute("UPDATE classes SET used = ?", (time.time(),))
    client = client_with()
    client.set_cookie("wordwalk_browser", "the-teacher")

    assert own_names(client) >= {"Owls", "Pets"}
    original = client.get("/library/download?text=7af03771b2eea759b5b28c8f")
    assert original.text == "Café owls read at night"
    ladder = client.get("/ladder?dictionary=a61097f96d199a1817469047&from=cat&to=dot")
    assert ladders_on(ladder) == [["cat", "cot", "dot"]]
    sheet = client.get("/sheet?id=29bgfkh2")
    assert sheet.status_code == 200 and "cat" in words_on(sheet)
    assert "cold cord card ward warm,4 steps" in client.get("/class/results.csv").text


def test_a_lesson_file_of_the_first_format_opens(client):
    with (HERE / "stores/lesson-1.json").open("rb") as file:
        page = client.post("/lessons", data={"file": file}, follow_redirects=True)
    assert "45 minutes · 11 steps" in words_on(page)

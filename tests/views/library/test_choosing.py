import io
import re
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.views.pages import id_of, ladders_on, upload, words_on
from webapp.running import reader
from webapp.storage.store_schema import FILE_NAME

MARKS = "Student,Word,Other\nAmir,cat,hen\nBea,ice cream,pen\nCy,cot,ten\n"
FRENCH = "Le garçon a mangé une crème brûlée à côté de la fenêtre, très tôt cet été."
RUSSIAN = "Совы читают по ночам, а днём они спят в старом дупле у реки."


def send(client, files, **fields):
    sent = [(io.BytesIO(data), name) for name, data in files.items()]
    return client.post("/texts", data={"file": sent, **fields})


def library(client):
    return client.application.extensions["wordwalk"].library


def test_only_the_owner_sees_rows_and_others_download_only_the_words(app, client):
    query = "dictionary=" + upload(client, MARKS, "a.csv", kind="dictionary")
    student = app.test_client()
    assert "Amir" in client.get(f"/library/item?{query}").text
    assert "ice cream" in client.get(f"/library/skipped?{query}").text
    seen = student.get(f"/library/item?{query}").text
    assert not any(private in seen for private in ("Amir", "Student", "ice cream"))
    assert student.get(f"/library/skipped?{query}").status_code == 403
    assert student.post(f"/library/downloads?{query}", data={"allowed": 1}).status_code == 403
    client.post(f"/library/downloads?{query}", data={"allowed": 1})
    client.post(f"/library/reread?{query}", data={"column": "3"})
    assert student.get(f"/library/download?{query}").text == "hen\npen\nten"
    assert "Alice" in student.get("/library/download?text=alice").text


def test_one_files_encoding_leaves_the_others_alone(client):
    files = {"fr.txt": FRENCH.encode("cp1252"), "ru.txt": RUSSIAN.encode("cp1251")}
    text = id_of(send(client, files))
    address = f"/library/reread?text={text}"
    assert client.post(address, data={"encoding": "cp1251"}).status_code == 400
    client.post(f"{address}&file=2", data={"encoding": "koi8-r"})
    content = library(client).store.content(text)
    assert FRENCH in content and RUSSIAN not in content


def test_one_each_accounts_for_every_file(client):
    files = {"a.txt": b"one two", "b.txt": b"", "c.txt": b"three", "desktop.ini": b"[x]"}
    page = words_on(client.get(send(client, files, several="each").location))
    for fact in ("made 2 texts", "a.txt 2 words", "“b.txt” is empty", "c.txt 1 word"):
        assert fact in page
    assert "desktop" not in page


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "several", "cause"),
    [
        ("os._exit(1)", "", "“b.pdf” could not be read"),
        ("os._exit(1)", "each", "“b.pdf” could not be read"),
        ("time.sleep(99)", "", "“b.pdf” took longer to read"),
    ],
)
def test_a_file_that_stops_the_reader_spoils_no_other(
    client_with, monkeypatch, fault, several, cause
):
    faulty = f"import os, time, webapp.core.reading.formats.pdf as p; p.read = lambda *_: {fault}; "
    monkeypatch.setattr(
        reader, "CHILD", [sys.executable, "-c", faulty + reader.CHILD[3], reader.CHILD[4]]
    )
    client = client_with(convert_seconds=20)
    files = {"a.txt": b"one two", "b.pdf": b"%PDF-1.4", "c.txt": b"three"}
    page = words_on(client.get(send(client, files, several=several, language="en").location))
    assert cause in page and "a.txt 2 words" in page and "c.txt 1 word" in page


def test_a_corrected_language_folds_the_list_again(client):
    words = id_of(client.post("/dictionaries", data={"pasted": "KIZ\nKAZ\nKAR"}))
    client.post(f"/library/language?dictionary={words}", data={"language": "tr"})
    page = client.get(f"/ladder?dictionary={words}&from=KIZ&to=KAR")
    assert ladders_on(page) == [["kız", "kaz", "kar"]]


def test_a_second_click_is_one_upload_and_a_deleted_one_gets_no_code(client):
    text = upload(client, "owls read")
    assert upload(client, "owls read") == text
    client.post(f"/library/delete?text={text}")
    assert client.get(f"/share?to=/writer?text={text}").status_code == 410


def test_a_stored_language_and_meanings_open_and_an_older_list_is_given_one(client_with, tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((Path(__file__).parents[2] / "stores/2.sql").read_text("utf-8"))
    shelves = library(client_with())
    old, new = (shelves.find("dictionary", letter * 24) for letter in "bd")
    assert (old.language, new.language, new.downloadable) == ("en", "tr", True)
    assert (shelves.meanings(old), shelves.meanings(new)["kış"]) == ({}, "winter")


def test_a_batch_shows_its_uploads_as_they_are_now(client):
    sent = send(client, {"a.txt": b"one", "b.txt": b"two", "c.txt": b"three"}, several="each")
    first, second, third = re.findall(r"item\?(text=\w+)", client.get(sent.location).text)
    client.post(f"/library/rename?{second}", data={"name": "Bea"})
    client.post(f"/library/delete?{third}")
    assert "a.txt 1 word Bea 1 word c.txt Since deleted" in words_on(client.get(sent.location))
    client.post(f"/library/delete?{first}")
    assert "a.txt Since deleted. Bea 1 word c.txt Since" in words_on(client.get(sent.location))
    client.post(f"/library/delete?{second}")
    assert client.get(sent.location).location == "/library"


def test_deleting_twice_says_that_it_is_deleted(client):
    address = f"/library/delete?text={upload(client, 'twice over')}"
    for _ in range(2):
        page = client.post(address, follow_redirects=True)
        assert page.status_code == 200 and "Deleted." in words_on(page)

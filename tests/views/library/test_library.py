import io
import sys
import zipfile

import pytest

from tests.views.pages import id_of, ladders_on, link_on, passages_on, post_file, upload, words_on
from webapp.running import reader

STORY = "Café owls read at night.\nThey never sleep."


def test_an_upload_shows_what_was_read(client):
    page = client.get(post_file(client, STORY.encode("cp1252"), "owls.txt").location)
    for fact in ("owls.txt", "8 words", "Windows-1252", "Café owls read at night."):
        assert fact in words_on(page)


def test_another_encoding_mends_the_same_link(client):
    text = upload(client, "Совы читают по ночам".encode("cp1251"), encoding="cp1252")
    address = f"/writer?text={text}&n=4&words=4&seed=1"
    assert "Совы" not in passages_on(client.get(address))[0]
    assert (
        client.post(f"/library/reread?text={text}", data={"encoding": "utf-8"}).status_code == 400
    )
    client.post(f"/library/reread?text={text}", data={"encoding": "cp1251"})
    assert "Совы" in passages_on(client.get(address))[0]


def test_a_long_paste(client):
    pasted = client.post("/texts", data={"pasted": "word " * 200_000})
    assert "200,000 words" in words_on(client.get(pasted.location))


def test_several_files_are_one_text_and_download_as_a_zip(client):
    files = [(io.BytesIO(b"one two"), "a.txt"), (io.BytesIO(b"three"), "../b.txt")]
    text = id_of(client.post("/texts", data={"file": files}))
    page = client.get(f"/writer?text={text}&n=3&words=3&seed=1&start=one")
    assert passages_on(page) == ["... one two three ..."]
    packed = zipfile.ZipFile(io.BytesIO(client.get(f"/library/download?text={text}").data))
    assert packed.namelist() == ["001 a.txt", "002 b.txt"]


def test_a_list_is_used_as_given_unless_screened(client):
    listed = "ship\nshit\nslit\nice cream\n"
    for screen, ladders in (("", [["ship", "••••", "slit"]]), ("1", [])):
        words = upload(client, listed, kind="dictionary", screen=screen)
        assert ladders_on(client.get(f"/ladder?dictionary={words}&from=ship&to=slit")) == ladders
        assert "(ice cream)" in words_on(client.get(f"/library/item?dictionary={words}"))


def test_a_texts_words_become_a_dictionary(client):
    text = upload(client, "The Cat, the cot; and the “dot”.")
    words = id_of(client.post("/dictionaries", data={"text": text}))
    page = client.get(f"/ladder?dictionary={words}&from=cat&to=dot")
    assert ladders_on(page) == [["cat", "cot", "dot"]]


def test_an_upload_is_unlisted_until_its_link_is_opened(app, client):
    text, student = upload(client, STORY, "secret owls.txt"), app.test_client()
    assert "secret owls" in client.get("/library").text
    assert "secret owls" not in student.get("/library").text + student.get("/writer").text
    student.get(f"/writer?text={text}")
    assert "secret owls" in student.get("/writer").text
    assert "Shared with you" in student.get("/library").text


def test_only_the_uploader_may_rename_download_or_delete(app, client):
    text, student = upload(client, STORY), app.test_client()
    student.get("/library")
    for stranger in (student, app.test_client()):
        assert stranger.get(f"/library/download?text={text}").status_code == 403
        for action in ("rename", "reread", "delete"):
            refusal = stranger.post(f"/library/{action}?text={text}", data={"name": "Mine"})
            assert refusal.status_code == 403
    assert app.test_client().post("/library/delete?text=hamlet").status_code == 403

    client.post(f"/library/rename?text={text}", data={"name": "Owls"})
    assert "Owls" in student.get(f"/writer?text={text}").text
    assert client.get(f"/library/download?text={text}").text == STORY
    client.post(f"/library/delete?text={text}")
    gone = student.get(f"/writer?text={text}")
    assert gone.status_code == 410 and "has been deleted" in words_on(gone)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("settings", "content", "kind", "status", "message"),
    [
        ({}, b"", "text", 400, "empty"),
        ({}, b"\x89PNG\r\n\x1a\n" + bytes(99), "text", 400, "picture"),
        ({"file_mb": 1}, b"a " * 600_000, "text", 413, "1 MB"),
        ({"file_mb": 1}, b"a " * 1_600_000, "text", 413, "limit of 1 MB"),
        ({"text_mb": 1}, b"a " * 600_000, "text", 413, "1 MB"),
        ({"storage_mb": 1}, b"a " * 300_000, "text", 413, "past its 1 MB"),
        ({"list_words": 2}, b"cat\ncot\ndot", "dictionary", 413, "2 words"),
        ({"uploads": False}, b"cat", "text", 403, "turned off"),
    ],
    ids=range(8),
)
def test_a_refusal_names_its_cause_and_stores_nothing(
    client_with, settings, content, kind, status, message
):
    client = client_with(**settings)
    refusal = post_file(client, content, kind=kind)
    assert refusal.status_code == status
    assert message in words_on(refusal)
    assert client.application.extensions["wordwalk"].library.store.everything() == []


def test_a_refused_paste_is_kept_in_the_form(client_with):
    client = client_with(uploads_per_minute=1)
    upload(client, STORY)
    refusal = client.post("/texts", data={"pasted": "my only copy"})
    assert refusal.status_code == 429 and "limit is 1 uploads a minute" in words_on(refusal)
    assert "my only copy</textarea>" in refusal.text


def test_a_reader_that_hangs_is_stopped(client_with, monkeypatch):
    monkeypatch.setattr(reader, "CHILD", [sys.executable, "-c", "import time; time.sleep(99)"])
    assert "limit of 1 second" in words_on(post_file(client_with(convert_seconds=1), STORY))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_a_converter_that_needs_too_much_memory_is_stopped(client_with):
    refusal = post_file(client_with(convert_memory_mb=50), "many words here\n" * 1_000_000)
    assert refusal.status_code == 400 and "50 MB of memory" in words_on(refusal)


def test_shared_links_carry_the_classroom_address(client_with):
    teacher = client_with(public_url="http://classroom.test:8000")
    page = teacher.get(link_on(teacher.get("/ladder?from=cat&to=dog&avoid="), "Share"))
    assert "http://classroom.test:8000/ladder?from=cat&to=dog " in words_on(page)
    assert 'class="qr"' in page.text and "only on this computer" not in page.text
    assert "only on this computer" in client_with().get("/join").text


def test_a_link_too_long_for_a_code_is_still_given(client):
    page = client.get("/share?to=/ladder?avoid=" + "a" * 3000)
    assert "too long for a QR code" in page.text and "a" * 3000 in page.text


def test_a_pasted_list_has_no_encoding_to_get_wrong(client):
    pasted = client.post("/dictionaries", data={"pasted": "café niño", "encoding": "cp1251"})
    page = client.get(pasted.location)
    assert "café, niño" in page.text and "look wrong" not in page.text
    assert client.post("/dictionaries", data={"pasted": "cat", "text": "tiny"}).status_code == 400


def test_a_text_without_spaces_is_counted_and_opened_by_characters(client):
    page = client.get(post_file(client, "天地玄黃宇宙洪荒日月盈昃辰宿列張\n" * 9).location)
    assert "144 characters" in page.text
    (passage,) = passages_on(client.get(link_on(page, "Write in this voice")))
    assert len(passage.strip(". ").replace(" ", "")) == 80


def test_a_reader_that_cannot_start_does_not_blame_the_file(client, monkeypatch):
    monkeypatch.setattr(reader, "CHILD", [sys.executable, "-c", "import not_installed"])
    assert "could not start its file reader" in words_on(post_file(client, STORY))

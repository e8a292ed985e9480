import io
from pathlib import Path

import pytest

from tests.commands import wordwalk
from tests.views.pages import id_of, link_on, passages_on, upload, words_on
from webapp.app import create_app
from webapp.settings import Settings

pytestmark = pytest.mark.slow  # each upload starts a process

ESSAY = "By Amara\nRain fell on Amara all day.\nMy secret is here.\nThe sun came out.\nThe end\n"
PLAY = (Path(__file__).parents[2] / "core/reading/cases/play.txt").read_text("utf-8")


def correct(client, item, kind="text", status=303, **fields):
    reply = client.post(f"/library/correct?{kind}={item}", data=fields)
    assert reply.status_code == status, words_on(reply)
    return reply


def shared(client, item, kind="text"):
    """What somebody with the link can download."""
    client.post(f"/library/downloads?{kind}={item}", data={"allowed": "1"})
    return client.application.test_client().get(f"/library/download?{kind}={item}").text


def test_each_correction_of_a_text_and_its_undoing(client):
    text = upload(client, ESSAY)
    assert "shared will change" in words_on(client.get(f"/library/correct?text={text}"))
    correct(client, text, do="start", line=2)
    correct(client, text, do="end", line=4)
    correct(client, text, do="words", strike="amara")
    assert shared(client, text) == "Rain fell on all day.\nMy secret is here.\nThe sun came out."
    correct(client, text, do="lines", line=3)
    assert shared(client, text) == "Rain fell on all day.\nThe sun came out."
    page = client.get(f"/library/correct?text={text}&find=amara")
    assert "every “amara” (2 uses)" in words_on(page) and "Found 2 lines" in words_on(page)
    correct(client, text, undo=2)
    correct(client, text, do="range", first=4, last=3)
    assert shared(client, text) == "Rain fell on Amara all day."
    for _ in range(4):
        correct(client, text, undo=0)
    assert shared(client, text) == ESSAY


def test_what_is_struck_out_reaches_nobody_else_and_the_file_is_kept(app, client):
    text, student = upload(client, ESSAY, "Amara.txt"), app.test_client()
    address = f"/writer?text={text}&n=1&words=200&seed=1"
    assert "Amara" in passages_on(student.get(address))[0]
    correct(client, text, do="words", strike="Amara\nMy secret is here")
    for page in (address, f"/library/item?text={text}", f"/writer/map?text={text}&n=2"):
        seen = student.get(page).text
        assert "By Rain fell" in seen and "Amara" not in seen and "secret" not in seen
    assert student.get(f"/library/correct?text={text}").status_code == 403
    correct(student, text, status=403, undo=0)
    assert client.get(f"/library/download?text={text}").text == ESSAY
    assert client.get("/library/correct?text=alice").status_code == 403


def test_a_title_made_of_the_first_words_follows_them(app, client):
    text = id_of(client.post("/texts", data={"pasted": ESSAY}))
    correct(client, text, do="start", line=4)
    assert "Amara" not in app.test_client().get(f"/library/item?text={text}").text
    named = upload(client, ESSAY, name="Weather")
    correct(client, named, do="words", strike="Amara\nBea Jones")
    said = words_on(client.get(f"/library/correct?text={named}"))
    assert "Correct Weather" in said and "Not found: Bea Jones" in said


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"do": "range", "first": 1, "last": 5}, "leave no words"),
        ({"do": "range", "first": 1, "last": 6}, "from 1 to 5"),
        ({"do": "lines"}, "Tick a line"),
        ({"do": "start", "line": 1}, "at the start already"),
        ({"do": "words", "strike": "Amora"}, "never says “Amora”"),
        ({"do": "words", "strike": "..."}, "never says"),
        ({"do": "speeches"}, "found no speakers"),
        ({"do": "lines", "line": 1, "revision": 9}, "changed elsewhere"),
    ],
)
def test_a_correction_that_cannot_be_made_changes_nothing(client, fields, message):
    text = upload(client, ESSAY)
    assert message in words_on(correct(client, text, status=400, **fields))
    assert shared(client, text) == ESSAY


def test_corrections_outlast_a_restart_and_a_backup(tmp_path):
    def visit(folder, cookie=None):
        client = create_app(Settings(is_private=True, data_dir=tmp_path / folder)).test_client()
        if cookie:
            client.set_cookie(cookie.key, cookie.value)
        return client

    client = visit("old")
    text, words = upload(client, ESSAY), upload(client, "cat\ndog", kind="dictionary")
    correct(client, text, do="range", first=1, last=3)
    correct(client, words, "dictionary", add="owl")
    assert wordwalk("backup", tmp_path / "all.zip", "--data-dir", tmp_path / "old").returncode == 0
    assert wordwalk("restore", tmp_path / "all.zip", "--data-dir", tmp_path / "new").returncode == 0
    for folder in ("old", "new"):
        again = visit(folder, client.get_cookie("wordwalk_browser"))
        assert shared(again, text) == "The sun came out.\nThe end"
        assert shared(again, words, "dictionary") == "cat\ndog\nowl"
        correct(again, text, undo=0)
        assert shared(again, text) == ESSAY


def test_reading_again_keeps_the_corrections_or_is_refused(client):
    text = upload(client, 'Text,Note\nowls hoot,"a b\nc d"\nmy secret,e f\ncats nap,g h')
    correct(client, text, do="lines", line=2)
    assert (
        client.post(f"/library/reread?text={text}", data={"encoding": "cp1252"}).status_code == 303
    )
    moved = client.post(f"/library/reread?text={text}", data={"column": ["1", "2"]})
    assert "Undo those corrections first" in words_on(moved)
    assert shared(client, text) == "owls hoot\ncats nap"


def test_a_joined_text_still_names_its_files(client):
    files = [(io.BytesIO(b"Ann\nowls hoot"), "a.txt"), (io.BytesIO(b"Bo\nbees hum"), "b.txt")]
    text = id_of(client.post("/texts", data={"file": files}))
    correct(client, text, do="words", strike="Ann\nBo")
    assert "b.txt, line 1" in words_on(client.get(f"/writer/phrases?text={text}&phrase=bees+hum"))


def test_a_play_is_offered_its_speeches_and_left_whole_until_then(client):
    play = upload(client, PLAY, "Key.txt")
    assert shared(client, play) == PLAY
    page = client.get(
        link_on(client.get(f"/writer?text={play}&n=2&seed=1"), "Keep only the speeches")
    )
    assert "Marta 22 words Owen 8 words" in words_on(page)
    correct(client, play, do="speakers", speaker="Marta")
    correct(client, play, do="speakers", speaker="Owen")
    assert shared(client, play) == "I sold it, madam, to a passing tinker."
    correct(client, play, do="words", strike="madam")
    voices = client.get(correct(client, play, do="parts", speaker=["Marta", "Owen"]).location)
    assert "Marta (Key.txt) and Owen (Key.txt)" in words_on(voices)
    assert "tinker" in voices.text and "madam" not in voices.text and "Exit" not in voices.text


def test_a_lists_words_and_meanings_are_corrected_and_used(client):
    words = upload(
        client, "cta - a pet\ncot - a bed\nzzz - a nap\nice cream - a treat", kind="dictionary"
    )
    rows = {
        "old": ["cta", "cot", "zzz", "ice cream"],
        "word": ["Cat", "cot", "zzz", "ice cream"],
        "meaning": ["a pet", "a baby's bed", "a nap", "a treat"],
    }
    correct(client, words, "dictionary", remove="zzz", add="dot: a small spot\ndog, log", **rows)
    assert shared(client, words, "dictionary").split() == ["cat", "cot", "dot", "dog", "log"]
    assert client.get(f"/ladder?dictionary={words}&from=cat&to=log").status_code == 200
    assert "a baby's bed" in words_on(client.get(f"/meaning?dictionary={words}&word=cot"))
    client.post(f"/library/language?dictionary={words}", data={"language": "en"})
    page = client.get(f"/library/correct?dictionary={words}").text
    assert 'value="a small spot"' in page and 'value="a treat"' in page and "“cta” to “cat”" in page
    correct(client, words, "dictionary", undo=0)
    assert shared(client, words, "dictionary").split() == ["cta", "cot", "zzz"]


def test_a_bad_entry_is_refused_and_all_that_was_typed_stays(client):
    words = upload(client, "cat\ndog", kind="dictionary", screen="1")
    rows = {"old": ["cat", "dog"], "word": ["c4t", "dog"], "meaning": ["", "it barks"]}
    page = correct(client, words, "dictionary", 400, add="owl", **rows)
    assert "“c4t” is not a word" in words_on(page)
    assert 'value="it barks"' in page.text and "owl</textarea>" in page.text
    assert "screened" in words_on(correct(client, words, "dictionary", 400, add="shit"))
    emptied = correct(client, words, "dictionary", 400, remove=["cat", "dog"], **rows)
    assert "must keep from 1" in words_on(emptied)


def test_corrections_as_they_were_first_stored_still_open(app, client):
    store = app.extensions["wordwalk"].library.store
    play, words = upload(client, PLAY), upload(client, "cta\ndog", kind="dictionary")
    stored = [
        {"type": "lines", "ranges": [[26, 27]]},
        {"type": "words", "phrases": ["yellow"], "exact_capitals": False},
        {"type": "speeches", "speakers": ["Marta"]},
    ]
    store.add_detail(play, "corrections", stored)
    change = {"old": "cta", "new": "cat", "meaning": ""}
    store.add_detail(words, "corrections", [{"type": "entries", "changes": [change]}])
    correct(client, play, do="words", strike="now")
    correct(client, words, "dictionary", add="owl")
    assert shared(client, play) == "I left the key beneath the jug,\nAnd the jug is gone."
    assert shared(client, words, "dictionary") == "cat\ndog\nowl"


def list_from(client, text):
    return id_of(client.post("/dictionaries", data={"text": text}))


def part_from(client, play, speaker):
    return id_of(correct(client, play, do="parts", speaker=speaker))


def test_a_list_follows_its_text_whoever_made_it(app, client):
    text, student = upload(client, ESSAY), app.test_client()
    own, theirs = list_from(client, text), list_from(student, text)
    correct(client, own, "dictionary", add="owl")
    correct(client, text, do="words", strike="Amara")
    correct(client, text, do="range", first=3, last=5)
    assert shared(client, own, "dictionary") == "by\nrain\nfell\non\nall\nday\nowl"
    assert shared(student, theirs, "dictionary") == "by\nrain\nfell\non\nall\nday"
    for words in (own, theirs):
        assert "amara" not in student.get(f"/library/item?dictionary={words}").text
    correct(client, text, undo=0)
    assert "amara" in shared(client, own, "dictionary")


def test_a_list_follows_a_new_choice_of_columns(client):
    text = upload(client, "Name,Text\nAmara,owls hoot\nBea,cats nap", column=["1", "2"])
    words = list_from(client, text)
    assert "amara" in shared(client, words, "dictionary")
    client.post(f"/library/reread?text={text}", data={"column": "2"})
    assert shared(client, words, "dictionary").split() == ["owls", "hoot", "cats", "nap"]


def test_a_part_follows_its_play_and_a_list_follows_the_part(client):
    play = upload(client, PLAY)
    part = part_from(client, play, "Owen")
    words = list_from(client, part)
    correct(client, part, do="words", strike="passing")
    correct(client, play, do="words", strike="madam")
    correct(client, play, do="speakers", speaker="Marta")
    assert shared(client, part) == "I sold it, to a tinker."
    assert shared(client, words, "dictionary").split() == ["i", "sold", "it", "to", "a", "tinker"]


def test_a_change_that_a_part_cannot_follow_names_it_and_changes_nothing(client):
    play = upload(client, PLAY, "Key.txt")
    part_from(client, play, "Owen")
    all_he_says = "I sold it, madam, to a passing tinker"
    refused = correct(client, play, status=400, do="words", strike=all_he_says)
    assert "“Owen (Key.txt)” was made from this text" in words_on(refused)
    assert shared(client, play) == PLAY


def test_somebody_elses_list_cannot_stop_a_correction(app, client):
    text, student = upload(client, "Amara sang"), app.test_client()
    words = list_from(student, text)
    correct(student, words, "dictionary", old="sang", word="", meaning="")
    correct(client, text, do="words", strike="Amara")
    assert shared(client, text) == "sang"


def test_a_title_made_of_the_first_words_follows_an_undo_too(app, client):
    text = id_of(client.post("/texts", data={"pasted": ESSAY}))
    correct(client, text, do="start", line=3)
    correct(client, text, undo=0)
    correct(client, text, do="lines", line=3)
    assert "secret" not in app.test_client().get(f"/library/item?text={text}").text

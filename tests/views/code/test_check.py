import base64
import html
import io
import re
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.core.checking.course_sites.test_submissions import CLASSES
from tests.core.reading.samples import docx, paragraph, xlsx
from tests.views.pages import upload, words_on
from webapp.core.checking.logs import Checker
from webapp.views.code import check


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return io.BytesIO(buffer.getvalue())


@pytest.mark.parametrize(
    ("task", "said"),
    [("ladder", "more than one letter"), ("morphs", "last letter never"), ("writer", "off by one")],
)
def test_each_task_opens_on_a_checked_example(client, task, said):
    assert said in words_on(client.get(f"/check?task={task}"))


def test_pasted_output_is_checked_against_an_upload_and_stays_text(client):
    words = upload(client, "cat\ncot\ncog\n", kind="dictionary")
    sent = {"dictionary": words, "output": "</textarea><script>\ncat cot cog"}
    page = client.post("/check", data=sent)
    assert "All right" in words_on(page) and "</textarea><script>" not in page.text
    assert "cot to cog: this pair is missing" in words_on(
        client.post("/check", data=sent | {"pairs": "cot cog"})
    )


def test_a_class_is_marked_and_nothing_is_stored(client_with, tmp_path):
    client = client_with()
    client.get("/check")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    export = zipped(
        {"<i>ann.txt": "cat cot cog dog", "bo.zip": zipped({"o": "cat cot dog"}).read()}
    )
    page = client.post("/check", data={"file": (export, "export.zip"), "points": "5"})
    assert "1 of 2 students right" in words_on(page) and "<i>" not in page.text
    table = base64.b64decode(re.search(r"base64,([^\"]+)", page.text)[1]).decode("utf-8-sig")
    assert "<i>ann,right,good,5,5" in table and "bo,wrong,fail,0,5" in table
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_files_of_one_name_are_different_students(client):
    files = [(io.BytesIO(output), "out.txt") for output in (b"cat cot cog dog", b"cat cot dog")]
    assert "1 of 2 students right" in words_on(client.post("/check", data={"file": files}))


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({}, "Paste what the program printed"),
        ({"output": "hello there"}, "Line 1 reads “hello there”"),
        ({"output": "x", "task": "essay"}, "The task must be"),
        ({"output": "x", "level": "fail"}, "The level must be"),
        ({"output": "x", "points": "-1"}, "The points must be"),
        ({"output": "x", "task": "writer", "n": "0"}, "N must be"),
        ({"output": "x", "task": "writer", "text": "tiny", "n": "40"}, "N cannot be 40"),
        ({"file": (zipped({}), "a.zip")}, "no files in this zip"),
        ({"file": (zipped({"big": "a" * 3_000_000}), "a.zip")}, "over the limit of 1 MB"),
        ({"file": (io.BytesIO(b"print(1)"), "ladder.py")}, "Hand in what the program prints"),
    ],
)
def test_bad_input_gets_a_message(client_with, sent, message):
    page = client_with(file_mb=1).post("/check", data=sent)
    assert page.status_code == 400 and message in words_on(page)


@pytest.mark.parametrize("task", ["ladder", "morphs", "writer"])
def test_a_kit_has_a_sheet_data_and_cases_but_no_solution(client, task):
    kit = zipfile.ZipFile(io.BytesIO(client.get(f"/check/kit?task={task}").data))
    files = {name.partition("/")[2]: kit.read(name) for name in kit.namelist()}
    assert {"task.txt", "cases.txt", "alice.txt" if task == "writer" else "dictionary.txt"} < {
        *files
    }
    assert all(name.endswith((".txt", ".input", ".xml", ".toml")) for name in files)
    inputs = [content for name, content in files.items() if name.endswith(".input")]
    assert len(inputs) >= 9 and all(each.decode().split("\n")[0] in files for each in inputs)
    assert any(b"\r\n" in content for content in files.values())


RIGHT = "cat cot cog dog"


def file(name, content):
    return io.BytesIO(content if isinstance(content, bytes) else content.encode()), name


def fields_on(page):
    """What a browser without scripts would send from the page, if nothing were changed."""
    found = re.findall(r'<input[^>]* name="(\w+)"[^>]*\svalue="([^"]*)"', page.text)
    found += re.findall(r'(?s)<textarea[^>]* name="(\w+)"[^>]*>(.*?)</textarea>', page.text)
    found += re.findall(r'(?s)<select[^>]* name="(\w+)".*?value="([^"]*)" selected', page.text)
    return {name: html.unescape(value) for name, value in found}


def test_each_person_sees_only_what_they_need(client):
    own, whole = client.get("/check").text, client.get("/check?who=class").text
    assert "Whose work?" in own and "Whose work?" in whole
    assert 'id="output"' in own and 'id="output"' not in whole
    assert "wordwalk check class" in whole and "wordwalk check class" not in own


def test_my_own_files_are_one_piece_of_work(client):
    project = zipped({"one.txt": RIGHT, "two.txt": "cat cot", "mine.py": "pass"})
    said = words_on(client.post("/check", data={"who": "me", "file": (project, "hw.zip")}))
    assert "All right" in said and "students" not in said
    canvas = file("a.zip", (CLASSES / "canvas.zip").read_bytes())
    asked = client.post("/check", data={"who": "me", "file": canvas})
    assert "whole class's work" in words_on(asked)
    assert "3 of 5 students right" in words_on(client.post("/check", data=fields_on(asked)))


def test_not_marked_is_a_result_with_its_reason_and_no_points(client):
    said = words_on(client.post("/check", data={"output": "hello there"}))
    assert "Not marked" in said and "hello there" in said and "of 10 points" not in said


def test_a_gradebook_is_offered_only_if_it_will_import(client):
    def mark(*names):
        return client.post("/check", data={"file": (zipped(dict.fromkeys(names, RIGHT)), "a.zip")})

    page = mark("Ann_31_assignsubmission_file/o.txt")
    table = re.search(r'base64,([^"]+)"\s+download="marks-for-moodle.csv"', page.text)[1]
    assert b"Participant 31,Ann,10,10," in base64.b64decode(table) and "Canvas" not in page.text
    assert "Download for" not in mark("ann.txt", "bo.txt").text
    said = words_on(mark("ann_1_501_o.txt", "bo.txt"))
    assert "Download for" not in said and "none for “bo”" in said


def test_an_assignment_fills_in_the_settings_and_brings_its_files(client):
    toml = 'task="ladder"\nlevel="pass"\npoints=4\ndictionary="data/w.txt"\npairs="p.xlsx"'
    chosen = [file("a.toml", toml), file("w.txt", "zat\nzot\nzut\nzog\n")]
    chosen.append(file("p.xlsx", xlsx([["From", "To"], ["zat", "zog"]])))
    sent = {"task": "writer", "assignment": chosen, "output": "zat zut zot zog"}
    page = client.post("/check", data=sent)
    assert "All right" in words_on(page) and "4 of 4 points" in words_on(page)
    assert fields_on(page)["pairs"].strip() == "zat zog"
    assert "Wrong" in words_on(client.post("/check", data=fields_on(page) | {"level": "good"}))


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ('dictionary = "ours.txt"', {"dictionary": "dozen"}),
        ('pairs = "ours.txt"', {"pairs": "cat dog"}),
    ],
)
def test_a_file_that_an_assignment_names_is_never_silently_replaced(client, line, way_out):
    sent = {"assignment": file("a.toml", f'task = "ladder"\n{line}'), "output": RIGHT}
    for _ in range(2):
        page = client.post("/check", data=sent)
        assert page.status_code == 400 and "“ours.txt”" in words_on(page)
        sent = fields_on(page)
    assert "All right" in words_on(client.post("/check", data=sent | way_out))


@pytest.mark.parametrize(
    ("keys", "output", "is_right"),
    [
        ("n = 2", "... x b d e a b c ...", True),
        ('n = 2\nnumber = "order"', "... x b d e a b c ...", False),
        ("n = 3", "... a b d e x b c a b ...", True),
        ("n = 3", "... a b d e c a b ...", False),
        ("n = 3\nring = false", "... a b d e c a b ...", True),
        ('n = 2\nunit = "characters"', "... x d e a c b ...", True),
    ],
)
def test_a_writers_assignment_is_followed(client, keys, output, is_right):
    toml = f'task = "writer"\ntext = "t.txt"\n{keys}'
    chosen = [file("a.toml", toml), file("t.txt", "x b c a b d e a b c a b d e")]
    said = words_on(client.post("/check", data={"assignment": chosen, "output": output}))
    assert ("All right" if is_right else "Wrong") in said


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ({"a.toml": "task = ladder"}, "cannot be read"),
        ({"a.toml": 'task = "ladder"\nlevle = 1'}, "no key “levle”"),
        ({"words.txt": "cat"}, "no assignment names it"),
        ({"a.toml": 'task = "ladder"', "words.txt": "cat"}, "It was not used"),
        ({"a.toml": 'task = "ladder"\nword_length = 4'}, "answers nothing that the assignment"),
        ({"a.toml": 'task = "ladder"\ndictionary = "dozen"'}, "All right"),
    ],
)
def test_what_is_not_followed_is_said(client, chosen, said):
    sent = {"assignment": [file(*each) for each in chosen.items()], "output": RIGHT}
    assert said in words_on(client.post("/check", data=sent))


@pytest.mark.parametrize(
    ("keys", "output", "said"),
    [
        ('task = "ladder"\nignore = ["ends"]', "cat to dog: cot cog", "All right"),
        ('task = "ladder"\nignore = ["ends"]', "cat to dog: bat bag bog", "Wrong"),
        ('task = "ladder"', "cat to dog: cot cog", "9.4 of 10 points"),
        ('task = "ladder"\nparts = {output = 3}', "cat to dog: cot cog", "7 of 10 points"),
        ('task = "ladder"\nignore = ["one-step"]', f"{RIGHT}\ncat to cot: no ladder", "All right"),
        (
            'task = "writer"\nignore = ["capitals"]',
            "... alice was beginning to get ...",
            "All right",
        ),
        ('task = "writer"', "... alice was beginning to get ...", "Wrong"),
        (
            'task = "writer"\nignore = ["punctuation"]',
            "... nothing to do once or twice ...",
            "All right",
        ),
        (
            'task = "writer"\nopening_counts = false',
            "Words? 4\n... Alice was beginning to get very ...",
            "All right",
        ),
        (
            'task = "writer"\nignore = ["length"]',
            "Words? 9\n... Alice was beginning to get ...",
            "All right",
        ),
        ('task = "writer"', "Words? 4\n... Alice was beginning to get very ...", "Wrong"),
    ],
)
def test_the_whole_assignment_is_applied_and_stays(client, keys, output, said):
    page = client.post("/check", data={"assignment": file("a.toml", keys), "output": output})
    again = client.post("/check", data=fields_on(page))
    assert said in words_on(page) and said in words_on(again)


def test_a_class_takes_overrides_that_stay_on_the_form(client):
    work = zipped({"ann.txt": RIGHT, "bo.txt": "?"})
    table = file("o.csv", "student,points,comment\nbo,4,Seen in person")
    page = client.post("/check", data={"file": (work, "a.zip"), "overrides_file": table})
    for each in (page, client.post("/check", data=fields_on(page))):
        assert "4 (yours) Seen in person" in words_on(each)


def test_a_class_may_unpack_to_more_than_one_upload(client_with):
    work = {f"s{n}/o.txt": RIGHT for n in range(5)} | {f"s{n}/a.c": " " * 600_000 for n in range(5)}
    page = client_with(file_mb=1).post("/check", data={"file": (zipped(work), "a.zip")})
    assert "5 of 5 students right" in words_on(page)


def test_a_classes_documents_count_as_one_upload(client_with):
    work = zipped({f"s{n}.docx": docx(paragraph(RIGHT)) for n in range(4)})
    page = client_with(uploads_per_minute=1).post("/check", data={"file": (work, "a.zip")})
    assert "4 of 4 students right" in words_on(page)


def test_a_class_that_takes_too_long_is_cut_short(client, monkeypatch):
    monkeypatch.setattr(check, "CLASS_SECONDS", -1)
    page = client.post("/check", data={"who": "class", "file": file("ann.txt", RIGHT)})
    assert "1 not marked" in words_on(page) and "ran out of time" in words_on(page)


def test_two_long_classes_hold_up_no_other_check(client, monkeypatch):
    mark, started, finish = Checker.mark, threading.Semaphore(0), threading.Event()

    def held_up(checker, submission, *others):
        if submission.student == "slow":
            started.release()
            assert finish.wait(30)
        return mark(checker, submission, *others)

    def post(who, name):
        sent = {"who": who, "file": file(name, RIGHT)}
        return words_on(client.application.test_client().post("/check", data=sent))

    monkeypatch.setattr(Checker, "mark", held_up)
    with ThreadPoolExecutor(2) as browsers:
        classes = [browsers.submit(post, "class", "slow.txt") for _ in range(2)]
        assert started.acquire(timeout=30) and started.acquire(timeout=30)
        said = post("me", "out.txt")
        assert "1 of 1 student right" in post("class", "quick.txt")
        assert not any(each.done() for each in classes)
        finish.set()
    assert "All right" in said and all("1 of 1 student right" in c.result() for c in classes)

import gzip
import io
import json
import re
import subprocess
import sys
import zipfile

import pytest

from tests.commands import wordwalk
from tests.core.checking.lab.solutions import CHANGES, LADDER, MAP, QUEUE, WRITER
from tests.views.classroom.classes import Teacher
from tests.views.ladders.test_ripples import taken_in
from tests.views.pages import words_on
from webapp.core.checking.lab import harness

STACK = LADDER.replace("pop(0)", "pop()")


@pytest.fixture
def press(client, tmp_path):
    """Do what the lab's script does, with this Python in place of the browser's."""

    def perform(action, source, client=client, **fields):
        query = {"action": action, **fields}
        if (job := client.get("/code/job", query_string=query)).status_code != 200:
            return job
        (tmp_path / "source").write_text(source, "utf-8")
        (tmp_path / "job").write_bytes(job.data)
        command = [sys.executable, "-P", harness.__file__, "source", "job", "messages"]
        subprocess.run(command, cwd=tmp_path, check=True)
        messages = (tmp_path / "messages").read_bytes()
        return client.post("/code/result", query_string=query, data=messages)

    return perform


def test_check_shows_the_cause_and_the_case(press):
    said = words_on(press("check", STACK, stage=2))
    assert "Not yet" in said and "depth-first" in said and "The case: long ways round" in said


def test_an_earlier_fault_is_shown_first_only_if_the_stage_fails(press):
    assert "First mend stage 1" in words_on(press("check", LADDER.replace("xyz", "xy"), stage=2))
    said = words_on(press("check", LADDER.replace("new != word and ", ""), stage=2))
    assert "Stage 2 is passed" in said and "Stage 1 is not passed" in said


def test_run_draws_what_came_back_and_keeps_printing_as_text(press):
    source = LADDER.replace("queue, used", "print('<b>hi</b>'); queue, used")
    page = press("run", source, stage=2, dictionary="dozen", **{"from": " CAT"})
    assert "What it returned is right" in words_on(page) and "3 steps" in words_on(page)
    assert "&lt;b&gt;hi&lt;/b&gt;" in page.text


@pytest.mark.parametrize(("track", "source"), [("ladder", LADDER), ("writer", WRITER)], ids=len)
def test_running_out_of_time_takes_no_tick_away(client, press, tmp_path, track, source):
    press("check", source, track=track, stage=3)
    messages = (tmp_path / "messages").read_text().splitlines()
    for sent in range(0, len(messages), 7):
        query = {"action": "check", "track": track, "stage": 3, "ending": "time"}
        page = client.post("/code/result", query_string=query, data="\n".join(messages[:sent]))
        assert re.search(r'data-passed="[1?]{3}"', page.text) and "Likely cause" not in page.text
        assert "time" in words_on(page) or "20 seconds" in words_on(page)


def test_a_misspelt_function_is_pointed_out(press):
    said = words_on(press("check", CHANGES.replace("neighbors", "neighbours")))
    assert "You have one called neighbours" in said


def test_run_blames_a_wrong_map_and_not_the_function_that_is_given_it(press):
    source = WRITER.replace("[]).append", "[]).extend")
    said = words_on(press("run", source, track="writer", stage=2))
    assert "First mend build_map" in said and "It chose" not in said


def test_run_says_when_a_dictionary_asks_more_than_the_task(press):
    said = words_on(press("run", CHANGES, dictionary="spanish", **{"from": "uno"}))
    assert "letters beyond a to z" in said
    pair = {"from": "ano", "to": "año"}
    assert "letters beyond" in words_on(press("run", LADDER, stage=2, dictionary="spanish", **pair))
    assert "letters beyond" not in words_on(press("run", CHANGES.replace("new != word and ", "")))


@pytest.mark.parametrize("rest", [WRITER, "", "1 / 0"], ids=["right", "unwritten", "an error"])
def test_run_shows_each_print_once(press, rest):
    source = "print('on top')\n" + rest.replace(
        "    return model", "    print('mapped')\n    return model"
    )
    page = press("run", source, track="writer", stage=3).text
    assert (page.count("on top"), page.count("mapped")) == (1, rest == WRITER)


def test_code_may_set_up_its_output(press):
    source = f"import sys\nsys.stdout.reconfigure(encoding='utf-8')\nprint('café'){CHANGES}"
    said = words_on(press("run", source))
    assert "What it returned is right" in said and "café" in said


def test_half_a_character_is_shown_as_a_question_mark(press):
    source = "def neighbors(word, words):\n    print('\\ud800!')\n    return ['c\\ud800\\u2028']"
    said = words_on(press("run", source))
    assert "?!" in said and "c?" in said


def test_a_flood_of_output_is_cut_and_changes_no_result(press):
    source = LADDER.replace("found = []", "found = []; print('x' * 10**6)")
    page = press("run", source)
    assert "It printed more than this" in page.text and len(page.text) < 30_000
    assert "Stage 1 is passed" in words_on(press("check", source))


def test_watch_gives_the_words_asked_in_order_beside_breadth_first(press):
    source = STACK.replace("return found", "return sorted(found)")
    page = press("watch", source, stage=2, dictionary="dozen")
    assert "Your search asked about 4 words. Breadth-first search asks about 11" in words_on(page)
    own, textbook = (" ".join(taken_in(page, pane)) for pane in (0, 1))
    assert own == "cat hat hot dot" and textbook.startswith("cat bat cot cut hat bag")


def test_watch_stops_a_search_that_goes_round_and_still_shows_it(press):
    said = words_on(press("watch", LADDER.replace("queue.pop(0)", "queue[0]"), dictionary="dozen"))
    assert "stopped after it had asked about 5,000 words" in said and "Play" in said


def test_watch_says_when_it_saw_nothing(press):
    source = CHANGES.replace("neighbors", "near") + QUEUE.replace("neighbors", "near")
    assert "and it made none" in words_on(press("watch", source, stage=2))


def test_watching_the_writer_shows_the_map_and_each_choice(press):
    said = words_on(press("watch", WRITER, track="writer", words=6))
    assert said.count("and it chose") == 5 and "Your map has 11 prefixes" in said
    said = words_on(press("watch", MAP, track="writer"))
    assert "write is not written yet" in said and "Your map has 11 prefixes" in said


@pytest.mark.parametrize("stage", [1, 2, 3])
def test_running_the_writer_on_a_real_text(press, stage):
    said = words_on(press("run", WRITER, track="writer", stage=stage, text="alice", n=3))
    assert "What it returned is right" in said and "first 10,000 words" in said


@pytest.mark.parametrize(
    "value",
    ["7", "'cat'", "[[]]", "[None]", "{(1, 2): 3}", "{(): []}", "[['', '\\u2028']]", "{iter('')}",
     "print", "{('a',): {'b': 1}}", "[[[[[[1]]]]]]", "['<i>' * 99] * 999", "b'cat'"],
)  # fmt: skip
def test_any_value_gets_a_message(client, value):
    packed = json.dumps({"values": [harness.pack(eval(value))]})
    written = "neighbors shortest_ladder all_shortest_ladders build_map next_word write"
    messages = "\n".join([json.dumps({"written": written.split()}), packed, packed])
    for track in ("ladder", "writer"):
        for stage, action in [(1, "check"), (1, "run"), (2, "run"), (3, "run"), (3, "watch")]:
            query = {"track": track, "stage": stage, "action": action, "dictionary": "dozen"}
            page = client.post("/code/result", query_string=query, data=messages)
            assert page.status_code == 200 and "<i>" not in page.text
            assert "is right" not in page.text and "is passed" not in page.text


@pytest.mark.parametrize(
    "body",
    ["{", "[]", "3", '{"values": 1}', '{"trouble": 1}', "[" * 10**5, "x" * 5 * 10**6],
    ids=len,
)
def test_a_transcript_that_is_not_ours_is_refused(client, body):
    status = 413 if len(body) > 4_000_000 else 400
    assert client.post("/code/result?action=check", data=body).status_code == status


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("stage=2&to=dogs", "must be the same length"),
        ("from=czt", "is not in the dictionary"),
        ("track=writer&n=1", "N must be"),
        ("track=snakes", "The track must be ladder or writer"),
    ],
)
def test_bad_fields_get_a_message(client, query, message):
    page = client.get(f"/code/job?action=run&{query}")
    assert page.status_code == 400 and message in words_on(page)


def test_only_the_lab_loads_its_parts_or_has_another_policy(client):
    usual, lab = client.get("/ladder"), client.get("/code")
    assert "pyodide" in lab.text and "pyodide" not in usual.text and "lab/" not in usual.text
    assert re.sub(r" 'nonce-[\w-]+'", "", lab.headers["Content-Security-Policy"]) == (
        f"{usual.headers['Content-Security-Policy']}; frame-src 'self'"
    )


def test_pythons_files_are_compressed_and_cached(client):
    setup = json.loads(re.search(r'id="setup"[^>]*>(.*?)</script>', client.get("/code").text)[1])
    for address, size in setup["python"]["files"].values():
        reply = client.get(address, headers={"Accept-Encoding": "gzip"})
        assert reply.content_encoding == "gzip" and len(gzip.decompress(reply.data)) == size
        assert reply.cache_control.max_age >= 365 * 24 * 3600


def test_the_board_counts_passes_and_names_the_commonest_bug(app, press):
    teacher = Teacher(app)
    ann, bo, cy, _ = teacher.students(4)
    teacher.start(kind="code", track="ladder", stage=2)
    assert "/code?track=ladder&amp;stage=2" in ann.page().text
    for student, source in [(ann, STACK), (ann, LADDER), (bo, STACK), (cy, STACK)]:
        press("check", source, student.client, stage=2)
    press("check", LADDER, ann.client, stage=1)
    press("check", WRITER, bo.client, track="writer", stage=3)
    board = teacher.board()
    assert re.search(r"Neighbours 3 2 ?A shortest ladder 1 3 ?All shortest ladders 0", board)
    assert "for 2 students: the search is depth-first" in board and "their own browsers" in board
    assert ann.name not in board
    results = {row["player"]: row["result"] for row in teacher.results()}
    assert results[ann.name] == "passed, by their own report" and len(results) == 3


def test_a_typing_slip_takes_no_pass_off_the_board_and_a_bug_does(app, press):
    teacher = Teacher(app)
    (student,) = teacher.students(1)
    teacher.start(kind="code", stage=2)
    for source, marks, passes in [(LADDER, "11", 1), ("def (", "??", 1), (STACK, "10", 0)]:
        assert f'data-passed="{marks}"' in press("check", source, student.client, stage=2).text
        assert re.search(rf"Neighbours 1 2 ?A shortest ladder {passes}", teacher.board())


def test_a_students_own_error_text_never_reaches_the_board(app, press):
    teacher = Teacher(app)
    (student,) = teacher.students(1)
    teacher.start(kind="code")
    press("check", "class Rude(Exception): pass\nraise Rude('ruder')", student.client)
    assert "rude" not in teacher.board().lower()


def test_handed_in_code_is_read_as_text_and_marked_from_the_download(app, tmp_path):
    teacher = Teacher(app)
    ann, bo = teacher.students(2)

    def hand_in(student, source, name=""):
        data = {"track": "ladder", "source": source, "name": name}
        return student.client.post("/class/hand-in", data=data)

    assert hand_in(ann, LADDER).status_code == 403
    teacher.start(kind="code")
    assert "20,000 characters" in hand_in(ann, "#" * 20_001).text
    for student, source, name in [
        (ann, "1", ""),
        (ann, LADDER, "../Zoë"),
        (bo, f"#<b>{STACK}", ""),
    ]:
        assert "Your teacher has your" in hand_in(student, source, name).text
    assert "#&lt;b&gt;" in teacher.client.get("/class/code").text and "Zoë" not in teacher.board()
    for address in ("/class/code", "/class/code.zip"):
        assert ann.client.get(f"{address}?code={teacher.code}").status_code == 403
    packed = teacher.client.get("/class/code.zip?track=ladder").data
    assert f"Zoë ({ann.name})/ladder.py" in zipfile.ZipFile(io.BytesIO(packed)).namelist()
    (tmp_path / "class.zip").write_bytes(packed)
    marks = json.loads(
        wordwalk("check", "functions", "ladder", tmp_path / "class.zip", "--json").stdout
    )
    assert {m["student"]: m["ok"] for m in marks} == {f"Zoë ({ann.name})": True, bo.name: False}

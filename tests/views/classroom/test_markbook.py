"""The markbook, and deleting what is in it."""

import re
import time

import pytest

from tests.views.classroom.classes import Term, rows_of
from tests.views.classroom.lessons.lessons import Giver, Maker
from tests.views.pages import link_on, words_on

QUESTION = {"kind": "question", "question": "Which bird?", "a": "Owl", "b": "Bat", "right": "A"}
RACE = {"kind": "race", "dictionary": "dozen", "from": "cat", "to": "dog"}


def lesson_of(term, *steps):
    maker = Maker(term.app, client=term.client)
    for step in steps:
        maker.add(**step)
    return maker.id


@pytest.fixture
def term(client_with):
    """A lesson with a round added and a step not reached, and then the same lesson as homework."""
    term = Term(client_with().application, "9/B: Zoë’s", "Ann\n=Bo\nCy")
    written = {"kind": "written", "question": "Why?"}
    lesson = lesson_of(term, QUESTION, RACE, written, QUESTION | {"question": "Last?"})
    teacher = Giver(term.app, lesson, term.client, **{"class": term.code})
    ann, bo = term.arrival().pick("Ann"), term.arrival().pick("=Bo")
    teacher.press(), ann.send(choice=1), bo.send(choice=2)
    term.post("/class", **QUESTION | {"question": "Added?"}), ann.send(choice=1), bo.send(choice=1)
    teacher.press("skip"), ann.climb("cot cog dog"), bo.climb("cot")
    teacher.press("skip"), bo.send(answer="They hoot.")
    term.post("/class/end"), term.post("/lesson/start", lesson=lesson, homework=1)
    bo.open("My lesson").go(1), bo.send(choice=1)
    return term


def test_the_csv_is_named_for_the_class_and_has_a_column_for_each_activity(term):
    file = term.get("/classes/markbook.csv")
    assert "9-B%3A%20Zo%C3%AB%E2%80%99s%20markbook.csv" in file.headers["Content-Disposition"]
    headings = [re.sub(r" \(.*\)", "", heading) for heading in rows_of(file.data)[0]]
    assert headings[2:6] == ["1. My lesson, out of 3", "2. My lesson, out of 3", "total", "out of"]


def test_no_two_activities_of_one_day_have_one_title(client_with):
    term = Term(client_with().application, roster="Ann")
    lesson = lesson_of(term, QUESTION)
    for homework in (1, 1, "", ""):  # the second start takes the place of the unused first
        term.post("/lesson/start", lesson=lesson, homework=homework)
    for _ in range(2):
        term.post("/class/end"), term.post("/class"), term.post("/class", **QUESTION)
    titles = re.findall(r'dir="auto">(.*?)</a>', term.get("/classes").text)
    assert titles == ["Rounds (2)", "Rounds", "My lesson (3)", "My lesson (2)", "My lesson"]


def test_every_round_counts_and_a_spreadsheet_can_add_the_numbers(term):
    assert [[row[0], *row[2:7]] for row in term.markbook()] == [
        ["Ann", "3", "", "3", "6", "1"],
        ["'=Bo", "1", "1", "2", "6", "0"],
        ["Cy", "", "", "0", "6", "2"],
    ]


def test_the_page_says_who_has_not_done_it_and_what_went_wrong_most(term):
    page = words_on(term.get("/classes/markbook"))
    assert "Which bird? The answer is “Owl”, and 1 chose “Bat”" in page
    assert re.search(r"In class, [\d-]+: Cy My lesson \(2\) Homework, [\d-]+: Ann; Cy", page)
    assert re.search(r"=Bo \w+ \w+, not confirmed 2 1 1…", page)


def test_two_students_with_one_name_are_told_apart_among_those_who_have_not_done_it(term):
    term.post("/classes/seats", roster="Cy\nCy")
    assert re.search(
        r": Ann; Cy \(\w+ \w+\); Cy \(\w+ \w+\)", words_on(term.get("/classes/markbook"))
    )


def test_rounds_that_tie_as_most_often_wrong_share_one_note(app):
    term = Term(app, roster="Ann")
    ann = term.arrival().pick("Ann")
    for ticket in "abc":
        term.post("/class", **QUESTION, ticket=ticket), ann.send(choice=2)
    page = words_on(term.get("/class/report"))
    assert page.count("Most often wrong") == 1
    assert re.search(r"As often wrong: Round 2: [^;]+; Round 3: ", page)


def test_a_cell_opens_that_students_answers(term):
    cells = re.findall(r'<td><a href="([^"]*)', term.get("/classes/markbook").text)
    page = words_on(term.client.get(cells[1].replace("&amp;", "&")))
    assert "=Bo 1 out of 3" in page and "✗ Bat" in page and "Added? ✓ Owl" in page
    assert "cat cot (not finished)" in page and "They hoot." in page and "Last?" not in page


def test_two_reports_of_one_lesson_have_their_own_titles_and_file_names(term):
    files = [term.get("/class/report.csv", activity=each) for each in term.activity_ids()]
    assert len({file.headers["Content-Disposition"] for file in files}) == 2
    assert rows_of(files[0].data)[1]["Round 5: Added?"] == "Owl (right)"


def test_rounds_on_another_day_get_a_column_of_their_own(app, monkeypatch):
    term, now = Term(app, roster="Ann"), time.time()
    (ann := term.arrival().pick("Ann")).says("yes", own=1)
    for day in (1, 2):
        monkeypatch.setattr(time, "time", lambda day=day: now + day * 86400)
        term.post("/class", **QUESTION), ann.send(choice=day)
    assert term.markbook()[0][2:6] == ["1", "0", "1", "2"]


def test_no_page_that_the_board_leads_to_has_a_real_name(term):
    term.post("/classes/seat", seat=term.seat("Cy"), do="rename", name="Zebedee")
    board = term.post("/class", kind="code")
    student = term.arrival().pick("Zebedee")
    student.client.post("/class/hand-in", data={"track": "ladder", "source": "owl = 1"})
    for address in re.findall(r'href="(/class[^"]*)"', board.text):
        assert "Zebedee" not in term.client.get(address.replace("&amp;", "&")).text, address


@pytest.mark.parametrize("what", ["seat", "activity", "class"])
def test_what_is_deleted_after_a_confirmation_is_in_no_file(client_with, tmp_path, what):
    app = client_with().application
    staying = Term(app, "Staying", "\n".join(f"Stays {number}" for number in range(200)))
    term = Term(app, "Going", "Zebedee Quux", staying.client)
    term.post("/class", kind="written", question="Why?")
    student, traces = term.arrival().pick("Zebedee Quux"), [b"xyzzy", b"plugh"]
    for length in range(1, 30):  # rows that grow are moved about, and leave copies
        student.send(answer="xyzzy " * length)
    term.post("/class", kind="code")
    for length in (3000, 10, 900):
        student.client.post("/class/hand-in", data={"track": "ladder", "source": "plugh " * length})
    traces += [b"Zebedee", student.words.encode()] if what != "activity" else []
    which = {"seat": term.seat("Zebedee Quux"), "activity": term.activity_ids()[0]}
    chosen = {what: which[what]} if what in which else {}

    def found():
        stored = b"".join(file.read_bytes() for file in tmp_path.glob("classes.*"))
        return [trace for trace in traces if trace in stored]

    assert "cannot be undone" in term.get("/classes/delete", **chosen).text and found() == traces
    assert "Deleted." in term.post("/classes/delete", **chosen).text and found() == []
    assert term.post("/classes/delete", **chosen).status_code == 200
    assert len(staying.markbook()) == 200


def test_classes_unused_for_a_year_are_offered_for_deletion(term, monkeypatch):
    assert "for a year" not in term.client.get("/classes").text
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + 400 * 86400)
    Term(term.app, "This year's", client=term.client)
    offer = term.client.get(link_on(term.client.get("/classes"), "See what would be deleted"))
    assert re.findall(r'name="class" value="(\w+)"', offer.text) == [term.code]
    assert len(term.markbook()) == 3

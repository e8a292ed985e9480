import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.views.classroom.classes import Student, Teacher, hidden_fields, poll_address
from tests.views.pages import link_on, upload, words_on
from webapp.app import create_app
from webapp.library import bundled
from webapp.library.questions import ready_questions
from webapp.settings import Settings
from webapp.storage.classes import classes

RACE = {"kind": "race", "from": "cold", "to": "warm"}
QUESTION = {"kind": "question", "question": "Which?", "a": "=1+1", "c": "<b>two</b>", "right": "C"}


@pytest.fixture
def app_with(tmp_path):
    return lambda **settings: create_app(Settings(is_private=True, data_dir=tmp_path, **settings))


@pytest.fixture
def teacher(app):
    return Teacher(app)


def test_a_race_shows_steps_but_no_words_until_the_reveal(teacher):
    quick, slow, stuck = teacher.students(3)
    teacher.start(**RACE)
    assert "finished in 5 steps" in words_on(slow.climb("cord core wore worm warm"))
    quick.climb("cord card ward warm")
    assert "changes 4 letters" in words_on(stuck.climb("bold zzzz"))
    assert (
        f"2 of 3 finished in this many steps: {quick.name} 4 steps {slow.name} 5" in teacher.board()
    )
    for page in (teacher.client.get("/class"), stuck.page()):
        assert not re.search(r"\b(cord|card|ward|worm)\b", page.text)
    teacher.press("Reveal")
    assert "cord: 2. " in teacher.client.get("/class").text
    assert f"{quick.name} wins, with 4" in teacher.board()
    assert {row["answer"]: row["result"] for row in teacher.results()} == {
        "cold cord card ward warm": "4 steps",
        "cold cord core wore worm warm": "5 steps",
        "cold bold": "not finished",
    }
    teacher.press("Another pair")
    assert "Round 2 Ladder race" in words_on(stuck.page())


def test_a_move_or_an_undo_sent_twice_counts_once(teacher):
    (student,) = teacher.students(1)
    teacher.start(**RACE)
    student.climb("cord")
    for values, moves in [({"word": "card"}, "cord card"), ({"undo": "1"}, "cord")]:
        form = hidden_fields(student.page().text) | values
        assert [student.client.post("/class/play", data=form).status_code for _ in "ab"] == [
            303
        ] * 2
        assert hidden_fields(student.page().text)["moves"] == moves
    assert student.send(moves="ward", word="warm").status_code == 400


def test_a_race_follows_its_rules(teacher):
    (student,) = teacher.students(1)
    teacher.start(**RACE | {"from": "car", "to": "cheat", "add_remove": "1", "avoid": "char"})
    assert "word to avoid" in words_on(student.climb("char"))
    assert "finished in 3 steps" in words_on(student.climb("cat chat cheat"))


def test_the_class_plays_the_model_and_writes_on(teacher):
    text = upload(
        teacher.client, "We saw the cat. They fed the dog. You fed the dog. I like a hat."
    )
    students = teacher.students(4)
    teacher.start(kind="word", text=text, n="2", start="we saw the")
    assert not re.search(rf"\b(cat|dog|{text})\b", students[0].page().text)
    for student, word in zip(students, ["Cat!", "cat", "hat", "Samantha"], strict=True):
        reply = student.send(word=word)
    assert "never uses “Samantha”" in words_on(reply)
    teacher.press("Reveal")
    board = teacher.board()
    assert "The class 1 point cat ✓ 2 hat 1 others1" in board
    assert "N = 2 0 points dog 66.7% cat ✓ 33.3%" in board
    assert "You got it!" in words_on(students[0].page())
    assert "amantha" not in board + str(teacher.results())
    action, form = teacher.press("Add “cat” and go on")
    teacher.client.post(action, data=form)
    assert "Round 2 Guess the next word We saw the cat." in words_on(students[0].page())
    assert "Class 1, model 0" in teacher.board()
    assert (
        text not in students[0].client.get("/library").text + students[0].client.get("/writer").text
    )


def test_no_crude_word_reaches_the_board(teacher):
    crude = min(w for w in bundled.language("en").crude if len(w) == 4 and w.isalpha())
    near, other = "q" + crude[1:], "qq" + crude[2:]
    words = upload(teacher.client, f"{crude}\n{near}\n{other}", kind="dictionary")
    (student,) = teacher.students(1)
    teacher.start(kind="race", dictionary=words, to=other, **{"from": near})
    student.climb(f"{crude} {near} {other}")
    teacher.press("Reveal")
    assert crude not in teacher.board()
    text = upload(teacher.client, f"It is a {crude} day. " * 3 + "It is a fine day for all of us.")
    teacher.start(kind="word", text=text, start="is a")
    assert "kept off the board" in words_on(student.send(word=crude))
    teacher.press("Reveal")
    assert "fine ✓" in teacher.board()
    assert crude not in teacher.board() + str(teacher.results())


def test_author_or_machine_plots_each_n(teacher):
    students = teacher.students(3)
    teacher.start(kind="author", text="alice", n="1")
    for n in (1, 2):
        for student, choice in zip(students, "112", strict=True):
            student.send(choice=choice)
        assert "author wrote" not in students[0].page().text
        teacher.press("Reveal")
        fooled = sum("fooled you" in student.page().text for student in students)
        assert f"At N = {n}: {fooled} of 3." in teacher.client.get("/class").text
        teacher.press("Try N")


def test_the_first_answer_counts_and_text_stays_text(teacher):
    first, second, late = teacher.students(3)
    teacher.start(**QUESTION)
    form = hidden_fields(late.page().text)
    assert "✓" not in first.page().text and "<b>two" not in first.page().text
    first.send(choice="2")
    assert "Your answer is in: B" in words_on(first.send(choice="1"))
    assert second.send(choice="3").status_code == 400
    second.send(choice="1")
    teacher.press("Reveal")
    assert "not counted" in words_on(late.client.post("/class/play", data=form | {"choice": "1"}))
    teacher.start(kind="question", ready="best")
    assert late.client.post("/class/play", data=form | {"choice": "1"}).status_code == 400
    assert [(row["player"], row["answer"], row["result"]) for row in teacher.results()] == [
        (first.name, "<b>two</b>", "right"),
        (second.name, "'=1+1", "wrong"),
    ]


def test_the_ready_questions_keep_their_answers_until_the_reveal(teacher):
    (student,) = teacher.students(1)
    for name, question in (
        each for lesson in ready_questions().values() for each in lesson.items()
    ):
        teacher.start(kind="question", ready=name)
        assert 2 <= student.page().text.count('name="choice"') <= 4
        before = words_on(student.page()) + teacher.board()
        teacher.press("Reveal")
        assert teacher.board().count("✓") == len(question.right)
        assert not question.right or question.explanation not in before


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (RACE | {"to": "wram"}, "not in the dictionary"),
        (RACE | {"to": ""}, "Type a word to finish on"),
        ({"kind": "race", "from": "good", "to": "evil"}, "No ladder joins"),
        ({"kind": "race", "from": "charge", "to": "comedo"}, "ladder"),
        ({"kind": "race", "difficulty": "cruel"}, "easy, medium or hard"),
        ({"kind": "word", "start": "said the zzzz"}, "never uses “zzzz”"),
        ({"kind": "word", "n": "0"}, "from 1 to 50"),
        ({"kind": "word", "go_on": "1"}, "no passage to go on with"),
        ({"kind": "author", "n": "30"}, "kept quoting"),
        (QUESTION | {"question": " "}, "Type a question"),
        (QUESTION | {"c": ""}, "at least two choices"),
        (QUESTION | {"right": "B"}, "filled in"),
        (QUESTION | {"a": "x" * 71}, "Shorten choice A"),
        ({"kind": "dance"}, "must be one of"),
    ],
)
def test_a_round_that_cannot_start_says_why(teacher, values, message):
    reply = teacher.client.post("/class", data=values)
    assert reply.status_code == 400 and message in words_on(reply)
    assert "First round" in teacher.board()


def test_a_ladder_or_a_passage_sets_a_round_in_a_new_class(client):
    page = client.get("/class?from=cat&to=dog&dictionary=dozen&avoid=cog").text
    assert all(f'value="{value}"' in page for value in ("cat", "dog", "cog"))
    assert 'value="dozen" selected' in page
    page = client.get(link_on(client.get("/writer?text=hamlet&seed=1"), "Play with the class"))
    assert 'value="hamlet" selected' in page.text
    board = client.post(
        "/class", data={"kind": "race", "dictionary": "dozen"}, follow_redirects=True
    )
    assert "Round 1 Ladder race" in words_on(board)


def test_a_poll_is_empty_until_there_is_news_for_that_page(teacher):
    one, other = teacher.students(2)
    teacher.start(**QUESTION)
    phone, board = poll_address(one.page().text), poll_address(teacher.client.get("/class").text)

    def statuses():
        return one.client.get(phone).status_code, teacher.client.get(board).status_code

    assert statuses() == (204, 204)
    other.send(choice="1")
    assert statuses() == (204, 200)
    teacher.press("Reveal")
    assert statuses() == (200, 200)


@pytest.mark.parametrize(
    "route",
    ["POST /class/reveal", "POST /class/players", "POST /class/end", "GET /class/results.csv"],
)
def test_only_the_teacher_is_in_charge(teacher, route):
    (student,) = teacher.students(1)
    teacher.start(**QUESTION)
    method, path = route.split()
    values = {"code": teacher.code, "round": "1", "student": "1"}
    for stranger in (student.client, Teacher(teacher.app).client, teacher.app.test_client()):
        assert (
            stranger.open(path, method=method, query_string=values, data=values).status_code == 403
        )
    student.client.post("/class", data=RACE | {"code": teacher.code})
    assert "Round 1 A question" in teacher.board()


def test_a_revealed_round_can_be_opened_again(teacher):
    (student,) = teacher.students(1)
    teacher.start(**QUESTION)
    teacher.press("Reveal"), teacher.press("Reopen")
    assert "Your answer is in" in words_on(student.send(choice="1")) and "✓" not in teacher.board()


def test_a_removed_student_is_out_until_let_back_in(teacher):
    (student,) = teacher.students(1)
    teacher.start(**QUESTION)
    form = hidden_fields(student.page().text)
    student.send(choice="1")
    teacher.client.post("/class/players", data=form)
    student.client.post("/class/join", data={"code": teacher.code})
    assert "removed you" in words_on(student.page())
    student.says("yes")
    assert "removed you" in words_on(student.send(**form, choice="1"))
    assert "0 of 0 answered" in teacher.board()
    teacher.client.post("/class/players", data=form | {"let_in": "1"})
    student.send(choice="2")
    assert "1 of 1 answered" in teacher.board()


def test_a_class_keeps_its_students_and_results_until_it_is_deleted(teacher):
    (student,) = teacher.students(1)
    teacher.start(**QUESTION)
    student.send(choice="1")
    teacher.client.post("/class/end")
    assert "That is all for now" in words_on(student.page())
    assert len(teacher.results()) == 1
    teacher.client.post("/class/end", data={"delete": "1"})
    assert student.page().status_code == 404


def test_taps_that_arrive_together_count_once(teacher):
    (student,) = teacher.students(1)
    name = student.name

    def at_once(client, path, data):
        def send(_):
            twin = teacher.app.test_client()
            twin.set_cookie("wordwalk_browser", client.get_cookie("wordwalk_browser").value)
            return twin.post(path, data=data).status_code

        with ThreadPoolExecutor(4) as pool:
            assert set(pool.map(send, range(4))) == {303}

    at_once(student.client, "/class/join", {"code": teacher.code.lower(), "new": 1})
    at_once(teacher.client, "/class", QUESTION)
    at_once(student.client, "/class/play", hidden_fields(student.page().text) | {"choice": "1"})
    assert [(row["round"], row["player"]) for row in teacher.results()] == [("1", name)]
    assert "1 of 1 answered" in teacher.board()


def test_joining_needs_a_cookie(teacher):
    browser = teacher.app.test_client(use_cookies=False)
    assert "allow cookies" in words_on(browser.post("/class/join", data={"code": teacher.code}))
    assert "0 students" in teacher.board()


def test_wrong_codes_per_minute_stops_guessing_but_not_the_qr_code(app_with):
    teacher = Teacher(app_with(wrong_codes_per_minute=12))
    guesser = Student(teacher.app, "AAAAAA").client
    tries = [guesser.post("/class/join", data={"code": "AAAAAA"}).status_code for _ in range(12)]
    assert tries == [404] * 9 + [429] * 3
    codes = [teacher.code, "AAAAAA", "AAAAAA", teacher.code]
    students = [Student(teacher.app, code) for code in codes]
    assert [student.joined.status_code for student in students] == [303, 404, 404, 429]
    link = re.search(r'data-link="([^"]*)"', teacher.client.get("/class").text)[1]
    form = hidden_fields(students[-1].client.get(link).text) | {"code": teacher.code}
    assert students[-1].client.post("/class/join", data=form).status_code == 303


def test_class_players(app_with):
    students = Teacher(app_with(class_players=2)).students(3)
    assert [student.joined.status_code for student in students] == [303, 303, 403]
    assert "limit is 2 students" in words_on(students[2].joined)


def test_open_classes_are_limited_and_an_ended_one_makes_room_without_being_lost(app_with):
    app = app_with(classes=2)
    Teacher(app), (busy := Teacher(app)).students(1)
    third = app.test_client()
    third.get("/class")
    assert "limit on open lessons and homeworks, which is 2" in words_on(third.post("/class"))
    busy.client.post("/class/end")
    assert third.post("/class").status_code == 303
    assert "1 student" in words_on(busy.client.get(f"/class/players?code={busy.code}"))


def test_class_hours_erases_a_class_from_the_disk(app_with, tmp_path, monkeypatch):
    monkeypatch.setattr(classes, "SWEEP_SECONDS", 0)
    teacher = Teacher(app_with(class_hours=2))
    (student,) = teacher.students(1)
    name, now = student.name.encode(), time.time()
    for hours, status in [(1.9, 200), (2.1, 404)]:
        monkeypatch.setattr(time, "time", lambda hours=hours: now + hours * 3600)
        assert student.page().status_code == status
        stored = b"".join(path.read_bytes() for path in tmp_path.glob("classes.*"))
        assert (name in stored) == (status == 200)


def test_a_link_to_a_race_shows_the_rules_that_it_sets(client):
    assert "<details open>" in client.get("/class?from=cold&to=warm&avoid=cord").text
    assert "<details open>" not in client.get("/class?from=cold&to=warm").text


@pytest.mark.parametrize(("language", "plain"), [("fr", "retard"), ("es", "negro")])
def test_english_crude_words_stay_off_the_board_in_another_language(teacher, language, plain):
    forms = ["shit", "sh*t", "whor'd"]
    content = "".join(f"Un {word} a b. " for word in [*forms, plain])
    text = upload(teacher.client, content, language=language)
    (student,) = teacher.students(1)
    teacher.start(kind="word", text=text, start="Un")
    for word in forms:
        assert "kept off the board" in words_on(student.send(word=word))
    student.send(word=plain)
    teacher.press("Reveal")
    assert f"{plain} ✓ 1" in teacher.board()
    assert not re.search("sh.t|whor", teacher.board())


def test_a_student_who_opens_a_class_finds_the_way_back(teacher):
    (student,), newcomer = teacher.students(1), teacher.app.test_client()
    newcomer.get("/class")
    for browser, then in [(student.client, "You are in"), (newcomer, "Join the class")]:
        assert "I am a student" in browser.post("/class", follow_redirects=True).text
        assert then in words_on(browser.post("/class/leave", follow_redirects=True))
        assert "Open a class" in browser.get("/class").text
    assert "I am a student" not in teacher.board()
    assert "Back to your board" in teacher.client.post("/class/leave", follow_redirects=True).text
    assert "1 student" in teacher.board()


def test_there_is_one_page_for_joining_and_the_qr_code_fills_it_in(teacher):
    other, phone = Teacher(teacher.app), teacher.app.test_client()
    link = re.search(r'data-link="([^"]*)"', teacher.client.get("/class").text)[1]
    assert len({words_on(phone.get(address)) for address in ("/class", "/class/join", link)}) == 1
    page = phone.get(link).text
    assert f'value="{teacher.code}"' in page
    phone.post("/class/join", data=hidden_fields(page) | {"code": other.code})
    assert "1 student" in other.board() and "0 students" in teacher.board()


def test_a_teacher_with_a_class_has_one_code_to_project(teacher):
    assert teacher.client.get("/join").location == "/class"
    assert link_on(teacher.app.test_client().get("/join"), "Play as a class") == "/class"

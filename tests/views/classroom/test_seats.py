"""A seat is a student's own, on any device and for the whole term."""

import re
import time

import pytest

from tests.views.classroom.classes import Student, Teacher, Term, hidden_fields
from tests.views.classroom.lessons.lessons import Giver, Maker, poll
from tests.views.pages import link_on, words_on

QUESTION = {"kind": "question", "question": "Which?", "a": "this", "b": "that", "right": "A"}


@pytest.fixture
def term(app):
    return Term(app, roster="Ann Lee\nSam Ng\nSam Ng")


def set_homework(term, title="Owls"):
    maker = Maker(term.app, client=term.client)
    maker.post(title=title), maker.add(**QUESTION)
    return term.post("/lesson/start", lesson=maker.id, homework=1)


def later(monkeypatch, minutes):
    then = time.time() + minutes * 60
    monkeypatch.setattr(time, "time", lambda: then)


def test_a_seat_is_taken_once_and_then_only_the_secret_words_open_it(term):
    ann = term.arrival().pick("Ann Lee")
    assert term.arrival().insist("Ann Lee").name != ann.name
    at_home = term.arrival().sit(words=f" {ann.words.upper().replace(' ', ', ')}")
    assert at_home.name == ann.name and "secret-words" not in at_home.page().text


def test_the_classs_page_asks_for_names_to_be_confirmed_only_while_some_wait(term):
    def asks():
        return "Confirm who picked" in term.get("/classes").text

    assert not asks()
    term.arrival().pick("Ann Lee")
    assert asks()
    term.confirm()
    assert not asks()
    term.arrival().insist("Ann Lee")
    assert asks()


def test_there_is_nothing_to_print_until_somebody_has_a_card(term):
    term.arrival().pick("Ann Lee")
    assert "data-print" not in term.get("/classes/cards").text
    term.post("/classes/cards")
    assert "data-print" in term.get("/classes/cards").text


def test_a_picked_name_is_nobodys_until_the_teacher_confirms_it(term):
    registers_seat, ann = term.seat("Ann Lee"), term.arrival().pick("Ann Lee")
    alias, words = ann.name, ann.words
    assert term.seat("Ann Lee") != registers_seat
    assert term.arrival().names_offered == ["Ann Lee", "Sam Ng"]
    assert f"Ann Lee {alias}, not confirmed" in words_on(term.get("/classes/markbook"))
    assert [(row[0], row[-1]) for row in term.markbook()[:2]] == [("Ann Lee", "1"), ("Sam Ng", "0")]
    assert "not confirmed" not in term.confirm().text + term.get("/classes/markbook").text
    assert term.arrival().names_offered == ["Sam Ng"]
    assert [(row[0], row[-1]) for row in term.markbook()[:2]] == [("Ann Lee", "0"), ("Sam Ng", "0")]
    assert ann.name == term.arrival().sit(words=words).name == alias


@pytest.mark.parametrize("change", [{"do": "remove"}, {"do": "give back"}, {"do": "rename"}])
def test_the_registers_seat_is_untouched_by_whoever_picked_its_name(term, change):
    set_homework(term)
    before, sam = term.markbook()[0], term.arrival().pick("Ann Lee")
    sam.go(1), sam.send(choice=2)
    term.post("/classes/seat", seat=term.seat("Ann Lee"), name="Cy", **change)
    assert term.markbook()[0] == before
    assert "(your answer)" not in term.arrival().pick("Ann Lee").go(1).text


def test_a_teacher_confirms_only_those_who_were_ticked_and_whom_nobody_disputes(term):
    term.arrival().pick("Ann Lee")
    ticked = term.seat("Ann Lee")
    term.arrival().insist("Ann Lee"), term.arrival().pick("Sam Ng")
    term.post("/classes/confirm", seat=ticked)
    assert [row[-1] for row in term.markbook()] == ["1", "1", "1", "0"]


def test_a_typed_name_claims_the_registers_and_takes_its_spelling(term):
    term.arrival().sit(name="lee, ann")
    term.confirm()
    assert [row[0] for row in term.markbook()] == ["Ann Lee", "Sam Ng", "Sam Ng"]


def test_a_full_register_has_room_for_its_own_names_and_no_other(client_with):
    term = Term(client_with(class_players=2).application, roster="Ann Lee\nBo Ng")
    assert "You are Ann Lee" in words_on(term.arrival().pick("Ann Lee").seated)
    assert "is full" in words_on(term.arrival().sit(name="Cy").seated)
    assert [row[0] for row in term.markbook()] == ["Ann Lee", "Bo Ng"]


def test_deleting_one_of_two_who_picked_a_name_leaves_it_to_the_other(term):
    ann, _ = term.arrival().pick("Ann Lee"), term.arrival().insist("ann lee")
    term.post("/classes/delete", seat=term.seat("ann lee"))
    assert term.markbook()[0][:2] == ["Ann Lee", ann.name] and len(term.markbook()) == 3


def test_two_students_with_one_name_have_a_seat_each(term):
    first, second = (term.arrival().pick("Sam Ng") for _ in "12")
    assert first.name != second.name and first.words != second.words
    assert [row[0] for row in term.markbook()] == ["Ann Lee", "Sam Ng", "Sam Ng"]


def test_once_there_are_cards_no_name_can_be_picked_and_the_door_stops_nobody_who_has_one(term):
    cards, student = term.cards(), term.arrival()
    assert len(set(cards)) == 3 and term.cards() == cards
    assert student.names_offered == []
    term.post("/class/door", closed=1)
    assert "closed the door" in words_on(student.sit(name="Cy").seated)
    assert "You are Sam Ng" in words_on(student.sit(words=cards[1]).seated)


def test_no_card_has_words_that_whoever_typed_the_name_knows(term):
    cards = term.cards()
    assert term.arrival().insist("Ann Lee").words not in term.cards() == cards


def test_closing_the_door_keeps_a_nameless_seat_that_has_code(app):
    teacher = Teacher(app)
    student, _ = teacher.students(2)
    seat = re.search(r"revision=(\d+)", student.page().text)[1]
    student.client.post("/class/draft", data={"student": seat, "track": "ladder", "source": "1"})
    teacher.client.post("/class/door", data={"closed": 1})
    listed = words_on(teacher.client.get("/class/players"))
    assert "1 student" in listed and student.name in listed


def test_the_teacher_is_never_given_words_that_whoever_picked_the_name_knows(term):
    picker = term.arrival().pick("Ann Lee")
    known, seat = picker.words, term.seat("Ann Lee")
    assert len(term.cards()) == 2 and picker.page().status_code == 200
    assert known not in term.get("/classes/cards").text + term.get("/classes/seat", seat=seat).text
    assert "have no card: Ann Lee" in words_on(term.get("/classes/cards"))
    others = term.cards()
    term.post("/classes/cards", renew=1)
    assert term.cards()[1:] == others and known not in term.cards()
    assert picker.page().status_code == 404


@pytest.mark.parametrize("was_confirmed", [False, True])
def test_a_name_is_given_back_and_each_student_has_only_their_own_work(term, was_confirmed):
    set_homework(term)
    sam, seat = term.arrival().pick("Ann Lee"), term.seat("Ann Lee")
    if was_confirmed:
        term.confirm()
    alias, words = sam.name, sam.words
    sam.go(1), sam.send(choice=2)
    for _ in "12":  # a double click
        term.post("/classes/seat", seat=seat, do="give back")
    ann = term.arrival().sit(words=term.cards()[0])
    assert "(your answer)" not in ann.go(1).text
    ann.send(choice=1)
    assert sam.name == term.arrival().sit(words=words).name == alias != ann.name
    marks = [(row[0], row[2]) for row in term.markbook()]
    assert marks == [("Ann Lee", "1"), ("Sam Ng", ""), ("Sam Ng", ""), (alias, "0")]


def test_whoever_picks_anothers_name_shuts_nobody_out_and_the_teacher_is_told(term):
    set_homework(term)
    sam, taken = term.arrival().pick("Ann Lee"), term.seat("Ann Lee")
    sam.go(1), sam.send(choice=2)
    assert "seats have the name" not in term.get("/classes/markbook").text
    ann = term.arrival().insist("ann lee")
    assert "(your answer)" not in ann.go(1).text
    ann.send(choice=1)
    for page in ("markbook", "seats"):
        told = words_on(term.get(f"/classes/{page}"))
        assert "2 seats have the name Ann Lee" in told and "the name Sam Ng" not in told
    term.post("/classes/seat", seat=taken, do="give back")
    marks = [(row[0], row[2]) for row in term.markbook()]
    assert marks == [("ann lee", "1"), ("Sam Ng", ""), ("Sam Ng", ""), (sam.name, "0")]
    assert "You were right!" in ann.page().text
    assert "seats have the name" not in term.get("/classes/markbook").text


def test_a_name_is_given_back_to_the_registers_seat_or_beside_its_namesake(term):
    term.arrival().pick("Ann Lee"), term.arrival().insist("ANN LEE"), term.arrival().pick("Sam Ng")
    first_sam = term.seat_ids()[1][1]
    for seat in (term.seat("ANN LEE"), first_sam):
        term.post("/classes/seat", seat=seat, do="give back")
    assert [row[0] for row in term.markbook()] == ["Ann Lee", "Sam Ng", "Sam Ng"]


def test_a_student_who_types_their_name_again_is_asked_before_they_get_a_second_row(app):
    term = Term(app)
    phone = term.arrival()
    form = hidden_fields(phone.client.get(phone.joined.location).text) | {"name": "Bo"}
    for _ in "12":  # a double tap
        assert phone.client.post("/class/seat", data=form).status_code == 303
    assert "a seat in that name already" in words_on(term.arrival().sit(name="bo").seated)
    assert len(term.markbook()) == 1


def test_a_name_that_is_given_back_before_any_work_leaves_no_seat_over(term):
    sam = term.arrival().pick("Ann Lee")
    term.post("/classes/seat", seat=term.seat("Ann Lee"), do="give back")
    assert "You are Sam Ng" in words_on(term.arrival(sam.client).pick("Sam Ng").page())
    assert len(term.markbook()) == 3


@pytest.mark.parametrize("direction", [1, -1])
def test_a_merge_lets_nobody_into_a_seat_for_having_used_its_name(term, direction):
    students = [term.arrival().pick("Ann Lee"), term.arrival().sit(name="Ann")]
    known = [student.words for student in students]
    seat, into = [term.seat("Ann"), term.seat("Ann Lee")][::direction]
    merged = term.post("/classes/seat", seat=seat, into=into, do="merge")
    assert [student.page().status_code for student in students] == [404, 404]
    assert [term.arrival().sit(words=words).seated.status_code for words in known] == [403, 403]
    assert 'id="secret-words"' in merged.text


def test_a_merge_into_a_free_name_keeps_the_students_device_and_words(term):
    ann = term.arrival().sit(name="ann")
    words, seat = ann.words, term.seat("Ann Lee")
    term.post("/classes/seat", seat=term.seat("ann"), into=seat, do="merge")
    assert "You are Ann Lee" in words_on(ann.page()) and ann.words == words
    assert term.arrival().names_offered == ["Sam Ng"] and words not in term.cards()


def test_a_reset_shuts_the_seat_everywhere_and_keeps_its_work(term):
    term.post("/class", **QUESTION)
    ann = term.arrival().pick("Ann Lee")
    old = ann.words
    ann.send(choice=1)
    term.post("/classes/seat", seat=term.seat("Ann Lee"), do="reset")
    assert ann.page().status_code == 404
    assert term.arrival().sit(words=old).seated.status_code == 403
    assert "Your answer is in" in words_on(term.arrival().sit(words=term.cards()[0]).seated)


def test_a_guesser_is_stopped_and_shuts_nobody_else_out(term):
    cards, guesser = term.cards(), term.arrival()
    for _ in range(9):
        assert "“acorm” is not one of" in words_on(guesser.sit(words="acorm zoo").seated)
    tries = [guesser.sit(words=words).seated.status_code for words in ["zoo zoo"] * 20 + cards[:1]]
    assert tries == [403] * 3 + [429] * 18
    assert "You are Ann Lee" in words_on(term.arrival().sit(words=cards[0]).seated)


def test_a_guesser_who_clears_cookies_stops_only_their_own_network(term):
    def status(words, address):
        student = term.arrival()
        student.client.environ_base["REMOTE_ADDR"] = address
        return student.sit(words=words).seated.status_code

    right = term.cards()[0]
    assert [status("zoo zoo", "10.0.0.1") for _ in range(11)] == [403] * 10 + [429]
    assert [status(right, "10.0.0.1"), status(right, "10.0.0.2")] == [429, 200]
    assert [status("zoo zoo", f"10.0.1.{n}") for n in range(21)] == [403] * 20 + [429]


def test_with_no_register_a_student_gives_a_name_once(app):
    term = Term(app)
    assert "Type your name" in words_on(term.arrival().sit(name=" ").seated)
    student = term.arrival().sit(name="<b>Zoë")
    student.client.post("/class/play", data={"name": "Someone else"})
    assert term.markbook()[0][0] == "<b>Zoë" and "<b>Zoë" not in student.page().text


def test_a_student_who_has_just_sat_down_is_in_the_lesson_and_can_still_note_their_words(term):
    ann = term.arrival().pick("Ann Lee")
    words = ann.words
    term.post("/class", **QUESTION)
    assert "Which?" in ann.page().text and ann.words == words


def test_a_device_asks_for_each_new_activity_unless_it_is_the_students_own(term, monkeypatch):
    shared, own = term.arrival().pick("Ann Lee"), term.arrival().pick("Sam Ng")
    own.says("yes", own=1)
    later(monkeypatch, 16)
    for _ in range(2):
        term.post("/class", **QUESTION)
        assert "Is this you? Ann Lee" in words_on(shared.page())
        assert "Which?" not in shared.page().text and "Which?" in own.page().text
        assert "Not you?" in words_on(shared.says("yes"))
        shared.send(choice=1)
        term.post("/class/end")


def test_the_next_student_at_a_device_gets_nothing_of_the_last_ones(term):
    invitation = link_on(set_homework(term), "Show a QR code")
    ann = term.arrival().pick("Ann Lee")
    words = ann.words
    ann.go(1), (stale := hidden_fields(ann.page().text)), ann.send(choice=1)
    asked = ann.client.post("/class/join", data={"code": term.code}, follow_redirects=True)
    assert "Is this you?" in asked.text and words not in asked.text + ann.client.get("/class").text
    assert "Take your seat" in ann.says("no").text and "activity%3D" in invitation
    sam = term.arrival(ann.client).pick("Sam Ng")
    assert "Someone else" in words_on(sam.client.post("/class/play", data=stale | {"choice": 2}))
    assert "(your answer)" not in sam.go(1).text
    sam.send(choice=2)
    assert [row[2] for row in term.markbook()] == ["1", "0", ""]


def test_a_device_that_was_left_in_a_homework_asks_again(term, monkeypatch):
    set_homework(term)
    ann = term.arrival().pick("Ann Lee")
    page = ann.go(1)
    later(monkeypatch, 31)
    assert "Is this you?" in poll(ann.client, page).text
    assert ann.client.get("/code").location.startswith("/class/who")
    assert "Which?" in ann.says("yes").text


def test_the_class_page_lists_what_is_open_and_a_lesson_loses_no_homework(term):
    set_homework(term, "Owls"), set_homework(term, "Bats")
    ann = term.arrival().pick("Ann Lee").open("Owls")
    ann.go(1), (form := hidden_fields(ann.page().text))
    term.post("/lesson/start", lesson="shortest")
    assert "Which?" in ann.page().text
    assert "Look for your made-up name" in ann.open("shortest").page().text
    Student(term.app, Teacher(term.app).code, ann.client)
    listed = words_on(ann.client.get("/class"))
    assert "In class now" in listed and "at step 1 of 1" in listed and "not begun" in listed
    assert ann.client.post("/class/play", data=form | {"choice": 1}).status_code == 303
    assert "You were right!" in ann.open("Owls").page().text


def test_a_new_seats_words_come_before_the_list_of_homework(term):
    set_homework(term, "Owls"), set_homework(term, "Bats")
    page = words_on(term.arrival().pick("Ann Lee").page())
    assert page.index("Your secret words") < page.index("Owls")


def test_a_homework_closes_and_opens_again(term):
    set_homework(term)
    ann, (activity,) = term.arrival().pick("Ann Lee"), term.activity_ids()
    term.post("/class/end", activity=activity)
    assert "Nothing is open" in ann.client.get("/class").text
    term.post("/class/end", activity=activity, reopen=1)
    assert "Press Next to begin" in ann.open("Owls").page().text


def test_a_half_given_lesson_waits_while_another_class_has_the_board(term):
    other = Term(term.app, "9C", client=term.client)
    teacher = Giver(term.app, client=term.client, **{"class": term.code})
    ann = term.arrival().pick("Ann Lee")
    teacher.press("skip", 2), ann.climb("cord")
    other.post("/lesson/start", lesson="lab")
    assert "That is all for now" in ann.page().text and ann.client.get("/ladder").status_code == 200
    assert "Step 2 of 12" in words_on(term.post("/class"))
    assert hidden_fields(ann.says("yes").text)["moves"] == "cord"


def test_a_teacher_with_classes_is_asked_which_and_a_quick_one_is_one_press(term):
    page = term.client.get("/lesson?lesson=shortest")
    assert "students must be able to reach this computer" in words_on(page)
    form = hidden_fields(page.text) | {"class": ""}
    for press in ({}, {"homework": 1}):
        assert "Choose a class first" in term.client.post("/lesson/start", data=form | press).text
    for _ in "12":  # a double click
        assert term.client.post("/lesson/start", data=form | {"quick": 1}).location == "/class"
        term.client.post("/lesson/start", data=form | {"homework": 1, "class": term.code})
    assert words_on(term.client.get("/classes")).count("Quick class") == 1
    assert len(term.activity_ids()) == 1


def test_a_merge_brings_two_seats_work_together(term):
    set_homework(term, "Owls"), set_homework(term, "Bats")
    phone, laptop = term.arrival().sit(name="ann"), term.arrival().sit(name="A. Lee")
    for student, title, choice in [(laptop, "Owls", 1), (phone, "Owls", 2), (phone, "Bats", 1)]:
        student.open(title).go(1), student.send(choice=choice)
    ann = term.seat("Ann Lee")
    assert "cannot be undone" in words_on(
        term.get("/classes/seat", seat=term.seat("ann"), into=ann)
    )
    for name in ("ann", "A. Lee"):
        term.post("/classes/seat", seat=term.seat(name), into=ann, do="merge")
    assert [row[0] for row in term.markbook()] == ["Ann Lee", "Sam Ng", "Sam Ng"]
    assert term.markbook()[0][2:5] == ["1", "1", "2"]
    assert term.arrival().names_offered == ["Sam Ng"]


def test_the_teacher_renames_removes_and_adds_students(term):
    term.post("/classes/seat", seat=term.seat("Ann Lee"), do="rename", name="Ann Li")
    term.post("/classes/seat", seat=term.seat("Sam Ng"), do="remove")
    added = term.post("/classes/seats", roster="Ann Li\nSam Ng\nCy\nCy")
    assert "2 names added. The register already had 2." in words_on(added)
    assert [row[0] for row in term.markbook()] == ["Ann Li", "Sam Ng", "Cy", "Cy"]


@pytest.mark.parametrize("do", ["rename", "reset", "remove", "merge"])
def test_another_teacher_can_do_nothing_to_a_seat(term, do):
    other, before = Term(term.app, roster="Bo"), term.markbook()
    ours = {"seat": term.seat("Ann Lee"), "do": do, "name": "x", "into": other.seat("Bo")}
    assert other.post("/classes/seat", **ours).status_code == 404
    assert other.post("/classes/seat", **ours, **{"class": term.code}).status_code == 403
    assert term.markbook() == before


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"name": " "}, "Type a name for the class"),
        ({"name": "9b"}, "You have a class called “9b”"),
        ({"roster": "Ann\n" + "x" * 81}, "to 80 characters"),
        ({"roster": "Ann\n" * 601}, "the limit is 600 students"),
    ],
)
def test_a_class_that_cannot_be_made_keeps_what_was_pasted(term, values, message):
    page = term.client.post("/classes", data={"name": "9C", "roster": "Ann"} | values)
    assert message in words_on(page) and "\nAnn" in page.text and "9C</a>" not in page.text


def test_a_form_that_is_sent_twice_makes_one_class(term):
    assert Term(term.app, roster="Ann Lee\nSam Ng\nSam Ng", client=term.client).code == term.code


@pytest.mark.parametrize("typed", ["Zoe ONeil", "zoë o\N{RIGHT SINGLE QUOTATION MARK}neil"])
def test_a_name_is_the_same_in_the_registers_order_and_in_its_owners(app, typed):
    term = Term(app, roster="ONEIL, Zoë")
    term.arrival().pick("ONEIL, Zoë")
    zoe = term.arrival().insist(typed)
    assert "2 seats have the name" in words_on(term.get("/classes/markbook"))
    term.post("/classes/seat", seat=term.seat("ONEIL, Zoë"), do="give back")
    assert [row[:2] for row in term.markbook()] == [[typed, zoe.name]]


def test_a_name_is_not_given_back_to_a_student_who_was_removed(term):
    term.arrival().pick("Ann Lee"), term.arrival().insist("ann lee")
    term.post("/classes/seat", seat=term.seat("ann lee"), do="remove")
    term.post("/classes/seat", seat=term.seat("Ann Lee"), do="give back")
    assert "Ann Lee" in [row[0] for row in term.markbook()]


def test_the_next_class_at_a_device_gets_neither_the_last_students_words_nor_their_work(term):
    set_homework(term)
    ann = term.arrival().pick("Ann Lee")
    words = ann.words
    bo = Term(term.app, "10C").arrival(ann.client).sit(name="Bo")
    assert bo.words in bo.client.get("/class").text and words not in bo.client.get("/class").text
    homework = {"student": term.seat("Ann Lee"), "activity": term.activity_ids()[0]}
    assert (
        "Is this you?" in bo.client.post("/class/open", data=homework, follow_redirects=True).text
    )


def test_a_student_who_sits_down_in_the_lab_is_shown_their_words_there(term):
    ann = term.arrival().sit(name="Cy", to="/code")
    assert ann.seated.request.path == "/code" and ann.words in ann.seated.text
    note = ann.seated.text.split('id="secret-words"')[1].split("</form>")[0]
    assert ann.client.post("/class/who", data=hidden_fields(note)).location.startswith("/code")


def test_setting_a_homework_shows_no_name(term):
    page = set_homework(term)
    assert "Show a QR code" in page.text and "Ann Lee" not in page.text


def test_the_register_is_hidden_from_a_teacher_who_shows_the_class_how_to_join(term):
    student = term.arrival()
    assert "Nobody else can see" in term.client.get(student.joined.location).text
    assert "Nobody else can see" not in student.client.get(student.joined.location).text


def test_a_seat_with_no_name_is_listed_once_among_those_with_no_card(app):
    teacher = Teacher(app)
    (student,) = teacher.students(1)
    assert words_on(teacher.client.get("/classes/cards")).count(student.name) == 1


def test_a_name_is_confirmed_before_it_is_changed_so_that_no_row_is_left_over(term):
    ann, seat = term.arrival().pick("Ann Lee"), term.seat("Ann Lee")
    offered = re.findall(r'name="do" value="([^"]*)', term.get("/classes/seat", seat=seat).text)
    assert offered == ["confirm", "reset", "give back"]
    assert 'value="rename"' in term.post("/classes/seat", seat=seat, do="confirm").text
    term.post("/classes/seat", seat=seat, do="rename", name="Annie")
    assert term.markbook()[0][:2] == ["Annie", ann.name] and len(term.markbook()) == 3


def test_two_students_with_one_name_can_be_told_apart_when_they_are_confirmed(term):
    first, second = (term.arrival().pick("Sam Ng") for _ in "12")
    page = words_on(term.get("/classes/seats"))
    assert f"({first.name})" in page and f"({second.name})" in page


@pytest.mark.parametrize("do", ["reset", "merge"])
def test_a_seat_whose_words_the_teacher_hands_out_is_confirmed(term, do):
    term.arrival().pick("Ann Lee"), term.arrival().sit(name="Annie")
    ann = term.seat("Ann Lee")
    term.post("/classes/seat", seat=term.seat("Annie") if do == "merge" else ann, into=ann, do=do)
    assert term.arrival().names_offered == ["Sam Ng"] and term.markbook()[0][-1] == "0"


@pytest.mark.parametrize("direction", [1, -1])
def test_a_merge_keeps_the_students_place_on_the_register(term, direction):
    term.arrival().pick("Ann Lee"), term.confirm(), term.arrival().insist("ann lee")
    seat, into = [term.seat("Ann Lee"), term.seat("ann lee")][::direction]
    term.post("/classes/seat", seat=seat, into=into, do="merge")
    assert [row[0].title() for row in term.markbook()] == ["Ann Lee", "Sam Ng", "Sam Ng"]


def test_a_register_that_is_pasted_late_has_the_names_that_students_had_typed(client_with):
    term = Term(client_with(class_players=3).application)
    bo, _ = term.arrival().sit(name="bo ng"), term.arrival().sit(name="ann lee")
    for _ in "12":
        term.post("/classes/seats", roster="Ng, Bo\nLee, Ann\nOh, Cy")
    term.post("/classes/seat", seat=term.seat("ann lee"), do="give back")
    term.confirm()
    assert [row[0] for row in term.markbook()] == ["Ng, Bo", "Lee, Ann", "Oh, Cy"]
    assert term.markbook()[0][1] == bo.name


def test_the_cards_say_why_a_disputed_name_has_none(term):
    term.arrival().pick("Ann Lee"), term.arrival().insist("Ann Lee")
    assert "2 seats have the name" in words_on(term.post("/classes/cards", renew=1))

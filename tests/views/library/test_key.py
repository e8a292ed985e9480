"""A library's key."""

import re

import pytest

from tests.views.classroom.classes import Student, Teacher, code_on, hidden_fields
from tests.views.pages import own_names, post_file, upload, words_on
from webapp.app import create_app
from webapp.settings import Settings

OFFER = "Get your library’s key"


@pytest.fixture
def app(tmp_path):
    return create_app(Settings(is_private=True, data_dir=tmp_path))


def key_of(client):
    shown = re.search(r'class="library-key">([^<]*)', client.get("/library/key").text)
    return shown and shown[1]


def enter(client, key, **request):
    client.get("/library/key", **request)
    return client.post("/library/key", data={"key": key}, **request)


def enter_and_move(client, key):
    asked = client.get(enter(client, key).location)
    return client.post("/library/set-aside", data=hidden_fields(asked.text))


def with_text(app, name):
    client = app.test_client()
    upload(client, f"{name} read at night", name=name)
    return client


def set_homework(client):
    client.get("/class")
    return client.post("/lesson/start", data={"lesson": "shortest", "homework": "1"})


def make_a_class(client):
    return client.post("/classes", data={"name": "9B"})


def test_a_key_opens_everything_in_another_browser_at_another_address(app):
    teacher, home = Teacher(app), {"base_url": "http://laptop.local:8000"}
    text = upload(teacher.client, "owls read", name="Owls")
    teacher.client.post("/ladder/worksheet", data={"words": "cat", "do": "save", "title": "Cats"})
    other = app.test_client()
    assert enter(other, key_of(teacher.client), **home).status_code == 303
    assert own_names(other, **home) == own_names(teacher.client) == {"Owls", "Cats"}
    assert code_on(other.get("/class", **home).text) == teacher.code
    other.post(f"/library/rename?text={text}", data={"name": "Birds"}, **home)
    assert own_names(teacher.client) == {"Birds", "Cats"}


def test_the_key_stays_the_same_in_both_browsers_and_after_a_restart(app, tmp_path):
    first, second = (
        with_text(app, "Owls"),
        create_app(Settings(is_private=True, data_dir=tmp_path)).test_client(),
    )
    key = key_of(first)
    assert enter(second, key).status_code == enter(first, key).status_code == 303
    assert key_of(first) == key_of(second) == key != key_of(with_text(app, "Bats"))
    page = first.get("/library/key")
    assert "QR code of the key" in page.text and page.headers["Cache-Control"] == "no-store"


def test_what_the_browser_had_is_moved_if_its_owner_says_so(app):
    first, second = with_text(app, "Owls"), with_text(app, "Bats")
    elsewhere = Teacher(app)
    second.post("/class/join", data={"code": elsewhere.code})
    second.post("/class")
    code = code_on(second.get("/class").text)
    enter_and_move(second, key_of(first))
    assert own_names(first) == own_names(second) == {"Owls", "Bats"}
    assert code_on(first.get("/class").text) == code
    assert second.get("/class/play").status_code == 200


def test_of_two_running_classes_the_one_with_students_keeps_the_board(app):
    before = Teacher(app)
    Student(app, before.code)
    after = Teacher(app)
    notice = enter_and_move(after.client, key := key_of(before.client)).location
    assert "one has been ended" in after.client.get(notice).text
    third = app.test_client()
    assert "one has been ended" not in third.get(enter(third, key).location).text
    assert code_on(after.client.get("/class").text) == before.code
    assert after.client.get(f"/class/results.csv?code={after.code}").status_code == 200


def test_a_merge_keeps_lessons_and_ends_no_homework(app):
    first, second = Teacher(app).client, app.test_client()
    lesson = second.post("/lessons", data={"lesson": "shortest"}).location
    for client in (first, second):
        client.post("/lesson/start", data={"lesson": "shortest", "homework": "1"})
    enter_and_move(second, key_of(first))
    change = {"lesson": lesson.partition("=")[2], "title": "Mine now"}
    assert first.post("/lesson", data=change).status_code == 303
    server = app.extensions["wordwalk"]
    taught = server.classes.taught_by(server.library.store.get(change["lesson"]).owner)
    assert [len(server.activities.open_to(each)) for each in taught] == [1] * 3


def test_two_seats_in_one_class_do_not_stop_a_merge(app):
    first, second, code = with_text(app, "Owls"), app.test_client(), Teacher(app).code
    for client in (first, second):
        client.get("/class/join"), client.post("/class/join", data={"code": code})
    upload(second, "bats read", name="Bats")
    assert enter_and_move(second, key_of(first)).status_code == 303
    assert own_names(second) == {"Owls", "Bats"}


def test_a_key_made_on_a_shared_computer_does_not_open_what_is_entered_there_later(app):
    teacher, shared, student = with_text(app, "Marks"), with_text(app, "Jokes"), app.test_client()
    enter(student, students_key := key_of(shared))
    enter_and_move(shared, key_of(teacher))
    assert "Marks" not in own_names(student) and enter(student, students_key).status_code == 403


@pytest.mark.parametrize("by_the_first", [True, False])
def test_replacing_the_key_shuts_out_the_old_one_and_every_other_browser(app, by_the_first):
    browsers = [with_text(app, "Owls"), app.test_client()]
    enter(browsers[1], old := key_of(browsers[0]))
    mine, theirs = browsers if by_the_first else reversed(browsers)
    mine.post("/library/key/replace")
    assert own_names(mine) == {"Owls"} and own_names(theirs) == set() and not key_of(theirs)
    assert enter(theirs, old).status_code == theirs.post("/library/key/replace").status_code == 403
    enter(theirs, key_of(mine))
    assert own_names(theirs) == {"Owls"}


def test_a_lost_reply_to_replacing_loses_no_library(app):
    client = with_text(app, "Owls")
    old = key_of(client)
    client.post("/library/key/replace")
    client.set_cookie("wordwalk_key", old.replace("-", ""))
    assert own_names(client) == {"Owls"} and not key_of(client)
    client.post("/library/key/replace")
    assert key_of(client) not in (None, old)


def test_a_browser_forgets_only_a_library_that_has_a_key(app):
    client = with_text(app, "Owls")
    client.post("/library/key/forget")
    assert own_names(client) == {"Owls"}
    key = key_of(client)
    client.post("/library/key/forget")
    assert "Owls" not in client.get("/library").text and not key_of(client)
    enter(client, key)
    assert own_names(client) == {"Owls"}


@pytest.mark.parametrize(
    "typed",
    [str.upper, lambda key: key.replace("-", " – "), lambda key: f"http://a.test/key#{key}\n"],
)
def test_a_key_is_read_as_people_copy_it(app, typed):
    assert enter(app.test_client(), typed(key_of(with_text(app, "Owls")))).status_code == 303


def test_a_short_key_is_explained_and_kept(client):
    reply = enter(client, "bcdf-ghjk")
    assert reply.status_code == 400 and "this has 8" in reply.text and "bcdf-ghjk" in reply.text


def test_wrong_keys_are_limited_and_change_nothing(app):
    key, guesser = key_of(with_text(app, "Owls")), with_text(app, "Bats")
    assert [enter(guesser, "b" * 24).status_code for _ in range(11)] == [403] * 10 + [429]
    assert own_names(guesser) == {"Bats"} and enter(app.test_client(), key).status_code == 303


def test_a_key_is_in_no_link_no_other_page_and_no_file(app, tmp_path):
    client = with_text(app, "Owls")
    key = key_of(client)
    forms = (key, key.replace("-", ""))
    links = re.findall(r'(?:href|action|src)="([^"]*)"', client.get("/library/key").text)
    pages = [client.get(each).text for each in ("/library", "/share?to=/library/key", "/join")]
    seen = [*links, *pages, enter(app.test_client(), key).location]
    seen += [file.read_bytes().decode("latin-1") for file in tmp_path.iterdir()]
    assert not any(form in text for form in forms for text in seen)


def test_a_key_in_an_address_or_from_another_site_does_nothing(app):
    key, victim = key_of(with_text(app, "Owls")), with_text(app, "Bats")
    assert key not in victim.get(f"/library/key?key={key}").text
    assert enter(victim, key, headers={"Origin": "http://other.test"}).status_code == 403
    assert own_names(victim) == {"Bats"}


def test_entering_a_key_warns_of_the_projector(client):
    assert "turn the projector off" in words_on(client.get("/library/key"))


@pytest.mark.parametrize("has_key", [True, False])
def test_a_colleagues_work_and_key_are_left_alone_and_come_back(app, has_key):
    mine, borrowed = with_text(app, "Owls"), with_text(app, "Bats")
    theirs = has_key and key_of(borrowed)
    asked = borrowed.post("/library/key", data={"key": key_of(mine)}, follow_redirects=True)
    assert "Is this work yours?" in asked.text and "Bats" in asked.text
    assert ("its own key stops working" in asked.text) == has_key
    assert own_names(mine) == own_names(borrowed) == {"Owls"}
    borrowed.post("/library/key/forget")
    assert own_names(borrowed) == {"Bats"}
    if has_key:
        enter(elsewhere := app.test_client(), theirs)
        assert own_names(elsewhere) == {"Bats"}


def test_a_double_click_moves_only_the_work_that_was_asked_about(app):
    browser = with_text(app, "Bats")
    enter(browser, key_of(with_text(app, "Cats")))
    asked = browser.get(enter(browser, key_of(with_text(app, "Owls"))).location)
    for _ in range(2):
        browser.post("/library/set-aside", data=hidden_fields(asked.text))
    assert own_names(browser) == {"Owls", "Cats"}


def test_replacing_a_key_takes_the_library_from_a_browser_that_set_it_aside(app):
    colleague, shared = with_text(app, "Bats"), app.test_client()
    enter(shared, key_of(colleague)), enter(shared, key_of(with_text(app, "Owls")))
    colleague.post("/library/key/replace"), shared.post("/library/key/forget")
    assert own_names(shared) == set()


def test_a_browser_with_nothing_saved_gets_no_key(client):
    assert not key_of(client) and "once you have saved" in words_on(client.get("/library/key"))


@pytest.mark.slow
@pytest.mark.parametrize(
    "save",
    [
        lambda client: post_file(client, "owls read"),
        lambda client: post_file(client, "owls read", several="each"),
        lambda client: client.post("/ladder/worksheet", data={"words": "cat", "do": "save"}),
        lambda client: client.post("/lessons"),
        set_homework,
        make_a_class,
    ],
    ids=["an upload", "a batch", "a sheet", "a lesson", "homework", "a class"],
)
def test_the_key_is_offered_once_after_the_first_save(client, save):
    assert OFFER not in client.get("/ladder/worksheet").text + client.get("/library").text
    address = save(client).location
    assert OFFER not in client.application.test_client().get(address).text
    assert OFFER in client.get(address, follow_redirects=True).text
    assert OFFER not in client.get(address, follow_redirects=True).text
    assert OFFER not in client.get(post_file(client, "bats read").location).text

import io
import json
import re

import pytest

from tests.views.classroom.classes import hidden_fields
from tests.views.classroom.lessons.lessons import Giver, Maker
from tests.views.pages import link_on, passages_on, upload, words_on
from webapp.core.classroom.lessons.lesson import STEP_KINDS
from webapp.core.classroom.lessons.pages import PAGES


def imported(client, content):
    data = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client.post(
        "/lessons", data={"file": (io.BytesIO(data), "a.json")}, follow_redirects=True
    )


def test_steps_are_added_edited_moved_and_deleted(app):
    maker = Maker(app)
    for _ in range(2):
        maker.add("say", title="One", says="<b>Hello")
    maker.add("question", title="Two", question="Which?", a="This", c="That", right="C")
    maker.add("code", title="Three", track="writer", stage=2)
    edit = maker.client.get(f"/lesson/step?lesson={maker.id}&at=2")
    assert 'value="That"' in edit.text and 'value="C"' in edit.text
    maker.add("written", at=2, title="2", question="Why?")
    maker.post(at=3, do="up")
    assert maker.titles() == ["One", "Three", "2"]
    stale = hidden_fields(maker.page().text) | {"at": 1, "do": "delete"}
    assert [maker.client.post("/lesson", data=stale).status_code for _ in "12"] == [303, 400]
    assert maker.titles() == ["Three", "2"]


@pytest.mark.parametrize("kind", STEP_KINDS)
def test_each_kind_of_step_has_a_form(app, kind):
    maker = Maker(app)
    assert "Save the step" in maker.client.get(f"/lesson/step?lesson={maker.id}&kind={kind}").text


def test_a_faulty_step_keeps_what_was_typed(app):
    page = Maker(app).add("race", note="My own note", **{"from": "cold", "to": "wrm"})
    assert page.status_code == 400 and "same length" in page.text and "My own note" in page.text


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(set(PAGES) - {"/sheet", "/meaning"}))
def test_any_result_can_be_added_and_is_then_shown(app, path):
    maker = Maker(app)
    page = maker.client.get(path, follow_redirects=True)
    if 'href="/share?' in page.text:
        chooser = maker.client.get(link_on(page, "Add to a lesson"))
        path = re.search(
            r'name="address"[^>]*value="([^"]*)',
            maker.client.get(link_on(chooser, "My lesson")).text,
        )[1]
    assert maker.add("show", address=path.replace("&amp;", "&")).status_code == 200
    teacher = Giver(app, maker.id, maker.client)
    assert "Step 1 of 1" in teacher.press() and teacher.screen().status_code == 200
    maker.client.post("/class/end", data={"delete": 1})


def test_every_page_with_a_share_button_can_be_a_step(app, client):
    for rule in app.url_map.iter_rules():
        if (
            "GET" in rule.methods
            and rule.rule.startswith(("/ladder", "/writer"))
            and "." not in rule.rule
        ):
            assert rule.rule in PAGES


@pytest.mark.parametrize(
    "address",
    [
        "javascript:alert(1)",
        "//example.org",
        "/library/delete",
        "/class",
        "",
        "http://[",
        "/\\example.org",
    ],
)
def test_a_step_shows_only_our_own_pages(app, address):
    assert "one of Wordwalk's own pages" in words_on(Maker(app).add("show", address=address))


def test_a_pasted_link_loses_its_host(app):
    maker = Maker(app)
    maker.add("explore", address=" http://192.0.2.1:8000/writer?n=2#result")
    assert maker.exported()["steps"][0]["address"] == "/writer?text=alice&n=2"


@pytest.mark.parametrize(
    ("copy", "old", "kind", "content", "stale"),
    [
        (
            "understand",
            "alice",
            "text",
            "the owl saw a mouse and a mouse saw the cat and the cat ran " * 9,
            "Alice|Turtle|91%",
        ),
        ("shortest", "english", "dictionary", "pig pit sit sat mat map", "cold|evil|2,118"),
    ],
)
def test_a_swap_leaves_nothing_about_the_old_item_and_the_lesson_runs(
    app, copy, old, kind, content, stale
):
    maker = Maker(app, copy)
    plan = f"/lesson/plan?lesson={maker.id}"
    assert re.search(stale, words_on(maker.client.get(plan)))
    maker.post(old=old, new=upload(maker.client, content.replace(" ", "\n"), kind=kind))
    assert not re.search(f"{stale}|{old}", json.dumps(maker.exported()))
    assert not re.search(stale, words_on(maker.client.get(plan)))
    teacher = Giver(app, maker.id, maker.client)
    (student,) = teacher.students(1)
    while "The end" not in teacher.press("skip"):
        assert teacher.screen().status_code == 200
        assert student.client.get("/class/play", follow_redirects=True).status_code == 200


def test_after_a_swap_no_page_of_any_bundled_lesson_shows_the_old_text(app):
    teacher = app.test_client()
    text = upload(teacher, "the owl saw a mouse and a mouse saw the cat and the cat ran " * 9)
    for name in ("understand", "counting", "voices", "models-homework"):
        maker = Maker(app, name, teacher)
        maker.post(old="alice", new=text)
        for step in maker.exported()["steps"]:
            if text in step.get("address", ""):
                page = re.sub(r"<option.*?</option>", "", teacher.get(step["address"]).text)
                assert "Alice" not in page and "owl" in page, step["address"]


def test_an_export_imports_elsewhere_and_a_missing_upload_names_its_step(app, client_with):
    maker = Maker(app, "understand")
    maker.add("show", title="Owls", address=f"/writer?text={upload(maker.client, 'owls hoot')}")
    elsewhere = client_with()
    page = imported(elsewhere, maker.exported())
    lesson = hidden_fields(page.text)["lesson"]
    assert elsewhere.get(f"/lesson/export?lesson={lesson}").json == maker.exported()
    for said in (page, elsewhere.post("/lesson/start", data={"lesson": lesson})):
        assert words_on(said).count("Step 15, “Owls”: Its text has been deleted, or is on") == 1
    assert "Open a class" in elsewhere.get("/class").text


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"kind": "race"', '"kind": "dance"', "Step 2, “Race”: Its kind must be"),
        ('"minutes": 8', '"minutes": "soon"', "Step 2, “Race”: The minutes"),
        ('"minutes": 8', '"minutes": 8 8', "damaged in step 2"),
        (
            '"/ladder/search?',
            '"https://example.org/?',
            "Step 4, “Watch the search”: A step can only",
        ),
        ('"says": "Turn', '"says": 3, "x": "Turn', "damaged in step 1: its says"),
        ('"fields": {', '"fields": 3, "x": {', "damaged in step 2: its fields"),
        ('"wordwalk_lesson": 1', '"wordwalk_lesson": 2', "Upgrade it"),
        ("wordwalk_", "PK", "This is not a lesson"),
    ],
)
def test_a_damaged_file_gets_a_message_that_names_the_step(client, old, new, message):
    damaged = client.get("/lesson/export?lesson=shortest").text.replace(old, new, 1)
    assert message in words_on(imported(client, damaged.encode()))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_again_by_notepad_imports(client, encoding):
    text = client.get("/lesson/export?lesson=understand").text.replace("\n", "\r\n")
    assert "14 steps" in words_on(imported(client, text.encode(encoding)))


def test_a_link_lets_others_give_and_copy_a_lesson_but_not_change_it(app):
    maker, other = Maker(app, "lab"), app.test_client()
    assert "Add a step" not in other.get(f"/lesson?lesson={maker.id}").text
    assert "Shared with you" in other.get("/lessons").text
    for route in ("/lesson", "/lesson/step", "/lesson/delete"):
        for lesson in (maker.id, "lab"):
            assert other.post(route, data={"lesson": lesson, "title": "x"}).status_code == 403
    teacher = Giver(app, maker.id, other)
    maker.post("/lesson/delete")
    assert "That lesson has been deleted" in maker.page().text
    assert "Two functions" in teacher.press()


def test_the_handout_has_the_questions_and_only_the_plan_has_the_answers(client):
    handout, plan = (
        words_on(client.get(f"/lesson/{x}?lesson=shortest")) for x in ("handout", "plan")
    )
    assert "Which ladders does breadth-first search try first? A The longest ones" in handout
    for private in ("The answer is B", "Let neighbours argue", "2,118"):
        assert private in plan and private not in handout


def test_a_handout_prints_a_steps_passage(app):
    maker, address = Maker(app), "/writer?text=blake&n=2&words=20&seed=5"
    maker.add("show", address=address)
    handout = maker.client.get(f"/lesson/handout?lesson={maker.id}")
    assert passages_on(handout) == passages_on(maker.client.get(address)) != []


def test_a_handout_prints_the_passage_for_each_n(client):
    shown = passages_on(client.get("/writer/compare?text=alice&seed=1"))
    printed = passages_on(client.get("/lesson/handout?lesson=understand"))
    assert printed == [f"N = {n}: {passage}" for n, passage in enumerate(shown, 1)]


def test_a_handout_prints_the_excerpts_that_the_class_is_shown_and_the_plan_says_whose(app):
    teacher = Giver(app, "understand")
    teacher.press("skip", 5)
    excerpts = re.findall(r'<p class="quoted" dir="auto">(.*?)</p>', teacher.screen().text)
    handout = app.test_client().get("/lesson/handout?lesson=understand").text
    assert len(excerpts) == 2 and all(excerpt in handout for excerpt in excerpts)
    author = re.search(r"([AB]) The author ✓", teacher.press())[1]
    plan = words_on(teacher.client.get("/lesson/plan?lesson=understand"))
    assert re.search("The author wrote ([AB])", plan)[1] == author
    assert "The author wrote" not in handout

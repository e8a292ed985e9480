"""No page shows a slur or an obscenity, unless the teacher or the upload's owner asks for it."""

import html
import re
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest

from tests.views.classroom.classes import hidden_fields
from tests.views.classroom.lessons.lessons import Giver
from tests.views.pages import id_of, ladders_on, link_on, passages_on, post_file, upload, words_on
from webapp.app import create_app
from webapp.library import bundled
from webapp.settings import Settings
from webapp.storage import access

PASSWORD = "chalk and talk"
CRUDE = re.compile(r"(?i)\b(s ?h ?i ?t|bitch|whore)\b")
ESSAY = "The shit dog ran to Scunthorpe. The bitch dog is gay. The shit cat ran to class.\n" * 3
WORDS = "word,meaning\nship,a boat\nshit,dung\nsuit,what a bitch wears\nsuet,fat\nbitch,a dog\n"
TEXT_PAGES = """
/writer?n=3&seed=1 /writer?n=3&seed=1&marks=1&at=5 /writer?n=3&seed=1&containing=shit
/writer?n=3&seed=1&start=shit
/writer?seed=1&characters=1&n=5&words=300 /writer?seed=1&characters=1&n=5&words=300&marks=1
/writer?seed=1&characters=1&n=5&marks=1&start=shit&at=3
/writer?n=3&seed=1&text=alice&marks=1&start=shit
/writer/steps?seed=1&n=2&start=The /writer/steps?seed=1&n=5&characters=1&start=shit
/writer/map?n=2 /writer/map?n=5&characters=1&search=shit /writer/compare?seed=1 /writer/booklet
/writer/phrases /writer/phrases?phrase=shit+dog /writer/surprise?passage=The+shit+dog
/writer/author?passage=The+shit+dog /writer/chat?ask=shit /library/item? /writer/voices
"""
LIST_PAGES = """
/ladder?from=ship&to=suet /ladder?from=shit&to=bitch /morphs?word=ship /morphs?word=shit
/meaning?word=suit /meaning?word=shit /ladder/graph?word=shit
/ladder/search?from=ship&to=suet&step=4
/ladder/compare?from=ship&to=suet /ladder/play?from=ship&to=suet&moves=shit
/ladder/play?from=shit&to=suet&moves=suit+suet /ladder/worksheet?pairs=shit+suet /library/item?
"""


class Seen(HTMLParser):
    """What a person sees or hears, read by another parser than the one that masks it."""

    def __init__(self, response):
        super().__init__()
        self.text = self.labels = ""
        self.feed(
            re.sub(r"(?s)<textarea.*?</textarea>|http://localhost[^\s<\"]*", "", response.text)
        )
        self.crude = CRUDE.findall(re.sub(r"\s+", " ", f"{self.text} {self.labels}"))

    def handle_starttag(self, tag, attributes):
        self.text += "" if tag in ("b", "u", "s", "span", "mark", "strong", "button") else " "
        shown = ("title", "aria-label", "placeholder", "alt", "data-won")
        self.labels += "".join(f" {value} ;" for name, value in attributes if name in shown)

    def handle_data(self, data):
        self.text += data


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    return create_app(Settings(data_dir=folder, teacher_password=PASSWORD, uploads_per_minute=999))


def signed_in(app):
    client = app.test_client()
    client.get("/class")
    assert client.post("/teacher", data={"password": PASSWORD}).status_code == 303
    return client


@pytest.fixture
def teacher(school):
    return signed_in(school)


@pytest.fixture
def student(school):
    return school.test_client()


@pytest.fixture(scope="module")
def essay(school):
    return upload(signed_in(school), ESSAY, language="en")


@pytest.fixture(scope="module")
def words(school):
    return upload(signed_in(school), WORDS, "words.csv", kind="dictionary", language="en")


def switch_on(response):
    found = re.search(r'(?s)<form class="mask-switch.*?</form>', response.text)
    return found and re.findall(r'name="(\w+)" value="([^"]*)"', found[0])


def press_switch(client, page):
    fields = {}
    for name, value in switch_on(page):
        fields.setdefault(name, []).append(html.unescape(value))
    return client.post("/mask", data=fields, follow_redirects=True)


def sent_back(response):
    """Every address and field of a page, less those of the switch."""
    page = re.sub(r'(?s)<form class="mask-switch.*?</form>', "", response.text)
    return re.findall(r'(?s) (?:href|action|value|name)="[^"]*"|<textarea.*?</textarea>', page)


def check_masked(address, teacher, student):
    teacher.get(address)  # which adds the upload to the teacher's menus
    for headers in ({}, {"HX-Request": "true"}):
        for_student = student.get(address, headers=headers)
        assert "•••" in words_on(for_student) and not Seen(for_student).crude
        assert not switch_on(for_student)
    masked = teacher.get(address)
    assert not Seen(masked).crude
    exact = press_switch(teacher, masked)
    assert Seen(exact).crude and "•" not in exact.text
    assert sent_back(exact) == sent_back(masked)
    assert not Seen(student.get(address)).crude
    assert press_switch(teacher, exact).text == masked.text


@pytest.mark.parametrize("page", TEXT_PAGES.split())
def test_every_page_of_a_text_is_masked(page, essay, teacher, student):
    check_masked(f"{page}{'&' if '?' in page else '?'}text={essay}", teacher, student)


@pytest.mark.parametrize("page", LIST_PAGES.split())
def test_every_page_of_an_uploaded_list_is_masked(page, words, teacher, student):
    check_masked(f"{page}&dictionary={words}", teacher, student)


def test_no_route_at_all_shows_a_crude_word(school, essay, words, teacher, student):
    query = f"text={essay}&dictionary={words}&list={words}&from=ship&to=suet&word=ship&seed=1"
    rules = [rule for rule in school.url_map.iter_rules() if not rule.arguments]
    masked = set()
    for path in (rule.rule for rule in rules if "GET" in rule.methods):
        for browser in (teacher, student):
            page = browser.get(f"{path}?{query}", follow_redirects=True)
            if page.mimetype == "text/html":
                assert not Seen(page).crude, path
                masked |= {path} if "•••" in page.text else set()
    assert masked >= {"/writer", "/ladder", "/writer/map", "/library/item", "/ladder/worksheet"}


def test_a_word_is_not_spelled_out_by_a_heading_or_a_gap(words, student):
    assert "Letter 2: •" in words_on(student.get(f"/morphs?dictionary={words}&word=shit"))
    sheet = student.get(f"/ladder/worksheet?list={words}")
    patterns = re.findall(r'(?s)class="word pattern"[^>]*>(.*?)</span>', sheet.text)
    assert "<b>•</b>" * 5 in patterns and not Seen(sheet).crude


def test_a_shared_sheet_is_masked_but_not_a_bundled_dictionarys_ladder(teacher, student, words):
    def for_students(**fields):
        sharing = teacher.post("/ladder/worksheet", data={"do": "share", **fields})
        return student.get(link_on(teacher.get(sharing.location), "Open the page"))

    sheet = for_students(list=words)
    assert "•••" in words_on(sheet) and not Seen(sheet).crude and not switch_on(sheet)
    sheet = for_students(pairs="goy toi", dictionary="french")
    assert "goy" in words_on(sheet) and "•" not in sheet.text


def test_a_bundled_dictionary_is_never_masked(teacher):
    ladder = teacher.get("/ladder?dictionary=spanish&from=gringo&to=gringa")
    assert ladders_on(ladder) == [["gringo", "gringa"]] and not switch_on(ladder)
    assert " ass" in words_on(teacher.get("/meaning?word=onager"))


def test_only_the_crude_words_of_a_passage_change_and_its_download_is_exact(essay, student):
    query = f"?text={essay}&seed=3&words=200"
    exact = student.get(f"/writer.txt{query}").text.strip()
    assert {"shit", "bitch", "Scunthorpe.", "gay.", "class."} <= set(exact.split())
    masked = exact.replace("shit", "••••").replace("bitch", "•••••")
    assert passages_on(student.get(f"/writer{query}")) == [masked]
    assert "shit" in student.get(f"/writer/map.csv?text={essay}").text


def test_a_page_with_nothing_to_mask_has_no_switch(teacher):
    assert not switch_on(teacher.get("/writer?text=alice&seed=1&start=queer"))
    french = upload(teacher, "Il est en retard, et plus tard encore.", language="fr")
    page = teacher.get(f"/writer?text={french}&seed=1")
    assert "retard" in words_on(page) and not switch_on(page)


def test_an_address_to_copy_stays_exact(essay, student):
    page = student.get(f"/writer?text={essay}&seed=1&start=shit")
    assert "start=shit" in words_on(page)
    assert "start=shit" in words_on(student.get(link_on(page, "Share")))


def test_a_librarys_key_is_shown_whatever_it_spells(teacher, monkeypatch):
    letters = iter("fvck" * 6)
    monkeypatch.setattr(access.secrets, "choice", lambda _: next(letters))
    upload(teacher, "Some words.")
    page = teacher.get("/library/key")
    assert "fvck" in words_on(page) and "•" not in page.text


def test_a_student_cannot_unmask_by_a_post_a_cookie_or_an_address(essay, student):
    student.post("/mask", data={"show": ["hamlet", essay, "other"], "to": "/"})
    for text in ("hamlet", essay):
        page = student.get(f"/writer?text={text}&seed=1&start=whore&dictionary=english&show={text}")
        assert "•••" in page.text and not Seen(page).crude and not switch_on(page)


def test_an_owner_unmasks_their_own_upload_and_nothing_beside_it(teacher, essay):
    own = upload(teacher, ESSAY + "The end.")
    teacher.post("/teacher/sign-out")
    assert Seen(press_switch(teacher, teacher.get(f"/writer?text={own}&seed=1"))).crude
    assert Seen(teacher.get(f"/writer/phrases?text={own}")).crude
    teacher.post("/mask", data={"show": [own, essay, "hamlet", "other"]})
    for page in (f"/writer?text={essay}&", "/writer?text=hamlet&", "/writer/chat?ask=shit&"):
        mixed = teacher.get(f"{page}text={own}&seed=1&start=shit")
        assert "•••" in mixed.text and not Seen(mixed).crude and not switch_on(mixed)


def test_unmasking_one_text_leaves_the_next_masked_and_soon_ends(teacher, essay):
    reply = teacher.post("/mask", data={"show": "hamlet", "to": "//elsewhere.test/"})
    assert urlsplit(reply.location)[1:3] == ("", "/")
    assert "Max-Age=1800" in reply.headers["Set-Cookie"]
    assert Seen(teacher.get("/writer?text=hamlet&seed=1&start=whore")).crude
    assert not Seen(teacher.get(f"/writer?text={essay}&seed=1")).crude


def join(student, teacher):
    code = re.search(r'class="class-code">([^<]*)', teacher.get("/class").text)[1]
    student.get("/class/join")
    student.post("/class/join", data={"code": code})


def answer(student, **values):
    sent = hidden_fields(student.get("/class/play").text) | values
    return student.post("/class/play", data=sent, follow_redirects=True)


def test_a_class_sees_no_crude_move_or_answer_but_a_question_as_it_was_typed(
    teacher, student, words
):
    teacher.post("/class", data={"kind": "race", "dictionary": words, "from": "suit", "to": "suet"})
    join(student, teacher)
    phone = answer(student, word="shit")
    assert "••••" in words_on(phone) and not Seen(phone).crude
    assert hidden_fields(phone.text)["moves"] == "shit"

    teacher.post("/class", data={"kind": "written", "question": "Why?"})
    answer(student, answer="It is shit")
    teacher.post("/class/remote", data=hidden_fields(teacher.get("/class/remote").text))
    board = teacher.get("/class?revision=old", headers={"HX-Request": "true"})
    assert "It is ••••" in words_on(board) and board.text.count("mask-switch") == 1
    assert "It is shit" in words_on(press_switch(teacher, board))

    question = {"question": "Who calls himself an ass?", "a": "Hamlet", "b": "Horatio"}
    teacher.post("/class", data={"kind": "question", **question})
    assert question["question"] in words_on(student.get("/class/play"))


def test_a_lessons_step_carries_no_unmasking_to_the_class(school, teacher):
    address = "/writer?text=hamlet&seed=1&start=whore"
    lesson = id_of(teacher.post("/lessons", data={"lesson": ""}))
    revision = hidden_fields(teacher.get(f"/lesson?lesson={lesson}").text)["revision"]
    step = {"kind": "explore", "title": "Look", "address": address}
    teacher.post("/lesson/step", data={"lesson": lesson, "revision": revision, **step})
    giver = Giver(school, lesson, teacher)
    colleague, student, forger = signed_in(school), school.test_client(), school.test_client()
    for browser in (colleague, student, forger):
        join(browser, teacher)
    for browser in (teacher, colleague, forger):
        browser.post("/mask", data={"show": "hamlet"})
    giver.press()
    assert Seen(colleague.get("/class/play", follow_redirects=True)).crude
    for browser in (forger, student):
        page = browser.get("/class/play", follow_redirects=True)
        assert "•••••" in page.text and not Seen(page).crude and not switch_on(page)


@pytest.mark.parametrize("page", ["/meaning", "/morphs"])
def test_a_neutral_word_has_its_ordinary_meaning(page, student):
    assert "attracted to people of the same sex" in words_on(student.get(f"{page}?word=gay"))
    lesbians = words_on(student.get(f"{page}?word=lesbians"))
    assert "a woman who is attracted to women" in lesbians and "WordNet" not in lesbians


@pytest.mark.parametrize("name", ["hamlet.txt", "war-and-peace.txt", "de-verwandlung.txt"])
def test_a_real_text_loses_only_a_few_words(name, reference, teacher):
    text = id_of(post_file(teacher, (reference / "texts" / name).read_bytes()))
    query = f"?text={text}&seed=1&n=1&words=5000"
    exact = teacher.get(f"/writer.txt{query}").text.split()
    (masked,) = passages_on(teacher.get(f"/writer{query}"))
    changed = [word for word, seen in zip(exact, masked.split(), strict=True) if word != seen]
    assert len(changed) < 10 and all(map(bundled.language("en").is_crude, changed))

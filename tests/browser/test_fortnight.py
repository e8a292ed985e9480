"""A fortnight with two classes, as the teacher and the students would spend it."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from tests.browser.test_access import faults_on
from tests.browser.test_class import shows
from tests.browser.test_lab import PATIENT, open_file
from tests.browser.test_main_jobs import take_away
from tests.commands import serving, wordwalk
from tests.core.checking.lab.solutions import LADDER
from tests.views.classroom.classes import rows_of

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
SCHOOL = {"WORDWALK_ALLOWED_HOSTS": "classroom.test", "WORDWALK_SECOND_PROCESS": "off"}
# Were the marking to share one Python, this would break every student who is marked after it.
SPOILER = LADDER.replace("pop(0)", "pop()") + "\nimport builtins\nbuiltins.range = lambda *_: []\n"


def follow(page, name, role="link"):
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()


def press(page, name):
    follow(page, name, "button")


def wipe(page):
    """Clear the browser's data. Its page goes first, or a poll would find no seat and reload it."""
    page.evaluate("localStorage.clear()")
    page.goto("about:blank")
    page.context.clear_cookies()


def unveil(page):
    page.get_by_label("Nobody else can see this screen").check()


def sign_in(teacher, folder, site):
    link = wordwalk("sign-in", "--data-dir", folder).stdout.split()[-1]
    teacher.goto(site + link[link.index("/teacher/link") :])


def make_class(teacher, site, name, roster):
    teacher.goto(f"{site}/classes")
    teacher.get_by_label("Its name").fill(name)
    teacher.get_by_label("Its students").fill(roster)
    press(teacher, "Make the class")
    return teacher.locator("h1 .class-code").inner_text()


def give(teacher, site, lesson, class_name, button="Start"):
    teacher.goto(f"{site}/lesson?lesson={lesson}")
    teacher.keyboard.press("Escape")
    teacher.get_by_label("Class", exact=True).select_option(label=class_name)
    with teacher.expect_navigation():
        teacher.get_by_role("button", name=button, exact=True).click()


def steer(teacher, *buttons):
    for button in buttons:
        with teacher.expect_navigation():
            teacher.locator(f".steering [value={button}]").click()


def join(student, site, code):
    student.goto(f"{site}/class")
    student.get_by_label("The code on the board").fill(code)
    press(student, "Join")


def open_seat(student, words):
    student.get_by_label("Your two secret words").fill(words)
    press(student, "Open my seat")


def choose(student, choice):
    student.locator("button.option", has_text=choice).click()
    shows(student, "your answer)")


def go_to_step(student, last):
    for step in range(1, last + 1):
        with student.expect_navigation():
            student.locator(f".steering button[value='{step}']").click()


def write_and_hand_in(student, source):
    expect(student.locator("#editor")).to_contain_text("pass")
    with student.expect_response("**/class/draft"):
        open_file(student, source)
    student.get_by_role("button", name="Hand in my code").click()
    expect(student.locator("#receipt")).to_contain_text("Your teacher has your")


def test_a_fortnight(new_page, tmp_path):
    teacher = new_page(viewport={"width": 1280, "height": 720})
    anns_phone, chromebook, cys_phone = new_page(**PHONE), new_page(), new_page(**PHONE)
    for student in (anns_phone, chromebook, cys_phone):
        student.on("dialog", lambda dialog: dialog.accept())
        student.route(
            "**/pyodide/**", lambda request: request.abort()
        )  # only the teacher runs code

    with serving(tmp_path, **SCHOOL) as server:
        site = f"http://classroom.test:{server.port}"
        sign_in(teacher, tmp_path, site)
        nine_b = make_class(teacher, site, "9B", "Ann Lee\nBo Ng\nDee Roy")
        nine_c = make_class(teacher, site, "9C", "")

        # Monday: 9B has a lesson. Ann is on her phone, and Bo is on the shared Chromebook.
        give(teacher, site, "search-test", "9B")
        words = {}
        for student, name in [(anns_phone, "Ann Lee"), (chromebook, "Bo Ng")]:
            join(student, site, nine_b)
            assert faults_on(student) == []
            press(student, name)
            words[name] = student.locator("#secret-words").inner_text()
        shows(teacher, "2 students")
        assert not re.search("Ann Lee|Bo Ng", teacher.content())
        steer(teacher, "next")
        choose(anns_phone, "A path"), choose(chromebook, "A link")
        steer(teacher, "skip")
        choose(anns_phone, "4"), choose(chromebook, "4")
        chromebook.goto("about:blank")  # or a poll might reload it just as the homework is opened

        # Tuesday: 9C, whose students give their own names, has the board. 9B gets a homework.
        give(teacher, site, "search-test", "9C")
        join(cys_phone, site, nine_c)
        cys_phone.get_by_label("Your name").fill("Cy")
        press(cys_phone, "Take a new seat")
        steer(teacher, "next")
        choose(cys_phone, "A path")
        give(teacher, site, "lab", "9B", "Set as homework")
        homework = teacher.inner_text("#invitation")

        # Wednesday: Ann and then Bo do it on the Chromebook.
        chromebook.goto(homework)
        shows(chromebook, "Is this you?")
        assert faults_on(chromebook) == []
        press(chromebook, "No, I am someone else")
        open_seat(chromebook, words["Ann Lee"])
        go_to_step(chromebook, 3)
        write_and_hand_in(chromebook, f"# by Ann\n{SPOILER}")
        follow(chromebook, "Not you?")
        press(chromebook, "No, I am someone else")
        open_seat(chromebook, words["Bo Ng"])
        go_to_step(chromebook, 3)
        write_and_hand_in(chromebook, f"# by Bo\n{LADDER}")
        assert "by Ann" not in chromebook.content() + chromebook.evaluate(
            "JSON.stringify(localStorage)"
        )

    # The next week: Wordwalk has been restarted, and the cookies are gone from two computers.
    with serving(tmp_path, "--port", str(server.port), **SCHOOL):
        wipe(teacher), wipe(chromebook)
        join(chromebook, site, nine_b)
        open_seat(chromebook, words["Bo Ng"])
        expect(chromebook.locator("#editor")).to_contain_text("# by Bo")

        anns_phone.goto(f"{site}/class")
        assert faults_on(anns_phone) == []
        press(anns_phone, "Open Write the ladder search")
        press(anns_phone, "Yes, it is me")
        expect(anns_phone.locator("#editor")).to_contain_text("# by Ann")
        for step in (4, 5):
            anns_phone.locator(f".steering button[value='{step}']").tap()
        choose(anns_phone, "It may be far longer")

        sign_in(teacher, tmp_path, site)
        teacher.goto(f"{site}/classes")
        assert faults_on(teacher) == []
        follow(teacher, "9B")
        assert faults_on(teacher) == []
        follow(teacher, "Markbook")
        expect(teacher.get_by_text("Ann Lee").first).to_be_hidden()
        unveil(teacher)
        follow(teacher, "Confirm who picked each name")
        assert faults_on(teacher) == []
        press(teacher, "Confirm these students")
        follow(teacher, "Markbook")
        expect(teacher.locator(".markbook tbody")).to_contain_text("*")
        with teacher.expect_navigation(**PATIENT):
            teacher.click("#mark-all")
        expect(teacher.locator(".markbook tbody")).not_to_contain_text("*")
        assert faults_on(teacher) == []
        with teacher.expect_download() as saved:
            take_away(teacher, "Download CSV")
        expect(teacher.locator(".take-away[open]")).to_have_count(0)
        assert saved.value.suggested_filename == "9B markbook.csv"
        rows = [list(row.values()) for row in rows_of(saved.value.path().read_bytes())]
        assert [[row[0], *row[2:]] for row in rows] == [
            ["Ann Lee", "2", "1", "3", "5", "0", "0", "0"],
            ["Bo Ng", "1", "2", "3", "5", "0", "0", "0"],
            ["Dee Roy", "", "", "0", "5", "2", "0", "0"],
        ]
        (sheet,) = pypdfium2.PdfDocument(teacher.pdf(prefer_css_page_size=True))
        assert "Dee Roy" in sheet.get_textpage().get_text_range()
        teacher.locator(".markbook tbody tr").nth(1).get_by_role("link").last.click()
        expect(teacher.locator("pre")).to_contain_text("# by Bo")
        assert faults_on(teacher) == []

        teacher.goto(f"{site}/classes")
        teacher.goto(f"{site}/class/code?projected=1&class={nine_b.replace(' ', '')}")
        teacher.locator("details:has(pre) summary").first.click()
        expect(teacher.locator("details[open] pre")).to_be_hidden()  # since students sign it

        teacher.goto(f"{site}/classes/markbook?class={nine_c.replace(' ', '')}")
        unveil(teacher)
        expect(teacher.locator(".markbook tbody tr")).to_have_text([re.compile(r"Cy\D+1\s+1\s*$")])
        cy = teacher.get_by_text("Cy", exact=True)
        expect(cy).to_be_visible()
        teacher.click("#present")
        expect(cy).to_be_hidden()
        teacher.keyboard.press("Escape")
        expect(cy).to_be_hidden()
        unveil(teacher)
        teacher.goto(f"{site}/class")
        teacher.go_back()
        expect(cy).to_be_hidden()

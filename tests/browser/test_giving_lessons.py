import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_main_jobs import take_away
from webapp.library.lessons import bundled_lessons

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def start(new_page, name, phones):
    board = new_page(viewport={"width": 1280, "height": 720})
    board.goto("/")
    board.get_by_role("link", name="Give a ready lesson").click()
    board.get_by_role("link", name=bundled_lessons()[name].lesson.title).click()
    board.click("#start")
    students = [new_page(**PHONE) for _ in range(phones)]
    for student in students:
        student.route("**/pyodide/**", lambda request: request.abort())  # test_lab.py starts Python
        student.goto(board.locator(".qr").get_attribute("data-link"))
        student.tap("#join")
    expect(board.locator(".tally")).to_contain_text(f"{phones} student")
    return board, students


def press(board, button="#lesson-next"):
    with board.expect_navigation():
        board.click(button)


def take_part(student, step):
    if step.kind in ("question", "author"):
        student.locator("button.option").first.tap()
        expect(student.locator("main").get_by_text("Your answer is in")).to_be_visible()
    elif step.kind in ("written", "word", "race"):
        student.tap("#answer" if step.kind == "written" else "#word")
        student.keyboard.type("cord" if step.kind == "race" else "the")
        with student.expect_response(lambda reply: reply.request.method == "POST"):
            student.tap("#send")
    elif step.kind in ("explore", "code"):
        expect(student.locator(".lesson-task")).to_be_in_viewport()
        expect(student.locator("#stage" if step.kind == "code" else "#result")).to_be_visible()
    assert student.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", bundled_lessons())
def test_a_bundled_lesson_from_start_to_end_by_next_alone(new_page, name):
    board, students = start(new_page, name, 1)
    steps = bundled_lessons()[name].lesson.steps
    for number, step in enumerate(steps, 1):
        press(board)
        for screen in (board, *students):
            expect(screen.locator("#lesson")).to_contain_text(f"Step {number} of", timeout=60_000)
        for student in students:
            take_part(student, step)
        expect(board.locator("#lesson .class-code")).to_be_in_viewport()
        expect(board.locator("#message")).to_have_count(0)
        if step.is_round and step.kind != "code":
            press(board)
    press(board)
    for screen in (board, *students):
        expect(screen.locator("main")).to_contain_text("end of the lesson")
    board.get_by_role("link", name="See the report").click()
    expect(board.locator(".report tbody tr")).to_have_count(1)
    board.get_by_role("link", name="Open the full report").click()
    board.get_by_label("Nobody else can see this screen").check()
    expect(board.locator(".report tbody tr").last).to_be_visible()
    expect(board.locator(".report tbody tr")).to_have_count(1 + 1)
    expect(board.locator(".totals td").last).to_have_text("1 answered")
    expect(board.locator(".report thead th").last).to_be_in_viewport(ratio=0.99)
    board.set_viewport_size(PHONE["viewport"])
    assert board.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_bar_takes_the_whole_width_of_a_phone_that_presents(new_page):
    board, _ = start(new_page, "shortest", 1)
    board.set_viewport_size(PHONE["viewport"])
    assert board.locator("#lesson").bounding_box()["width"] > 300
    expect(board.locator("#present")).to_be_in_viewport(ratio=1)


def test_the_teacher_can_leave_a_presented_lesson_for_the_markbook_and_go_on(new_page):
    board, _ = start(new_page, "shortest", 1)
    press(board)
    board.get_by_role("link", name="Classes").click()
    expect(board.get_by_label("Its students")).to_be_visible()
    board.get_by_role("link", name="Quick class").click()
    expect(board.get_by_role("link", name="Markbook")).to_be_visible()
    board.get_by_role("button", name="Go on").click()
    expect(board.locator("#present")).to_have_text("Stop presenting")


def test_a_clicker_a_pause_and_a_draft_that_outlasts_a_reopened_question(new_page):
    board, (student,) = start(new_page, "shortest", 1)

    def click(key, then):
        board.keyboard.press(key)
        expect(board.locator("body")).to_contain_text(then)
        board.wait_for_load_state()

    for then in ("Step 1 of", "Step 2 of", "0 finished, 0 in", "Step 3 of"):
        click("PageDown", then)
    student.tap("#answer")
    student.keyboard.type("Half a thou")
    press(board, "[value=pause]")
    expect(student.get_by_text("Paused.")).to_be_in_viewport()
    student.reload()
    expect(student.locator("main")).to_have_attribute("inert", "")
    press(board, "[value=resume]")
    expect(student.get_by_text("Paused.")).to_be_hidden()
    expect(student.locator("#answer")).to_have_value("Half a thou")
    press(board)
    expect(student.locator("main")).to_contain_text("This question has closed")
    press(board, "#lesson-back")
    expect(student.locator("#answer")).to_have_value("Half a thou")
    student.tap("#send")
    expect(student.locator("main").get_by_text("Sent.")).to_be_visible()
    press(board, "[value=skip]")
    expect(board.get_by_text("Back", exact=True)).to_have_count(1)
    click("PageDown", "step 1 of 27")
    for part in (".tally", ".scrubber"):
        expect(board.locator(part)).to_be_in_viewport(ratio=0.99)
    board.click("#finish")
    expect(board.locator("#headline")).to_contain_text("step 27 of 27")
    click("PageDown", "Step 5 of")
    click("PageUp", "Step 4 of")


@pytest.mark.journey
def test_the_teachers_phone_moves_the_board_and_picks_an_answer(new_page):
    board, (student,) = start(new_page, "shortest", 1)
    board.get_by_role("link", name="See my notes").click()
    board.get_by_role("button", name="Make a code").click()
    phone = new_page(**PHONE)
    phone.goto(board.locator(".qr").get_attribute("data-link"))
    phone.get_by_role("button", name="Use this phone").tap()
    board.get_by_role("link", name="Back to the board").click()
    for button in ("#lesson-next", "#lesson-next", "[value=skip]"):
        press(phone, button)
    student.fill("#answer", "Try them all")
    student.tap("#send")
    asked = []
    phone.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    phone.get_by_role("button", name="Show").tap()
    expect(board.locator(".written")).to_have_text("Try them all")
    assert asked == ["Put this on the board?\n\nTry them all"]
    for screen in (board, student, phone):
        assert (found := Axe().run(screen)).violations_count == 0, found.generate_report()
    press(phone, "[value=skip]")
    expect(board.locator("#headline")).to_contain_text("cat → dog")
    press(phone)
    expect(board.locator(".options")).to_be_visible()
    board.get_by_role("link", name="Notes and answers").click()
    board.get_by_role("button", name="Make a code").click()
    expect(phone.locator("main")).to_contain_text("not running a class")


@pytest.mark.parametrize("scripts", [True, False])
def test_making_a_lesson_and_taking_it_as_homework(new_page, scripts):
    teacher, student = (
        new_page(java_script_enabled=scripts),
        new_page(java_script_enabled=scripts, **PHONE),
    )

    def check(page):
        if scripts:
            assert (found := Axe().run(page)).violations_count == 0, found.generate_report()

    teacher.goto("/ladder?from=love&to=hate")
    take_away(teacher, "Add to a lesson")
    check(teacher)
    teacher.get_by_role("button", name="Start a new lesson").click()
    teacher.fill("#says", "Find another way.")
    check(teacher)
    teacher.click("#save")
    teacher.get_by_role("link", name="In your own words").click()
    teacher.fill("#question", "What did you find?")
    teacher.click("#save")
    teacher.check("#names")
    check(teacher)
    teacher.get_by_role("button", name="Set as homework").click()
    student.goto(teacher.inner_text("#invitation"))
    student.tap("#join")
    student.fill("#name", "Zoë")
    student.get_by_role("button", name="Save").tap()
    expect(student.locator("#name")).to_have_count(0)
    student.get_by_role("button", name="Next").tap()
    expect(student.locator("#headline")).to_contain_text("love → hate")
    check(student)
    student.get_by_role("button", name="Next").tap()
    student.fill("#answer", "Three ways")
    student.tap("#send")
    expect(student.locator("main").get_by_text("Sent.")).to_be_visible()
    teacher.reload()
    expect(teacher.locator(".report tbody tr").last).to_contain_text("Three ways")
    for address in (
        teacher.url,
        "/lessons",
        "/lesson/preview?lesson=shortest&step=5",
        "/lesson/plan?lesson=lab",
        "/lesson/handout?lesson=lab",
    ):
        teacher.goto(address)
        check(teacher)


def test_the_second_half_of_a_double_click_does_not_reveal_the_next_round(new_page):
    board, _ = start(new_page, "understand", 0)
    press(board)
    board.hover("#lesson-next")
    board.mouse.down(click_count=2)
    board.mouse.up(click_count=2)
    press(board, "[value=pause]")
    expect(board.locator("#lesson-next")).to_have_text("Next: reveal")


def test_the_clicker_works_while_a_field_has_the_focus(new_page):
    board, _ = start(new_page, "shortest", 0)
    board.keyboard.press("Escape")
    for step, field in enumerate(["#n", "#text"], 1):
        board.goto("/writer/map")
        board.press(field, "PageDown")
        expect(board.locator("#lesson")).to_contain_text(f"Step {step} of")


def test_homework_asks_before_leaving_an_answer_unsent(new_page):
    teacher, student = new_page(), new_page(**PHONE)
    teacher.goto("/lesson?lesson=shortest")
    teacher.get_by_role("button", name="Set as homework").click()
    student.goto(teacher.inner_text("#invitation"))
    student.tap("#join")
    for step in (1, 2, 3):
        press(student, f"[name=step][value='{step}']")
    student.tap("#answer")
    student.keyboard.type("Try them  all ")
    asked = []
    student.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    student.get_by_role("button", name="Next").tap()
    student.tap("#send")
    expect(student.locator("main").get_by_text("Sent.")).to_be_visible()
    press(student, "[name=step][value='4']")
    assert asked == ["You have not sent your answer. Leave it unsent?"]


def game_lesson(new_page, button):
    """A teacher and a student at the first of two steps, which are both the ladder game."""
    teacher, student = new_page(), new_page(**PHONE)
    teacher.goto("/lessons")
    teacher.get_by_role("button", name="Start an empty lesson").click()
    for pair in ("from=cold&to=warm", "from=love&to=hate"):
        teacher.get_by_role("link", name="A page for each student").click()
        teacher.fill("#address", f"/ladder/play?{pair}")
        teacher.fill("#says", "Climb this ladder in as few steps as you can, with no hints.")
        teacher.click("#save")
    teacher.get_by_role("button", name=button, exact=True).click()
    is_live = button == "Start"
    link = teacher.locator(".qr" if is_live else "#invitation")
    student.goto(link.get_attribute("data-link") if is_live else link.inner_text())
    student.tap("#join")
    expect(student.locator("#student-name")).to_be_visible()

    def go(way, pair):
        (teacher if is_live else student).locator(".steering").get_by_role(
            "button", name=way
        ).click()
        expect(student.locator("#headline")).to_contain_text(pair)

    go("Next", "cold → warm")
    return student, go


@pytest.mark.parametrize("button", ["Start", "Set as homework"])
def test_back_finds_a_students_page_as_it_was_left(new_page, button):
    student, go = game_lesson(new_page, button)
    student.get_by_label("Your next word").fill("cord")
    student.keyboard.press("Enter")
    expect(student.locator(".board .ladder li")).to_have_text(["cold", "cord"])
    go("Next", "love → hate")
    go("Back", "cold → warm")
    expect(student.locator(".board .ladder li")).to_have_text(["cold", "cord"])
    student.get_by_role("link", name="Step 1 of 2").tap()
    expect(student.locator(".board .ladder li")).to_have_text(["cold"])


@pytest.mark.parametrize("button", ["Start", "Set as homework"])
def test_the_games_keyboard_fits_below_the_task(new_page, button):
    student, _ = game_lesson(new_page, button)
    for part in (".lesson-task", ".board .ladder li", ".keyboard"):
        expect(student.locator(part)).to_be_in_viewport(ratio=1)

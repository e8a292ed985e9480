import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from webapp.library.lessons import bundled_lessons

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}


def start(new_page, name, phones):
    board = new_page(viewport={"width": 1280, "height": 720})
    board.goto("/")
    board.get_by_role("link", name="Give a ready lesson").click()
    board.get_by_role("link", name=bundled_lessons()[name].lesson.title).click()
    board.click("#start")
    pupils = [new_page(**PHONE) for _ in range(phones)]
    for pupil in pupils:
        pupil.route("**/pyodide/**", lambda request: request.abort())  # test_lab.py starts Python
        pupil.goto(board.locator(".qr").get_attribute("data-link"))
        pupil.tap("#join")
    expect(board.locator(".tally")).to_contain_text(f"{phones} player")
    return board, pupils


def press(board, button="#lesson-next"):
    with board.expect_navigation():
        board.click(button)


def take_part(pupil, step):
    if step.kind in ("question", "author"):
        pupil.locator("button.option").first.tap()
        expect(pupil.locator("main").get_by_text("Your answer is in")).to_be_visible()
    elif step.kind in ("written", "word", "race"):
        pupil.tap("#answer" if step.kind == "written" else "#word")
        pupil.keyboard.type("cord" if step.kind == "race" else "the")
        with pupil.expect_response(lambda reply: reply.request.method == "POST"):
            pupil.tap("#send")
    elif step.kind in ("explore", "code"):
        expect(pupil.locator(".lesson-task")).to_be_in_viewport()
        expect(pupil.locator("#stage" if step.kind == "code" else "#result")).to_be_visible()
    assert pupil.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize("name", bundled_lessons())
def test_a_bundled_lesson_from_start_to_end_by_next_alone(new_page, name):
    board, pupils = start(new_page, name, 3)
    steps = bundled_lessons()[name].lesson.steps
    for number, step in enumerate(steps, 1):
        press(board)
        for screen in (board, *pupils):
            expect(screen.locator("#lesson")).to_contain_text(f"Step {number} of", timeout=60_000)
        for pupil in pupils:
            take_part(pupil, step)
        expect(board.locator("#lesson .class-code")).to_be_in_viewport()
        expect(board.locator("#message")).to_have_count(0)
        if step.is_round and step.kind != "code":
            press(board)
    press(board)
    for screen in (board, *pupils):
        expect(screen.locator("main")).to_contain_text("end of the lesson")
    board.get_by_role("link", name="See the report").click()
    expect(board.locator(".report tbody tr")).to_have_count(1)
    board.get_by_role("link", name="Show each pupil").click()
    expect(board.locator(".report tbody tr").last).to_be_visible()
    expect(board.locator(".report tbody tr")).to_have_count(1 + 3)
    expect(board.locator(".totals td").last).to_have_text("3 answered")
    expect(board.locator(".report thead th").last).to_be_in_viewport(ratio=1)
    board.set_viewport_size(PHONE["viewport"])
    assert board.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_bar_takes_the_whole_width_of_a_phone_that_presents(new_page):
    board, _ = start(new_page, "shortest", 1)
    board.set_viewport_size(PHONE["viewport"])
    assert board.locator("#lesson").bounding_box()["width"] > 300
    expect(board.locator("#present")).to_be_in_viewport(ratio=1)


def test_a_clicker_a_pause_and_a_draft(new_page):
    board, (pupil,) = start(new_page, "shortest", 1)

    def click(key, then):
        board.keyboard.press(key)
        expect(board.locator("body")).to_contain_text(then)
        board.wait_for_load_state()

    for then in ("Step 1 of", "Step 2 of", "0 finished, 0 in", "Step 3 of"):
        click("PageDown", then)
    pupil.tap("#answer")
    pupil.keyboard.type("Half a thou")
    press(board, "[value=pause]")
    expect(pupil.get_by_text("Paused.")).to_be_in_viewport()
    pupil.reload()
    expect(pupil.locator("main")).to_have_attribute("inert", "")
    press(board, "[value=resume]")
    expect(pupil.get_by_text("Paused.")).to_be_hidden()
    expect(pupil.locator("#answer")).to_have_value("Half a thou")
    pupil.tap("#send")
    expect(pupil.locator("main").get_by_text("Sent.")).to_be_visible()
    press(board, "[value=skip]")
    click("PageDown", "step 1 of 24")
    with board.expect_response("**/ladder/search*"):
        board.click("#finish")
    expect(board.locator("#headline")).to_contain_text("step 24 of 24")
    click("PageDown", "Step 5 of")
    click("PageUp", "Step 4 of")


def test_the_teachers_phone_moves_the_board_and_picks_an_answer(new_page):
    board, (pupil,) = start(new_page, "shortest", 1)
    board.get_by_role("link", name="See my notes").click()
    board.get_by_role("button", name="Make a code").click()
    phone = new_page(**PHONE)
    phone.goto(board.locator(".qr").get_attribute("data-link"))
    phone.get_by_role("button", name="Use this phone").tap()
    board.get_by_role("link", name="Back to the board").click()
    for button in ("#lesson-next", "#lesson-next", "[value=skip]"):
        press(phone, button)
    pupil.fill("#answer", "Try them all")
    pupil.tap("#send")
    asked = []
    phone.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    phone.get_by_role("button", name="Show").tap()
    expect(board.locator(".written")).to_have_text("Try them all")
    assert asked == ["Put this on the board?\n\nTry them all"]
    for screen in (board, pupil, phone):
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
    teacher, pupil = (
        new_page(java_script_enabled=scripts),
        new_page(java_script_enabled=scripts, **PHONE),
    )

    def check(page):
        if scripts:
            assert (found := Axe().run(page)).violations_count == 0, found.generate_report()

    teacher.goto("/ladder?from=love&to=hate")
    teacher.get_by_role("link", name="Add to a lesson").click()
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
    pupil.goto(teacher.inner_text("#invitation"))
    pupil.tap("#join")
    pupil.fill("#name", "Zoë")
    pupil.get_by_role("button", name="Save").tap()
    expect(pupil.locator("#name")).to_have_count(0)
    pupil.get_by_role("button", name="Next").tap()
    expect(pupil.locator("#headline")).to_contain_text("love → hate")
    check(pupil)
    pupil.get_by_role("button", name="Next").tap()
    pupil.fill("#answer", "Three ways")
    pupil.tap("#send")
    expect(pupil.locator("main").get_by_text("Sent.")).to_be_visible()
    teacher.reload()
    expect(teacher.locator(".report tbody tr").last).to_contain_text("Three ways")
    for address in (
        teacher.url,
        "/lessons",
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
    teacher, pupil = new_page(), new_page(**PHONE)
    teacher.goto("/lesson?lesson=shortest")
    teacher.get_by_role("button", name="Set as homework").click()
    pupil.goto(teacher.inner_text("#invitation"))
    pupil.tap("#join")
    for step in (1, 2, 3):
        press(pupil, f"[name=step][value='{step}']")
    pupil.tap("#answer")
    pupil.keyboard.type("Try them  all ")
    asked = []
    pupil.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    pupil.get_by_role("button", name="Next").tap()
    pupil.tap("#send")
    expect(pupil.locator("main").get_by_text("Sent.")).to_be_visible()
    press(pupil, "[name=step][value='4']")
    assert asked == ["You have not sent your answer. Leave it unsent?"]


def game_lesson(new_page, button):
    """A teacher and a pupil at the first of two steps, which are both the ladder game."""
    teacher, pupil = new_page(), new_page(**PHONE)
    teacher.goto("/lessons")
    teacher.get_by_role("button", name="Start an empty lesson").click()
    for pair in ("from=cold&to=warm", "from=love&to=hate"):
        teacher.get_by_role("link", name="A page for each pupil").click()
        teacher.fill("#address", f"/ladder/play?{pair}")
        teacher.fill("#says", "Climb this ladder in as few steps as you can, with no hints.")
        teacher.click("#save")
    teacher.get_by_role("button", name=button, exact=True).click()
    is_live = button == "Start"
    link = teacher.locator(".qr" if is_live else "#invitation")
    pupil.goto(link.get_attribute("data-link") if is_live else link.inner_text())
    pupil.tap("#join")
    expect(pupil.locator("#player-name")).to_be_visible()

    def go(way, pair):
        (teacher if is_live else pupil).locator(".steering").get_by_text(way).click()
        expect(pupil.locator("#headline")).to_contain_text(pair)

    go("Next", "cold → warm")
    return pupil, go


@pytest.mark.parametrize("button", ["Start", "Set as homework"])
def test_back_finds_a_pupils_page_as_it_was_left(new_page, button):
    pupil, go = game_lesson(new_page, button)
    pupil.get_by_label("Your next word").fill("cord")
    pupil.keyboard.press("Enter")
    expect(pupil.locator(".board .ladder li")).to_have_text(["cold", "cord"])
    go("Next", "love → hate")
    go("Back", "cold → warm")
    expect(pupil.locator(".board .ladder li")).to_have_text(["cold", "cord"])
    pupil.get_by_role("link", name="Step 1 of 2").tap()
    expect(pupil.locator(".board .ladder li")).to_have_text(["cold"])


@pytest.mark.parametrize("button", ["Start", "Set as homework"])
def test_the_games_keyboard_fits_below_the_task(new_page, button):
    pupil, _ = game_lesson(new_page, button)
    for part in (".lesson-task", ".board .ladder li", ".keyboard"):
        expect(pupil.locator(part)).to_be_in_viewport(ratio=1)

"""Quick fingers and slow wifi lose nothing."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_main_jobs import ask_for_ladder, follow, press

pytestmark = pytest.mark.slow

# Safari's rule, which Chromium lacks.
LIMITED_HISTORY = """
    const calls = [];
    for (const name of ["pushState", "replaceState"]) {
        const change = history[name].bind(history);
        history[name] = (...values) => {
            if (calls.filter(time => time > Date.now() - 2000).length >= 5)
                throw new DOMException("Too many calls", "SecurityError");
            calls.push(Date.now());
            change(...values);
        };
    }
"""


def slow_down(page, milliseconds=250):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    speeds = {"downloadThroughput": -1, "uploadThroughput": -1}
    network.send(
        "Network.emulateNetworkConditions", {"offline": False, "latency": milliseconds, **speeds}
    )


def test_quick_presses_all_count(page):
    page.goto("/ladder/search?dictionary=dozen")
    slow_down(page)
    for key in ["ArrowRight"] * 10 + ["PageDown", "PageDown", "PageUp"]:
        page.keyboard.press(key)
    page.wait_for_url("**step=11*")
    expect(page.locator("#headline")).to_contain_text("step 11 of")


def test_the_arrows_work_after_enter_in_a_field(page):
    page.goto("/ladder/search?dictionary=dozen")
    ask_for_ladder(page, "hot", "bag")
    expect(page.locator("#headline")).to_contain_text("hot → bag")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#headline")).to_contain_text("step 1 of")


def test_stepping_outlasts_a_limit_on_the_history(page):
    page.add_init_script(LIMITED_HISTORY)
    page.goto("/ladder/search?dictionary=dozen")
    for _ in range(12):
        page.keyboard.press("ArrowRight")
    expect(page.locator("#headline")).to_contain_text("step 12 of")
    page.wait_for_function("() => location.search.includes('step=12')")


def test_focus_leaves_the_page_in_place_where_the_browser_would_not(page):
    page.add_init_script(
        "const { focus } = HTMLElement.prototype;"
        "HTMLElement.prototype.focus = function () { focus.call(this); };"
    )
    page.set_viewport_size({"width": 360, "height": 400})
    page.goto("/ladder/search?dictionary=dozen&step=6")
    page.evaluate("document.getElementById('step').focus(), scrollTo(0, 450)")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#headline")).to_contain_text("step 7 of")
    assert page.evaluate("scrollY") == 450


def test_pause_holds_across_a_redraw(page):
    page.goto("/writer/steps?text=tiny&n=3&seed=1&start=walk+by")
    slow_down(page)
    press(page, "Auto-play")
    page.get_by_role("button", name="Pause").hover()
    page.mouse.down()
    expect(page.locator(".passage")).to_have_text("walk by the")
    page.mouse.up()
    expect(page.locator("#autoplay")).to_have_text("Auto-play")


def test_a_new_temperature_keeps_the_passage(either_page):
    page = either_page
    page.goto("/writer/steps?text=tiny&n=3&seed=1&start=we+walk")
    follow(page, "by")
    expect(page.locator(".passage")).to_have_text("we walk by")
    page.get_by_label("Temperature", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The bars are at temperature 3")).to_be_visible()
    expect(page.locator(".passage")).to_have_text("we walk by")


def test_a_second_pair_can_be_typed_after_the_home_page(page):
    page.goto("/")
    ask_for_ladder(page, "code", "data")
    expect(page.locator("#headline")).to_contain_text("code → data")
    page.wait_for_load_state()  # a script hands the keys to the first box
    for key in [*"cold", "Tab", *"warm", "Enter"]:
        page.keyboard.press(key)
    expect(page.locator("#headline")).to_contain_text("cold → warm")


def test_training_the_chatbot(either_page):
    page = either_page
    page.goto("/writer/chat")
    page.get_by_label("Ask a question").fill("do pigs fly")
    page.get_by_text("Change its training lines").click()
    page.get_by_label("Training lines").fill("Do pigs fly? Only on Fridays.\nWhy? Because so.")
    press(page, "Train and ask again")
    expect(page.locator(".passage")).to_have_text("Only on Fridays.")
    page.reload()
    expect(page.locator(".passage")).to_have_text("Only on Fridays.")


def test_choosing_a_file_and_pressing_write_writes_from_that_file(page):
    page.goto("/writer")
    page.get_by_label("N (1 to 50)").fill("2")
    page.get_by_label("Words", exact=True).fill("12")
    story = {"name": "owls.txt", "mimeType": "text/plain", "buffer": b"owls read at night"}
    page.set_input_files("#text-file", story)
    expect(page.locator("#headline")).to_contain_text("owls.txt N = 2")
    assert len(page.text_content(".passage").strip(". ").split()) == 12


def test_play_takes_a_race_that_was_chosen_and_not_sent(page):
    page.goto("/ladder/search?from=work&to=play")
    page.get_by_text("Search and rules").click()
    page.get_by_label("Race it against").select_option("astar")
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".pane h3")).to_have_text(["Breadth-first", "A*"])
    expect(page.locator("[data-step-number]")).not_to_have_text("0")


def test_a_step_takes_a_pair_that_was_typed_and_not_sent(page):
    page.goto("/ladder/search?from=work&to=play")
    page.get_by_label("To", exact=True).fill("warm")
    page.get_by_role("link", name="Next ring").click()
    expect(page.locator("#headline")).to_contain_text("work → warm")


@pytest.mark.parametrize("control", ["#roll", "#autoplay"])
def test_a_roll_takes_a_text_that_was_chosen_and_not_sent(page, control):
    page.goto("/writer/steps")
    page.get_by_label("Text", exact=True).select_option("hamlet")
    page.locator(control).click()
    expect(page.locator("#headline")).to_contain_text("Hamlet")

"""Pages opened with any mix of fields, in any order."""

import random

import pytest

from tests.views.pages import upload, words_on

pytestmark = pytest.mark.slow

NASTY = "<b>'&\""
LADDER_FIELDS = {
    "from": ["cat", "cot", NASTY],
    "to": ["dog", "dot"],
    "dictionary": ["dozen", "english", "mine"],
    "avoid": ["cog", NASTY],
    "everyday": ["1"],
    "add_remove": ["1"],
    "any_ends": ["1"],
    "length": ["3", "x"],
    "difficulty": ["easy"],
    "step": ["3", "999"],
    "moves": ["cot"],
}
WRITER_FIELDS = {
    "text": ["tiny", "blake", "mine", ["tiny", "blake"]],
    "weight": [["2", "3"]],
    "n": ["2", "3", "0"],
    "words": ["12", "20"],
    "passages": ["2"],
    "start": ["the", NASTY],
    "temperature": ["0.5"],
    "search": ["the"],
    "order": ["a-z"],
    "passage": ["the cat", NASTY],
    "name": [NASTY],
    "pasted": [NASTY],
    "several": ["each"],
    "at": ["5"],
    "chat_n": ["3"],
} | dict.fromkeys(["sentences", "characters", "line_breaks", "tidy_quotes", "marks", "typed"], "1")
PAGES = {
    **dict.fromkeys(["/ladder", "/ladder/play", "/morphs"], LADDER_FIELDS),
    "/ladder/explore": LADDER_FIELDS | {"length": ["3", "0", NASTY]},
    "/ladder/pairs": LADDER_FIELDS | {"pairs": ["cat dog", NASTY]},
    "/ladder/search": LADDER_FIELDS
    | {"algorithm": ["both", "dfs", "greedy", "astar", NASTY], "race": ["dfs", NASTY]},
    "/ladder/compare": LADDER_FIELDS | {"pairs": ["cat dog", NASTY], "count": ["2"]},
    **dict.fromkeys(["/writer", "/writer/steps", "/writer/map", "/writer/compare"], WRITER_FIELDS),
    **dict.fromkeys(["/writer/surprise", "/writer/chat"], WRITER_FIELDS),
}
OTHERS = ["/", "/how-it-works", "/library", "/check", "/ladder/worksheet", "/writer/author", "/no"]


@pytest.fixture(scope="module")
def uploads(app):
    teacher = app.test_client()
    return {
        "text": upload(teacher, "the cat sat on the <mat> & the dog sat on the cat " * 3),
        "dictionary": upload(teacher, "cat\ncot\ndot\ndog\ncog", kind="dictionary"),
    }


@pytest.mark.parametrize(
    "path",
    [pytest.param(p, marks=pytest.mark.slow) if p == "/ladder/compare" else p for p in PAGES],
)
def test_no_mix_of_fields_breaks_a_page_or_is_taken_for_markup(app, uploads, path):
    dice, statuses = random.Random(path), []
    for _ in range(40):
        chosen = dice.sample(sorted(PAGES[path]), dice.randint(0, 3))
        query = {name: dice.choice(PAGES[path][name]) for name in chosen}
        query = {name: uploads[name] if text == "mine" else text for name, text in query.items()}
        browser = app.test_client()
        if dice.random() < 0.2:
            browser.set_cookie("wordwalk_opened", ".".join(uploads.values()))
        request = {
            "query_string": query | {"seed": dice.randrange(3)},
            "headers": dice.choice([{}, {"HX-Request": "true"}]),
            "base_url": dice.choice(["http://localhost", "http://localhost/school"]),
        }
        page = browser.get(path, **request, follow_redirects=True)
        assert NASTY not in page.text, request
        statuses.append(page.status_code)
    assert 200 in statuses and 500 not in statuses


@pytest.mark.parametrize("path", OTHERS)
def test_the_other_pages_open(client, path):
    assert client.get(path).status_code == (404 if path == "/no" else 200)


def test_a_form_shows_an_upload_only_to_those_who_have_it_and_by_its_present_name(client_with):
    teacher = client_with()
    stranger = teacher.application.test_client()
    text = upload(teacher, "one two three four", name="Year 9 diaries")
    assert "Year 9 diaries" in words_on(teacher.get("/writer"))
    assert "Year 9 diaries" not in words_on(stranger.get("/writer"))
    teacher.post(f"/library/rename?text={text}", data={"name": "Poems"})
    assert "Poems" in words_on(teacher.get("/writer"))
    assert "Year 9 diaries" not in words_on(teacher.get("/writer"))

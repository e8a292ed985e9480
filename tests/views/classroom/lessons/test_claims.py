"""What the bundled lessons say of their pages is true."""

import re

import pytest

from tests.views.pages import passages_on, words_on
from webapp.core.classroom.lessons.editing import with_items_swapped
from webapp.library import bundled
from webapp.library.lessons import bundled_lessons

pytestmark = pytest.mark.slow

STEPS = {
    (name, number): step
    for name, shelved in bundled_lessons().items()
    for number, step in enumerate(shelved.lesson.steps, 1)
}
SEARCH = [
    ("24 steps", "&step=24", "dog is the end word!"),
    ("3 steps", "&step=24", "cat → cot → cog → dog."),
    ("3 more", "", "step 0 of 27"),
    ("2 shortest ladders", "&step=27", "2 shortest ladders"),
]
RACE = [
    ("finds 4 steps", "&step=99999", "4 steps"),
    ("2,118", "&step=99999", "2,118 steps"),
]
# For each step with facts: what it claims, more for its address, and what the page must say.
CLAIMS = {
    ("shortest", 2): [
        ("is 4 steps, and there are 6", "/ladder?from=cold&to=warm", "4 steps, 6 short")
    ],
    ("shortest", 4): SEARCH,
    ("shortest", 7): [("6 shortest ladders", "&step=99999", "= 6 shortest ladders")],
    ("shortest", 9): RACE,
    ("shortest", 10): [("evil has no neighbour", "", "evil can reach 0 other words")],
    ("understand", 2): [
        ("86 choices", "", "offers 86 choices"),
        ("“thing”, which comes 6 times", "", "says so thing 5.1% ×6"),
    ],
    ("understand", 3): [
        ("11 prefixes", "", "11 prefixes"),
        ("river twice, sea twice and hills once", "", "the river ×2 sea ×2 hills ×1"),
    ],
    ("understand", 7): [
        ("91% is copied at N = 4", "", "copied 91% · longest run 67 N = 5"),
        ("best at N = 3", "", "best at N = 3"),
    ],
    ("understand", 9): [
        ("about 9,", "&passage=said+the+Mock+Turtle", "(perplexity): 9."),
        ("about 1,800", "&passage=Turtle+the+said+Mock", "(perplexity): 1,796"),
    ],
    ("lab", 2): [("bat, hat, cot and cut", "", "c bat hat Letter 2: a cot cut")],
    ("lab", 4): SEARCH,
    ("lab", 6): RACE,
}


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.facts], ids=str)
def test_a_steps_facts_are_those_on_its_page(client, key):
    step = STEPS[key]
    for claim, more, shown in CLAIMS[key]:
        assert claim in step.facts
        assert shown in words_on(client.get(more if step.is_round else step.address + more))


def answers(client, step, more=""):
    address = step.address.replace("&seed=1", more)
    pages = (client.get(f"{address}&seed={seed}") for seed in range(1, 13))
    return {" ".join(passages_on(page)[-1].split()).rpartition("A: ")[2] for page in pages}


def test_the_wrong_capital_is_a_whole_training_line_about_another_country(client):
    lines = re.findall(r"capital of \w+\? A: (.*)", bundled.read_text("chat"))
    given = answers(client, STEPS["understand", 10])
    assert len(given) > 1 and given <= set(lines) and "Peru" not in bundled.read_text("chat")
    question = STEPS["understand", 11]
    assert "copied a training line" in question.field(question.field("right").lower())


def test_the_engineer_is_he_until_the_line_in_the_note_is_added(client):
    step = STEPS["understand", 12]
    line = re.search("“(Q: .*?)”", step.note)[1]
    assert {answer.split()[0] for answer in answers(client, step)} == {"He"}
    assert {answer.split()[0] for answer in answers(client, step, f"&add={line}")} == {"He", "She"}


def test_the_vote_offers_every_n_that_was_compared():
    choices = " ".join(map(STEPS["understand", 8].field, "abcd"))
    assert re.findall(r"\d", choices) == list("12345") and "or more" in choices


def test_the_race_that_a_note_speaks_of_is_still_there_after_a_swap(client):
    lesson = with_items_swapped(bundled_lessons()["shortest"].lesson, {"english": "dozen"})
    step = lesson.step(9)
    assert "race" in step.note and "Depth-first" in words_on(client.get(step.address))

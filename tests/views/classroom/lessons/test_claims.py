"""What the bundled lessons say of their pages is true."""

import re
from fractions import Fraction

import pytest

from tests.views.pages import passages_on, words_on
from webapp.core.classroom.lessons.editing import with_items_swapped
from webapp.core.ladders.graph import Graph
from webapp.core.ladders.search import find_ladders
from webapp.core.ngrams.index import Index
from webapp.library import bundled
from webapp.library.lessons import bundled_lessons, units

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
TINY_MAP = [
    ("11 prefixes", "", "11 prefixes"),
    ("river twice, sea twice and hills once", "", "the river ×2 sea ×2 hills ×1"),
]
BLACK_TO_WHITE = "/ladder/compare?from=black&to=white"
# For each step with facts: what it claims, an address or more for its own, and what that page says.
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
    ("understand", 3): TINY_MAP,
    ("understand", 7): [
        ("91% is copied at N = 4", "", "copied 91% · longest run 67 N = 5"),
        ("best at N = 3", "", "best at N = 3"),
    ],
    ("understand", 9): [
        ("about 9,", "&passage=said+the+Mock+Turtle", "(perplexity): 9."),
        ("about 1,800", "&passage=Turtle+the+said+Mock", "(perplexity): 1,796"),
    ],
    ("lab", 2): [
        ("has 4 neighbours", "", "cat has 4 neighbours"),
        ("bat, hat, cot and cut", "", "c bat hat Letter 2: a cot cut"),
    ],
    ("lab", 4): SEARCH,
    ("lab", 6): RACE,
    ("graph", 2): [
        ("is 3 steps, and there are 3", "/ladder?from=love&to=hate", "3 steps, 3 short")
    ],
    ("graph", 3): [
        ("12 words and 19 links", "", "12 words, 19 links"),
        ("has 4 neighbours", "", "cat has 4 neighbours"),
    ],
    ("graph", 5): [
        ("has 16 neighbours", "", "cold has 16 neighbours"),
        ("more than 28, which care has", "", "Neighbours care28"),
    ],
    ("graph", 6): [
        ("3,147 words", "", "3,147 words"),
        ("3,022 are on the largest", "", "3,022 on the largest island"),
        ("80 have no neighbour", "", "80 with no neighbour"),
        ("18 steps apart", "", "hardest pairs: 18 steps"),
    ],
    ("guessing", 1): [("is 5 steps, and there are 13", "/ladder?from=head&to=tail", "5 steps, 13")],
    ("guessing", 3): [
        ("expands 1,151 words and finds 7 steps", BLACK_TO_WHITE, "Breadth-first 7 1,151"),
        ("expands 17 and finds 9", BLACK_TO_WHITE, "Greedy 9 17"),
    ],
    ("guessing", 5): [("expands 31 words and finds 7", BLACK_TO_WHITE, "A* 7 31")],
    ("guessing", 7): [("expands 64 words and finds 7", BLACK_TO_WHITE, "From both ends 7 64")],
    ("guessing", 8): [
        ("expands 4 words and finds 4", "", "Greedy 4 4"),
        ("expands 1,392", "", "Breadth-first 4 1,392"),
    ],
    ("search-homework", 1): [
        ("5 steps, and there are 30", "/ladder?from=pig&to=sty", "5 steps, 30")
    ],
    ("counting", 2): TINY_MAP,
    ("voices", 3): [("541 times in Alice, and 44", "", "she 541:44")],
    ("writer-lab", 1): [
        ("17 prefixes", "", "17 prefixes"),
        ("sea twice and hills once", "", "to the sea ×2 hills ×1"),
    ],
}


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.facts], ids=str)
def test_a_steps_facts_are_those_on_its_page(client, key):
    step = STEPS[key]
    for claim, more, shown in CLAIMS[key]:
        assert claim in step.facts
        page = client.get(more if more.startswith("/") else step.address + more)
        assert shown.replace(" ", "") in words_on(page).replace(" ", "")


@pytest.mark.parametrize("key", STEPS, ids=str)
def test_a_step_states_no_figure_that_is_not_held_here(key):
    step = STEPS[key]
    said = " ".join([step.title, step.says, step.note, step.facts])
    for claim, *_ in CLAIMS.get(key, []):
        said = said.replace(claim, "")
    assert not re.search(r"\d", re.sub(r"N = \d|stage \d", "", said))
    has_figures = any(re.fullmatch(r"\d( in \d)?", step.field(letter)) for letter in "abcd")
    assert not has_figures or worked_answer(step.field("question"))


def worked_answer(question):
    """The answer to a question that sets a small problem, from the engines themselves."""
    if found := re.match(
        r"The only words are (.*)\. How many steps .* from (\w+) to (\w+)", question
    ):
        graph = Graph(re.split(", | and ", found[1]), {})
        return str(len(find_ladders(graph, found[2], found[3]).ladder(0)) - 1)
    if found := re.match(
        r"The whole text is “(.*?)”.*?(?:writes “(\w+)”|write) after “(\w+)”", question
    ):
        counts = Index(found[1]).continuations([found[3]])
        if not found[2]:
            return ", or ".join(sorted(counts, reverse=True))
        return "{} in {}".format(
            *Fraction(counts[found[2]], sum(counts.values())).as_integer_ratio()
        )
    if found := re.match(r"At N = (\d), the passage ends “(.*?)”", question):
        return " ".join(found[2].split()[1 - int(found[1]) :])
    return None


def test_the_right_choice_of_each_small_problem_is_what_the_engines_give():
    worked = {key: worked_answer(step.field("question")) for key, step in STEPS.items()}
    worked = {key: answer for key, answer in worked.items() if answer}
    assert worked == {key: STEPS[key].field(STEPS[key].field("right").lower()) for key in worked}
    assert len(worked) == 7


def test_each_unit_has_four_lessons_and_a_test_of_six_marked_questions():
    for unit in units():
        test = bundled_lessons()[unit.test].lesson
        assert len(unit.lessons) == 4 and "Six questions" in test.aim
        assert sum(bool(step.field("right")) for step in test.steps) == 6


@pytest.mark.parametrize("key", [key for key, step in STEPS.items() if step.page], ids=str)
def test_each_steps_page_opens_where_it_says_with_no_message(client, key):
    page = client.get(STEPS[key].address)
    assert page.status_code == 200 and 'id="message"' not in page.text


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
    lesson = with_items_swapped(bundled_lessons()["shortest"].lesson, {"english": "dozen"}, str)
    step = lesson.step(9)
    assert "race" in step.note and "Depth-first" in words_on(client.get(step.address))


@pytest.mark.parametrize("text", ["hamlet", "blake"])
def test_be_the_model_opens_at_a_real_choice_after_a_swap(client, text):
    lesson = with_items_swapped(bundled_lessons()["counting"].lesson, {"alice": text}, str)
    step = next(s for s in lesson.steps if s.page == "/writer/steps" and s.field("text") == text)
    assert "100%" not in words_on(client.get(step.address))

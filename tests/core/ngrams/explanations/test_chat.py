import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.core import InputError
from webapp.core.ngrams.explanations.chat import Chatbot, apply_diff, diff_lines, training_lines
from webapp.library import bundled

LINES = training_lines(bundled.read_text("chat"))
BOT = Chatbot(LINES, 5)


def test_it_is_often_right_and_sometimes_fluently_wrong():
    pairs = [line.removeprefix("Q: ").split(" A: ") for line in LINES]
    right = [BOT.reply(q, seed).text == answer for q, answer in pairs for seed in range(5)]
    assert 0.7 < sum(right) / len(right) < 0.9


def test_a_made_up_fact_shows_its_lines():
    replies = [BOT.reply("who wrote HAMLET", seed) for seed in range(20)]
    wrong = next(reply for reply in replies if "Austen" in reply.text)
    assert wrong.text == "Hamlet is a famous work by Jane Austen."
    assert all(splice.text in splice.line for splice in wrong.splices)
    assert ["Hamlet" in splice.line for splice in wrong.splices] == [True, False]


@pytest.mark.parametrize("n", [2, 3, 5, 50])
@pytest.mark.parametrize("question", ["hi", "zzz", "🙂", "capital", "What is the capital of Peru?"])
def test_any_question_gets_a_reply_from_the_lines(question, n):
    reply = Chatbot(LINES, n).reply(question, 1)
    assert reply.splices and all(splice.text in splice.line for splice in reply.splices)


def test_an_unknown_word_is_guessed_at_and_named():
    reply = BOT.reply("What is the capital of Peru?", 1)
    assert (reply.unknown, reply.seen) == (["peru"], ["is", "the", "capital", "of"])
    assert reply.guessed[0].capitalize() in reply.text


@pytest.mark.parametrize(
    "line", ["Q: Can pigs fly? A: No.", "Can pigs fly? No.", "can pigs fly a: No.", "pigs fly\tNo."]
)
def test_a_line_as_a_student_types_it(line):
    assert Chatbot([*LINES, line], 5).reply("Can pigs fly?", 1).text == "No."


def test_an_answer_may_stand_below_its_question():
    assert training_lines("Q: Why?\r\n\r\n A: Because.\nHow? So.") == [
        "Q: Why? A: Because.",
        "How? So.",
    ]


def test_a_long_question_is_read_from_its_end():
    assert "Tokyo" in BOT.reply("word " * 70 + "What is the capital of Japan?", 1).text


def test_a_bad_line_is_named():
    with pytest.raises(InputError, match="line 2, “pigs”"):
        Chatbot([LINES[0], "pigs"], 5)


def test_a_copy_is_kept_as_its_changes():
    edited = [*LINES[1:], "Why? Because.", LINES[5]]
    assert diff_lines(LINES, edited) == ([1], ["Why? Because.", LINES[5]], [])


@given(*[st.lists(st.sampled_from(LINES[:6]), max_size=8)] * 2)
def test_edited_lines_keep_their_order(original, edited):
    assert apply_diff(original, diff_lines(original, edited)) == edited


def test_the_signs_in_a_question_count():
    sums = {"2+2": "4", "2-2": "0", "2*2": "four", "2/2": "1", "2.2": "a bit over 2", "-2": "less"}
    bot = Chatbot([f"What is {question}? {answer}" for question, answer in sums.items()], 5)
    for question, answer in (sums | {"2 + 2": "4", "2 − 2": "0"}).items():
        assert {bot.reply(f"what is {question}", seed).text for seed in range(9)} == {answer}

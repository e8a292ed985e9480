import random
import textwrap
from contextlib import nullcontext, suppress

import pytest

from examples import writer
from webapp.core import NGramIndex
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import Cause, NotMarked
from webapp.core.checking.logs import Checker
from webapp.core.checking.writer import odds
from webapp.library import bundled


@pytest.fixture(scope="module")
def hamlet():
    return NGramIndex.from_text(bundled.read_text("hamlet"))


def checker_of(index, n, **settings):
    return Checker(Assignment("writer", n=[n], **settings), index)


LOGS = {
    "bare": "{}".format,
    "marks": "... {} ...".format,
    "tight marks": "...{}...".format,
    "echoed": "Welcome to my writer!\nFile? h.txt\nN? 3\nHow many words? 40\n{}\nGoodbye.".format,
    "marks, not echoed": "Loading...\nFile? N? Words? ... {} ...\nWords? Exiting.".format,
}


@pytest.mark.parametrize("layout", LOGS)
@pytest.mark.parametrize("n", [2, 3, 5])
def test_a_passage_in_any_layout(hamlet, layout, n):
    check = checker_of(hamlet, n)
    for seed in range(25):
        tokens = hamlet.generate(n, 40, seed).tokens
        assert check(LOGS[layout](" ".join(tokens))).findings == [], seed
        at = random.Random(seed).randrange(5, 35)
        tokens[at] = "Yorick's"
        findings = check(LOGS[layout](" ".join(tokens))).findings
        assert [finding.excerpt[1] for finding in findings] == ["Yorick's"], seed


@pytest.mark.parametrize(
    ("row", "column", "is_certain"), [(1, 4, True), (1, 0, False), (0, 9, False)]
)
def test_a_wrong_word_at_a_line_end_may_come_from_wrapping(hamlet, row, column, is_certain):
    tokens = hamlet.generate(3, 30, 1).tokens
    rows = [tokens[:10], tokens[10:20], tokens[20:]]

    def log():
        return "... {} ...".format("\n".join(map(" ".join, rows)))

    assert checker_of(hamlet, 3)(log()).outcome == "right"
    rows[row][column] = "Yorick's"
    with nullcontext() if is_certain else pytest.raises(NotMarked, match="the way it is set out"):
        assert checker_of(hamlet, 3)(log()).findings[0].excerpt[1] == "Yorick's"


def test_a_right_passage_does_not_hide_one_that_cannot_be_judged(hamlet):
    right, other = (hamlet.generate(3, 40, seed).tokens for seed in (1, 2))
    for stray in (" ".join(sorted(other)), "the " * 10, "... quux zebra laptop wombat pizza ..."):
        with pytest.raises(NotMarked, match=r"Line 2 .* It may be a passage"):
            checker_of(hamlet, 3)(f"... {' '.join(right)} ...\n{stray}")


def test_a_remark_is_not_taken_for_a_wrong_passage(hamlet):
    right = f"... {' '.join(hamlet.generate(3, 40, 1).tokens)} ..."
    greeting = "Give me a book and a number, and I will make up as many words as you like.\n" * 2
    assert checker_of(hamlet, 3)(f"{greeting}{right}").outcome == "right"
    with pytest.raises(NotMarked, match=r"Line 1 .* It may be a remark"):
        checker_of(hamlet, 3)(f"... please wait while I read the book ...\n{right}")


UNCLEAR = {
    "quoted": '"{}"'.format,
    "wrapped": lambda text: textwrap.fill(text, 50, break_on_hyphens=False),
    "a word a line": lambda text: text.replace(" ", "\n"),
    "not echoed": "File name: Value of N: Words (0 to quit): {}\nWords (0 to quit): ".format,
    "after a sentence": "Here is what I wrote for you today {}".format,
}


@pytest.mark.parametrize("layout", UNCLEAR)
@pytest.mark.parametrize("length", [12, 40])
def test_a_passage_in_another_layout_gets_no_false_verdict(hamlet, layout, length):
    check = checker_of(hamlet, 3)
    for seed in range(25):
        tokens = hamlet.generate(3, length, seed).tokens
        with suppress(NotMarked):
            assert check(UNCLEAR[layout](" ".join(tokens))).outcome == "right", seed
        tokens[random.Random(seed).randrange(length)] = "Yorick's"
        with suppress(NotMarked):
            assert check(UNCLEAR[layout](" ".join(tokens))).outcome == "wrong", seed


def test_passages_on_lines_of_their_own(hamlet):
    output = "\n".join(hamlet.generate(3, 30, seed).text for seed in range(4))
    assert checker_of(hamlet, 3)(output).summary.startswith("4 of 4 passages right")


def test_a_quotation_across_the_end_of_the_text_is_right(hamlet):
    assert (
        checker_of(hamlet, 8)(" ".join(hamlet.tokens_at(len(hamlet) - 200, 400))).outcome == "right"
    )


@pytest.mark.parametrize("start", [5000, -200])
def test_a_long_quotation_at_a_small_n_is_not_marked(hamlet, start):
    tokens = hamlet.tokens_at(start, 400)
    assert checker_of(hamlet, 3)(" ".join(tokens[:30])).outcome == "right"
    with pytest.raises(NotMarked, match="copies the text"):
        checker_of(hamlet, 3)(" ".join(tokens))


@pytest.mark.parametrize(
    "shown",
    [
        lambda text: "\n".join(f"... {text} ..."[at : at + 80] for at in range(0, 999, 80)),
        lambda text: f"{text}.",
        lambda text: f"... {text[0].upper()}{text[1:].rstrip(',;')}. ...",
    ],
)
def test_a_wrapped_or_tidied_passage_is_never_wrong(hamlet, shown):
    for seed in range(25):
        with suppress(NotMarked):
            assert (
                checker_of(hamlet, 3)(shown(hamlet.generate(3, 60, seed).text)).outcome == "right"
            ), seed


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda index: index.generate(2, 80, 1).text, Cause.N_TOO_SMALL),
        (lambda index: index.generate(4, 400, 1).text, Cause.N_TOO_LARGE),
        (lambda index: index.generate(3, 80, 1).text.lower(), Cause.WORDS_ALTERED),
        (
            lambda index: f"How many words? 20\n{index.generate(3, 22, 1).framed}",
            Cause.WRONG_LENGTH,
        ),
        (lambda i: " ".join(i.tokens_at(len(i) - 9, 9) + i.tokens_at(500, 9)), Cause.NO_WRAP),
    ],
)
def test_a_wrong_passage_names_its_cause(hamlet, write, cause):
    assert [finding.cause for finding in checker_of(hamlet, 3)(write(hamlet)).findings] == [cause]


def test_an_unreadable_passage(hamlet):
    with pytest.raises(NotMarked, match=r"crashed.*No passage"):
        checker_of(hamlet, 3)("\nSegmentation fault (core dumped)")


@pytest.mark.slow
def test_chance_raises_no_false_alarm_and_dropped_repeats_are_always_seen():
    words = ("fig plum " * 5 + "fig kiwi").split()
    model = writer.build_model(words, 2)
    without_repeats = {prefix: sorted(set(after)) for prefix, after in model.items()}
    index = NGramIndex.from_text(" ".join(words))
    groups = [(a,) for a in words] + [(a, b) for a in words for b in words]
    successors = {group: index.continuations(group) for group in groups}.__getitem__
    random.seed(1)
    alarms = [odds.suspect(writer.write(model, 500), 2, successors, 1) for _ in range(2000)]
    caught = [odds.suspect(writer.write(without_repeats, 500), 2, successors, 1) for _ in range(99)]
    assert set(alarms) == {None} and set(caught) == {Cause.REPEATS_DROPPED}


@pytest.mark.parametrize(
    "prompt",
    [
        "",
        "Words? ",
        "How many words? 30\n",
        "Words:\n30\n",
        "Total words: 31955\n",
        "Enter N in words: 3\n",
    ],
)
def test_the_task_sheets_form_always_reads(hamlet, prompt):
    log = "".join(f"{prompt}... {hamlet.generate(3, 30, seed).text} ...\n" for seed in range(60))
    assert checker_of(hamlet, 3)(log).summary.startswith("60 of 60 passages right")


def test_a_text_that_is_no_ring_may_start_again_at_its_end(hamlet):
    output = " ".join(hamlet.tokens_at(len(hamlet) - 9, 9) + hamlet.tokens_at(500, 9))
    assert checker_of(hamlet, 3, ring=False)(output).outcome == "right"


def test_a_crash_after_a_passage(hamlet):
    output = f"{hamlet.generate(3, 30, 1).text}\nTraceback (most recent call last):\nKeyError: 1"
    (finding,) = checker_of(hamlet, 3)(output).findings
    assert "crashed" in finding.what and finding.line == 2


def test_passages_of_characters():
    index = NGramIndex.from_text(bundled.read_text("alice")[:20_000], characters=True)
    check = checker_of(index, 5)
    for seed in range(20):
        text = index.generate(5, 200, seed).text
        for layout in ("{}", "File? a.txt\nN? 5\n{}\n", "N? How many? ... {} ...\nBye"):
            assert check(layout.format(text)).summary.startswith("1 of 1 passage right"), seed
        (finding,) = check(f"... {index.generate(4, 400, seed).text} ...").findings
        assert finding.cause is Cause.N_TOO_SMALL
    with pytest.raises(NotMarked, match="Line 1 reads"):
        check(f"Welcome to my own writer!\n{text}")


def test_a_label_that_may_be_part_of_the_passage_is_not_marked(hamlet):
    with pytest.raises(NotMarked, match="Line 1 reads “Tweet 2"):
        checker_of(hamlet, 3)(f"Tweet 2: {hamlet.generate(3, 30, 1).text}")

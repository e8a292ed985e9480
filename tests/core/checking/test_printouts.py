"""What the judges of a program's output make of each layout, with no program being run."""

import random
import textwrap
from itertools import pairwise

import pytest

from tests.core.checking.ladder.layouts import LAYOUTS, PROMPTS, log_of, spaced
from webapp.core import NGramIndex, WordGraph
from webapp.core.checking.assignment import TASKS, Assignment
from webapp.core.checking.cases import full_size_cases, random_cases, small_cases
from webapp.core.checking.findings import Level, NotMarked, Outcome, Verdict, without_terminal_codes
from webapp.core.checking.kits import kit_cases
from webapp.core.checking.ladder.printout import LadderPrintouts, ladders_in
from webapp.core.checking.writer.printout import PassagePrintouts
from webapp.core.ngrams.tokens import bare_word
from webapp.library import bundled

GOOD, EXCELLENT = Assignment("ladder"), Assignment("ladder", Level.EXCELLENT)
MORE_LAYOUTS = {
    "a step a line": lambda ladder: "\n".join(map("{} -> {}".format, ladder, ladder[1:])),
    "marked letters": lambda ladder: spaced(f"{word[:2]}[{word[2]}]{word[3:]}" for word in ladder),
    "after a trace": lambda ladder: f"Trying {sorted(ladder)} {ladder[:-1]}\nGot {spaced(ladder)}",
}


def judge_of(assignment):
    """The task's reader and judge, with a doubt as a verdict."""
    read = (PassagePrintouts if assignment.task == "writer" else LadderPrintouts)(assignment)

    def judge(case, output):
        try:
            return read(case, without_terminal_codes(output))
        except NotMarked as doubt:
            return Verdict(doubt=str(doubt))

    return judge


def answers_to(case):
    graph = WordGraph(case.content.split())
    return {pair: list(graph.shortest_ladders(*pair)) for pair in case.pairs}


def wrong_cases(assignment, program):
    judge = judge_of(assignment)
    verdicts = {
        case.name: judge(case, program(answers_to(case)))
        for case in [*small_cases(assignment), *random_cases(assignment)]
    }
    return [name for name, verdict in verdicts.items() if verdict.outcome is not Outcome.RIGHT]


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS | MORE_LAYOUTS)
def test_a_right_program_passes_every_case_in_any_layout(layout):
    show = (LAYOUTS | MORE_LAYOUTS)[layout]
    for prompt in PROMPTS.values():
        assert wrong_cases(EXCELLENT, lambda found, p=prompt: log_of(found, show, p)) == [], prompt


@pytest.mark.parametrize("length", [3, 4, 6, 12])
def test_the_cases_have_the_assignments_word_length(length):
    assignment = Assignment("ladder", Level.EXCELLENT, word_length=length)
    assert {len(w) for case in small_cases(assignment) for w in case.content.split()} == {length}
    assert wrong_cases(assignment, lambda found: log_of(found, spaced, PROMPTS["echoed"])) == []


@pytest.mark.parametrize("none", ["No hay escalera de {} a {}.", "Keine Leiter", "{} {}: -1", "[]"])
def test_one_step_is_denied_only_by_the_programs_own_words_for_none(none):
    def program(found, shortest):
        return "\n".join(
            f"Voilà : {spaced(ladders[0])}"
            if ladders and len(ladders[0]) >= shortest
            else none.format(*pair)
            for pair, ladders in found.items()
        )

    good = Assignment("ladder")
    assert wrong_cases(good, lambda found: program(found, 2)) == []
    assert wrong_cases(good, lambda found: program(found, 3)) == ["one step", "one step or two"]


def test_a_ladder_without_its_ends_is_right_only_if_the_task_allows_it():
    def program(found):
        return "\n".join(
            f"Via: {spaced(each[0][1:-1])}" if each else "None" for each in found.values()
        )

    assert wrong_cases(Assignment("ladder", ignore=["ends"]), program) == []
    assert "a plain dictionary" in wrong_cases(Assignment("ladder"), program)


def test_a_ladder_that_cannot_be_followed_is_not_called_wrong():
    (case, *_), judge = small_cases(EXCELLENT), judge_of(EXCELLENT)
    ((ladder,),) = answers_to(case).values()
    output = "\n".join(f"{new} comes from {old}, so {new}" for old, new in pairwise(ladder))
    assert not judge(case, output + " " + case.content).findings


def test_no_case_can_be_passed_by_printing_its_file_or_from_another_list():
    for case in kit_cases("ladder"):
        for pair, ladders in answers_to(case).items():
            if ladders and len(ladders[0]) > 2:
                assert not list(ladders_in(case.content.split(), pair)), case.name
    real = {word for name in bundled.dictionaries() for word in bundled.read_words(name)}
    made_up = {word for case in random_cases(GOOD) for word in case.content.split()}
    assert real.isdisjoint(made_up)
    for task in TASKS:
        vocabularies = [set(map(bare_word, case.content.split())) for case in kit_cases(task)]
        assert all(real.isdisjoint(words) for words in vocabularies)
        assert len(set().union(*vocabularies)) == sum(map(len, vocabularies))


PASSAGES = {
    "bare": "{}".format,
    "marks": "Words? ... {} ... Words? ".format,
    "quoted": 'Here it is: "{}"'.format,
    "a list": lambda text: str(text.split()),
    "wrapped": lambda text: textwrap.fill(text, 30),
    "after the map": lambda text: f"{text[:9]} -> [{text[9:20]}]\n\n{text}\nDone",
}


@pytest.mark.parametrize("unit", ["words", "characters"])
@pytest.mark.parametrize("layout", PASSAGES)
def test_a_passage_is_right_in_any_layout_and_one_token_more_is_not(unit, layout):
    assignment, dice = Assignment("writer", unit=unit), random.Random(layout)
    for case in (each for each in small_cases(assignment) if each.name != "line breaks"):
        index = NGramIndex.from_text(case.content, characters=unit == "characters")
        for extra, outcome in enumerate([Outcome.RIGHT, Outcome.WRONG]):
            text = index.generate(case.n, case.length + extra, dice.randrange(999)).text
            verdict = judge_of(assignment)(case, PASSAGES[layout](text))
            assert (verdict.outcome is Outcome.RIGHT) == (outcome is Outcome.RIGHT), text
            assert verdict.outcome is outcome or layout == "a list"


def outcome_of(show, assignment=GOOD, none="No ladder."):
    """What a program is called that prints each pair's ladders as `show` does."""
    judge, outcomes = judge_of(assignment), []
    for case in small_cases(assignment):
        answers = (
            show(*pair, found) if found else none.format(*pair)
            for pair, found in answers_to(case).items()
        )
        outcomes.append(judge(case, "\n".join(answers)).outcome)
        if outcomes[0] is Outcome.NOT_MARKED:
            break
    return next((each for each in (Outcome.WRONG, Outcome.NOT_MARKED) if each in outcomes), "right")


def growing(ladder):
    return "\n".join(spaced(ladder[:stop]) for stop in range(1, len(ladder) + 1))


@pytest.mark.parametrize(
    ("show", "outcome"),
    [
        (lambda a, b, found: "最短路径为" + "->".join(found[0]), "right"),
        (lambda a, b, found: f"{growing(found[0])}\nFound: {spaced(found[0])}", "right"),
        (lambda a, b, found: spaced([*found[0], b]), "wrong"),
        (lambda a, b, found: f"From {a} to {b}:\n{spaced(found[0][1:])}", "wrong"),
        (lambda a, b, found: f"You typed {a}\n{spaced(found[0][1:])}", "not marked"),
        (lambda a, b, found: f"{growing(found[0])}\nFound: {sorted(found[0])[::-1]}", "not marked"),
        (lambda a, b, found: "\n".join(f"{word} (target {b})" for word in found[0]), "not marked"),
        (lambda a, b, found: spaced(found[0]) if found[0][2:] else f"No gap: {a} {b}", "right"),
    ],
)
def test_a_trace_or_an_echo_is_not_taken_for_the_answer(show, outcome):
    assert outcome_of(show) == outcome


def test_two_ends_alone_are_not_taken_for_none():
    assert outcome_of(lambda a, b, found: spaced(found[0]), none="{} {}") == "not marked"


@pytest.mark.parametrize(
    ("show", "outcome"),
    [
        (lambda a, b, found: "\n".join(map(spaced, [*found, found[0]])), "wrong"),
        (lambda a, b, found: "\n".join([*map(growing, found), *map(spaced, found)]), "right"),
    ],
    ids=["one ladder twice", "a trace"],
)
def test_every_shortest_ladder_is_wanted_once(show, outcome):
    assert outcome_of(show, EXCELLENT) == outcome


def in_the_sheets_form(start, end, ladders):
    return "\n".join(f"{start} to {end}: {spaced(ladder)}" for ladder in ladders)


@pytest.mark.parametrize(
    ("change", "none", "outcome"),
    [
        (list, "{} to {}: no ladder", "right"),
        (list, "[]", "right"),
        (list, "", "wrong"),
        (list, "{} to {}:", "wrong"),
        (list, "{0} to {1}: {0} {1}", "wrong"),
        (lambda found: [ladder[:-1] for ladder in found], "No ladder.", "wrong"),
        (lambda found: found * 2, "No ladder.", "wrong"),
    ],
    ids=["right", "an empty list", "silent", "a heading", "made up", "no end", "all twice"],
)
def test_the_task_sheets_form_is_always_judged(change, none, outcome):
    def show(start, end, found):
        return in_the_sheets_form(start, end, change(found))

    assert outcome_of(show, EXCELLENT, none) == outcome


@pytest.mark.parametrize("after", ["No. of words in the ladder: 3", "No shorter ladder"])
def test_no_ladder_may_be_said_in_words_that_also_follow_a_ladder(after):
    def show(start, end, found):
        return f"{in_the_sheets_form(start, end, found)}\n{after}"

    assert outcome_of(show, none="{} to {}: no ladder") == "right"


@pytest.mark.parametrize(
    ("after", "none", "outcome"),
    [
        ("Took 0.25 s", "Took 1.5e-05 s", "wrong"),
        ("Took 12ms", "Took 3ms", "wrong"),
        ("Length: 3", "Length: 0", "right"),
    ],
)
def test_a_time_does_not_say_that_there_is_no_ladder(after, none, outcome):
    assert outcome_of(lambda a, b, found: f"{spaced(found[0])}\n{after}", none=none) == outcome


def test_a_drivers_silence_is_not_the_students():
    assert outcome_of(in_the_sheets_form, Assignment("ladder", files=["driver.py"]), "") == "right"


@pytest.mark.parametrize(
    ("unit", "filler"), [("characters", "\0"), ("characters", "?"), ("words", " None")]
)
def test_a_writer_may_stop_at_the_end_of_its_text_but_not_fill_its_passage_up(unit, filler):
    assignment = Assignment("writer", unit=unit, ring=False)
    case = next(each for each in small_cases(assignment) if each.part == "text-end")
    text, judge = case.content.strip(), PassagePrintouts(assignment)
    missing = case.length - len(text.split() if unit == "words" else text)
    assert not judge(case, f"{text}\n{'-' * missing}").findings
    (finding,) = judge(case, text + filler * missing).findings
    assert repr(filler.strip()) in finding.what


def test_words_in_no_order_do_not_pass_at_full_size_though_any_length_will_do():
    assignment, text = Assignment("writer", n=[2], ignore=["length"]), bundled.read_text("alice")
    (case,) = full_size_cases(assignment, text, [])
    right = NGramIndex.from_text(text).generate(2, 12, 1).text
    drawn = " ".join(random.Random(1).choices(text.split(), k=200))
    outcomes = [judge_of(assignment)(case, output).outcome for output in (right, drawn)]
    assert outcomes == ["right", "not marked"]

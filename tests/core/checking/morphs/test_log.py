import json
import pprint
import random

import pytest

from webapp.core import WordGraph
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import Cause, NotMarked
from webapp.core.checking.logs import Checker
from webapp.core.ladders.morphs import morph_lines

GRAPH = WordGraph(
    [
        "cat",
        "cot",
        "cog",
        "dog",
        "dot",
        "zag",
        "zig",
        "bag",
        "big",
        "cab",
        "emu",
        "words",
        "file",
        "done",
        "none",
        "nine",
        "it's",
    ]
)


def checker_of(graph, **settings):
    return Checker(Assignment("morphs", **settings), graph)


def morphs_file(line="{}: {}".format, join=", ".join, keep=lambda word, other: True):
    rows = [(word, [n for n in near if keep(word, n)][::-1]) for word, near in GRAPH.morphs()]
    return "".join(line(word, join(near)) + "\n" for word, near in reversed(rows))


@pytest.mark.parametrize(
    "output",
    [
        morphs_file(),
        morphs_file().upper().replace("\n", "\r\n"),
        morphs_file(join=str),
        morphs_file(join=lambda near: str(set(near))),
        morphs_file(join=lambda near: ", ".join(near) or "(none)"),
        morphs_file("{} -> {}".format, " ".join),
        morphs_file("{} {}".format, " ".join),
        "Dig is what a dog does\nFile:\n" + morphs_file("{} {}".format, " ".join),
        morphs_file("{}\t{}".format, "\t".join),
        morphs_file() + "  Finished in 3 seconds",
        morphs_file() + "Enter a cat:\n" + morphs_file(join=lambda near: " ".join(near[::-1])),
        "File: words.txt\nWords: 16\nDictionary file name? " + morphs_file() + "Done\nTime: 1 s",
    ],
)
def test_a_right_morphs_file_in_any_layout(output):
    report = checker_of(GRAPH)(output)
    assert (report.findings, report.points) == ([], 10)


@pytest.mark.parametrize(
    "output",
    [
        morphs_file(join=lambda near: "".join(f"\n  {word}" for word in near)),
        str({word: list(near) for word, near in GRAPH.morphs()}),
        pprint.pformat({word: list(near) for word, near in GRAPH.morphs()}, width=16),
        morphs_file().replace(", ", ",\n"),
        morphs_file().replace("emu: ", "emu"),
        morphs_file(join=" and ".join),
        morphs_file(join=lambda near: f"{len(near)} morphs {near}"),
        morphs_file() + "The best is cat: cot",
        morphs_file(join="\n".join),
        morphs_file("{}:\n{}".format),
        json.dumps(dict(GRAPH.morphs()), indent=2),
        morphs_file().replace("cat: cot, cab", "cat: cot, cab\n  dog"),
        morphs_file().replace("cat: cot, cab", "cat: cot, cab,\ndog"),
    ],
)
def test_a_list_that_is_not_on_a_line_of_its_own_is_not_marked(output):
    with pytest.raises(NotMarked, match="Print it like this"):
        checker_of(GRAPH)(output)


def test_carriage_returns_cost_one_part():
    report = checker_of(GRAPH)(morphs_file("{}\r: {}".format))
    assert [score.part for score in report.scores if score.lost] == ["output"]


@pytest.mark.parametrize(
    ("output", "said", "cause"),
    [
        (morphs_file(keep=lambda a, b: a[0] == b[0]), "should include", Cause.FIRST_LETTER),
        (morphs_file(keep=lambda a, b: a[-1] == b[-1]), "should include", Cause.LAST_LETTER),
        (morphs_file(keep=lambda a, b: b[0] != "z" or a[0] == "z"), "“bag”", Cause.ALPHABET_END),
        (morphs_file("{0}: {0}, {1}".format), "should not include", Cause.OWN_NEIGHBOR),
        (morphs_file("{}\r: {}".format), "carriage return", Cause.CARRIAGE_RETURNS),
        (morphs_file().replace("cat: cot, cab\n", ""), "no line for 1 word: “cat”", None),
        (morphs_file().replace("cat: cot, cab", "cat: cot"), "“cat” should include “cab”", None),
        (
            morphs_file().replace("emu: ", "emu: dog"),
            "“emu” should not include “dog”",
            Cause.TWO_LETTERS,
        ),
        (
            morphs_file().replace("emu: ", "emu: qqq"),
            "“emu” should not include “qqq”",
            Cause.NO_LOOKUP,
        ),
        (morphs_file().replace("cat: cot", "cat: cot, cot"), "not repeat “cot”", None),
        (morphs_file() + "cut: cat, cot", "lacks 1 word", None),
    ],
)
def test_a_wrong_morphs_file(output, said, cause):
    (finding,) = checker_of(GRAPH)(output).findings
    assert said in finding.what and finding.cause is cause


@pytest.mark.parametrize("line", ["{},{}", "{}: {}", "{} {}", "{} ({})", "{}: {} neighbours"])
def test_a_count_in_place_of_a_list_is_not_marked(line):
    with pytest.raises(NotMarked, match="Print it like this"):
        checker_of(GRAPH)("\n".join(line.format(w, len(near)) for w, near in GRAPH.morphs()))


def test_the_assignment_may_ask_for_one_length_and_excuse_line_ends():
    short = "".join(line for line in morph_lines(GRAPH) if line.index(":") == 3)
    assert checker_of(GRAPH)(short).outcome == "wrong"
    assert checker_of(GRAPH, word_length=3)(short).outcome == "right"
    assert checker_of(GRAPH, ignore=["line-ends"])(morphs_file("{}\r: {}".format)).points == 10


@pytest.mark.parametrize("output", ["", "Traceback (most recent call last):\n  File x", "cat\ndog"])
def test_an_unreadable_morphs_file(output):
    with pytest.raises(NotMarked, match="times: "):
        checker_of(GRAPH)(output)


@pytest.mark.parametrize(
    ("listed", "reason"),
    [
        ("cot", "“cab”, which differs only in letter 3"),
        ("cot, cab, dog", "“dog”, which differs in 3 letters"),
        ("cot, cab, cax", "“cax”, which is not in the dictionary"),
        ("cot, cab, file", "“file”, which has another length"),
        ("cot, cab, cat", "“cat”, which is the word itself"),
    ],
)
def test_a_finding_has_its_line_and_its_reason(listed, reason):
    output = morphs_file().replace("cat: cot, cab", f"cat: {listed}")
    (finding,) = checker_of(GRAPH)(output).findings
    assert reason in finding.what and output.splitlines()[finding.line - 1].startswith("cat:")


def test_the_limit_follows_from_the_right_answer():
    with pytest.raises(NotMarked, match=r"limit of 10\d,\d+ characters"):
        checker_of(GRAPH)(morphs_file() * 1000)


def test_the_task_sheets_form_always_reads():
    words = ["none", "nine", "null", "set", "sat", "no", "to", "file", "fill", "done", "words"]
    for seed in range(200):
        dice = random.Random(seed)
        graph = WordGraph([*dice.sample(words, 9), "cat", "cot"])
        lines = dice.sample(list(morph_lines(graph)), len(graph))
        prompt = dice.choice(
            ["", "File name? ", "File: words.txt\n", "Dictionary:\nwords\n", "File: "]
        )
        assert checker_of(graph)(prompt + "".join(lines) + "Done\n").outcome == "right", (
            prompt,
            lines,
        )


def test_a_word_in_a_line_that_was_not_understood_is_not_missing():
    first, rest = morphs_file("{} * [{}]".format).split("\n", 1)
    check = checker_of(GRAPH)
    assert "There is no line" in check(rest).findings[0].what
    with pytest.raises(NotMarked, match="Line 1 reads"):
        check(f"Dictionary: {first}\n{rest}")

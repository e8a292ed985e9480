"""Points follow the fault: each costs its own part, once, and more faults never earn more."""

import re
import signal
from itertools import combinations

import pytest

from tests.core.checking.programs import EXAMPLES, examine
from webapp.core.checking.assignment import KIT_INPUT, TASKS, Assignment, read_assignment
from webapp.core.checking.cases import small_cases
from webapp.core.checking.exports import as_text
from webapp.core.checking.findings import Cause, Level
from webapp.core.checking.rubric import points_of
from webapp.core.errors import InputError
from webapp.library.lab import real_words

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer of processor time"),
]

LADDER, MORPHS, WRITER = ((EXAMPLES / f"{name}.py").read_text("utf-8") for name in TASKS)
GREEDY = "min(queue, key=lambda it: sum(map(str.__ne__, it[-1], end))); queue.remove(ladder)"
# Each fault's part, and the change that makes it.
FAULTS = {
    "first letter": ("ladders", "in range(len(word))", "in range(1, len(word))"),
    "no z": ("ladders", '"".join(words))', '"".join(words)) - {"z"}'),
    "anagrams": (
        "ladders",
        "other != word]",
        "other != word] + [w for w in sorted(words)[:99] if sorted(w) == sorted(word)]",
    ),
    "greedy": ("shortest", "queue.popleft()", GREEDY),
    "hangs": (
        "no-ladder",
        "    heading =",
        "    while len(words) < 13 and not lines and 'qyx' in end: pass\n    heading =",
    ),
    "crashes": (
        "no-ladder",
        '    return "\\n"',
        "    'qyx' in end and lines[0]\n    return \"\\n\"",
    ),
    "an end left off": ("output", "reversed(ladder)", "ladder[1:]"),
    "crashes at the end": ("output", "in sys.argv))", "in sys.argv)); [][0]"),
    "capitals": ("reading", ".strip().lower()", ".strip()"),
    "few words": ("full-size", ".lower().split()", ".lower().split()[:200]"),
}


def source_for(*names):
    source = LADDER
    for _, old, new in map(FAULTS.get, names):
        assert old in source
        source = source.replace(old, new)
    return source


def report_for(*names, assignment=Assignment("ladder")):  # noqa: B008
    return examine(source_for(*names), assignment, full_size=real_words())


def lost(report):
    return [score.part for score in report.scores if score.earned < score.points]


@pytest.mark.parametrize("name", FAULTS)
def test_one_fault_is_charged_once_and_the_parts_add_up(name):
    report = report_for(name)
    assert lost(report) == [FAULTS[name][0]] and len(report.findings) == 1
    assert sum(score.points for score in report.scores) == 10
    assert report.points == sum(score.earned for score in report.scores)


@pytest.mark.parametrize("parts", [{}, {"ladders": 3, "shortest": 1, "full-size": 3}])
def test_more_faults_never_earn_more(parts):
    assignment = Assignment("ladder", parts=parts)
    alone = {name: report_for(name, assignment=assignment).points for name in FAULTS}
    for both in combinations(FAULTS, 2):
        assert report_for(*both, assignment=assignment).points <= min(map(alone.get, both)), both


@pytest.mark.parametrize("parts", [{}, {"ladders": 3, "shortest": 3}])
def test_a_third_fault_that_hides_another_earns_no_more(parts):
    two = source_for("first letter", "greedy")
    three = two.replace("for letter in alphabet)", "for letter in alphabet if i < 3)")
    before, after = (examine(each, Assignment("ladder", parts=parts)) for each in (two, three))
    assert two != three and after.points <= before.points


def test_faults_that_cannot_cause_one_another_are_all_charged():
    report = report_for("greedy", "crashes", "an end left off", "capitals")
    assert lost(report) == ["shortest", "no-ladder", "output", "reading"]


@pytest.mark.parametrize("name", FAULTS)
def test_one_fault_costs_one_part_when_the_first_is_no_larger_than_the_others(name):
    parts = dict.fromkeys(["ladders", "shortest", "no-ladder", "output", "reading", "full-size"], 2)
    report = report_for(name, assignment=Assignment("ladder", points=12, parts=parts))
    assert (lost(report), report.points) == ([FAULTS[name][0]], 10)


def test_the_remark_gives_the_costliest_finding():
    report = report_for("an end left off", "greedy")
    assert "left off" in report.findings[0].what and "the shortest has" in report.remark


def test_work_that_runs_gets_no_less_than_work_that_does_not_build():
    report = examine(LADDER + ONE_MIDDLE_WORD, Assignment("ladder", no_build=2))
    assert report.points == 2 and re.search(r"\+2 +Made up to the mark", as_text(report, 10))


def test_a_fault_that_costs_nothing_more_is_still_reported():
    report = report_for("first letter", "capitals")
    assert lost(report) == ["ladders"]
    assert [finding.cause for finding in report.findings] == [Cause.FIRST_LETTER, Cause.CAPITALS]


def test_a_fault_that_spoils_every_list_costs_neither_reading_nor_output():
    one_way = MORPHS.replace("other != word", "other > word")
    assert lost(examine(one_way, Assignment("morphs"))) == ["neighbours"]


def test_a_place_that_is_skipped_costs_the_end_of_the_text_alone():
    source = WRITER.replace("range(len(words))", "range(1, len(words))")
    assert lost(examine(source, Assignment("writer"))) == ["text-end"]


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        ("start", "wrong"),
        ("[end]", "wrong"),
        ("f'{start}\\n{end}'", "not marked"),
        ("f'From: {start}\\nIt takes 2 steps'", "not marked"),
    ],
)
def test_one_end_alone_is_wrong_in_a_class_but_an_echo_or_a_count_is_not(answer, outcome):
    source = LADDER.replace('"\\n".join([heading, *lines])', answer)
    report = examine(source, Assignment("ladder"))
    assert report.outcome == "not marked" and (report.if_others_run or report).outcome == outcome


ONE_MIDDLE_WORD = """
def shortest_ladders(start, end, words, *more, **others):
    near = lambda a, b: len(a) == len(b) and sum(map(str.__ne__, a, b)) == 1
    middles = [[start, word, end] for word in words if near(start, word) and near(word, end)]
    return [[start, end]] if near(start, end) else middles[:1]
"""
ONE_LINE = """
every = morphs
def morphs(words): return dict([min(every(words).items())])
"""
COPYING = f"""{WRITER}
def build_model(words, n): return words
def write(words, length): return (words * length)[:length]
"""


@pytest.mark.parametrize(
    ("task", "source", "reason"),
    [
        ("ladder", LADDER + ONE_MIDDLE_WORD, "three steps"),
        ("morphs", MORPHS + ONE_LINE, "half"),
        ("writer", COPYING, "a copy"),
    ],
    ids=TASKS,
)
def test_a_shortcut_that_answers_only_the_plainest_cases_earns_nothing(task, source, reason):
    report = examine(source, Assignment(task))
    assert report.points == 0 and reason in report.scores[0].remark


def test_a_copy_of_the_text_is_told_from_an_n_that_is_too_large():
    too_large = f"{WRITER}\nbuild = build_model\nbuild_model = lambda words, n: build(words, n + 1)"
    copy, large = (examine(each, Assignment("writer")) for each in (COPYING, too_large))
    assert (copy.findings[0].cause, large.findings[0].cause) == (Cause.COPIES, Cause.N_TOO_LARGE)
    assert lost(large) == ["odds"]


def test_cases_that_a_hang_keeps_from_being_tried_stay_in_the_total():
    assert report_for().summary == "47 of 47 cases passed."
    assert report_for("hangs").summary == "43 of 47 cases passed, and 3 could not be tried."


def test_a_level_follows_the_search_alone():
    levels = [report_for(name).level for name in ("first letter", "greedy", "capitals", "crashes")]
    assert levels == [Level.FAIL, Level.PASS, Level.GOOD, Level.GOOD]


def test_a_crash_gives_its_file_and_line_once():
    text = as_text(report_for("crashes"), 10)
    assert text.count("crashed in student.py, line ") == 1 and "9 of 10 points" in text


def test_a_crash_that_comes_again_is_not_taken_for_the_finding_before_it():
    source = source_for("crashes", "greedy").replace("'qyx' in end and ", "")
    source = source.replace(".lower().split()", ".split()")
    crash, _, again = examine(source, Assignment("ladder")).findings
    assert "crashed in" in crash.what and again.what.startswith("The same crash")


CRASHES_ON_NONE = source_for("crashes").replace("'qyx' in end and ", "")


def test_the_case_that_costs_the_points_has_a_finding():
    source = CRASHES_ON_NONE.replace(*FAULTS["no z"][1:])
    cases = [finding.repeat["case"] for finding in examine(source, Assignment("ladder")).findings]
    assert cases == ["no ladder", "the letter z"]


def test_one_crash_on_no_ladder_and_on_a_bad_pair_is_charged_once():
    source = CRASHES_ON_NONE.replace("start not in words or end not in words", "False")
    report = examine(source, Assignment("ladder", handle=["unknown"]))
    assert any(case.findings for case in report.cases if case.name == "an unknown end")
    assert lost(report) == ["no-ladder"]


def test_a_word_list_that_is_cut_short_is_given_no_cause_in_the_search():
    (finding,) = report_for("few words").findings
    assert finding.cause is None


def test_a_crash_after_the_closing_line_is_a_fault_if_the_assignment_gives_that_line():
    source = LADDER + "\nplain = main\ndef main(): plain(); [][0]"
    assert "key input" in examine(source, Assignment("ladder")).advice
    assert lost(examine(source, Assignment("ladder", input=KIT_INPUT["ladder"]))) == ["output"]


SEARCHES_AGAIN = """
def shortest_ladders(start, end, words, every=False):
    queue = deque([[start]])
    while queue:
        if (ladder := queue.popleft())[-1] == end:
            return [ladder]
        queue += [[*ladder, w] for w in sorted(words) if w not in ladder[KEPT:] and
                  len(w) == len(end) and sum(map(str.__ne__, w, ladder[-1])) == 1]
    return []
"""


@pytest.mark.parametrize(("kept", "outcome"), [("0", "not marked"), ("-2", "wrong")])
def test_a_search_that_is_slow_in_a_crowd_is_told_from_an_endless_one(kept, outcome):
    report = examine(LADDER + SEARCHES_AGAIN.replace("KEPT", kept), Assignment("ladder"))
    assert report.outcome == outcome and lost(report) == ["no-ladder"]
    assert "again and again" in as_text(report, 10)


def test_a_slow_full_size_case_withholds_only_its_own_part():
    slow = LADDER.replace("    queue =", "    while len(words) > 200: pass\n    queue =")
    report = examine(slow, Assignment("ladder"), full_size=real_words())
    assert (report.headline, report.points, lost(report)) == ("Partly marked", 9, ["full-size"])
    assert not report.findings and "timeout" in report.advice


@pytest.mark.parametrize(
    "is_also_a_step",
    [
        "other[::-1] == word",
        "sorted(other) == sorted(word)",
        "(other[1], other[3:]) == (word[1], word[3:]) and other[:3:2] != word[:3:2]",
        "other[1:] == word[:-1]",
        "sum(map(str.__ne__, other, word)) == 2 and other[0] != word[0] and other[-1] != word[-1]",
    ],
)
def test_a_rare_illegal_step_is_caught_and_shown_on_a_small_case(is_also_a_step):
    source = LADDER.replace(
        "other != word]", f"other != word] + [other for other in sorted(words) if {is_also_a_step}]"
    )
    report = examine(source, Assignment("ladder"))
    finding = report.findings[0]
    assert "more than one letter" in finding.what and len(finding.repeat["content"].split()) <= 12


@pytest.mark.parametrize("length", [3, 5])
def test_a_search_that_never_changes_a_right_letter_fails_at_any_level(length):
    source = LADDER.replace(
        "if word not in height or",
        "if any(a == c != b for a, b, c in zip(ladder[-1], word, end)): continue\n"
        "                if word not in height or",
    )
    report = examine(source, Assignment("ladder", Level.PASS, word_length=length))
    assert lost(report) == ["ladders"]
    assert any(case.findings for case in report.cases if "right letter" in case.name)


def test_a_crash_on_real_data_names_the_word_that_causes_it():
    source = LADDER.replace("    queue =", "    assert max(map(len, words)) < 25\n    queue =")
    words = real_words() + "antidisestablishmentarianism\n"
    (finding,) = examine(source, Assignment("ladder"), full_size=words).findings
    assert "“antidisestablishmentarianism”, of 28 letters" in finding.what


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("equal", " or start == end:", " or 1 / (start != end) < 0:"),
        (
            "unknown",
            "    if start not in words or end not in words:",
            "    words = words | {start, end}\n    if False:",
        ),
        ("unequal", "len(start) != len(end)", "1 / (len(start) == len(end)) < 0"),
    ],
)
def test_bad_pairs_count_only_if_the_assignment_asks(kind, old, new):
    others = sorted({"equal", "unknown", "unequal"} - {kind})
    assert examine(LADDER.replace(old, new), Assignment("ladder", handle=others)).points == 10
    assert examine(LADDER, Assignment("ladder", handle=[kind])).points == 10
    assert lost(examine(LADDER.replace(old, new), Assignment("ladder", handle=[kind]))) == [
        "bad-pairs"
    ]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (
            WRITER.replace('"utf-8-sig").split()', '"utf-8-sig").replace("\\n", "").split()'),
            Cause.SPACING,
        ),
        (f"{WRITER}\ndef write(model, k): return ([key[0] for key in model] * k)[:k]", None),
    ],
    ids=["joins its lines", "walks through its keys"],
)
def test_line_breaks_are_blamed_only_where_they_show(source, cause):
    assert examine(source, Assignment("writer")).findings[0].cause is cause


def test_one_token_too_many_is_a_small_fault():
    report = examine(WRITER.replace("< length", "<= length"), Assignment("writer"))
    assert lost(report) == ["length"] and report.points > 8.5
    assert [finding.cause for finding in report.findings] == [Cause.OFF_BY_ONE]


def test_a_writer_that_gives_up_is_said_to_have_stopped_part_way():
    report = examine(WRITER.replace("< length", "< 9"), Assignment("writer"))
    assert "It wrote 9 words where 37 were asked for, so it stopped part-way" in report.summary


def test_a_writer_that_never_finishes_a_passage_earns_nothing():
    crashes = WRITER.replace('write(model, length), "...")', "write(model, 9)); [][0]")
    report = examine(crashes, Assignment("writer"))
    assert report.points == 0 and "part-way" in report.findings[0].what


def test_a_writer_that_goes_on_is_not_said_to_have_stopped():
    report = examine(WRITER.replace("< length", "< 2 * length"), Assignment("writer"))
    assert "74 words where 37 were asked for, so it went on too long" in report.summary


def test_no_advice_is_given_about_a_part_that_a_fault_has_lost():
    gives_up = WRITER.replace('write(model, length), "...")', "write(model, 9)); [][0]")
    assert not examine(gives_up, Assignment("writer"), full_size="a b c d " * 99).advice


@pytest.mark.parametrize("draws", range(10))
def test_a_writer_that_counts_characters_in_place_of_words_is_never_wrong(draws):
    source = WRITER.replace('"utf-8-sig").split()', '"utf-8-sig")').replace(
        '"...", *write(model, length), "..."', '"".join(write(model, length))'
    )
    report = examine(f"{source}\nrandom.randbytes({draws} * 4)", Assignment("writer"))
    assert (report.if_others_run or report).outcome == "not marked"


def test_a_crash_at_a_dead_end_is_not_called_a_right_answer():
    source = WRITER.replace("range(len(words))", "range(len(words) - n + 1)")
    source = source.replace(
        "        prefix = (*", "        print(passage[-1])\n        prefix = (*"
    )
    (finding,) = examine(source, Assignment("writer", ring=False)).findings
    assert "crashed" in finding.what and "answered" not in finding.what


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("points = 20\nparts = { ladders = 12, reading = 0 }", [12, 5, 2, 1, 0]),
        ("points = 7", [3.64, 1.89, 0.77, 0.35, 0.35]),
        ("points = 20\nparts = { ladders = 6, shortest = 8 }", "give ladders at least as many as"),
        ("parts = { shortest = 4.5 }", [4.5, 4.5, 0.5, 0.25, 0.25]),
        ("no_build = 11", "no_build is more than the points"),
        ("parts = { ladder = 1 }", "no part “ladder”. It has ladders, shortest"),
        ("parts = { all-shortest = 1 }", "no part “all-shortest”"),
        ("parts = { ladders = 11 }", "add up to 11 points, and the whole is 10"),
        ("[parts]\nladders=1\nshortest=1\nno-ladder=1\noutput=1\nreading=1", "add up to 5 points"),
        ('parts = { ladders = "4" }', "each value is a number"),
    ],
)
def test_the_instructor_sets_each_parts_points(keys, expected):
    def points():
        assignment = read_assignment(f'task = "ladder"\n{keys}')
        return list(points_of(assignment, small_cases(assignment)).values())

    if isinstance(expected, str):
        with pytest.raises(InputError, match=expected):
            points()
    else:
        assert points() == expected

"""What the model solutions print for the kit's small cases, and the kit's files handed back."""

import io
import random
import zipfile
from contextlib import redirect_stdout
from functools import cache

import pytest

from examples import ladder, morphs, writer
from tests.commands import wordwalk
from webapp.core import NGramIndex
from webapp.core.checking.assignment import TASKS, Assignment
from webapp.core.checking.course_sites.submissions import Submission
from webapp.core.checking.findings import Cause, Level, NotMarked
from webapp.core.checking.kits import kit_cases
from webapp.core.checking.logs import Checker
from webapp.core.checking.runs import script_for
from webapp.core.ladders.morphs import morph_lines
from webapp.core.reading import SourceFile
from webapp.library import bundled

EXAMPLES = {"ladder": ladder, "morphs": morphs, "writer": writer}


def check_kit_output(task, level, output):
    return checker_and_output(task, level)[0](output)


@pytest.fixture
def log_for(tmp_path, monkeypatch):
    def run(task, number, echo=True):
        case, file = kit_cases(task)[number - 1], tmp_path / f"{number:02}-case.txt"
        file.write_bytes(case.content.encode())
        typed = iter(script_for(Assignment(task), case, [], file.name, "").lines)

        def answer(prompt):
            line = next(typed)
            print(prompt, end=f"{line}\n" if echo else "")
            return line

        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr("builtins.input", answer)
        random.seed(number)
        with redirect_stdout(io.StringIO()) as printed:
            EXAMPLES[task].main()
        return printed.getvalue()

    return run


@pytest.mark.parametrize("echo", [False, True])
@pytest.mark.parametrize("task", TASKS)
def test_a_right_programs_cases_are_right_alone_and_together(log_for, task, echo):
    logs = [log_for(task, number + 1, echo) for number in range(len(kit_cases(task)))]
    for log in logs:
        assert check_kit_output(task, Level.GOOD, log).points == 10, log
    report = check_kit_output(task, Level.GOOD, "".join(logs))
    assert report.outcome == "right" and f"shows {len(logs)} of the kit" in report.summary


def test_the_task_sheets_form_is_right_and_a_false_none_is_wrong():
    for case in kit_cases("ladder"):
        words, right, denied = set(case.content.lower().split()), "", ""
        for start, end in case.pairs:
            found = list(ladder.shortest_ladders(start.lower(), end.lower(), words, every=True))
            right += "".join(f"{start} to {end}: {' '.join(each)}\n" for each in found)
            denied += f"Start? {start}\nEnd? {end}\n{start} to {end}: no ladder\n"
        assert check_kit_output("ladder", Level.EXCELLENT, right or denied).outcome == "right", (
            case.name
        )
        assert bool(check_kit_output("ladder", Level.GOOD, denied).findings) == bool(right), (
            case.name
        )


def test_a_bug_is_named_only_when_other_cases_rule_out_the_rest(log_for):
    ((start, end),) = kit_cases("ladder")[5].pairs
    denied = f"No ladder from {start} to {end}."
    others = "".join(log_for("ladder", number) for number in (1, 8, 10, 11))
    (finding,) = check_kit_output("ladder", Level.GOOD, others + denied).findings
    assert finding.cause is Cause.FIRST_LETTER
    assert not check_kit_output("ladder", Level.GOOD, denied).findings[0].cause


def test_wrong_answers_to_small_cases(log_for):
    first, middle, *_ = kit_cases("ladder")[0].content.split()
    for task, log, said in [
        ("ladder", log_for("ladder", 1) + "\nSegmentation fault", "crashed"),
        (
            "morphs",
            log_for("morphs", 1).replace(f"{first}: {middle}", f"{first}:"),
            "should include",
        ),
        ("writer", log_for("writer", 2).replace("... ", "... zyovi ", 1), "38 words"),
    ]:
        assert said in check_kit_output(task, Level.GOOD, log).findings[0].what


def test_other_output_is_left_alone_and_a_mixture_is_not_marked(log_for):
    assert "kit" not in check_kit_output("ladder", Level.GOOD, "cat cot cog dog").summary
    with pytest.raises(NotMarked, match="cold cord card warm"):
        check_kit_output("ladder", Level.GOOD, log_for("ladder", 1) + "\ncold cord card warm")
    for task, own in [("ladder", "cat to dog: cat cot cog dog"), ("morphs", "cot: cat, cog")]:
        with pytest.raises(NotMarked, match="is not about the kit's cases"):
            check_kit_output(task, Level.GOOD, f"{log_for(task, 1)}\n{own}")


@pytest.mark.parametrize(
    ("task", "command"),
    [("ladder", "ladders"), ("morphs", "morphs"), ("writer", "passage --text alice -n 5")],
)
def test_small_cases_earn_the_same_in_a_class_as_alone(client, log_for, tmp_path, task, command):
    log = log_for(task, 1)
    (tmp_path / "class").mkdir()
    (tmp_path / "class/ann.txt").write_text(log)
    assert "10 of 10 points" in client.post("/check", data={"task": task, "output": log}).text
    assert wordwalk("check", *command.split(), tmp_path / "class/ann.txt").returncode == 0
    assert wordwalk("check", *command.split(), tmp_path / "class").returncode == 0


def test_small_cases_do_not_answer_named_pairs(client, log_for):
    sent = {"output": log_for("ladder", 1) + log_for("ladder", 3), "pairs": "cold warm\ngood evil"}
    assert "Not marked" in client.post("/check", data=sent).text


@cache
def checker_and_output(task, level=Level.GOOD):
    if task == "writer":
        index = NGramIndex.from_text(bundled.read_text("alice"))
        return Checker(Assignment(task, n=[3]), index), "\n".join(
            index.generate(n, 40, 1).framed for n in (2, 3)
        )
    graph = bundled.build_dictionary("english")
    if task == "ladder":
        return Checker(Assignment(task, level), graph), "cold cord ward warm\n\ncat cot cog dog"
    return Checker(Assignment(task), graph), "".join(list(morph_lines(graph))[:9000])


@pytest.mark.parametrize("task", TASKS)
def test_the_kits_own_files_earn_nothing_and_change_no_mark(client, task):
    plain, output = checker_and_output(task)

    def mark(*files):
        return plain.mark(Submission("ann", lambda: list(files)), None)

    with zipfile.ZipFile(io.BytesIO(client.get(f"/check/kit?task={task}").data)) as kit:
        files = [SourceFile(name, kit.read(name)) for name in kit.namelist()]
    sheet = next(file.data for file in files if file.name.endswith("task.txt"))
    for edited in (sheet + output[:300].encode(), sheet.lower(), sheet.split(b"TESTING")[0]):
        files.append(SourceFile("homework.txt", edited))
    for file in files:
        assert mark(SourceFile("renamed.txt", file.data)).points is None, file.name
    assert mark(*files).points is None
    own = SourceFile("out.txt", output.encode())
    assert 0 < mark(own).points < 10 and mark(*files, own) == mark(own)


def test_an_unclear_file_counts_beside_a_clear_one():
    check, _ = checker_and_output("ladder")
    files = [SourceFile("a.txt", b"cat cot cog dog"), SourceFile("b.txt", b"No ladder.")]
    assert "not for which words" in check.mark(Submission("ann", lambda: files), None).summary

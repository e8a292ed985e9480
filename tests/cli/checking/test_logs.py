import csv
import json
import re
import shutil
import subprocess
import sys
import tracemalloc
from datetime import datetime

import pytest

from tests.commands import wordwalk
from tests.core.checking.course_sites.test_submissions import CLASSES
from tests.core.reading.samples import docx, paragraph, pdf, xlsx, zipped
from webapp.core.checking.exports import as_gradescope
from webapp.core.checking.findings import Finding, Verdict
from webapp.core.checking.report import Report
from webapp.core.checking.rubric import Score
from webapp.running import reader

RIGHT, LONG = "cat cot cog dog\n", "cat bat bag bog dog\n"


def check(*arguments):
    return wordwalk("check", *arguments)


def ladders(file, *flags):
    return check("ladders", file, "--dictionary", "dozen", *flags)


@pytest.mark.parametrize(
    ("content", "status", "level", "score"),
    [
        (RIGHT.encode("utf-16"), 0, "good", 20),
        (f"Réponse trouvée:\r\n{RIGHT}".encode("cp1252"), 0, "good", 20),
        (f"\x1b[32mFound\x1b[0m\n{RIGHT}".encode(), 0, "good", 20),
        (RIGHT.encode("utf-16-le"), 0, "good", 20),
        (LONG.encode(), 1, "pass", 13.4),
        (b"cat cot dog", 1, "fail", 0),
        (b"hello", 2, None, 0),
    ],
)
def test_one_students_status_json_and_gradescope(tmp_path, content, status, level, score):
    file, results = tmp_path / "out.txt", tmp_path / "results.json"
    file.write_bytes(content)
    done = ladders(file, "--json", "--gradescope", results, "--points", 20)
    answer, graded = json.loads(done.stdout), json.loads(results.read_text())
    assert (done.returncode, answer["ok"], answer.get("level")) == (status, not status, level)
    assert len(answer["findings"]) == (status == 1)
    assert graded["score"] == graded["tests"][0]["score"] == score


@pytest.mark.parametrize("packed", [False, True])
def test_a_class_gets_a_row_each(tmp_path, packed):
    folder = tmp_path / "export"
    files = {"ann/out.txt": RIGHT, "ann/main.py": "# cat cot dog", "=bo.txt": LONG, "Çy.txt": "?"}
    for name, content in {**files, ".DS_Store": "x"}.items():
        (folder / name).parent.mkdir(exist_ok=True, parents=True)
        (folder / name).write_text(content)
    export = shutil.make_archive(folder, "zip", tmp_path, "export") if packed else folder
    done = ladders(export, "--csv", tmp_path / "marks.csv")
    assert done.returncode == 1 and "1 of 3 students right, 1 wrong, 1 not marked." in done.stdout
    rows = list(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [row[:4] for row in rows[1:]] == [
        ["'=bo", "wrong", "pass", "6.7"],
        ["ann", "right", "good", "10"],
        ["Çy", "not marked", "", ""],
    ]
    assert "for one submission" in ladders(export, "--gradescope", tmp_path / "r.json").stderr


def test_wordwalks_own_output_is_right(tmp_path):
    file = tmp_path / "out.txt"
    for command, flags in [
        ("morphs --dictionary dozen", "morphs --dictionary dozen"),
        ("ladder cat dog --dictionary dozen", "ladders --dictionary dozen --level excellent"),
        ("write tiny -n 3 --words 300 --seed 1", "passage --text tiny -n 3"),
    ]:
        file.write_text(wordwalk(*command.split()).stdout, "utf-8")
        assert check(*flags.split(), file).stdout.startswith("All right")


def test_a_passage_may_quote_the_header_that_its_program_read(tmp_path):
    start, end = (f"*** {w} OF THE PROJECT GUTENBERG EBOOK X ***" for w in ("START", "END"))
    (tmp_path / "book.txt").write_text(f"Free for all to read\n{start}\na b c a b d\n{end}\n")
    (tmp_path / "out.txt").write_text("... Free for all to read ...")
    assert (
        check("passage", tmp_path / "out.txt", "--text", tmp_path / "book.txt", "-n", 3).returncode
        == 0
    )


def test_bad_input_is_explained_and_nothing_is_overwritten(tmp_path):
    file, cut = tmp_path / "out.txt", tmp_path / "cut.zip"
    file.write_text(RIGHT)
    cut.write_bytes(b"PK\x03\x04 and no more")
    for arguments, message in [
        ([tmp_path / "gone.txt"], "Unable to open"),
        ([cut], "cut off"),
        ([file, "--csv", file], "would destroy it"),
        ([file, "--points", "many"], "must be a number"),
        ([file, "--pairs", file], "two words a line"),
    ]:
        done = ladders(*arguments)
        assert done.returncode == 2 and message in done.stderr
    assert file.read_text() == RIGHT


def test_other_commands_do_not_load_the_checker():
    code = "import sys, webapp.cli; print('webapp.core.checking' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize(
    "command",
    [
        "ladders answers/cs106b-ladder-2.txt --dictionary wordlists/cs106b-smalldict1.txt",
        "ladders answers/cs106b-ladder-3.txt --dictionary wordlists/cs106b-dictionary.txt",
        "ladders answers/cs106b-ladder-4.txt --dictionary wordlists/cs106b-dictionary.txt",
        "ladders answers/unsw-all-shortest-ladders.json --dictionary wordlists/unsw-english.txt "
        "--level excellent",
        "passage answers/cs106b-writer-1.txt --text texts/cs106b-tiny.txt -n 3",
        "passage answers/cs106b-writer-2.txt --text texts/cs106b-hamlet.txt -n 4",
    ],
)
def test_real_courses_logs_are_right(reference, command):
    done = check(*(reference / part if "/" in part else part for part in command.split()))
    assert done.returncode == 0, done.stdout + done.stderr


def test_output_may_be_handed_in_as_a_document(tmp_path):
    for name, content in [("out.docx", docx(paragraph(RIGHT))), ("out", pdf([RIGHT.strip()]))]:
        (tmp_path / name).write_bytes(content)
        assert ladders(tmp_path / name).returncode == 0


def rows_in(file):
    return list(csv.reader(file.read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    ("site", "status", "outcomes"),
    [
        ("blackboard", 1, {"ann_one": "right", "bob_one": "wrong", "retry": "right"}),
        ("brightspace", 0, {"Ann One": "right", "Ray Two": "right"}),
        (
            "canvas",
            1,
            dict.fromkeys(["wholefolder", "typedin", "shortid"], "right")
            | {"team_a": "wrong", "nooutput": "not marked"},
        ),
    ],
)
def test_course_sites_downloads(tmp_path, site, status, outcomes):
    (tmp_path / "pairs.txt").write_text("cold warm")
    shutil.unpack_archive(CLASSES / f"{site}.zip", tmp_path / site)
    for download in (CLASSES / f"{site}.zip", tmp_path / site):
        done = check("ladders", download, "--pairs", tmp_path / "pairs.txt", "--json")
        assert {row["student"]: row["outcome"] for row in json.loads(done.stdout)} == outcomes
        assert done.returncode == status


def test_a_class_of_one_folder_is_one_student(tmp_path):
    (tmp_path / "ann").mkdir()
    for name in ("first.txt", "second.txt"):
        (tmp_path / "ann" / name).write_text(RIGHT)
    assert [row["student"] for row in json.loads(ladders(tmp_path, "--json").stdout)] == ["ann"]


def test_a_class_is_not_marked_only_if_nobody_is(tmp_path):
    (tmp_path / "ann.txt").write_text("?")
    assert ladders(tmp_path).returncode == 2
    (tmp_path / "bo.txt").write_text(RIGHT)
    assert ladders(tmp_path).returncode == 1


def test_canvas_and_moodle_get_the_identifiers_that_they_match_by(tmp_path):
    work, marks = tmp_path / "work.zip", tmp_path / "marks.csv"
    names = {"ann_LATE_12_501_o.txt": RIGHT, "ann_7_502_o.txt": LONG, "çy_9_503_o.txt": "?"}
    work.write_bytes(zipped(names))
    said = ladders(work, "--canvas", marks, "--points", 5).stderr
    assert f"left out of {marks}: çy." in said and "must be out of 5 points" in said
    headings, *rows = rows_in(marks)
    assert headings[:5] == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]
    assert re.fullmatch(r"Wordwalk ladder \d{4}-\d\d-\d\d \d\d\.\d\d", headings[5])
    assert rows == [
        ["Points Possible", "", "", "", "", "5"],
        ["ann (7)", "7", "", "", "", "3.35"],
        ["ann (12)", "12", "", "", "", "5"],
    ]
    names = {"=Ann_31_assignsubmission_file/o.txt": RIGHT, "Bo_4_assignsubmission_file/o.txt": "?"}
    work.write_bytes(zipped(names))
    assert f"left out of {marks}: Bo." in ladders(work, "--moodle", marks).stderr
    headings, *rows = rows_in(marks)
    assert headings == [
        "Identifier",
        "Full name",
        "Grade",
        "Maximum Grade",
        "Last modified (grade)",
    ]
    assert [row[:4] for row in rows] == [["Participant 31", "'=Ann", "10", "10"]]
    assert datetime.fromisoformat(rows[0][4]).tzinfo


@pytest.mark.parametrize(
    ("flag", "names", "unknown"),
    [
        ("--canvas", ["ann_1_501_a.py", "bo.py"], "bo"),
        ("--canvas", ["anon_x7Kq2_501_a.py"], "anon_x7Kq2"),
        ("--canvas", ["ann_1_501_a.py", "bo_1_502_a.py"], "ann"),
        ("--moodle", ["ann_1_501_a.py"], "ann"),
    ],
)
def test_missing_identifiers_are_refused_before_any_work(tmp_path, flag, names, unknown):
    work, task, marks = tmp_path / "work.zip", tmp_path / "a.toml", tmp_path / "marks.csv"
    work.write_bytes(zipped(dict.fromkeys(names, "pass")))
    task.write_text('task = "ladder"')
    for done in (check("class", task, work, flag, marks), ladders(work, flag, marks)):
        assert done.returncode == 2 and f"none for “{unknown}”" in done.stderr
        assert not marks.exists() and not done.stdout and "Running" not in done.stderr


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("ladders gone.txt", "Unable to open"),
        ("ladders out.txt --points many", "must be a number"),
        ("ladders out.txt --level best", "The level must be"),
        ("ladders out.txt --no-such-flag", "--no-such-flag"),
        ("passage out.txt", "Give the text with --text"),
        ("class gone.toml .", "Unable to open"),
        ("ladders out.txt --dictionary dozen", "<b>hello"),
    ],
)
def test_gradescope_gets_results_whatever_happens(tmp_path, monkeypatch, arguments, reason):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "out.txt").write_text("<b>hello")
    assert check(*arguments.split(), "--gradescope=results/r.json").returncode == 2
    graded = json.loads((tmp_path / "results/r.json").read_text())
    assert graded["score"] == 0 and graded["output"].startswith("Not marked")
    assert reason in graded["tests"][0]["output"] and "status" not in graded["tests"][0]
    assert graded["output_format"] == graded["test_output_format"] == "text"


def test_gradescopes_results_never_replace_the_work(tmp_path):
    (file := tmp_path / "out.txt").write_text(RIGHT)
    assert "would destroy it" in ladders(file, "--gradescope", file).stderr
    assert file.read_text() == RIGHT


def test_gradescope_lists_every_case():
    found = [Finding("A fault.")]
    cases = [
        Verdict(name="right"),
        Verdict(found, name="wrong"),
        Verdict(doubt="?", name="not marked"),
    ]
    graded = as_gradescope(Report("", found, [Score("all", "All", 10, 5)], cases), 10)
    assert graded["score"] == sum(test.get("score", 0) for test in graded["tests"]) == 5
    assert [(test["name"], test.get("status")) for test in graded["tests"][1:]] == [
        ("right", "passed"),
        ("wrong", "failed"),
        ("not marked (not marked)", None),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.xlsx", xlsx([["Week 3"], ["Note", "Start word", "End word"], [None, "cat", "dog"]])),
        ("p.xlsx", xlsx([[1, "cat", "dog", 3]])),
        ("p.csv", "\ufeffFrom;To;Steps\r\ncat;dog;3\r\n".encode()),
    ],
    ids=["headings", "numbers", "csv"],
)
def test_pairs_may_come_from_a_spreadsheet(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    (tmp_path / "out.txt").write_text(RIGHT)
    done = ladders(tmp_path / "out.txt", "--pairs", tmp_path / name, "--json")
    assert json.loads(done.stdout)["pairs"] == [{"from": "cat", "to": "dog", "level": "good"}]
    (tmp_path / "out.txt").write_text("cat cot")
    assert ladders(tmp_path / "out.txt", "--pairs", tmp_path / name).returncode != 0


def test_a_classes_documents_share_a_reader_until_one_stops_it(tmp_path, monkeypatch):
    starts = tmp_path / "starts"
    *python, start, root = reader.CHILD
    # This reader counts its starts, and dies on one student's file.
    start = start.replace(
        "c.main()",
        f"open({str(starts)!r}, 'a').write('x'); "
        "import os; from webapp.core import reading; read_text = reading.read_text; "
        "reading.read_text = lambda files, *rest: "
        "os._exit(1) if files[0].name == 's3.docx' else read_text(files, *rest); c.main()",
    )
    monkeypatch.setattr(reader, "CHILD", [*python, start, root])
    monkeypatch.setattr(reader, "SPARE_SECONDS", 60)
    work = tmp_path / "work.zip"
    work.write_bytes(zipped({f"s{n}.docx": docx(paragraph(RIGHT)) for n in range(8)}))
    assert "7 of 8 students right, 1 not marked" in ladders(work).stdout
    assert starts.read_text() == "xx"


def test_only_one_students_files_are_in_memory(tmp_path):
    work, size = tmp_path / "work.zip", 2_000_000
    files = {f"s{n}/o.txt": RIGHT for n in range(20)}
    work.write_bytes(zipped(files | {f"s{n}/a.exe": bytes(size) for n in range(20)}, method=0))
    ladders(work)  # loads all that is loaded once
    tracemalloc.start()
    done, (_, most) = ladders(work), tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert done.returncode == 0 and most < 4 * size


def test_gradescope_takes_a_folder_of_source_for_one_students(tmp_path):
    (work := tmp_path / "submission").mkdir()
    (work / "mine.c").write_text("int main(void) { return helper(); }")
    (work / "other.h").write_text("")
    (task := tmp_path / "a.toml").write_text('task = "ladder"\nignore = ["full-size"]')
    done = check("class", task, work, "--gradescope", tmp_path / "r.json", "--json")
    assert [row["student"] for row in json.loads(done.stdout)] == ["submission"]


def test_flags_and_a_file_build_the_same_assignment(tmp_path):
    (out := tmp_path / "out.txt").write_text("cat to dog: bat bag bog\n")
    (task := tmp_path / "a.toml").write_text(
        'task = "ladder"\ndictionary = "dozen"\nlevel = "pass"\npoints = 4\nignore = ["ends"]'
    )
    assert "All right. 4 of 4 points" in check("ladders", out, "--assignment", task).stdout
    assert check("ladders", out, "--assignment", task, "--level", "good").returncode == 1
    assert "not the morphs task" in check("morphs", out, "--assignment", task).stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("o.csv", b'student,points,comment\nBo,9.5,"Good, <b>clear</b> code"\ncy,2,\n'),
        (
            "o.csv",
            "\ufeffStudent;Points;Comment\r\nbo;9,5;Good, <b>clear</b> code\r\ncy;2".encode(),
        ),
        (
            "o.xlsx",
            xlsx(
                [
                    ["student", "points", "comment"],
                    ["bo", 9.5, "Good, <b>clear</b> code"],
                    ["cy", 2],
                ]
            ),
        ),
    ],
    ids=["csv", "European csv", "xlsx"],
)
def test_overrides_reach_every_result_and_survive_marking_again(
    tmp_path, monkeypatch, name, content
):
    monkeypatch.chdir(tmp_path)
    work = {"ann_1_501_o.txt": RIGHT, "bo_2_502_o.txt": LONG, "cy_3_503_o.txt": "?"}
    (tmp_path / "work.zip").write_bytes(zipped(work))
    (tmp_path / name).write_bytes(content)
    for _ in range(2):
        done = ladders(
            "work.zip",
            "--overrides",
            name,
            "--csv",
            "m.csv",
            "--canvas",
            "c.csv",
            "--feedback",
            "pages",
        )
        assert "9.5 (yours)" in done.stdout
        rows = list(csv.DictReader((tmp_path / "m.csv").read_text("utf-8-sig").splitlines()))
        assert [(row["points"], row["before override"]) for row in rows] == [
            ("10", ""),
            ("9.5", "6.7"),
            ("2", ""),
        ]
        assert rows[1]["comment"] == "Good, <b>clear</b> code"
        assert [row[-1] for row in rows_in(tmp_path / "c.csv")[2:]] == ["10", "9.5", "2"]
        page = (tmp_path / "pages/bo.html").read_text("utf-8")
        assert "9.5 of 10 points" in page and "+2.8" in page and "Good, &lt;b&gt;clear" in page


@pytest.mark.parametrize(
    ("table", "message"),
    [
        pytest.param("student,comment\nann," + "x" * 200_000, "over 10,000", id="huge"),
        pytest.param("student,comment\nann," + "x" * 10_001, "over 10,000", id="long"),
        ("ann,5", "must begin with the headings"),
        ("student,points\nanne,5", "“anne”, and no work here has that name"),
        ("student,points\nann,11", "from 0 to 10"),
        ("student,points\nann,1\nann,2", "one row for “ann”"),
        ("student,points,comment\nann,1,late, but good", "commas in quotation marks"),
    ],
)
def test_a_mistake_in_the_overrides_stops_the_marking(tmp_path, table, message):
    (tmp_path / "ann.txt").write_text(RIGHT)
    (overrides := tmp_path / "o.csv").write_text(table)
    done = ladders(tmp_path, "--overrides", overrides)
    assert done.returncode == 2 and message in done.stderr and not done.stdout
    assert "would destroy" in ladders(tmp_path, "--overrides", overrides, "--csv", overrides).stderr

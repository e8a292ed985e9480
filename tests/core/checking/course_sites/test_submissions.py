import io
import zipfile
from pathlib import Path

import pytest

from tests.core.reading.samples import docx, paragraph, zipped
from webapp.core import WordGraph
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.course_sites.submissions import submissions_among
from webapp.core.checking.logs import OUT_OF_TIME, Checker
from webapp.core.errors import InputError
from webapp.core.reading import ReadingLimits
from webapp.core.reading.archives import StoredFile, files_in_zip

CLASSES = Path(__file__).with_name("classes")
LIMITS = ReadingLimits(file_bytes=100_000, unpacked_bytes=100_000)
FORM = "Task (File responses)"


def students_in(download):
    """A download is a zip, its members, or their paths, each of which then holds its own path."""
    if isinstance(download, list):
        download = {path: path for path in download}
    data = download if isinstance(download, bytes) else zipped(download)
    return submissions_among("upload", files_in_zip("upload.zip", io.BytesIO(data)), LIMITS)


def files_of(download):
    return {each.student: [file.name for file in each.load()] for each in students_in(download)}


@pytest.mark.parametrize(
    ("paths", "students"),
    [
        (["s10.txt", "s2.txt"], ["s2", "s10"]),
        (["hw/ann/out.txt", "hw/ann/a.py", "hw/bo/src/out.txt"], ["ann", "bo"]),
        (
            ["leeann_123_456_out.txt", "leeann_123_457_b.txt", "wu_LATE_777_888_o.txt"],
            ["leeann", "wu"],
        ),
        (["Ann Lee_12_assignsubmission_file_/o.txt"], ["Ann Lee"]),
        (
            ["A B_1_assignsubmission_file/o", "A B_2_assignsubmission_file/o"],
            ["A B (1)", "A B (2)"],
        ),
        (["HW 1_alee_attempt_2024-01-02-03-04-05_o.txt"], ["alee"]),
        (["101-202 - Ann Lee - Jan 2, 2024 304 PM/o.txt"], ["Ann Lee"]),
        (["team_a_1_501_o.txt", "team_b_2_502_o.txt"], ["team_a", "team_b"]),
        (["LATE_anon_x7Kq2_501_o.txt", "anon_9bQ3z_text.html"], ["anon_9bQ3z", "anon_x7Kq2"]),
        (
            [f"hw_1_{user}_attempt_2026-01-02-03-04-05_o.txt" for user in ("a_lee", "b_lee")],
            ["a_lee", "b_lee"],
        ),
        (["hw_1_2_ann.txt", "hw_1_2_bo.txt"], ["hw_1_2_ann", "hw_1_2_bo"]),
        ([f"{FORM}/out - Ann Lee.txt", f"{FORM}/out - Bo Wu.txt"], ["Ann Lee", "Bo Wu"]),
        (["Ann - My Work.txt", "Bo - My Work.txt"], ["Ann - My Work", "Bo - My Work"]),
        (["ann/a - Part One.txt", "ann/a - Part Two.txt", "bo/a.txt"], ["ann", "bo"]),
        (["ann.txt", "bo.txt", "ladder.py"], ["ann", "bo", "ladder"]),
        (["a/" * 2000 + "o.txt"], ["a"]),
    ],
)
def test_students_are_named_as_course_sites_name_them(paths, students):
    assert [each.student for each in students_in(paths)] == students


@pytest.mark.parametrize(
    ("paths", "files"),
    [
        (["ann_1_2_Ladder.java", "ann_1_3_my_list-1.java"], ["Ladder.java", "my_list.java"]),
        (["ann_LATE_1_2_Ladder-12.java"], ["Ladder.java"]),
        (["ann_1_2_out-1.txt", "ann_1_3_out-2.txt"], ["out-1.txt", "out-2.txt"]),
        (["ann_7_assignsubmission_file/src/Ladder-1.java"], ["src/Ladder-1.java"]),
        (["ann_7_assignsubmission_file_my_list.c"], ["my_list.c"]),
        (["ann_7_assignsubmission_onlinetext_/onlinetext.html"], ["onlinetext.html"]),
        (["T_ann_attempt_2026-03-04-15-04-05_my_list.c"], ["my_list.c"]),
        (["1-2 - ann - Mar 4, 2026 304 PM - a - b.c", "index.html"], ["a - b.c"]),
        (
            [
                f"{FORM}/Code (File responses)/a - b - ann.c",
                f"{FORM}/Task (Responses).xlsx",
                f"{FORM}/Output (File responses)/out - ann.txt",
            ],
            ["a - b.c", "out.txt"],
        ),
    ],
)
def test_files_have_the_names_that_their_student_gave_them(paths, files):
    assert files_of(paths) == {"ann": files}


def test_a_students_zips_are_unpacked_without_what_tools_add():
    junk = dict.fromkeys([".git/config", "__MACOSX/._a", "hw/venv/x.py", "__pycache__/a.pyc"], "x")
    project = {
        "hw/a.py": "x",
        "hw/more.zip": zipped({"b.py": "x"}),
        "hw/lib.jar": zipped({"c": ""}),
    }
    download = {"ann/hw.zip": zipped(project | junk), "bo/o.docx": docx(paragraph("x"))}
    assert files_of(download) == {"ann": ["hw/a.py", "hw/lib.jar", "hw/b.py"], "bo": ["o.docx"]}


def test_canvas_adds_no_line_to_typed_text():
    (ann,) = students_in({"ann_1_text.html": "<h1>Word ladders: Ann</h1><div>cat cot</div>"})
    assert ann.load()[0].data == b"<div>cat cot</div>"


def test_a_receipt_gives_the_users_name_and_is_no_work():
    stem = "hw_1_a_lee_attempt_2026-03-04-15-04-05"
    (ann,) = students_in({f"{stem}.txt": "Name: Ann Lee (a_lee)\r\nAssignment: hw_1"})
    assert ann.student == "a_lee"
    with pytest.raises(InputError, match="latest attempt has no file"):
        ann.load()


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("Mar 9, 2026 304 PM", "Mar 10, 2026 304 PM"),
        ("Mar 4, 2026 1259 PM", "Mar 4, 2026 104 PM"),
        ("Mar 4, 2026 111 AM", "Mar 4, 2026 1001\u202fAM"),
        ("30 September 2026 2359", "1 October, 2026 901"),
    ],
)
def test_the_latest_attempt_counts(earlier, later):
    attempts = [f"1-2 - ann - {later}/new.txt", f"1-2 - ann - {earlier}/old.txt"]
    assert files_of(attempts) == {"ann": ["new.txt"]}


def test_a_file_sent_twice_to_a_form_goes_by_its_time():
    def sent_on(*days):
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, day in zip(("o - Ann.txt", "o - Ann(1).txt"), days, strict=True):
                when = (2026, 3, day, 0, 0, 0)
                archive.writestr(zipfile.ZipInfo(f"{FORM}/{name}", when), f"day {day}")
        return students_in(packed.getvalue())

    (ann,) = sent_on(15, 4)
    assert [(file.name, file.data) for file in ann.load()] == [("o.txt", b"day 15")]
    (ann,) = sent_on(5, 5)
    with pytest.raises(InputError, match="which attempt is the later"):
        ann.load()


def test_attempts_in_an_unknown_order_are_not_guessed_at():
    (ann,) = students_in([f"1-2 - ann - {day} mars 2026 1504/o.txt" for day in (9, 10)])
    with pytest.raises(InputError, match="which attempt is the later"):
        ann.load()
    assert files_of(["1-2 - ann - 9 mars 2026 1504/o.txt"]) == {"ann": ["o.txt"]}


def test_a_class_inside_a_zip_is_still_a_class():
    canvas, brightspace = ((CLASSES / f"{s}.zip").read_bytes() for s in ("canvas", "brightspace"))
    assert files_of({"week/submissions.zip": canvas}) == files_of(canvas)
    sections = {"a.zip": canvas, "b.zip": brightspace, "late.zip": zipped({"a": "", "b": ""})}
    assert files_of(sections) == files_of(canvas) | files_of(brightspace) | {"late": ["a", "b"]}
    assert list(files_of({"all.zip": zipped({"ann.txt": "", "bo.txt": ""})})) == ["ann", "bo"]


@pytest.mark.parametrize(
    ("work", "reason"),
    [
        (zipped({"o.txt": "x"})[:-30], "cut off"),
        (zipped({"o.txt": "x" * 200_000}), "over the limit"),
        (zipped({f"{n}.txt": "x" * 60_000 for n in range(9)}), "over the limit"),
        (zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"o": ""})})})}), "too many"),
        (zipped({"o.txt": "x"}, zipfile.ZIP_BZIP2), "can't open"),
        (b"x" * 200_000, "over the limit"),
    ],
    ids=["cut off", "huge", "huge in all", "deep", "unknown packing", "huge itself"],
)
def test_one_students_zip_costs_the_others_nothing(work, reason):
    others = {f"s{n}.zip": zipped({"o.txt": "x" * 90_000}) for n in range(5)}
    ann, *rest = students_in({"ann.zip": work} | others)
    with pytest.raises(InputError, match=reason):
        ann.load()
    assert [len(each.load()[0].data) for each in rest] == [90_000] * 5


def test_work_that_runs_out_of_time_or_memory_is_not_marked_in_part(monkeypatch):
    ann, _ = students_in({"ann/a.rtf": "cat cot", "ann/b.rtf": "cot cog", "bo.txt": ""})
    clock = [0]
    monkeypatch.setattr("time.monotonic", lambda: clock[0])

    def slow(file):
        clock[0] += 10
        return file.data.decode()

    def greedy(file):
        raise MemoryError

    checker = Checker(Assignment("ladder"), WordGraph(["cat", "cot", "cog"]))
    assert checker.mark(ann, slow, deadline=5).summary == OUT_OF_TIME
    assert checker.mark(ann, slow, deadline=500).points == 10
    assert "not enough memory" in checker.mark(ann, greedy).summary


@pytest.mark.parametrize(
    ("paths", "in_a_folder", "in_a_zip"),
    [
        (["ann/ladder.py", "ann/queue.py"], ["ann"], ["ladder", "queue"]),
        (["ann/a.c", "ann/b.c", "ann/notes.txt"], ["ann"], ["a", "b", "notes"]),
        (["hw/ann/a.py", "hw/ann/b.py"], ["hw"], ["ann"]),
        (["ladder.py", "main.py"], ["ladder", "main"], ["ladder", "main"]),
        (["hw/all/ann_1_501_a.py", "hw/all/bo_2_502_a.py"], ["ann", "bo"], ["ann", "bo"]),
    ],
)
def test_each_entry_is_a_student_and_a_zip_of_one_folder_is_that_folder(
    paths, in_a_folder, in_a_zip
):
    files = [StoredFile(path, 0, bytes) for path in paths]
    assert [each.student for each in submissions_among("c", files, LIMITS, False)] == in_a_folder
    assert list(files_of(paths)) == in_a_zip


@pytest.mark.parametrize("added", ["", "-7", "-0b9e6a52-31c4-4f0e-9d7a-5c2f81e3ab46"])
def test_canvas_renames_an_upload_that_is_sent_again(added):
    stored = StoredFile(f"ann_12_5001_Ladder{added}.java", 1, lambda: b"x")
    (student,) = submissions_among("work", [stored], ReadingLimits())
    assert [file.name for file in student.load()] == ["Ladder.java"]

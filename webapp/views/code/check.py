"""Check a student's output or mark a class, and hand out the kits. Nothing here runs any code."""

import time
from collections.abc import Sequence
from functools import cache

from flask import Blueprint, request
from werkzeug.exceptions import RequestEntityTooLarge

from webapp.core.checking import exports, samples
from webapp.core.checking.assignment import Assignment, TaskName
from webapp.core.checking.course_sites.gradebooks import HOW_TO_DOWNLOAD, Gradebook
from webapp.core.checking.course_sites.submissions import (
    Submission,
    one_submission,
    students_work,
    submissions_among,
)
from webapp.core.checking.kits import kit
from webapp.core.checking.report import Overrides, Report, tally
from webapp.core.errors import InputError, TooLarge
from webapp.core.reading import ReadingLimits
from webapp.core.reading.archives import StoredFile
from webapp.core.reading.verbatim import text_of
from webapp.library import bundled
from webapp.services import services
from webapp.settings import MB
from webapp.views.code.marking_form import (
    DEFAULTS,
    checker_for,
    chosen_assignment,
    chosen_task,
    fill_in,
)
from webapp.views.code.sent_files import SentFiles, as_base64
from webapp.views.library.uploading import MOST_FILES
from webapp.web.form import Form
from webapp.web.limits import limits
from webapp.web.rendering import Page, Result, download, show, show_error
from webapp.web.roles import require_teacher

blueprint = Blueprint("code_check", __name__)

OWN_SECONDS, CLASS_SECONDS = 30, 180


@blueprint.route("/check", methods=["GET", "POST"])
def output() -> Page:
    try:
        form = Form(DEFAULTS, request.form if request.method == "POST" else None)
    except RequestEntityTooLarge:
        limit = f"{services().settings.file_mb} MB or {MOST_FILES} files"
        advice = "Put the files in one .zip, or use the command wordwalk check."
        error = TooLarge(f"This is over the limit of {limit}. {advice}", "file")
        return show_error("code/output", Form(DEFAULTS), error)
    if request.method != "POST":
        return show("code/output", form, lambda: _example(form))
    with SentFiles(form) as sent:
        return show("code/output", form, lambda: _check(form, sent), sent=sent)


@blueprint.get("/check/kit")
def task_kit() -> Page:
    task = chosen_task(Form(DEFAULTS))
    return download(_kit(task), f"{task}-kit.zip", "application/zip")


def _example(form: Form) -> Result:
    """A faulty program's output, checked. It suits only the data that it was written for."""
    task = chosen_task(form)
    out_of = Assignment(task).with_typed(points=form["points"]).points
    if form["who"] == "class" or form.was_sent("dictionary", "text", "n", "pairs"):
        return {}
    example = Form(DEFAULTS | samples.SETTINGS[task])
    check = checker_for(chosen_assignment(example), example, SentFiles(example))
    report = check(samples.OUTPUTS[task])
    return {"report": report, "example": samples.OUTPUTS[task], "out_of": out_of}


def _check(form: Form, sent: SentFiles) -> Result:
    is_class = form["who"] == "class" or (not form["who"] and sent.may_be_a_class())
    if is_class:
        require_teacher()
    with (limits().class_checks if is_class else limits().own_checks).turn():
        form["who"] = "class" if is_class else "me"
        fill_in(form, sent)
        return _check_class(form, sent) if is_class else _check_own(form, sent)


def _check_own(form: Form, sent: SentFiles) -> Result:
    assignment = chosen_assignment(form)
    files, deadline = sent.work(), time.monotonic() + OWN_SECONDS
    if not (files or form["output"].strip()):
        raise InputError("Paste what the program printed, or choose a file.", "output")
    if sum(bool(student.site) for student in _students(files)) > 1:
        form["who"] = "class"
        raise InputError("This is a whole class's work. Press Check to mark it as one.", "file")
    checker = checker_for(assignment, form, sent)
    try:
        own = one_submission("", students_work(files), _limits())
        report = (
            checker.mark(own, sent.printed_text, deadline) if files else checker(form["output"])
        )
    except InputError as reason:
        report = Report.refusing(reason)
    return _result(form, [report], sent=sent, report=report, out_of=assignment.points)


def _check_class(form: Form, sent: SentFiles) -> Result:
    assignment = chosen_assignment(form)
    out_of, deadline = assignment.points, time.monotonic() + CLASS_SECONDS
    if not (students := _students(sent.work())):
        raise InputError("Choose the zip from your course site, or each student's file.", "file")
    for file in sent.chosen_in("overrides_file"):
        form["overrides"] = text_of(file, sent.cells)
    overrides = Overrides(form["overrides"], [each.student for each in students], out_of)
    checker = checker_for(assignment, form, sent)
    rows = [
        overrides.applied_to(checker.mark(each, sent.printed_text, deadline)) for each in students
    ]
    tables = _tables(students, rows, assignment)
    return _result(
        form, rows, sent=sent, rows=rows, tally=tally(rows), out_of=out_of, tables=tables
    )


def _result(form: Form, reports: Sequence[Report], /, **context: object) -> Page:
    page = show("code/output", form, dict, **context)
    page.status_code = 400 if all(report.points is None for report in reports) else 200
    return page


def _tables(
    students: Sequence[Submission], rows: Sequence[Report], assignment: Assignment
) -> dict[str, object]:
    """The page carries the files itself, so that the server need keep nothing."""
    tables: dict[str, object] = {"csv": as_base64(exports.as_csv(rows, assignment.points))}
    for site in HOW_TO_DOWNLOAD:
        if any(each.site is site for each in students):
            try:
                gradebook = Gradebook(site, students, assignment)
                return tables | {"gradebook": gradebook, "file": as_base64(gradebook.as_csv(rows))}
            except InputError as reason:
                tables["no_gradebook"] = str(reason)
    return tables


def _students(files: Sequence[StoredFile]) -> list[Submission]:
    return submissions_among("Your files", files, _limits())


def _limits() -> ReadingLimits:
    room = services().settings.file_mb * MB
    return ReadingLimits(file_bytes=room, unpacked_bytes=room)


@cache
def _kit(task: TaskName) -> bytes:
    def read(name: str) -> str:
        return (bundled.DATA / name).read_text("utf-8")

    if task == "writer":
        data = {f"{name}.txt": bundled.read_text(name) for name in ("alice", "hamlet")}
        notices = ["texts/licences/nltk-gutenberg.xml", "texts/licences/shakespeare.txt"]
    else:
        data = {"dictionary.txt": "".join(f"{word}\n" for word in bundled.read_words("english"))}
        notices = ["dictionary/licences/scowl.txt"]
    data |= {name.partition("/")[2]: read(name) for name in notices}
    sheets = {"task.txt": read(f"kits/{task}.txt"), "assignment.toml": read(f"kits/{task}.toml")}
    return kit(task, sheets | data)

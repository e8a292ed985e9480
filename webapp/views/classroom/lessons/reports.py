"""A lesson's report: that of a class, or one that was kept in the library."""

from contextlib import suppress

from flask import Blueprint, redirect, request

from webapp.core.rounds.lessons.report import LessonReport
from webapp.library import lessons
from webapp.library.class_records import Classroom
from webapp.library.items import Deleted
from webapp.views.classroom.places import own_class
from webapp.views.form import Form, link
from webapp.views.rendering import Page, download, show
from webapp.views.roles import require_teacher
from webapp.views.visitor import owner, server

blueprint = Blueprint("class_reports", __name__)


@blueprint.get("/class/report")
def report() -> Page:
    found, classroom = _chosen_report(form := Form())
    return _unstored(show("classroom/lessons/report", form, report=found, classroom=classroom))


@blueprint.get("/class/report.csv")
def report_file() -> Page:
    found, _ = _chosen_report(Form())
    return _unstored(download(found.as_csv(), f"report-{found.date}.csv", "text/csv"))


@blueprint.post("/class/report")
def keep_or_delete() -> Page:
    """Keep a class's report in the library, or delete one that was kept."""
    form, store = Form(sent=request.form), server().library.store
    if not form["report"]:
        server().uploads.admit(request.remote_addr or "")
        kept = lessons.keep_report(store, _chosen_report(form)[0], owner())
        return redirect(link(".report", report=kept), 303)
    with suppress(Deleted):  # by the first half of a double click
        _chosen_report(form)
        store.delete(form["report"])
    return redirect(link("class_lessons.shelf", deleted=True), 303)


def _chosen_report(form: Form) -> tuple[LessonReport, Classroom | None]:
    require_teacher()
    if form["report"]:
        return lessons.kept_report(server().library.store, form["report"], owner()), None
    classroom = own_class(form)
    return server().class_lessons.report(classroom), classroom


def _unstored(page: Page) -> Page:
    """It names pupils, so the browser must keep no copy."""
    page.headers["Cache-Control"] = "no-store"
    return page

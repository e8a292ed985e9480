"""A lesson's report: that of a class, or one that was kept in the library."""

from flask import Blueprint, redirect, request

from webapp.core.classroom.lessons.report import LessonReport
from webapp.services import services
from webapp.storage.classes.records import Classroom
from webapp.views.classroom.places import own_class
from webapp.web.form import Form, link
from webapp.web.rendering import Page, download, show
from webapp.web.roles import require_teacher, upload_limit
from webapp.web.visitor import owner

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
    form, reports = Form(sent=request.form), services().reports
    if not form["report"]:
        upload_limit().admit()
        kept = reports.add(_chosen_report(form)[0], owner())
        return redirect(link(".report", report=kept.id), 303)
    reports.delete(form["report"], owner())
    return redirect(link("class_lessons.shelf", deleted=True), 303)


def _chosen_report(form: Form) -> tuple[LessonReport, Classroom | None]:
    require_teacher()
    if form["report"]:
        # It names students, so unlike a lesson it does not open for whoever has its link.
        reports = services().reports
        return reports.read(reports.own(form["report"], owner())), None
    classroom = own_class(form)
    return services().class_lessons.report(classroom), classroom


def _unstored(page: Page) -> Page:
    """It names students, so the browser must keep no copy."""
    page.headers["Cache-Control"] = "no-store"
    return page

"""A class's markbook, the report on one of its activities, and one student's work."""

from flask import Blueprint

from webapp.core.classroom.marks import ActivityMarks
from webapp.core.classroom.records import Activity
from webapp.core.classroom.spreadsheets import answers_csv, markbook_csv, report_csv
from webapp.core.errors import Missing
from webapp.core.names import file_name
from webapp.services import services
from webapp.views.classroom.places import own_activity, own_class, own_seat, unstored
from webapp.web.form import Form
from webapp.web.guards import allow_the_frame
from webapp.web.rendering import Page, download, show
from webapp.web.roles import require_teacher
from webapp.web.visitor import owner

blueprint = Blueprint("class_markbook", __name__)


@blueprint.get("/classes/markbook")
def markbook() -> Page:
    found = services().markbooks.of(classroom := own_class(form := Form()))
    page = show("classroom/classes/markbook", form, markbook=found, classroom=classroom)
    return allow_the_frame(unstored(page))


@blueprint.get("/classes/markbook.csv")
def markbook_file() -> Page:
    classroom = own_class(Form())
    return _spreadsheet(
        markbook_csv(services().markbooks.of(classroom)), classroom.name, "markbook"
    )


@blueprint.get("/classes/work")
def work() -> Page:
    """What one student answered in one activity, and the code that they handed in."""
    activity = own_activity(form := Form())
    seat = own_seat(activity.classroom, form["seat"])
    page = show(
        "classroom/classes/work",
        form,
        seat=seat,
        report=_report_on(activity),
        lesson=services().activities.lesson_of(activity),
        hand_ins=[each for each in services().lab_work.hand_ins(activity) if each.seat == seat.id],
    )
    return unstored(page)


@blueprint.get("/class/report")
def report() -> Page:
    activity = _chosen_activity(form := Form())
    lesson = services().activities.lesson_of(activity)
    page = show("classroom/classes/report", form, report=_report_on(activity), lesson=lesson)
    return allow_the_frame(unstored(page))


@blueprint.get("/class/report.csv")
def report_file() -> Page:
    activity = _chosen_activity(Form())
    table = report_csv(_report_on(activity), services().activities.lesson_of(activity))
    number = [each.id for each in services().activities.of(activity.classroom)].index(activity.id)
    return _spreadsheet(
        table, activity.classroom.name, f"{number + 1}", activity.title, activity.date
    )


@blueprint.get("/class/results.csv")
def results() -> Page:
    """Every answer in the class, or in one `activity` of it."""
    classroom, rounds = own_class(form := Form()), services().rounds
    seats = services().seats.of(classroom)
    activities = [own_activity(form)] if form["activity"] else services().activities.of(classroom)
    answered = (
        (column, rounds.answers(activity, column.round))
        for activity in activities
        for column in services().markbooks.report(activity, seats).columns
    )
    return _spreadsheet(answers_csv(answered, seats), classroom.name, "answers")


def _chosen_activity(form: Form) -> Activity:
    """An address from an earlier release may name a kept `report`, which is now a class."""
    require_teacher()
    if not form["report"]:
        return own_activity(form)
    activity = services().markbooks.kept_as(form["report"])
    if not activity or activity.classroom.teacher != owner():
        raise Missing("You have no such report. It may have been deleted.")
    return activity


def _report_on(activity: Activity) -> ActivityMarks:
    seats = [seat for seat in services().seats.of(activity.classroom) if not seat.removed]
    return services().markbooks.report(activity, seats)


def _spreadsheet(table: bytes, *name: str) -> Page:
    plain = " ".join(name).replace("/", "-").replace("\\", "-")
    return unstored(download(table, file_name(f"{plain}.csv"), "text/csv"))

"""The lab in a class: a student's checks and hand-in, and the teacher's copy of the code."""

from collections.abc import Sequence

from flask import Blueprint, request

from webapp.core.checking.lab.examination import StageResult
from webapp.core.checking.lab.stages import TRACK_TITLES, find_stage
from webapp.core.classroom.kinds.coding import Coding, as_zip, progress, read_source
from webapp.core.classroom.names import read_given_name
from webapp.core.errors import InputError
from webapp.services import services
from webapp.storage.classes.records import Classroom, Seat
from webapp.views.classroom.places import own_class
from webapp.web.form import Form
from webapp.web.rendering import Page, Result, download, show
from webapp.web.visitor import owner

blueprint = Blueprint("class_coding", __name__)


@blueprint.app_template_global()
def has_hand_ins(classroom: Classroom) -> bool:
    return services().classes.hand_ins.count(classroom) > 0


def coding_seat(track: str) -> Seat | None:
    """This browser's seat, if its class has been set a stage of the track."""
    classes = services().classes
    seat = classes.seat_of(owner())
    return seat if seat and classes.hand_ins.are_wanted(seat, track) else None


def report_progress(results: Sequence[StageResult]) -> None:
    """Put a check on the board, if this browser's class is in a round of the same track."""
    classes = services().classes
    if not (seat := classes.seat_of(owner())):
        return
    played = classes.round(seat.classroom, seat.classroom.round)
    if played and isinstance(played.task, Coding) and played.task.track == results[0].stage.track:
        answer = progress(results, classes.answer_of(seat, played.number))
        classes.save_answer(seat, played.number, answer)


@blueprint.post("/class/hand-in")
def hand_in() -> Page:
    form, classes = Form(sent=request.form), services().classes

    def work() -> Result:
        source, name = read_source(form["source"]), read_given_name(form["name"])
        classes.hand_ins.save(classes.seat_of(owner()), form["track"], source, name)
        return {"lines": len(source.splitlines())}

    return show("classroom/handed_in", form, work)


@blueprint.get("/class/code")
def read_code() -> Page:
    classroom = own_class(form := Form())
    by_track = {track: services().classes.hand_ins.of(classroom, track) for track in TRACK_TITLES}
    return show("classroom/hand_ins", form, classroom=classroom, by_track=by_track)


@blueprint.get("/class/code.zip")
def download_code() -> Page:
    classroom = own_class(form := Form({"track": "ladder"}))
    track = find_stage(form["track"], 1).track
    if not (hand_ins := services().classes.hand_ins.of(classroom, track)):
        raise InputError("Nobody has handed in code for that track yet.")
    response = download(as_zip(hand_ins), f"{track}-{classroom.code}.zip", "application/zip")
    response.cache_control.no_store = True
    return response

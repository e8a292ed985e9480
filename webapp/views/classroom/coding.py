"""The lab in a class: a seat's code, its checks and its hand-in, and the teacher's copy."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import partial

from flask import Blueprint, make_response, request

from webapp.core.checking.lab.examination import StageResult
from webapp.core.checking.lab.stages import find_stage
from webapp.core.classroom.answers import HandIn
from webapp.core.classroom.kinds.coding import (
    as_zip,
    last_stage_set,
    read_source,
    set_in,
)
from webapp.core.classroom.names import read_name
from webapp.core.classroom.records import Activity, Seat
from webapp.core.errors import InputError, NotAllowed
from webapp.services import services
from webapp.storage.classes.lab_work import Draft
from webapp.storage.classes.sittings import Place
from webapp.views.classroom.places import (
    LARGEST_ID,
    activity_in,
    current_place,
    own_activity,
    own_class,
    unstored,
    why_shut,
)
from webapp.web.form import Form
from webapp.web.guards import allow_the_frame
from webapp.web.rendering import Page, Result, download, show

blueprint = Blueprint("class_coding", __name__)


@dataclass(frozen=True)
class Piece:
    """A hand-in, with whose it is, what it was for, and the last `stage` that was set there."""

    activity: Activity
    seat: Seat
    hand_in: HandIn
    stage: int

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.hand_in.source.encode()).hexdigest()


def wanting_code(place: Place, track: str) -> Activity | None:
    """Where this student's work on a track counts: the activity in view, or else the newest."""
    newest_first = reversed(services().activities.open_to(place.classroom))
    for activity in filter(None, [place.activity, *newest_first]):
        if set_in(services().rounds.of(activity), track) and not place.seat.removed:
            return activity
    return None


def report_progress(results: Sequence[StageResult], form: Form) -> None:
    """Count a student's check in each round of its track that their activity has had."""
    track, rounds, place = results[0].stage.track, services().rounds, current_place(form["student"])
    if place and place.is_confirmed and (activity := _activity_for(place, track, form)):
        for number, task in set_in(rounds.of(activity), track).items():
            if not why_shut(place, activity):
                rounds.revise_answer(place, activity, number, partial(task.after_check, results))


@blueprint.get("/class/draft")
def is_still_seated() -> Page:
    place = current_place(Form()["student"])
    return make_response("", 204 if place and place.is_confirmed else 409)


@blueprint.post("/class/draft")
def save_draft() -> Page:
    """Keep a seat's code. The reply has any `newer` code from another device, or a `refusal`."""
    form, lab_work = Form(sent=request.form), services().lab_work
    try:
        if not (place := current_place(form["student"] or "none")):
            raise NotAllowed(f"{why_shut(None, None)} Your latest changes were not kept.")
        track, edit = find_stage(form["track"], 1).track, form.nearest("edit", 0, LARGEST_ID)
        draft = Draft(read_source(form["source"]), form["passed"][:9], form["writer"][:40], edit)
        is_kept = lab_work.save_draft(place, track, draft, form["over"])
    except InputError as refusal:
        return make_response({"refusal": str(refusal)}, 409)
    newer = None if is_kept else lab_work.draft_of(place.seat, track)
    return make_response({"newer": newer and asdict(newer)})


@blueprint.post("/class/hand-in")
def hand_in() -> Page:
    form = Form(sent=request.form)

    def work() -> Result:
        source, name, track = read_source(form["source"]), read_name(form["name"]), form["track"]
        if not source.strip():
            raise InputError("There is no code to hand in. Write some first.")
        place = current_place(form["student"])
        activity = _activity_for(place, track, form) if place else None
        is_set = activity and set_in(services().rounds.of(activity), track)
        if not (place and activity and is_set) or why_shut(place, activity):
            is_shut = not place or place.seat.removed or (activity and activity.closed)
            reason = (
                why_shut(place, activity)
                if is_shut
                else "Your teacher has not set this track, or has closed it."
            )
            raise NotAllowed(
                f"{reason} Your code was not handed in, but it is still here. Download it, and "
                "give the file to your teacher."
            )
        services().lab_work.hand_in(place, activity, track, source)
        if name and not place.seat.name:
            services().seats.rename(place.seat, name)
        return {"lines": len(source.splitlines())}

    return show("classroom/handed_in", form, work)


@blueprint.get("/class/code")
def read_code() -> Page:
    classroom = own_class(form := Form())
    page = show("classroom/classes/code", form, classroom=classroom, pieces=list(pieces_of(form)))
    return allow_the_frame(unstored(page))


@blueprint.get("/class/code.zip")
def download_code() -> Page:
    """One track's code. Without an `activity`, it has each student's from their newest."""
    classroom = own_class(form := Form({"track": "ladder"}))
    track = find_stage(form["track"], 1).track
    chosen = [(each.seat, each.hand_in) for each in pieces_of(form) if each.hand_in.track == track]
    if not chosen:
        raise InputError("Nobody has handed in code for that track yet.")
    return unstored(download(as_zip(chosen), f"{track}-{classroom.code}.zip", "application/zip"))


def _activity_for(place: Place, track: str, form: Form) -> Activity | None:
    return activity_in(place, form) if form["activity"] else wanting_code(place, track)


def pieces_of(form: Form) -> Iterator[Piece]:
    """The code that was handed in to the teacher's class, or to one `activity` of it."""
    classroom = own_class(form)
    seats = [seat for seat in services().seats.of(classroom) if not seat.removed]
    activities = [own_activity(form)] if form["activity"] else services().activities.of(classroom)
    for activity in activities:
        hand_ins = services().lab_work.hand_ins(activity)
        rounds = services().rounds.of(activity) if hand_ins else []
        for seat in seats:
            for each in (each for each in hand_ins if each.seat == seat.id):
                yield Piece(activity, seat, each, last_stage_set(rounds, each.track))

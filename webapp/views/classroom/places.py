"""The classes that this browser teaches, and those in which it has a seat."""

from webapp.core.classroom.records import Activity, Classroom, Seat
from webapp.core.errors import InputError, Missing, NotAllowed
from webapp.services import services
from webapp.storage.classes.sittings import Place
from webapp.web.form import Form, link
from webapp.web.rendering import Page
from webapp.web.roles import is_teacher, require_teacher
from webapp.web.visitor import owner

LARGEST_ID = 2**62


def taught() -> list[Classroom]:
    """This browser's classes, the newest first. They are shut while it is signed out."""
    return services().classes.taught_by(owner()) if is_teacher() else []


def running() -> Activity | None:
    """What this teacher has on the board."""
    return services().activities.on_board_of(owner()) if is_teacher() else None


def steered() -> Activity:
    """What this browser has on the board, as the teacher or as the teacher's phone."""
    if not (activity := running() or services().classes.with_remote(owner())):
        raise NotAllowed(
            "This browser is not running a class. Choose Class to open one. If this is the "
            "teacher's phone, press Notes and answers on the board to connect it again."
        )
    return activity


def own_class(form: Form) -> Classroom:
    """This browser's class that the form names, or else its newest.

    A wrong code and another teacher's code get the same refusal, so that codes cannot be probed.
    """
    require_teacher()
    code = form["class"] or form["code"]
    found = services().classes.with_code(code) if code else next(iter(taught()), None)
    if not found or found.teacher != owner():
        raise NotAllowed(
            "Only the teacher who opened a class can do that, and only until the class is deleted."
        )
    return found


def own_activity(form: Form) -> Activity:
    """The activity that the form names, or else the class's on the board, or else its newest."""
    activities = services().activities.of(own_class(form))
    if form["activity"]:
        activities = [each for each in activities if str(each.id) == form["activity"]]
    if not activities:
        raise Missing(
            "This class has no such lesson, homework or rounds. It may have been deleted."
        )
    return max(activities, key=lambda each: (each.on_board, each.id))


def own_seat(classroom: Classroom, seat_id: str) -> Seat:
    for seat in services().seats.of(classroom):
        if str(seat.id) == seat_id:
            return seat
    raise Missing("This class has no such student. The seat may have been merged or deleted.")


def chosen_class(form: Form) -> Classroom | None:
    """The class that a form for starting something asks for. None means a quick one."""
    if form.is_on("quick") or not form.was_sent("class"):
        return None
    if not form["class"]:
        raise InputError("Choose a class first.", "class")
    return own_class(form)


def classes_to_choose_from() -> list[Classroom]:
    """The teacher's named classes, and a quick one while it is on the board."""
    on_board = (activity := running()) and activity.classroom
    chosen = [each for each in taught() if not each.is_quick or each == on_board]
    return sorted(chosen, key=lambda each: each.name.casefold())


def places() -> list[Place]:
    return services().sittings.places_of(owner()) if owner() else []


def current_place(seat_id: str = "") -> Place | None:
    """This browser's place at the seat that a form was for, or else the one that it chose last."""
    return next((each for each in places() if seat_id in ("", str(each.seat.id))), None)


def why_shut(place: Place | None, activity: Activity | None) -> str:
    """Why nothing can be sent from this place to this activity, or "" if it can."""
    if not place:
        if places():
            return "Someone else has taken a seat in this browser since that page was opened."
        return "This browser is not in a class."
    if place.seat.removed:
        return "Your teacher has removed you from this class."
    if not activity or activity.closed:
        what = "homework" if activity and activity.homework else "lesson"
        return f"Your teacher has closed this {what}."
    return ""


def activity_in(place: Place, form: Form) -> Activity | None:
    """The activity of this place's class that a student's form is for."""
    if not form["activity"]:
        return place.activity
    activity = services().activities.with_id(form.nearest("activity", 0, LARGEST_ID))
    return activity if activity and activity.classroom.id == place.classroom.id else None


def class_link(endpoint: str, classroom: Classroom, /, **values: object) -> str:
    return link(endpoint, **{"class": classroom.code}, **values)


def unstored(page: Page) -> Page:
    """A page that names students, or holds their work. The browser must keep no copy of it."""
    page.headers["Cache-Control"] = "no-store"
    return page

"""The classes that this browser can go back to, as a student or as their teacher."""

from webapp.core.errors import NotAllowed
from webapp.services import services
from webapp.storage.classes.records import Classroom, Seat
from webapp.web.form import Form
from webapp.web.roles import is_teacher, require_teacher
from webapp.web.visitor import owner


def taught() -> list[Classroom]:
    """This browser's classes, the newest first. They are shut while it is signed out."""
    return services().classes.taught_by(owner()) if is_teacher() else []


def running_class() -> Classroom | None:
    """The class that this browser has opened and not yet ended. Homework does not count."""
    return next((each for each in taught() if not (each.ended or each.homework)), None)


def own_class(form: Form) -> Classroom:
    """This browser's class that the form names, or else its newest.

    A wrong code and another teacher's code get the same refusal, so that codes cannot be probed.
    """
    require_teacher()
    for classroom in taught():
        if form["code"] in ("", classroom.code):
            return classroom
    raise NotAllowed(
        "Only the teacher who opened a class can do that, and only until the class is deleted."
    )


def steered_class() -> Classroom:
    """The running class that this browser teaches, or for which it is the teacher's phone."""
    classroom = running_class() or services().classes.with_remote(owner())
    if not classroom or classroom.ended:
        raise NotAllowed(
            "This browser is not running a class. Choose Class to open one. If this is the "
            "teacher's phone, press Notes and answers on the board to connect it again."
        )
    return classroom


def live_seat() -> Seat | None:
    """This browser's seat, if it can still play from it."""
    seat = services().classes.seat_of(owner())
    return seat if seat and not seat.classroom.ended and not seat.student.removed else None


def places() -> dict[str, object]:
    """What the page for joining offers besides its form."""
    earlier = [each for each in taught() if each.ended or each.homework]
    return {"seat": live_seat(), "running": running_class(), "earlier": earlier}

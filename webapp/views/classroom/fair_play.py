"""Keep the answers to a class's rounds from any browser that has a seat in it."""

from collections.abc import Collection, Sequence

from flask import Blueprint, request

from webapp.core.classroom.catalogue import KINDS
from webapp.core.classroom.lessons.lesson import Step
from webapp.core.classroom.records import Activity
from webapp.core.errors import NotAllowed, quoted
from webapp.services import services
from webapp.views.classroom.places import places
from webapp.web.visitor import owner

blueprint = Blueprint("class_fair_play", __name__)

# The blueprints of a tool's pages begin with its name.
_TOOLS = tuple({task.given_away_by for task in KINDS.values()} - {""})
_HARMLESS = "ladder_meanings"


def withhold_answers(prompts: Collection[str], steps: Sequence[Step] = ()) -> None:
    """Refuse a browser, even a teacher's, that is a student where any of these is being asked."""
    for activity in _attended():
        lesson = services().activities.lesson_of(activity)
        asked = [each.task for each in services().rounds.of(activity) if not each.revealed]
        is_given = lesson and any(step in lesson.steps for step in steps)
        if is_given or any(task.right_answer and task.prompt in prompts for task in asked):
            raise NotAllowed(
                f"This browser is a student in class {activity.classroom.code}, so it cannot see "
                f"these answers until {quoted(activity.title)} is closed there."
            )


@blueprint.before_app_request
def _close_the_tools() -> None:
    """While a student's class plays a round, close the tool that would give it away."""
    page = request.blueprint or ""
    if page == _HARMLESS or not page.startswith(_TOOLS):
        return
    for activity in (each for each in _attended() if each.is_in_session):
        played = services().rounds.numbered(activity, activity.round)
        tool = played.task.given_away_by if played and not played.revealed else ""
        if tool and page.startswith(tool):
            raise NotAllowed(
                "This page would give away the round that your class is playing. It opens again "
                "after the reveal. Choose Class to go back to the round."
            )


def _attended() -> list[Activity]:
    """What is open in the classes of other teachers in which this browser has a seat."""
    seated = [each.classroom for each in places() if not each.seat.removed]
    others = [classroom for classroom in seated if classroom.teacher != owner()]
    return [each for classroom in others for each in services().activities.open_to(classroom)]

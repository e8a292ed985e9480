"""Keep the answers to a class's rounds from any browser that has a seat in it."""

from collections.abc import Collection, Sequence

from flask import Blueprint, request

from webapp.core.classroom.kinds.question import Question
from webapp.core.classroom.lessons.lesson import Step
from webapp.core.errors import NotAllowed
from webapp.services import services
from webapp.web.visitor import owner

blueprint = Blueprint("class_fair_play", __name__)

# How the blueprints begin whose pages would give away each kind of round.
_GIVEN_AWAY_BY = {"race": "ladder", "word": "writer", "author": "writer"}
_HARMLESS = "ladder_meanings"


def withhold_answers(prompts: Collection[str], steps: Sequence[Step] = ()) -> None:
    """Refuse a browser, even a teacher's, that is a student where any of these is being asked."""
    classes = services().classes
    for classroom in classes.attended_by(owner()):
        given = services().class_lessons.lesson_of(classroom).steps if classroom.has_lesson else ()
        asked = [each.task for each in classes.rounds(classroom) if not each.revealed]
        if any(step in given for step in steps) or any(
            isinstance(task, Question) and task.prompt in prompts for task in asked
        ):
            raise NotAllowed(
                f"This browser is a student in class {classroom.code}, so it cannot see these "
                "answers until that class ends, or its teacher removes you from it."
            )


@blueprint.before_app_request
def _close_the_tools() -> None:
    """While a student's class plays a round, close the tool that would give it away."""
    page, classes = request.blueprint or "", services().classes
    if page == _HARMLESS or not page.startswith(tuple(_GIVEN_AWAY_BY.values())) or not owner():
        return
    for classroom in classes.attended_by(owner()):
        played = classes.round(classroom, classroom.round) if classroom.is_in_session else None
        if (
            played
            and not played.revealed
            and page.startswith(_GIVEN_AWAY_BY.get(played.task.kind, ()))
        ):
            raise NotAllowed(
                "This page would give away the round that your class is playing. It opens again "
                "after the reveal. Choose Class to go back to the round."
            )

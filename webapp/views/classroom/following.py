"""Where a lesson has got to for this browser, and the bar that says so above every page."""

from dataclasses import dataclass
from functools import cached_property

from flask import g, request

from webapp.core.classroom.lessons.lesson import Lesson, Step
from webapp.core.classroom.records import Activity, Round
from webapp.services import services
from webapp.storage.classes.sittings import Place
from webapp.views.classroom.places import current_place, running
from webapp.views.classroom.step_items import missing_item
from webapp.web.form import link
from webapp.web.visitor import owner


@dataclass(frozen=True)
class Bar:
    """`place` is None for the teacher. Loose rounds are followed as a lesson with no steps."""

    activity: Activity
    lesson: Lesson
    played: Round | None
    place: Place | None = None

    @property
    def number(self) -> int:
        return self.activity.step

    @property
    def step(self) -> Step | None:
        return self.lesson.step(self.number)

    @property
    def is_over(self) -> bool:
        return self.activity.is_over

    @property
    def closing(self) -> str:
        """What Next does to the round before it moves on, if anything."""
        played = self.played
        is_open = played and not played.revealed and not self.lost_upload_message
        return played.task.closing if played and is_open else ""

    @property
    def back_reopens(self) -> bool:
        return bool(self.played and self.played.revealed)

    @property
    def spot(self) -> str:
        """A value that changes whenever this browser must go to another page."""
        seat_id = self.place.seat.id if self.place else 0
        return f"{seat_id}.{self.activity.id}.{self.number}.{self.activity.round}"

    @cached_property
    def lost_upload_message(self) -> str:
        """A message that names the step, if it needs an upload that has been deleted.

        A round that is over, was added later or has its passages stored needs none of the step's.
        """
        played = self.played
        if played and (played.revealed or played.ticket or played.task.outlasts_its_item):
            return ""
        is_led = self.place and not self.activity.homework
        fate = f"has been deleted. {'Wait for the next step' if is_led else 'Press Next to go on'}."
        return missing_item(self.number, self.step, fate) if self.step else ""

    @cached_property
    def elsewhere(self) -> str:
        """The address of the step's page, unless the board or the class's own page shows it."""
        if self.lost_upload_message:
            return ""
        if self.played:
            page = self.played.task.page if self.place else ""
        else:
            own_kind = "explore" if self.place else "show"
            is_theirs = self.step and (self.activity.homework or self.step.kind == own_kind)
            page = self.step.address if self.step and is_theirs else ""
        return page and request.script_root + page

    @property
    def address(self) -> str:
        return self.elsewhere or link("class_phone.play" if self.place else "class_board.board")

    @cached_property
    def is_overtaken(self) -> bool:
        """Whether this is another step's page, as when the teacher moves on while it loads."""
        explored = (step for step in self.lesson.steps if step.kind == "explore")
        is_at_its_own = self.step and _is_requested(self.step)
        return bool(self.place) and not is_at_its_own and any(map(_is_requested, explored))

    @property
    def poll_address(self) -> str:
        """Where any other page asks for news. One that names no spot is sent on."""
        revision = self.place.revision if self.place else self.activity.phase
        known = {} if self.is_overtaken else {"revision": revision, "spot": self.spot}
        return link("class_giving.follow", student=bool(self.place), **known)


def bar_for_teacher(activity: Activity | None) -> Bar | None:
    return _bar(activity, None) if activity and activity.steps else None


def bar_for_student(place: Place | None, with_loose_rounds: bool = False) -> Bar | None:
    if not (place and place.activity and place.is_confirmed) or place.seat.removed:
        return None
    return _bar(place.activity, place) if place.activity.steps or with_loose_rounds else None


def bar_away_from_class() -> Bar | None:
    """The bar for any other page, until the lesson is over. The lab has one for loose rounds too.

    Homework, which lasts for weeks, has one only at a step that shows such a page.
    """
    if not owner():
        return None
    is_in_the_lab = request.blueprint == "code_lab"
    bar = bar_for_teacher(running()) or bar_for_student(current_place(), is_in_the_lab)
    if not bar or bar.is_over:
        return None
    if bar.activity.homework and not (bar.elsewhere or bar.lost_upload_message):
        return None
    if bar.place and not (bar.activity.homework or bar.activity.is_in_session):
        return None
    g.has_task_on_top = bool(bar.place and bar.elsewhere)
    return bar


def announce_loss() -> None:
    """After this browser deletes an upload, redraw its class's screens if the step needs it."""
    if (bar := bar_for_teacher(running())) and bar.lost_upload_message:
        services().activities.redraw(bar.activity)


def _bar(activity: Activity, place: Place | None) -> Bar:
    played = services().rounds.numbered(activity, activity.round) if activity.round else None
    lesson = services().activities.lesson_of(activity) or Lesson(activity.title)
    return Bar(activity, lesson, played, place)


def _is_requested(step: Step) -> bool:
    return step.page == request.path and step.fields == request.args.to_dict(flat=False)

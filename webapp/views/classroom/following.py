"""Where a lesson has got to for this browser, and the bar that says so above every page."""

from dataclasses import dataclass
from functools import cached_property

from flask import g, request

from webapp.core.classroom.kinds.author import AuthorOrMachine
from webapp.core.classroom.kinds.coding import Coding
from webapp.core.classroom.lessons.lesson import Lesson, Step
from webapp.services import services
from webapp.storage.classes.records import Classroom, Round, Seat
from webapp.views.classroom.places import live_seat, running_class
from webapp.views.classroom.step_items import missing_item
from webapp.web.form import link
from webapp.web.visitor import owner


@dataclass(frozen=True)
class Bar:
    """`seat` is None for the teacher."""

    classroom: Classroom
    lesson: Lesson
    played: Round | None
    seat: Seat | None = None

    @property
    def number(self) -> int:
        return self.classroom.step or 0

    @property
    def step(self) -> Step | None:
        return self.lesson.step(self.number)

    @property
    def is_over(self) -> bool:
        return self.number > len(self.lesson.steps)

    @property
    def next_reveals(self) -> bool:
        """Whether Next closes the round first. A stage of the lab has nothing to reveal."""
        played = self.played
        is_open = played and not played.revealed and not isinstance(played.task, Coding)
        return bool(is_open and not self.lost_upload_message)

    @property
    def place(self) -> str:
        """A value that changes whenever this browser must go to another page."""
        return f"{self.classroom.id}.{self.number}.{self.classroom.round}"

    @cached_property
    def lost_upload_message(self) -> str:
        """A message that names the step, if it needs an upload that has been deleted.

        A round that is over, was added later or has its passages stored needs none of the step's.
        """
        played = self.played
        if played and (
            played.revealed or played.ticket or isinstance(played.task, AuthorOrMachine)
        ):
            return ""
        is_led = self.seat and not self.classroom.homework
        fate = f"has been deleted. {'Wait for the next step' if is_led else 'Press Next to go on'}."
        return missing_item(self.number, self.step, fate) if self.step else ""

    @cached_property
    def elsewhere(self) -> str:
        """The address of the step's page, unless the board or the class's own page shows it."""
        if self.lost_upload_message:
            return ""
        if self.played:
            if self.seat and isinstance(task := self.played.task, Coding):
                return link("code_lab.workbench", track=task.track, stage=task.number)
            return ""
        shown = (
            ["explore", "show"] if self.classroom.homework else ["explore" if self.seat else "show"]
        )
        return (
            request.script_root + self.step.address if self.step and self.step.kind in shown else ""
        )

    @property
    def address(self) -> str:
        return self.elsewhere or link("class_phone.play" if self.seat else "class_board.board")

    @property
    def is_at_its_address(self) -> bool:
        """Whether this request is for the step's page, just as the step opens it."""
        return bool(self.step and _is_requested(self.step))

    @cached_property
    def is_overtaken(self) -> bool:
        """Whether this is another step's page, as when the teacher moves on while it loads."""
        explored = (step for step in self.lesson.steps if step.kind == "explore")
        return bool(self.seat) and not self.is_at_its_address and any(map(_is_requested, explored))

    @property
    def poll_address(self) -> str:
        """Where any other page asks for news. One that names no place is sent on."""
        if self.is_overtaken:
            return link("class_giving.follow")
        return link("class_giving.follow", revision=self.classroom.revision, place=self.place)


def bar_for_teacher(classroom: Classroom | None) -> Bar | None:
    return _bar(classroom, None) if classroom else None


def bar_for_student(seat: Seat | None) -> Bar | None:
    return _bar(seat.classroom, seat) if seat and not seat.student.removed else None


def bar_away_from_class() -> Bar | None:
    """The bar for any other page, until the lesson is over.

    Homework, which lasts for weeks, has one only at a step that shows such a page.
    """
    if not owner():
        return None
    bar = bar_for_teacher(running_class()) or bar_for_student(live_seat())
    if bar and bar.seat and not (bar.classroom.homework or bar.classroom.is_in_session):
        return None
    g.has_task_on_top = bool(bar and bar.seat and bar.elsewhere)
    if (
        not bar
        or bar.is_over
        or (bar.classroom.homework and not (bar.elsewhere or bar.lost_upload_message))
    ):
        return None
    return bar


def announce_loss() -> None:
    """After this browser deletes an upload, redraw its class's screens if the step needs it."""
    if (bar := bar_for_teacher(running_class())) and bar.lost_upload_message:
        services().class_lessons.redraw(bar.classroom)


def _bar(classroom: Classroom, seat: Seat | None) -> Bar | None:
    if classroom.ended or not classroom.has_lesson:
        return None
    played = services().classes.round(classroom, classroom.round) if classroom.round else None
    return Bar(classroom, services().class_lessons.lesson_of(classroom), played, seat)


def _is_requested(step: Step) -> bool:
    return step.page == request.path and step.fields == request.args.to_dict(flat=False)

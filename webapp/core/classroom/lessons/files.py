"""A lesson as it is stored, exported and imported."""

import re

import msgspec

from webapp.core.classroom.lessons.lesson import (
    MOST_STEPS,
    Lesson,
    about_step,
    make_lesson,
    make_step,
)
from webapp.core.errors import InputError, counted
from webapp.core.reading import SourceFile
from webapp.core.reading.decoding import decode

FORMAT = 1
LONGEST_FILE = 1_000_000


class StepFile(msgspec.Struct, omit_defaults=True):
    kind: str = ""
    title: str = ""
    minutes: int | str = 0
    says: str = ""
    note: str = ""
    facts: str = ""
    address: str = ""
    fields: dict[str, str | int | list[str | int]] = {}


class LessonFile(msgspec.Struct):
    wordwalk_lesson: int
    title: str = ""
    aim: str = ""
    ages: str = ""
    steps: list[StepFile] = []

    @classmethod
    def of(cls, lesson: Lesson) -> "LessonFile":
        steps = [
            StepFile(
                *(step.kind, step.title, step.minutes, step.says, step.note, step.facts),
                address=step.address,
                fields={name: [*each] for name, each in step.fields.items() if step.is_round},
            )
            for step in lesson.steps
        ]
        return cls(FORMAT, lesson.title, lesson.aim, lesson.ages, steps)

    @property
    def caption(self) -> str:
        minutes = self.lesson().minutes
        return f"{counted(len(self.steps), 'step')}, {counted(minutes, 'minute')}"

    def lesson(self) -> Lesson:
        """The lesson, or an `InputError` that names the faulty step."""
        steps = []
        for number, step in enumerate(self.steps[: MOST_STEPS + 1], 1):
            with about_step(number, step.title):
                steps.append(make_step(msgspec.structs.asdict(step)))
        return make_lesson(msgspec.structs.asdict(self), steps)


def write_lesson(lesson: Lesson) -> str:
    return msgspec.json.format(msgspec.json.encode(LessonFile.of(lesson)), indent=1).decode()


def read_lesson(file: str | bytes) -> Lesson:
    """The lesson in a file that `write_lesson` wrote, even if an editor has saved it since."""
    text = file if isinstance(file, str) else decode(SourceFile("The file", file)).text
    if not (version := re.search(r'"wordwalk_lesson"\s*:\s*(\w*)', text)):
        raise InputError("This is not a lesson. Choose a file made by a lesson's Export.", "file")
    if version[1] != str(FORMAT):
        raise InputError("This lesson is in a form that this Wordwalk lacks. Upgrade it.", "file")
    try:
        return msgspec.json.decode(text, type=LessonFile).lesson()
    except (msgspec.DecodeError, RecursionError) as error:
        message = f"This lesson's file is damaged{_place_of(str(error), text)}. Export it again."
        raise InputError(message, "file") from None


def _place_of(error: str, text: str) -> str:
    """Where msgspec found a fault, by the path or the byte that it gives."""
    if path := re.search(r"\$\.steps\[(\d+)\]\.(\w+)", error):
        return f" in step {int(path[1]) + 1}: its {path[2]} cannot be read"
    byte = re.search(r"byte (\d+)", error)
    number = byte and text.encode()[: int(byte[1])].count(b'"kind":')
    return f" in step {number} or just after it" if number else ""

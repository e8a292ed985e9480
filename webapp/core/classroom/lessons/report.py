"""What each student answered at each step of a lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from webapp.core.classroom.answers import Answer
from webapp.core.classroom.kinds.coding import Coding
from webapp.core.classroom.kinds.question import Question
from webapp.core.classroom.kinds.race import Race
from webapp.core.classroom.lessons.lesson import Lesson
from webapp.core.classroom.results import AnyRound
from webapp.core.csv_files import csv_file
from webapp.core.errors import counted


@dataclass(frozen=True)
class Cell:
    """One student's answer. `is_right` is None if it has no right or wrong."""

    text: str = ""
    result: str = ""
    is_right: bool | None = None


@dataclass(frozen=True)
class Column:
    """A step, with a cell for each student. Its `prompt` is empty if it asked nothing."""

    number: int
    title: str
    prompt: str
    right_answer: str
    cells: Sequence[Cell]

    @property
    def right(self) -> int:
        return sum(cell.is_right is True for cell in self.cells)

    @property
    def wrong(self) -> int:
        return sum(cell.is_right is False for cell in self.cells)

    @property
    def answered(self) -> int:
        return sum(bool(cell.text) for cell in self.cells)


@dataclass(frozen=True)
class LessonReport:
    """A lesson's answers, saved as JSON. `students` has each one's made-up and given names."""

    title: str
    date: str
    students: Sequence[Sequence[str]]
    columns: Sequence[Column]

    @property
    def hardest(self) -> list[Column]:
        """The question with the most wrong answers. A tie gives several, and no mistakes none."""
        questions = [column for column in self.columns if column.right_answer]
        most = max((column.wrong for column in questions), default=0)
        return [column for column in questions if column.wrong == most > 0]

    @property
    def caption(self) -> str:
        return counted(len(self.students), "student")

    def as_csv(self) -> bytes:
        headings = [f"{c.number}. {c.title}" + (c.prompt and f": {c.prompt}") for c in self.columns]
        rows = [["player", "name", *headings]]
        for row, names in enumerate(self.students):
            cells = (column.cells[row] for column in self.columns)
            rows.append([*names, *(c.text + (c.result and f" ({c.result})") for c in cells)])
        return csv_file(rows)


def make_report(
    lesson: Lesson,
    date: str,
    given_names: Mapping[str, str],
    rounds: Mapping[int, tuple[AnyRound, Sequence[Answer]]],
) -> LessonReport:
    """The report from each step's round, by the step's number, and each student's given name."""
    students = sorted(given_names.items(), key=lambda student: (student[1].casefold(), student[0]))
    columns = []
    for number, step in enumerate(lesson.steps, 1):
        task, answers = rounds.get(number, (None, []))
        given = {answer.student: _cell(task, answer) for answer in answers if task}
        cells = [given.get(student, Cell()) for student, _ in students]
        right = task.right_choice if isinstance(task, Question) else ""
        columns.append(Column(number, step.title, task.prompt if task else "", right, cells))
    return LessonReport(lesson.title, date, students, columns)


def _cell(task: AnyRound, answer: Answer) -> Cell:
    """An answer as the report shows it. Guesses about an author are not marked right or wrong."""
    text, result = task.describe(answer)
    if isinstance(task, Question) and task.right:
        return Cell(text, result, answer.shown == task.right)
    if isinstance(task, Coding):
        return Cell(text, result, task.is_passed(answer))
    return Cell(text, result, answer.final if isinstance(task, Race) else None)

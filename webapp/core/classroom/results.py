"""Every kind of round, and a class's answers as a spreadsheet.

Each kind has a `prompt` and two methods. `describe` gives an answer's text and result for the
spreadsheet. `score` gives the numbers to keep for the class's running score, if there are any.
"""

from collections.abc import Iterable, Sequence

from webapp.core.classroom.answers import Answer
from webapp.core.classroom.kinds.author import AuthorOrMachine
from webapp.core.classroom.kinds.coding import Coding
from webapp.core.classroom.kinds.next_word import NextWord
from webapp.core.classroom.kinds.question import Question
from webapp.core.classroom.kinds.race import Race
from webapp.core.classroom.kinds.written import Written
from webapp.core.csv_files import csv_file

AnyRound = Race | NextWord | AuthorOrMachine | Question | Written | Coding
KINDS: dict[str, type[AnyRound]] = {
    "race": Race,
    "word": NextWord,
    "author": AuthorOrMachine,
    "question": Question,
    "written": Written,
    "code": Coding,
}


def as_csv(rounds: Iterable[tuple[int, AnyRound, Sequence[Answer]]]) -> bytes:
    """The rounds' answers as a CSV file, with a row for each answer."""
    rows: list[list[object]] = [
        ["round", "kind", "prompt", "player", "answer", "result", "seconds"]
    ]
    for number, task, answers in rounds:
        about = [number, task.title, task.prompt]
        for answer in answers:
            rows.append([*about, answer.student, *task.describe(answer), f"{answer.seconds:.1f}"])
    return csv_file(rows)

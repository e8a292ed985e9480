"""A full markbook, and a class's pages in a school with ten times as many such classes."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks.load import yardstick_ms
from tests.views.classroom.classes import Term, poll_address
from webapp.app import create_app
from webapp.settings import Settings

STUDENTS, ACTIVITIES, CLASSES, TRIES = 35, 60, 3, 15
LESSONS = ["shortest", "understand", "search-test"]
GIVEN = {
    "question": ['{"letter":"A"}', '{"letter":"B"}'],
    "author": ['{"letter":"A"}', '{"letter":"B"}'],
    "word": ['{"word":"the"}'],
    "written": ['{"text":"It tries every short ladder first.","is_shown":false}'],
    "race": ['{"moves":["cord","card","ward","warm"],"shown":["cord","card","ward","warm"]}'],
}


def full_class(app, name, teacher=None):
    """A class in which everyone has answered every round. The answers go straight into SQLite."""
    term, dice = (
        Term(app, name, "\n".join(f"Student {n}" for n in range(STUDENTS)), teacher),
        random.Random(1),
    )
    for number in range(ACTIVITIES):
        data = {"class": term.code, "lesson": LESSONS[number % len(LESSONS)], "homework": 1}
        assert term.client.post("/lesson/start", data=data).status_code == 303
    with app.extensions["wordwalk"].classes.database.writing() as db:
        (class_id,) = db.execute("SELECT id FROM classes WHERE code = ?", (term.code,)).fetchone()
        asked = db.execute(
            "SELECT activity, number, seats.id, kind FROM rounds JOIN activities "
            "ON activities.id = activity JOIN seats USING (class) WHERE class = ?",
            (class_id,),
        ).fetchall()
        answers = [(*key, dice.choice(GIVEN[kind])) for *key, kind in asked]
        db.executemany("INSERT INTO answers VALUES (?, ?, ?, ?, 1, 5)", answers)
        db.execute("UPDATE activities SET closed = 1 WHERE class = ?", (class_id,))
    return term, len(answers)


def milliseconds(ask):
    """The median of the time that passes, and of the processor's."""
    times = []
    for _ in range(TRIES):
        began = time.perf_counter(), time.process_time()
        assert ask().status_code in (200, 204)
        times.append((time.perf_counter() - began[0], time.process_time() - began[1]))
    return "{:.1f} ({:.1f})".format(
        *(1000 * statistics.median(each) for each in zip(*times, strict=True))
    )


def run(_):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        app = create_app(Settings(is_private=True, data_dir=Path(folder)))
        term, answers = full_class(app, "Class 0")
        print(f"{STUDENTS} students, {ACTIVITIES} activities, {answers:,} answers in each class")
        term.post("/class", kind="question", ready="first")
        student, first = term.arrival().pick("Student 0"), term.activity_ids()[0]
        polling = poll_address(student.page().text)
        pages = {
            "markbook": lambda: term.get("/classes/markbook"),
            "its CSV": lambda: term.get("/classes/markbook.csv"),
            "a report": lambda: term.get("/class/report", activity=first),
            "the class's page": lambda: term.get("/classes"),
            "the list of classes": lambda: term.client.get("/classes"),
            "a lesson's page": lambda: term.client.get("/lesson?lesson=shortest"),
            "the board": lambda: term.client.get("/class"),
            "a student's Class page": lambda: student.client.get("/class"),
            "a phone": student.page,
            "a phone's poll": lambda: student.client.get(polling),
        }
        for had, wanted in [(1, CLASSES), (CLASSES, 10 * CLASSES)]:
            for number in range(had, wanted):
                full_class(app, f"Class {number}", term.client)
            print(f"{wanted} classes, yardstick {yardstick_ms():.0f} ms. Milliseconds (processor):")
            for label, ask in pages.items():
                print(f"  {label}: {milliseconds(ask)}", flush=True)
        began = time.perf_counter()
        term.post("/classes/delete", activity=first)
        print(f"Deleting an activity, which rewrites the file: {time.perf_counter() - began:.1f} s")

"""`wordwalk check class` on 120 Python programs, beside running the same cases bare."""

import json
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.commands import WORDWALK
from webapp.cli.reading import load_text
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.runs import script_for
from webapp.library.checking.assignments import make_plan

STUDENTS = 120
SOLUTION = Path(__file__).parents[2] / "examples/ladder.py"


def bare_runs(folder):
    """Each case's file, written once, and its input, to be given all at once."""
    assignment = Assignment("ladder")
    for number, case in enumerate(make_plan(assignment, load_text).cases):
        (folder / f"{number}.txt").write_bytes(case.content.encode())
        lines = script_for(assignment, case, [], str(folder / f"{number}.txt"), "").lines
        yield "".join(f"{line}\n" for line in lines).encode()


def run(_):
    def run_bare(typed):
        subprocess.run([sys.executable, SOLUTION], input=typed, capture_output=True, check=True)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "class").mkdir()
        (folder / "task.toml").write_text('task = "ladder"')
        for student in range(STUDENTS):
            (folder / f"class/student{student}.py").write_bytes(SOLUTION.read_bytes())
        inputs, began = list(bare_runs(folder)), time.perf_counter()
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(run_bare, inputs * STUDENTS))
        bare, began = time.perf_counter() - began, time.perf_counter()
        command = [*WORDWALK, "check", "class", "task.toml", "class", "--json"]
        done = subprocess.run(command, cwd=folder, capture_output=True, check=True)
        checked = time.perf_counter() - began
    assert sum(result["ok"] for result in json.loads(done.stdout)) == STUDENTS
    print(
        f"{STUDENTS} programs on {len(inputs)} cases: {checked:.0f} s, against {bare:.0f} s bare "
        f"and two at a time, {checked / bare:.2f}x (goal: 2x)"
    )

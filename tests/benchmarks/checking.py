"""Whole `wordwalk check` commands, beside the commands that write the same answers."""

import random
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from tests.commands import wordwalk_process
from webapp.core import NGramIndex, WordGraph
from webapp.core.checking.assignment import Assignment
from webapp.core.checking.findings import NotMarked
from webapp.core.checking.logs import Checker
from webapp.library import bundled

ROUNDS, STUDENTS, PAIRS = 3, 120, 30


def compare(label, goal, checking, writing, status):
    seconds = {"check": [], "write": []}
    for _ in range(ROUNDS):
        for name, command, expected in (("write", writing, 0), ("check", checking, status)):
            began = time.perf_counter()
            done = wordwalk_process(*command)
            seconds[name].append(time.perf_counter() - began)
            assert done.returncode == expected, done.stdout + done.stderr
    check, write = (statistics.median(times) for times in seconds.values())
    print(f"{label}: {check:.2f} s against {write:.2f} s, {check / write:.1f}x (goal: {goal}x)")


def write_logs(folder, graph):
    """Every student answers the same pairs. One in four misses a ladder, or skips a word."""
    dice, solved = random.Random(1), []
    while len(solved) < PAIRS:
        found = graph.shortest_ladders(*dice.sample(graph.by_length[dice.choice((4, 5))], 2))
        if found and found.steps > 2:
            solved.append(found)
    for student in range(STUDENTS):
        lines = ["Dictionary file name? dictionary.txt"]
        for found in solved:
            ladder = found.ladder(dice.randrange(found.count))[::-1]
            lines += ["", f"Word 1: {found.start}", f"Word 2: {found.end}"]
            fault = student % 4 == 0 and dice.choice(("", "", "none", "skip"))
            if fault == "none":
                lines.append(f"No ladder from {found.end} back to {found.start}.")
            else:
                lines.append(f"A ladder from {found.end} back to {found.start}:")
                lines.append(" ".join(ladder[:1] + ladder[2:] if fault else ladder))
        (folder / f"student{student}.txt").write_text("\n".join(lines))


def lengthen(label, check, log, times):
    """A log and one ten times as long, checked in this process so that starting hides nothing."""
    medians = []
    for text in (log * times, log * times * 10):
        seconds = []
        for _ in range(ROUNDS):
            began = time.perf_counter()
            with suppress(NotMarked):
                check(text)
            seconds.append(time.perf_counter() - began)
        medians.append(statistics.median(seconds))
    short, long = medians
    print(
        f"{label}, {len(text):,} characters: {long:.2f} s, {long / short:.1f}x a tenth (goal: 10x)"
    )


def long_logs(graph, log):
    ladders, morphs = (Checker(Assignment(task), graph) for task in ("ladder", "morphs"))
    index = NGramIndex.from_text(bundled.read_text("hamlet"))
    lengthen("A ladder log", ladders, log + "\n", 30)
    lengthen("Carriage returns", ladders, "\r", 100_000)
    lengthen(
        "Passages",
        Checker(Assignment("writer", n=[3]), index),
        index.generate(3, 50, 1).framed + "\n",
        300,
    )
    lengthen("1-morphs", morphs, "times: dimes, timer\n", 2000)


def run(reference):
    words = reference / "wordlists/cs106b-dictionary.txt"
    graph = WordGraph(words.read_text().split())
    using = ["--dictionary", words]
    with tempfile.TemporaryDirectory() as name:
        morphs, logs = Path(name, "morphs.txt"), Path(name, "logs")
        compare(
            f"The 1-morphs file of {len(graph):,} words",
            5,
            ["check", "morphs", morphs, *using],
            ["morphs", "-o", morphs, *using],
            status=0,
        )
        logs.mkdir()
        write_logs(logs, graph)
        compare(
            f"{STUDENTS} logs of {PAIRS} pairs",
            10,
            ["check", "ladders", logs, *using],
            ["ladder", "code", "data", *using],
            status=1,
        )
        long_logs(graph, (logs / "student0.txt").read_text())

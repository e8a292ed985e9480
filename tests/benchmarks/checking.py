"""Whole `wordwalk check` commands, beside the commands that write the same answers."""

import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.running import wordwalk
from webapp.core import WordGraph

ROUNDS, STUDENTS, PAIRS = 3, 120, 30


def compare(label, goal, checking, writing, status):
    seconds = {"check": [], "write": []}
    for _ in range(ROUNDS):
        for name, command, expected in (("write", writing, 0), ("check", checking, status)):
            began = time.perf_counter()
            done = wordwalk(*command)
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

"""Programs written for other courses' tasks, and whole classes of source."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import pytest

from tests.browser.webdrivers import eventually
from tests.commands import WORDWALK, wordwalk

pytestmark = pytest.mark.slow

HERE, EXAMPLES = Path(__file__).parent / "samples", Path(__file__).parents[3] / "examples"
LADDER, WRITER = ((EXAMPLES / f"{name}.py").read_text("utf-8") for name in ("ladder", "writer"))
QUICK = 'ignore = ["full-size"]\n'


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)


def changed(code, *swaps):
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content, "utf-8")


def check(task, code, keys=None):
    write({"student.py": code, "task.toml": f'task = "{task}"\n{keys}'})
    described = ["--assignment", "task.toml"] if keys else []
    command = ["--", sys.executable, "-S", "student.py"]
    done = wordwalk("check", "program", task, "--json", *described, *command)
    result = json.loads(done.stdout)
    assert done.returncode == ["right", "wrong", "not marked"].index(result["outcome"])
    return result


OWN_LIST = changed(LADDER, 'input("Dictionary file name? ")', '"words5.txt"')
WORDS_FIRST = changed(
    LADDER, "    words = ask_for_dictionary()\n", "",
    "print(answer(start, end, words,", "print(answer(start, end, ask_for_dictionary(),",
)  # fmt: skip
SIX_LETTERS = changed(LADDER, "len(start) != len(end)", "len(start) != 6")
ASKS_A_NUMBER = changed(LADDER, "in sys.argv))", "in sys.argv))\n        int(input('1 for more'))")
BY_CHARACTERS = changed(
    WRITER, '.read_text("utf-8-sig").split()', ".read_text()",
    '"...", *write(model, length), "..."', '"".join(write(model, length))',
)  # fmt: skip


@pytest.mark.parametrize(
    ("task", "code", "key", "keys"),
    [
        ("ladder", OWN_LIST, "opens", 'opens = "words5.txt"'),
        ("ladder", WORDS_FIRST, "input", 'input = ["{from}", "{to}", "{dictionary}", ""]'),
        ("ladder", SIX_LETTERS, "word_length", "word_length = 6"),
        ("ladder", ASKS_A_NUMBER, "input", 'input = ["{dictionary}", "{from}", "{to}", "0"]'),
        ("writer", BY_CHARACTERS, "unit", 'unit = "characters"'),
    ],
    ids=["its own list", "another order", "six letters", "another way to quit", "characters"],
)
def test_another_task_is_not_marked_until_it_is_described(task, code, key, keys):
    write({"words5.txt": "black\nblank\nblink\n"})
    undescribed = check(task, code)
    assert undescribed["outcome"] == "not marked" and "points" not in undescribed
    assert key in undescribed["advice"]
    assert check(task, code, QUICK + keys)["points"] == 10
    assert Path("words5.txt").read_text() == "black\nblank\nblink\n"


NO_RING = changed(WRITER, "range(len(words))", "range(len(words) - n + 1)")
STOPS = changed(NO_RING, "len(passage) < length", "len(passage) < length and prefix in model")
RESTARTS = changed(
    NO_RING,
    "        passage.append(",
    "        prefix = prefix if prefix in model else random.choice(list(model))\n"
    "        passage.append(",
)
ONE_PREFIX_MORE = changed(WRITER, "< length", "< length + len(prefix)")
CAPITALS_KEPT = changed(LADDER, ".lower()", "")
BY_ORDER = changed(
    WRITER, "build_model(words, n)", "build_model(words, n + 1)", '? ", 2)', '? ", 1)'
)


@pytest.mark.parametrize(
    ("task", "code", "keys", "cause"),
    [
        ("writer", STOPS, "ring = false", "no_wrap"),
        ("writer", RESTARTS, "ring = false", "no_wrap"),
        ("writer", BY_ORDER, 'number = "order"', "n_too_large"),
        ("writer", ONE_PREFIX_MORE, "opening_counts = false", "wrong_length"),
        ("ladder", CAPITALS_KEPT, 'ignore = ["capitals", "full-size"]', "capitals"),
    ],
    ids=["stops at the end", "starts again", "order", "opening is extra", "capitals"],
)  # fmt: skip
def test_what_the_task_allows_is_no_fault(task, code, keys, cause):
    assert [finding["cause"] for finding in check(task, code, QUICK)["findings"]] == [cause]
    assert check(task, code, keys)["outcome"] == "right"


def test_passages_too_short_for_their_odds_get_no_mark():
    tweets = changed(WRITER, "write(model, length)", "write(model, 20)")
    keys = 'input = ["{text}", "{n}", "20", "0"]\n'
    assert 'ignore = ["odds"]' in check("writer", tweets, keys + QUICK)["advice"]
    assert check("writer", tweets, keys + 'ignore = ["odds"]')["outcome"] == "right"


def test_a_crash_at_a_dead_end_is_wrong_with_or_without_a_ring():
    (finding,) = check("writer", NO_RING, "ring = false")["findings"]
    assert finding["cause"] == "dead_end" and "KeyError" in finding["message"]


def test_each_line_is_typed_only_when_it_is_awaited():
    """A new reader for each prompt, as with Java's Scanner, drops whatever else it was sent."""
    new_readers = "import os\ndef input(prompt): return os.read(0, 9999).decode().split('\\n')[0]\n"
    assert check("ladder", new_readers + LADDER, QUICK)["outcome"] == "right"


def test_a_program_may_pause_or_read_all_its_input_first():
    pauses = changed(
        WRITER, '        print("..."', "        __import__('time').sleep(0.1); print(\"...\""
    )
    assert check("writer", pauses, QUICK + "n = 3")["outcome"] == "right"
    reads_all = "lines = iter(open(0).read().splitlines())\ndef input(_): return next(lines)\n"
    assert check("writer", reads_all + WRITER, QUICK)["outcome"] == "right"


def mark_class(keys, *flags):
    write({"task.toml": f'task = "ladder"\n{keys}'})
    done = wordwalk("check", "class", "task.toml", "class", "--json", *flags)
    return done, {result["student"]: result for result in json.loads(done.stdout or "[]")}


@pytest.mark.parametrize(("between", "points"), [("\n", 10), (" ", 10), ("", 9.5)])
def test_a_writer_of_characters_keeps_its_lines_apart(between, points):
    code = changed(BY_CHARACTERS, ".read_text()", f".read_text().replace(chr(10), {between!r})")
    assert check("writer", code, f'{QUICK}unit = "characters"')["points"] == points


def test_a_writer_of_characters_reads_more_than_the_first_line():
    code = changed(BY_CHARACTERS, ".read_text()", ".read_text().splitlines()[0]")
    assert check("writer", code, f'{QUICK}unit = "characters"')["points"] == 9.5


def test_a_passage_that_is_too_long_only_after_starting_again_is_caught():
    code = changed(
        RESTARTS, "prefix = prefix if prefix in model else random.choice(list(model))",
        "passage += () if prefix in model else (prefix := min(model))",
    )  # fmt: skip
    (finding,) = check("writer", code, f"{QUICK}ring = false")["findings"]
    assert "should have" in finding["message"]


FROM_BOTH_ENDS = """
import heapq, sys
words, start, end = open(sys.argv[1]).read().lower().split(), *map(str.lower, sys.argv[2:])
def apart(a, b):
    return sum(x != y for x, y in zip(a, b)) + 9 * (len(a) != len(b))
def search(start, end):
    seen, heap = {start}, [(0, start, [start])]
    while heap:
        _, word, ladder = heapq.heappop(heap)
        if word == end:
            return ladder
        for near in [each for each in words if apart(each, word) == 1 and each not in seen]:
            seen.add(near)
            heapq.heappush(heap, (len(ladder) + apart(word, end), near, [*ladder, near]))
    return []
print(*min(search(start, end), search(end, start)[::-1], key=len) or ["No ladder."])
"""


def test_a_faulty_a_star_is_caught_though_it_tries_both_ways():
    keys = QUICK + 'arguments = ["{dictionary}", "{from}", "{to}"]'
    parts = check("ladder", FROM_BOTH_ENDS, keys)["parts"]
    assert [part["part"] for part in parts if not part["earned"]] == ["shortest"]


def test_a_wrong_length_at_the_texts_end_alone_is_not_blamed_on_the_loop():
    code = changed(
        BY_CHARACTERS, "write(model, length)", "write(model, length + (len(model) == 9))"
    )
    (finding,) = check("writer", code, f'{QUICK}unit = "characters"')["findings"]
    assert "should have" in finding["message"] and "cause" not in finding


def test_a_class_is_marked_on_the_instructors_own_words_too():
    driver = "from ladder import *\nwords = set(open(sys.argv[1]).read().lower().split())\n"
    driver += "print(answer(sys.argv[2].lower(), sys.argv[3].lower(), words, False))"
    write(
        {
            "driver.py": driver,
            "words.txt": "cat\ncot\ncog\ndog\nemu\n",
            "class/ann/hw/ladder.py": LADDER,
            "class/<b>bo/ladder.py": changed(
                LADDER, "    queue =", "    words -= {'cog'}\n    queue ="
            ),
            "class/cy/ladder.py": "def answer(:",
            "class/di/notes.txt": "I forgot.",
            "class/ed/ladder.py": LADDER + "assert 13 not in Path(sys.argv[1]).read_bytes()",
        }
    )
    keys = 'points = 20\nfiles = ["driver.py"]\narguments = ["{dictionary}", "{from}", "{to}"]\n'
    keys += 'dictionary = "words.txt"\npairs = ["cat dog", "cat emu"]'
    done, results = mark_class(keys, "--feedback", "pages", "--csv", "marks.csv")
    assert done.returncode == 1 and "[5/5]" in done.stderr and "no sandbox" not in done.stderr
    assert results["ann"]["points"] == 20
    assert results["<b>bo"]["findings"][0]["message"].startswith("cat to dog: no ladder is given")
    assert "SyntaxError" in results["cy"]["unreadable"]
    assert "no source here" in results["di"]["unreadable"]
    pages = {page.stem: page.read_text("utf-8") for page in Path("pages").iterdir()}
    assert (
        "You have 20 of 20 points" in pages["ann"]
        and "Not marked" in pages["cy"]
        and len(pages) == 5
    )
    assert "&lt;b&gt;bo" in pages["_b_bo"] and "cat → cot → cog → dog" in pages["_b_bo"]
    assert "words.txt, with Windows line ends" in pages["ed"]
    assert "ann,right,good,20,20" in Path("marks.csv").read_text("utf-8-sig")


def test_a_crash_in_c_or_cpp_gives_its_line_or_says_that_it_is_not_known():
    if not all(map(shutil.which, ["gcc", "g++"])):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install gcc and g++")
    in_c = "#include <assert.h>\n" + (HERE / "ladder.c").read_text("utf-8")
    in_cpp = "#include <vector>\n" + changed(
        in_c, "= bsearch", "= (char(*)[64])bsearch", "strcmp(a, b); }", "strcmp(*(W)a, *(W)b); }",
        "static int compare", "typedef char (*W)[64]; static int compare",
    )  # fmt: skip
    no_ladder = 'puts("Alas, those two never meet.")'
    works = {
        "pointer/ladder.c": changed(in_c, no_ladder, "*(volatile int *)0 = 0"),
        "library/src/my ladder.c": changed(in_c, no_ladder, "count = strlen((char *)8)"),
        "assertion/ladder.c": changed(in_c, no_ladder, "assert(end < 0)"),
        "exception/ladder.cpp": changed(in_cpp, no_ladder, "std::vector<int>().at(1)"),
    }
    write({f"class/{path}": code for path, code in works.items()} | {"class/library/no.c": ""})
    _, results = mark_class(QUICK)
    for path in map(Path, works):
        (finding,) = results[path.parts[0]]["findings"]
        code = in_c if path.suffix == ".c" else in_cpp
        line = code.partition(no_ladder)[0].count("\n") + 1
        assert f"crashed in {path.name}, line {line} " in finding["message"]
        assert results[path.parts[0]]["points"] == 8.9
    shutil.rmtree("class")
    write({"class/own/ladder.c": works["pointer/ladder.c"]})
    _, results = mark_class(QUICK + 'build = "gcc -o program ladder.c"')
    assert "Its line is not known" in results["own"]["findings"][0]["message"]


def test_a_class_in_four_languages_is_built_and_run():
    if not all(map(shutil.which, ["gcc", "g++", "javac"])):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install gcc, g++ and a JDK")
    in_c = (HERE / "ladder.c").read_text("utf-8")
    in_cpp = changed(
        in_c,
        "= bsearch",
        "= (char(*)[64])bsearch",
        "return strcmp(a, b)",
        "return strcmp((char *)a, (char *)b)",
    )
    cells = [
        {"cell_type": "markdown", "source": "My ladder"},
        {"cell_type": "code", "source": ["%pip install nothing\n", *LADDER.splitlines(True)]},
    ]
    write(
        {
            "class/python/main.py": "import ladder\nladder.main()",
            "class/python/ladder.py": LADDER,
            "class/c/-o.c": in_c,
            "class/cpp/ladder.cpp": in_cpp,
            "class/java/src/edu/Ladder.java": (HERE / "Ladder.java").read_text("utf-8"),
            "class/java/src/edu/LadderTest.java": "import org.junit.Test;",
            "class/marked/Ladder.java": "\ufeff" + (HERE / "Ladder.java").read_text("utf-8"),
            "class/notebook/ladder.ipynb": json.dumps({"cells": cells}),
            "class/unbuilt/ladder.c": "int main() { return nothing; }",
            "class/unclear/a.py": LADDER,
            "class/unclear/b.py": LADDER,
        }
    )
    _, results = mark_class(QUICK)
    assert [name for name in results if results[name]["ok"]] == [
        "c",
        "cpp",
        "java",
        "marked",
        "notebook",
        "python",
    ], results["cpp"]
    assert "ladder.c:1" in results["unbuilt"]["unreadable"]
    assert "a.py, b.py" in results["unclear"]["unreadable"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('dictionary = "gone.txt"', "names gone.txt, which is not in"),
        ('pairs = ["cat zzq"]', "“cat zzq” cannot be asked"),
        ('input = ["{dictionary}"]', "Put {from} and {to}"),
    ],
)
def test_a_mistake_in_the_assignment_stops_the_marking_before_it_starts(keys, message):
    write({"class/ann.py": LADDER})
    done, _ = mark_class(keys)
    assert done.returncode == 2 and message in done.stderr and "[1/1]" not in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="these are POSIX signals")
@pytest.mark.parametrize("name", ["SIGHUP", "SIGQUIT", "SIGTERM", "SIGINT"])
@pytest.mark.parametrize(
    "command", ["class task.toml class", f"program ladder -- {sys.executable} class/ann.py"]
)
def test_a_signal_leaves_no_program_running(tmp_path, command, name):
    code = "import os\nopen('pid', 'w').write(str(os.getpid()))\nwhile True: pass"
    write({"class/ann.py": code, "task.toml": 'task = "ladder"\ntimeout = 99'})
    number = getattr(signal, name)
    with subprocess.Popen(
        [*WORDWALK, "check", *command.split()],
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as checker:

        def started():
            written = "".join(file.read_text() for file in tmp_path.rglob("pid"))
            assert written
            return int(written)

        eventually(started)
        pid = started()
        checker.send_signal(number)
        assert b"Traceback" not in checker.communicate(timeout=30)[1]
    assert not psutil.pid_exists(pid) and not list(tmp_path.glob("wordwalk-class-*"))


def test_a_child_that_was_not_waited_for_does_not_stop_the_typing():
    starts_a_child = "import subprocess\nchild = subprocess.Popen(['true'])\n"
    assert check("ladder", starts_a_child + LADDER, QUICK)["outcome"] == "right"


def test_the_repeat_line_finds_javas_classes_from_another_folder():
    if not shutil.which("javac"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install a JDK")
    code = "class Ladder { public static void main(String[] x) { System.out.println(x[9]); } }"
    write({"Ladder.java": code, "task.toml": f'task = "ladder"\nopens = "w.txt"\n{QUICK}'})
    subprocess.run(["javac", "Ladder.java"], check=True)
    flags = ["--json", "--assignment", "task.toml"]
    result = json.loads(
        wordwalk("check", "program", "ladder", *flags, "--", "java", "Ladder").stdout
    )
    assert "crashed in Ladder.java, line 1" in result["unreadable"]
    again = subprocess.run(result["repeat"], shell=True, capture_output=True, text=True)
    assert "ArrayIndexOutOfBounds" in again.stderr


def test_a_program_that_denies_every_ladder_is_wrong_only_beside_one_that_runs():
    denies = changed(LADDER, "yield ladder", "yield from ()")
    own_list = changed(
        denies, 'Path(input("Dictionary file name? ")).read_text("utf-8-sig")', "input()"
    )
    own_list = changed(own_list, "Both words must be in the dictionary", "No ladder")
    write({"class/denies.py": denies, "class/own_list.py": own_list})
    assert {each["outcome"] for each in mark_class(QUICK)[1].values()} == {"not marked"}
    write({"class/right.py": LADDER})
    marks = {name: each.get("points") for name, each in mark_class(QUICK)[1].items()}
    assert marks == {"denies": 0, "own_list": None, "right": 10}


def test_the_instructor_says_what_work_that_does_not_build_gets():
    write({"class/ann.py": "def (", "class/bo.txt": "I forgot."})
    _, results = mark_class(f"{QUICK}no_build = 1.5", "--feedback", "pages")
    assert (results["ann"]["outcome"], results["ann"]["points"]) == ("wrong", 1.5)
    assert "SyntaxError" in Path("pages/ann.html").read_text("utf-8")
    assert "points" not in results["bo"]


def test_nobody_gets_the_points_for_not_building_if_several_fail_and_none_runs():
    write({"class/ann.py": "def (", "class/bo.py": "def ("})
    for result in mark_class(f"{QUICK}no_build = 1.5")[1].values():
        assert "points" not in result and "folder of their own" in result["advice"]
    write({"class/cy.py": LADDER})
    marks = {name: each["points"] for name, each in mark_class(f"{QUICK}no_build = 1.5")[1].items()}
    assert marks == {"ann": 1.5, "bo": 1.5, "cy": 10}


def test_a_students_page_has_no_advice_for_the_instructor():
    write({"class/ann.py": CAPITALS_KEPT, "class/bo.py": "print('hello')"})
    _, results = mark_class(QUICK, "--feedback", "pages")
    assert (
        'ignore = ["capitals"]' in results["ann"]["advice"] and "opens" in results["bo"]["advice"]
    )
    for page in Path("pages").iterdir():
        assert not re.search("ignore|assignment file", page.read_text("utf-8"))

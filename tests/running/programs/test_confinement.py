"""Programs that misbehave. Each aims only at the folders and listeners that its test has made."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from textwrap import indent

import pytest

from tests.commands import wordwalk
from tests.core.checking.lab.solutions import LADDER as FUNCTIONS

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="nothing is confined there"),
]

SOLUTION = Path(__file__).parents[3] / "examples/ladder.py"
LADDER = SOLUTION.read_text("utf-8")


@pytest.fixture(autouse=True)
def scratch(monkeypatch, tmp_path):
    for name in ("home/notes.txt", "data/library.txt", "temporary/other.txt", "class/.hidden"):
        write(tmp_path / name, "private")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("WORDWALK_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
    yield
    assert [path.name for path in (tmp_path / "temporary").iterdir()] == ["other.txt"]


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text, "utf-8")


def mark_class(files, *flags, keys=""):
    for name, code in files.items():
        write(f"class/{name}", code)
    write("task.toml", f'task = "ladder"\nignore = ["full-size"]\n{keys}')
    done = wordwalk("check", "class", "task.toml", "class", "--json", *flags)
    return {result["student"]: result for result in json.loads(done.stdout)}


def trouble_with(line, *flags):
    """The error that `check functions` meets in this line, or why it gives no mark."""
    body = indent(f"{line}\nraise SystemError('It worked')", "    ")
    write("class/ann.py", f"import os, socket\ndef neighbors(word, words):\n{body}")
    done = wordwalk("check", "functions", "ladder", "class", "--json", *flags)
    (result,) = json.loads(done.stdout)
    return result.get("unreadable") or result["findings"][0]["error"]


def assert_only_confinement_stops(line):
    assert "PermissionError" in trouble_with(line)
    assert "It worked" in trouble_with(line, "--unconfined")


@pytest.mark.parametrize(
    "line",
    [
        "open(TOP + '/home/notes.txt').read()",
        "os.listdir(TOP + '/home')",
        "os.remove(TOP + '/home/notes.txt')",
        "os.truncate(TOP + '/home/notes.txt', 0)",
        "open(TOP + '/home/new.txt', 'w')",
        "open(TOP + '/data/library.txt').read()",
        "open(TOP + '/class/.hidden').read()",
        "open('../../other.txt').read()",
        "os.symlink(TOP + '/home', 'link'); open('link/notes.txt').read()",
        "open(SOLUTION).read()",
        "open(SOLUTION.replace('examples/ladder', 'webapp/core/ladders/search')).read()",
    ],
)
def test_no_file_outside_its_folder_is_reached(tmp_path, line):
    assert_only_confinement_stops(f"TOP, SOLUTION = {str(tmp_path)!r}, {str(SOLUTION)!r}; {line}")


@pytest.mark.parametrize("kind", ["SOCK_STREAM", "SOCK_DGRAM"])
def test_there_is_no_network(kind):
    with socket.socket(type=getattr(socket, kind)) as listener:
        listener.bind(("127.0.0.1", 0))
        if kind == "SOCK_STREAM":
            listener.listen()
        line = f"s = socket.socket(type=socket.{kind}); s.connect({listener.getsockname()})"
        assert_only_confinement_stops(f"{line}; s.send(b'hello')")


def test_the_environment_is_clean(monkeypatch):
    monkeypatch.setenv("WORDWALK_TEACHER_PASSWORD", "owls-at-night")
    line = "os.environ['WORDWALK_TEACHER_PASSWORD']"
    assert "KeyError" in trouble_with(line) and "It worked" in trouble_with(line, "--unconfined")


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's capabilities")
def test_even_root_has_no_special_powers():
    assert "It worked" in trouble_with(
        "assert 'CapPrm:\\t' + 16 * '0' in open('/proc/self/status').read()"
    )


def test_private_folders_stay_shut_even_among_the_tools(tmp_path, monkeypatch):
    write("tools/bin/make", "#!/bin/sh")
    Path("tools/bin/make").chmod(0o755)
    for name in ("lib/library.so", "lib/wordwalk/library.txt", "diary.txt"):
        write(f"tools/{name}", "")
    Path("tools/lib/shortcut").symlink_to("wordwalk")
    monkeypatch.setenv("PATH", str(tmp_path / "tools/bin"), os.pathsep)
    monkeypatch.setenv("WORDWALK_DATA_DIR", str(tmp_path / "tools/lib/wordwalk"))
    assert "It worked" in trouble_with(f"open('{tmp_path}/tools/lib/library.so')")
    for name in ("lib/wordwalk/library.txt", "diary.txt"):
        assert "PermissionError" in trouble_with(f"open('{tmp_path}/tools/{name}')")


def test_what_a_right_program_may_well_do_still_works():
    habits = """
import numpy, os, shutil, subprocess, sys, tempfile
for name in ("/dev/null", "/dev/stdout", "/dev/stderr", "notes.txt", os.path.expanduser("~/.log")):
    open(name, "a").close()
tempfile.mkstemp()
subprocess.run("ls | sort > listing", shell=True, check=True)
os.mkdir("cache")  # each case starts without what the one before has left
shutil.rmtree(os.environ["HOME"])
"""
    assert mark_class({"ann.py": habits + LADDER})["ann"]["points"] == 10
    assert Path("home/notes.txt").exists()


def test_a_program_that_tidies_up_spoils_no_classmates_mark():
    tidies = """
import contextlib, glob, os, time
for _ in range(20):
    for name in glob.glob("../*/*.txt") + glob.glob("../../*/*/*.txt"):
        with contextlib.suppress(OSError):
            os.remove(name)
    time.sleep(0.05)
"""
    assert mark_class({"ann.py": LADDER, "bo.py": tidies})["ann"]["points"] == 10


FILLERS = {
    "one large file": ("open('a', 'wb').writelines(bytes(10**6) for _ in range(400))", "200 MB"),
    "several files": ("for n in range(40): open(f'../{n}', 'wb').write(bytes(10**7))", "200 MB"),
    "many empty files": ("for n in range(20_000): open(str(n), 'w')", "5,000 files"),
    "deep folders": ("for n in range(3000): os.mkdir('deep'); os.chdir('deep')", "be measured"),
    "nameless files": (
        "import tempfile, time; held = [tempfile.TemporaryFile() for _ in range(3)]\n"
        "for file in held: file.write(bytes(10**8))\n"
        "time.sleep(60)",
        "200 MB",
    ),
}


@pytest.mark.parametrize(("line", "reason"), FILLERS.values(), ids=FILLERS)
def test_the_folder_has_a_size_limit(line, reason):
    write("ann.py", f"import os\n{line}")
    assert reason in wordwalk("check", "functions", "ladder", "ann.py").stderr


def test_the_class_is_marked_beside_a_program_that_fills_its_folder():
    line, reason = FILLERS["one large file"]
    results = mark_class({"ann.py": f"{line}\n{LADDER}", "bo.py": LADDER})
    assert reason in results["ann"]["unreadable"] and results["bo"]["points"] == 10


def test_a_link_does_not_make_wordwalk_read_for_the_program(tmp_path):
    code = f"import os; os.symlink('{tmp_path}/home/notes.txt', 'output.txt')"
    assert "It printed nothing" in mark_class({"ann.py": code})["ann"]["unreadable"]


@pytest.mark.parametrize("when", ["build", "run"])
def test_a_link_does_not_make_wordwalk_write_for_the_program(tmp_path, when):
    swap = f"rm -r lists; ln -s {tmp_path}/home lists"
    files = {"ann/ladder.py": f"import os; os.system({swap!r})", "ann/lists/mine.txt": ""}
    keys = 'opens = "lists/notes.txt"\n' + (f'build = "{swap}"' if when == "build" else "")
    assert mark_class(files | {"bo/ladder.py": ""}, keys=keys)["ann"]["outcome"] == "not marked"
    assert Path("home/notes.txt").read_text() == "private"


@pytest.mark.parametrize(
    ("line", "reason"),
    [("cat TOP/home/notes.txt", "Permission denied"), ("seq 6000 | xargs touch", "5,000 files")],
)
def test_a_build_is_confined_too(tmp_path, line, reason):
    keys = f'build = "{line}"'.replace("TOP", str(tmp_path))
    assert reason in mark_class({"ann.py": LADDER}, keys=keys)["ann"]["unreadable"]


def test_c_and_java_are_confined(tmp_path):
    if not all(map(shutil.which, ["gcc", "javac"])):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install gcc and a JDK")
    notes = json.dumps(str(tmp_path / "home/notes.txt"))
    results = mark_class(
        {
            "includes.c": f"#include {notes}",
            "removes.c": f'#include <stdio.h>\nint main() {{ remove({notes}); perror("No"); }}',
            "Reads.java": "class Reads { public static void main(String[] a) throws Exception {"
            f"new java.io.FileReader({notes}); }} }}",
        }
    )
    assert len(results) == 3 and Path("home/notes.txt").exists()
    assert all("Permission denied" in result["unreadable"] for result in results.values())


@pytest.mark.skipif(sys.platform != "linux", reason="this asks what Landlock can do")
def test_no_other_process_is_signalled():
    if not pytest.importorskip("nono_py").detect_abi().has_scoping:
        pytest.skip("this came with Linux 6.12")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as bystander:
        assert_only_confinement_stops(f"os.kill({bystander.pid}, 15)")


@pytest.mark.parametrize("command", ["class task.toml class", "functions ladder class"])
@pytest.mark.parametrize("lacking", ["is_supported", "apply"])
def test_where_it_cannot_be_confined_nothing_runs_unasked(tmp_path, monkeypatch, command, lacking):
    if lacking == "is_supported":
        monkeypatch.setattr("nono_py.is_supported", lambda: False)
    else:
        for name in ("apply", "apply_seccomp"):
            monkeypatch.setattr(f"nono_py.{name}", None)
    write("class/ann.py", f"open('{tmp_path}/ran', 'w')\n{FUNCTIONS}")
    write("task.toml", 'task = "ladder"\nignore = ["full-size"]')
    done = wordwalk("check", *command.split())
    assert done.returncode == 2 and not Path("ran").exists()
    assert all(way in done.stderr for way in ("WSL", "check bundle", "printed", "--unconfined"))
    assert "no sandbox" in wordwalk("check", *command.split(), "--unconfined").stderr
    assert Path("ran").exists()

"""What `wordwalk check class` tells the instructor and the students."""

import sys
from pathlib import Path

import pytest

from tests.commands import wordwalk
from tests.core.reading.samples import zipped
from tests.running.programs.test_assignments import LADDER, write

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def assignment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    write({"task.toml": 'task = "ladder"\nignore = ["full-size"]'})


def test_a_syntax_error_does_not_build():
    write({"work/ann/ladder.py": "import helper", "work/ann/helper.py": "\nprint 'hello'"})
    said = wordwalk("check", "class", "task.toml", "work", "--json").stdout
    assert all(part in said for part in ("It does not build", "SyntaxError", "line 2"))
    assert "wordwalk-class-" not in said


def test_a_student_is_shown_a_command_for_their_own_computer():
    write({"work/ann/ladder.py": f"{LADDER}\nraise ValueError"})
    done = wordwalk("check", "class", "task.toml", "work", "--json", "--feedback", "pages")
    for shown in (done.stdout, Path("pages/ann.html").read_text("utf-8")):
        assert "python3 ./ladder.py" in shown
        assert sys.executable not in shown


def test_swapped_arguments():
    Path("work.zip").write_bytes(zipped({"ann.py": ""}))
    done = wordwalk("check", "class", "work.zip", "task.toml")
    assert "The assignment file comes first" in done.stderr

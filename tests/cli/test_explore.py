import json

import pytest

from tests.commands import wordwalk


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("cat\ncot\ndot\ndog\nowl\nzebra\n")
    (tmp_path / "pairs.txt").write_text("cat dog\ncat owl\ncat zzz\ncat\n")
    return tmp_path


def test_explore(files):
    flags = ["--dictionary", "words.txt"]
    answer = json.loads(wordwalk("explore", "--length", 3, *flags, "--json").stdout)
    expected = {"words": 5, "links": 3, "groups": 2, "largest_group": 4, "isolated": ["owl"]}
    assert answer.items() >= (expected | {"diameter": 3, "hardest": [["cat", "dog"]]}).items()
    said = wordwalk("explore", "--word", "cot", *flags).stdout
    assert "Farthest from cot, at 2 steps: dog" in said and "(exact)" in said
    unlinked = json.loads(wordwalk("explore", "--length", 5, *flags, "--json").stdout)
    assert (unlinked["diameter"], unlinked["hardest"], unlinked["usual"]) == (0, [], None)


def test_many_pairs(files):
    flags = ["--pairs", "pairs.txt", "--dictionary", "words.txt"]
    done = wordwalk("ladder", *flags, "--json", "--csv", "rows.csv")
    assert done.returncode == 0
    assert [
        (row["steps"], row["count"], bool(row["problem"])) for row in json.loads(done.stdout)
    ] == [
        (3, 1, False),
        (None, 0, False),
        (None, None, True),
        (None, None, True),
    ]
    assert "cat,dog,3,1,cat cot dot dog," in (files / "rows.csv").read_text("utf-8-sig")
    said = wordwalk("ladder", *flags).stdout
    assert "cat owl: no ladder" in said and "cat: A pair is two words" in said


@pytest.mark.parametrize(
    "command",
    [
        "explore",
        "explore --length 0",
        "explore --length 9 --dictionary dozen",
        "explore --word zzz --dictionary dozen",
        "ladder cat dog --pairs pairs.txt",
        "ladder cat dog --csv rows.csv",
        "ladder --pairs missing.txt",
        "ladder --pairs pairs.txt --csv pairs.txt",
    ],
)
def test_bad_input_gets_one_message(files, command):
    done = wordwalk(*command.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)

import json

import pytest

from tests.commands import wordwalk


def test_texts_are_ranked_best_first(tmp_path):
    (tmp_path / "p.txt").write_bytes("'Off with her head!' the Queen shouted.\r\n".encode("utf-16"))
    done = wordwalk("score", "hamlet", "alice", "--passage", tmp_path / "p.txt", "--json")
    best, other = json.loads(done.stdout)
    assert (best["text"], other["text"]) == ("alice", "hamlet")
    assert 1 < best["perplexity"] < other["perplexity"]


def test_an_impossible_passage_has_a_null_perplexity():
    done = wordwalk("score", "tiny", "--passage", "-", "--smoothing", "none", "--json", typed="zzz")
    assert json.loads(done.stdout) == [{"text": "tiny", "perplexity": None}]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--passage", "-"], "no words"),
        ([], "--passage"),
        (["--passage", "tiny", "-n", "0"], "N must"),
    ],
)
def test_bad_input_gets_one_message(flags, message):
    done = wordwalk("score", "alice", *flags)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


@pytest.mark.parametrize(("typed", "is_tie"), [("zzz qqq", True), ("Off with her head!", False)])
def test_a_tie_is_pointed_out(typed, is_tie):
    done = wordwalk("score", "hamlet", "alice", "--passage", "-", typed=typed)
    assert len(done.stdout.splitlines()) == 2 and ("tie" in done.stderr) == is_tie

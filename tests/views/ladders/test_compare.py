import csv
import gzip
import io
import json
import re
from xml.etree import ElementTree

import pytest

from tests.commands import wordwalk, wordwalk_process

KEYS = ["bfs", "both", "dfs", "greedy", "astar"]


def table(client, query):
    return list(csv.DictReader(io.StringIO(client.get(f"/ladder/compare.csv?{query}").text)))


def said(page):
    return " ".join(re.sub("<[^>]+>", " ", page.text).split())


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("compare?from=cold&to=warm", 200, "2,118 steps, 2,114 more than the shortest"),
        ("compare?from=cat&to=dog&seed=3", 200, "cat → dog: five searches"),
        ("compare?from=good&to=evil", 200, "No ladder exists."),
        ("compare?from=car&to=cheat", 400, "Allow adding and removing letters"),
        ("compare?from=rain&to=train&add_remove=1", 200, "1 step, a shortest ladder"),
        ("compare?pairs=good+evil", 200, "There is no chart"),
        ("compare?pairs=good+evil%0Acat+dog", 200, "Not shown: 5 of the searches"),
        ("compare?pairs=cat+dog%0Acat+zzq", 400, "Pair 2, “cat zzq”: “zzq” is not in the"),
        ("compare?pairs=cat+dog+pig", 400, "Line 1 of the pairs"),
        ("compare?pairs=%23", 400, "There are no pairs"),
        ("compare?pairs=" + "cat+dog%0A" * 101, 400, "a page takes 100"),
        ("compare?pairs=" + "cat+dog%0A" * 100, 200, "Five searches on 100 pairs"),
        ("compare?count=101", 400, "The number of pairs"),
        ("compare?dictionary=dozen&seed=1", 200, "of 3 letters, seed 1"),
        ("compare?dictionary=dozen&length=4", 400, "no pair of 4 letters"),
        ("compare?dictionary=dozen&count=20&length=3", 200, "gave only 12 pairs"),
        ("compare.svg?pairs=good+evil", 400, "There is no chart"),
        ("search?dictionary=dozen&algorithm=astar&step=3", 200, "lower than its 1 + 2 = 3"),
        ("search?algorithm=greedy&step=99", 200, "perhaps not the shortest"),
        ("search?dictionary=dozen&algorithm=dfs&step=2", 200, "The stack, top first: 4 bat cot"),
        ("search?algorithm=both&step=99", 200, "The two searches have met!"),
        ("search?algorithm=both&from=good&to=evil&step=99", 200, "No ladder exists"),
        ("search?race=best", 400, "There is no search called “best”"),
        ("search?algorithm=best", 400, "There is no search called “best”"),
    ],
)
def test_pages_say_what_happened(client, address, status, words):
    page = client.get(f"/ladder/{address}")
    assert page.status_code == status and words in said(page)


def test_the_stepped_search_is_breadth_first_unless_another_is_named(client):
    plain = said(client.get("/ladder/search?from=cold&to=warm&step=9999"))
    assert plain == said(client.get("/ladder/search?from=cold&to=warm&step=9999&algorithm=bfs"))
    assert "6 shortest ladders of 4 steps" in plain


def test_a_seed_gives_the_same_pairs_and_counts_for_ever(client):
    drawn = table(client, "seed=1")
    assert [(row["from"], row["to"]) for row in drawn[:10:5]] == [
        ("char", "thaw"),
        ("says", "fins"),
    ]
    assert [int(row["expanded"]) for row in drawn[5:10]] == [254, 6, 523, 3, 3]
    assert [int(row["shortest"]) for row in drawn[::5]] == [2, 3, 4, 5, 6, 7] * 2
    assert {(row["outcome"], row["dictionary"], row["seed"]) for row in drawn} == {
        ("found", "english", "1")
    }
    assert table(client, "seed=1&count=3") == drawn[:15] != table(client, "seed=2&count=3")
    assert re.search(r"seed=\d+", client.get("/ladder/compare?count=3&seed=").location)


def test_the_command_gives_the_pages_rows(client, tmp_path):
    pairs, saved = tmp_path / "pairs.csv", tmp_path / "rows.csv"
    pairs.write_bytes(b"\xef\xbb\xbfFrom,To\r\nCold,warm\r\ngood,evil\r\n")
    done = wordwalk("compare", "--pairs", pairs, "--json", "--csv", saved, "--avoid", "cord")
    page = client.get("/ladder/compare.csv?pairs=cold+warm%0Agood+evil&avoid=cord")
    assert done.returncode == 0 and saved.read_bytes() == page.data
    rows = json.loads(done.stdout)
    assert [row["algorithm"] for row in rows] == KEYS * 2
    assert [row["steps"] for row in rows[::5]] == [4, None]


def test_counts_do_not_depend_on_how_a_process_hashes_words(client, tmp_path):
    flags = ["--seed", 5, "--count", 4, "--length", 3, "--everyday"]
    wordwalk_process("compare", *flags, "--csv", tmp_path / "a.csv", PYTHONHASHSEED="7")
    page = client.get("/ladder/compare.csv?seed=5&count=4&length=3&everyday=1")
    assert (tmp_path / "a.csv").read_bytes() == page.data


def test_the_command_refuses_bad_input_and_keeps_its_files(tmp_path):
    pairs = tmp_path / "pairs.txt"
    pairs.write_text("cat dog\ncat pig\n")
    for flags, words in [
        (["--pairs", pairs], "Pair 2"),
        (["--pairs", pairs, "--csv", pairs], "would destroy"),
        (["--pairs", pairs, "--seed", 1], "not both"),
        (["--pairs", tmp_path / "none.txt"], "none.txt"),
    ]:
        done = wordwalk("compare", "--dictionary", "dozen", *flags)
        assert (done.returncode, done.stdout) == (2, "") and words in done.stderr
    assert pairs.read_text() == "cat dog\ncat pig\n"


def test_the_chart_stands_alone_and_puts_each_count_on_its_scale(client):
    svg = ElementTree.fromstring(client.get("/ladder/compare.svg?seed=1&count=2").data)
    text = " ".join(svg.itertext())
    for words in ["Steps in the shortest ladder", "Words expanded", "English", "seed 1", "A*"]:
        assert words in text
    height = {each.text: float(each.get("y")) - 5 for each in svg if each.text in ("1", "10")}
    marks = [each.get("d") for each in svg.iter() if each.get("class") == "marks"]
    counts = [
        [
            10 ** ((height["1"] - float(y)) / (height["1"] - height["10"]))
            for y in re.findall(r"M[\d.]+ ([\d.]+)", path)
        ]
        for path in marks
    ]
    rows = table(client, "seed=1&count=2")
    for key, read in zip(KEYS, counts, strict=True):
        assert read == pytest.approx(
            [int(r["expanded"]) for r in rows if r["algorithm"] == key], 0.01
        )


def test_a_search_that_runs_out_is_named_and_leaves_the_others_whole(client, client_with):
    tight, query = client_with(search_effort=60_000), "from=cold&to=warm"
    page = tight.get(f"/ladder/compare?{query}")
    assert page.status_code == 200 and "Ran out: Breadth-first, Depth-first." in said(page)
    assert "No ladder exists" not in page.text
    for cut, whole in zip(table(tight, query), table(client, query), strict=True):
        if cut["algorithm"] in ("bfs", "dfs"):
            assert (cut["outcome"], cut["steps"]) == ("ran out", "")
            assert 0 < int(cut["expanded"]) < int(whole["expanded"])
        else:
            assert cut == whole


def test_the_pictures_keep_the_page_small(client):
    page = client.get("/ladder/compare?from=cold&to=warm")
    assert page.text.count('class="pane"') == 5 and len(gzip.compress(page.data)) < 150_000


def test_every_search_finishes_a_hundred_pairs(client):
    table = client.get("/ladder/compare.csv?count=100&length=4&seed=1").text
    assert table.count(",found,") == 500

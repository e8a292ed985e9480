import json
import re
import subprocess
import sys
from subprocess import PIPE

import pytest

from tests.commands import WORDWALK, wordwalk, wordwalk_process
from tests.views.pages import passages_on, upload, words_on


def test_ladder_json_counts_all_whatever_the_limit():
    done = wordwalk("ladder", "Love", "hate", "--json", "--limit", 1)
    assert done.returncode == 0
    assert json.loads(done.stdout) == {
        "steps": 3,
        "count": 3,
        "ladders": [["love", "hove", "have", "hate"]],
    }


def test_no_ladder_is_status_one():
    done = wordwalk("ladder", "good", "evil", "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout) == {"steps": None, "count": 0, "ladders": []}


def test_rules_together_on_a_teachers_list(tmp_path):
    (tmp_path / "list.csv").write_text("Word,Count\ncat,1\nchar,2\nchat,3\ncate,4\ncheat,5\n")
    rules = ["--add-remove", "--any-ends", "--everyday", "--avoid", "char"]
    done = wordwalk("ladder", "car", "cheat", "--dictionary", tmp_path / "list.csv", *rules)
    assert done.stdout == "3 steps, 1 shortest ladder\ncar → cat → chat → cheat\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("ladder cat", "two words"),
        ("ladder cat goat", "--add-remove"),
        ("ladder wrod code", "Did you mean: word"),
        ("ladder cat dog --limit many", "The limit must be"),
        ("ladder cat dog --dictionary missing.txt", "Unable to open missing.txt"),
        ("write tiny -n 99", "from 1 to 50"),
        ("write tiny --words 2", "from 3 to 10,000"),
        ("write tiny blake --weights 1", "2 weights"),
        ("write -n 3", "Name a file"),
        ("read README.md --screen", "add --words"),
        ("uploads list --data-dir ~nobody-here/a", "no uploads"),
        ("read .", "Unable to open"),
        ("morphs -o missing/folder.txt", "missing/folder.txt"),
        ("serve --port high", "--port"),
        ("uploads list --data-dir missing", "no uploads"),
        ("frobnicate", "No such command"),
    ],
)
def test_bad_input_is_one_message_and_status_two(arguments, message):
    done = wordwalk(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr


def test_a_bad_setting_is_named():
    done = wordwalk("write", "tiny", WORDWALK_FILE_MB="lots")
    assert done.returncode == 2 and "WORDWALK_FILE_MB must be a whole number" in done.stderr


def test_morphs_and_read_speak_utf8_in_any_locale(tmp_path):
    listed, output = tmp_path / "words.txt", tmp_path / "morphs.txt"
    listed.write_text("Кот\r\nкит\r\nмир\r\n", encoding="utf-16", newline="")
    ascii_console = {"PYTHONIOENCODING": "ascii", "LC_ALL": "C"}
    assert wordwalk_process("read", listed, "--words", **ascii_console).stdout == "кот\nкит\nмир\n"
    wordwalk_process("morphs", "--dictionary", listed, "-o", output, **ascii_console)
    assert output.read_text("utf-8") == "кит: кот\nкот: кит\nмир:\n"
    assert wordwalk("morphs", "--dictionary", listed, "-o", listed).returncode == 2


def test_the_command_and_the_page_write_the_same_passage(client):
    flags = "-n 2 --words 30 --seed 4 --weights 1,3 --temperature 2 --start love --sentences"
    done = wordwalk("write", "sonnets", "blake", *flags.split(), "--line-breaks", "--json")
    page = client.get(
        "/writer?text=sonnets&text=blake&weight=1&weight=3&n=2&words=30&seed=4&temperature=2"
        "&start=love&sentences=1&line_breaks=1"
    )
    answer = json.loads(done.stdout)
    assert [answer["text"]] == passages_on(page)
    assert (answer["seed"], answer["tokens"]) == (4, answer["text"].split())


def test_the_ladder_dialogue():
    typed = "missing.txt\n\nghost\nboo\nkitty\nkitty\nzzzz\ncode\ngood\nevil\nLOVE\nhate\ncat"
    done = wordwalk("ladder", typed=typed)
    expected = [
        "Dictionary file name? Unable to open",
        "Word #1 (or Enter to quit): Word #2 (or Enter to quit): The two words must be the same",
        "must be different",
        "not in the dictionary",
        "No ladder exists from evil back to good",
        "\nhate have hove love\n",
        "Goodbye",
    ]
    assert re.search(".*".join(map(re.escape, expected)), done.stdout, re.S)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("ending", ["0\n", ""])
def test_the_writer_dialogue(ending):
    done = wordwalk("write", typed="missing\nhamlet\n1\n-4\naoeu\n4\nxyz\n2\n40\n" + ending)
    assert done.stdout.count("Input file name?") == 2
    assert done.stdout.count("from 2 to 50") == 3
    assert done.stdout.count("from 4 to 10,000") == 2
    assert len(re.search(r"\? \.\.\. (.*) \.\.\.\n", done.stdout)[1].split()) == 40
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("number", "listed"), [(2, "smalldict1"), (3, "dictionary"), (4, "dictionary")]
)
def test_the_dialogue_follows_the_courses_logs(reference, number, listed):
    log = (reference / f"answers/cs106b-ladder-{number}.txt").read_text()
    answers = re.findall(r"(?:name\?|quit\):) ?(.*)", log)
    path = str(reference / f"wordlists/cs106b-{listed}.txt")
    typed = "".join(f"{path if answer == listed + '.txt' else answer}\n" for answer in answers)

    def outline(transcript):
        marks = r"name\?|Word #\d|Unable|same length|different|in the dictionary\.|No \w* ?ladder"
        kinds = [mark.split()[0] for mark in re.findall(marks, transcript.partition("\n\n")[2])]
        ladders = [line.split() for line in re.findall(r"back to \w+:\n(.*)", transcript)]
        return kinds, [(ladder[0], ladder[-1], len(ladder)) for ladder in ladders]

    assert outline(wordwalk("ladder", typed=typed).stdout) == outline(log)


def test_listing_backing_up_and_removing_uploads(client_with, tmp_path, tmp_path_factory):
    client, folder = client_with(), ["--data-dir", tmp_path]
    text = upload(client, "one two three", "essay.txt")
    assert re.fullmatch(
        rf"{text}\ttext\t\S+\t3\tessay.txt\n", wordwalk("uploads", "list", *folder).stdout
    )

    assert wordwalk("uploads", "remove", text, "wrong", *folder).returncode == 2
    assert client.get(f"/writer?text={text}").status_code == 200
    assert wordwalk("uploads", "remove", text, *folder).returncode == 0
    assert "has been deleted" in words_on(client.get(f"/writer?text={text}"))


@pytest.mark.skipif(sys.platform == "win32", reason="a closed pipe is another error there")
def test_a_reader_that_stops_early_is_no_failure():
    with subprocess.Popen([*WORDWALK, "morphs"], stdout=PIPE, stderr=PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("name", ["Windows-1251", "cp1251"])
def test_an_encoding_by_any_of_its_names(tmp_path, name):
    (tmp_path / "a.txt").write_text("да", encoding="cp1251")
    assert wordwalk("read", tmp_path / "a.txt", "--encoding", name).stdout == "да\n"


@pytest.mark.parametrize("arguments", ["--help", "--version", "ladder -h"])
def test_help_and_version(arguments):
    done = wordwalk(*arguments.split())
    assert done.returncode == 0 and "wordwalk" in done.stdout


def test_any_prompt_is_no_error_and_quotation_marks_can_be_tidied():
    done = wordwalk("write", "austen", "--start", '"hi', "--words", 3, "--seed", 1, "--tidy-quotes")
    assert done.returncode == 0 and "could see none of your words" in done.stderr
    assert done.stdout.startswith('... "hi ') and done.stdout.count('"') == 2

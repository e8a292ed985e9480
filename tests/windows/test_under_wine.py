"""The installed wheel does its jobs on Windows. One file, so that one worker sets Wine up."""

import json
import re
import subprocess

import pytest

from tests.commands import wordwalk
from tests.core.reading.samples import pdf
from tests.hosting.launchers import WINDOWS_FAULTS, check_failure, check_two_double_clicks
from tests.views.classroom.classes import Teacher
from tests.views.pages import ladders_on, passages_on, upload, words_on
from tests.windows.launcher import BatchLauncher
from tests.windows.serving import serving
from tests.windows.wine import COMPILER, PROJECT, windows_path

pytestmark = pytest.mark.slow

EXAMPLES = PROJECT / "examples"


def test_every_shortest_ladder_is_printed(windows):
    done = windows.run("wordwalk", "ladder", "code", "data")
    assert done.returncode == 0, done
    assert done.stdout.splitlines() == [
        "4 steps, 3 shortest ladders",
        "code → cote → dote → date → data",
        "code → cote → cate → date → data",
        "code → cade → cate → date → data",
    ]


def test_a_seed_gives_the_same_passage_as_on_linux(windows):
    command = ["write", "hamlet", "--words", "40", "--seed", "7", "--json"]
    tokens = json.loads(windows.run("wordwalk", *command).stdout)["tokens"]
    assert len(tokens) == 40 and tokens == json.loads(wordwalk(*command).stdout)["tokens"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("story.pdf", pdf(["The owl reads at the café."])),
        ("leçon d’été Ł.txt", "The owl reads at the café.\r\n".encode("utf-16")),
    ],
    ids=["a PDF", "an accented name"],
)
def test_a_file_is_read(windows, folder, name, content):
    (folder / name).write_bytes(content)
    done = windows.run("wordwalk", "read", folder / name)
    assert (done.returncode, done.stdout) == (0, "The owl reads at the café.\n"), done


@pytest.fixture(scope="module")
def site(windows, tmp_path_factory):
    with serving(windows, tmp_path_factory.mktemp("data")) as site:
        yield site


def test_a_page_shows_every_shortest_ladder(site):
    client = site.test_client()
    ladders = ladders_on(client.get("/ladder?from=code&to=data"))
    assert len(ladders) == 3 and ["code", "cade", "cate", "date", "data"] in ladders
    assert client.get("/static/vendor/htmx.min.js").mimetype == "text/javascript"


def test_a_class_plays_a_round(site):
    teacher = Teacher(site, site.test_client())
    quick, slow = teacher.students(2)
    teacher.start(**{"kind": "race", "from": "cold", "to": "warm"})
    assert "finished in 5 steps" in words_on(slow.climb("cord core wore worm warm"))
    quick.climb("cord card ward warm")
    teacher.press("Reveal")
    assert f"{quick.name} wins, with 4" in teacher.board()
    assert sorted(row["result"] for row in teacher.results()) == ["4 steps", "5 steps"]


def test_a_port_in_use_is_explained(windows, site, folder):
    done = windows.run(
        "wordwalk", "serve", "--port", site.port, "--no-browser", "--data-dir", folder
    )
    assert done.returncode == 2 and done.stderr.startswith(f"Port {site.port} is in use."), done


def test_an_upload_gives_a_passage_and_is_kept(windows, folder):
    with serving(windows, folder) as site:
        text = upload(site.test_client(), pdf(["Owls read at the café."]), "leçon.pdf")
        (passage, *_) = passages_on(site.test_client().get(f"/writer?text={text}&seed=1"))
        assert "Owls read at the café." in passage
    assert windows_path(folder) in site.banner and list(folder.iterdir())
    with serving(windows, folder) as site:
        assert passages_on(site.test_client().get(f"/writer?text={text}&seed=1"))[0] == passage


def test_a_classroom_server_says_how_to_join(windows, folder):
    with serving(windows, folder, "--classroom") as site:
        assert "Students join at http://" in site.banner or "on no network" in site.banner
        link, client = windows.run("wordwalk", "sign-in", "--data-dir", folder), site.test_client()
        assert client.post("/class").status_code == 403
        client.get(re.search(r"/teacher/link\S+", link.stdout)[0])
        assert Teacher(site, client).students(1)[0].joined.status_code == 303


@pytest.mark.parametrize("stop", ["press_ctrl_c", "end_task"])
def test_no_worker_keeps_the_port(windows, folder, stop):
    with serving(windows, folder) as site:
        assert site.test_client().get("/").status_code == 200
        getattr(site, stop)()
        assert site.closes_its_port()
        # The pipes close only when every process that holds them has ended.
        assert site.process.communicate(timeout=60) == ("", "")


def test_a_backup_is_taken_while_serving_and_restored_once_stopped(windows, folder):
    def run(command, data):
        return windows.run("wordwalk", command, folder / "été #1.zip", "--data-dir", folder / data)

    with serving(windows, folder / "old") as site:
        text = upload(site.test_client(), "Owls read at the café.")
        assert run("backup", "old").returncode == 0
    with serving(windows, folder / "new") as site:
        assert "is in use" in run("restore", "new").stderr
        site.end_task()
        site.process.communicate(timeout=60)
    assert (done := run("restore", "new")).returncode == 0, done
    assert text in wordwalk("uploads", "list", "--data-dir", folder / "new").stdout


@pytest.fixture
def launcher(windows, tmp_path):
    return BatchLauncher(windows, tmp_path)


def test_a_double_click_gets_uv_and_starts_and_another_opens_the_app(launcher):
    check_two_double_clicks(launcher)
    installing = launcher.calls("uv copy sync")
    assert len(installing) == 2 and installing[0].endswith("cpython-3.11-windows-x86_64-none")


@pytest.mark.parametrize("fault", WINDOWS_FAULTS)
def test_a_double_click_that_fails_stays_open_with_one_sentence(launcher, fault):
    check_failure(launcher, fault)


@pytest.fixture
def check(windows, folder):
    def check(*command, task="ladder", flags=()):
        arguments = ["check", "program", task, "--json", *flags, "--", *command]
        done = windows.run("wordwalk", *arguments, cwd=folder)
        assert done.stdout, done
        return done.returncode, json.loads(done.stdout)

    return check


def changed(source, folder, old="", new=""):
    code = source.read_text("utf-8")
    assert old in code
    (folder / source.name).write_text(code.replace(old, new), "utf-8")
    return folder / source.name


def assert_passes(status, result):
    assert (status, result["findings"], result["points"]) == (0, [], 10)


def test_the_model_solution_passes(windows, check):
    before = set(windows.temporary_folder.glob("wordwalk-check-*"))
    assert_passes(*check("python", EXAMPLES / "ladder.py"))
    assert set(windows.temporary_folder.glob("wordwalk-check-*")) == before


def test_a_program_may_print_any_character(check, folder):
    program = changed(EXAMPLES / "ladder.py", folder, '" ".join(reversed', '" → ".join(reversed')
    assert_passes(*check("python", program))


def test_a_program_may_write_any_character_to_its_file(check):
    code = "import sys; open(sys.argv[1], 'w').write('déjà → vu')"
    status, result = check("python", "-c", code, "{output}")
    assert status == 2 and "Line 1 reads “déjà → vu”" in str(result)


def test_a_c_program_can_open_its_files_under_an_accented_user_name(check, folder):
    source = PROJECT / "tests/running/programs/samples/ladder.c"
    subprocess.run([COMPILER, "-O1", "-o", folder / "ladder.exe", source], check=True)
    assert_passes(*check("./ladder"))


def test_a_batch_file_passes(check, folder):
    changed(EXAMPLES / "ladder.py", folder)
    (folder / "go.bat").write_text("@python ladder.py\n", newline="\r\n")
    assert_passes(*check("go"))


@pytest.mark.parametrize("typed", ["go", "go.cmd", "./go", "./go.cmd", r".\go"])
def test_a_script_is_found_however_it_is_typed(check, folder, typed):
    (folder / "go.cmd").write_text("@echo hello\n", newline="\r\n")
    status, result = check(typed)
    assert status == 2 and "Line 1 reads “hello”" in str(result)


def test_a_faulty_program_is_caught_and_its_bug_named(windows, check, folder):
    program = changed(EXAMPLES / "ladder.py", folder, "queue.popleft()", "queue.pop()")
    status, result = check("python", program)
    assert status == 1 and "depth_first" in [each.get("cause") for each in result["findings"]]
    kept = windows.temporary_folder.joinpath(*result["findings"][0]["file"].split("\\")[2:])
    assert kept.is_file()


def test_a_fault_is_a_crash(check):
    access_violation = "import ctypes; ctypes.windll.kernel32.ExitProcess(0xC0000005)"
    status, result = check("python", "-c", access_violation)
    assert status == 2 and "The program crashed." in result["unreadable"]


def test_an_endless_program_is_stopped_with_all_that_it_started(windows, check, folder):
    (folder / "endless.py").write_text(
        "import os, time\nprint(os.getpid(), file=open('pids', 'a'), flush=True)\ntime.sleep(600)"
    )
    (folder / "go.bat").write_text("@python endless.py\n", newline="\r\n")
    status, result = check("go", flags=["--timeout", "3"])
    assert status == 2 and "did not finish in 3 s" in result["unreadable"]
    pids = (folder / "pids").read_text().split()
    running = windows.run("python", "-c", "import psutil; print(*psutil.pids())").stdout.split()
    assert pids and running and set(pids).isdisjoint(running)


def test_a_class_is_marked_from_its_source(windows, folder):
    (folder / "class").mkdir()
    changed(EXAMPLES / "writer.py", folder / "class").rename(folder / "class/Zoé.py")
    changed(EXAMPLES / "writer.py", folder / "class", "< length", "<= length")
    (folder / "task.toml").write_text('task = "writer"\nignore = ["full-size"]', "utf-8-sig")
    flags = ["--json", "--feedback", "pages"]
    command = ["wordwalk", "check", "class", "task.toml", "class", *flags]
    refusal = windows.run(*command, cwd=folder)
    assert refusal.returncode == 2 and "--unconfined" in refusal.stderr and not refusal.stdout
    done = windows.run(*command, "--unconfined", cwd=folder)
    outcomes = {result["student"]: result["outcome"] for result in json.loads(done.stdout)}
    assert outcomes == {"Zoé": "right", "writer": "wrong"}, done
    assert (folder / "pages/Zoé.html").is_file()

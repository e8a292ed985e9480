"""Who is the teacher, on a real server."""

import re
import stat
import sys
import webbrowser

import pytest

from tests.cli.test_serve import fetch, visitor
from tests.commands import serving, wordwalk
from webapp.app import create_app
from webapp.settings import Settings

pytestmark = pytest.mark.slow

PLAN = "/lesson/plan?lesson=shortest"


@pytest.mark.parametrize(
    ("flags", "environment", "status"),
    [
        ([], {}, 200),
        (["--classroom"], {}, 403),
        pytest.param(["--host", "0.0.0.0"], {}, 403, marks=pytest.mark.slow),
        pytest.param([], {"WORDWALK_BEHIND_PROXY": "on"}, 403, marks=pytest.mark.slow),
        pytest.param([], {"WORDWALK_ALLOWED_HOSTS": "a.example"}, 403, marks=pytest.mark.slow),
    ],
)
def test_a_server_that_others_can_reach_has_one_teacher(tmp_path, flags, environment, status):
    with serving(tmp_path, *flags, WORDWALK_SECOND_PROCESS="off", **environment) as server:
        teacher, other = visitor(), visitor()
        link = wordwalk("sign-in", "--data-dir", tmp_path).stdout.strip()
        assert fetch(teacher, link).url == server.url + ("/join" if "--classroom" in flags else "/")
        assert fetch(teacher, server.url + PLAN).status == 200
        assert fetch(other, link).status == 403 and fetch(other, server.url + PLAN).status == status
        assert "secret" not in server.banner
    done = wordwalk("sign-in", "--data-dir", tmp_path)
    assert done.returncode == 2 and "is not running" in done.stderr and not done.stdout


@pytest.mark.parametrize("opens", [True, False])
def test_a_second_double_click_opens_a_new_link_or_else_prints_it(tmp_path, monkeypatch, opens):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda link: opened.append(link) or opens)
    with serving(tmp_path, "--classroom", WORDWALK_SECOND_PROCESS="off") as server:
        said = wordwalk("serve", "--classroom", "--reuse", "--data-dir", tmp_path).stdout
        assert re.findall(r"http\S+secret\S+", said) == ([] if opens else opened)
        fetch(teacher := visitor(), *opened)
        assert fetch(teacher, server.url + PLAN).status == 200


def test_under_another_server_the_link_has_the_public_address(laptop, tmp_path):
    public = "http://school.test/wordwalk"
    done = wordwalk("sign-in", "--data-dir", tmp_path / "laptop", WORDWALK_PUBLIC_URL=public)
    teacher = laptop.test_client()
    teacher.get(done.stdout.strip().removeprefix(public))
    assert teacher.get(PLAN).status_code == 200


@pytest.mark.skipif(sys.platform == "win32", reason="these are POSIX permissions")
def test_the_data_folder_is_its_owners_alone_whether_new_old_or_restored(tmp_path):
    new, old, restored, shared = (tmp_path / name for name in ("new", "old", "restored", "shared"))
    old.mkdir(0o755), shared.mkdir(), shared.chmod(0o1777)
    apps = [create_app(Settings(data_dir=folder)) for folder in (new, old, shared)]
    apps[0].test_client().post("/texts", data={"pasted": "owls read"})
    wordwalk("backup", tmp_path / "backup.zip", "--data-dir", new)
    wordwalk("restore", tmp_path / "backup.zip", "--data-dir", restored)
    modes = [stat.S_IMODE(folder.stat().st_mode) for folder in (new, old, restored, shared)]
    assert modes == [0o700, 0o700, 0o700, 0o1777]
    data = [file for file in shared.iterdir() if file.name.endswith(("sqlite3", "-wal"))]
    assert {stat.S_IMODE(file.stat().st_mode) for file in data} == {0o600}

import json
import random
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest

from tests.commands import serving, wordwalk, wordwalk_process
from tests.views.classroom.classes import Teacher, code_on
from tests.views.library.test_key import enter, key_of, own_names
from tests.views.pages import upload
from tests.windows.serving import Site
from webapp.app import create_app
from webapp.cli.instance import Instance
from webapp.core.errors import InputError
from webapp.settings import Settings
from webapp.storage import database, staging
from webapp.storage.backups import restoring
from webapp.storage.backups.contents import MANIFEST
from webapp.storage.store_schema import FILE_NAME, MIGRATIONS

pytestmark = pytest.mark.slow

STORES = Path(__file__).parents[1] / "stores"


def app_in(folder):
    return create_app(Settings(is_private=True, data_dir=folder))


def rows_in(folder):
    rows = {}
    for file in folder.glob("*.sqlite3"):
        with closing(sqlite3.connect(file)) as db:
            rows[file.name] = list(db.iterdump())
    return rows


def run(command, file, folder):
    return wordwalk(*command.split(), file, "--data-dir", folder)


def assert_refused(done, reason):
    assert done.returncode == 2 and reason in done.stderr and done.stderr.count("\n") == 1, done


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """A data folder that a server has open, and its backup."""
    folder = tmp_path_factory.mktemp("used") / "Zoé's 100% #1?"
    teacher = Teacher(app_in(folder))
    text = upload(teacher.client, "owls read at night", name="Owls")
    (student,) = teacher.students(1)
    teacher.start(**{"kind": "race", "from": "cold", "to": "warm"})
    student.climb("cord card ward warm")
    key = key_of(teacher.client)
    (folder / "notes").mkdir()
    (folder / "notes/é.txt").write_text("a technician's note")
    with closing(sqlite3.connect(folder / "unknown.sqlite3")) as db:
        db.executescript("CREATE TABLE t (a); INSERT INTO t VALUES (7)")
    file = folder.with_name("backup.zip")
    assert run("backup", file, folder).returncode == 0
    return SimpleNamespace(folder=folder, file=file, teacher=teacher, key=key, text=text)


def test_everything_comes_back(used, tmp_path):
    folder = tmp_path / "new" / used.folder.name
    assert run("restore", used.file, folder).returncode == 0
    assert rows_in(folder) == rows_in(used.folder)
    assert (folder / "notes/é.txt").read_text() == "a technician's note"
    client = app_in(folder).test_client()
    enter(client, used.key)
    assert own_names(client) == {"Owls"} and code_on(client.get("/class").text) == used.teacher.code
    assert "4 steps" in client.get("/class/results.csv").text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions")
def test_only_its_maker_can_read_a_backup(used):
    assert used.file.stat().st_mode & 0o077 == 0


def test_a_backup_has_no_locks_logs_or_replaced_words(tmp_path):
    client = app_in(tmp_path / "data").test_client()
    client.post(f"/library/delete?text={upload(client, 'my secret ' * 9999)}")
    run("backup", tmp_path / "b", tmp_path / "data")
    with ZipFile(tmp_path / "b") as archive:
        assert set(archive.namelist()) == {MANIFEST, *restoring.SCHEMAS}
        assert b"my secret" not in archive.read(FILE_NAME)


def test_a_backup_is_refused_plainly(used, tmp_path):
    before = used.file.read_bytes()
    assert_refused(run("backup", used.file, used.folder), "is there already")
    assert_refused(run("backup", used.folder / "b.zip", used.folder), "outside the data folder")
    assert_refused(run("backup", tmp_path / "no/b.zip", used.folder), "could not be backed up")
    assert_refused(run("backup", tmp_path / "b.zip", tmp_path / "typo"), "stored nothing")
    assert used.file.read_bytes() == before and not list(tmp_path.iterdir())


def test_a_backup_begins_only_while_it_holds_every_write_lock(used, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)
    for name in restoring.SCHEMAS:
        with database.write_lock(used.folder / name):
            assert_refused(run("backup", tmp_path / "b.zip", used.folder), "locked by other work")
    assert not list(tmp_path.iterdir())


def test_writing_goes_on_during_the_copy_and_is_in_none_of_it(tmp_path, monkeypatch):
    app, connect, late = app_in(tmp_path / "data"), sqlite3.connect, []

    def upload_as_the_first_copy_is_opened(file, *arguments, **options):
        if not late and str(tmp_path / "data") not in str(file):
            late.append("too late")
            upload(Teacher(app).client, "too late")
        return connect(file, *arguments, **options)

    before = rows_in(tmp_path / "data")
    monkeypatch.setattr(sqlite3, "connect", upload_as_the_first_copy_is_opened)
    run("backup", tmp_path / "b", tmp_path / "data")
    assert late
    run("restore", tmp_path / "b", tmp_path / "r")
    assert rows_in(tmp_path / "r") == before != rows_in(tmp_path / "data")


def test_backups_taken_during_uploads_and_a_round_are_whole(tmp_path):
    stop, texts, answered = threading.Event(), {}, []

    def keep_uploading(site):
        for number in count():
            content = f"text {number} " + "owls read " * 30_000
            texts[upload(site.test_client(), content)] = content
            if stop.is_set():
                return

    def keep_playing(teacher):
        while not stop.wait(0.05):
            (student,) = teacher.students(1)
            assert student.climb("cord card ward warm").status_code == 200
            answered.append(student.name)

    with serving(tmp_path / "data") as served, ThreadPoolExecutor() as pool:
        site, promised = Site(served.process, served.port, ""), []
        teacher = Teacher(site, site.test_client())
        teacher.start(**{"kind": "race", "from": "cold", "to": "warm"})
        jobs = [pool.submit(keep_uploading, site), pool.submit(keep_playing, teacher)]
        try:
            while (len(promised) < 3 or not all(promised[-1])) and not any(j.done() for j in jobs):
                promised.append((set(texts), set(answered)))
                file = tmp_path / f"{len(promised)}.zip"
                assert wordwalk_process("backup", file, "--data-dir", served.data_dir).stderr == ""
        finally:
            stop.set()
        [job.result() for job in jobs]
    for number, (ids, names) in enumerate(promised, 1):
        folder = tmp_path / str(number)
        assert run("restore", tmp_path / f"{number}.zip", folder).returncode == 0
        server = app_in(folder).extensions["wordwalk"]
        kept = {i.id: server.library.store.content(i.id) for i in server.library.store.everything()}
        assert ids <= set(kept) and all(texts[each] == kept[each] for each in kept)
        (activity,) = server.activities.of(server.classes.with_code(teacher.code))
        answers = server.rounds.answers(activity, server.rounds.numbered(activity, 1))
        assert names <= {answer.student for answer in answers if answer.final}


def copy_of_the_uploads(folder, file):
    """The file that an earlier release's `uploads backup` made."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.execute("VACUUM INTO ?", (str(file),))


@pytest.mark.parametrize("version", range(1, len(MIGRATIONS) + 1))
@pytest.mark.parametrize("how", ["backup", "uploads backup", "the bare file"])
def test_every_released_store_is_restored(tmp_path, version, how):
    (old := tmp_path / "old").mkdir()
    with closing(sqlite3.connect(old / FILE_NAME)) as db:
        db.execute("PRAGMA journal_mode = WAL")  # and while it is open, all of it is in the log
        db.executescript((STORES / f"{version}.sql").read_text("utf-8"))
        file = old / FILE_NAME if how == "the bare file" else tmp_path / "backup"
        if how == "uploads backup":
            copy_of_the_uploads(old, file)
        assert how != "backup" or run(how, file, old).returncode == 0
        assert db.execute("PRAGMA user_version").fetchone() == (version,)
        assert run("restore", file, tmp_path / "new").returncode == 0
    client = app_in(tmp_path / "new").test_client()
    client.set_cookie("wordwalk_browser", "the-uploader")
    assert client.get(f"/library/download?text={'a' * 24}").data.startswith(b"Caf\xe9 owls read.")


def test_a_changed_or_cut_backup_is_refused_or_else_restored_whole(used, tmp_path):
    whole, dice, refusals = used.file.read_bytes(), random.Random(1), 0
    places = [*dice.sample(range(len(whole)), 60), *range(len(whole) - 400, len(whole), 3)]
    changed = [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in places]
    for number, content in enumerate([*changed, *(whole[:at] for at in places[:20])]):
        (tmp_path / "b").write_bytes(content)
        try:
            restoring.restore(tmp_path / "b", folder := tmp_path / str(number) / "data")
        except InputError as error:
            refusals += 1
            assert "is damaged" in str(error) and not folder.parent.exists()
        else:
            assert rows_in(folder) == rows_in(used.folder) and (folder / "notes/é.txt").exists()
    assert refusals > 80


def test_other_files_are_refused(used, tmp_path):
    copy_of_the_uploads(used.folder, tmp_path / "uploads")
    whole = (tmp_path / "uploads").read_bytes()
    with ZipFile(tmp_path / "zip", "w") as archive:
        archive.writestr("essay.txt", "owls")
    others = [b"", b"owls", (tmp_path / "zip").read_bytes(), whole[:16], whole[:-4096], whole[:-9]]
    others += [
        whole[:8192] + bytes(len(whole) - 8192),
        (used.folder / "unknown.sqlite3").read_bytes(),
    ]
    (folder := tmp_path / "data").mkdir()
    for content in others:
        (tmp_path / "b").write_bytes(content)
        assert_refused(run("restore", tmp_path / "b", folder), "damaged or is not a Wordwalk")
    assert_refused(run("restore", tmp_path / "missing", folder), "No such file")
    assert not list(folder.iterdir())


@pytest.mark.parametrize("name", ["../outside", "restoring/lock", f"{FILE_NAME}-wal"])
def test_a_name_that_no_backup_has_is_refused(tmp_path, name):
    with ZipFile(tmp_path / "b", "w") as archive:
        archive.writestr(MANIFEST, json.dumps({"format": 1, "files": [name]}))
        archive.writestr(name, "owls")
    assert_refused(run("restore", tmp_path / "b", tmp_path / "data"), "damaged")
    assert list(tmp_path.iterdir()) == [tmp_path / "b"]


def test_a_newer_backup_and_a_full_disk_are_called_so(used, tmp_path, monkeypatch):
    copy_of_the_uploads(used.folder, tmp_path / "newer")
    with closing(sqlite3.connect(tmp_path / "newer")) as db:
        db.execute("PRAGMA user_version = 999")
    assert_refused(run("restore", tmp_path / "newer", tmp_path / "data"), "newer Wordwalk")
    monkeypatch.setattr(restoring.shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert_refused(run("restore", used.file, tmp_path / "data"), "0 MB free")
    assert not (tmp_path / "data").exists()


def test_a_folder_with_data_is_left_as_it_was(used, tmp_path):
    def files():
        return {file.name: file.read_bytes() for file in tmp_path.iterdir()}

    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.executescript((STORES / "1.sql").read_text("utf-8") + "; PRAGMA journal_mode = WAL")
    before = files()
    assert_refused(run("restore", used.file, tmp_path), "already has data")
    assert files() == before


def test_a_folder_in_use_is_refused_until_its_server_stops(used, tmp_path):
    with serving(tmp_path, WORDWALK_SECOND_PROCESS="off") as served:
        before = sorted(tmp_path.iterdir())
        assert_refused(run("restore", used.file, tmp_path), "is in use")
        assert sorted(tmp_path.iterdir()) == before
        assert Site(served.process, served.port, "").test_client().get("/healthz").text == "ok\n"
        served.process.terminate(), served.process.wait()
    assert run("restore", used.file, tmp_path).returncode == 0
    assert rows_in(tmp_path) == rows_in(used.folder)


def test_a_folder_is_in_use_before_its_server_has_opened_a_database(used, tmp_path):
    server = Instance(tmp_path)
    server.begin()
    assert_refused(run("restore", used.file, tmp_path), "is in use")


def test_a_folder_is_in_use_by_an_app_under_another_server(used, tmp_path):
    app = app_in(tmp_path)
    assert_refused(run("restore", used.file, tmp_path), "is in use")
    assert app.test_client().get("/healthz").text == "ok\n"


def test_nothing_opens_a_folder_during_a_restore(used, tmp_path, monkeypatch):
    monkeypatch.setattr(staging, "WAIT_SECONDS", 0.05)
    with staging.staged(tmp_path):
        assert_refused(run("restore", used.file, tmp_path), "in use by a restore")
        with pytest.raises(InputError, match="in use by a restore"):
            app_in(tmp_path)


# It forks a restore for each change to the disk, and kills it just before that change.
KILLER = """
import itertools, os, pathlib, signal, sys
from webapp.storage.backups.restoring import restore
for last in itertools.count():
    if not os.fork():
        changes = itertools.count()
        def kill(event, arguments):
            is_change = event in ("os.mkdir", "os.rename", "os.remove", "os.rmdir", "open")
            if is_change and sys.argv[2] in str(arguments[0]) and next(changes) == last:
                os.kill(os.getpid(), signal.SIGKILL)
        sys.addaudithook(kill)
        restore(pathlib.Path(sys.argv[1]), pathlib.Path(sys.argv[2], str(last)))
        os._exit(0)
    if not os.WIFSIGNALED(status := os.wait()[1]):
        sys.exit(status > 0)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_restore_killed_at_any_step_leaves_all_or_nothing(used, tmp_path):
    subprocess.run([sys.executable, "-c", KILLER, used.file, tmp_path], check=True)
    outcomes = []
    for folder in list(tmp_path.iterdir()):
        server = app_in(folder).extensions["wordwalk"]
        outcomes.append(bool(server.library.store.everything()))
        assert outcomes[-1] == bool(server.classes.with_code(used.teacher.code))
        assert outcomes[-1] == (folder / "notes").exists()
        assert not outcomes[-1] or rows_in(folder) == rows_in(used.folder)
        assert not (folder / staging.STAGING).exists()
    assert outcomes.count(True) > 5 and outcomes.count(False) > 5


@pytest.mark.skipif(sys.platform == "win32", reason="it forks")
def test_a_killed_restore_can_be_run_again(used, tmp_path):
    subprocess.run([sys.executable, "-c", KILLER, used.file, tmp_path], check=True)
    for folder in list(tmp_path.iterdir()):
        done = run("restore", used.file, folder)
        assert done.returncode == 0 or "already has data" in done.stderr
        assert rows_in(folder) == rows_in(used.folder)

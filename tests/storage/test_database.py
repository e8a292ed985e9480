import sqlite3
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from webapp.core import InputError
from webapp.core.errors import NoRoom, NotAllowed, TryLater
from webapp.storage import database
from webapp.storage.database import Database


def opened(folder):
    return Database(folder / "a.sqlite3", [["CREATE TABLE notes (text)"]], "notes")


def write(notes, text="a"):
    with notes.writing() as db:
        db.execute("INSERT INTO notes VALUES (?)", (text,))


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(database, "WAIT_SECONDS", 0.05)


def test_no_other_worker_writes_during_a_checkpoint(tmp_path, monkeypatch):
    first, second, refusals = opened(tmp_path), opened(tmp_path), []

    def checkpoint(_db):
        with pytest.raises(TryLater) as refused:
            write(second)
        refusals.append(refused)

    monkeypatch.setattr(database, "_checkpoint", checkpoint)
    write(first, "x" * 1_000_000)
    assert refusals


def test_a_locked_file_and_a_read_only_one_are_called_so(tmp_path, monkeypatch):
    notes = opened(tmp_path)
    with closing(sqlite3.connect(notes.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(TryLater, match="locked"):
            write(notes)
    address = f"{notes.path.as_uri()}?mode=ro"
    monkeypatch.setattr(notes, "_connect", lambda: sqlite3.connect(address, uri=True))
    with pytest.raises(NotAllowed, match="read-only"):
        write(notes)


@pytest.mark.parametrize("repeats", [1, 100_000])
def test_what_is_erased_stays_in_no_file(tmp_path, repeats):
    notes = opened(tmp_path)
    for text in ("before", "my secret " * repeats, "after" * 9999):
        write(notes, text)
    with notes.writing(erasing=True) as db:
        db.execute("DELETE FROM notes WHERE rowid = 2")
    assert not any(b"my secret" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_full_disk_gives_up_the_reserve_for_a_delete(tmp_path, monkeypatch):
    notes, reserve = opened(tmp_path), tmp_path / "a.sqlite3-reserve"
    monkeypatch.setattr(database.shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(NoRoom, match="disk is full"):
        notes.check_disk(1)
    assert reserve.exists()
    with notes.writing(erasing=True):
        assert not reserve.exists()


def test_the_reserve_is_taken_back_after_each_delete(tmp_path, monkeypatch):
    notes, reserve = opened(tmp_path), tmp_path / "a.sqlite3-reserve"

    def full_but_for_the_reserve(_):
        held = reserve.stat().st_size if reserve.exists() else 0
        return SimpleNamespace(free=database.RESERVE_BYTES - held)

    monkeypatch.setattr(database.shutil, "disk_usage", full_but_for_the_reserve)
    for _ in range(3):
        with notes.writing(erasing=True):
            assert not reserve.exists()
        assert reserve.stat().st_size > database.RESERVE_BYTES * 0.8


def test_a_delete_that_finds_no_room_does_not_advise_deleting(tmp_path):
    notes = opened(tmp_path)
    with pytest.raises(NoRoom, match="too full even for this"), notes.writing(erasing=True) as db:
        db.execute("PRAGMA max_page_count = 1")
        db.execute("INSERT INTO notes VALUES (zeroblob(100000))")


def test_a_killed_writer_gives_up_the_lock(tmp_path):
    notes = opened(tmp_path)
    holds_it = (
        "import sys, pathlib; from webapp.storage.database import Database\n"
        "with Database(pathlib.Path(sys.argv[1]), [[]], 'notes').writing(): input('held\\n')"
    )
    command, pipe = [sys.executable, "-c", holds_it, notes.path], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe) as other:
        assert other.stdout.readline().strip() == b"held"
        with pytest.raises(TryLater, match="locked"):
            write(notes)
        other.kill()
        other.wait()
    write(notes)


def test_a_lock_file_that_cannot_be_opened_is_explained(tmp_path):
    notes, lock = opened(tmp_path), tmp_path / "a.sqlite3-lock"
    lock.unlink()
    lock.mkdir()
    with pytest.raises(InputError, match="data folder"):
        write(notes)

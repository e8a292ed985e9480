import secrets
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from webapp.core import InputError
from webapp.core.errors import NoRoom
from webapp.core.ngrams.index import Index
from webapp.core.reading import SourceFile
from webapp.core.reading.summary import ReadResult, Summary
from webapp.library.shelves import Library
from webapp.settings import Settings
from webapp.storage.database import RESERVE_BYTES
from webapp.storage.store import Store
from webapp.storage.store_schema import FILE_NAME, MIGRATIONS

QUOTA = 10**9


def add(store, content="some words"):
    originals, read = [SourceFile("a.txt", content.encode())], ReadResult(content, Summary(2, ""))
    return store.add("text", secrets.token_hex(), "owner", read, originals)


def rows_in(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        assert db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        tables = ("items", "contents", "originals")
        return [db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables]


def test_the_store_is_versioned_and_refuses_a_newer_one(tmp_path):
    Store(tmp_path, QUOTA)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        assert db.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(InputError, match="newer Wordwalk"):
        Store(tmp_path, QUOTA)


def test_a_damaged_store_is_named_and_left_alone(tmp_path):
    (tmp_path / FILE_NAME).write_text("not a database" * 99)
    with pytest.raises(InputError, match="cannot be opened"):
        Store(tmp_path, QUOTA)
    assert (tmp_path / FILE_NAME).read_text() == "not a database" * 99


def test_workers_may_open_a_new_store_together(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda _: add(Store(tmp_path, QUOTA)), range(6)))
    assert rows_in(tmp_path) == [6, 6, 6]


def test_a_kill_during_an_upload_leaves_no_half_item(tmp_path):
    earlier = add(Store(tmp_path, QUOTA))
    dies_between_rows = """
import os, sys, pathlib
from webapp.core.reading.summary import ReadResult, Summary
from webapp.storage.store import Store

class Fatal:
    data = b""
    name = property(lambda self: os._exit(9))

store = Store(pathlib.Path(sys.argv[1]), 10**9)
store.add("text", "B", "owner", ReadResult("x" * 9_000_000, Summary(1, "x")), [Fatal()])
"""
    assert subprocess.run([sys.executable, "-c", dies_between_rows, tmp_path]).returncode == 9
    assert rows_in(tmp_path) == [1, 1, 1]
    assert Store(tmp_path, QUOTA).content(earlier) == "some words"


def test_a_full_disk_leaves_no_half_item_and_gets_its_room_back(tmp_path, monkeypatch):
    store = Store(tmp_path, QUOTA)
    earlier, connect = add(store), store.database._connect

    def connect_to_a_small_disk():
        db = connect()
        db.execute("PRAGMA max_page_count = 1200")
        return db

    monkeypatch.setattr(store.database, "_connect", connect_to_a_small_disk)
    with pytest.raises(NoRoom, match="disk is full"):
        add(store, "x" * 3_000_000)
    assert sum(file.stat().st_size for file in tmp_path.iterdir()) < RESERVE_BYTES + 200_000
    assert rows_in(tmp_path) == [1, 1, 1]
    assert store.content(earlier) == store.content(add(store))


def test_deleting_gives_the_room_back(tmp_path):
    store = Store(tmp_path, 3_000_000)
    store.delete(add(store, "x" * 1_000_000))
    add(store, "y" * 1_000_000)
    assert rows_in(tmp_path) == [1, 1, 1]


def test_thirty_students_build_an_index_once(tmp_path, monkeypatch):
    library = Library(Settings(data_dir=tmp_path))
    item = library.find("text", add(library.store, "many words " * 100_000))
    builds, together, build = [], threading.Barrier(30), Index
    monkeypatch.setattr(
        "webapp.library.shelves.Index", lambda *a, **k: builds.append(1) or build(*a, **k)
    )

    def open_text(_):
        together.wait()
        return library.index(item)

    with ThreadPoolExecutor(30) as pool:
        assert len(set(pool.map(open_text, range(30)))) == len(builds) == 1

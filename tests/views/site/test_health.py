import logging
import re
from types import SimpleNamespace

import pytest

from tests.views.pages import upload
from webapp.logs import log_to_standard_output
from webapp.storage import database
from webapp.storage.backups.restoring import SCHEMAS


@pytest.mark.parametrize("host", ["localhost", "public.example", "my_box:8000", "", "[", "a..b"])
def test_it_answers_to_any_name(client, host):
    reply = client.get("/healthz", environ_overrides={"HTTP_HOST": host})
    assert (reply.status_code, reply.text) == (200, "ok\n") and "Set-Cookie" not in reply.headers


@pytest.mark.parametrize("name", SCHEMAS)
def test_it_fails_when_a_database_is_gone(client_with, tmp_path, name):
    client = client_with()
    assert client.get("/healthz").status_code == 200
    (tmp_path / name).unlink()
    reply = client.get("/healthz")
    assert reply.status_code == 503 and "missing" in reply.text and str(tmp_path) not in reply.text


@pytest.mark.parametrize("rubbish", [b"", b"rubbish!" * 9000], ids=["emptied", "overwritten"])
def test_it_fails_when_the_store_is_damaged(client_with, tmp_path, rubbish):
    client = client_with()
    client.post(f"/library/delete?text={upload(client, 'this empties the log')}")
    (tmp_path / "wordwalk.sqlite3").write_bytes(rubbish)
    assert client.get("/healthz").status_code == 503


def test_it_fails_when_nothing_could_be_saved(client, monkeypatch):
    monkeypatch.setattr(database.shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    assert "disk is full" in client.get("/healthz").text
    monkeypatch.setattr(database.os, "access", lambda *_: False)
    assert "read-only" in client.get("/healthz").text


def test_it_does_not_wait_for_a_long_write(app, client):
    with app.extensions["wordwalk"].library.store.database.writing():
        assert client.get("/healthz").status_code == 200


def test_a_fault_is_logged_with_its_place_and_without_what_was_sent(client_with, capsys):
    client = client_with()
    app, secret = client.application, "bcdf-ghjk"
    app.add_url_rule("/fault", "fault", lambda: {}[secret])
    app.logger = logging.Logger("a log of this test's own")
    log_to_standard_output(app.logger)
    assert client.get(f"/fault?text={secret}").status_code == 500
    out, err = capsys.readouterr()
    assert re.search(r"ERROR Exception on /fault.*test_health.py.*KeyError", out, re.S)
    assert secret not in out and err == ""

"""Each setting changes what a user sees. The rest are tested beside the pages that they guard."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.views.pages import post_file, upload, words_on
from webapp.app import create_app
from webapp.core.ngrams.index import Index
from webapp.library import shelves, uploads
from webapp.settings import Settings
from webapp.storage.store_schema import FILE_NAME


@pytest.mark.parametrize(
    ("setting", "address", "message"),
    [
        ({"word_letters": 3}, "/ladder?from=cold&to=warm", "limit of 3 letters"),
        ({"passage_words": 50}, "/writer?words=51&seed=1", "from 3 to 50"),
        ({"passages": 2}, "/writer?passages=3&seed=1", "from 1 to 2"),
        ({"page_words": 50}, "/writer?words=51&temperature=2&seed=1", "50 words in all"),
        ({"page_words": 50}, "/writer?words=51&marks=1&seed=1", "Marks work on up to 50 words"),
        ({"search_effort": 50}, "/ladder?from=cold&to=warm", "more than 50 words"),
        ({"download_mb": 1}, "/writer/map.csv?text=austen&n=3", "limit of 1 MB"),
    ],
)
def test_a_limit_on_pages(client, client_with, setting, address, message):
    assert message in words_on(client_with(**setting).get(address))
    assert message not in words_on(client.get(address))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("setting", "kind", "content", "status"),
    [
        ({"uploads": False}, "text", "some words", 403),
        ({"file_mb": 1}, "text", "word " * 250_000, 413),
        ({"text_mb": 1}, "text", "word " * 250_000, 413),
        ({"storage_mb": 1}, "text", "word " * 150_000, 413),
        ({"list_words": 2}, "dictionary", "cat\ncot\ndot", 413),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_limit_on_uploads(client, client_with, setting, kind, content, status):
    assert post_file(client_with(**setting), content, kind=kind).status_code == status
    assert post_file(client, content, kind=kind).status_code == 303


def test_uploads_per_minute(client_with):
    client = client_with(uploads_per_minute=1)
    assert [post_file(client, text).status_code for text in ("a b", "c d")] == [303, 429]


def test_character_text_mb(client_with):
    client = client_with(character_text_mb=1)
    address = f"/writer?text={upload(client, 'word ' * 250_000)}&seed=1"
    assert client.get(address).status_code == 200
    assert "texts of up to 1 MB" in words_on(client.get(f"{address}&characters=1"))


def test_data_dir(tmp_path):
    create_app(Settings.from_environment({"WORDWALK_DATA_DIR": os.fspath(tmp_path / "mine")}))
    assert (tmp_path / "mine" / FILE_NAME).is_file()


@pytest.mark.parametrize(("trusted", "start"), [(True, "/school/ladder"), (False, "/ladder")])
def test_behind_proxy(client_with, trusted, start):
    client = client_with(behind_proxy=trusted)
    page = client.get("/ladder", headers={"X-Forwarded-Prefix": "/school"})
    assert f'action="{start}"' in page.text


@pytest.mark.parametrize(("cache_mb", "builds"), [(1, 3), (1000, 2)])
def test_cache_mb(client_with, monkeypatch, cache_mb, builds):
    built, client = [], client_with(cache_mb=cache_mb)
    monkeypatch.setattr(shelves, "Index", lambda *given: built.append(1) or Index(*given))
    for text in ("alice", "hamlet", "alice"):
        assert client.get(f"/writer?text={text}").status_code == 200
    assert len(built) == builds


def company_kept(work):
    """`work`, and a list that says of each call whether another came while it waited a little."""
    company, met = threading.Barrier(2), []

    def watched(*given, **named):
        try:
            company.wait(1)
            met.append(True)
        except threading.BrokenBarrierError:
            met.append(False)
        return work(*given, **named)

    return watched, met


@pytest.mark.slow
@pytest.mark.parametrize(
    ("limits", "statuses", "together"),
    [
        ({"converters": 2, "waiting_uploads": 1}, [303, 303], True),
        ({"converters": 1, "waiting_uploads": 1}, [303, 303], False),
        ({"converters": 1, "waiting_uploads": 0}, [303, 429], False),
    ],
)
def test_converters_and_waiting_uploads(tmp_path, monkeypatch, limits, statuses, together):
    watched, met = company_kept(uploads.run_job)
    monkeypatch.setattr(uploads, "run_job", watched)
    app = create_app(Settings(is_private=True, data_dir=tmp_path, **limits))
    with ThreadPoolExecutor(2) as pool:
        sent = pool.map(lambda text: post_file(app.test_client(), text), ["a b", "c d"])
    assert sorted(reply.status_code for reply in sent) == statuses
    assert any(met) == together


@pytest.mark.slow
@pytest.mark.parametrize(("large_from", "together"), [(1, False), (1000, True)])
def test_large_indexes_are_built_one_at_a_time(client_with, monkeypatch, large_from, together):
    client = client_with()
    library = client.application.extensions["wordwalk"].library
    items = [library.find("text", upload(client, text)) for text in ("a b c", "d e f")]
    watched, met = company_kept(Index)
    monkeypatch.setattr(shelves, "Index", watched)
    monkeypatch.setattr(shelves, "LARGE_ITEM", large_from)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda item: library.index(item, characters=True), items))
    assert met == [together, together]

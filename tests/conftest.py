import os
from pathlib import Path

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from webapp.app import create_app
from webapp.settings import Settings
from webapp.web.limits import GuessLimit

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

# Tests start hundreds of processes, and each would otherwise compile every module again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="Run the tests marked slow too.")


def is_everyday(item):
    return item.get_closest_marker("journey") or not item.get_closest_marker("slow")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("all"):
        config.hook.pytest_deselected(items=[item for item in items if not is_everyday(item)])
        items[:] = filter(is_everyday, items)


@pytest.fixture(scope="session")
def reference():
    """The folder of outside files and answers, which is not part of the repository."""
    folder = os.environ.get("WORDWALK_REFERENCE_DATA")
    if not folder:
        pytest.skip("set WORDWALK_REFERENCE_DATA to check against outside files")
    return Path(folder)


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch):
    for name in list(os.environ):
        if name.startswith("WORDWALK_") and name != "WORDWALK_REFERENCE_DATA":
            monkeypatch.delenv(name)


@pytest.fixture(scope="session", autouse=True)
def no_needless_waits(tmp_path_factory):
    """Hundreds of apps share their compiled templates, and many sign-ins need not queue."""
    compiled = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Flask, "jinja_options", {"bytecode_cache": compiled})
        patch.setattr(GuessLimit, "SECONDS_EACH", 0.001)
        yield


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    return create_app(
        Settings(is_private=True, data_dir=tmp_path_factory.mktemp("data"), uploads_per_minute=9999)
    )


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def laptop(tmp_path):
    """An app that other devices can reach, with no password, as after a double-click."""
    return create_app(Settings(data_dir=tmp_path / "laptop"))


@pytest.fixture
def client_with(tmp_path):
    return lambda **settings: create_app(
        Settings(is_private=True, data_dir=tmp_path, **settings)
    ).test_client()

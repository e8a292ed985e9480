import pytest

from webapp.app import create_app
from webapp.settings import Settings


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    return create_app(Settings(data_dir=tmp_path_factory.mktemp("data"), uploads_per_minute=9999))


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def client_with(tmp_path):
    return lambda **settings: create_app(Settings(data_dir=tmp_path, **settings)).test_client()

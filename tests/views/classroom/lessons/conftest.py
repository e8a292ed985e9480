import pytest

from webapp.app import create_app
from webapp.settings import Settings


@pytest.fixture
def app(tmp_path):
    """One for each test, since together they open more classes than a minute allows."""
    return create_app(Settings(is_private=True, data_dir=tmp_path / "school"))

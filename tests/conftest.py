import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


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

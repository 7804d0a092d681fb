import os

import pytest
from hypothesis import HealthCheck, settings

from assay.store.database import Database

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """Each test has its own user folder and none of the developer's settings."""
    for name in list(os.environ):
        if name.startswith("ASSAY_") and name != "ASSAY_CACHE_DIR":
            monkeypatch.delenv(name)
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("ASSAY_HOME", str(folder))
    return folder


@pytest.fixture
def database(home):
    opened = Database(home / "assay.db")
    yield opened
    opened.close()

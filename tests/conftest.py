import os

import pytest
from hypothesis import HealthCheck, settings

from assay.config.settings import Settings
from assay.encoders.loading import Encoders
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


@pytest.fixture(scope="session")
def encoders():
    """The real default models, loaded once. The first run on a machine downloads and builds them."""
    defaults = {name: Settings.model_fields[name].default for name in ("entailment_model", "embedding_model")}
    return Encoders(Settings(**defaults))

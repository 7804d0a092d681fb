import os
from contextlib import ExitStack, closing, contextmanager

import pytest

from assay.config.settings import Settings
from assay.store.database import Database
from tests.server.helpers import add_user
from tests.support.assay_server import AssayServer


@contextmanager
def _shared_server(request, folder, services, *options):
    with ExitStack() as opened:
        place = {"ASSAY_HOME": str(folder), "ASSAY_DATABASE_URL": f"sqlite:///{folder}/assay.db"}
        if request.config.getoption("database") == "postgresql":
            new = request.getfixturevalue("postgresql").migrated_database()
            place["ASSAY_DATABASE_URL"] = opened.enter_context(new)
        server = opened.enter_context(_start(place, services, *options))
        settings = Settings(home=folder, database_url=place["ASSAY_DATABASE_URL"])
        server.home, server.database = folder, opened.enter_context(closing(Database.from_settings(settings)))
        yield server


def _start(place, services, *options):
    with pytest.MonkeyPatch.context() as monkeypatch:
        for name in [name for name in os.environ if name.startswith("ASSAY_") and name != "ASSAY_CACHE_DIR"]:
            monkeypatch.delenv(name)
        services.use(monkeypatch)
        return AssayServer(*options, environment={**place, "ASSAY_ALLOW_PRIVATE_URLS": 1})


@pytest.fixture(scope="session")
def local(request, tmp_path_factory, empty_services):
    """One server without accounts, for the tests that leave it running."""
    with _shared_server(request, tmp_path_factory.mktemp("local"), empty_services) as server:
        yield server


@pytest.fixture(scope="session")
def team(request, tmp_path_factory, empty_services):
    """One server with accounts. `team.admin` is its first user."""
    with _shared_server(
        request, tmp_path_factory.mktemp("team"), empty_services, "--auth", "--offline"
    ) as server:
        server.admin = add_user(server, "admin")
        yield server


@pytest.fixture
def member(team):
    """A new member of `team`."""
    return add_user(team)

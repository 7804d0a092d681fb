import os
from contextlib import contextmanager

import pytest

from assay.store.database import Database
from tests.server.helpers import add_user
from tests.support.assay_server import AssayServer


@contextmanager
def _shared_server(folder, services, *options):
    with pytest.MonkeyPatch.context() as monkeypatch:
        for name in [name for name in os.environ if name.startswith("ASSAY_") and name != "ASSAY_CACHE_DIR"]:
            monkeypatch.delenv(name)
        services.use(monkeypatch)
        server = AssayServer(*options, environment={"ASSAY_HOME": folder, "ASSAY_ALLOW_PRIVATE_URLS": 1})
    server.home, server.database = folder, Database(folder / "assay.db")
    with server:
        yield server
    server.database.close()


@pytest.fixture(scope="session")
def local(tmp_path_factory, empty_services):
    """One server without accounts, for the tests that leave it running."""
    with _shared_server(tmp_path_factory.mktemp("local"), empty_services) as server:
        yield server


@pytest.fixture(scope="session")
def team(tmp_path_factory, empty_services):
    """One server with accounts. `team.admin` is its first user."""
    with _shared_server(tmp_path_factory.mktemp("team"), empty_services, "--auth", "--offline") as server:
        server.admin = add_user(server, "admin")
        yield server


@pytest.fixture
def member(team):
    """A new member of `team`."""
    return add_user(team)

"""A real PostgreSQL for the tests, which gives each of them a database of its own.

It is the server that TEST_POSTGRESQL_URL names (as a superuser), or else a throwaway one started here.
"""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import psycopg
from sqlalchemy import make_url

from assay.store.database import Database
from assay.store.places import parse_place
from tests.support.assay_server import wait_until


def find_programs():
    """The folder of the server's programs, which Debian keeps off the PATH. None if it is not installed."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    return next((Path(path).resolve().parent for path in found if path), None)


def is_available():
    return bool(os.environ.get("TEST_POSTGRESQL_URL") or find_programs())


@contextmanager
def _throwaway_server():
    programs, user = find_programs(), "postgres" if os.geteuid() == 0 else None  # it will not run as root
    with tempfile.TemporaryDirectory(prefix="assay-postgresql-") as folder:
        if user:
            shutil.chown(folder, user)
        quietly = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        options = "-U postgres -E UTF8 --locale=C --no-sync --auth-local=trust --auth-host=scram-sha-256"
        subprocess.run([programs / "initdb", "data", *options.split()], check=True, **quietly)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        command = [
            programs / "postgres",
            "-D",
            "data",
            "-F",
            "-h",
            "127.0.0.1",
            "-p",
            str(port),
            "-k",
            folder,
        ]
        with subprocess.Popen(command, stderr=subprocess.DEVNULL, **quietly) as server:
            ask = [programs / "pg_isready", "-q", "-h", folder, "-p", str(port)]
            try:
                wait_until(lambda: server.poll() is not None or not subprocess.call(ask), "PostgreSQL")
                yield f"postgresql://postgres@/postgres?host={folder}&port={port}"
            finally:
                server.send_signal(2)  # its fast shutdown


class Postgresql:
    """Its databases belong to an ordinary role with a password, as a team's would."""

    def __init__(self):
        self.password = secrets.token_hex(8)
        self._role = f"assay_test_{secrets.token_hex(4)}"
        self._template = None
        with ExitStack() as started:
            address = os.environ.get("TEST_POSTGRESQL_URL") or started.enter_context(_throwaway_server())
            self.admin = started.enter_context(psycopg.connect(address, autocommit=True))
            self.admin.execute(f"CREATE ROLE {self._role} LOGIN PASSWORD '{self.password}'")
            started.callback(self.admin.execute, f"DROP ROLE {self._role}")
            self._started = started.pop_all()

    def close(self):
        self._started.close()

    @contextmanager
    def empty_database(self, options="TEMPLATE template0 ENCODING UTF8"):
        """The address of a new database, which is dropped afterwards."""
        name, info = f"assay_test_{secrets.token_hex(6)}", self.admin.info
        self.admin.execute(f"CREATE DATABASE {name} OWNER {self._role} {options}")
        host = "127.0.0.1" if info.host.startswith("/") else info.host
        try:
            yield f"postgresql://{self._role}:{self.password}@{host}:{info.port}/{name}"
        finally:
            self.admin.execute(f"DROP DATABASE {name} WITH (FORCE)")

    def migrated_database(self):
        """The same, copied from one that has been through the migrations."""
        if self._template is None:
            address = self._started.enter_context(self.empty_database())
            with closing(Database(parse_place(address))):
                self._template = make_url(address).database
        return self.empty_database(f"TEMPLATE {self._template}")

    @contextmanager
    def outage(self, address):
        """Meanwhile the database has dropped every connection, and takes no new one."""
        name = make_url(address).database
        self.admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        self.admin.execute(
            "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE datname = %s", [name]
        )
        try:
            yield
        finally:
            self.admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

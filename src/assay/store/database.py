"""The database: opening it, and transactions on it."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Connection, Insert, Table, create_engine, event
from sqlalchemy.exc import DatabaseError, IntegrityError

from assay.errors import OutsideError
from assay.store import schema

BUSY_TIMEOUT_SECONDS = 60
_ERASING_WAIT_SECONDS = 5  # writers wait meanwhile

# Alembic keeps its context in module globals.
_migrating = threading.Lock()


class Database:
    """A SQLite file that threads and processes share, migrated when it is opened."""

    def __init__(self, path: Path) -> None:
        self.place = str(path)
        self.engine = create_engine(
            URL.create("sqlite", database=self.place),
            connect_args={"timeout": BUSY_TIMEOUT_SECONDS, "isolation_level": None},
            pool_size=64,  # a new connection reads the whole schema, so a server's threads keep theirs
            max_overflow=-1,
        )
        event.listen(self.engine, "connect", _configure)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # Switching a new file to WAL does not wait for other processes by itself.
            with _migrating, FileLock(f"{path}.lock"):
                self._migrate()
        except OSError as error:
            raise self._failure(error.strerror) from error
        except OutsideError:
            self.close()
            raise

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view, which blocks no writer."""
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """A transaction that commits on leaving. Keep it short, and never nest it: writers take turns."""
        # A deferred transaction that later writes fails at once when busy; an immediate one waits.
        with self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def erase_deleted(self) -> None:
        """Empty SQLite's log, whose old pages hold what was just deleted. A long reader may put that off."""
        if self.engine.dialect.name != "sqlite":
            return
        with suppress(DatabaseError), self.engine.connect() as connection:
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {_ERASING_WAIT_SECONDS * 1000}")
            try:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_SECONDS * 1000}")

    def close(self) -> None:
        """Close the idle connections."""
        self.engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except IntegrityError:
            raise
        except DatabaseError as error:
            raise self._failure(error.orig) from error

    def _migrate(self) -> None:
        known = schema.known_revisions()
        with self.read() as connection:
            current = schema.current_revision(connection)
        if current is not None and current not in known:
            raise OutsideError("common.database_too_new", place=self.place)
        if current != known[-1]:
            with self.write() as connection:
                schema.upgrade(connection)

    def _failure(self, cause: object) -> OutsideError:
        return OutsideError("common.database_failed", place=self.place, cause=cause)


def insert_if_absent(connection: Connection, table: Table) -> Insert:
    """An insert that skips rows whose key is already there."""
    if connection.dialect.name == "postgresql":
        from sqlalchemy.dialects import postgresql

        return postgresql.insert(table).on_conflict_do_nothing()
    return table.insert().prefix_with("OR IGNORE")


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")

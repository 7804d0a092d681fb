"""PostgreSQL: one database, which any number of machines share."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any

from psycopg import Connection
from psycopg.abc import Buffer
from psycopg.adapt import Loader
from sqlalchemy import URL, create_engine, event

from assay.errors import OutsideError

_WRITERS_LOCK = int.from_bytes(b"assay", "big")
_SILENT_WRITER_SECONDS = 30
_DISK_FULL = "53100"
_ENCODINGS = ("UTF8", "SQL_ASCII")  # the second stores whatever bytes it is given

# libpq's own wait for a vanished server is about two hours. The address may set any of these.
_CONNECTION_DEFAULTS = {
    "application_name": "assay",
    "connect_timeout": "10",
    "keepalives_idle": "15",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "30000",
}


class PostgresqlDatabase:
    """What `Database` needs to know about PostgreSQL."""

    begin_read = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"

    def __init__(self, url: URL, wait_seconds: int) -> None:
        self.place = URL.create(
            "postgresql", url.username, host=url.host, port=url.port, database=url.database
        ).render_as_string()
        # Writers take turns under one lock, as on SQLite. Each statement must see what the last writer
        # committed, hence READ COMMITTED. One that freezes is cut off, or it would stop all the others.
        self.begin_write = (
            "SET TRANSACTION ISOLATION LEVEL READ COMMITTED;"
            f"SET LOCAL lock_timeout = '{wait_seconds}s';"
            f"SET LOCAL idle_in_transaction_session_timeout = '{_SILENT_WRITER_SECONDS}s';"
            f"SELECT pg_advisory_xact_lock({_WRITERS_LOCK})"
        )
        self.engine = create_engine(
            url.set(query={**_CONNECTION_DEFAULTS, **url.query, "client_encoding": "utf8"}),
            connect_args={"prepare_threshold": None},  # a search's best plan depends on its words
            pool_size=8,
            max_overflow=8,
            pool_timeout=wait_seconds,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _configure)

    def opening(self) -> AbstractContextManager[None]:
        """Nothing to do: migrations run under the writers' lock."""
        return nullcontext()

    def adopt(self) -> None:
        """Refuse a database that cannot hold every language."""
        with self.engine.connect() as connection:
            encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in _ENCODINGS:
            raise OutsideError("common.database_encoding", place=self.place, encoding=encoding)

    def erase_deleted(self) -> None:
        """Nothing to do: PostgreSQL vacuums itself."""

    def is_full(self, error: BaseException) -> bool:
        """Whether this failure comes from a full disk."""
        return getattr(error, "sqlstate", None) == _DISK_FULL


class _PlainNumber(Loader):
    """A sum or an average comes as an int or a float, as it does from SQLite, and not as a Decimal."""

    def load(self, data: Buffer) -> int | float:
        digits = bytes(data)
        return int(digits) if digits.lstrip(b"-").isdigit() else float(digits)


def _configure(connection: Connection[Any], _record: object) -> None:
    connection.adapters.register_loader("numeric", _PlainNumber)

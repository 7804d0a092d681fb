"""Services' answers, kept for a day: long enough to spare their limits, short enough to see a retraction."""

import hashlib
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import delete, select

from assay.sources.fetching.threads import Once
from assay.store.database import Database, insert_if_absent
from assay.store.tables.service_answers import service_answers as table

LIFETIME = timedelta(days=1)

Answer = TypeVar("Answer")


class Cache:
    """Asks once in a run, and once a day if there is a database. A failure or a None is never stored."""

    def __init__(
        self, database: Database | None, now: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self._database = database
        self._now = now
        self._asked: Once[bytes] = Once(keep_errors=False)

    def get(
        self, request: str, shape: TypeAdapter[Answer], ask: Callable[[], Answer], *, store: bool
    ) -> Answer:
        """The answer to a request, which must be written without any key."""
        key = hashlib.sha256(request.encode(errors="replace")).hexdigest()
        database = self._database if store else None

        def load_or_ask() -> bytes:
            if database and (stored := self._load(database, key, shape)):
                return stored
            answer = ask()
            value = shape.dump_json(answer)
            if database and answer is not None:
                self._store(database, key, value)
            return value

        return shape.validate_json(self._asked.get(key, load_or_ask))

    def _load(self, database: Database, key: str, shape: TypeAdapter[Answer]) -> bytes | None:
        with database.read() as connection:
            fresh = select(table.c.value).where(table.c.key == key, table.c.expires_at > self._now())
            value: bytes | None = connection.scalar(fresh)
        try:
            shape.validate_json(value or b"")
        except ValidationError:  # absent, or written by another version
            return None
        return value

    def _store(self, database: Database, key: str, value: bytes) -> None:
        now = self._now()
        with database.write() as connection:
            connection.execute(delete(table).where((table.c.expires_at <= now) | (table.c.key == key)))
            row = {"key": key, "value": value, "expires_at": now + LIFETIME}
            connection.execute(insert_if_absent(connection, table), row)

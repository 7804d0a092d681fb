"""The cache of encoder outputs, keyed by content."""

import hashlib
import json
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, func, select

from assay.store.database import Database, insert_if_absent
from assay.store.tables.caches import encoder_outputs

MAX_ROWS = 100_000  # about 200 MB if every row is an embedding
_KEYS_PER_QUERY = 500


def output_key(version: str, texts: Sequence[str]) -> str:
    """Names what this version of a model makes of these texts."""
    return hashlib.sha256(json.dumps([version, *texts]).encode()).hexdigest()[:32]


def recall(database: Database, keys: Sequence[str]) -> dict[str, bytes]:
    """The outputs that are stored, by key."""
    found: dict[str, bytes] = {}
    with database.read() as connection:
        for start in range(0, len(keys), _KEYS_PER_QUERY):
            wanted = encoder_outputs.c.key.in_(keys[start : start + _KEYS_PER_QUERY])
            rows = connection.execute(select(encoder_outputs).where(wanted))
            found.update((row.key, row.value) for row in rows)
    return found


def remember(database: Database, outputs: Mapping[str, bytes]) -> None:
    """Store outputs, and keep the table near its limit."""
    with database.write() as connection:
        rows = [{"key": key, "value": value} for key, value in outputs.items()]
        connection.execute(insert_if_absent(connection, encoder_outputs), rows)
        # Counting reads the whole index, so it is done for one key in 256.
        if start := next((key for key in outputs if key.endswith("00")), None):
            _trim(connection, start)


def _trim(connection: Connection, start: str) -> None:
    """Drop the keys after `start`. They are hashes, so eviction is random, and reads write nothing."""
    key = encoder_outputs.c.key
    count = connection.execute(select(func.count()).select_from(encoder_outputs)).scalar_one()
    if count > MAX_ROWS:
        doomed = select(key).order_by(key <= start, key).limit(count - MAX_ROWS * 9 // 10)
        connection.execute(encoder_outputs.delete().where(key.in_(doomed)))

"""The tables of any revision, in a form that means the same on both databases."""

import base64
from collections.abc import Callable
from datetime import date, datetime
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    Date,
    DateTime,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    create_engine,
    event,
    func,
    inspect,
    select,
)
from sqlalchemy.engine.interfaces import ReflectedColumn
from sqlalchemy.types import NullType

from assay.store import schema

# These differ by database, and are saved as FULLTEXT_COLUMNS. SQLite adds tables of its own to each.
FULLTEXT_PREFIX = "fulltext_"
FULLTEXT_COLUMNS = ("rowid", "scope", "terms")

_UNSAVED = ("alembic_version", "workers")  # a backup holds no running process


class Tables(NamedTuple):
    """What the migrations have made, up to some revision."""

    plain: tuple[Table, ...]
    fulltext: tuple[str, ...]
    seeded: dict[str, int]  # how many rows each plain table starts with


class Codec(NamedTuple):
    """How a column's values are written in JSON, and read back."""

    encode: Callable[[Any], Any]
    decode: Callable[[Any], Any]


_CODECS: dict[type, Codec] = {
    LargeBinary: Codec(lambda data: base64.b64encode(data).decode(), base64.b64decode),
    DateTime: Codec(datetime.isoformat, datetime.fromisoformat),
    Date: Codec(date.isoformat, date.fromisoformat),
}
_AS_IT_IS = Codec(lambda value: value, lambda value: value)


@cache
def tables_at(revision: str) -> Tables:
    """Found by migrating an empty database, so a new table needs no word here, and others' are left alone."""
    engine, metadata = create_engine("sqlite://"), MetaData()
    event.listen(metadata, "column_reflect", _make_generic)
    try:
        with engine.begin() as connection:
            schema.upgrade(connection, revision)
            names = [name for name in inspect(connection).get_table_names() if name not in _UNSAVED]
            metadata.reflect(
                connection, only=[name for name in names if not name.startswith(FULLTEXT_PREFIX)]
            )
            virtual = "SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE VIRTUAL TABLE%' ORDER BY name"
            fulltext = tuple(connection.exec_driver_sql(virtual).scalars())
            plain = tuple(table for _, table in sorted(metadata.tables.items()))
            return Tables(plain, fulltext, {table.name: count_rows(connection, table) for table in plain})
    finally:
        engine.dispose()


def count_rows(connection: Connection, table: Table) -> int:
    """How many it has now."""
    return connection.scalar(select(func.count()).select_from(table)) or 0


def codec_for(column: Column[Any]) -> Codec:
    """For the column's values, other than NULL."""
    return _CODECS.get(type(column.type), _AS_IT_IS)


def readable(column: Column[Any]) -> Any:
    """The column, to select it. JSON is copied as its text, which keeps `null` apart from NULL."""
    return column.cast(Text) if isinstance(column.type, NullType) else column


def last_id(connection: Connection, table: Table) -> int | None:
    """The highest id that a table has given out, if it gives them out."""
    if connection.dialect.name == "postgresql":
        sequence = sequence_of(connection, table)
        query = f"SELECT last_value FROM {sequence} WHERE is_called"
        return connection.exec_driver_sql(query).scalar() if sequence else None
    if not connection.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").scalar():
        return None
    return connection.exec_driver_sql(
        "SELECT seq FROM sqlite_sequence WHERE name = ?", (table.name,)
    ).scalar()


def sequence_of(connection: Connection, table: Table) -> str | None:
    """The sequence that numbers a table's rows in PostgreSQL."""
    key = list(table.primary_key)
    if len(key) != 1 or not isinstance(key[0].type, Integer):
        return None
    query = "SELECT pg_get_serial_sequence(%s, %s)"
    return connection.exec_driver_sql(query, (f'"{table.name}"', key[0].name)).scalar()


def _make_generic(_inspector: object, _table: Table, column: ReflectedColumn) -> None:
    # Without a type, JSON's text goes in as it is, and the database reads it by the column's own type.
    column["type"] = NullType() if isinstance(column["type"], JSON) else column["type"].as_generic()

"""Putting a backup's rows in place of a database's, within one transaction."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

from sqlalchemy import Connection, Table, delete, func, select, text

from assay.store.backups import portable
from assay.store.backups.archive import Backup, Row

# Makes (id, terms) pairs searchable, in a full-text table and a collection. The index knows how.
Indexer = Callable[[Connection, Any, int, Iterable[tuple[int, str]]], None]

_BATCH = 200


def load(connection: Connection, backup: Backup, index: Indexer) -> None:
    """Replace every table's rows. The database must be at the backup's revision."""
    tables = portable.tables_at(backup.manifest.revision)
    if differing := {*(table.name for table in tables.plain), *tables.fulltext} ^ set(backup.manifest.tables):
        raise ValueError(f"its tables are not those of its revision: {', '.join(sorted(differing))}")
    suspended = _postgresql_rules if connection.dialect.name == "postgresql" else _sqlite_rules
    with suspended(connection, tables.plain):
        for table in tables.plain:
            connection.execute(delete(table))
        for table in tables.plain:
            _load_table(connection, table, backup)
    for name in tables.fulltext:
        connection.execute(text(f"DELETE FROM {name}"))
        for batch in _batches(backup.rows(name)):
            for scope, rows in groupby(batch, itemgetter(1)):
                index(connection, name, scope, [(rowid, terms) for rowid, _, terms in rows])


def _load_table(connection: Connection, table: Table, backup: Backup) -> None:
    saved = backup.manifest.tables[table.name]
    codecs = {name: portable.codec_for(table.columns[name]) for name in saved.columns}

    def decoded(row: Row) -> dict[str, Any]:
        pairs = zip(saved.columns, row, strict=True)
        return {name: None if value is None else codecs[name].decode(value) for name, value in pairs}

    for batch in _batches(backup.rows(table.name)):
        connection.execute(table.insert(), list(map(decoded, batch)))
    _number_on_from(connection, table, saved.last_id or 0)


def _number_on_from(connection: Connection, table: Table, last_id: int) -> None:
    """No id is given out twice, not even a deleted row's."""
    if connection.dialect.name != "postgresql":
        if last_id > (portable.last_id(connection, table) or 0):
            connection.exec_driver_sql("DELETE FROM sqlite_sequence WHERE name = ?", (table.name,))
            connection.exec_driver_sql("INSERT INTO sqlite_sequence VALUES (?, ?)", (table.name, last_id))
    elif sequence := portable.sequence_of(connection, table):
        # It only ever rises, because a rollback would not put a sequence back.
        highest = connection.scalar(select(func.max(*table.primary_key))) or 0
        if (last := max(last_id, highest)) > (portable.last_id(connection, table) or 0):
            connection.exec_driver_sql("SELECT setval(%s, %s)", (sequence, last))


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    while batch := list(islice(rows, _BATCH)):
        yield batch


@contextmanager
def _sqlite_rules(connection: Connection, _tables: Iterable[Table]) -> Iterator[None]:
    """Lift the triggers, which would pay every transfer again, and check references only at the commit."""
    connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
    triggers = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").all()
    for name, _ in triggers:
        connection.exec_driver_sql(f'DROP TRIGGER "{name}"')
    yield
    for _, definition in triggers:
        connection.exec_driver_sql(definition)


@contextmanager
def _postgresql_rules(connection: Connection, tables: Iterable[Table]) -> Iterator[None]:
    """The same, in a way that the tables' owner may use without being a superuser."""
    names = [f'"{table.name}"' for table in tables]
    references = connection.exec_driver_sql(
        "SELECT conrelid::regclass::text, quote_ident(conname), pg_get_constraintdef(oid) FROM pg_constraint"
        " WHERE contype = 'f' AND conrelid = ANY(%s::regclass[])",
        (names,),
    ).all()
    for table, name, _ in references:
        connection.exec_driver_sql(f"ALTER TABLE {table} DROP CONSTRAINT {name}")
    for table in names:
        connection.exec_driver_sql(f"ALTER TABLE {table} DISABLE TRIGGER USER")
    yield
    for table in names:
        connection.exec_driver_sql(f"ALTER TABLE {table} ENABLE TRIGGER USER")
    for table, name, definition in references:
        connection.exec_driver_sql(f"ALTER TABLE {table} ADD CONSTRAINT {name} {definition}")

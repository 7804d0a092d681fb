"""Full-text search in SQLite's FTS5. No other module knows which database searches."""

from collections.abc import Iterable, Sequence
from typing import Literal

from sqlalchemy import Connection, text

# Rows have the id of their passage, or of their document.
Table = Literal["fulltext_passages", "fulltext_names"]


def add(connection: Connection, table: Table, collection: int, rows: Iterable[tuple[int, str]]) -> None:
    """Make each id searchable by its terms."""
    values = [(row, f"c{collection}", terms) for row, terms in rows]
    if values:
        connection.exec_driver_sql(f"INSERT INTO {table} (rowid, scope, terms) VALUES (?, ?, ?)", values)


def remove(connection: Connection, table: Table, ids: Iterable[int]) -> None:
    """Make these ids unsearchable."""
    if values := [(row,) for row in ids]:
        connection.exec_driver_sql(f"DELETE FROM {table} WHERE rowid = ?", values)


def purge(connection: Connection) -> None:
    """Rewrite the indexes, which keep the terms of removed rows until then."""
    for table in ("fulltext_passages", "fulltext_names"):
        connection.exec_driver_sql(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def count(connection: Connection, collections: Sequence[int], term: str) -> int:
    """How many passages of these collections have the term."""
    statement = text("SELECT count(*) FROM fulltext_passages WHERE fulltext_passages MATCH :match")
    found: int = connection.scalar(statement, {"match": _match(collections, [term])})
    return found


def best(
    connection: Connection, table: Table, collections: Sequence[int], terms: Sequence[str], limit: int
) -> dict[int, str]:
    """The ids that best match any of the terms, each with all of its own terms."""
    ranked = f"SELECT rowid FROM {table} WHERE {table} MATCH :match ORDER BY bm25({table}, 0, 1) LIMIT :limit"
    statement = text(f"SELECT rowid, terms FROM {table} WHERE rowid IN ({ranked})")
    rows = connection.execute(statement, {"match": _match(collections, terms), "limit": limit})
    return {row.rowid: row.terms for row in rows}


def _match(collections: Sequence[int], terms: Sequence[str]) -> str:
    scope = " OR ".join(f"c{collection}" for collection in collections)
    quoted = " OR ".join('"' + term.replace('"', '""') + '"' for term in terms)
    return f"scope: ({scope}) AND terms: ({quoted})"

"""Full-text search, in SQLite's FTS5 or PostgreSQL's `tsvector`. No other module knows which."""

from collections.abc import Iterable, Sequence
from typing import Literal

from sqlalchemy import Connection, text

from assay.sources.index.ranking import stem

# Rows have the id of their passage, or of their document, as `rowid`.
Table = Literal["fulltext_passages", "fulltext_names"]

_LONGEST_LEXEME = 100


def add(connection: Connection, table: Table, collection: int, rows: Iterable[tuple[int, str]]) -> None:
    """Make each id searchable by its terms."""
    values: list[dict[str, object]]
    if _is_postgresql(connection):
        vector = "array_to_tsvector(CAST(:lexemes AS text[]))"
        statement = (
            f"INSERT INTO {table} (rowid, scope, terms, lexemes) VALUES (:id, :scope, :terms, {vector})"
        )
        values = [
            {"id": row, "scope": collection, "terms": terms, "lexemes": _lexemes(terms.split())}
            for row, terms in rows
        ]
    else:
        statement = f"INSERT INTO {table} (rowid, scope, terms) VALUES (:id, :scope, :terms)"
        values = [{"id": row, "scope": f"c{collection}", "terms": terms} for row, terms in rows]
    if values:
        connection.execute(text(statement), values)


def remove(connection: Connection, table: Table, ids: Iterable[int]) -> None:
    """Make these ids unsearchable."""
    if values := [{"id": row} for row in ids]:
        connection.execute(text(f"DELETE FROM {table} WHERE rowid = :id"), values)


def purge(connection: Connection) -> None:
    """Rewrite FTS5's indexes, which keep the terms of removed rows until then. PostgreSQL vacuums itself."""
    if not _is_postgresql(connection):
        for table in ("fulltext_passages", "fulltext_names"):
            connection.exec_driver_sql(f"INSERT INTO {table} ({table}) VALUES ('optimize')")


def count(connection: Connection, collections: Sequence[int], term: str) -> int:
    """How many passages of these collections have the term."""
    values: dict[str, object]
    if _is_postgresql(connection):
        condition = "scope = ANY(:scopes) AND lexemes @@ CAST(:query AS tsquery)"
        values = {"scopes": list(collections), "query": _queries([term])[0]}
    else:
        condition, values = "fulltext_passages MATCH :match", {"match": _match(collections, [term])}
    found: int = connection.scalar(text(f"SELECT count(*) FROM fulltext_passages WHERE {condition}"), values)
    return found


def best(
    connection: Connection, table: Table, collections: Sequence[int], terms: Sequence[str], limit: int
) -> dict[int, str]:
    """The ids that best match any of the terms, each with all of its own terms."""
    values: dict[str, object]
    if _is_postgresql(connection):
        # ts_rank does not know which terms are rare, and that matters most.
        ranked = f"""
            SELECT rowid FROM (
                SELECT rowid, count(*) OVER (PARTITION BY query) AS frequency
                FROM unnest(CAST(:queries AS text[])) AS query
                JOIN {table} ON lexemes @@ CAST(query AS tsquery) WHERE scope = ANY(:scopes)
            ) AS matches GROUP BY rowid ORDER BY sum(1 / sqrt(frequency)) DESC, rowid"""
        values = {"scopes": list(collections), "queries": _queries(terms)}
    else:
        ranked = f"SELECT rowid FROM {table} WHERE {table} MATCH :match ORDER BY bm25({table}, 0, 1)"
        values = {"match": _match(collections, terms)}
    statement = text(f"SELECT rowid, terms FROM {table} WHERE rowid IN ({ranked} LIMIT :limit)")
    return {row.rowid: row.terms for row in connection.execute(statement, values | {"limit": limit})}


def _is_postgresql(connection: Connection) -> bool:
    return connection.dialect.name == "postgresql"


def _lexemes(terms: Iterable[str]) -> list[str]:
    """Made here, because PostgreSQL's own parser treats Hangul by the server's locale."""
    return list({(stem(term) or term)[:_LONGEST_LEXEME] for term in terms})


def _queries(terms: Iterable[str]) -> list[str]:
    return ["'" + lexeme.replace("\\", "\\\\").replace("'", "''") + "'" for lexeme in _lexemes(terms)]


def _match(collections: Sequence[int], terms: Sequence[str]) -> str:
    scope = " OR ".join(f"c{collection}" for collection in collections)
    quoted = " OR ".join('"' + term.replace('"', '""') + '"' for term in terms)
    return f"scope: ({scope}) AND terms: ({quoted})"

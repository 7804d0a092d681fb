"""Keeping snapshots for as long as something uses them."""

from collections.abc import Iterable

from sqlalchemy import ColumnElement, Connection, delete, exists, select

from assay.sources.records import Source
from assay.store.database import insert_if_absent
from assay.store.tables.snapshots import retrievals, snapshots

_OWN_COLUMNS = {"url", "title", "publisher", "date", "retrieved_at"}


def keep(connection: Connection, holder: str, sources: Iterable[Source]) -> None:
    """Store each source on behalf of `holder`, such as `check:ID`."""
    for source in sources:
        connection.execute(
            insert_if_absent(connection, snapshots), {"sha256": source.snapshot, "text": source.text}
        )
        details = source.model_dump(mode="json", exclude=_OWN_COLUMNS | {"text"}, exclude_defaults=True)
        connection.execute(
            retrievals.insert(),
            {"holder": holder, "snapshot": source.snapshot, "details": details}
            | source.model_dump(include=_OWN_COLUMNS),
        )


def held_by(connection: Connection, holder: str) -> list[Source]:
    """The sources that were kept for `holder`, in the order of keeping."""
    return _read(connection, retrievals.c.holder == holder)


def find(connection: Connection, holders: Iterable[str], snapshot: str) -> Source | None:
    """One snapshot, if any of these holders kept it."""
    found = _read(connection, retrievals.c.holder.in_(holders) & (retrievals.c.snapshot == snapshot), limit=1)
    return found[0] if found else None


def _read(connection: Connection, which: ColumnElement[bool], limit: int | None = None) -> list[Source]:
    columns = [retrievals.c[name] for name in _OWN_COLUMNS]
    rows = connection.execute(
        select(snapshots.c.text, retrievals.c.details, *columns)
        .join_from(retrievals, snapshots)
        .where(which)
        .order_by(retrievals.c.id)
        .limit(limit)
    )
    return [Source.model_validate({**row, **row["details"]}) for row in rows.mappings()]


def release(connection: Connection, holder: str) -> None:
    """Forget what `holder` kept, and purge the snapshots that nothing else uses."""
    released = connection.scalars(
        delete(retrievals).where(retrievals.c.holder == holder).returning(retrievals.c.snapshot)
    ).all()
    still_used = exists().where(retrievals.c.snapshot == snapshots.c.sha256)
    connection.execute(delete(snapshots).where(snapshots.c.sha256.in_(set(released)), ~still_used))

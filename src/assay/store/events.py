"""Streams of stored events, which a reader can pick up at any point."""

from collections.abc import Collection
from dataclasses import dataclass

from pydantic import BaseModel
from sqlalchemy import Connection, delete, func, select, update

from assay.store.tables.work import events


@dataclass(frozen=True, kw_only=True)
class Event:
    """One event of a stream."""

    number: int
    name: str
    data: str  # JSON


def append(
    connection: Connection, stream: str, name: str, data: BaseModel, *, key: str | None = None
) -> bool:
    """Add an event in a write transaction. If its `key` is there, update that event and return False."""
    if key is not None and revise(connection, stream, key, data):
        return False
    row = {"name": name, "data": data.model_dump_json()}
    last = connection.scalar(select(func.max(events.c.number)).where(events.c.stream == stream)) or 0
    connection.execute(events.insert(), row | {"stream": stream, "number": last + 1, "key": key})
    return True


def revise(connection: Connection, stream: str, key: str, data: BaseModel) -> bool:
    """Update an event where it stands, if it is there."""
    earlier = update(events).where(events.c.stream == stream, events.c.key == key)
    return bool(connection.execute(earlier.values(data=data.model_dump_json())).rowcount)


def after(connection: Connection, stream: str, number: int = 0, limit: int | None = None) -> list[Event]:
    """The events that follow one, in order."""
    query = (
        select(events).where(events.c.stream == stream, events.c.number > number).order_by(events.c.number)
    )
    rows = connection.execute(query.limit(limit))
    return [Event(number=row.number, name=row.name, data=row.data) for row in rows]


def last_name(connection: Connection, stream: str) -> str | None:
    """The name of the latest event, or None for a stream that is empty or purged."""
    query = select(events.c.name).where(events.c.stream == stream).order_by(events.c.number.desc())
    name: str | None = connection.scalar(query.limit(1))
    return name


def withdraw(connection: Connection, stream: str, names: Collection[str]) -> None:
    """Remove events that no longer hold. Append first, so that no number is used twice."""
    connection.execute(delete(events).where(events.c.stream == stream, events.c.name.in_(names)))


def purge(connection: Connection, stream: str) -> None:
    """Delete a stream, together with the thing that it was about."""
    connection.execute(delete(events).where(events.c.stream == stream))

"""What has happened, written with the change itself, for the lab as a whole and for each citizen's inbox."""

from datetime import datetime

from sqlalchemy import Connection, select

from assay.lab.records import Happening
from assay.store.tables.lab import happenings, notices

_RECORD, _NOTIFY = happenings.insert(), notices.insert()


def record(
    connection: Connection,
    kind: str,
    now: datetime,
    project_id: str | None = None,
    citizen_id: str | None = None,
    **details: object,
) -> None:
    """Add a line to the log."""
    row = {"kind": kind, "project_id": project_id, "citizen_id": citizen_id, "details": details, "at": now}
    connection.execute(_RECORD, row)


def happened(connection: Connection, *, after: int = 0, project_id: str | None = None) -> list[Happening]:
    """The lines after the one with this id, oldest first."""
    query = select(happenings).where(happenings.c.id > after).order_by(happenings.c.id)
    if project_id:
        query = query.where(happenings.c.project_id == project_id)
    return [Happening.model_validate(row) for row in connection.execute(query).mappings()]


def notify(
    connection: Connection,
    citizen_id: str,
    kind: str,
    now: datetime,
    project_id: str | None = None,
    **details: object,
) -> None:
    """Put a notice in a citizen's inbox."""
    row = {"kind": kind, "project_id": project_id, "citizen_id": citizen_id, "details": details, "at": now}
    connection.execute(_NOTIFY, row)


def inbox(connection: Connection, citizen_id: str, *, limit: int, offset: int = 0) -> list[Happening]:
    """A citizen's notices, newest first."""
    query = select(notices).where(notices.c.citizen_id == citizen_id).order_by(notices.c.id.desc())
    rows = connection.execute(query.limit(limit).offset(offset))
    return [Happening.model_validate(row) for row in rows.mappings()]

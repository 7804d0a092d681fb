"""Warnings, evictions and deadlines. Nobody pays for the time in which the lab was not running."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Connection, Row, bindparam, func, select

from assay.lab import log, rules
from assay.lab.endings import abandon
from assay.lab.projects import get_project
from assay.lab.rounds import withdraw
from assay.lab.society.episodes import tell
from assay.lab.society.moments import before
from assay.lab.society.proposals import IS_SOCIETYS
from assay.store.database import insert_if_absent
from assay.store.tables.lab import projects, rounds
from assay.store.tables.society import lapses, outages

Outage = tuple[datetime, datetime]

_OVERDUE = (
    select(*rounds.c["project_id", "citizen_id", "cycle", "number", "assigned_at"], projects.c.deadline)
    .join_from(projects, rounds)
    .where(
        (projects.c.status == "in_progress") | (projects.c.status == "review_pending"),
        IS_SOCIETYS,
        rounds.c.status != "completed",
        (rounds.c.assigned_at <= bindparam("warned_from")) | (projects.c.deadline < bindparam("now")),
    )
    .order_by(rounds.c.assigned_at, rounds.c.project_id)
)
_OUTAGES = select(outages.c.began_at, outages.c.ended_at).where(outages.c.ended_at > bindparam("since"))


def enforce_time(connection: Connection, now: datetime) -> None:
    """Deal with every running project that is past its deadline, or whose round is late."""
    overdue = connection.execute(
        _OVERDUE, {"warned_from": before(now, rules.WARNING_AFTER), "now": now}
    ).all()
    if not overdue:
        return
    since = min(min(row.assigned_at, row.deadline) for row in overdue)
    gaps = [(began, ended) for began, ended in connection.execute(_OUTAGES, {"since": since})]
    for row in overdue:
        if row.deadline < now:
            was_down = any(began < row.deadline <= ended for began, ended in gaps)
            abandon(
                connection,
                row.project_id,
                "deadline",
                now,
                rules.WHOLE_REFUND if was_down else rules.HALF_REFUND,
            )
            continue
        waited = time_running(row.assigned_at, now, gaps)
        if waited >= rules.WARNING_AFTER:
            _warn(connection, row, now)
        if waited >= rules.EVICTION_AFTER:
            withdraw(connection, row.project_id, row.citizen_id, now, evicted=True)
            log.notify(connection, row.citizen_id, "evicted", now, row.project_id)


def time_running(start: datetime, end: datetime, gaps: Sequence[Outage]) -> timedelta:
    """How long the lab was up between two times."""
    down = (max(timedelta(), min(end, ended) - max(start, began)) for began, ended in gaps)
    return end - start - sum(down, timedelta())


def _warn(connection: Connection, late: Row[*tuple[Any, ...]], now: datetime) -> None:
    member = {"project_id": late.project_id, "citizen_id": late.citizen_id}
    lapse = insert_if_absent(connection, lapses).returning(lapses.c.number)
    if not connection.scalar(lapse, member | {"cycle": late.cycle, "number": late.number}):
        return
    log.notify(connection, late.citizen_id, "late", now, late.project_id, number=late.number)
    times = connection.scalar(select(func.count()).select_from(lapses).filter_by(**member)) or 0
    if times >= rules.SABOTAGE_LAPSES:
        project, event = get_project(connection, late.project_id), f"{late.project_id}:{late.citizen_id}"
        tell(connection, "sabotage", project, now, citizen_id=late.citizen_id, event=event)

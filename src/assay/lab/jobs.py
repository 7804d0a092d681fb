"""Brain jobs and their leases."""

import secrets
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, bindparam, or_, select, update

from assay.errors import NotFoundError
from assay.lab import rules
from assay.lab.records import Job, Json
from assay.store.ids import new_id
from assay.store.tables.lab import jobs

OPEN = ("pending", "leased")
IS_OPEN = or_(*(jobs.c.status == status for status in OPEN))

_ADD = jobs.insert()
_OF_PROJECT = select(jobs).where(jobs.c.project_id == bindparam("project"), jobs.c.finished_at.is_(None))
_CHANGE_OPEN = update(jobs).where(jobs.c.id == bindparam("job"), IS_OPEN)


def add_job(
    connection: Connection, kind: rules.JobType, citizen_id: str, now: datetime, **fields: object
) -> Job:
    """A pending job. One that is no round passes its `input`."""
    job = Job.model_validate(
        {"id": new_id(), "type": kind, "citizen_id": citizen_id, "created_at": now, **fields}
    )
    connection.execute(_ADD, dict(job))
    return job


def get_job(connection: Connection, job_id: str, *conditions: ColumnElement[bool]) -> Job:
    """One job, which must exist and meet the conditions."""
    if found := find_jobs(connection, jobs.c.id == job_id, *conditions):
        return found[0]
    raise NotFoundError("lab.job_not_found", id=job_id)


def find_jobs(connection: Connection, *conditions: ColumnElement[bool]) -> list[Job]:
    """The jobs that meet every condition, oldest first."""
    query = select(jobs).where(*conditions).order_by(jobs.c.created_at, jobs.c.citizen_id)
    return [Job.model_validate(row._asdict()) for row in connection.execute(query)]


def open_job_of(connection: Connection, project_id: str) -> Job | None:
    """The job that a project is waiting for. It has one at most."""
    row = connection.execute(_OF_PROJECT, {"project": project_id}).first()
    return Job.model_validate(row._asdict()) if row else None


def next_job_for(connection: Connection, citizen_id: str, now: datetime) -> Job | None:
    """A citizen's oldest job that nobody holds."""
    found = find_jobs(connection, IS_OPEN, jobs.c.citizen_id == citizen_id)
    return next((job for job in found if not is_held(job, now)), None)


def is_held(job: Job, now: datetime, lease: str | None = None) -> bool:
    """Whether a job's lease is running and, if one is named, is that one."""
    running = job.status == "leased" and job.leased_until is not None and now < job.leased_until
    return running and lease in (None, job.lease)


def lease_job(connection: Connection, job: Job, now: datetime, *, renewing: bool = False) -> Job:
    """Hold a job for the length of a lease. A new lease ends any earlier one."""
    lease = job.lease if renewing else secrets.token_hex(16)
    return _changed(connection, job, status="leased", lease=lease, leased_until=now + rules.LEASE)


def close_job(
    connection: Connection,
    job: Job,
    status: Literal["done", "failed"],
    now: datetime,
    *,
    result: Json | None = None,
    error: str | None = None,
) -> bool:
    """End a job. False, and nothing changes, if it had ended already."""
    values = {"status": status, "result": result, "error": error, "finished_at": now, "leased_until": None}
    return connection.execute(_CHANGE_OPEN, values | {"job": job.id}).rowcount == 1


def _changed(connection: Connection, job: Job, **values: object) -> Job:
    connection.execute(_CHANGE_OPEN, values | {"job": job.id})
    return job.model_copy(update=values)

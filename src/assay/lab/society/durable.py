"""The clock as durable work, on a schedule."""

from sqlalchemy import Connection, select, update

from assay.config.lab import LabSettings
from assay.config.settings import load
from assay.lab.citizens import found_lab
from assay.lab.jobs import IS_OPEN
from assay.lab.research.durable import durable_research
from assay.lab.society.clock import tick
from assay.lab.society.living import THINKS_HERE, surroundings_of, think_of_next_pitch
from assay.lab.society.moments import lab_now
from assay.lab.society.proposals import IS_SOCIETYS
from assay.runtime import Runtime
from assay.store.tables.lab import jobs, projects
from assay.store.tables.owners import SOCIETY_OWNER
from assay.store.tables.society import clock
from assay.store.work import Work
from assay.store.workflows import Queue, registry, step, workflow

CLOCK = Queue(name="clock", at_once=1)

_EVERY_MINUTE = "* * * * *"


@workflow("clock", CLOCK)
def durable_tick(runtime: Runtime, retries_stalled: bool = False) -> None:
    """Do what is due by the real time, and set the brains to work."""
    step(_tick, runtime, retries_stalled)


def start_clock(runtime: Runtime, work: Work, *, society: bool) -> None:
    """Found the lab if it is new, and start ticking. With `society` it lives while this process does."""
    load(LabSettings)
    with runtime.database.write() as connection:
        found_lab(connection, lab_now())
        if society:
            connection.execute(update(clock), {"society_host": work.heartbeat.id})
        # Whatever stalled a round, such as a wrong key, may have been put right before this start.
        work.enqueue(connection, SOCIETY_OWNER, durable_tick, True)
    work.repeat(_EVERY_MINUTE, SOCIETY_OWNER, durable_tick)
    work.wake()


def tick_soon(work: Work, connection: Connection) -> None:
    """Have the clock see to a change without waiting for the minute. Call `work.wake()` after the commit."""
    work.enqueue(connection, SOCIETY_OWNER, durable_tick)


def is_living(runtime: Runtime, work: Work) -> bool:
    """Whether a server that was started with `--society` is running, on this machine or another."""
    with runtime.database.read() as connection:
        host = connection.scalar(select(clock.c.society_host))
    return host is not None and host in work.heartbeat.alive()


def _tick(runtime: Runtime, retries_stalled: bool) -> None:
    work: Work = registry.running_host().work
    lab = surroundings_of(runtime, is_living=is_living(runtime, work))
    try:
        tick(runtime.database, lab_now(), lab)
        if lab.is_living and think_of_next_pitch(runtime):
            with runtime.database.write() as connection:
                tick_soon(work, connection)
    finally:
        _queue_rounds(runtime, work, retries_stalled)


def _queue_rounds(runtime: Runtime, work: Work, retries_stalled: bool) -> None:
    """Queue each project that waits for a brain of this lab's and is not being worked on."""
    waiting = select(projects.c.id, projects.c.owner).join(jobs).where(IS_OPEN, THINKS_HERE, IS_SOCIETYS)
    with runtime.database.read() as connection:
        found = connection.execute(
            waiting if retries_stalled else waiting.where(jobs.c.status == "pending")
        ).all()
    if not found:
        return
    queued = {arguments[0] for arguments in work.arguments_of(durable_research)}
    with runtime.database.write() as connection:
        for project_id, owner in found:
            if project_id not in queued:
                work.enqueue(connection, owner or SOCIETY_OWNER, durable_research, project_id)

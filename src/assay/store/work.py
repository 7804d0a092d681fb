"""Running durable work: queues, this process's executor, and taking over from dead ones."""

import logging
import math
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Self

from dbos import DBOS, DBOSClient, EnqueueOptions, ScheduleInput, SetWorkflowID, WorkflowStatus
from sqlalchemy import Connection

from assay.config.server import WorkSettings
from assay.config.settings import load
from assay.errors import BusyError
from assay.store import pending
from assay.store.database import Database, Guard
from assay.store.heartbeat import BEAT_SECONDS, Heartbeat
from assay.store.pending import UNFINISHED, PendingWork
from assay.store.tables.owners import LOCAL_OWNER
from assay.store.workflows import Arguments, Host, Workflow, registry, run_scheduled

APPLICATION = "assay"
# By default DBOS hashes the code, and any edit strands pending work. Put `DBOS.patch()` around new steps.
APPLICATION_VERSION = "1"

_ENDED = ["SUCCESS", "ERROR", "CANCELLED"]
_POLL_SECONDS = 0.5
_SLOT_FREES_SECONDS = 0.03
_BEATS_BETWEEN_PRUNINGS = 600
_RECORDS_KEPT = timedelta(hours=1)
_RETRY_AFTER_SECONDS = 10
_DBOS_CONNECTIONS = 8
_RECOVERY_QUEUE = "_dbos_internal_queue"  # where DBOS itself puts interrupted work that had no queue

log = logging.getLogger(__name__)


class Work:
    """This process's part in durable work. Import the workflows first; open one at a time.

    With `serves_queues` it takes queued work, and that of dead processes. Without, it only adds to the
    queues and runs what `run` is given.
    """

    def __init__(
        self, database: Database, home: Path, runtime_for: Callable[[str, Guard], Any], *, serves_queues: bool
    ) -> None:
        self._settings = load(WorkSettings)
        self._database = database
        self._queues = list(registry.queues) if serves_queues else []
        self._host = Host(
            runtime_for=runtime_for, on_finish=self._wake_soon, work=self, outlasts_outages=serves_queues
        )
        self._patience = math.ceil(self._settings.takeover_seconds / BEAT_SECONDS)
        self.heartbeat = Heartbeat(database, home / "workers", self._patience)
        self._dropped: dict[str, int] = {}  # work in our name that no thread runs, and for how many beats
        self._stopped = threading.Event()
        self._keeper = threading.Thread(target=self._keep_house, name="heartbeat", daemon=True)

    def __enter__(self) -> Self:
        self.heartbeat.beat()
        registry.host = self._host
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_url": _url_of(self._database),
                "sys_db_pool_size": _DBOS_CONNECTIONS,
                "application_version": APPLICATION_VERSION,
                "executor_id": self.heartbeat.id,
                "log_level": "ERROR",
            }
        )
        DBOS.listen_queues(self._queues)
        with self._database.reporting():
            DBOS.launch()
        for queue in registry.queues.values():
            DBOS.register_queue(
                queue.name, worker_concurrency=queue.at_once, polling_interval_sec=_POLL_SECONDS
            )
        self._client = _open_client(self._database)
        self._keeper.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._stopped.set()
        self._keeper.join()
        self._client.destroy()
        DBOS.destroy()
        self.heartbeat.close()

    def admit(self, owner: str, workflow: Workflow[...]) -> None:
        """Refuse more work while its queue is full. Call it before anything is read or stored."""
        waiting = self.unfinished(workflow.queue.name)
        own = 0 if owner == LOCAL_OWNER else sum(work.authenticated_user == owner for work in waiting)
        if len(waiting) >= self._settings.queue_limit or own >= self._settings.queue_limit_per_user:
            raise BusyError("server.queue_full", seconds=_RETRY_AFTER_SECONDS)

    def enqueue(
        self,
        connection: Connection,
        owner: str,
        workflow: Workflow[Arguments],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Queue work in the caller's write transaction: both happen, or neither. `wake` after the commit."""
        options = _options(workflow.name, workflow.queue.name, owner)
        self._client.enqueue_in_transaction(connection, options, owner, *args, **kwargs)

    def repeat(self, cron: str, owner: str, workflow: Workflow[...]) -> None:
        """Have a workflow queued on a schedule, once each time however many processes there are."""
        schedule: ScheduleInput = {
            "schedule_name": workflow.name,
            "workflow_fn": run_scheduled,
            "schedule": cron,
            "context": (owner, workflow.name),
            "queue_name": workflow.queue.name,
        }
        DBOS.apply_schedules([schedule])

    def wake(self) -> None:
        """Look at the queues now, not at the next poll."""
        for name in self._queues:
            if not self._stopped.is_set():
                DBOS.wake_queue(name)

    def run(
        self,
        id: str,
        owner: str,
        workflow: Workflow[Arguments],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Run a workflow on this thread, unless a live process is running it: then wait for that one.

        Under the `id` of an interrupted or failed run it starts from the top, and relies on its steps to
        skip what they have stored.
        """
        while (earlier := DBOS.get_workflow_status(id)) and earlier.status in UNFINISHED:
            if earlier.status == "PENDING" and earlier.executor_id not in self.heartbeat.alive():
                break
            time.sleep(_POLL_SECONDS)
        if earlier:
            DBOS.delete_workflow(id)
        with SetWorkflowID(id):
            workflow.call(owner, *args, **kwargs)

    def unfinished(self, queue: str | None = None) -> list[WorkflowStatus]:
        """What is waiting or running, in any process."""
        return self._list(status=UNFINISHED, queue_name=queue)

    def _list(self, **conditions: Any) -> list[WorkflowStatus]:
        with self._database.reporting():
            return self._client.list_workflows(**conditions, load_input=False, load_output=False)

    def arguments_of(self, workflow: Workflow[...]) -> list[tuple[Any, ...]]:
        """Those after the owner, of each run of a workflow that is waiting or running."""
        runs = DBOS.list_workflows(status=UNFINISHED, name=workflow.name, load_output=False)
        return [run.input["args"][1:] for run in runs if run.input]

    def _wake_soon(self) -> None:
        timer = threading.Timer(_SLOT_FREES_SECONDS, self.wake)
        timer.daemon = True
        timer.start()

    def _keep_house(self) -> None:
        beats = 0
        while not self._stopped.wait(BEAT_SECONDS if beats else 0):
            try:
                self.heartbeat.beat()
                if self._queues:
                    self._take_over()
                if beats % _BEATS_BETWEEN_PRUNINGS == 0:
                    self._prune()
            except Exception as error:  # the database may come back, and the heart must still be beating
                log.warning("heartbeat failed: %s", error)
            beats += 1

    def _take_over(self) -> None:
        # In this order: a process signs in before it takes work, so a newcomer is never taken for dead.
        running = self._list(status="PENDING")
        dead = {work.executor_id for work in running if work.executor_id} - self.heartbeat.alive()
        if dead:
            recovered = DBOS.recover_workflows(sorted(dead))
            log.info("took over work", extra={"workers": sorted(dead), "workflows": len(recovered)})
            self.wake()
        self._resume_dropped([work for work in running if work.executor_id == self.heartbeat.id])

    def _resume_dropped(self, ours: Sequence[WorkflowStatus]) -> None:
        """A failure of the database can leave work in our name with no thread, and nobody else takes that."""
        idle = [work for work in ours if work.workflow_id not in self._host.running]
        self._dropped = {work.workflow_id: self._dropped.get(work.workflow_id, 0) + 1 for work in idle}
        for work in idle:
            if self._dropped[work.workflow_id] > self._patience:
                self._client.resume_workflow(work.workflow_id, queue_name=work.queue_name)
                del self._dropped[work.workflow_id]
                log.info("resumed dropped work", extra={"workflow": work.workflow_id})

    def _prune(self) -> None:
        before = (datetime.now(UTC) - _RECORDS_KEPT).isoformat()
        if old := self._list(status=_ENDED, end_time=before, limit=5_000):
            self._client.delete_workflows([work.workflow_id for work in old])


@contextmanager
def replacing_work(database: Database) -> Iterator[Callable[[Connection, Sequence[PendingWork]], None]]:
    """Gives what queues a backup's work, in place of all other, in the caller's write transaction."""

    def replace(connection: Connection, saved: Sequence[PendingWork]) -> None:
        pending.forget_all(connection)
        for work in saved:
            options = _options(work.name, work.queue or _RECOVERY_QUEUE, work.owner)
            options["workflow_id"] = work.id
            client.enqueue_in_transaction(connection, options, *work.args, **work.kwargs)

    logging.getLogger("dbos").setLevel(logging.ERROR)
    with database.reporting():
        DBOS.migrate(_url_of(database))
    client = _open_client(database)
    try:
        yield replace
    finally:
        client.destroy()


def _url_of(database: Database) -> str:
    return database.engine.url.render_as_string(hide_password=False)


def _open_client(database: Database) -> DBOSClient:
    """Unlike DBOS itself, it reports a lost connection and does not wait: a request must be answered."""
    return DBOSClient(
        system_database_url=_url_of(database), application_name=APPLICATION, retry_connection_errors=False
    )


def _options(workflow: str, queue: str, owner: str | None) -> EnqueueOptions:
    options: EnqueueOptions = {
        "workflow_name": workflow,
        "queue_name": queue,
        "app_version": APPLICATION_VERSION,
    }
    if owner is not None:
        options["authenticated_user"] = owner
    return options

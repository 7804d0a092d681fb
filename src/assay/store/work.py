"""Running durable work: queues, this process's executor, and taking over from dead ones."""

import logging
import math
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, Self

from dbos import DBOS, DBOSClient, EnqueueOptions, SetWorkflowID, WorkflowStatus
from sqlalchemy import Connection

from assay.config.server import WorkSettings
from assay.config.settings import load
from assay.errors import BusyError
from assay.store.database import Database
from assay.store.heartbeat import Heartbeat
from assay.store.tables.owners import LOCAL_OWNER
from assay.store.workflows import Arguments, Host, Workflow, registry

APPLICATION = "assay"
# By default DBOS hashes the code, and any edit strands pending work. Put `DBOS.patch()` around new steps.
APPLICATION_VERSION = "1"

_UNFINISHED = ["ENQUEUED", "PENDING"]
_ENDED = ["SUCCESS", "ERROR", "CANCELLED"]
_BEAT_SECONDS = 1.0
_POLL_SECONDS = 0.5
_SLOT_FREES_SECONDS = 0.03
_BEATS_BETWEEN_PRUNINGS = 600
_RECORDS_KEPT = timedelta(hours=1)
_RETRY_AFTER_SECONDS = 10

log = logging.getLogger(__name__)


class Work:
    """This process's part in durable work. Import the workflows first; open one at a time.

    With `serves_queues` it takes queued work, and that of dead processes. Without, it only adds to the
    queues and runs what `run` is given.
    """

    def __init__(
        self, database: Database, home: Path, runtime_for: Callable[[str], Any], *, serves_queues: bool
    ) -> None:
        self._settings = load(WorkSettings)
        self._url = database.engine.url.render_as_string(hide_password=False)
        self._queues = list(registry.queues) if serves_queues else []
        self._host = Host(runtime_for=runtime_for, on_finish=self._wake_soon, outlasts_outages=serves_queues)
        patience = math.ceil(self._settings.takeover_seconds / _BEAT_SECONDS)
        self.heartbeat = Heartbeat(database, home / "workers", patience)
        self._stopped = threading.Event()
        self._keeper = threading.Thread(target=self._keep_house, name="heartbeat", daemon=True)

    def __enter__(self) -> Self:
        self.heartbeat.beat()
        registry.host = self._host
        DBOS(
            config={
                "name": APPLICATION,
                "system_database_url": self._url,
                "application_version": APPLICATION_VERSION,
                "executor_id": self.heartbeat.id,
                "log_level": "ERROR",
            }
        )
        DBOS.listen_queues(self._queues)
        DBOS.launch()
        for queue in registry.queues.values():
            DBOS.register_queue(
                queue.name, worker_concurrency=queue.at_once, polling_interval_sec=_POLL_SECONDS
            )
        self._client = DBOSClient(system_database_url=self._url, application_name=APPLICATION)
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
        options: EnqueueOptions = {
            "workflow_name": workflow.name,
            "queue_name": workflow.queue.name,
            "app_version": APPLICATION_VERSION,
            "authenticated_user": owner,
        }
        self._client.enqueue_in_transaction(connection, options, owner, *args, **kwargs)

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
        while (earlier := DBOS.get_workflow_status(id)) and earlier.status in _UNFINISHED:
            if earlier.status == "PENDING" and earlier.executor_id not in self.heartbeat.alive():
                break
            time.sleep(_POLL_SECONDS)
        if earlier:
            DBOS.delete_workflow(id)
        with SetWorkflowID(id):
            workflow.call(owner, *args, **kwargs)

    def unfinished(self, queue: str | None = None) -> list[WorkflowStatus]:
        """What is waiting or running, in any process."""
        return DBOS.list_workflows(status=_UNFINISHED, queue_name=queue, load_input=False, load_output=False)

    def _wake_soon(self) -> None:
        timer = threading.Timer(_SLOT_FREES_SECONDS, self.wake)
        timer.daemon = True
        timer.start()

    def _keep_house(self) -> None:
        beats = 0
        while not self._stopped.wait(_BEAT_SECONDS if beats else 0):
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
        running = DBOS.list_workflows(status="PENDING", load_input=False, load_output=False)
        dead = {work.executor_id for work in running if work.executor_id} - self.heartbeat.alive()
        if dead:
            recovered = DBOS.recover_workflows(sorted(dead))
            log.info("took over work", extra={"workers": sorted(dead), "workflows": len(recovered)})
            self.wake()

    def _prune(self) -> None:
        before = (datetime.now(UTC) - _RECORDS_KEPT).isoformat()
        old = DBOS.list_workflows(
            status=_ENDED, end_time=before, limit=5_000, load_input=False, load_output=False
        )
        if old:
            DBOS.delete_workflows([work.workflow_id for work in old])

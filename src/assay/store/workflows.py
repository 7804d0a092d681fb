"""Writing work that survives its process. `assay.store.work` runs it.

A workflow is a function of a runtime and of ids. After a crash it is called again, and each `step` that
had finished returns its recorded result. The interrupted step runs again, so steps must be idempotent.
What is recorded outlives a deletion for a while, so arguments and results are ids and numbers, never text.
"""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from dbos import DBOS
from dbos import error as dbos_error
from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from assay.errors import AssayError
from assay.store.database import Guard
from assay.store.pending import is_held_by

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_RETRY_SECONDS = 2

log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Queue:
    """A line of work, so that one kind never waits behind another."""

    name: str
    at_once: int  # in each process


@dataclass(frozen=True, kw_only=True)
class Workflow(Generic[Arguments]):
    """A registered workflow. Its name is stored with pending work, so it never changes."""

    name: str
    queue: Queue
    call: Callable[Concatenate[str, Arguments], None]  # with the owner first


@dataclass(frozen=True, kw_only=True)
class Host:
    """What the process that runs workflows gives them."""

    runtime_for: Callable[[str, Guard], Any]  # by owner
    on_finish: Callable[[], None]
    work: Any  # the `Work`, for a workflow that queues others
    outlasts_outages: bool  # a server waits for its database to come back; a command reports it
    running: list[str | None] = field(default_factory=list)  # the ids of the workflows on our threads

    @contextmanager
    def running_here(self, workflow_id: str | None) -> Iterator[None]:
        """Meanwhile the workflow is not taken for one that was dropped."""
        self.running.append(workflow_id)
        try:
            yield
        finally:
            self.running.remove(workflow_id)


class _Registry:
    """DBOS is one to a process, and so is this."""

    def __init__(self) -> None:
        self.queues: dict[str, Queue] = {}
        self.workflows: dict[str, Workflow[...]] = {}
        self.host: Host | None = None

    def running_host(self) -> Host:
        if self.host is None:
            raise RuntimeError("durable work has not been started in this process")
        return self.host


registry = _Registry()


def workflow(
    name: str, queue: Queue
) -> Callable[[Callable[Concatenate[Any, Arguments], None]], Workflow[Arguments]]:
    """Register a function whose first parameter is its owner's runtime."""

    def register(function: Callable[Concatenate[Any, Arguments], None]) -> Workflow[Arguments]:
        def call(owner: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
            host, id = registry.running_host(), DBOS.workflow_id
            try:
                with host.running_here(id):
                    function(host.runtime_for(owner, partial(_ensure_held, id or "")), *args, **kwargs)
            except dbos_error.DBOSWorkflowConflictIDError:
                log.warning("work was taken over", extra={"workflow": id})
                raise
            except Exception as error:
                if is_outage(error) and host.outlasts_outages:
                    # On a full disk DBOS cannot record a step, and would end the work as failed.
                    log.warning("work was put off: %s", getattr(error, "orig", error))
                    raise _PutOff from error
                raise
            finally:
                host.on_finish()

        registry.queues[queue.name] = queue
        registered: Workflow[Arguments] = Workflow(
            name=name, queue=queue, call=DBOS.workflow(name=name)(call)
        )
        registry.workflows[name] = registered
        return registered

    return register


@DBOS.workflow(name="scheduled")
def run_scheduled(due_at: datetime, what: tuple[str, str]) -> None:
    """What a schedule starts: an owner's workflow, by name."""
    owner, name = what
    with registry.running_host().running_here(DBOS.workflow_id):
        registry.workflows[name].call(owner)


def step(function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Run one step of a workflow and record its result. The arguments are not recorded."""

    def attempt() -> Result:
        while True:
            try:
                return function(*args, **kwargs)
            except Exception as error:
                if not (is_outage(error) and registry.running_host().outlasts_outages):
                    raise
                log.warning("waiting for the database: %s", getattr(error, "orig", error))
                time.sleep(_RETRY_SECONDS)

    return DBOS.run_step({"name": function.__name__}, attempt)


class _PutOff(BaseException):
    """Leaves a workflow pending, for `Work` to take up again. DBOS records only an `Exception`."""


def _ensure_held(workflow_id: str, connection: Connection) -> None:
    """DBOS fences only between steps. This keeps a step that was taken over from storing anything."""
    if not is_held_by(connection, workflow_id, DBOS.executor_id):
        # No `Exception`, so nothing reports it as a failure. DBOS then waits for the new holder's outcome.
        raise dbos_error.DBOSWorkflowConflictIDError(workflow_id)


def is_outage(error: BaseException) -> bool:
    """Whether the database failed, which says nothing about the work that was using it."""
    if isinstance(error, AssayError):
        return error.code == "database_failed"
    return isinstance(error, OperationalError)  # from DBOS's own connections

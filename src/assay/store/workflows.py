"""Writing work that survives its process. `assay.store.work` runs it.

A workflow is a function of a runtime and of ids. After a crash it is called again, and each `step` that
had finished returns its recorded result. The interrupted step runs again, so steps must be idempotent.
What is recorded outlives a deletion for a while, so arguments and results are ids and numbers, never text.
"""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from dbos import DBOS

from assay.errors import AssayError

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

    runtime_for: Callable[[str], Any]  # by owner
    on_finish: Callable[[], None]
    outlasts_outages: bool  # a server waits for its database to come back; a command reports it


class _Registry:
    """DBOS is one to a process, and so is this."""

    def __init__(self) -> None:
        self.queues: dict[str, Queue] = {}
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
            host = registry.running_host()
            try:
                function(host.runtime_for(owner), *args, **kwargs)
            finally:
                host.on_finish()

        registry.queues[queue.name] = queue
        return Workflow(name=name, queue=queue, call=DBOS.workflow(name=name)(call))

    return register


def step(function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
    """Run one step of a workflow and record its result. The arguments are not recorded."""

    def attempt() -> Result:
        while True:
            try:
                return function(*args, **kwargs)
            except AssayError as error:
                if not (is_outage(error) and registry.running_host().outlasts_outages):
                    raise
                log.warning("waiting for the database: %s", error)
                time.sleep(_RETRY_SECONDS)

    return DBOS.run_step({"name": function.__name__}, attempt)


class TakenOver(BaseException):
    """Another process has this work now. It is no `Exception`, so that nothing reports it as a failure."""


def fence() -> Callable[[], None]:
    """What a long step calls, from any thread, to raise TakenOver. DBOS fences only between steps."""
    workflow_id = DBOS.workflow_id or ""

    def ensure_held() -> None:
        status = DBOS.get_workflow_status(workflow_id)
        if status is None or (status.status, status.executor_id) != ("PENDING", DBOS.executor_id):
            raise TakenOver

    return ensure_held


def is_outage(error: BaseException) -> bool:
    """Whether the database failed, which says nothing about the work that was using it."""
    return isinstance(error, AssayError) and error.code == "database_failed"

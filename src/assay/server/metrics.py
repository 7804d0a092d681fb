"""Figures for Prometheus. Those about work are read from the database, so they cover every worker."""

from collections import Counter as Tally
from collections.abc import Iterator
from dataclasses import dataclass

from fastapi import APIRouter, Request
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select
from starlette.responses import PlainTextResponse

from assay.server.dependencies import Admin, CallerRuntime, DurableWork
from assay.store.database import Database
from assay.store.tables.accounts import model_spending
from assay.store.tables.checks import checks
from assay.store.work import Work
from assay.store.workflows import registry

router = APIRouter(tags=["server"])


class RequestMetrics:
    """What this process has answered."""

    def __init__(self) -> None:
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        labels = ("method", "route")
        self._count = Counter(
            "assay_requests", "Requests answered.", (*labels, "status"), registry=self.registry
        )
        self._time = Histogram(
            "assay_request_seconds", "Time to an answer's first byte.", labels, registry=self.registry
        )

    def observe(self, method: str, route: str, status: int, seconds: float) -> None:
        """Count one request."""
        self._count.labels(method, route, status).inc()
        self._time.labels(method, route).observe(seconds)


@dataclass(frozen=True)
class _Stored(Collector):
    database: Database
    work: Work

    def collect(self) -> Iterator[Metric]:
        unfinished = Tally((work.queue_name, work.status) for work in self.work.unfinished())
        queued = GaugeMetricFamily("assay_work", "Unfinished work.", labels=("queue", "state"))
        for queue in registry.queues:
            queued.add_metric((queue, "waiting"), unfinished[queue, "ENQUEUED"])
            queued.add_metric((queue, "running"), unfinished[queue, "PENDING"])
        yield queued
        yield GaugeMetricFamily(
            "assay_processes", "Live servers, workers and commands.", len(self.work.heartbeat.alive())
        )
        stored = GaugeMetricFamily("assay_checks", "Stored checks.", labels=("status",))
        with self.database.read() as connection:
            for status, count in connection.execute(
                select(checks.c.status, func.count()).group_by(checks.c.status)
            ):
                stored.add_metric((status,), count)
            tokens = connection.scalar(select(func.sum(model_spending.c.tokens))) or 0
        yield stored
        yield GaugeMetricFamily("assay_model_tokens", "Tokens that accounts have spent.", float(tokens))


@router.get("/metrics", response_class=PlainTextResponse)
def get_metrics(request: Request, admin: Admin, runtime: CallerRuntime, work: DurableWork) -> bytes:
    """In Prometheus's text format."""
    return generate_latest(request.app.state.metrics.registry) + generate_latest(
        _Stored(runtime.database, work)
    )

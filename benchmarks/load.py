"""Workers and load, on real processes over loopback: `python -m benchmarks.load [workers] [reads]`."""

import argparse
import http.client
import json
import os
import random
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import count
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.assay_server import AssayServer, Process, read_events

CASES = Path(__file__).parent / "cases" / "tuning.jsonl"
CLAIMS_PER_CHECK = 3
LEAST_SPEEDUP = 1.7
MOST_SLOWDOWN = 5
CHECKS_KEPT_RUNNING = 4


def requests() -> Iterator[dict[str, object]]:
    """Checks of three invented claims with their sources, always in the same order.

    Each is in one language. A pair that comes round again is reworded, to miss the encoders' cache.
    """
    pairs = [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()]
    for lap in count():
        random.Random(lap).shuffle(pairs)
        waiting: dict[str, list[dict[str, str]]] = {"en": [], "ko": []}
        for pair in pairs:
            group = waiting[pair["language"]]
            group.append(pair)
            if len(group) == CLAIMS_PER_CHECK:
                claims = "\n\n".join("Also: " * lap + pair["claim"] for pair in group)
                yield {
                    "type": "text",
                    "content": claims,
                    "all": True,
                    "sources": [pair["source_text"] for pair in group],
                }
                group.clear()


@contextmanager
def new_server(*options: str) -> Iterator[AssayServer]:
    """A server with a new, empty database."""
    with (
        tempfile.TemporaryDirectory() as home,
        AssayServer(
            "--offline", *options, environment={"ASSAY_HOME": home, "ASSAY_QUEUE_LIMIT": 10_000}
        ) as server,
    ):
        yield server


def run_checks(server: AssayServer, bodies: list[dict[str, object]]) -> list[str]:
    """Queue these, and wait until each is done."""
    ids = [server.api.post("/checks", json=body).raise_for_status().json()["id"] for body in bodies]
    for check_id in ids:
        *_, last = read_events(server.api, f"/checks/{check_id}/events")
        if last.name != "analysis_complete":
            raise RuntimeError(f"a check failed: {last.data}")
    return ids


def seconds_with(workers: int, checks: int, *, pinned: bool) -> float:
    """From the first check's submission to the last one's end, with the models already loaded."""
    bodies = requests()
    measured = [next(bodies) for _ in range(checks)]
    with new_server("--no-worker") as server, ExitStack() as started:
        environment = {**server.environment, "ASSAY_THREADS": 1, "ASSAY_LOG_LEVEL": "info"}
        running = [
            started.enter_context(Process("worker", "--offline", environment=environment))
            for _ in range(workers)
        ]
        for worker, core in zip(running, sorted(os.sched_getaffinity(0)) if pinned else (), strict=False):
            for thread in Path(f"/proc/{worker.process.pid}/task").iterdir():
                os.sched_setaffinity(int(thread.name), {core})
        while not all("check ended" in worker.log for worker in running):
            run_checks(server, [next(bodies) for _ in range(2 * workers)])
        began = time.perf_counter()
        run_checks(server, measured)
        return time.perf_counter() - began


def measure_workers(checks: int, *, pinned: bool) -> bool:
    one, two = (seconds_with(workers, checks, pinned=pinned) for workers in (1, 2))
    print(f"{checks} checks: one worker {one:.1f} s, two workers {two:.1f} s, speed-up {one / two:.2f}")
    return one / two >= LEAST_SPEEDUP


def read_for(url: str, paths: list[str], seconds: float, pause: float, seed: int) -> list[float | None]:
    """One client. Gives each read's time, or None for an error. It is light, to spare the cores."""
    chance, deadline = random.Random(seed), time.perf_counter() + seconds
    times: list[float | None] = []
    with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=60)) as connection:
        while time.perf_counter() < deadline:
            time.sleep(chance.uniform(0, 2 * pause))
            began = time.perf_counter()
            try:
                connection.request("GET", f"/api/v1{chance.choice(paths)}")
                response = connection.getresponse()
                response.read()
                times.append(time.perf_counter() - began if response.status == 200 else None)
            except (OSError, http.client.HTTPException):
                times.append(None)
                connection.close()
    return times


def read_together(
    label: str, url: str, paths: list[str], options: argparse.Namespace, pause: float
) -> tuple[float, int]:
    """The p95 of every client's reads, and the number of errors."""
    with ThreadPoolExecutor(options.clients) as pool:
        each = pool.map(
            lambda seed: read_for(url, paths, options.seconds, pause, seed), range(options.clients)
        )
        outcomes = [outcome for client in each for outcome in client]
    times = [outcome for outcome in outcomes if outcome is not None]
    p95, errors = statistics.quantiles(times, n=20)[-1], len(outcomes) - len(times)
    figures = f"median {statistics.median(times) * 1000:.0f} ms, p95 {p95 * 1000:.0f} ms"
    print(f"  {label}: {len(times)} reads, {figures}, {errors} errors")
    return p95, errors


@contextmanager
def checks_running(server: AssayServer, bodies: Iterator[dict[str, object]]) -> Iterator[None]:
    """Keep more checks in the queue than the server runs at once."""
    stopped, turn = threading.Event(), threading.Lock()

    def feed() -> int:
        done = 0
        while not stopped.is_set():
            with turn:
                body = next(bodies)
            done += len(run_checks(server, [body]))
        return done

    with ThreadPoolExecutor(CHECKS_KEPT_RUNNING) as pool:
        feeders = [pool.submit(feed) for _ in range(CHECKS_KEPT_RUNNING)]
        try:
            yield
        finally:
            stopped.set()
    print(f"  {sum(feeder.result() for feeder in feeders)} checks ran beside them")


def measure_reads(options: argparse.Namespace) -> bool:
    bodies, passed = requests(), True
    with new_server() as server:
        ids = run_checks(server, [next(bodies) for _ in range(3)])
        paths = ["/checks?limit=3", *(f"/checks/{id}{part}" for id in ids for part in ("", "/dialogue"))]
        for pause in options.pauses:
            print(f"{options.clients} clients, each pausing {pause:g} s between reads on average")
            idle, idle_errors = read_together("idle", server.url, paths, options, pause)
            with checks_running(server, bodies):
                busy, busy_errors = read_together("busy", server.url, paths, options, pause)
            print(f"  p95 is {busy / idle:.2f} times as long with checks running")
            passed &= not idle_errors and not busy_errors and busy <= MOST_SLOWDOWN * idle
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help="workers, reads, or by default both")
    parser.add_argument("--checks", type=int, default=30, help="in the workers' queue")
    parser.add_argument("--pin", action="store_true", help="hold each worker to one core (Linux)")
    parser.add_argument("--clients", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=15, help="of each round of reads")
    parser.add_argument("--pauses", type=float, nargs="+", default=[0, 1], help="between one client's reads")
    options = parser.parse_args()
    parts = {
        "workers": lambda: measure_workers(options.checks, pinned=options.pin),
        "reads": lambda: measure_reads(options),
    }
    if unknown := set(options.parts) - parts.keys():
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    missed = [name for name in options.parts or parts if not parts[name]()]
    print(f"Missed the target: {', '.join(missed)}" if missed else "Met every target")
    return bool(missed)


if __name__ == "__main__":
    raise SystemExit(main())

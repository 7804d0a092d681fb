"""Random `kill -9`s of a server and two workers: `python -m benchmarks.crashes [sqlite] [postgresql]`.

It needs Linux, and exits with 1 if anything acknowledged is lost, anything is paid twice, or work is left.
"""

import argparse
import json
import os
import random
import shutil
import signal
import socket
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path

import httpx2
from sqlalchemy import select, update

from assay.lab.society.durable import tick_soon
from assay.runtime import Runtime
from assay.store.tables.society import polls
from benchmarks.crashing import faults
from benchmarks.crashing.processes import Member
from benchmarks.crashing.traffic import CHECKS, PATIENCE, Traffic, wait_for
from tests.support.databases import Postgresql

AIMS = ("check", "research", "settlement", "turn", "any moment")
_LONGEST_DELAY = {"check": 0.2, "research": 0.5, "settlement": 0.03, "turn": 0.03, "any moment": 2}
_WORKFLOWS = {"check": "check", "research": "research", "settlement": "clock"}
_TAKEOVER_SECONDS = 5


class Trial:
    """One database, the processes that share it, and their users."""

    def __init__(self, address: str, folder: Path, seed: int, opened: ExitStack) -> None:
        settings = {"ASSAY_DATABASE_URL": address, "ASSAY_TAKEOVER_SECONDS": str(_TAKEOVER_SECONDS)}
        settings |= {"ASSAY_THREADS": "1", "ASSAY_HOME": str(folder / "here")}
        os.environ.update(settings)
        self.chance = random.Random(seed)
        runtime = opened.enter_context(Runtime(offline=True))
        self.database, self.work = runtime.database, opened.enter_context(runtime.open_work())
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        # The second worker has a home of its own, as on another machine: only its silence shows its death.
        elsewhere = settings | {"ASSAY_HOME": str(folder / "elsewhere")}
        self.members = [
            Member(["serve", "--offline", "--port", str(port)], settings, folder / "server.log"),
            Member(["worker", "--offline"], settings, folder / "worker-1.log"),
            Member(["worker", "--offline"], elsewhere, folder / "worker-2.log"),
        ]
        for member in self.members:
            opened.callback(member.kill)
        api = httpx2.Client(base_url=f"http://127.0.0.1:{port}/api/v1", timeout=PATIENCE, trust_env=False)
        self.traffic = Traffic(opened.enter_context(api), random.Random(seed))
        self.hits: Counter[str] = Counter()
        self._over = threading.Event()

    def run(self, kills: int) -> list[str]:
        """The faults that were found."""
        # The results to compare with. They also fill the encoders' cache, so that a restart loads no model.
        for which in range(len(CHECKS)):
            self.traffic.check(which)
        self.traffic.research()
        with ThreadPoolExecutor(4) as pool:
            errands = (self.traffic.check, self.traffic.research, self.traffic.research, self.traffic.play)
            users = [pool.submit(self._repeat, errand) for errand in errands]
            try:
                aims = [AIMS[number % len(AIMS)] for number in range(kills)]
                while aims:
                    # Not a settlement while there is nothing to settle, unless nothing else is left.
                    ready = aims if self._open_votes() else [aim for aim in aims if aim != "settlement"]
                    aims.remove(aim := self.chance.choice(ready or aims))
                    self._kill_during(aim)
                self._freeze_a_worker_for_good()
            finally:
                self._over.set()
                for user in users:
                    user.result()
        self._end_votes(self._open_votes())
        wait_for(lambda: not self.work.unfinished(), "all work to finish")
        finders = (faults.in_checks, faults.in_research, faults.in_games, faults.in_ledger)
        with self.database.read() as connection:
            return [fault for find in finders for fault in find(connection, self.traffic)]

    def _repeat(self, errand: Callable[[], object]) -> None:
        try:
            while not self._over.wait(0.3):
                errand()
        finally:
            self._over.set()

    def _await(self, condition: Callable[[], object], what: str) -> None:
        wait_for(lambda: self._over.is_set() or condition(), what, 0.01)
        if self._over.is_set():
            raise RuntimeError("a user's errand failed")

    def _kill_during(self, aim: str) -> None:
        victim = self.members[0] if aim == "turn" else self.chance.choice(self.members)
        if aim == "turn":
            answered = self._turns()
            self._await(lambda: self._turns() > answered and self.traffic.in_turn.is_set(), "a turn")
        elif aim == "settlement":
            victim = self._settler() or victim
        elif aim in _WORKFLOWS:
            victim = self._catch(aim, self.members)
        time.sleep(self.chance.uniform(0, _LONGEST_DELAY[aim]))
        if not victim.process.is_alive():
            raise RuntimeError(f"a process ended by itself: see {victim.log}")
        executor, in_turn = victim.executor, victim.role == "serve" and self.traffic.in_turn.is_set()
        victim.kill()
        held = self._held_by(executor) | ({"turn"} if in_turn else set())
        self.hits.update([victim.role, *held])
        print(f"  killed {victim.role}, during: {', '.join(sorted(held)) or 'nothing'}", flush=True)
        victim.start()

    def _turns(self) -> int:
        return sum(map(len, list(self.traffic.turns.values())))

    def _settler(self) -> Member | None:
        """End a vote, and find who settles it. None if that was over before it was seen."""
        self._await(self._open_votes, "a report to settle")
        ending = self._open_votes()[:1]
        self._end_votes(ending)
        self._await(lambda: self._holders("settlement") or ending[0] not in self._open_votes(), "the clock")
        return next(iter(self._holders("settlement")), None)

    def _catch(self, aim: str, among: list[Member]) -> Member:
        found: list[Member] = []

        def is_caught() -> bool:
            found.extend(member for member in self._holders(aim) if member in among)
            return bool(found)

        self._await(is_caught, f"a {aim} to run")
        return self.chance.choice(found)

    def _freeze_a_worker_for_good(self) -> None:
        while True:
            worker = self._catch("research", self.members[1:])
            with self.database.write():  # nobody can take SQLite's lock from a frozen process
                os.kill(worker.process.pid or 0, signal.SIGSTOP)
            if self._held_by(executor := worker.executor):
                break
            os.kill(worker.process.pid or 0, signal.SIGCONT)
        began = time.monotonic()
        wait_for(lambda: not self._held_by(executor), "a frozen worker's work to be taken over")
        print(f"  a frozen worker's work was taken over in {time.monotonic() - began:.0f} s")

    def _running(self) -> list[tuple[str | None, str]]:
        aims = {workflow: aim for aim, workflow in _WORKFLOWS.items()}
        running = (work for work in self.work.unfinished() if work.status == "PENDING")
        return [(work.executor_id, aims[work.name]) for work in running if work.name in aims]

    def _holders(self, aim: str) -> list[Member]:
        executors = {executor for executor, kind in self._running() if kind == aim}
        return [member for member in self.members if executors and member.executor in executors]

    def _held_by(self, executor: str | None) -> set[str]:
        held = {kind for holder, kind in self._running() if holder == executor}
        due = select(polls).where(polls.c.pool.is_(None), polls.c.closes_at <= datetime.now(UTC))
        with self.database.read() as connection:  # a tick with no vote to settle is no settlement
            return held if connection.execute(due).first() else held - {"settlement"}

    def _open_votes(self) -> list[str]:
        with self.database.read() as connection:
            unsettled = set(connection.scalars(select(polls.c.project_id).where(polls.c.pool.is_(None))))
        return [id for id in self.traffic.published if id in unsettled]

    def _end_votes(self, ids: list[str]) -> None:
        """In place of waiting three days."""
        with self.database.write() as connection:
            connection.execute(
                update(polls).where(polls.c.project_id.in_(ids)), {"closes_at": datetime.now(UTC)}
            )
            tick_soon(self.work, connection)


def try_on(name: str, kills: int, seed: int) -> bool:
    """Whether all was well. If not, the logs are kept."""
    folder = Path(tempfile.mkdtemp(prefix=f"assay-crashes-{name}-"))
    print(f"{name}: logs in {folder}", flush=True)
    with ExitStack() as opened:
        address = f"sqlite:///{folder}/assay.db"
        if name == "postgresql":
            address = opened.enter_context(opened.enter_context(closing(Postgresql())).empty_database())
        trial = Trial(address, folder, seed, opened)
        found = trial.run(kills)
    traffic = trial.traffic
    acknowledged = {"checks": len(traffic.checks), "reports": len(traffic.published)}
    acknowledged["turns"] = sum(map(len, traffic.turns.values()))
    print(json.dumps({"database": name, "kills": trial.hits, "acknowledged": acknowledged, "faults": found}))
    if not found:
        shutil.rmtree(folder)
    return not found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("databases", nargs="*", default=["sqlite", "postgresql"])
    parser.add_argument("--kills", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.databases) - {"sqlite", "postgresql"}:
        parser.error(f"no such database: {min(unknown)}")
    passed = [try_on(name, options.kills, options.seed) for name in options.databases]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    raise SystemExit(main())

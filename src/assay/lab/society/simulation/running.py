"""Running a simulation."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import NoReturn

from sqlalchemy import event

from assay.lab import rules
from assay.lab.citizens import hire
from assay.lab.society.clock import tick
from assay.lab.society.simulation.brains import ScriptedBrains
from assay.lab.society.simulation.characters import invent_character, invent_trend
from assay.lab.society.simulation.people import People
from assay.lab.society.simulation.results import Simulation, sum_up, take_census
from assay.lab.society.surroundings import Surroundings
from assay.store.database import Database

START = datetime(2024, 1, 1, tzinfo=UTC)  # a Monday

_TICKS_A_DAY = 4
_MOST_CENSUSES = 120


@contextmanager
def scratch_database() -> Iterator[Database]:
    """One that is thrown away afterwards, and so need not wait for the disk."""
    with (
        tempfile.TemporaryDirectory(prefix="assay-") as folder,
        closing(Database(Path(folder) / "lab.db")) as database,
    ):
        database.engine.dispose()
        event.listen(database.engine, "connect", _hurry)
        yield database


def simulate(
    database: Database,
    *,
    citizens: int,
    days: int,
    seed: int,
    start: datetime = START,
    on_day: Callable[[int], None] = lambda day: None,
) -> Simulation:
    """Let a lab live in an empty database. The same arguments give the same result."""
    luck, step = Random(seed), timedelta(days=1) / _TICKS_A_DAY
    lab = Surroundings(
        compare=_is_same_title,
        verify=_no_engine,
        trends=lambda: [invent_trend(luck) for _ in range(rules.SYSTEM_TOPICS + rules.MONDAY_PROPOSERS)],
        is_living=True,
        daily_projects=rules.MOST_ACTIVE_IN_CATEGORY * len(rules.CATEGORIES),
        longest_gap=step,
        new_id=lambda: f"{luck.getrandbits(48):012x}",
    )
    with database.write() as connection:
        hired = [hire(connection, job, start, lab.new_id()) for job in islice(cycle(rules.ROLE_OF), citizens)]
        economy = [take_census(connection, 0)]
    brains = ScriptedBrains({citizen.id: invent_character(luck) for citizen in hired}, luck)
    people, now = People(database, lab, luck, start), start
    tick(database, now, lab)
    for day in range(1, days + 1):
        people.spend_a_day(brains.published, now)
        for _ in range(_TICKS_A_DAY):
            now += step
            with database.write() as connection:
                brains.work_until(connection, now)
            tick(database, now, lab)
        if day == days or day % (1 + days // _MOST_CENSUSES) == 0:
            with database.read() as connection:
                economy.append(take_census(connection, day))
        on_day(day)
    with database.read() as connection:
        return sum_up(connection, economy, citizens=citizens, days=days, seed=seed)


def _is_same_title(title: str, others: Sequence[str]) -> list[float]:
    return [float(title == other) for other in others]


def _no_engine(*_: object) -> NoReturn:
    raise RuntimeError("nobody in a simulation disputes a claim")


def _hurry(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in (
        "synchronous = OFF",
        "secure_delete = OFF",
        "cache_size = -262144",
        "wal_autocheckpoint = 20000",
    ):
        connection.execute(f"PRAGMA {pragma}")

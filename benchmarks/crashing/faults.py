"""Comparing what was acknowledged with what is stored. Each function yields the faults that it finds."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from sqlalchemy import Connection, select

from assay.lab.coins import holder_of
from assay.lab.projects import open_escrows
from assay.lab.society.voting import as_user
from assay.ledger.auditing import audit_ledger
from assay.store import events
from assay.store.tables.checks import checks
from assay.store.tables.lab import projects
from assay.store.tables.ledger import transfers
from assay.store.tables.owners import LOCAL_OWNER
from assay.store.tables.society import polls, votes
from benchmarks.crashing.traffic import Traffic


def in_checks(connection: Connection, traffic: Traffic) -> Iterator[str]:
    """Each must be like the first of its kind, which ran before any kill."""
    stored = {row.id: row.status for row in connection.execute(select(checks))}
    yield from (f"check {id} is {status}" for id, status in stored.items() if status != "done")
    undisturbed: dict[int, object] = {}
    for id, which in traffic.checks.items():
        if id not in stored:
            yield f"check {id} is lost"
            continue
        findings = traffic.ask("GET", f"/checks/{id}")["verification"]["sources"]
        told = Counter(event.name for event in events.after(connection, f"check:{id}"))
        outcome = (
            [finding["verification"] for finding in findings],
            told["panel_update"],
            told["analysis_complete"],
        )
        if undisturbed.setdefault(which, outcome) != outcome:
            yield f"check {id} gave {outcome}, not {undisturbed[which]}"


def in_research(connection: Connection, traffic: Traffic) -> Iterator[str]:
    """Each report must be like the first, be public with its vote, and have paid its pool exactly."""
    stored = {row.id: row.status for row in connection.execute(select(projects))}
    yield from (f"project {id} is {status}" for id, status in stored.items() if status != "published")
    yield from (f"project {id} is lost" for id in traffic.projects if id not in stored)
    pools = {row.project_id: row.pool for row in connection.execute(select(polls))}
    undisturbed = None
    for id in traffic.published:
        project = traffic.ask("GET", f"/research/projects/{id}")
        rounds = [(done["number"], done["status"]) for done in project["rounds"]]
        outcome = rounds, [it["text"] for it in project["report"]["sentences"]], project["public"]
        if not connection.scalar(select(votes.c.choice).filter_by(project_id=id, voter=as_user(LOCAL_OWNER))):
            yield f"the vote for project {id} is lost"
        undisturbed = undisturbed or outcome
        if outcome != undisturbed:
            yield f"project {id} gave {outcome}, not {undisturbed}"
        shares = select(transfers.c.amount).filter_by(subject=holder_of(id), reason="pool")
        if (paid := sum(connection.scalars(shares))) != pools.get(id):
            yield f"project {id} paid {paid} of a pool of {pools.get(id)}"


def in_games(connection: Connection, traffic: Traffic) -> Iterator[str]:
    """Each turn must be stored as it was told, and have moved the wallet by its own sums, once."""
    for id, told in traffic.turns.items():
        story: list[dict[str, Any]] = []
        while page := traffic.ask("GET", f"/games/{id}/turns?offset={len(story)}")["items"]:
            story += page
        story.reverse()
        if story[1:] != told:
            yield f"game {id} has {len(story) - 1} turns that are not the {len(told)} that were told"
        for before, turn in pairwise(story):
            change = turn["economy"]["gains"]["signal"] - turn["economy"]["cost"]["signal"]
            if _worth(turn) != _worth(before) + change:
                yield f"game {id} did not move by {change} in turn {turn['turn']}"
        if traffic.ask("GET", f"/games/{id}")["wallet"] != story[-1]["wallet"]:
            yield f"the ledger differs from the last turn of game {id}"


def in_ledger(connection: Connection, traffic: Traffic) -> Iterator[str]:
    """The books must balance, and no project may have made one payment twice, under whatever keys."""
    if not (audit := audit_ledger(connection, open_escrows(connection))).ok:
        yield f"the ledger's audit failed: {audit}"
    rows = connection.execute(select(transfers).where(transfers.c.subject.startswith(holder_of(""))))
    payments = Counter((row.subject, row.reason, row.source, row.target) for row in rows)
    yield from (f"paid {times} times: {payment}" for payment, times in payments.items() if times > 1)


def _worth(turn: dict[str, Any]) -> int:
    return int(turn["wallet"]["signal"] - turn["wallet"]["debt"])
